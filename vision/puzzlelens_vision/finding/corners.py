"""A grid whose corners a person has pointed out."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.frames import SIZES, likeliest_lattice
from puzzlelens_vision.finding.grids import FoundGrid
from puzzlelens_vision.finding.lattice import SMALLEST_CELL, SMALLEST_GRID
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.search import find_grids
from puzzlelens_vision.mesh import Mesh

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# The view from straight above, in which the angle of the camera no longer matters. In its pixels:
SIDE, MARGIN = 540, 90  # the margin is also as far as a corner may be out
SQUARE = MARGIN + SIDE * np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def fit_corners(picture: Picture, corners: ArrayLike, size: int | None = None) -> FoundGrid | None:
    """The grid near four rough corners, given clockwise; its mesh starts at the first of them.

    Where no lines can be followed, it is the flat grid of `size` on the corners themselves, or None without a size.
    """
    corners = np.asarray(corners, np.float32)
    area = cv2.contourArea(corners, oriented=True)
    if not cv2.isContourConvex(corners) or area < ((size or SMALLEST_GRID) * SMALLEST_CELL) ** 2:
        return None
    to_picture = cv2.getPerspectiveTransform(SQUARE, corners)
    if grid := _grid_in(_from_above(picture, to_picture, area**0.5 / SIDE), size):
        return replace(grid, mesh=replace(grid.mesh, points=cv2.perspectiveTransform(grid.mesh.points, to_picture)))
    return FoundGrid(Mesh.from_corners(corners, size)) if size else None


def _from_above(picture: Picture, to_picture: Floats, shrink: float) -> Picture:
    while shrink >= 1.5:  # or hairlines would fall between the samples
        picture, to_picture, shrink = cv2.pyrDown(picture), np.diag([0.5, 0.5, 1]) @ to_picture, shrink / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    side = SIDE + 2 * MARGIN
    return cv2.warpPerspective(picture, to_picture, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _grid_in(view: Picture, size: int | None) -> FoundGrid | None:
    """The grid that the usual search finds near the corners, or else the best lattice on them."""
    for grid in find_grids(view):
        is_near = np.abs(grid.mesh.corners - SQUARE).max() < MARGIN
        if is_near and not grid.flaw and size in (None, grid.size):
            return grid
    dark = Pyramid.of(view)
    lattice = likeliest_lattice([dark, dark.inverted(), dark.of_edges(view, 0)], SQUARE, [size] if size else SIZES)
    return None if lattice is None else FoundGrid(Mesh(lattice.points))
