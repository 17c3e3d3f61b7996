"""The least and the most that some cells can add up to, when those that see each other differ."""

from __future__ import annotations

from functools import lru_cache

from puzzlelens_solver.candidates.board import Board, Mask, members

MAX_WEIGHED_TOGETHER = 6  # cells; more are weighed house by house


def least(board: Board, own: Mask) -> tuple[int, Mask]:
    """The least sum of these candidates' cells, and the candidates that make it."""
    return _lowest(board, own, 1)


def most(board: Board, own: Mask) -> tuple[int, Mask]:
    total, chosen = _lowest(board, own, -1)
    return -total, chosen


@lru_cache(maxsize=4096)
def _lowest(board: Board, own: Mask, sign: int) -> tuple[int, Mask]:
    cells = board.cells_of(own)
    if len(cells) > MAX_WEIGHED_TOGETHER:
        fullest = max((own & house.mask for house in board.houses), key=lambda part: len(board.cells_of(part)))
        if fullest != own:
            (total, chosen), (more, also) = _lowest(board, fullest, sign), _lowest(board, own ^ fullest, sign)
            return total + more, chosen | also
    best = {own: (0, 0)}  # by what is left for the cells to come
    for cell in cells:
        before, best = best, {}
        for left, (total, chosen) in before.items():
            # The other cells cannot push this one past as many candidates as there are cells.
            for candidate in list(members(left & board.in_cell[cell]))[::sign][: len(cells)]:
                rest = left & board.leaves[candidate] & ~board.in_cell[cell]
                way = (total + sign * board.split(candidate)[1], chosen | 1 << candidate)
                best[rest] = min(way, best.get(rest, way))
    return best[0]


def above(board: Board, limit: int) -> Mask:
    """Every candidate that is more than the limit."""
    return board.everything ^ board.of_digits((1 << max(0, min(limit, board.size))) - 1)


def below(board: Board, limit: int) -> Mask:
    return board.everything ^ above(board, limit - 1)
