"""A grid whose corners a person has pointed out."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding.candidates import Grid
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, is_sound
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import snap
from puzzlelens_vision.mesh import Mesh


def fit_corners(picture: Picture, corners: ArrayLike, size: int | None = None) -> Grid | None:
    """The grid near four rough corners, given clockwise; its mesh starts at the first of them.

    Where no lines can be followed, it is the flat grid of `size` on the corners themselves, or None without a size.
    """
    pyramid = Pyramid.of(picture)
    sizes = [size] if size else range(SMALLEST_GRID, LARGEST_GRID + 1)
    flat = [Mesh.from_corners(corners, count).points.astype(np.float64) for count in sizes]
    if not all(map(is_sound, flat)):
        return None
    fits = []
    for inked in (pyramid, pyramid.inverted()):
        for points in flat:
            rough = snap(inked, points).points
            if is_sound(rough) and (lattice := snap(inked, rough)).is_ruled:
                fits.append(lattice)
    if fits:
        return Grid(Mesh(max(fits, key=lambda lattice: lattice.merit).points))
    return Grid(Mesh(flat[0])) if size else None
