"""Grids that are larger than 9×9, overlap, or have symbols. They have one layout: a row on each line, and no more."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from puzzlelens_solver.cells import MAX_SIDE
from puzzlelens_solver.formats.codecs.text.grids import Content, TypedGrid
from puzzlelens_solver.formats.codecs.text.rows import Row, field_value
from puzzlelens_solver.formats.support import symbols
from puzzlelens_solver.formats.support.cursor import Cursor, Line, LineError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.model import MAX_SIZE, MIN_SIZE, Grid
from puzzlelens_solver.wording import count

_BETWEEN_CELLS = re.compile(r"[\s,;|\u2500-\u257f]+")
_PAST_NINE = re.compile(r"[12][0-9]|[a-pA-P]")


def cells_in(line: Line, content: Content = "digits") -> list[str]:
    """No cells, unless the line looks like a row. Symbols may be run together, by the row or by the box."""
    if line.is_comment:
        return []
    if len(line.fields) < MIN_SIZE:
        words = [*filter(None, _BETWEEN_CELLS.split(line.plain))]
    elif len(filled := [*filter(None, line.fields)]) == 1 and len(filled[0]) > 4 and content != "candidates":
        return []  # a title, padded with empty fields
    else:
        words = [field if content == "labels" else field_value(field) for field in line.fields]
        words = [word or "." for word in words]
    if content == "candidates":
        return words if len(words) >= MIN_SIZE else []
    if len(set(map(len, words))) == 1 and len(words[0]) >= MIN_SIZE and not re.search(r"r\d+c\d", line.plain):
        return list("".join(words))
    return words if sum(len(word) <= 2 for word in words) > max(2, len(words) * 2 / 3) else []


def fits_top_row(width: int, layout: Grid) -> bool:
    """Whether a row of so many cells may be the layout's first, with a typo or two."""
    return min(abs(width - _widths(layout)[0]), abs(width - layout.width)) <= 2


def take(cursor: Cursor, layout: Grid, content: Content, is_first: bool) -> TypedGrid:
    """The grid at the cursor. A puzzle's first grid may have letters that its header did not list."""
    lines = _take_lines(cursor, layout.height, content)
    # Whole grids may follow at once. Fewer rows than that are this one's, of which the first may be column labels.
    below = list(islice(takewhile(lambda line: len(cells_in(line)) >= layout.size, cursor.ahead()), layout.height))
    spare = [line for line in below if not line.is_spacer]
    if spare and len(below) < layout.height // 2 and content == "digits":
        cursor.pass_line(spare[-1])
        lines += spare
    table = [cells_in(line, content) for line in lines]
    marks = {mark for row in table for mark in row}
    if is_first and content == "digits" and layout.size > MAX_PLAIN_SIZE and not layout.symbols:
        layout = replace(layout, symbols=symbols.inferred(layout.size, marks))
    try:
        rows = list(_rows(lines, table, layout, content, symbols.blanks_in(marks)))
    except LineError as fault:
        return TypedGrid(lines[0], content, fault=fault, layout=layout)
    return TypedGrid(lines[0], content, rows, layout=layout)


def take_square(cursor: Cursor, line: Line) -> TypedGrid | None:
    """A large Sudoku with no header. It has as many rows as columns, blanks, and digits past 9."""
    width = len(cells_in(line))
    if not MAX_PLAIN_SIZE < width <= MAX_SIDE:
        return None
    table = list(takewhile(lambda row: len(row) == width, map(cells_in, islice(cursor.ahead(), width))))
    size = width - (len(table) < width and all(row[-1] == "." for row in table))  # Each row may end with a comma.
    inner = [mark for row in table[1:-1] for mark in row[1:-1]]  # The edges may be the labels of a 9×9.
    if (
        not MAX_PLAIN_SIZE < size <= len(table)
        or not any(map(_PAST_NINE.fullmatch, inner))
        or set(symbols.BLANKS).isdisjoint(inner)
    ):
        return None
    if size > MAX_SIZE:
        return refuse(cursor, line.error(f"The size is {size}; the limit is {MIN_SIZE} to {MAX_SIZE}."), "digits", size)
    return take(cursor, Grid(size), "digits", is_first=True)


def refuse(cursor: Cursor, fault: LineError, content: Content, height: int = 2 * MAX_SIDE) -> TypedGrid:
    """Skips the rows of a grid that cannot be read, so that they make one error and not one each."""
    return TypedGrid(_take_lines(cursor, height, content)[0], "digits", fault=fault)


def _take_lines(cursor: Cursor, height: int, content: Content) -> list[Line]:
    lines = list(islice(takewhile(lambda line: cells_in(line, content), cursor.ahead()), height))
    cursor.pass_line(lines[-1])
    return lines


def _widths(layout: Grid) -> list[int]:
    return list(Counter(cell.row for cell in layout.cells).values())


def _rows(
    lines: Sequence[Line], table: Sequence[list[str]], layout: Grid, content: Content, blanks: set[str]
) -> Iterator[Row]:
    for row, (line, marks, width) in enumerate(zip(lines, table, _widths(layout), strict=False)):
        if len(marks) >= layout.width:  # Blanks may stand where there is no cell, as in a spreadsheet.
            marks = [mark for column, mark in enumerate(marks) if layout.at(row, column) or mark not in symbols.BLANKS]
        if len(marks) != width:
            raise line.error(f"Row {row + 1} has {len(marks)} cells; it needs {width}.")
        with line.blamed():
            cells = [mark if content == "labels" else _numbers(mark, layout, content, blanks) for mark in marks]
        yield Row(line, tuple(marks), tuple(cells))
    if len(lines) != layout.height:
        raise lines[0].error(f"The grid that starts here has {count(len(lines), 'row')}; it needs {layout.height}.")


def _numbers(mark: str, layout: Grid, content: Content, blanks: set[str]) -> str:
    """A cell's digits as numbers, with slashes between them."""
    is_run_together = layout.symbols or layout.size <= MAX_PLAIN_SIZE
    marks = [mark] if content != "candidates" else mark if is_run_together else mark.split("/")
    return "/".join(str(digit) for each in marks if (digit := symbols.digit_of(layout, each, blanks)))
