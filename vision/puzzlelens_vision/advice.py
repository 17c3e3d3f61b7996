"""What to tell someone whose picture gave no grid."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding.fragments import find_fragment
from puzzlelens_vision.finding.pyramid import Pyramid

SMALLEST_PICTURE = 120  # pixels on the shorter side
SMALLEST_CELL = 15  # pixels; below this no clue can be read
MEASURED_PIXELS = 400_000  # blur is judged at one size, since it matters against the picture and not against a pixel
DARKEST = 45  # grey level of the brightest parts
LEAST_CONTRAST = 8  # grey levels between the darkest and the brightest parts
LEAST_SHARPNESS = 1.45  # how much steeper the steepest edges are than after a blur of 2 pixels; 1 for no edges at all


def why_no_grid(picture: Picture) -> str:
    """One sentence, with advice if the cause can be measured."""
    cause = _cause(picture)
    return f"No puzzle grid was found: {cause}." if cause else "No puzzle grid was found."


def _cause(picture: Picture) -> str | None:
    height, width = picture.shape[:2]
    if min(height, width) < SMALLEST_PICTURE:
        return f"the picture is too small ({width}×{height} pixels), so use a larger one"
    pyramid = Pyramid.of(picture)
    grey = pyramid.grey(pyramid.level_within(MEASURED_PIXELS))
    darkest, brightest = np.quantile(cv2.blur(grey, (3, 3)), [0.001, 0.999])
    if brightest < DARKEST:
        return "the picture is too dark, so take it again in more light"
    if brightest - darkest < LEAST_CONTRAST:
        return "the picture is blank"
    cells = find_fragment(picture)
    if cells and cells.cell_pixels < SMALLEST_CELL:
        return "the cells in the picture are too small to read, so move closer or scan at a higher resolution"
    if cells and cells.is_too_large:
        return "the grid in the picture is larger than 9×9"
    if cells and cells.reaches_the_edge:
        return "a grid seems to be cut off by the picture's edge, so take it again with all four corners in view"
    if _sharpness(grey) < LEAST_SHARPNESS:
        return "the picture is blurred, so hold the camera still and let it focus on the page"
    return None


def _sharpness(grey: Picture) -> float:
    """Blurring flattens a sharp edge, but hardly changes one that is blurred already."""

    def steepness(sigma: float) -> float:
        smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma)
        slopes = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
        return float(np.quantile(slopes, 0.998))

    return steepness(0.7) / (steepness(2) + 1e-6)
