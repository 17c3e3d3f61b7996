"""What to tell someone whose picture gave no grid."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_solver.outcome import Cause, Doubt
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding.fragments import find_fragment
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.sharpness import sharpness

SMALLEST_PICTURE = 120  # pixels on the shorter side
SMALLEST_CELL = 15  # pixels; below this no clue can be read
MEASURED_PIXELS = 400_000  # blur is judged at one size, since it matters against the picture and not against a pixel
DARKEST = 45  # grey level of the brightest parts
MIN_CONTRAST = 8  # grey levels between the darkest and the brightest parts
MIN_SHARPNESS = 1.45


def why_no_grid(picture: Picture, is_drawn: bool = False) -> Doubt:
    """One sentence, with advice if the fault can be measured. A drawn PDF page cannot be taken again."""
    cause, fault = _fault(picture)
    if is_drawn and cause in ("poor-picture", "cut-off"):
        cause, fault = "no-grid", ""
    return Doubt((), f"No puzzle grid was found: {fault}." if fault else "No puzzle grid was found.", cause)


def _fault(picture: Picture) -> tuple[Cause, str]:
    height, width = picture.shape[:2]
    if min(height, width) < SMALLEST_PICTURE:
        return "poor-picture", f"the picture is too small ({width}×{height} pixels), so use a larger one"
    pyramid = Pyramid.of(picture)
    grey = pyramid.grey(pyramid.level_within(MEASURED_PIXELS))
    darkest, brightest = np.quantile(cv2.blur(grey, (3, 3)), [0.001, 0.999])
    if brightest < DARKEST:
        return "poor-picture", "the picture is too dark, so take it again in more light"
    if brightest - darkest < MIN_CONTRAST:
        return "no-grid", "the picture is blank"
    cells = find_fragment(picture)
    if cells and cells.cell_pixels < SMALLEST_CELL:
        return "poor-picture", "the cells in the picture are too small to read, so move closer or scan more finely"
    if cells and cells.is_too_large:
        return "unknown-grid", "the grid in the picture is no number puzzle, or is too large"
    if cells and cells.reaches_the_edge:
        return "cut-off", "a grid seems to be cut off by the picture's edge, so take it again with all four corners"
    if sharpness(grey, edges=0.002) < MIN_SHARPNESS:
        return "poor-picture", "the picture is blurred, so hold the camera still and let it focus on the page"
    return "no-grid", ""
