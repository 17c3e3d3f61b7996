"""The small picture that is kept of each grid, with the title above it and the margin round it."""

from __future__ import annotations

import json
import math
import sqlite3
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from puzzlelens.pages import mesh_in
from puzzlelens.results import Result

if TYPE_CHECKING:
    from puzzlelens_vision.loading import Loaded
    from puzzlelens_vision.mesh import Mesh

Margin = tuple[float, ...]  # Left, top, right and bottom, in cells.

# Enough to tell ÷ from + by eye, at about 40 kB a crop.
_GRID_PIXELS, _LEAST_CELL_PIXELS, _QUALITY = 420, 60, 72
_MARGIN = (0.15, 0.45, 0.15, 0.15)  # As shares of the grid's side.


@dataclass(frozen=True)
class Crop:
    jpeg: bytes = field(repr=False)
    margin: Margin = (0, 0, 0, 0)

    @classmethod
    def of(cls, picture: Loaded, result: Result) -> Crop:
        """The grid, square and upright, with as much of the margin as the picture has."""
        import cv2

        mesh = mesh_in(picture, result)
        cell, spare = max(_LEAST_CELL_PIXELS, _GRID_PIXELS // mesh.size), math.ceil(max(_MARGIN) * mesh.size)
        left, top, right, bottom = (_room(picture, mesh, side, cell) for side in range(4))
        start, end = spare * cell, (spare + mesh.size) * cell
        pixels = mesh.sample(picture.pixels, cell, spare)[start - top : end + bottom, start - left : end + right]
        _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])
        return cls(jpeg.tobytes(), tuple(round(side / cell, 4) for side in (left, top, right, bottom)))

    @classmethod
    def from_columns(cls, jpeg: bytes | None, margin: str | None) -> Crop | None:
        return None if jpeg is None else cls(jpeg, tuple(json.loads(margin))) if margin else cls(jpeg)

    @property
    def columns(self) -> tuple[bytes, str]:
        return self.jpeg, json.dumps(self.margin)

    def save(self, connection: sqlite3.Connection, puzzle: int) -> None:
        connection.execute("INSERT OR REPLACE INTO crops VALUES (?, ?, ?)", (puzzle, *self.columns))


def _room(picture: Loaded, mesh: Mesh, side: int, cell: int) -> int:
    """The margin on one side, in pixels of the crop."""
    import numpy as np

    outwards = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)][side])
    steps = np.arange(1, int(_MARGIN[side] * mesh.size * cell) + 1)[:, None] / cell
    points = mesh.to_picture((1 + outwards) * mesh.size / 2 + steps * outwards)
    return int(((points >= 0) & (points < picture.pixels.shape[1::-1])).all(axis=1).sum())
