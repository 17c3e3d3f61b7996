"""Reads the plain text form. Whatever looks like a clue is read or refused; it is never passed over as a title."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from puzzlelens_solver.formats.codecs.text import cages, grids
from puzzlelens_solver.formats.codecs.text.cages import CELL_NAME
from puzzlelens_solver.formats.codecs.text.grids import plain
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import values
from puzzlelens_solver.formats.support.cursor import Cursor, Line
from puzzlelens_solver.model import MIN_SIZE, Arrow, Box, Digits, Kind, Puzzle

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("calcudoku", "kenken", "keen", "mathdoku"), "calcudoku"),
    **dict.fromkeys(("arrow sudoku", "arrow"), "arrow"),
    "sudoku": "sudoku",
}
_SHAPE = r"([0-9]+)\s*[x×*]\s*([0-9]+)"
_HEADER = re.compile(rf"({'|'.join(_KINDS)})[\s:,]*{_SHAPE}(?:[\s,]+box(?:es)?\s*{_SHAPE})?")
_ARROW = re.compile(
    rf"(?:arrow[\s:]*)?((?:{CELL_NAME}[\s,]*)+)(?:[-−–=]*>|[=:→])\s*((?:{CELL_NAME}(?:[\s,+→]|[-−–]?>)*)+)"
)
# `[State]` is how SadMan's .sdk files head a game in progress.
_SECTIONS = {"givens": "givens", "entries": "entries", "[state]": "entries", "solution": "solution"}


@dataclass(frozen=True)
class Header:
    """A line such as `Sudoku 6×6, boxes 3×2`. Without one, the kind and the size are those of the grid."""

    kind: Kind
    size: int
    box: Box | None


def read_header(line: Line) -> Header | None:
    match = _HEADER.fullmatch(" ".join(plain(line).split()))
    if match is None:
        return None
    if values.as_size(match[2]) != values.as_size(match[3]):
        raise line.error("The grid must be square.")
    sides = [values.as_number(side, "A side of the box") for side in match.groups()[3:] if side]
    return Header(_KINDS[match[1]], values.as_size(match[2]), (sides[0], sides[1]) if sides else None)


def starts_puzzle(cursor: Cursor, header: Header | None) -> bool:
    line = cursor.peek()
    if line is None:
        return False
    return cages.is_listed(line) or grids.starts_grid(cursor.ahead(), header.size if header else None)


def read(cursor: Cursor, header: Header | None) -> Record:
    """The puzzle that starts at the cursor, with the arrows and further grids that follow it."""
    puzzle = _take_cage_list(cursor, header) or _take_grid(cursor, header)
    sections: dict[str, Digits] = {}
    while line := cursor.peek_clue():
        with line.blamed():
            if arrow := _ARROW.fullmatch(plain(line)):
                puzzle = _with_arrow(puzzle, *(re.findall(CELL_NAME, cells) for cells in arrow.groups()))
                cursor.pass_line(line)
            elif (section := _SECTIONS.get(plain(line).rstrip(":"))) and section not in sections:
                cursor.pass_line(line)
                sections[section] = grids.digits_in(grids.take_grid(cursor, puzzle.size))
            else:
                break
    puzzle = replace(puzzle, givens={**puzzle.givens, **sections.get("givens", {})})
    entries = {cell: digit for cell, digit in sections.get("entries", {}).items() if cell not in puzzle.givens}
    solution = values.solution_of(puzzle, sections.get("solution", Digits()).values())
    return Record(puzzle, entries=Digits(entries), solution=solution)


def check_is_title(line: Line) -> None:
    """Raises for a line that is no part of a puzzle we know, yet states a clue or a rule."""
    text = plain(line)
    first_word = re.split(r"[\s:]", text)[0]
    names_cells = re.search(rf"(?<![a-z]){CELL_NAME}", text)
    is_rule = re.fullmatch(rf"(non.?)?({values.VARIANT.pattern})[a-z+-]*", text)
    if variant := re.match(rf"({values.VARIANT.pattern})(?=[a-z]*[ -]?sudoku)", text):
        raise values.unknown_rules([variant[0]])
    if is_rule or (names_cells and first_word.isalpha() and first_word != "arrow"):
        raise values.unknown_rules([first_word])
    if names_cells:
        raise line.error(
            f"{values.quoted(line.text)} is neither an arrow under a grid, such as r1c1 = r1c2 + r2c3, "
            "nor a cage, such as 3+ r1c1 r1c2."
        )


def _take_cage_list(cursor: Cursor, header: Header | None) -> Puzzle | None:
    listed = cages.take_listed(cursor)
    if not listed:
        return None
    reach = max(max(cell.row, cell.column) + 1 for _, cage in listed for cell in cage.cells)
    puzzle = Puzzle(header.kind, header.size, header.box) if header else Puzzle("calcudoku", max(reach, MIN_SIZE))
    for line, cage in listed:
        with line.blamed():
            puzzle = replace(puzzle, cages=(*puzzle.cages, cage))
    return puzzle


def _take_grid(cursor: Cursor, header: Header | None) -> Puzzle:
    rows = grids.take_grid(cursor, header.size if header else None)
    kind: Kind = header.kind if header else "calcudoku" if grids.has_letters(rows) else "sudoku"
    box = header.box if header else None
    if kind == "calcudoku":
        return Puzzle(kind, len(rows), box, cages=tuple(cages.take_lettered(cursor, rows)))
    grids.check_ends(cursor, len(rows))
    return Puzzle(kind, len(rows), box, givens=grids.digits_in(rows))


def _with_arrow(puzzle: Puzzle, circle: list[str], line: list[str]) -> Puzzle:
    if puzzle.kind == "calcudoku":
        raise values.unknown_rules(["arrows in a Calcudoku"])
    arrow = Arrow(values.as_cells(circle, "The circle"), values.as_cells(line, "The line"))
    return replace(puzzle, kind="arrow", arrows=tuple(values.few([*puzzle.arrows, arrow], "The list of arrows")))
