"""The last resort, where no cell is closed off clearly enough to grow from: fit a grid into a four-sided outline.

The outline may be a frame, or the edge of an app's panel.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.boxes import BOX_LAYOUTS
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, cell_aspect, is_sound, is_square
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.ranks import quantile
from puzzlelens_vision.finding.tiles import corners_of
from puzzlelens_vision.mesh import Mesh

SEARCHED_PIXELS = 400_000
FAINTEST_STEP = 3  # grey levels
STEP_MARGIN = 2.5  # times the picture's median step
SMALLEST_OUTLINE = 0.03  # of the picture's area
MOST_OUTLINES = 2


def find_outlines(pyramid: Pyramid) -> list[Floats]:
    """The corners (4, 2), clockwise, of the largest squarish shapes."""
    level = pyramid.level_within(SEARCHED_PIXELS)
    grey = cv2.GaussianBlur(pyramid.grey(level), (3, 3), 0)
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = (steps > FAINTEST_STEP + STEP_MARGIN * quantile(steps[::7, ::7])).astype(np.uint8)
    contours = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    hulls = sorted(map(cv2.convexHull, contours), key=cv2.contourArea, reverse=True)
    shapes = map(corners_of, takewhile(lambda hull: cv2.contourArea(hull) > SMALLEST_OUTLINE * grey.size, hulls))
    outlines = [corners for corners in shapes if corners is not None and _is_squarish(corners)]
    return [(corners + 0.5) * 2**level - 0.5 for corners in outlines[:MOST_OUTLINES]]


def lattices_within(corners: Floats) -> Iterator[Floats]:
    """The crossings of every flat grid with these corners, and of the boxes of every Sudoku."""
    for size in range(SMALLEST_GRID, LARGEST_GRID + 1):
        yield Mesh.from_corners(corners, size).points.astype(np.float64)
    sixths = Mesh.from_corners(corners, 6).points.astype(np.float64)
    for rows, columns in sorted(BOX_LAYOUTS - {(3, 3)}):
        yield sixths[:: 6 // rows, :: 6 // columns]


def _is_squarish(corners: Floats) -> bool:
    points = corners[[[0, 1], [3, 2]]]
    return is_sound(points) and is_square(cell_aspect(points))
