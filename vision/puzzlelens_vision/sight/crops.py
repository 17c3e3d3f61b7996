"""What the two networks are shown: the grid made square, with light, contrast and theme evened out."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh

CELL_PIXELS = 32
MARK_PIXELS = 96  # a cell's side in a mark's crop
MARK_SHAPE = (56, 104)
MARK_ORIGIN = (-0.04, -0.02)  # cells; a little of the border is left in, for a mesh that is slightly off
PAPER_LEVEL = 160  # the grey that paper has in a tile
INK_DEPTH = 128  # grey levels from paper down to the darkest ink
FAINTEST_INK = 0.12  # of the paper's brightness; less contrast is not stretched, or noise would pass for print


def grid_tile(picture: Picture, mesh: Mesh) -> tuple[Picture, bool]:
    """The grid and one cell of its surroundings as dark ink on even paper, and whether it was light on dark."""
    tile = mesh.sample(picture, CELL_PIXELS, margin=1)
    paper = _paper(tile)
    inner = np.s_[CELL_PIXELS:-CELL_PIXELS, CELL_PIXELS:-CELL_PIXELS]
    departure = cv2.subtract(_grey(tile[inner]), _grey(paper[inner]), dtype=cv2.CV_32F)
    # Ink is the rare, strong departure from the paper, so it decides the sign of the third moment.
    is_dark = float((departure * departure * departure).sum()) > 0
    if is_dark:
        tile, paper = cv2.bitwise_not(tile), cv2.bitwise_not(paper)
    # The floor keeps a colour that the paper lacks from turning into noise.
    paper = cv2.max(paper, cv2.cvtColor(_grey(paper) // 2 + 1, cv2.COLOR_GRAY2RGB))
    even = cv2.divide(tile, paper, scale=PAPER_LEVEL)
    counts = np.cumsum(cv2.calcHist([_grey(even[inner])], [0], None, [256], [0, 256]))
    darkest = int(np.searchsorted(counts, 0.01 * counts[-1]))
    gain = INK_DEPTH / max(PAPER_LEVEL - darkest, FAINTEST_INK * PAPER_LEVEL)
    return cv2.addWeighted(even, gain, even, 0, PAPER_LEVEL * (1 - gain)), is_dark


def tile_input(tiles: Picture) -> Floats:
    """(count, height, width, 3) tiles as the cell network takes them: channels first, paper 0 and ink near 2."""
    return (PAPER_LEVEL - tiles.transpose(0, 3, 1, 2).astype(np.float32, order="C")) * np.float32(2 / INK_DEPTH)


def mark_crops(picture: Picture, mesh: Mesh, places: Sequence[tuple[float, float]], is_dark: bool) -> Picture:
    """Grey crops (count, *MARK_SHAPE), dark on light, of the top of the cells whose corners (u, v) are `places`."""
    origins = np.array(places) + MARK_ORIGIN
    crops = _grey(mesh.sample_windows(picture, origins, MARK_SHAPE, MARK_PIXELS)).reshape(-1, *MARK_SHAPE)
    return 255 - crops if is_dark else crops


def mark_input(crops: Picture) -> Floats:
    """Crops as the mark network takes them: (count, 1, *MARK_SHAPE), each standardised."""
    values = crops[:, None].astype(np.float32)
    values -= values.mean(axis=(2, 3), keepdims=True)
    values /= -(values.std(axis=(2, 3), keepdims=True) + 2)
    return values


def _paper(tile: Picture) -> Picture:
    """The colour behind the print: a median over a little more than a cell, which follows a shadow's edge.

    Only the grid itself is asked, since a dark surround would outvote the paper in the corner cells.
    """
    step, reach, ring = 4, 4, CELL_PIXELS // 4
    inner = tile[CELL_PIXELS + step // 2 : -CELL_PIXELS : step, CELL_PIXELS + step // 2 : -CELL_PIXELS : step]
    coarse = cv2.medianBlur(
        cv2.copyMakeBorder(inner, reach, reach, reach, reach, cv2.BORDER_REFLECT_101), 2 * reach + 1
    )
    coarse = cv2.copyMakeBorder(coarse[reach:-reach, reach:-reach], ring, ring, ring, ring, cv2.BORDER_REPLICATE)
    return cv2.resize(coarse, tile.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
