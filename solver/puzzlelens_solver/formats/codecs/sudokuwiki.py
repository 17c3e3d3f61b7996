"""The boards in SudokuWiki's links: 81 digits, or two characters a cell for a position with its candidates."""

from __future__ import annotations

import re

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.model import Cell, Digits, Grid, Notes, Puzzle, all_cells

PACKED = re.compile(r"S9B[0-9a-z]{162}", re.IGNORECASE)

_OLDER = re.compile(r"[0-9a-v]{162}", re.IGNORECASE)
_ALL_DIGITS = 0b111111111


def read(board: str) -> Record:
    if PACKED.fullmatch(board):
        return _position([_unpacked(int(pair, 36)) for pair in re.findall("..", board[3:])])
    if _OLDER.fullmatch(board):
        # The digits are bits, above a last bit that marks a given.
        numbers = [int(pair, 32) for pair in re.findall("..", board)]
        return _position([(number >> 1, bool(number & 1), (number >> 1).bit_count() == 1) for number in numbers])
    if re.fullmatch("[0-9.]{81}", board):
        return sdm.read(board)
    raise InputError("The link's board is damaged, or is in a form of SudokuWiki's that puzzlelens does not read.")


def _unpacked(number: int) -> tuple[int, bool, bool]:
    """1 to 9 is a given, 10 to 18 a placed digit, and the rest 18 more than the candidates as bits."""
    if 1 <= number <= 18:
        return 1 << (number - 1) % 9, number <= 9, True
    return max(number - 18, 0), False, False


def _position(cells: list[tuple[int, bool, bool]]) -> Record:
    """From each cell's digits as bits, whether it is a given, and whether it is placed."""
    givens: dict[Cell, int] = {}
    entries: dict[Cell, int] = {}
    candidates: dict[Cell, list[int]] = {}
    for cell, (bits, is_given, is_placed) in zip(all_cells(9), cells, strict=True):
        if bits > _ALL_DIGITS or (is_given and not is_placed):
            raise InputError(f"The link's board is damaged at {cell}.")
        if is_placed:
            (givens if is_given else entries)[cell] = bits.bit_length()
        else:
            candidates[cell] = [digit for digit in range(1, 10) if bits >> digit - 1 & 1]
    if not givens:  # The site's own examples mark none.
        givens, entries = entries, {}
    return Record(Puzzle(Grid.sudoku(9), givens), entries=Digits(entries), candidates=Notes(candidates))
