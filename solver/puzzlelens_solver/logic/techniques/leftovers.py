"""The law of leftovers: n lines hold the same digits as n regions, so the cells that they do not share match."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.techniques.innies import bands
from puzzlelens_solver.wording import count

MAX_CELLS = 6  # on each side


class Leftovers(NamedTuple):
    """Adjacent lines, the regions that overlap them most, the lines' other cells, and the regions' other cells."""

    lines: Sequence[BoardHouse]
    regions: Sequence[BoardHouse]
    innies: Mask
    outies: Mask


def leftovers(position: Position) -> Deductions:
    board, candidates = position.board, position.candidates
    for lines, regions, innies, outies in _leftovers(board):
        about = (*lines, *regions)
        law = (
            f"{naming.houses(board, lines)} and the {count(len(lines), 'region')} mostly inside hold the same digits, "
            f"so {phrases.cells(board, innies)} must match {phrases.cells(board, outies)}"
        )
        for one, other in ((innies, outies), (outies, innies)):
            there = union(board.of_digit[digit] for digit in board.digits_in(candidates & other))
            is_one = other in board.in_cell
            side = phrases.cells(board, other) if is_one else f"the {'first' if other == innies else 'second'} group"
            if remove := candidates & one & ~there:
                reason = f"{law}; {side} has no {phrases.digits(board, remove, 'or')}"
                yield Deduction(reason, remove, candidates & other, other, about=about)
            for digit in board.digits_in(candidates & other & ~position.open):
                homes = candidates & one & board.of_digit[digit]
                reason = f"{law}; {side} has a {board.grid.symbol(digit)}"
                known = candidates & other & board.of_digit[digit] & ~position.open
                if homes.bit_count() == 1 and homes & position.open:
                    yield Deduction(reason, 0, known | homes, one | other, place=homes, about=about)
                elif homes & position.open and (remove := candidates & board.against(homes)):
                    reason += f", which puts {phrases.placings(board, homes)}"
                    yield Deduction(reason, remove, known | homes, one | other, about=about)


@lru_cache(maxsize=8)
def _leftovers(board: Board) -> list[Leftovers]:
    found: dict[frozenset[Mask], Leftovers] = {}
    for lines in bands(board):
        band = union(line.mask for line in lines)
        nearest = sorted(board.boxes, key=lambda region: -(region.mask & band).bit_count())[: len(lines)]
        regions = union(region.mask for region in nearest)
        innies, outies = band & ~regions, regions & ~band
        is_plain = all(2 * (region.mask & band).bit_count() >= region.mask.bit_count() for region in nearest)
        if is_plain and 0 < len(board.cells_of(innies)) <= MAX_CELLS:
            found.setdefault(frozenset((innies, outies)), Leftovers(lines, nearest, innies, outies))
    return sorted(found.values(), key=lambda each: each.innies.bit_count())
