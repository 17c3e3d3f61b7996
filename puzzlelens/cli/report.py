"""Results in words, for a person at a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence

import click

from puzzlelens.cli import grids
from puzzlelens.cli.console import plain, say
from puzzlelens.inputs import Sheet
from puzzlelens.results import Result
from puzzlelens_solver.model import Cell, Puzzle, Solution, all_cells
from puzzlelens_solver.outcome import Doubt, Status

STATUS_WORDS: dict[Status, str] = {
    "solved": "solved",
    "review": "needs review",
    "no-solution": "no solution",
    "many-solutions": "many solutions",
    "answer-key": "already filled in",
    "unsupported": "unsupported",
    "timeout": "timeout",
}
_DOUBT_HEADINGS: dict[Status, str] = {
    "no-solution": "These clues conflict:",
    "many-solutions": "This is one solution of several:",
    "unsupported": "It cannot be solved:",
}
_WIDTH = 100  # Characters to a line of prose.


def place_of(sheet: Sheet, position: int, count: int) -> str:
    """Such as `book.pdf, page 3, puzzle 2`."""
    return sheet.label if count == 1 else f"{sheet.label}, puzzle {position}"


def heading(place: str, result: Result, state: str, is_good: bool) -> str:
    caption = f' "{result.caption}"' if result.caption else ""
    return click.style(plain(f"{place}: {result.title}{caption}, "), bold=True) + click.style(
        state, fg="green" if is_good else "yellow", bold=True
    )


def solved(place: str, result: Result) -> Iterator[str]:
    yield heading(place, result, STATUS_WORDS[result.status], not result.needs_a_look)
    doubted = {cell for doubt in result.doubts for cell in doubt.cells}
    puzzle, answer = result.puzzle, _digits(result.solution)
    if puzzle is None:
        if result.solution:
            yield from grids.draw(Puzzle("calcudoku", len(result.solution)), answer, doubted)
    elif puzzle.cages or not answer:
        yield from grids.draw(puzzle, answer, doubted)
    else:  # Without colour, one grid could not show which digits were read and which were found.
        yield from grids.side_by_side(grids.draw(puzzle, {}, doubted), grids.draw(puzzle, answer))
    if puzzle:
        yield from section("Arrows:", (f"{' '.join(a.circle)} = {' + '.join(a.line)}" for a in puzzle.arrows))
    if result.entries and answer:
        wrong = [cell for cell, digit in result.entries.items() if answer[cell] != digit]
        verdict = f"these differ from this answer: {', '.join(wrong)}" if wrong else "all agree with this answer"
        yield f"The player's entries: {len(result.entries)}; {verdict}."
    yield from repairs(result)
    yield from doubts(result.doubts, _DOUBT_HEADINGS.get(result.status, "Please check:"))


def repairs(result: Result) -> Iterator[str]:
    changes = (_at(repair.cells, f"looked like {repair.seen}, taken as {repair.taken}") for repair in result.repairs)
    return section("Settled by the rules:", changes)


def doubts(doubts: Iterable[Doubt], title: str = "Please check:") -> Iterator[str]:
    return section(title, map(doubt_text, doubts))


def doubt_text(doubt: Doubt) -> str:
    return _at(doubt.cells, doubt.message)


def warning(place: str, result: Result) -> str:
    """One line about a result that needs a look, for commands whose output has no room for it."""
    sentences = (doubt_text(doubt).removesuffix(".") + "." for doubt in result.doubts)
    return " ".join([f"{place}: {STATUS_WORDS[result.status]}.", *sentences])


def section(title: str, items: Iterable[str]) -> Iterator[str]:
    for i, item in enumerate(items):
        if i == 0:
            yield title
        yield wrapped(plain(item), "  ", "    ")


def wrapped(text: str, first_indent: str = "", indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False)


def show(lines: Iterable[str]) -> None:
    """A block of lines, and an empty one to part it from the next."""
    say("\n".join(lines) + "\n")


def _at(cells: Sequence[Cell], message: str) -> str:
    return message if all(cell in message for cell in cells) else f"{' '.join(cells)}: {message}"


def _digits(solution: Solution | None) -> dict[Cell, int]:
    return {cell: solution[cell.row][cell.column] for cell in all_cells(len(solution))} if solution else {}
