"""The phrases from which the sentences of steps are made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, digits_of
from puzzlelens_solver.logic import naming
from puzzlelens_solver.logic.fits import FEW, MAX_LISTED_DIGITS, Fit
from puzzlelens_solver.logic.position import Deduction, Position
from puzzlelens_solver.logic.rules import MAX_FILLINGS, Rule
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Cell
from puzzlelens_solver.wording import capital, series


def sentence(position: Position, found: Deduction) -> str:
    text = (
        found.reason
        if found.is_full_sentence
        else f"{found.reason}, so {conclusion(position, found.place, found.remove)}"
    )
    if position.board.grid.is_overlapping and not any(isinstance(each, BoardHouse) for each in found.about):
        # The name of a house says which grid it is in; other steps say so themselves.
        squares = naming.squares_with(position.board, found.place | found.remove | found.because)
        text = f"in {squares[0].name}, {text}" if squares else f"across the grids, {text}"
    return f"{capital(text)}."


def cells(board: Board, mask: Mask, word: str = "and") -> str:
    return series((board.names[cell] for cell in board.cells_of(mask)), word)


def digits(board: Board, mask: Mask, word: str = "and") -> str:
    return symbols(board, board.digits_in(mask), word)


def symbols(board: Board, digits: Iterable[int], word: str = "and") -> str:
    """The digits as the puzzle prints them."""
    return series(map(board.grid.symbol, digits), word)


def rule_around(board: Board, name: str, source: Mask, reached: Mask) -> Subject:
    """A rule for the whole grid, where it acts: from one cell on some others."""
    names = tuple(board.names[cell] for mask in (source, reached) for cell in board.cells_of(mask))
    return Subject(f"{name} around {names[0]}", names)


def conclusion(position: Position, place: Mask, remove: Mask) -> str:
    """`r1c1 is 5, and r1c2 and r1c3 cannot be 4 or 6`."""
    board = position.board
    clauses = [f"{cells(board, place)} is {digits(board, place)}"] if place else []
    lost = _by_digits(board, remove)
    every = board.of_digits(sum(1 << digit - 1 for digit in board.digits_in(remove)))
    if len(lost) > 1 and remove == position.candidates & board.whole_cells(remove) & every:
        clauses.append(f"{cells(board, remove)} cannot be {digits(board, remove, 'or')}")
    else:
        clauses += [f"{series(names)} cannot be {symbols(board, each, 'or')}" for each, names in lost.items()]
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def placings(board: Board, mask: Mask) -> str:
    """`4 or 6 in r1c1, or 5 in r1c2 or r1c3`."""
    return ", or ".join(
        f"{symbols(board, each, 'or')} in {series(names, 'or')}" for each, names in _by_digits(board, mask).items()
    )


def _by_digits(board: Board, mask: Mask) -> dict[tuple[int, ...], list[Cell]]:
    alike: dict[tuple[int, ...], list[Cell]] = {}
    for cell in board.cells_of(mask):
        alike.setdefault(digits_of(board.digit_set(mask, cell)), []).append(board.names[cell])
    return alike


def digit_sets(board: Board, sets: Iterable[Sequence[int]]) -> str:
    """`{1, 2} or {1, 3}`."""
    texts = (", ".join(map(board.grid.symbol, each)) for each in sets)
    return series((f"{{{text}}}" if "," in text else text for text in texts), "or")


def combinations(fit: Fit) -> str:
    """`1+2+7 or 1+4+5`: the combinations of digits that are left, in no order of cells. Empty if they are many."""
    if not fit.few_combinations:
        return ""
    if _sign(fit.rule):
        return series((written(fit.rule, each) for each in fit.few_combinations), "or")
    return digit_sets(fit.board, fit.few_combinations)


def in_order(fit: Fit, fillings: Sequence[Mask] | None) -> str:
    """`2+5 or 3+4, in that order`. Empty if they are many."""
    if not fillings or len(fillings) > FEW or len(fillings) * fit.size > MAX_LISTED_DIGITS:
        return ""
    ways = series((written(fit.rule, each) for each in sorted(map(fit.rule.digits, fillings))), "or")
    if fit.form in ("line", "sum") and list(fit.subject.cells) != sorted(fit.subject.cells):
        return f"{ways}, from {fit.subject.cells[0]} on"
    return f"{ways}, in that order" if fit.size <= 2 or fit.form in ("arrow", "order") else f"{ways}, in reading order"


def written(rule: Rule, filling: Sequence[int]) -> str:
    """`1+2+7`, `3×6`, `9 = 4+5` or `(2, 4)`."""
    texts, width = list(map(rule.board.grid.symbol, filling)), len(rule.circle_weights)
    if width:
        return f"{texts[0] if width == 1 else sum(filling[width:])} = {'+'.join(texts[width:])}"
    return sign.join(texts) if (sign := _sign(rule)) or len(texts) == 1 else f"({', '.join(texts)})"


def unlisted(fit: Fit) -> int:
    return len(fit.fillings) if fit.fillings else MAX_FILLINGS


def _sign(rule: Rule) -> str:
    if rule.total is not None or rule.circle:
        return "+"
    return "×" if rule.tally and rule.tally.op == "*" else ""
