"""Tiles: four-sided holes in the ink. Most are cells; some are cages, boxes or frames. Each may seed a lattice."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.ranks import quantile

# In pixels of the level that is searched.
WIDEST_STROKE = 15
NEARBY = 25
SMALLEST_TILE = 7
SMALLEST_LONE_TILE = 48  # a hole with no others beside it matters only if a whole faint grid could lie in it

FEWEST_TILES = 5  # that a figure must have room for, or its tile is a lone one
FAINTEST_INK = 3  # grey levels, on top of the noise
SHOW_THROUGH = 0.2  # of the boldest ink nearby
LEAST_FILL = 0.88  # of the enclosing quadrilateral, by the hole's hull; a circle fills 0.79
LEAST_SOLIDITY = 0.7  # of the hull, by the hole; marks that touch a border take bites out of it
LONGEST_TILE = 3.6  # times its width: a cage of three, in perspective
MOST_TAPER = 0.3  # the difference between opposite sides, over the shorter side
LEAST_CORNER_SINE = 0.7


@dataclass(frozen=True, eq=False)
class Figure:
    """One connected piece of ink, in the full picture's pixels."""

    area: float  # of its convex hull
    tiles: Floats  # (tiles, 4, 2), corners clockwise; the likeliest cell first


def find_figures(ink: Picture, scale: int) -> list[Figure]:
    """The figures that have tiles, largest first, in a picture that is `scale` times smaller than the full one."""
    contours, hierarchy = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return []
    parents = hierarchy[0, :, 3]
    holes = defaultdict(list)
    for index in np.flatnonzero(parents >= 0).tolist():
        if (corners := _corners(contours[index])) is not None:
            holes[parents[index]].append(corners)
    figures = []
    for parent, quads in holes.items():
        area = cv2.contourArea(cv2.convexHull(contours[parent]))
        tiles = np.array(quads)
        tiles = tiles[_are_like_rectangles(tiles)]
        sides = tile_sides(tiles)
        tiles = tiles[(sides >= SMALLEST_LONE_TILE) | (FEWEST_TILES * sides**2 <= area)]
        if len(tiles):
            figures.append(Figure(area * scale**2, (_likeliest_first(tiles) + 0.5) * scale - 0.5))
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


def tile_sides(tiles: Floats) -> Floats:
    """The side of a square of each tile's area."""
    return np.asarray(np.sqrt(np.abs(_cross(tiles[:, 2] - tiles[:, 0], tiles[:, 3] - tiles[:, 1])) / 2))


def _corners(hole: Floats) -> Floats | None:
    """The corners (4, 2), clockwise, of a contour that is four-sided."""
    area = cv2.contourArea(hole)
    if area < SMALLEST_TILE**2:
        return None
    hull = cv2.convexHull(hole)
    hull_area = cv2.contourArea(hull)
    if area < LEAST_SOLIDITY * hull_area or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    if len(corners) != 4 or hull_area < LEAST_FILL * cv2.contourArea(corners):
        return None
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]


def _are_like_rectangles(tiles: Floats) -> Floats:
    a, b, c, d = tiles.transpose(1, 0, 2)
    across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
    width, height, taper = np.linalg.norm([across, down, a - b + c - d], axis=-1)
    return np.asarray(
        (np.maximum(width, height) <= LONGEST_TILE * np.minimum(width, height))
        & (taper <= MOST_TAPER * np.minimum(width, height))
        & (_cross(across, down) >= LEAST_CORNER_SINE * width * height)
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
