"""Lattices from the four corners of a whole grid, where `growth` starts from one tile."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.figures import find_figures, ink_mask
from puzzlelens_vision.finding.growth import BROKEN, grow_on
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, USUAL_GRID, Lattice, is_sound
from puzzlelens_vision.finding.proposals import upright
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import SMALL_SHIFT, snap
from puzzlelens_vision.mesh import Mesh

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

SIZES = range(SMALLEST_GRID, LARGEST_GRID + 1)
USUAL_SIZES = range(SMALLEST_GRID, USUAL_GRID + 1)
WHOLE_SIZES = (USUAL_GRID, 12, LARGEST_GRID)
PRISTINE = 0.95  # a continuity that only a lattice which lies on all its lines has
BARE_FRAME_PIXELS = 300_000
MIN_FRAME_SHARE = 0.1  # of the picture's area
WHOLE_FRAME = 0.75  # of its figure's area; a smaller one is a few cells of a grid


def flat_lattice(pyramid: Pyramid, corners: Floats, size: int) -> Lattice | None:
    """The lattice of a grid that is nearly flat and has all its lines. Growth takes three times as long."""
    flat = _crossings(corners, size)
    if not is_sound(flat):
        return None
    lattice = snap(pyramid, flat)
    is_bent = lattice.shift > SMALL_SHIFT
    if is_bent and (lattice.share_drawn < 1 or lattice.continuity < PRISTINE) and is_sound(lattice.points):
        lattice = snap(pyramid, lattice.points)
    if lattice.share_drawn < 1:
        return None
    # Without an outer border, the outer cells are no holes: a 12×12 has the frame of a 10×10.
    return lattice if size in WHOLE_SIZES else grow_on(pyramid, lattice)


def likeliest_lattice(inks: Sequence[Pyramid], corners: ArrayLike, sizes: Sequence[int]) -> Lattice | None:
    """Of the ruled lattices near the corners, the one that explains most ink."""
    fits = []
    for points in filter(is_sound, (_crossings(corners, size) for size in sizes)):
        for ink in inks:
            rough = snap(ink, points)
            if rough.continuity >= BROKEN and is_sound(rough.points):
                fits.append(rough if rough.shift <= SMALL_SHIFT else snap(ink, rough.points))
    return max((fit for fit in fits if fit.is_ruled), key=lambda lattice: lattice.score, default=None)


def bare_frames(picture: Picture) -> Iterator[list[Mesh]]:
    """For each large square frame that is wholly in view, a mesh of each usual size, whether or not lines show."""
    dark = Pyramid.of(picture)
    level = dark.level_within(BARE_FRAME_PIXELS)
    for faint, ink in product((False, True), (dark, dark.inverted())):
        for figure in find_figures(ink_mask(ink.grey(level), faint), 2**level)[:2]:
            if figure.area < MIN_FRAME_SHARE * dark.levels[0].size or figure.frame is None or not figure.is_square:
                continue
            is_whole = cv2.contourArea(figure.frame.astype(np.float32)) > WHOLE_FRAME * figure.area
            if is_whole and dark.depth_inside(figure.in_picture(figure.outline)).min() > figure.scale:
                yield [upright(Mesh(_snapped(ink, _crossings(figure.frame, size)))) for size in USUAL_SIZES]


def _snapped(ink: Pyramid, points: Floats) -> Floats:
    """The frame alone is enough to bend a flat lattice with its page."""
    for _ in range(2):
        if is_sound(points) and is_sound(moved := snap(ink, points).points):
            points = moved
    return points


def _crossings(corners: ArrayLike, size: int) -> Floats:
    return Mesh.from_corners(corners, size).points.astype(np.float64)
