"""Almost locked sets: cells of a house with one digit too many, so that losing any digit fixes all the others."""

from __future__ import annotations

from itertools import combinations
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Mask, digits_of
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position

MAX_CELLS = 5


class AlmostLocked(NamedTuple):
    own: Mask
    against: dict[int, Mask]  # for each digit, the candidates that go if the set holds it


def almost_locked_sets(position: Position) -> list[AlmostLocked]:
    """Smallest first."""
    board = position.board
    found: dict[Mask, int] = {}
    for house in board.houses:
        groups = [(0, 0, 0)]
        cells = board.cells_of(position.open & house.mask)
        for cell in cells:
            own, digit_set = position.open & board.in_cell[cell], board.digit_set(position.open, cell)
            groups += [
                (count + 1, mask | own, digits | digit_set)
                for count, mask, digits in groups
                if count < MAX_CELLS and (digits | digit_set).bit_count() <= MAX_CELLS + 1
            ]
        found |= {mask: digits for count, mask, digits in groups if digits.bit_count() == count + 1 < len(cells)}
    return [
        AlmostLocked(
            own, {d: position.candidates & board.against(own & board.of_digit[d]) & ~own for d in digits_of(ds)}
        )
        for own, ds in sorted(found.items(), key=lambda item: item[0].bit_count())
    ]


def als_xz(position: Position) -> Deductions:
    """Two sets that cannot both hold one digit: one of them holds all its others."""
    board = position.board
    sets = almost_locked_sets(position)
    reaches = [sum(each.against.values()) for each in sets]
    for (first, reach), (second, _) in combinations(zip(sets, reaches, strict=True), 2):
        if not reach & second.own or first.own & second.own:
            continue
        common = [digit for digit in first.against if digit in second.against]
        for shared in common:
            if second.own & board.of_digit[shared] & ~first.against[shared]:
                continue
            for digit in common:
                if digit != shared and (remove := first.against[digit] & second.against[digit]):
                    reason = (
                        f"{_describe(position, first)}, and {_describe(position, second)}; "
                        f"they cannot both use {board.grid.symbol(shared)}, which puts {board.grid.symbol(digit)} "
                        "in one of them"
                    )
                    because = first.own | second.own
                    yield Deduction(reason, remove, because, board.whole_cells(because))


def _describe(position: Position, almost: AlmostLocked) -> str:
    board, cells = position.board, phrases.cells(position.board, almost.own)
    if len(almost.against) == 2:
        return f"{cells} is {phrases.symbols(board, almost.against, 'or')}"
    return f"{cells} use all but one of {phrases.symbols(board, almost.against)}"
