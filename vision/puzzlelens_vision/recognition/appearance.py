"""How a grid's large digits look, apart from which digits they are: ink, weight, height and the ground behind them."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.closeups import CELL_PIXELS

LUMA = np.array([0.299, 0.587, 0.114], np.float32)
CORE = 0.8  # of a digit's strongest pixel: the middles of its strokes
ASKEW = 0.008  # of a grid's side


@dataclass(frozen=True, eq=False)
class Glyph:
    """One digit. Lengths are in cells, and colours are RGB."""

    ink: Floats
    ground: Floats
    weight: float  # the width of its strokes
    height: float

    @classmethod
    def measure(cls, crop: Picture, ground: Floats) -> Glyph:
        """`crop` is one of `closeups.colour_crops`."""
        pixels = crop[5:-5, 8:-8]
        depth = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY) - np.float32(ground @ LUMA)
        middle = depth[8:-8, 8:-8].ravel()
        polarity = 1 if (middle * middle) @ middle > 0 else -1
        cover = np.clip(depth * (polarity / max(float((polarity * middle).max()), 1)), 0, 1)
        cover *= cv2.dilate(_central_body(cover > 0.5), np.ones((5, 5), np.uint8))
        slopes = (cv2.Sobel(cover, -1, across, 1 - across, ksize=1) for across in (0, 1))
        outline = float(cv2.magnitude(*slopes).sum()) / 2
        ink = cv2.mean(pixels, (cover >= CORE * cover.max()).astype(np.uint8))[:3]
        rows = np.clip(2 * cover.max(axis=1) - 0.4, 0, 1)
        weight = 2 * float(cover.sum()) / max(outline, 1)
        return cls(np.array(ink, np.float32), ground, weight / CELL_PIXELS, float(rows.sum()) / CELL_PIXELS)


def _central_body(is_ink: Picture) -> Picture:
    """The pieces of ink that reach the middle of the cell, without borders, marks and notes."""
    _, pieces = cv2.connectedComponents(is_ink.astype(np.uint8))
    central = np.bincount(pieces[13:-13, 11:-11].ravel(), minlength=pieces.max() + 1) > 0
    central[0] = False
    return np.asarray(central[pieces.astype(np.intp)], np.uint8)


def grounds_of(crops: Picture) -> Floats:
    """The colour (count, 3) behind the print of each of `closeups.colour_crops`."""
    samples = crops[:, 7:-7:3, 7:-7:3].reshape(len(crops), -1, 3)
    return np.sort(samples, axis=1, kind="stable")[:, samples.shape[1] // 2].astype(np.float32)


def is_square_on(mesh: Mesh) -> bool:
    """Whether the grid lies as in a screenshot or a PDF, where light and focus are the same all over."""
    limit, slants = ASKEW * mesh.size * mesh.cell_pixels + 1, _slants(mesh)
    if slants.max() < limit:
        return True
    # An app's frame round the chosen cell may pull one corner aside. That spares two borders, and the lines within.
    if mesh.size < 4 or np.count_nonzero(slants < 1) < 2:
        return False
    inner = Mesh(mesh.points[1:-1, 1:-1])
    return bool(_slants(inner).max() < limit * inner.size / mesh.size)


def _slants(mesh: Mesh) -> Floats:
    """The pixels by which each of the four borders leaves the picture's axes."""
    return np.asarray(np.abs(mesh.corners - np.roll(mesh.corners, 1, axis=0)).min(axis=1))
