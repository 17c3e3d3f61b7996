"""Figures: connected pieces of ink that have holes in them, as a ruled grid has."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, is_square
from puzzlelens_vision.finding.tiles import SMALLEST_TILE, corners_of, tile_sides, tiles_among
from puzzlelens_vision.ranks import quantile

# In pixels of the level that is searched.
WIDEST_STROKE = 15
NEARBY = 25
SMALLEST_FIGURE = 32  # what is smaller is a letter
SMALLEST_LONE_TILE = 48  # a hole with no others beside it matters only if a whole faint grid could lie in it

MIN_TILES = 5  # that a figure must have room for, or its tile is a lone one
MIN_CELLS = 24  # holes, for a figure to look like a grid whatever its shape
FAINTEST_INK = 3  # grey levels, on top of the noise
SHOW_THROUGH = 0.2  # of the boldest ink nearby
CELL_SIZED = (0.75, 1.15)  # a hole's side over a grid's pitch, if it is one of its cells


@dataclass(frozen=True, eq=False)
class Figure:
    """Its contours are in the pixels of a level `scale` times smaller than the picture. All else is at full size."""

    outline: Floats
    holes: Sequence[Floats]
    scale: int

    @cached_property
    def area(self) -> float:
        """Of its convex hull."""
        return float(cv2.contourArea(cv2.convexHull(self.outline))) * self.scale**2

    @property
    def is_tiny(self) -> bool:
        """Whether it is too small for a ruled grid. It may still be one cell of a Futoshiki."""
        return self.area < (SMALLEST_FIGURE * self.scale) ** 2

    def may_meet(self, points: Floats) -> bool:
        """Whether the upright box around it meets the one around the (count, 2) points."""
        left, top, width, height = self._bounds
        x, y, across, down = cv2.boundingRect(points)
        return x < left + width and left < x + across and y < top + height and top < y + down

    @cached_property
    def _bounds(self) -> list[int]:
        return [side * self.scale for side in cv2.boundingRect(self.outline)]

    @cached_property
    def frame(self) -> Floats | None:
        """The corners (4, 2), clockwise, if its holes make a four-sided shape. Print that touches it is ignored."""
        corners = corners_of(cv2.convexHull(np.concatenate(self.holes)))
        return None if corners is None else self.in_picture(corners)

    @cached_property
    def centres(self) -> Floats:
        """Of its holes, (holes, 2)."""
        boxes = np.array([cv2.boundingRect(hole) for hole in self.holes])
        return self.in_picture(boxes[:, :2] + (boxes[:, 2:] - 1) / 2)

    @cached_property
    def sides(self) -> Floats:
        """The side of a square of each hole's area."""
        return np.asarray(np.sqrt([cv2.contourArea(hole) for hole in self.holes]) * self.scale)

    def tiles(self, among: Floats) -> Floats:
        """Those of the chosen holes that may seed a lattice: (tiles, 4, 2), the likeliest cell first."""
        tiles = self.in_picture(tiles_among([self.holes[index] for index in np.flatnonzero(among).tolist()]))
        sides = tile_sides(tiles)
        return np.asarray(tiles[(sides >= SMALLEST_LONE_TILE * self.scale) | (MIN_TILES * sides**2 <= self.area)])

    @cached_property
    def size(self) -> int | None:
        """The size of the grid that fills its frame, if most of that grid's cells are holes."""
        if self.frame is None:
            return None
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
        flatten = cv2.getPerspectiveTransform(self.frame.astype(np.float32), square)
        sizes = np.arange(SMALLEST_GRID, LARGEST_GRID + 1)
        places = cv2.perspectiveTransform(self.centres[None], flatten) * sizes[:, None, None]
        sides = self.sides / tile_sides(self.frame[None]) * sizes[:, None]
        are_cells = (np.abs(places % 1 - 0.5).max(axis=-1) < 0.25) & is_cell_sized(sides)
        shares = are_cells.sum(axis=1) / sizes**2
        return int(sizes[shares.argmax()]) if shares.max() > 0.5 else None

    @property
    def may_be_a_whole_grid(self) -> bool:
        """Whether it is square with a few holes, or has so many that it may be a grid and what is joined to it."""
        return (len(self.holes) >= SMALLEST_GRID and self.is_square) or len(self.holes) >= MIN_CELLS

    @property
    def is_square(self) -> bool:
        width, height = cv2.minAreaRect(self.outline)[1]
        return is_square(width / height)

    def in_picture(self, points: Floats) -> Floats:
        return (points + 0.5) * self.scale - 0.5


def is_cell_sized(sides: Floats) -> Floats:
    """Of lengths in cells."""
    return np.asarray((sides > CELL_SIZED[0]) & (sides < CELL_SIZED[1]))


def find_figures(ink: Picture, scale: int) -> list[Figure]:
    """The figures, largest first, in a picture that is `scale` times smaller than the full one. Some are letters."""
    contours, hierarchy = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return []
    parents = hierarchy[0, :, 3]
    holes = defaultdict(list)
    for index in np.flatnonzero(parents >= 0).tolist():
        if cv2.contourArea(contours[index]) >= SMALLEST_TILE**2:
            holes[parents[index]].append(contours[index])
    figures = (Figure(contours[parent], own, scale) for parent, own in holes.items())
    return sorted(figures, key=lambda figure: -figure.area)


def ink_mask(grey: Picture, faint: bool) -> Picture:
    """Non-zero where a stroke is darker than the paper on both sides of it, by more than the noise.

    Unless `faint`, strokes much weaker than others nearby are left out: they may be showing through from overleaf.
    """
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    ink = cv2.morphologyEx(smooth, cv2.MORPH_BLACKHAT, np.ones((WIDEST_STROKE, WIDEST_STROKE), np.uint8))
    noise = FAINTEST_INK + 1.5 * quantile(ink[::7, ::7])
    if faint:
        broken = cv2.threshold(ink, noise, 255, cv2.THRESH_BINARY)[1]
        return cv2.dilate(broken, np.ones((2, 2), np.uint8))
    boldest = cv2.dilate(ink[::2, ::2], np.ones((NEARBY, NEARBY), np.uint8))
    least = cv2.LUT(boldest, np.clip(SHOW_THROUGH * np.arange(256), noise, 255).astype(np.uint8))
    return cv2.compare(ink, cv2.resize(least, ink.shape[::-1], interpolation=cv2.INTER_NEAREST), cv2.CMP_GT)
