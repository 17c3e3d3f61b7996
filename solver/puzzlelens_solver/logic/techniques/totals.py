"""What follows from the known sum and product of a Calcudoku's lines."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from puzzlelens_solver.candidates.arithmetic import digit_sets
from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, digits_of, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import About, Deduction, Deductions, Position
from puzzlelens_solver.logic.techniques.innies import bands
from puzzlelens_solver.logic.techniques.sharing import share_out
from puzzlelens_solver.wording import series

MAX_UNKNOWN_PARTS = 3  # cages of unknown total that a person can consider together
MAX_WEIGHED_FILLINGS = 3_000
PARITIES = ("even", "odd")

Measure = Callable[[Iterable[int]], int]


def line_remainder(position: Position) -> Deductions:
    board = position.board
    for line in board.lines:
        known = _apart(fit for fit in position.fits if not fit.mask & ~line.mask and fit.total is not None)
        taken = union(fit.mask for fit in known)
        # With only finished cages taken off, the sum says no more than that a line holds each digit once.
        if not taken & position.open or not line.mask & ~taken & position.open:
            continue
        whole = sum(board.digits)
        left = whole - sum(fit.total or 0 for fit in known)
        because = _adding_up_to(board, position.candidates & line.mask & ~taken, left)
        if remove := position.candidates & line.mask & ~taken & ~because:
            reason = (
                f"{line.name} adds up to {whole} and the cages of known sum inside it take {whole - left}, "
                f"which leaves {left} for {phrases.cells(board, line.mask ^ taken)}"
            )
            yield Deduction(reason, remove, because, line.mask, about=(line, *(fit.subject for fit in known)))


def _adding_up_to(board: Board, own: Mask, total: int) -> Mask:
    """Those of these candidates, all in one line, with which their cells can make the total."""
    cells = board.cells_of(own)
    options = tuple(tuple(1 << digit - 1 for digit in digits_of(board.digit_set(own, cell))) for cell in cells)
    kept = share_out(options, digit_sets(len(cells), total, board.size))
    return union(union(sets) << board.candidate(cell, 1) for cell, sets in zip(cells, kept, strict=True))


def _apart(fits: Iterable[Fit]) -> list[Fit]:
    """Those that share no cell with an earlier one, so that no digit is counted twice."""
    kept, taken = [], 0
    for fit in fits:
        if not fit.mask & taken:
            kept.append(fit)
            taken |= fit.mask
    return kept


def parity(position: Position) -> Deductions:
    for lines, whole, part, amounts, remove in _balance(position, _parity, max_unknown=1):
        reason = (
            f"the sum of {naming.houses(position.board, lines)} is {PARITIES[whole]}, and the other cages there "
            f"each add a known odd or even amount, which leaves an {PARITIES[amounts[0]]} one for "
            f"{phrases.cells(position.board, part)}"
        )
        yield _deduction(position, lines, reason, part, remove)


def lines_sum(position: Position) -> Deductions:
    return _total(position, sum, "sum")


def lines_product(position: Position) -> Deductions:
    return _total(position, math.prod, "product")


def _parity(digits: Iterable[int]) -> int:
    return sum(digits) % 2


def _total(position: Position, measure: Measure, noun: str) -> Deductions:
    for lines, whole, part, amounts, remove in _balance(position, measure, MAX_UNKNOWN_PARTS):
        reason = (
            f"the {noun} of {naming.houses(position.board, lines)} is {whole}, of which the other cages there leave "
            f"{series(amounts, 'or')} for {phrases.cells(position.board, part)}"
        )
        yield _deduction(position, lines, reason, part, remove)


def _balance(
    position: Position, measure: Measure, max_unknown: int
) -> Iterator[tuple[Sequence[BoardHouse], int, Mask, list[int], Mask]]:
    """Bands of lines, their measure, a cage's part of them, the measures left for that part, and what that removes."""
    board = position.board
    for lines in bands(board):
        band = union(line.mask for line in lines)
        parts = _parts(position, band, measure, max_unknown)
        whole = measure([*board.digits] * len(lines))
        for part, amounts in parts.items():
            if len(amounts) == 1:
                continue
            others = set(map(measure, product(*(each for other, each in parts.items() if other != part))))
            possible = sorted(amount for amount in amounts if any(measure((amount, rest)) == whole for rest in others))
            if len(possible) < len(amounts):
                before, after = union(amounts.values()), union(amounts[amount] for amount in possible)
                if remove := position.candidates & before & ~after:
                    yield lines, whole, part, possible, remove


def _parts(position: Position, band: Mask, measure: Measure, max_unknown: int) -> dict[Mask, dict[int, Mask]]:
    """The band, cut along cage borders, with each part's possible measures and what each leaves of the grid."""
    board, parts, unknown = position.board, {}, 0
    for fit in _apart(position.fits):
        if (part := fit.mask & band) and fit.fillings and len(fit.fillings) <= MAX_WEIGHED_FILLINGS:
            parts[part] = _amounts(fit, part, measure)
            if (unknown := unknown + (len(parts[part]) > 1)) > max_unknown:
                return {}
    for cell in board.cells_of(band ^ union(parts)):
        amounts = parts[board.in_cell[cell]] = {}
        for digit in digits_of(board.digit_set(position.candidates, cell)):
            amounts[measure([digit])] = amounts.get(measure([digit]), 0) | board.leaves[board.candidate(cell, digit)]
        if (unknown := unknown + (len(amounts) > 1)) > max_unknown:
            return {}
    return parts


@lru_cache(maxsize=512)
def _amounts(fit: Fit, part: Mask, measure: Measure) -> dict[int, Mask]:
    board = fit.board
    cells = board.cells_of(part)
    amounts: dict[int, Mask] = {}
    for filling in fit.fillings or ():
        amount = measure([board.digit_set(filling, cell).bit_length() for cell in cells])
        amounts[amount] = amounts.get(amount, 0) | filling
    return amounts


def _deduction(position: Position, lines: Sequence[BoardHouse], reason: str, part: Mask, remove: Mask) -> Deduction:
    """What the part's own cage loses; or, if it loses nothing, what it takes from other cells."""
    band, cage = union(line.mask for line in lines), part | union(fit.mask for fit in position.fits if fit.mask & part)
    fits = [fit for fit in position.fits if fit.mask & band]
    scope = band | union(fit.mask for fit in fits)
    about: About = (*lines, *(fit.subject for fit in fits))
    return Deduction(reason, remove & cage or remove, position.open & band & ~remove, scope, about=about)
