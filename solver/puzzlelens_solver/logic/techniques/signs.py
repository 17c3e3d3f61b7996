"""What inequality signs say together: along a chain, and about the two ends of a house's digits."""

from __future__ import annotations

from itertools import pairwise

from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.techniques.neighbours import bounds_along


def extreme_digit(position: Position) -> Deductions:
    """The least digit is not at the open end of a sign, nor the greatest at its point. That may leave one place."""
    board, signs = position.board, position.rulebook.signs
    for digit, side, word in ((1, 1, "greater"), (board.size, 0, "less")):
        places = position.candidates & board.of_digit[digit]
        barred = places & board.in_cells(cells[side] for cells in signs)
        for house in board.houses if barred else ():
            remove, place = barred & house.mask, places & house.mask & ~barred
            if remove and place.bit_count() == 1 and not place & position.placed:
                used = {cells[side]: sign for cells, sign in signs.items() if board.in_cell[cells[side]] & remove}
                reason = (
                    f"{phrases.cells(board, remove)} {'is' if len(used) == 1 else 'are each'} {word} than a neighbour, "
                    f"which leaves one place for {board.grid.symbol(digit)} in {naming.house(board, house)}"
                )
                scope = house.mask & board.of_digit[digit]
                yield Deduction(reason, 0, place, scope, place, about=(house, *used.values()))


def sign_chain(position: Position) -> Deductions:
    """Two or more signs in a row bound their cells as a thermometer does."""
    board, signs, found = position.board, position.rulebook.signs, []
    for rises in (True, False):
        for cells in _tightest_chains(position, rises):
            rising = cells if rises else cells[::-1]
            name = f"the signs {' < '.join(board.names[cell] for cell in rising)}"
            about = [signs[pair] for pair in pairwise(rising)]
            if deduction := bounds_along(position, cells, rises, name, about):
                found.append(deduction)
    yield from sorted(found, key=lambda deduction: -deduction.remove.bit_count())


def _tightest_chains(position: Position, rises: bool) -> list[list[int]]:
    """For each cell that a chain of two or more signs bounds, the chain that bounds it most."""
    board = position.board
    steps = [cells if rises else cells[::-1] for cells in position.rulebook.signs]
    # Going down is going up with the digits in reverse. A set's lowest bit is then the cell's bound.
    left = {cell: board.digit_set(position.candidates, cell) for step in steps for cell in step}
    if not rises:
        left = {cell: int(f"{digits:0{board.size}b}"[::-1], 2) for cell, digits in left.items()}
    chains: dict[int, list[int]] = {}
    is_settled = False
    while not is_settled:
        is_settled = True
        for before, after in steps:
            if passed := left[after] & (left[before] ^ left[before] - 1):
                left[after] ^= passed
                chains[after] = [*chains.get(before, [before]), after]
                is_settled = False
    return [cells for cells in chains.values() if len(cells) > 2]
