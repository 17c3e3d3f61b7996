"""Tiles: four-sided holes in the ink. Most are cells; some are cages, boxes or frames. Each may seed a lattice."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.ranks import quantile

SMALLEST_TILE = 7  # pixels of the level that is searched
MIN_FILL = 0.88  # of the enclosing quadrilateral, by the hole's hull; a circle fills 0.79
MIN_SOLIDITY = 0.7  # of the hull, by the hole; marks that touch a border take bites out of it
LONGEST_TILE = 3.6  # times its width: a cage of three, in perspective
MAX_TAPER = 0.3  # the difference between opposite sides, over the shorter side
MIN_CORNER_SINE = 0.7


def tiles_among(holes: Sequence[Floats]) -> Floats:
    """The corners (tiles, 4, 2), clockwise, of the contours that are like rectangles; the likeliest cell first."""
    tiles = np.array([corners for corners in map(corners_of, holes) if corners is not None]).reshape(-1, 4, 2)
    tiles = tiles[_are_like_rectangles(tiles)]
    return _likeliest_first(tiles) if len(tiles) else tiles


def tile_sides(tiles: Floats) -> Floats:
    """The side of a square of each tile's area."""
    return np.asarray(np.sqrt(np.abs(_cross(tiles[:, 2] - tiles[:, 0], tiles[:, 3] - tiles[:, 1])) / 2))


def corners_of(hole: Floats) -> Floats | None:
    """The corners (4, 2), clockwise, of a contour that is four-sided."""
    area = cv2.contourArea(hole)
    hull = cv2.convexHull(hole)
    hull_area = cv2.contourArea(hull)
    if area < MIN_SOLIDITY * hull_area or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(corners) != 4 or hull_area < MIN_FILL * cv2.contourArea(corners):
        return None
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]


def _are_like_rectangles(tiles: Floats) -> Floats:
    a, b, c, d = tiles.transpose(1, 0, 2)
    across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    width, height, taper = np.linalg.norm([across, down, a - b + c - d], axis=-1)
    return np.asarray(
        (np.maximum(width, height) <= LONGEST_TILE * np.minimum(width, height))
        & (taper <= MAX_TAPER * np.minimum(width, height))
        & (_cross(across, down) >= MIN_CORNER_SINE * width * height)
    )


def _likeliest_first(tiles: Floats) -> Floats:
    """Square tiles of the usual size come first; of those, the central ones, which grow into a grid in fewest steps."""
    sides, centres = tile_sides(tiles), tiles.mean(axis=1)
    unusual = np.abs(np.log(sides / quantile(sides)))
    oblong = np.log(np.linalg.norm(tiles - np.roll(tiles, 1, axis=1), axis=-1).max(axis=1) / sides)
    off_centre = np.linalg.norm(centres - centres.mean(axis=0), axis=1) / sides
    return tiles[np.argsort(unusual + 2 * oblong + 0.05 * off_centre)]


def _cross(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])
