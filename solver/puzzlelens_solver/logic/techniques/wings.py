"""Small patterns that put a digit in one of two or three cells, and colouring, which does so at any distance."""

from __future__ import annotations

from itertools import combinations

from puzzlelens_solver.candidates.board import Mask, members, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position


def wing(pivot_size: int, position: Position) -> Deductions:
    """Whichever candidate the pivot takes, it or one of two cells that it sees has the digit: XY for 2, XYZ for 3."""
    board, candidates = position.board, position.candidates
    for cell, in_cell in enumerate(board.in_cell):
        pivot = candidates & in_cell
        if pivot.bit_count() != pivot_size:
            continue
        # A candidate of the pivot, a two-candidate cell that it would decide, and what that cell would be.
        effects = [
            (1 << choice, pair, pair & board.leaves[choice])
            for pair in position.pairs
            if pair & board.seen_by[cell]
            for choice in members(pivot)
            if pair & board.clashes[choice]
        ]
        for (first, first_pair, first_end), (second, second_pair, second_end) in combinations(effects, 2):
            ends = first_end | second_end | pivot & ~first & ~second
            if first == second or len(board.digits_in(ends)) > 1:
                continue
            if remove := candidates & board.against(ends) & ~board.whole_cells(ends):
                reason = (
                    f"whether {board.names[cell]} is {phrases.digits(board, pivot, 'or')}, "
                    f"one of {phrases.cells(board, ends)} is {phrases.digits(board, ends)}"
                )
                because = pivot | first_pair | second_pair
                yield Deduction(reason, remove, because, board.whole_cells(because))


def w_wing(position: Position) -> Deductions:
    """Two cells with the same two candidates cannot both take one of them, as that would leave a house without it."""
    board, candidates = position.board, position.candidates
    alike: dict[tuple[int, ...], list[Mask]] = {}
    for pair in position.pairs:
        alike.setdefault(tuple(board.digits_in(pair)), []).append(pair)
    for (low, high), pairs in alike.items():
        for first, second in combinations(pairs, 2):
            for shared, other in ((low, high), (high, low)):
                both = first | second
                remove = candidates & board.against(both & board.of_digit[other])
                seen = union(board.clashes[candidate] for candidate in members(both & board.of_digit[shared]))
                for house in board.houses if remove else ():
                    homes = house.mask & board.of_digit[shared]
                    if not candidates & homes & ~seen and not both & homes:
                        reason = (
                            f"{phrases.cells(board, both)} cannot both be {board.grid.symbol(shared)}, "
                            f"as {naming.house(board, house)} would have none, "
                            f"which makes one of them {board.grid.symbol(other)}"
                        )
                        because, scope = both | candidates & homes, board.whole_cells(both) | homes
                        yield Deduction(reason, remove, because, scope, about=[house])
                        break


def colouring(position: Position) -> Deductions:
    """Where a digit has two places in a house, one is true and one false. Joined up, they fall into two colours."""
    board = position.board
    for digit, of_digit in board.of_digit.items():
        twins = position.conjugate_pairs(digit)
        while twins:
            colours = [twins[0] & -twins[0], 0]
            while linked := [twin for twin in twins if twin & (colours[0] | colours[1])]:
                for twin in linked:
                    side = 0 if twin & colours[0] else 1
                    colours[1 - side] |= twin & ~colours[side]
                twins = [twin for twin in twins if twin not in linked]
            first, second = (union(board.clashes[candidate] for candidate in members(each)) for each in colours)
            reason = (
                f"houses with two places for {board.grid.symbol(digit)} put it "
                f"either in {phrases.cells(board, colours[0])} or in {phrases.cells(board, colours[1])}"
            )
            for colour, clashes, which in ((colours[0], first, "first"), (colours[1], second, "second")):
                if colour & clashes:
                    clash = f"{reason}, but two of the {which} group see each other"
                    yield Deduction(clash, colour, (colours[0] | colours[1]) ^ colour, of_digit)
            if remove := position.candidates & first & second & ~colours[0] & ~colours[1]:
                yield Deduction(reason, remove, colours[0] | colours[1], of_digit)
