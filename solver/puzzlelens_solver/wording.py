"""The phrases from which the solver's sentences are made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzlelens_solver.candidates.board import Board, House, Mask
    from puzzlelens_solver.cells import Cell
    from puzzlelens_solver.clues import Clue


def series(items: Iterable[object], word: str = "and") -> str:
    """`1, 2 and 3`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    """The text as the start of a sentence. A cell's name keeps its small r."""
    return text if text[1:2].isdigit() else text[0].upper() + text[1:]


def clue_name(clue: Clue) -> str:
    return clue.name()


def cells(board: Board, mask: Mask, word: str = "and") -> str:
    return series((board.names[cell] for cell in board.cells_of(mask)), word)


def digits(board: Board, mask: Mask, word: str = "and") -> str:
    return series(board.digits_in(mask), word)


def houses(alike: Sequence[House]) -> str:
    """`rows 1, 4 and 7`."""
    kind = alike[0].name.split()[0]
    return f"{kind}{'' if len(alike) == 1 else 's'} {series(house.name.split()[1] for house in alike)}"


def conclusion(board: Board, place: Mask, remove: Mask) -> str:
    """`r1c1 is 5, and r1c2 and r1c3 cannot be 4 or 6`."""
    clauses = [
        f"{series(names)} {'is' if len(names) == 1 else 'are'} {digit}"
        for (digit,), names in _by_digits(board, place).items()
    ]
    clauses += [f"{series(names)} cannot be {series(lost, 'or')}" for lost, names in _by_digits(board, remove).items()]
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def placings(board: Board, mask: Mask) -> str:
    """`4 or 6 in r1c1, or 5 in r1c2 or r1c3`."""
    return ", or ".join(
        f"{series(each, 'or')} in {series(names, 'or')}" for each, names in _by_digits(board, mask).items()
    )


def _by_digits(board: Board, mask: Mask) -> dict[tuple[int, ...], list[Cell]]:
    alike: dict[tuple[int, ...], list[Cell]] = {}
    for cell in board.cells_of(mask):
        alike.setdefault(board.digits_at(mask, cell), []).append(board.names[cell])
    return alike
