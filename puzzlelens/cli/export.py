"""`puzzlelens export`"""

from __future__ import annotations

from itertools import chain
from pathlib import Path

import click

from puzzlelens.cli import options
from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.outputs import Inputs, write_output
from puzzlelens.cli.puzzle_files import format_for
from puzzlelens.collection import Collection
from puzzlelens.collection.export import FORMAT_NAMES, export
from puzzlelens.collection.export.selection import STATUSES, Selection
from puzzlelens.collection.export.warnings import Warnings
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.model import KINDS


def _filter(name: str, values: tuple[str, ...]) -> options.Decorator:
    return click.option(f"--{name}", metavar="LIST", multiple=True, help=f"Only these: {', '.join(values)}.")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--to",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    help="The format.  [default: by the name given to -o, or json]",
)
@click.option("--answers", is_flag=True, help="Add the solutions where the format has room: answer pages, in a PDF.")
@_filter("status", STATUSES)
@_filter("kind", KINDS)
@_filter("grade", GRADES)
@click.option("--source", metavar="GLOB", multiple=True, help="Only from files or folders so named, such as '*.pdf'.")
@click.option("--number", metavar="LIST", multiple=True, help="Only with these printed numbers, such as 3,10-12.")
@click.option("--printed-grade", metavar="LIST", multiple=True, help="Only these printed grades, such as Fiendish.")
@click.option("--no-duplicates", is_flag=True, help="Each puzzle only once.")
@options.output
def command(
    folder: Path, to: str | None, answers: bool, no_duplicates: bool, output: Path | None, **filters: tuple[str, ...]
) -> Exit:
    """Write a collection in another format, with the decisions made in review.

    A puzzle with a rule or a doubt that the format cannot hold is named and left out. A LIST has commas between its
    names.
    """
    selection = Selection.parse(**filters, duplicates=not no_duplicates)
    to = format_for(to, "csv" if output and output.suffix.lower() == ".csv" else "json", output)
    warnings, doubtful = Warnings(), "review" in selection.statuses
    with Collection.open(folder) as collection:
        Inputs(collection.files()).protect(output)
        pieces = filter(None, export(selection.pages(collection), to, warnings, answers=answers, doubtful=doubtful))
        first = next(pieces, b"")
        if first or not warnings.refusals:  # Keep an existing file if every puzzle was refused.
            write_output(chain([first], pieces), output)

    problems, remarks = warnings.lines(), warnings.remarks()
    if not warnings.puzzles and selection.is_everything:
        problems.append(f"{folder} holds no puzzle.")
    elif not warnings.puzzles:
        remarks.append(f"No puzzle in {folder} passes the filters.")
    for line in problems + remarks:
        complain(line)
    return Exit.LOOK if problems else Exit.OK
