"""How sharp a picture is."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Picture


def sharpness(grey: Picture, edges: float) -> float:
    """How much steeper its edges are than after a blur of 2 pixels. `edges` is the share of the pixels that count.

    Blurring flattens a sharp edge, but hardly changes one that is blurred already, which gives about 1.
    """

    def steepness(sigma: float) -> float:
        smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma)
        slopes = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
        return float(np.quantile(slopes, 1 - edges))

    return steepness(0.7) / (steepness(2) + 1e-6)
