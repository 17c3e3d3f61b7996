"""A pen that works in one grid's own cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Colour, Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.overlay import lettering
from puzzlelens_vision.overlay.palette import OverlayPalette

_SAMPLE_PIXELS = 32  # A cell's side in the small copy from which colours are judged.
_FINE_PIXELS = 400  # Shapes are drawn at about this many pixels a cell, then averaged down: the anti-aliasing.
_FINENESS = (2, 8)  # The least and most fine pixels to a side of a real one.
_HALO = 0.05  # Text heights of paper colour around a glyph, which part it from print that runs behind it.
_HALO_OPACITY = 0.75
_LONGEST_STROKE = 0.25  # Cells. A line is cut into pieces this short, so that it follows a bend.
_FAINT = 4  # Grey levels of ink, on average, that make no difference to a place.
_INKED = 0.2  # The share of the grid's contrast by which an inked cell's middle varies.


class Canvas:
    """Draws into `picture`, in place. Points are (u, v) in cells; widths and heights are in cells too."""

    def __init__(self, picture: Picture, mesh: Mesh) -> None:
        self.picture, self.mesh = picture, mesh
        self._print = mesh.sample(picture, _SAMPLE_PIXELS)
        self.palette = OverlayPalette.for_grid(self._print)
        self._fineness = int(np.clip(math.ceil(_FINE_PIXELS / max(1, mesh.cell_pixels)), *_FINENESS))

    @property
    def cell_side(self) -> float:
        """Under 1 where the cells stand apart, as a Futoshiki's may."""
        return 1 - max(self.mesh.gap)

    def within(self, cell: Cell, points: ArrayLike) -> Floats:
        """Points of one cell, each from 0 to 1 across it and down it, as points of the grid."""
        return np.asarray(centre_of(cell) + np.subtract(points, 0.5) * np.subtract(1, self.mesh.gap))

    def text(self, text: str, centre: ArrayLike, height: float, colour: Colour, *, halo: bool = True) -> None:
        shapes = [np.add(shape * height, centre) for shape in lettering.outlines(text)[0]]
        if halo:
            self._paint(shapes, self.palette.paper, _HALO_OPACITY, fill=True, width=2 * _HALO * height)
        self._paint(shapes, colour, fill=True)

    def tag(self, text: str, centre: ArrayLike, height: float, colour: Colour) -> None:
        """Text on a rounded patch of colour, moved as far as it must be to lie within the picture."""
        reach = np.array([max(0, lettering.outlines(text)[1] - 0.7) * height / 2, 0])
        middle = np.asarray(centre, float)
        for place in np.linspace(middle, np.divide(self.mesh.shape[::-1], 2), 8 * max(self.mesh.shape)):
            patch = capsule(place - reach, place + reach, 0.85 * height)
            points = self.mesh.to_picture(patch)
            if (points >= 0).all() and (points < self.picture.shape[1::-1]).all():
                break
        self.fill(patch, colour)
        self.text(text, place, height, self.palette.on_colour, halo=False)

    def stroke(self, points: ArrayLike, width: float, colour: Colour, *, closed: bool = False) -> None:
        path = np.asarray(points, float)
        self._paint([_subdivided(np.concatenate([path, path[:1]]) if closed else path)], colour, width=width)

    def strokes(self, paths: Sequence[Floats], width: float, colour: Colour) -> None:
        """Many short lines at once."""
        self._paint(paths, colour, width=width)

    def fill(self, points: ArrayLike, colour: Colour, opacity: float = 1) -> None:
        self._paint([np.asarray(points, float)], colour, opacity, fill=True)

    def is_inked(self, cell: Cell) -> bool:
        """Whether something is printed in the middle of the cell, below where a cage's mark would be."""
        top, left = cell.row * _SAMPLE_PIXELS, cell.column * _SAMPLE_PIXELS
        side = _SAMPLE_PIXELS
        middle = self._print[top + side // 2 : top + side * 3 // 4, left + side * 3 // 8 : left + side * 5 // 8, 1]
        return bool(np.ptp(middle) > _INKED * np.ptp(self._print[..., 1]))

    def clearest_place(self, cell: Cell) -> Floats:
        """The centre of the ninth of the cell that has least ink; of equals, the last, away from a cage's mark."""
        side, rim = _SAMPLE_PIXELS, _SAMPLE_PIXELS // 8
        inner = self._print[cell.row * side :, cell.column * side :][rim : side - rim, rim : side - rim].astype(float)
        ink = np.abs(inner - np.median(inner, axis=(0, 1))).max(axis=-1)
        ninths = ink.reshape(3, len(ink) // 3, 3, -1).mean(axis=(1, 3)) // _FAINT
        row, column = divmod(8 - int(ninths.ravel()[::-1].argmin()), 3)
        return np.asarray(centre_of(cell) + 0.3 * np.array([column - 1, row - 1]))

    def _paint(
        self, shapes: Sequence[Floats], colour: Colour, opacity: float = 1, *, fill: bool = False, width: float = 0
    ) -> None:
        if not shapes:
            return
        placed = [self.mesh.to_picture(shape) for shape in shapes]
        points, thickness = np.concatenate(placed), width * self.mesh.cell_pixels
        left, top = np.maximum(0, np.floor(points.min(axis=0) - thickness - 1)).astype(int)
        right, bottom = np.maximum(0, np.ceil(points.max(axis=0) + thickness + 2)).astype(int)
        patch = self.picture[top:bottom, left:right]
        if not patch.size:
            return
        rows, columns = patch.shape[:2]
        fine = np.zeros((rows * self._fineness, columns * self._fineness), np.uint8)
        paths = [np.rint((path - (left, top) + 0.5) * self._fineness - 0.5).astype(np.int32) for path in placed]
        if fill:
            cv2.fillPoly(fine, paths, 255)
        if width:
            cv2.polylines(fine, paths, fill, 255, max(1, round(thickness * self._fineness)))
        cover = cv2.resize(fine, (columns, rows), interpolation=cv2.INTER_AREA)
        touched = cover > 0
        share = cover[touched][:, None] * np.float32(opacity / 255)
        patch[touched] = patch[touched] * (1 - share) + np.array(colour, np.float32) * share + 0.5


def centre_of(cell: Cell) -> Floats:
    return np.array([cell.column + 0.5, cell.row + 0.5])


def square(centre: ArrayLike, radius: float) -> Floats:
    return np.asarray(centre, np.float64) + radius * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float64)


def capsule(start: ArrayLike, end: ArrayLike, radius: float) -> Floats:
    """The outline of all that lies within `radius` of a straight line: a circle, if its ends are one."""
    across, down = np.subtract(end, start)
    angles = math.atan2(down, across) + np.linspace(-math.pi / 2, math.pi / 2, 33)
    half = radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    return np.concatenate([end + half, start - half])


def _subdivided(path: Floats) -> Floats:
    pieces = [np.linspace(a, b, 2 + int(math.dist(a, b) / _LONGEST_STROKE)) for a, b in pairwise(path)]
    return np.concatenate(pieces)
