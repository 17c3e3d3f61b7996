"""Spots of glare. Evening out the light hides them from the cell network, so they are found in the picture."""

from __future__ import annotations

from functools import reduce

import cv2
import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.remembering import once_a_grid

GLARE_PIXELS = 8  # a cell's side
BURNT_OUT = 238  # grey level, in every primary
ALIKE = 0.25  # the share of the cells with the very same ground, which no camera gives
BRIGHTER = 8  # grey levels above the paper around it
HALO = 0.5  # the least area of a spot's fading rim, against that of its core


def glared_cells(evidence: Evidence) -> list[Cell]:
    """Those whose middle is burnt out, and brighter than both their corners and the paper nearby."""
    size, cells = evidence.size, _whiteness(evidence)
    middles = np.sort(cells[:, :, 2:6, 2:6].reshape(size, size, -1))[..., 4].astype(int)
    brightest = cells.max(axis=(2, 3))
    if middles.max() < BURNT_OUT or is_screenshot(evidence):
        return []
    corners = np.sort(cells[:, :, 1::5, 1::5].reshape(size, size, -1))[..., -2]
    paper = cv2.medianBlur(brightest, 5)
    is_glare = (middles >= BURNT_OUT) & (middles - BRIGHTER > paper) & (middles - BRIGHTER / 2 > corners)
    return [Cell.at(row, column) for row, column in np.argwhere(is_glare).tolist() if _fades(evidence, row, column)]


def is_screenshot(evidence: Evidence) -> bool:
    """Whether the grid lies level and is evenly lit, so that there can be no glare."""
    brightest = _whiteness(evidence).max(axis=(2, 3))
    return bool(evidence.mesh.is_level and np.bincount(brightest.ravel()).max() > ALIKE * brightest.size)


@once_a_grid
def _whiteness(evidence: Evidence) -> Picture:
    """The darkest primary of each pixel of each cell: (size, size, GLARE_PIXELS, GLARE_PIXELS)."""
    levels = reduce(cv2.min, cv2.split(evidence.reduced(GLARE_PIXELS)))
    return levels.reshape(evidence.size, GLARE_PIXELS, evidence.size, GLARE_PIXELS).swapaxes(1, 2).copy()


def _fades(evidence: Evidence, row: int, column: int) -> bool:
    """Glare fades into the paper, while an app's white cell ends sharply."""
    origin = np.clip([[column - 0.5, row - 0.5]], 0, evidence.size - 2)
    around = evidence.mesh.sample_windows(evidence.picture, origin, (48, 48), 24).min(axis=-1).astype(int)
    paper = np.percentile(around, 40)
    glow = ((around - paper) / max(around.max() - paper, 1)).reshape(48, 48)
    core = glow >= 0.85
    is_near = cv2.distanceTransform((~core).astype(np.uint8), cv2.DIST_L2, 3) < 4
    return bool(np.sum(is_near & ~core & (glow > 0.3)) > HALO * core.sum())
