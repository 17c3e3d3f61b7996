"""Finds the square grids of a typed text: of digits and blanks, of cage labels, or of candidates."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice, takewhile
from typing import Literal

from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.codecs.text import cutting, marks
from puzzlelens_solver.formats.codecs.text.rows import DIGITS, Row, axis_in, count_up, row_of
from puzzlelens_solver.formats.support.cursor import Cursor, Line, LineError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.formats.support.values import quoted
from puzzlelens_solver.model import MIN_SIZE, USUAL_BOX, Box, Cell, Digits, Grid, Notes, all_cells

Content = Literal["digits", "labels", "candidates"]

_LOOKAHEAD = 4 * MAX_PLAIN_SIZE
_DATE = re.compile(r"(?:19|20)\d\d(?:[-./ ]?\d\d?){2}|\d\d?([-./])\d\d?\1(?:19|20)?\d\d|\d{4}[-–]\d{4}")


@dataclass(frozen=True)
class TypedGrid:
    """A grid with a typo in it is still a grid, so that the typo gets its own error."""

    line: Line
    content: Content
    rows: Sequence[Row] = field(default=(), repr=False)
    fault: LineError | None = None
    layout: Grid | None = None  # of a grid that `large` read, whose cells hold whole numbers

    @property
    def size(self) -> int:
        return self.layout.size if self.layout else len(self.rows)

    @property
    def cells(self) -> dict[Cell, str]:
        cells = self.layout.cells if self.layout else all_cells(self.size)
        return dict(zip(cells, (cell or "." for row in self.rows for cell in row.cells), strict=True))

    @property
    def candidates(self) -> Notes:
        digit = re.compile("[0-9]+" if self.layout else "[1-9]")
        return Notes({cell: map(int, digit.findall(text)) for cell, text in self.cells.items()})

    @property
    def digits(self) -> Digits:
        """In a grid of candidates, those of the cells that have only one."""
        return Digits({cell: digits[0] for cell, digits in self.candidates.items() if len(digits) == 1})

    @property
    def unusual_box(self) -> Box | None:
        """The boxes that the frame shows, if they are not the usual ones."""
        widths = {row.box_width for row in self.rows}
        height, width = USUAL_BOX.get(self.size, (0, 0))
        return (width, height) if height != width and widths == {height} else None


def take(cursor: Cursor, size: int | None, expected: Content | None) -> list[TypedGrid]:
    """The grids that start at the cursor, if any do, with nothing but gaps between them."""
    lines = cursor.ahead()
    first = next(lines)
    grids: list[TypedGrid] = []
    last = None
    if axis := axis_in(first):
        below = takewhile(lambda line: line.text != first.text, lines)
        grids, last, are_labelled = _read(below, size, expected)
        are_whole = all(grid.size == len(axis) for grid in grids)
        is_no_row = not re.fullmatch(r"[\W\d]+", first.plain) and all(grid.content == "digits" for grid in grids)
        if not (are_labelled or is_no_row or (are_whole and all(grid.content != "labels" for grid in grids))):
            grids = []
    if not grids:
        grids, last, _ = _read(cursor.ahead(), size, expected)
    if last:
        cursor.pass_line(last)
    return grids


def may_start(line: Line) -> bool:
    return bool(line.is_spacer or row_of(line) or axis_in(line))


def is_stray_row(line: Line) -> bool:
    """Whether a line that starts no grid still looks like a long row."""
    row = row_of(line)
    return bool(row and row.width >= MAX_PLAIN_SIZE - 1 and row.is_clean and not _DATE.fullmatch(line.plain))


def _read(
    lines: Iterator[Line], size: int | None, expected: Content | None
) -> tuple[list[TypedGrid], Line | None, bool]:
    """The grids, their last line, and whether their rows are labelled."""
    first = next(lines, None)
    if first is None or not (first.is_spacer or row_of(first)):
        return [], None, False
    head = [first, *islice(lines, _LOOKAHEAD)]
    solid = [line for line in head if not line.is_spacer]
    top = _rows(solid, False)
    if are_labelled := count_up(solid) and not _is_square(top) and len(_rows(solid, True)) >= MIN_SIZE:
        top = _rows(solid, True)
    if not top:
        return [], None, False
    if content := _content_by_words(top, solid, expected):
        grid, last = _one_grid([replace(row, cells=row.words) for row in top], size, content)
        return [grid], last, are_labelled
    if not _starts_grid(top, size, len(head) > len(solid)):
        return [], None, False
    if expected == "labels" or _has_letters(top[: _usual_width(top)]):
        grid, last = _one_grid(top, size, "labels")
        return [grid], last, are_labelled
    width = _usual_width(top)
    run = _run(chain(head, lines), are_labelled, width if top[0].is_table else size or width, top[0].is_table)
    return _digit_grids(run, width, size), run[-1].line, are_labelled


def _rows(lines: Iterable[Line], are_labelled: bool) -> list[Row]:
    rows = (row_of(line, are_labelled) for line in islice(lines, MAX_PLAIN_SIZE + 2))
    return list(filter(None, takewhile(bool, rows)))


def _usual_width(rows: Sequence[Row]) -> int:
    return Counter(row.width for row in rows[:MIN_SIZE]).most_common(1)[0][0]


def _is_square(rows: Sequence[Row]) -> bool:
    size = rows[0].width if rows else 0
    return MIN_SIZE <= size <= min(len(rows), MAX_PLAIN_SIZE) and all(row.width == size for row in rows[:size])


def _starts_grid(rows: list[Row], size: int | None, has_spacers: bool) -> bool:
    first = rows[0]
    if first.width < MIN_SIZE or (first.width >= sdm.MIN_CELLS and not first.is_table) or _is_title(rows):
        return False
    alike = [row for row in rows[1:4] if abs(row.width - first.width) <= max(1, first.width // 4)]
    is_sparse_table = first.is_table and first.is_clean and has_spacers
    is_cut_short = is_stray_row(first.line) and len(rows) > 1
    return _is_square(rows) or first.width == size or len(alike) >= 2 or is_sparse_table or is_cut_short


def _is_title(rows: list[Row]) -> bool:
    """Whether the first row is really a title, such as `Easy` or `2024`."""
    first, below = rows[0], rows[1:]
    if first.line.plain.isalpha() and below and not _has_letters(below[:MIN_SIZE]) and not _is_square(rows):
        return True
    if not _is_square(below) or is_stray_row(first.line):
        return False
    if first.width != below[0].width:
        return True
    # It is as wide as the rest, so either it or the last of them is no part of the grid.
    above, last = rows[first.width - 1], rows[first.width]
    is_last_apart = last.line.number - above.line.number > below[0].line.number - first.line.number
    is_last_unlike = marks.in_line(last.line) or (last.is_clean and _has_letters(below[: first.width - 1]))
    return not (first.is_clean or first.is_table or is_last_apart or (is_last_unlike and not below[0].is_clean))


def _has_letters(rows: Sequence[Row]) -> bool:
    """Whether these are cage labels. A stray letter among digits is a typo in a Sudoku."""
    cells = [cell for row in rows for cell in row.cells]
    letters = sum(cell[:1].isalpha() and cell not in DIGITS for cell in cells)
    return letters > max(1, sum(cell.isdigit() and cell != "0" for cell in cells) / 2)


def _content_by_words(rows: list[Row], lines: list[Line], expected: Content | None) -> Content | None:
    """Whether the cells are numbers of several digits: candidates, or cages that are numbered and then given marks."""
    if expected == "candidates":
        return expected
    table = [[word for word in row.words if word] for row in rows]
    size = Counter(map(len, table[:MIN_SIZE])).most_common(1)[0][0]
    table = table[:size]
    words = [word for row in table for word in row]
    if len(table) < MIN_SIZE or not re.fullmatch("[0-9]+", "".join(words)):
        return None
    if max(map(len, words)) <= 2 and words.count("0") <= size and any(len(set(row)) < len(row) for row in table):
        below = ((line, marks.in_line(line)) for line in lines[size:])
        marked = {label for line, found in below if len(found) == 1 or marks.has_sign(line) for label, _ in found}
        if len(marked.intersection(words)) > 1:
            return "labels"
    are_sets = all(len(set(word)) == len(word) and min(word) > "0" and int(max(word)) <= size for word in words)
    is_square = (
        size in USUAL_BOX
        and size <= MAX_PLAIN_SIZE
        and len(table) >= size - 1
        and all(abs(len(row) - size) <= 1 for row in table)
    )
    return "candidates" if are_sets and is_square and max(map(len, words)) > 1 else None


def _one_grid(rows: list[Row], size: int | None, content: Content) -> tuple[TypedGrid, Line]:
    """Marks often follow such a grid at once, so it takes only as many rows as it is wide."""
    if rows[0].is_table:
        width = size or max(len(" ".join(cell or " " for cell in row.cells).split()) for row in rows[:MIN_SIZE])
        rows = [replace(row, cells=row.cells[:width]) if not any(row.cells[width:]) else row for row in rows]
    size = size or _usual_width(rows)
    own = rows[:1] + list(takewhile(lambda row: row.width == size or not marks.in_line(row.line), rows[1:size]))
    return _checked(own, size, content), own[-1].line


def _run(lines: Iterator[Line], are_labelled: bool, width: int, is_table: bool) -> list[Row]:
    """The rows up to a title or a grid of another width. A row with a typo is taken if it continues a grid."""
    run: list[Row] = []
    count = 0
    for line in lines:
        row = row_of(line, are_labelled)
        if line.is_spacer:
            run += [row] if row and row.width == width and row.is_table == is_table else []
            continue
        if row is None or (count and row.has_letters and (row.width > MIN_SIZE + 1 or count % width == 0)):
            break
        if count and (row.width != width or not row.is_clean):
            is_set_apart = line.number - run[-1].line.number > 1 and count % width == width - 1
            is_near = abs(row.width - width) <= max(1, width // 3) and row.is_table == is_table
            if count % width == 0 or not is_near or (is_set_apart and width <= 6):
                break
        run.append(row)
        count += 1
    return run


def _digit_grids(run: list[Row], width: int, size: int | None) -> list[TypedGrid]:
    solid = [row for row in run if not row.line.is_spacer]
    if solid[0].is_table:
        run, size = cutting.unpadded(run, width, size)
    size = size or width
    # A spacer can be a row only in a grid whose blanks are written in the same way.
    blanks = {cell for row in run if not row.line.is_spacer for cell in row.cells}
    run = [row for row in run if not row.line.is_spacer or blanks.issuperset(row.cells)]
    return [
        TypedGrid(run[0].line, "digits", fault=piece)
        if isinstance(piece, LineError)
        else _checked(piece, size, "digits")
        for piece in cutting.cut(run, size)
    ]


def _checked(rows: list[Row], size: int, content: Content) -> TypedGrid:
    fault = next(_faults(rows, size, content), None)
    return TypedGrid(rows[0].line, content, fault=fault) if fault else TypedGrid(rows[0].line, content, rows)


def _faults(rows: list[Row], size: int, content: Content) -> Iterator[LineError]:
    if not MIN_SIZE <= size <= MAX_PLAIN_SIZE:
        yield rows[0].line.error(
            f"The row has {size} cells; the limit is {MIN_SIZE} to {MAX_PLAIN_SIZE}, unless a header such as "
            "Sudoku 12x12 gives the size."
        )
    allowed = DIGITS.difference(map(str, range(size + 1, 10)))
    for number, row in enumerate(rows, 1):
        if row.width != size:
            yield row.line.error(f"Row {number} has {row.width} cells; it needs {size}.")
        for cell in row.cells if content != "labels" else ():
            if not allowed.issuperset(cell) or (content == "digits" and len(cell) > 1):
                yield row.line.error(f"{quoted(cell)} is neither a blank nor a digit from 1 to {size}.")
    if len(rows) != size:
        has = "1 row" if len(rows) == 1 else f"{len(rows)} rows"
        yield rows[0].line.error(f"The grid that starts here has {has}; it needs {size}.")
