"""Digits past 9 and other symbols, where a file gives the cells and does not name its symbols."""

from __future__ import annotations

import string
from collections.abc import Collection

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.support.values import quoted
from puzzlelens_solver.grid import SYMBOLS, Grid

BLANKS = ".0xX*_-–·•□"


def usual(size: int) -> str:
    """1 to 9, and then letters."""
    return SYMBOLS[1 : size + 1]


def alphabets(size: int) -> tuple[str, str, str]:
    """Those that `inferred` tells apart."""
    return usual(size), SYMBOLS[:size], string.ascii_uppercase[:size]


def blanks_in(marks: Collection[str]) -> set[str]:
    """A 0 is a blank only where nothing else is."""
    return set(BLANKS).intersection(marks) - {"0"} or {"0"}


def inferred(size: int, marks: Collection[str]) -> str:
    """The symbols of a grid larger than 9×9; none, if its cells hold numbers."""
    from_one, from_zero, letters = alphabets(size)
    used = {mark.upper() for mark in set(marks) - blanks_in(marks)}
    if any(len(mark) > 1 for mark in used) or used <= set("123456789"):
        return ""
    return from_zero if "0" in used else letters if used <= set(letters) else from_one


def digit_of(grid: Grid, mark: str, blanks: Collection[str]) -> int | None:
    """None for a blank."""
    digit = grid.digit(mark)
    if digit is None and mark not in blanks:
        digits = f"one of the symbols {grid.symbols}" if grid.symbols else f"a digit from 1 to {grid.size}"
        raise InvalidPuzzleError(f"{quoted(mark)} is neither a blank nor {digits}.")
    return digit
