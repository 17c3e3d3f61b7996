"""What a cage or an arrow takes from the cells around it, and what it has to leave them."""

from __future__ import annotations

from collections import Counter
from functools import cache

from puzzlelens_solver import wording
from puzzlelens_solver.candidates.board import Board, Mask, members, union
from puzzlelens_solver.logic.position import Deduction, Deductions, Fit, Position

MAX_TRIED_FILLINGS = 1_000  # each is tried against the whole grid, about 6 µs
MAX_NEEDS = 4  # named in one sentence


def claim(position: Position) -> Deductions:
    """Every filling puts a digit in one of some cells, so it leaves whatever sees them all."""
    board = position.board
    for fit in position.open_fits:
        lost = position.candidates & ~fit.leaves & ~fit.mask
        while lost:
            homes = fit.own & fit.leaves & board.clashes[lost.bit_length() - 1]
            remove = lost & board.against(homes)
            lost ^= remove
            where = wording.cells(board, homes, "or")
            reason = f"every way to fill {fit.name} puts {wording.digits(board, homes)} in {where}"
            yield Deduction(reason, remove, homes, fit.mask)


def crowding(position: Position) -> Deductions:
    """A filling is out if it leaves a cell with no candidate, or a digit with no place in a house."""
    found = [deduction for fit in position.open_fits for deduction in _crowded(position, fit)]
    yield from sorted(found, key=lambda deduction: len(deduction.reason))


def _crowded(position: Position, fit: Fit) -> Deductions:
    board, candidates = position.board, position.candidates
    if not fit.fillings or len(fit.fillings) > MAX_TRIED_FILLINGS:
        return
    fatal = [each for each in fit.fillings if board.empty_cells(left := candidates & each) or board.homes(left)[1]]
    lost = candidates & fit.leaves & ~union(set(fit.fillings).difference(fatal))
    if not lost:
        return
    needs = _needs(board)
    unmet = {filling: [need for need in needs if not candidates & filling & need] for filling in fatal}
    for candidate in members(lost):
        if not lost >> candidate & 1:
            continue
        to_answer, named = [filling for filling in fatal if filling >> candidate & 1], []
        while to_answer:
            named.append(Counter(need for filling in to_answer for need in unmet[filling]).most_common(1)[0][0])
            to_answer = [filling for filling in to_answer if named[-1] not in unmet[filling]]
        if len(named) <= MAX_NEEDS:
            kept = union(each for each in fit.fillings if all(candidates & each & need for need in named))
            remove, scope = candidates & ~kept, fit.mask | union(named)
            lost &= kept
            reason = f"{fit.name} must leave {wording.series(needs[need] for need in named)}"
            yield Deduction(reason, remove, candidates & kept & scope, scope)


@cache
def _needs(board: Board) -> dict[Mask, str]:
    """The groups of candidates of which one must be true."""
    return {in_cell: f"a digit for {name}" for in_cell, name in zip(board.in_cell, board.names, strict=True)} | {
        house.mask & of_digit: f"a place for {digit} in {house.name}"
        for house in board.houses
        for digit, of_digit in board.of_digit.items()
    }
