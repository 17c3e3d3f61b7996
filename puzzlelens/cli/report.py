"""Results in words, for a person at a terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence

import click

from puzzlelens.cli import grids
from puzzlelens.cli.console import plain, say
from puzzlelens.inputs import Sheet
from puzzlelens.results import Result
from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_solver.outcome import Cause, Doubt, Status
from puzzlelens_solver.wording import series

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
    "many-solutions": "The clues do not fix the cells that are left empty:",
    "unsupported": "It cannot be solved:",
}
_ADVICE: dict[Cause, str] = {
    "missing-rule": "If it is, name it with --rules.",
    "unclear-kind": "If it is misjudged, name its kind with --kind.",
    "hidden-cell": "Move it off the grid, and try again.",
    "glare": "Tilt the page away from the light, and try again.",
    "poor-copy": "A sharper or larger picture may settle it.",
    "time-limit": "--timeout allows more time.",
}
_WIDTH = 100  # Characters to a line of prose.


def place_of(sheet: Sheet, position: int, count: int) -> str:
    """Such as `book.pdf, page 3, puzzle 2`."""
    return sheet.label if count == 1 else f"{sheet.label}, puzzle {position}"


def heading(place: str, result: Result | None, state: str, is_good: bool) -> str:
    caption = f' "{result.caption}"' if result and result.caption else ""
    subject = f"{result.title}{caption}, " if result else ""
    return click.style(plain(f"{place}: {subject}"), bold=True) + click.style(
        state, fg="green" if is_good else "yellow", bold=True
    )


def solved(place: str, result: Result) -> Iterator[str]:
    yield heading(place, result, STATUS_WORDS[result.status], not result.needs_a_look)
    yield from _grids(result)
    if puzzle := result.puzzle or result.partial:
        yield from clues(puzzle)
    yield from _entries(result)
    yield from unclear(result)
    yield from notes(result)
    yield from repairs(result)
    yield from doubts(result.doubts, _DOUBT_HEADINGS.get(result.status, "Please check:"))


def _grids(result: Result) -> Iterator[str]:
    doubted = {cell for doubt in result.doubts for cell in doubt.cells}
    puzzle, answer = result.puzzle, result.answer
    if puzzle is None:
        if result.partial and not answer:
            yield "This much was read, which is not all of its rules:"
        if result.drawn:
            yield from grids.draw(result.drawn, answer, doubted)
    elif result.candidates:
        yield "The game so far, with the player's candidates at the top of their cells:"
        yield from grids.draw(puzzle, result.entries, {*doubted, *result.unclear}, result.candidates)
        if answer:
            yield from grids.draw(puzzle, answer)
    elif puzzle.cages or not answer:
        yield from grids.draw(puzzle, answer, doubted)
    else:  # Without colour, one grid could not show which digits were read and which were found.
        yield from grids.side_by_side(grids.draw(puzzle, {}, doubted), grids.draw(puzzle, answer))


def clues(puzzle: Puzzle) -> Iterator[str]:
    """What goes under a puzzle's grid: the key to its signs, and the clues that characters cannot draw in full."""
    yield from section("Rules:", grids.key(puzzle))
    yield from section("Arrows:", (arrow.equation for arrow in puzzle.arrows))
    paths = [clue for clue in puzzle.constraints if clue.geometry == "path" and clue.is_ordered]
    for family in dict.fromkeys(clue.family for clue in paths):
        yield from section(f"{family.capitalize()}:", (" ".join(c.cells) for c in paths if c.family == family))


def _entries(result: Result) -> Iterator[str]:
    answer = result.answer
    read = {cell: digit for cell, digit in result.entries.items() if cell not in (*result.unclear, *result.open)}
    if read and answer:
        wrong = [cell for cell, digit in read.items() if answer.get(cell, digit) != digit]
        verdict = f"these differ from this answer: {', '.join(wrong)}" if wrong else "all agree with this answer"
        yield wrapped(f"The player's entries: {len(read)}; {verdict}.", indent="  ")


def unclear(result: Result) -> Iterator[str]:
    if result.unclear:
        yield wrapped(f"Could not read the player's marks in {series(result.unclear)}.", indent="  ")


def notes(result: Result) -> Iterator[str]:
    return (wrapped(plain(note), indent="  ") for note in result.notes)


def repairs(result: Result) -> Iterator[str]:
    changes = (_at(repair.cells, f"looked like {repair.seen}, taken as {repair.taken}") for repair in result.repairs)
    return section("Settled by the rules:", changes)


def doubts(doubts: Iterable[Doubt], title: str = "Please check:") -> Iterator[str]:
    return section(title, map(doubt_text, doubts))


def doubt_text(doubt: Doubt) -> str:
    advice = f"If that is its rule, add --rules {doubt.rule}." if doubt.rule else _ADVICE.get(doubt.cause, "")
    return f"{_at(doubt.cells, doubt.message)} {advice}".rstrip()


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
    """A block of lines, and an empty one after it."""
    say("\n".join(lines) + "\n")


def _at(cells: Sequence[Cell], message: str) -> str:
    return message if all(cell in message for cell in cells) else f"{' '.join(cells)}: {message}"
