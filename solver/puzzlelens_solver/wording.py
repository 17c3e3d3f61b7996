"""The phrases from which the solver's sentences are made."""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelens_solver.model import Arrow, Cage

MAX_NAMED_CELLS = 3  # a larger cage goes by its first cell, where its mark is printed


def series(items: Iterable[object], word: str = "and") -> str:
    """`1, 2 and 3`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    """The text as the start of a sentence. A cell's name keeps its small r."""
    return text if text[1:2].isdigit() else text[0].upper() + text[1:]


def clue_name(clue: Cage | Arrow) -> str:
    if isinstance(clue, Arrow):
        return f"the arrow from {'-'.join(clue.circle)} to {clue.line[-1]}"
    if len(clue.cells) == 1:
        return f"the {clue.target} in {clue.cells[0]}"
    if len(clue.cells) > MAX_NAMED_CELLS:
        return f"the {clue.printed_mark} cage at {clue.cells[0]}"
    return f"{clue.printed_mark} in {series(clue.cells)}"
