"""Lattices from the four corners of a whole grid, where `growth` starts from one tile."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.growth import BROKEN, grow_on
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, USUAL_GRID, Lattice, is_sound
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import SETTLED, snap
from puzzlelens_vision.mesh import Mesh

SIZES = range(SMALLEST_GRID, LARGEST_GRID + 1)
USUAL_SIZES = range(SMALLEST_GRID, USUAL_GRID + 1)
WHOLE_SIZES = (USUAL_GRID, 12, LARGEST_GRID)
PRISTINE = 0.95  # a continuity that only a lattice which lies on all its lines has


def flat_lattice(pyramid: Pyramid, corners: Floats, size: int) -> Lattice | None:
    """The lattice of a grid that is nearly flat and has all its lines. Growth takes three times as long."""
    flat = _crossings(corners, size)
    if not is_sound(flat):
        return None
    lattice = snap(pyramid, flat)
    is_bent = lattice.shift > SETTLED
    if is_bent and (lattice.share_drawn < 1 or lattice.continuity < PRISTINE) and is_sound(lattice.points):
        lattice = snap(pyramid, lattice.points)
    if lattice.share_drawn < 1:
        return None
    # Without an outer border, the outer cells are no holes: a 12×12 has the frame of a 10×10.
    grown = lattice if size in WHOLE_SIZES else grow_on(pyramid, lattice)
    return lattice if grown.shape == lattice.shape else grown


def likeliest_lattice(inks: Sequence[Pyramid], corners: ArrayLike, sizes: Sequence[int]) -> Lattice | None:
    """Of the ruled lattices near the corners, the one that explains most ink."""
    fits = []
    for points in filter(is_sound, (_crossings(corners, size) for size in sizes)):
        for ink in inks:
            rough = snap(ink, points)
            if rough.continuity >= BROKEN and is_sound(rough.points):
                fits.append(rough if rough.shift <= SETTLED else snap(ink, rough.points))
    return max((fit for fit in fits if fit.is_ruled), key=lambda lattice: lattice.score, default=None)


def _crossings(corners: ArrayLike, size: int) -> Floats:
    return Mesh.from_corners(corners, size).points.astype(np.float64)
