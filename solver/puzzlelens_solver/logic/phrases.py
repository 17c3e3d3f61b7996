"""The phrases from which the sentences of steps are made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from puzzlelens_solver.candidates.board import Board, House, Mask, digits_of
from puzzlelens_solver.logic.fits import FEW, MAX_LISTED_DIGITS, Fit
from puzzlelens_solver.logic.position import Deduction, Position
from puzzlelens_solver.logic.rules import MAX_FILLINGS, Rule
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Cell
from puzzlelens_solver.wording import capital, series

# By the number of boxes down, or across, the grid.
_HEIGHTS = {2: ("top", "bottom"), 3: ("top", "middle", "bottom")}
_SIDES = {2: ("left", "right"), 3: ("left", "centre", "right")}


def sentence(position: Position, found: Deduction) -> str:
    text = found.reason if found.says_all else f"{found.reason}, so {conclusion(position, found.place, found.remove)}"
    return f"{capital(text)}."


def cells(board: Board, mask: Mask, word: str = "and") -> str:
    return series((board.names[cell] for cell in board.cells_of(mask)), word)


def digits(board: Board, mask: Mask, word: str = "and") -> str:
    return series(board.digits_in(mask), word)


def house(board: Board, named: House) -> str:
    """`row 3`, or `the top-left box`."""
    if board.box is None or named not in board.boxes:
        return named.name
    (height, width), first = board.box, board.names[named.cells[0]]
    if width not in _HEIGHTS or height not in _SIDES:
        return f"the box at {first}"
    place = f"{_HEIGHTS[width][first.row // height]}-{_SIDES[height][first.column // width]}"
    return f"the {place.replace('middle-centre', 'centre')} box"


@lru_cache(maxsize=512)
def subject(board: Board, named: House) -> Subject:
    return Subject(house(board, named), tuple(board.names[cell] for cell in named.cells))


def rule_around(board: Board, name: str, source: Mask, reached: Mask) -> Subject:
    """A rule for the whole grid, where it acts: from one cell on some others."""
    names = tuple(board.names[cell] for mask in (source, reached) for cell in board.cells_of(mask))
    return Subject(f"{name} around {names[0]}", names)


def houses(board: Board, named: Sequence[House]) -> str:
    """`rows 1, 4 and 7`, or `the top-left and top-centre boxes`."""
    names = [house(board, each) for each in named]
    if len(names) > 1 and named[0] in board.lines:
        return f"{names[0].split()[0]}s {series(name.split()[1] for name in names)}"
    if len(names) > 1 and all(name.endswith(" box") for name in names):
        return f"the {series(name.split()[1] for name in names)} boxes"
    return series(names)


def conclusion(position: Position, place: Mask, remove: Mask) -> str:
    """`r1c1 is 5, and r1c2 and r1c3 cannot be 4 or 6`."""
    board = position.board
    clauses = [f"{cells(board, place)} is {digits(board, place)}"] if place else []
    lost = _by_digits(board, remove)
    every = board.of_digits(sum(1 << digit - 1 for digit in board.digits_in(remove)))
    if len(lost) > 1 and remove == position.candidates & board.whole_cells(remove) & every:
        clauses.append(f"{cells(board, remove)} cannot be {digits(board, remove, 'or')}")
    else:
        clauses += [f"{series(names)} cannot be {series(each, 'or')}" for each, names in lost.items()]
    return clauses[0] if len(clauses) == 1 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def placings(board: Board, mask: Mask) -> str:
    """`4 or 6 in r1c1, or 5 in r1c2 or r1c3`."""
    return ", or ".join(
        f"{series(each, 'or')} in {series(names, 'or')}" for each, names in _by_digits(board, mask).items()
    )


def _by_digits(board: Board, mask: Mask) -> dict[tuple[int, ...], list[Cell]]:
    alike: dict[tuple[int, ...], list[Cell]] = {}
    for cell in board.cells_of(mask):
        alike.setdefault(digits_of(board.digit_set(mask, cell)), []).append(board.names[cell])
    return alike


def digit_sets(sets: Iterable[Sequence[int]]) -> str:
    """`{1, 2} or {1, 3}`."""
    return series((f"{{{', '.join(map(str, each))}}}" if len(each) > 1 else each[0] for each in sets), "or")


def collections(fit: Fit) -> str:
    """`1+2+7 or 1+4+5`: the collections of digits that are left, in no order of cells. Empty if they are many."""
    if not fit.few_collections:
        return ""
    if _sign(fit.rule):
        return series((written(fit.rule, each) for each in fit.few_collections), "or")
    return digit_sets(fit.few_collections)


def in_order(fit: Fit, fillings: Sequence[Mask] | None) -> str:
    """`2+5 or 3+4, in that order`. Empty if they are many."""
    if not fillings or len(fillings) > FEW or len(fillings) * fit.size > MAX_LISTED_DIGITS:
        return ""
    ways = series((written(fit.rule, each) for each in sorted(map(fit.rule.digits, fillings))), "or")
    return f"{ways}, in that order" if fit.size <= 2 or fit.form in ("arrow", "order") else f"{ways}, in reading order"


def written(rule: Rule, filling: Sequence[int]) -> str:
    """`1+2+7`, `3×6`, `9 = 4+5` or `(2, 4)`."""
    texts, width = list(map(str, filling)), rule.circle.bit_count() // rule.board.size
    if width:
        return f"{''.join(texts[:width])} = {'+'.join(texts[width:])}"
    return sign.join(texts) if (sign := _sign(rule)) else f"({', '.join(texts)})"


def unlisted(fit: Fit) -> int:
    return len(fit.fillings) if fit.fillings else MAX_FILLINGS


def _sign(rule: Rule) -> str:
    if rule.total is not None or rule.circle:
        return "+"
    return "×" if rule.tally and rule.tally.op == "*" else ""
