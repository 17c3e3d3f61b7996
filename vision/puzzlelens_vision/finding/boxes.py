"""Sudokus whose light lines are lost to blur, or were never drawn: only the digits show where the cells are."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import Lattice, cell_aspect, is_square, split
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import CELL, DARK_PAPER, straighten

BOX_LAYOUTS = {(2, 2), (2, 3), (3, 2), (3, 3)}  # boxes down and across
MIDDLE = 6  # samples each side of a cell's centre, through which every digit passes
FAINTEST_DIGIT = (
    0.04  # the share of the light that it takes from the middle of its cell, beyond what a blank cell loses
)
FEWEST_DIGITS = 0.15  # of the cells
MOST_INK_BETWEEN = 0.3  # on the unseen lines, over the ink in the middles of cells


def cells_of_boxes(pyramid: Pyramid, boxes: Lattice) -> Floats | None:
    """The crossings of a Sudoku that has these boxes, if there are digits in its cells and none across its lines."""
    if boxes.shape not in BOX_LAYOUTS or boxes.share_drawn < 0.8:
        return None
    width, height = boxes.shape  # a box is as many cells wide as there are boxes down
    points = split(boxes.points, height, width)
    if not is_square(cell_aspect(points)):
        return None
    size = width * height
    flat = cv2.blur(straighten(pyramid, points), (3, 3))[CELL // 2 : -CELL // 2, CELL // 2 : -CELL // 2]
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((CELL // 2 + 1,) * 2, np.uint8))
    ink = ((paper - flat) / (paper + DARK_PAPER)).reshape(size, CELL, size, CELL)
    middle = slice(CELL // 2 - MIDDLE, CELL // 2 + MIDDLE)
    digits = ink[:, middle, :, middle].mean(axis=(1, 3))
    blank = np.median(ink)
    unseen_down, unseen_across = np.arange(size) % width > 0, np.arange(size) % height > 0
    between = max(ink[:, middle, unseen_down, 0].mean(), ink[unseen_across, 0][..., middle].mean())
    has_digits = (digits - blank > FAINTEST_DIGIT).mean() >= FEWEST_DIGITS
    return points if has_digits and between - blank <= MOST_INK_BETWEEN * (digits.mean() - blank) else None
