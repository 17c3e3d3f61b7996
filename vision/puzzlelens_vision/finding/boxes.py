"""Sudokus whose light lines are lost to blur, or were never drawn: only the digits show where the cells are."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import (
    LIGHTEST_BORDER,
    MIN_CONTINUITY,
    SHOW_THROUGH_STRENGTH,
    Lattice,
    cell_aspect,
    is_square,
    split,
)
from puzzlelens_vision.finding.profiles import CELL, DARK_PAPER, straighten
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import snap
from puzzlelens_vision.ranks import quantile

BOX_LAYOUTS = {(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 4)}  # boxes down and across
MIDDLE = 6  # samples each side of a cell's centre, through which every digit passes
FAINTEST_DIGIT = 0.03  # of the paper's light, over the middle of its cell
MIN_DIGITS = 0.12  # of the cells
SCATTERED = 0.5  # of the places in a box that must hold ink in one box or another


def cells_of_boxes(pyramid: Pyramid, boxes: Lattice) -> Floats | None:
    """The crossings of a Sudoku that has these boxes, if they are boxes."""
    if boxes.shape not in BOX_LAYOUTS:
        return None
    if min(boxes.shape) > 2 and not _are_alike(boxes, 1, 1):
        return None
    width, height = boxes.shape  # a box is as many cells wide as there are boxes down
    points = split(boxes.points, height, width)
    if not is_square(cell_aspect(points)) or not _has_digits_all_over(pyramid, points, height, width):
        return None
    # At the scale of a box a column of digits is much like a line, so the borders are sought again at that of a cell.
    cells = snap(pyramid, snap(pyramid, points).points)
    return cells.points if _are_alike(cells, height, width) and cells.continuity >= MIN_CONTINUITY else None


def _are_alike(lattice: Lattice, height: int, width: int) -> bool:
    """Whether the borders between blocks of so many cells are drawn, and none is a light line."""
    inner = lattice.down[:, width:-1:width], lattice.across[height:-1:height]
    borders = np.nan_to_num(np.concatenate(inner, axis=None))
    return quantile(borders, 0.2) > max(lattice.noise, LIGHTEST_BORDER * quantile(borders, 0.7))


def _has_digits_all_over(pyramid: Pyramid, points: Floats, height: int, width: int) -> bool:
    """Whether ink is scattered all over the boxes. A cell has only a digit, a mark or an inset outline."""
    size, inside = width * height, slice(CELL // 2, -CELL // 2)
    flat = cv2.blur(straighten(pyramid, points), (3, 3))[inside, inside].astype(np.float32)
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((CELL // 2 + 1,) * 2, np.uint8))
    ink = ((paper - flat) / (paper + DARK_PAPER)).reshape(size, CELL, size, CELL)
    middle = slice(CELL // 2 - MIDDLE, CELL // 2 + MIDDLE)
    digits = ink[:, middle, :, middle].mean(axis=(1, 3)) - quantile(ink[:, ::3, :, ::3])
    inked = digits > max(FAINTEST_DIGIT, SHOW_THROUGH_STRENGTH * quantile(digits, 0.95))
    somewhere = inked.reshape(width, height, height, width).any(axis=(0, 2))
    return bool(inked.mean() >= MIN_DIGITS and somewhere.mean() >= SCATTERED)
