"""`puzzlelens hint`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import click

from puzzlelens.cli import grids, options, players_marks, report
from puzzlelens.cli.console import Exit, complain, print_json
from puzzlelens.cli.overlay_files import OverlayFiles
from puzzlelens.cli.reading import Run
from puzzlelens.cli.walkthrough import effects, numbered
from puzzlelens.hinting import Hint, hint_for
from puzzlelens.inputs import PageRanges
from puzzlelens.options import Options
from puzzlelens.results import Result
from puzzlelens_solver.model import Cell
from puzzlelens_solver.wording import count


@click.command()
@click.argument("source", metavar="[INPUT]", required=False)
@options.clipboard
@options.as_json
@options.overlay("Draw the hint and its reason on the photo.")
@options.force
@options.arrow_colour
@click.option("--most-effective", is_flag=True, help="The step that removes most, instead of the simplest.")
@click.option("--next-digit", is_flag=True, help="Go on from the step until a digit is placed.")
@click.option("--check", is_flag=True, help="Say only which entries are wrong.")
@click.option(
    "--entries", default="", metavar="LIST", callback=players_marks.parse, help="More entries, such as r1c1=4,r2c3=6."
)
@click.option(
    "--candidates",
    default="",
    metavar="LIST",
    callback=players_marks.parse,
    help="Your candidates, such as r1c1=35,r2c3=129.",
)
@options.reading
def command(
    source: str | None,
    clipboard: bool,
    as_json: bool,
    overlay: str | None,
    force: bool,
    arrow_colour: str | None,
    most_effective: bool,
    next_digit: bool,
    check: bool,
    entries: players_marks.TypedMarks,
    candidates: players_marks.TypedMarks,
    pages: PageRanges | None,
    **reading: Any,
) -> Exit:
    """Give the next step from the player's position, and say whether their entries are right.

    Entries and candidates are read from the picture, or from a puzzle file. Each puzzle of the INPUT gets its own hint.
    """
    run, settings = Run([] if source is None else [source], pages, clipboard), Options(**reading)
    overlays = OverlayFiles(overlay, run, "hint", force) if overlay else None
    for sheet, page, picture in run.pages(settings):
        hints = []
        for position, result in enumerate(page.puzzles, 1):
            place = report.place_of(sheet, position, len(page.puzzles))
            if result.status == "answer-key":
                complain(f"{place}: an answer key, which needs no hint.")
                continue
            grid = result.puzzle and result.puzzle.grid
            marks = (
                (players_marks.entries(entries, grid), players_marks.candidates(candidates, grid)) if grid else ({}, {})
            )
            hint = hint_for(result, *marks, most_effective=most_effective, check=check, timeout=settings.timeout)
            hints.append(hint)
            if hint.result.needs_a_look:
                run.note(Exit.LOOK, report.warning(place, hint.result))
            if hint.mistakes or hint.wrong_candidates:
                run.note(Exit.LOOK)
            if as_json:
                print_json(hint.to_json(with_then=next_digit))
            else:
                report.show(_described(place, hint, result, check, next_digit))
        if overlays and hints:
            from puzzlelens.overlays import draw_hints

            overlays.write(sheet, picture, partial(draw_hints, hints=hints, arrow_colour=arrow_colour))
    return run.code


def _described(place: str, hint: Hint, as_read: Result, check: bool, next_digit: bool) -> Iterator[str]:
    result, wrong = hint.result, (*hint.mistakes, *hint.wrong_candidates)
    yield report.heading(place, result, "check" if check else "hint", not wrong)
    if result.puzzle and not check:
        yield from grids.draw(result.puzzle, result.entries, (*wrong, *hint.unclear), result.candidates, hint.step)
        yield from report.clues(result.puzzle)
    yield from report.notes(result)
    yield from map(report.wrapped, _checked(hint, as_read))
    if result.puzzle and hint.step and next_digit:
        yield from numbered([hint.step, *hint.then])
        yield from effects((hint.step, *hint.then)[-1], result.puzzle.grid)
    elif result.puzzle and hint.step:
        yield report.wrapped(f"Hint: {hint.step.text} [{hint.step.title}]", indent="  ")
        yield from effects(hint.step, result.puzzle.grid)
    if follow_up := hint.follow_up(with_then=next_digit):
        yield report.wrapped(follow_up)


def _checked(hint: Hint, as_read: Result) -> Iterator[str]:
    """Sentences about the player's own marks. A mistake names the digits, so that a misreading can be seen."""
    entries, candidates = hint.result.entries, hint.result.candidates

    def told(cell: Cell, digits: Sequence[int], is_as_read: bool) -> str:
        symbols = map(as_read.puzzle.grid.symbol if as_read.puzzle else str, digits)
        return f"{cell} ({'read as ' if is_as_read and as_read.corners else ''}{' '.join(symbols)})"

    if hint.mistakes:
        wrong = (told(cell, [entries[cell]], entries[cell] == as_read.entries.get(cell)) for cell in hint.mistakes)
        yield f"Wrong {'entry' if len(hint.mistakes) == 1 else 'entries'}: {', '.join(wrong)}."
    elif entries and not hint.note:
        yield "Every entry that could be read is right." if hint.unclear else "Every entry is right."
    elif not hint.note and not hint.unclear:
        yield "There are no entries yet."
    if cells := hint.wrong_candidates:
        wrong = (told(cell, candidates[cell], candidates[cell] == as_read.candidates.get(cell)) for cell in cells)
        yield f"The candidates leave out the right digit in {', '.join(wrong)}."
    if hint.unclear:
        yield f"Could not read {', '.join(hint.unclear)}; --entries or --candidates can say what is there."
    if hint.partial_notes:
        where = count(len(hint.partial_notes), "cell")
        yield f"The notes in {where} list only some digits, so they were not checked and rule nothing out."
    if hint.note:
        yield hint.note
