"""Sudokus whose light lines are lost to blur, or were never drawn: only the digits show where the cells are."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import LEAST_CONTINUITY, Lattice, cell_aspect, is_square, split
from puzzlelens_vision.finding.profiles import CELL, DARK_PAPER, straighten
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.ranks import quantile
from puzzlelens_vision.finding.snapping import snap

BOX_LAYOUTS = {(2, 2), (2, 3), (3, 2), (3, 3)}  # boxes down and across
MIDDLE = 6  # samples each side of a cell's centre, through which every digit passes
FAINTEST_DIGIT = 0.03  # of the paper's light, over the middle of its cell
LIGHTEST_BORDER = 0.4  # of the heavier ones; a 3×3 with lighter lines is a Calcudoku


def cells_of_boxes(pyramid: Pyramid, boxes: Lattice) -> Floats | None:
    """The crossings of a Sudoku that has these boxes, if they are boxes."""
    if boxes.shape not in BOX_LAYOUTS:
        return None
    width, height = boxes.shape  # a box is as many cells wide as there are boxes down
    points = split(boxes.points, height, width)
    if not is_square(cell_aspect(points)) or not _has_digits_all_over(pyramid, points, height, width):
        return None
    # At the scale of a box a column of digits is much like a line, so the borders are sought again at that of a cell.
    cells = snap(pyramid, snap(pyramid, points).points)
    inner = cells.down[:, width:-1:width], cells.across[height:-1:height]
    borders = np.nan_to_num(np.concatenate(inner, axis=None))
    are_alike = quantile(borders, 0.15) > max(cells.noise, LIGHTEST_BORDER * quantile(borders, 0.7))
    return cells.points if are_alike and cells.continuity >= LEAST_CONTINUITY else None


def _has_digits_all_over(pyramid: Pyramid, points: Floats, height: int, width: int) -> bool:
    """Whether some box has ink in its middle, and in most corners. A cell has at most a digit and a mark."""
    size, inside = width * height, slice(CELL // 2, -CELL // 2)
    flat = cv2.blur(straighten(pyramid, points), (3, 3))[inside, inside].astype(np.float32)
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((CELL // 2 + 1,) * 2, np.uint8))
    ink = ((paper - flat) / (paper + DARK_PAPER)).reshape(size, CELL, size, CELL)
    middle = slice(CELL // 2 - MIDDLE, CELL // 2 + MIDDLE)
    inked = ink[:, middle, :, middle].mean(axis=(1, 3)) > quantile(ink[:, ::3, :, ::3]) + FAINTEST_DIGIT
    somewhere = inked.reshape(width, height, height, width).any(axis=(0, 2))
    return bool(somewhere[height // 2, width // 2] and somewhere[:: height - 1, :: width - 1].sum() >= 3)
