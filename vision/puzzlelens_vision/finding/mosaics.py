"""A screenshot's board with no lines at all, whose cages are told by their colours alone."""

from __future__ import annotations

from functools import reduce

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.lattice import SMALLEST_GRID, USUAL_GRID
from puzzlelens_vision.mesh import Mesh

PIXELS = 1_000_000  # of the picture that is searched
FLAT = 10  # levels of any primary, between neighbouring pixels of one colour
SMALLEST_CELL = 16  # pixels
LARGEST_CAGE = 9  # cells
OFF_THE_STEP = 0.15  # cells by which a cage's side may miss a whole number
COVERED = 0.75  # the share of the board that its cages' flat colours must fill; print takes the rest
MAX_SEEDS = 30


def find_mosaic(picture: Picture) -> Mesh | None:
    """The largest square that patches of flat colour fill, each a whole number of cells high and wide."""
    step = int(np.ceil(np.sqrt(picture.shape[0] * picture.shape[1] / PIXELS)))
    grounds = cv2.medianBlur(np.ascontiguousarray(picture[::step, ::step]), 5)  # less most of the print and the noise
    change = cv2.morphologyEx(grounds, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    is_flat = reduce(cv2.max, cv2.split(change)) <= FLAT
    stats = cv2.connectedComponentsWithStats(is_flat.astype(np.uint8), connectivity=4)[2][1:]
    stats = stats[stats[:, 2:4].min(axis=1) >= SMALLEST_CELL]
    # The gradient takes a pixel from each side of a patch.
    boxes, areas = np.stack([stats[:, :2] - 1, stats[:, :2] + stats[:, 2:4] + 1], axis=1), stats[:, 4]
    boards = (_board(boxes, areas, seed) for seed in range(min(len(boxes), MAX_SEEDS)))
    best = max(filter(None, boards), key=lambda mesh: mesh.size * mesh.cell_pixels, default=None)
    return best and Mesh(best.points * step)


def _board(boxes: Floats, areas: Floats, seed: int) -> Mesh | None:
    """`boxes` (count, 2, 2) are the patches' corners. The `seed` is taken to be one cell wide, or one cell high."""
    sides = boxes[:, 1] - boxes[:, 0]
    cell = sides[seed].min()
    spans = np.maximum(np.rint(sides / cell), 1)
    fits = (np.abs(sides / cell - spans) < OFF_THE_STEP * np.sqrt(spans)).all(axis=1) & (areas < LARGEST_CAGE * cell**2)
    taken = np.arange(len(boxes)) == seed
    while True:
        low, high = boxes[taken, 0].min(axis=0), boxes[taken, 1].max(axis=0)
        touches = ((boxes[:, 0] < high + cell / 4) & (boxes[:, 1] > low - cell / 4)).all(axis=1)
        if not (fits & touches & ~taken).any():
            break
        taken |= fits & touches
    size = round(float((high - low).mean() / cell))
    if not SMALLEST_GRID <= size <= USUAL_GRID or taken.sum() <= size or np.ptp(high - low) > OFF_THE_STEP * cell:
        return None
    lines = (boxes[taken] - low) / (high - low) * size
    if np.abs(lines - np.rint(lines)).max() > OFF_THE_STEP or areas[taken].sum() < COVERED * np.prod(high - low):
        return None
    (left, top), (right, bottom) = low - 0.5, high - 0.5
    return Mesh.from_corners([(left, top), (right, top), (right, bottom), (left, bottom)], size)
