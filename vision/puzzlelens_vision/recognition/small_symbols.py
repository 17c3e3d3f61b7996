"""The small symbols in cells, cut out one by one for the symbol network. The close-up networks know only 1 to 9."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.symbols import INK, PAPER, SIDE, Symbols, ink_input

NOTE_PIXELS = 96
BORDER = 4  # pixels of a cell's crop that its lines may take
MIN_CONTRAST = 30  # grey levels
HEIGHTS = 0.07 * NOTE_PIXELS, 0.42 * NOTE_PIXELS  # of a small symbol
MARK_DEPTH = 0.36  # cells from the top
MAX_DIGIT_GAP = 0.38  # between the two digits of a number, as a share of their height
READ_HEIGHT = 0.45 * SIDE  # of a capital in the network's crop


class SmallSymbols(NamedTuple):
    """Each has a row for each symbol."""

    cells: list[Cell]
    places: Floats  # (u, v) within the cell
    read: Symbols


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def joined(self, other: _Box) -> _Box:
        return _Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def read_small_symbols(
    evidence: Evidence, cells: Sequence[Cell], marked: Collection[Cell], has_two_digits: bool
) -> SmallSymbols | None:
    """None if the cells have none. The `marked` cells have a cage's mark at the top."""
    origins = np.array([(cell.column, cell.row) for cell in cells], float)
    windows = evidence.mesh.sample_windows(evidence.picture, origins, (NOTE_PIXELS,) * 2, NOTE_PIXELS)
    greys = cv2.cvtColor(windows, cv2.COLOR_RGB2GRAY).reshape(-1, NOTE_PIXELS, NOTE_PIXELS)
    found = []
    for cell, grey in zip(cells, greys, strict=True):
        ink = _ink(grey, evidence.is_dark, round(MARK_DEPTH * NOTE_PIXELS) if cell in marked else BORDER)
        found += [(cell, ink, box) for box in _boxes(ink, has_two_digits)]
    if not found:
        return None
    scale = READ_HEIGHT / quantile([box.height for *_, box in found], 0.7)  # one for all, so that case shows
    crops = np.array([_alone(ink, box, scale) for _, ink, box in found])
    places = np.array([box for *_, box in found]).reshape(-1, 2, 2).mean(axis=1) / NOTE_PIXELS
    read = Symbols(networks.run("symbols", ink_input(crops))[:, :, 0, 0])
    return SmallSymbols([cell for cell, *_ in found], places, read)


def _ink(grey: Picture, is_dark: bool, top: int) -> Floats:
    """From 0 to 1, and blank above `top` and on the borders."""
    inner = np.s_[top:-BORDER, BORDER:-BORDER]
    ink = np.zeros(grey.shape, np.float32)
    ink[inner] = (grey[inner] - np.float32(quantile(grey[inner]))) * (1 if is_dark else -1)
    contrast = ink[3 * BORDER : -3 * BORDER, 3 * BORDER : -3 * BORDER].max()
    return np.asarray((ink / contrast).clip(0, 1) if contrast >= MIN_CONTRAST else 0 * ink)


def _boxes(ink: Floats, has_two_digits: bool) -> list[_Box]:
    """Of the symbols: pieces of ink, joined where one is the dot of an i or the first digit of a number."""
    stats = cv2.connectedComponentsWithStats((ink > 0.45).astype(np.uint8))[2][1:, :4].tolist()
    pieces = [_Box(x, y, x + width, y + height) for x, y, width, height in stats if max(width, height) < HEIGHTS[1]]
    boxes: list[_Box] = []
    for piece in sorted(pieces):
        index = next((index for index, box in enumerate(boxes) if _are_one(box, piece, has_two_digits)), None)
        boxes.append(piece if index is None else boxes.pop(index).joined(piece))
    return [box for box in boxes if box.height >= HEIGHTS[0]]


def _are_one(first: _Box, second: _Box, has_two_digits: bool) -> bool:
    """The `second` begins no further left."""
    lower, taller = sorted((first.height, second.height))
    across, down = second.left - first.right, max(first.top, second.top) - min(first.bottom, second.bottom)
    if across < 0:
        return lower < taller / 2 and down < taller / 3
    may_be_a_one = first.right - first.left < 0.7 * first.height
    return has_two_digits and may_be_a_one and down < -lower / 2 and across < MAX_DIGIT_GAP * taller


def _alone(ink: Floats, box: _Box, scale: float) -> Picture:
    """The symbol in the middle of a blank crop."""
    own = ink[box.top - 2 : box.bottom + 2, box.left - 2 : box.right + 2]
    x, y = (SIDE - scale * np.array(own.shape[::-1]) + scale - 1) / 2
    crop = cv2.warpAffine(own / own.max(), np.array([[scale, 0, x], [0, scale, y]]), (SIDE, SIDE))
    return np.asarray(PAPER + INK * crop, np.uint8)
