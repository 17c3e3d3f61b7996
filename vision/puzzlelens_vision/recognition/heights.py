"""The height of the digit in the middle of a cell."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.recognition.closeups import CLOSE_UP_PIXELS


def digit_height(grey: Picture) -> float:
    """In cells. `grey` is one of `closeups.cell_crops`."""
    depth = grey[5:-5, 8:-8] - np.float32(np.median(grey[7:-7:3, 7:-7:3]))
    middle = depth[8:-8, 8:-8].ravel()
    polarity = 1 if (middle * middle) @ middle > 0 else -1
    cover = np.clip(depth * (polarity / max(float((polarity * middle).max()), 1)), 0, 1)
    cover *= cv2.dilate(_central_body(cover > 0.5), np.ones((5, 5), np.uint8))
    return float(np.clip(2 * cover.max(axis=1) - 0.4, 0, 1).sum()) / CLOSE_UP_PIXELS


def _central_body(is_ink: Picture) -> Picture:
    """The pieces of ink that reach the middle of the cell, without borders, marks and notes."""
    _, pieces = cv2.connectedComponents(is_ink.astype(np.uint8))
    central = np.bincount(pieces[13:-13, 11:-11].ravel(), minlength=pieces.max() + 1) > 0
    central[0] = False
    return np.asarray(central[pieces.astype(np.intp)], np.uint8)
