"""Grids that run out of the picture."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import Lattice, cell_side, extended
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.ranks import quantile
from puzzlelens_vision.finding.snapping import NEAR, snap

# In cells.
AT_THE_EDGE = 0.4  # with less room than this beyond a line, growth cannot tell whether the grid goes on
SHORTEST_STUB = 0.1
LONGEST_STUB = 0.2  # farther out there may be labels
MOST_LOST_SIDE = 0.15  # of a whole side; more would take a digit from a mark
MOST_LOST_CORNER = 0.5

MOST_STUBS = 0.6  # the share of the lines that, by running on past the last one, show that it is not the frame
LIKE_THE_FRAME = 0.6  # of the strength of the side opposite


def share_in_view(pyramid: Pyramid, points: Floats) -> float:
    """Of the cells."""
    return float((pyramid.depth_inside((points[:-1, :-1] + points[1:, 1:]) / 2) > 0).mean())


def reaches_the_edge(pyramid: Pyramid, lattice: Lattice) -> bool:
    return bool(_room(pyramid, lattice.points).min() <= AT_THE_EDGE)


def is_cut_off(pyramid: Pyramid, square: Lattice) -> bool:
    """Whether much of a square lattice is out of view, or it is only the corner of a larger one."""
    room = _room(pyramid, square.points)
    sides = (room[0], room[-1], room[:, 0], room[:, -1])
    if room.min() < -MOST_LOST_CORNER or min(side.mean() for side in sides) < -MOST_LOST_SIDE:
        return True
    # To be square by accident, a lattice must be cut both ways.
    views = (square, square.transposed)
    at_edge = [[side for side in (0, -1) if lines[side].mean() <= AT_THE_EDGE] for lines in (room, room.T)]
    if not all(at_edge):
        return False
    ways = list(zip(views, at_edge, strict=True))
    return any(_has_stubs(pyramid, view, side) for view, ends in ways for side in ends) or all(
        any(_lacks_frame(pyramid, view, side) for side in ends) for view, ends in ways
    )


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
    """Whether the top (0) or bottom (-1) is lighter than the side opposite, and not just shaved by a close crop."""
    opposite = -1 - side
    own, other = (quantile(np.nan_to_num(lattice.across[line]), 0.25) for line in (side, opposite))
    return bool(own < LIKE_THE_FRAME * other and _room(pyramid, lattice.points)[opposite].mean() > SHORTEST_STUB)


def _has_stubs(pyramid: Pyramid, lattice: Lattice, side: int) -> bool:
    """Whether lines run on from the top (0) or bottom (-1) to the picture's edge."""
    depth = quantile(_room(pyramid, lattice.points)[side])
    if depth < SHORTEST_STUB:
        return False
    outwards = lattice.points[side] - lattice.points[1 if side == 0 else -2]
    margin = lattice.points[side] + min(depth, LONGEST_STUB) * np.array([0.6, 0.95])[:, None, None] * outwards
    stubs = snap(pyramid, margin, NEAR).down[0] > max(lattice.faintest, 0.5 * lattice.strength(0.1))
    return bool(stubs[1:-1].mean() >= MOST_STUBS and stubs[[0, -1]].any())
