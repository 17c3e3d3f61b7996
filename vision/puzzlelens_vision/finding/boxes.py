"""Sudokus whose light lines are lost to blur, or were never drawn: only the digits show where the cells are."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.growth import GROWING_REACH
from puzzlelens_vision.finding.lattice import Lattice, cell_aspect, is_square, split
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import CELL, DARK_PAPER, snap, straighten

BOX_LAYOUTS = {(2, 2), (2, 3), (3, 2), (3, 3)}  # boxes down and across
MIDDLE = 6  # samples each side of a cell's centre, through which every digit passes
FAINTEST_DIGIT = 0.03  # the share of the light that it takes from the middle of its cell, over a blank cell's
UNBROKEN = 0.6
LIGHTEST_BORDER = 0.4  # of the heavier ones; a 3×3 with lighter lines is a Calcudoku


def cells_of_boxes(pyramid: Pyramid, boxes: Lattice) -> Floats | None:
    """The crossings of a Sudoku that has these boxes, if they are boxes.

    They are when digits stand in their corners too. A cell of its own has ink in its middle and, for a mark, one corner.
    """
    if boxes.shape not in BOX_LAYOUTS:
        return None
    width, height = boxes.shape  # a box is as many cells wide as there are boxes down
    points = split(boxes.points, height, width)
    if not is_square(cell_aspect(points)):
        return None
    # At the scale of a box a column of digits is much like a line, so the borders are sought again at that of a cell.
    cells = snap(pyramid, snap(pyramid, points, GROWING_REACH).points, GROWING_REACH)
    borders = np.concatenate([cells.down[:, width:-1:width], cells.across[height:-1:height].T], axis=None)
    lighter, heavier = np.quantile(np.nan_to_num(borders), [0.15, 0.7])
    if lighter < max(cells.noise, LIGHTEST_BORDER * heavier) or cells.continuity < UNBROKEN:
        return None
    size, points = width * height, cells.points
    flat = cv2.blur(straighten(pyramid, points), (3, 3))[CELL // 2 : -CELL // 2, CELL // 2 : -CELL // 2]
    paper = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((CELL // 2 + 1,) * 2, np.uint8))
    ink = ((paper - flat) / (paper + DARK_PAPER)).reshape(size, CELL, size, CELL)
    middle = slice(CELL // 2 - MIDDLE, CELL // 2 + MIDDLE)
    digits = ink[:, middle, :, middle].mean(axis=(1, 3))
    inked = digits - np.median(ink) > FAINTEST_DIGIT
    somewhere = inked.reshape(width, height, height, width).any(axis=(0, 2))
    return (
        points if somewhere[height // 2, width // 2] and somewhere[[0, 0, -1, -1], [0, -1, -1, 0]].sum() >= 3 else None
    )
