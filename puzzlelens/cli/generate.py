"""`puzzlelens generate`."""

from __future__ import annotations

from pathlib import Path
from typing import get_args

import click

from puzzlelens import generating
from puzzlelens.cli import options
from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.progress import tracked
from puzzlelens.cli.puzzle_files import format_for, to_option, write_puzzles
from puzzlelens.workers import usable_cores
from puzzlelens_solver import formats
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact import search
from puzzlelens_solver.formats.support.limits import MAX_PUZZLES
from puzzlelens_solver.generator import OVERLAP_NAMES, TYPES
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.model import Kind


@click.command()
@click.option(
    "--kind",
    type=options.KIND,
    help="A latin puzzle is a Futoshiki unless --with is given.  [default: calcudoku, or sudoku if --with is given]",
)
@click.option(
    "--with",
    "types",
    metavar="LIST",
    multiple=True,
    help=f"The types of clue and rule, with commas between them: {', '.join(TYPES)}.",
)
@click.option(
    "--grids",
    default="",
    metavar="NAME",
    help=f"How grids overlap: {', '.join(OVERLAP_NAMES)}, or their top left cells, as r1c1,r7c7.  [default: samurai]",
)
@click.option(
    "--size", type=options.SIZE, metavar="N", help="Digits in a row.  [default: 6 for calcudoku, 5 for latin, else 9]"
)
@click.option("--symbols", default="", metavar="TEXT", help="Print these for the digits, such as 0123456789ABCDEF.")
@click.option("--grade", type=click.Choice(get_args(Grade), case_sensitive=False), help="[default: any up to hard]")
@click.option("--count", type=click.IntRange(1, MAX_PUZZLES), default=1, show_default=True, metavar="N")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="The same seed gives the same puzzles.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Worker processes.  [default: one for each core]")
@to_option("json")
@options.output
def command(
    kind: Kind | None,
    types: tuple[str, ...],
    grids: str,
    size: int | None,
    symbols: str,
    grade: Grade | None,
    count: int,
    seed: int | None,
    jobs: int | None,
    to: str | None,
    output: Path | None,
) -> Exit:
    """Make new puzzles, each with one solution that logic alone reaches.

    A PDF is a booklet, with the answers at its end.
    """
    to = format_for(to, "json", output)
    if seed is None:
        seed = generating.new_seed()
        complain(f"The seed is {seed}.")
    puzzles = generating.series(kind, size, grade, count, seed, jobs or usable_cores(), types, grids, symbols)
    records: list[formats.Record] = []
    try:
        for number, puzzle in enumerate(tracked(puzzles, count, "puzzles"), 1):
            answer = search.solutions(puzzle, limit=1)[0] if to == "pdf" else None
            records.append(formats.Record(puzzle, f"{(grade or 'puzzle').title()} {number}", solution=answer))
            # A format that cannot hold this kind is found out at the first puzzle, not after the thousandth.
            if number == 1 and to != "pdf" and (refused := formats.write(records, to).refused):
                raise UsageError(refused[0])
    except KeyboardInterrupt:
        if records:
            complain(f"Interrupted; writing the {len(records)} made so far.")
            write_puzzles(records, to, output)
        return Exit.INTERRUPTED
    finally:
        puzzles.close()
    return write_puzzles(records, to, output)
