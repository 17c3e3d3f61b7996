"""A sentence on a panel beside its grid, so that an overlay explains itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.overlay import lettering
from puzzlelens_vision.overlay.canvas import Canvas, square

_TEXT_HEIGHT = 1 / 42  # of the grid's width
_LEADING, _PADDING = 1.8, 0.9  # text heights
_PANEL, _INK = (255, 255, 255), (25, 25, 25)


class Sentence(NamedTuple):
    mesh: Mesh
    text: str
    margins: tuple[int, int, int, int]  # cells that outside clues take: left, top, right and bottom


class _Panel(NamedTuple):
    mesh: Mesh
    corners: Floats  # in cells, clockwise from the top left
    lines: list[str]
    text_height: float

    def outline(self, margin: float = 0) -> Floats:
        """In the picture."""
        return self.mesh.to_picture(self.corners + square((0, 0), margin)).astype(np.float32)


def with_sentences(picture: Picture, sentences: Sequence[Sentence]) -> Picture:
    """Each goes under its grid or above it. Where there is no room for that, the picture grows."""
    grids = [sentence.mesh for sentence in sentences]
    panels = [_placed(sentence, grids, picture) for sentence in sentences if sentence.text]
    if not panels:
        return picture
    points = np.concatenate([panel.outline(margin=panel.text_height / 2) for panel in panels])
    before = np.ceil(np.maximum(0, -points.min(axis=0))).astype(int)
    after = np.ceil(np.maximum(0, points.max(axis=0) - picture.shape[1::-1])).astype(int)
    if before.any() or after.any():
        picture = cv2.copyMakeBorder(
            picture, before[1], after[1], before[0], after[0], cv2.BORDER_CONSTANT, None, _PANEL
        )
    for panel in panels:
        _draw(Canvas(picture, Mesh((panel.mesh.points + before).astype(np.float32))), panel)
    return picture


def _placed(sentence: Sentence, grids: Sequence[Mesh], picture: Picture) -> _Panel:
    rows, columns = sentence.mesh.shape
    flat = Mesh.from_corners(sentence.mesh.corners, (rows, columns))  # A bend, carried on, would warp the words.
    height = _TEXT_HEIGHT * columns
    lines = lettering.wrapped(sentence.text, columns / height - 2 * _PADDING)
    depth = (_LEADING * (len(lines) - 1) + 1.2 + 2 * _PADDING) * height
    _, above, _, below = sentence.margins

    def at(top: float) -> _Panel:
        return _Panel(flat, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (columns, depth) + (0, top), lines, height)

    def drawbacks(panel: _Panel) -> tuple[bool, bool]:
        outline = panel.outline()
        hides = any(cv2.intersectConvexConvex(outline, grid.corners.astype(np.float32))[0] > 0 for grid in grids)
        return hides, bool((outline < 0).any() or (outline > picture.shape[1::-1]).any())

    return min(at(rows + below + height), at(-above - height - depth), key=drawbacks)


def _draw(canvas: Canvas, panel: _Panel) -> None:
    height = panel.text_height
    canvas.fill(panel.corners, _PANEL)
    canvas.stroke(panel.corners, height / 10, _INK, closed=True)
    for number, line in enumerate(panel.lines):
        middle = (_PADDING + lettering.outlines(line)[1] / 2, _PADDING + 0.5 + _LEADING * number)
        canvas.text(line, panel.corners[0] + np.multiply(middle, height), height, _INK, halo=False)
