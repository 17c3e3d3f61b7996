"""Finds the square grids of a typed text: of digits and blanks, or of cage letters."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.support.cursor import Cursor, Line
from puzzlelens_solver.formats.support.limits import MAX_LINE_CHARACTERS
from puzzlelens_solver.formats.support.values import OPERATOR, quoted
from puzzlelens_solver.model import MAX_SIZE, MIN_SIZE, Digits

_BETWEEN_CELLS = re.compile(r"[\s,;|\u2500-\u257f]+")
_DIGITS = re.compile(f"{sdm.CELL}+")
# A cage's letters, which may carry its mark (`A-1`, `A1-`); a lone digit; or a cell in no cage.
CAGE_CELL = re.compile(rf"(?P<label>[a-z]{{1,2}}?)(?P<mark>{OPERATOR}[0-9]+|[0-9]+{OPERATOR}?)?|[1-9]|\.")


@dataclass(frozen=True)
class Row:
    line: Line
    cells: tuple[str, ...]


def plain(line: Line) -> str:
    """In lower case, with ordinary digits, spaces and full stops in place of a word processor's, and no quotes."""
    return unicodedata.normalize("NFKC", line.text[:MAX_LINE_CHARACTERS]).lower().replace('"', "").rstrip(",;")


def cells_of(line: Line) -> tuple[str, ...]:
    """The cells of a line that could be a row of a grid; none for any other line."""
    for delimiter in ",;\t":
        fields = [field.strip(' \t"') for field in line.raw.split(delimiter, MAX_SIZE)]
        if len(fields) >= MIN_SIZE and all(re.fullmatch(f"{sdm.CELL}?", field) for field in fields):
            return tuple(field.lower() or "." for field in fields)  # a spreadsheet leaves its blanks empty
    words = _BETWEEN_CELLS.sub(" ", plain(line)).split()
    joined = "".join(words)
    if _DIGITS.fullmatch(joined) or (len(words) == 1 and re.fullmatch("[a-z.]+", joined)):
        return tuple(joined)
    return tuple(words) if all(CAGE_CELL.fullmatch(word) for word in words) else ()


def starts_grid(lines: Iterator[Line], size: int | None = None) -> bool:
    """Whether the first line is a grid's top row. A title such as `Easy` or `2024` has the look of one too."""
    rows = [cells_of(line) for line in islice(lines, MAX_SIZE + 2)]
    if not rows or len(rows[0]) < MIN_SIZE:
        return False
    if _is_square(rows[1:]) and (len(rows[0]) != len(rows[1]) or not _are_digits(rows[0])):
        return False
    # A grid with a slip in it is still a grid, so that the slip gets its own error.
    alike = [row for row in rows[1:4] if row and abs(len(row) - len(rows[0])) <= 1]
    return _is_square(rows) or len(rows[0]) == size or len(alike) >= 2


def take_grid(cursor: Cursor, size: int | None) -> list[Row]:
    """The rows at the cursor. Where no size is stated, it is the width that most of the first rows have."""
    lines = list(islice(cursor.ahead(), MAX_SIZE))
    widths = Counter(len(cells_of(line)) for line in lines[:MIN_SIZE] if cells_of(line))
    size = size or widths.most_common(1)[0][0]
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise lines[0].error(f"The row has {size} cells; the limit is {MIN_SIZE} to {MAX_SIZE}.")
    rows = [Row(line, cells_of(line)) for line in lines[:size]]
    for number, row in enumerate(rows, 1):
        if not row.cells:
            raise row.line.error(f"Row {number} of {size} should be here, but {quoted(row.line.text)} is not a row.")
        if len(row.cells) != size:
            raise row.line.error(f"Row {number} has {len(row.cells)} cells; it needs {size}.")
        cursor.pass_line(row.line)
    if len(rows) < size:
        raise cursor.error(f"The grid ends after {len(rows)} of its {size} rows.")
    return rows


def check_ends(cursor: Cursor, size: int) -> None:
    """A row too many means that one was typed twice, or that a title was taken for the first."""
    line = cursor.peek()
    is_row = line and line.text and len(cells_of(line)) == size and _are_digits(cells_of(line))
    if line and is_row and not starts_grid(cursor.ahead()):
        raise line.error(f"This row is not part of a grid: the one above already has its {size} rows.")


def has_letters(rows: list[Row]) -> bool:
    """Whether these are cage letters. One stray letter among digits is a slip in a Sudoku."""
    cells = [cell for row in rows for cell in row.cells]
    return sum(not _DIGITS.fullmatch(cell) for cell in cells) > len(cells) / 3


def digits_in(rows: list[Row]) -> Digits:
    allowed = {*sdm.BLANKS, *map(str, range(1, len(rows) + 1))}
    for row in rows:
        for cell in row.cells:
            if cell not in allowed:
                raise row.line.error(f"{quoted(cell)} is neither a blank nor a digit from 1 to {len(rows)}.")
    return sdm.digits_of([cell for row in rows for cell in row.cells])


def _are_digits(cells: tuple[str, ...]) -> bool:
    return _DIGITS.fullmatch("".join(cells)) is not None


def _is_square(rows: list[tuple[str, ...]]) -> bool:
    size = len(rows[0]) if rows else 0
    return MIN_SIZE <= size <= len(rows) and all(len(row) == size for row in rows[:size])
