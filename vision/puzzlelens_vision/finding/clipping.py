"""Grids that run out of the picture."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import USUAL_GRID, Lattice, cell_side, extended
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import NEAR, snap
from puzzlelens_vision.ranks import quantile

# In cells.
AT_THE_EDGE = 0.4  # with less room than this beyond a line, growth cannot tell whether the grid goes on
SHORTEST_STUB = 0.1
LONGEST_STUB = 0.2  # farther out there may be labels
MAX_LOST_SIDE = 0.15  # of a whole side; more would take a digit from a mark
MAX_LOST_CORNER = 0.5

MIN_STUBS = 0.6  # the share of the lines that, by running on past the last one, show that it is not the frame
LIKE_THE_FRAME = 0.6  # of the strength of the side opposite


def share_in_view(pyramid: Pyramid, points: Floats) -> float:
    """Of the cells."""
    return float((pyramid.depth_inside((points[:-1, :-1] + points[1:, 1:]) / 2) > 0).mean())


def sides_at_the_edge(pyramid: Pyramid, lattice: Lattice) -> tuple[list[int], list[int]]:
    """Which lines across, and which lines down, lie at the picture's edge: the first (0), the last (-1) or both."""
    room = _room(pyramid, lattice.points)
    across, down = ([side for side in (0, -1) if lines[side].mean() <= AT_THE_EDGE] for lines in (room, room.T))
    return across, down


def is_cut_off(pyramid: Pyramid, square: Lattice) -> bool:
    """Whether much of a square lattice is out of view, or it is only the corner of a larger one."""
    room = _room(pyramid, square.points)
    sides = (room[0], room[-1], room[:, 0], room[:, -1])
    if room.min() < -MAX_LOST_CORNER or min(side.mean() for side in sides) < -MAX_LOST_SIDE:
        return True
    if square.shape[0] == USUAL_GRID:
        return False
    ways = list(zip((square, square.transposed), sides_at_the_edge(pyramid, square), strict=True))
    if any(_has_stubs(pyramid, view, side) for view, ends in ways for side in ends):
        return True
    # To be square by accident, a lattice must have been cut both ways.
    return all(any(_lacks_frame(pyramid, view, side) for side in ends) for view, ends in ways)


def completed(pyramid: Pyramid, oblong: Lattice) -> Floats | None:
    """The crossings of a square lattice of which this one is the part in view, if it can be that."""
    rows, columns = oblong.shape
    if rows > columns:
        points = completed(pyramid, oblong.transposed)
        return None if points is None else points.swapaxes(0, 1)
    top, bottom = _room(pyramid, oblong.points)[[0, -1]].mean(axis=1)
    if min(top, bottom) > AT_THE_EDGE:
        return None
    return extended(oblong.points, (columns - rows, 0) if top < bottom else (0, columns - rows), (0, 0))


def _room(pyramid: Pyramid, points: Floats) -> Floats:
    """How many cells each crossing is from the picture's edge."""
    return pyramid.depth_inside(points) / cell_side(points)


def _lacks_frame(pyramid: Pyramid, lattice: Lattice, side: int) -> bool:
    """Whether the top (0) or bottom (-1) has no room for stubs, and is lighter than the side opposite.

    If that one has no room either, the picture was cropped close all round, which may shave the frame from any side.
    """
    lines = [side, -1 - side]
    room, room_opposite = _room(pyramid, lattice.points)[lines].mean(axis=1)
    strength, strength_opposite = (quantile(line, 0.25) for line in np.nan_to_num(lattice.across[lines]))
    return bool(room < SHORTEST_STUB < room_opposite and strength < LIKE_THE_FRAME * strength_opposite)


def _has_stubs(pyramid: Pyramid, lattice: Lattice, side: int) -> bool:
    """Whether lines run on from the top (0) or bottom (-1) to the picture's edge."""
    depth = quantile(_room(pyramid, lattice.points)[side])
    if depth < SHORTEST_STUB:
        return False
    outwards = lattice.points[side] - lattice.points[1 if side == 0 else -2]
    margin = lattice.points[side] + min(depth, LONGEST_STUB) * np.array([0.6, 0.95])[:, None, None] * outwards
    stubs = snap(pyramid, margin, NEAR).down[0] > max(lattice.faintest, 0.5 * lattice.strength(0.1))
    return bool(stubs[1:-1].mean() >= MIN_STUBS and stubs[[0, -1]].any())
