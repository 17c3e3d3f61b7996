"""`puzzlelens export`"""

from __future__ import annotations

from pathlib import Path

import click

from puzzlelens.cli import options
from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.outputs import Inputs, write_output
from puzzlelens.collection import Collection
from puzzlelens.collection.export import FORMAT_NAMES, export


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--to", type=click.Choice(FORMAT_NAMES, case_sensitive=False), default="json", show_default=True, help="The format."
)
@click.option("--answers", is_flag=True, help="Add the solutions where the format has room: answer pages, in a PDF.")
@options.output
def command(folder: Path, to: str, answers: bool, output: Path | None) -> Exit:
    """Write a collection in another format, with the corrections made in review.

    A puzzle with a rule that the format cannot hold is named and left out.
    """
    with Collection.open(folder) as collection:
        Inputs(collection.files()).protect(output)
        pages = collection.pages()
    written = export(pages, to, answers=answers)
    if written.data or not written.refused:  # A file that is there stays, if nothing can take its place.
        write_output(written.data, output)

    puzzles = [stored for _, on_page in pages for stored in on_page]
    warnings = [
        *(page.error for page, _ in pages if page.error),
        *(f"{stored.place} needs a look: {stored.result.status}." for stored in puzzles if stored.needs_a_look),
        *(f"Left out: {refusal}" for refusal in written.refused),
        *([] if puzzles else [f"{folder} holds no puzzle."]),
    ]
    for warning in warnings:
        complain(warning)
    return Exit.LOOK if warnings else Exit.OK
