"""A classic Sudoku as one line, a character a cell, alone or among other fields. An .sdm file is such lines."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import markup, symbols
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.formats.support.symbols import BLANKS
from puzzlelens_solver.formats.support.values import as_number, as_rows, as_size, quoted
from puzzlelens_solver.model import USUAL_BOX, Cell, Digits, Grid, Notes, Puzzle, all_cells
from puzzlelens_solver.wording import series

CELL = f"[1-9{re.escape(BLANKS)}]"
MIN_CELLS = 16
# HoDoKu's library line: technique, digits, the cells with + before each that the player placed, removed candidates.
HODOKU = re.compile(r":\d{4}(?:-\w)?:[^:]*:([0-9.+]{81,}):([0-9 ]*)(?::|$)")
SINGLES_NOTE = "Cells with one digit were read as givens, and the others as the player's candidates."

LENGTHS = (MIN_CELLS, 36, 81)
_LARGE_LENGTHS = tuple(size**2 for size in USUAL_BOX if size > MAX_PLAIN_SIZE)
LARGE = re.compile(rf"[1-9a-pA-P{re.escape(BLANKS)}]{{{min(_LARGE_LENGTHS)},}}")
_CANDIDATES = 729  # nine places for each cell
_CELLS = re.compile(f"{CELL}+")
_NINE_BY_NINE = re.compile(rf"(?<![^\s,;:\"]){CELL}{{81}}(?![^\s,;\"])")
_WORD = re.compile(r"[^\s,;:|'=#()\[\]<>]+")
_FRAME = re.compile(r"[\s|+/,;'\[\]()]")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+[3-8]\d", re.IGNORECASE)
_MIN_CELL_SHARE = 0.8  # Text with a larger share of cell characters is a mistyped puzzle, not a title.
_LONG_WORD = 50


def is_bare(text: str) -> bool:
    """Whether it is 81 cells and nothing else. Files of 100,000 such lines skip all other checks."""
    return len(text) == 81 and _CELLS.fullmatch(text) is not None


def has_puzzle(text: str) -> bool:
    """Whether it has a 9×9 with blanks, and so is no solution."""
    return any(grid.strip("123456789") for grid in _NINE_BY_NINE.findall(text))


def starts(text: str) -> bool:
    return re.match(rf"{CELL}{{81}}[\s,;]", text) is not None


def looks_like(text: str, fields: Sequence[str] = ()) -> bool:
    if _grid_words(text) or _ROUNDED.search(text) or _one_to_a_field(fields) or _spaced_large(text):
        return True
    cells = _FRAME.sub("", _split_label(text)[1])
    return len(cells) >= MIN_CELLS and _is_mostly_cells(cells.replace("-", "") or "?", MIN_CELLS)


def read(text: str, fields: Sequence[str] = ()) -> Record:
    """A second grid on the line is the solution. What stands before them, or else after, is the title."""
    if is_bare(text):
        return _record(text)
    if position := HODOKU.search(text):
        return _without_candidates(_record(position[1]), position[2].split())
    if _ROUNDED.search(text):
        raise InvalidPuzzleError("A spreadsheet has rounded the puzzle to a number; save its column as text.")
    if marks := _spaced_large(text):
        return _large(marks)
    words = _grid_words(text)
    if not words:
        title, rest = _split_label(text)
        cells = _one_to_a_field(fields) or _FRAME.sub("", rest)
        return replace(
            read(f"{cells[:81]} {cells[81:]}") if len(cells) == 2 * 81 and _CELLS.fullmatch(cells) else _record(cells),
            title=title,
        )
    record, *others = sorted((_record(word[0]) for word in words), key=lambda each: len(each.puzzle.givens))
    if len(others) > 1 or any(len(other.puzzle.givens) < record.puzzle.size**2 for other in others):
        raise InvalidPuzzleError("The line holds two grids; give each puzzle a line of its own.")
    before, after = (part.strip(" \t,;:|'=#-") for part in (text[: words[0].start()], text[words[-1].end() :]))
    record = replace(record, title="" if markup.is_tag(text) else before or ("" if others else after))
    for remark in (before, after):
        record = setter.with_title(record, remark, adds_rules="#" not in text)
    return setter.with_solution(record, others[0].puzzle.givens.values()) if others else record


def read_rows(value: Any) -> Record:
    """From JSON: one line, a list of lines, or rows of digits, in which 0 and null are blanks."""
    if isinstance(value, str):
        return read(value)
    size = as_size(len(value))
    rows = as_rows([list(row) for row in value], size, "The grid")
    held = {cell: rows[cell.row][cell.column] for cell in all_cells(size)}
    if size > MAX_PLAIN_SIZE and all(isinstance(it, str) for it in held.values()):
        return _large([it.strip() or "." for it in held.values()])
    filled = {
        cell: it for cell, it in held.items() if it and it == it and str(it).strip(f" {BLANKS}")
    }  # NaN differs from itself
    return Record(Puzzle(Grid.sudoku(size), {c: as_number(it, f"The digit at {c}") for c, it in filled.items()}))


def check(puzzle: Puzzle) -> None:
    if puzzle.size < MAX_PLAIN_SIZE or not puzzle.box:
        raise CannotHoldError(f"a {puzzle.sized_title}", "anything but a Sudoku of 9×9 or more")
    if puzzle.box != USUAL_BOX[puzzle.size]:
        raise CannotHoldError(f"boxes of {puzzle.box[0]}×{puzzle.box[1]}", "unusual boxes")


def write(record: Record) -> str:
    """In the puzzle's own symbols, if a reader could tell them from the line."""
    puzzle = record.puzzle
    is_own = puzzle.size > MAX_PLAIN_SIZE and puzzle.symbols in symbols.alphabets(puzzle.size)
    marks = "." + (puzzle.symbols if is_own else symbols.usual(puzzle.size))
    return "".join(marks[puzzle.givens.get(cell, 0)] for cell in puzzle.cells)


def _spaced_large(text: str) -> list[str]:
    """The cells of a large grid, if the line is those with spaces or commas between them."""
    marks = re.split(r"[\s,;]+", text)
    return marks if len(marks) in _LARGE_LENGTHS and all(re.fullmatch(r"\d\d|[^|+]", mark) for mark in marks) else []


def _large(marks: Sequence[str]) -> Record:
    if len(marks) not in _LARGE_LENGTHS:
        lengths = series((81, *_LARGE_LENGTHS), "or")
        raise InvalidPuzzleError(f"The line has {len(marks)} cells; a Sudoku needs {lengths}.")
    size, blanks = math.isqrt(len(marks)), symbols.blanks_in(marks)
    grid = Grid.sudoku(size, symbols=symbols.inferred(size, marks))
    digits = (symbols.digit_of(grid, mark, blanks) for mark in marks)
    return Record(Puzzle(grid, {cell: digit for cell, digit in zip(grid.cells, digits, strict=True) if digit}))


def _grid_words(text: str) -> list[re.Match[str]]:
    """The words that are whole grids, or long ones with a typo."""
    words = [word for word in _WORD.finditer(text) if len(word[0]) >= MIN_CELLS]
    if long := [word for word in words if _is_mostly_cells(word[0].replace("+", ""), _LONG_WORD) or _is_large(word[0])]:
        return long
    small = [word for word in words if len(word[0]) in LENGTHS and _CELLS.fullmatch(word[0])]
    return [word for word in small if all(int(digit) ** 2 <= len(word[0]) for digit in re.findall(r"\d", word[0]))]


def _is_large(word: str) -> bool:
    """A long number in hexadecimal, such as a checksum, is of another length and has few zeros."""
    has_blanks = sum(map(word.count, BLANKS)) > len(word) / 5
    return LARGE.fullmatch(word) is not None and (has_blanks or len(word) in _LARGE_LENGTHS)


def _is_mostly_cells(text: str, least: int) -> bool:
    count = sum(map(len, _CELLS.findall(text)))
    return count >= least and count > _MIN_CELL_SHARE * len(text) and bool(text.strip("-–*_"))


def _one_to_a_field(fields: Sequence[str]) -> str:
    """The cells of a table that has a column for each, and perhaps one before them or an empty one after."""
    cells = fields[:81] if len(fields) == 82 and not fields[-1] and len(fields[0]) < 2 else fields[-81:]
    is_grid = len(fields) in (81, 82) and any(cells) and all(re.fullmatch(r".?|\d\.0", cell) for cell in cells)
    return "".join(cell[:1] or "." for cell in cells) if is_grid else ""


def _split_label(text: str) -> tuple[str, str]:
    label, _, rest = text.rpartition(":")
    return label.strip(), rest


def _record(cells: str) -> Record:
    cells = cells.removesuffix(".0") if len(cells) == 83 else cells  # from a column of numbers
    if len(cells) == _CANDIDATES:
        return _of_candidates(cells)
    if len(cells) not in LENGTHS and len(unframed := re.sub("[-/]", "", cells)) in LENGTHS:
        cells = unframed
    if re.fullmatch(r"(?:[^+]{9}\+){8}[^+]{9}", cells):
        cells = cells.replace("+", "")
    if LARGE.fullmatch(cells):
        return _large(cells)
    marks = re.findall(r"\+[1-9]|.", cells)
    if stray := re.sub(rf"{CELL}+|\+(?=[1-9])", "", cells)[:1]:
        raise InvalidPuzzleError(f"{quoted(stray)} is neither a digit nor a blank.")
    if len(marks) not in LENGTHS:
        raise InvalidPuzzleError(f"The line has {len(marks)} cells; a Sudoku needs 81, or 36 or 16 for a small one.")
    size = math.isqrt(len(marks))
    filled = [(cell, mark) for cell, mark in zip(all_cells(size), marks, strict=True) if mark not in BLANKS]
    puzzle = Puzzle(Grid.sudoku(size), {cell: int(mark) for cell, mark in filled if len(mark) == 1})
    return Record(puzzle, entries=Digits({cell: int(mark) for cell, mark in filled if len(mark) == 2}))


def _of_candidates(places: str) -> Record:
    if any(mark not in BLANKS and mark != str(index % 9 + 1) for index, mark in enumerate(places)):
        raise InvalidPuzzleError("In a line of 729 candidates, each cell has nine places, for 1 to 9 in order.")
    noted = {cell: re.findall("[1-9]", places[9 * index : 9 * index + 9]) for index, cell in enumerate(all_cells(9))}
    puzzle = Puzzle(Grid.sudoku(9), {cell: int(digits[0]) for cell, digits in noted.items() if len(digits) == 1})
    candidates = Notes({cell: map(int, digits) for cell, digits in noted.items() if len(digits) > 1})
    return Record(puzzle, candidates=candidates, notes=(SINGLES_NOTE,))


def _without_candidates(record: Record, removed: list[str]) -> Record:
    """With the candidates that crossing out leaves, less those listed as digit, row and column."""
    if not removed:
        return record
    if wrong := next((code for code in removed if not re.fullmatch("[1-9]{3}", code)), None):
        raise InvalidPuzzleError(f"{quoted(wrong)} is not a removed candidate: a digit, a row and a column.")
    placed = {**record.puzzle.givens, **record.entries}
    left = {cell: set(range(1, 10)) for cell in record.puzzle.cells if cell not in placed}
    for house in record.puzzle.houses:
        for cell in left.keys() & house:
            left[cell] -= {placed[other] for other in house if other in placed}
    for digit, row, column in map(tuple, removed):
        left.get(Cell(f"r{row}c{column}"), set()).discard(int(digit))
    return replace(record, candidates=Notes(left))
