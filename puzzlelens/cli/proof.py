"""`puzzlelens proof`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from puzzlelens.cli import options, report
from puzzlelens.cli.console import Exit, print_json, say
from puzzlelens.cli.outputs import Inputs, write_output
from puzzlelens.cli.reading import Run
from puzzlelens.collection import Collection, is_collection
from puzzlelens.inputs import PageRanges
from puzzlelens.options import Options
from puzzlelens.proofing.api import collection_pages
from puzzlelens.proofing.checks import check
from puzzlelens.proofing.findings import HEADINGS, Proof
from puzzlelens.results import Page


@click.command()
@options.inputs
@options.as_json
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write an HTML report with the grids here."
)
@options.reading
def command(
    inputs: tuple[str, ...], as_json: bool, output: Path | None, pages: PageRanges | None, **reading: Any
) -> Exit:
    """Check a book: its solutions, keys, repeats, grades and numbers.

    The inputs together are one book, in the order given: PDFs, pictures, puzzle files, or a collection's folder.
    """
    settings = Options(captions=True, **reading)
    _protect(inputs, output)
    book: list[Page] = []
    code = Exit.OK
    for are_collections, words in groupby(inputs, lambda word: is_collection(Path(word))):
        if are_collections:
            book += (page for word in words for page in collection_pages(word, pages))
        else:
            run = Run(list(words), pages)
            book += (page for _, page, _ in run.pages(settings))
            code = run.code if run.code == Exit.UNREADABLE else code  # A cover has no puzzle, and is no finding.
    if book and all(page.error for page in book) and code:
        return code
    proof = check(book, settings.timeout)
    if as_json:
        for finding in proof:
            print_json(finding.to_json())
    else:
        say("\n".join(_described(proof)))
    if output:
        write_output(proof.to_html().encode(), output)
    return max(code, Exit.LOOK if proof else Exit.OK)


def _protect(words: tuple[str, ...], output: Path | None) -> None:
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"The report is HTML, so name it {output.stem}.html.", param_hint="'-o'")
    files = Inputs(words)
    for word in words:
        if is_collection(Path(word)):
            with Collection.open(word) as collection:
                for file in collection.files():
                    files.add(file)
    files.protect(output)


def _described(proof: Proof) -> Iterator[str]:
    with_source = len(proof.sources) > 1
    for fault, findings in proof.by_fault.items():
        lines = (f"{finding.place(with_source)}: {finding.message}" for finding in findings)
        yield from report.section(click.style(f"{HEADINGS[fault]} ({len(findings):,}):", bold=True), lines)
        yield ""
    if proof.not_checked:
        yield from (*report.section("Not checked:", proof.not_checked), "")
    yield click.style(proof.summary, fg="yellow" if proof else "green", bold=True)
