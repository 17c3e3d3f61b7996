"""Cells that cannot be seen, for a blot, a finger or glare. A Sudoku may well solve without the clue there."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.crops import CELL_PIXELS, INK_DEPTH, PAPER_LEVEL

BLOT_DEPTH = 0.6  # of the darkest ink
BLOT_SHARE = 0.6  # of the middle of a cell; a bold 8 covers about half
PLAIN_LINE = 20  # grey levels of a tile; where most lines are fainter, a missing one means nothing
MISSING_LINE = 0.2  # of the usual line's contrast
REACH = 4  # pixels each side of where a line should be


def covered(tile: Picture) -> Floats:
    """Whether each cell (size, size) of a tile is blotted out, or has lost three of its four sides."""
    grey = cv2.cvtColor(np.ascontiguousarray(tile), cv2.COLOR_RGB2GRAY)
    side, quarter = len(grey) // CELL_PIXELS, CELL_PIXELS // 4
    middles = grey.reshape(side, CELL_PIXELS, side, CELL_PIXELS)[1:-1, quarter:-quarter, 1:-1, quarter:-quarter]
    is_blotted = (middles < PAPER_LEVEL - BLOT_DEPTH * INK_DEPTH).mean(axis=(1, 3)) > BLOT_SHARE

    across, down = _line_contrasts(grey), _line_contrasts(grey.T).T
    usual = np.sort(np.concatenate([across.ravel(), down.ravel()]))[across.size * 2 // 3]  # a light line's
    sides = np.stack([across[:-1], across[1:], down[:, :-1], down[:, 1:]])
    return np.asarray(is_blotted | ((usual > PLAIN_LINE) & ((sides < MISSING_LINE * usual).sum(axis=0) >= 3)))


def _line_contrasts(grey: Picture) -> Floats:
    """How far each horizontal cell side (size + 1, size) lies below the paper next to it."""
    side = len(grey) // CELL_PIXELS
    rows = np.arange(1, side)[:, None] * CELL_PIXELS + np.arange(-REACH, REACH)
    profiles = grey[rows].reshape(side - 1, 2 * REACH, side, CELL_PIXELS)[:, :, 1:-1, REACH:-REACH].mean(axis=-1)
    return np.asarray(profiles.max(axis=1) - profiles.min(axis=1))
