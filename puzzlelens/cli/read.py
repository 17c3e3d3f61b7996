"""`puzzlelens read`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from puzzlelens.api import record_of
from puzzlelens.cli import options, report
from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.puzzle_files import format_for, to_option, write_puzzles
from puzzlelens.cli.reading import Run
from puzzlelens.inputs import PageRanges
from puzzlelens.options import Options


@click.command()
@options.optional_inputs
@options.clipboard
@to_option("text")
@options.output
@click.option("--captions/--no-captions", default=True, help="Read captions, as titles, if Tesseract is installed.")
@options.strict
@options.rotate
@options.reading
def command(
    inputs: tuple[str, ...],
    clipboard: bool,
    to: str | None,
    output: Path | None,
    pages: PageRanges | None,
    **reading: Any,
) -> Exit:
    """Transcribe or convert puzzles, with no spoilers.

    An INPUT is a picture, a PDF, a puzzle file, a Keen ID, a puzzle link, or - for standard input.
    """
    run = Run(inputs, pages, clipboard)
    run.inputs.protect(output)
    records = []
    for sheet, page, _ in run.pages(Options(**reading)):
        for position, result in enumerate(page.puzzles, 1):
            place = report.place_of(sheet, position, len(page.puzzles))
            if result.needs_a_look:
                run.note(Exit.LOOK, report.warning(place, result))
            if record := record_of(result, place):
                records.append(record)
            elif result.status == "answer-key":
                complain(f"{place}: an answer key, which is left out.")
    run.note(write_puzzles(records, format_for(to, "text", output), output) if records else Exit.LOOK)
    return run.code
