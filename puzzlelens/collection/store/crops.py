"""The small picture that is kept of each grid, with the title above it and the margin round it."""

from __future__ import annotations

import json
import math
import sqlite3
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from puzzlelens.pictures import mesh_in
from puzzlelens.results import Result
from puzzlelens_solver.clues.cage import MAX_CALCUDOKU

if TYPE_CHECKING:
    from puzzlelens_vision.loading import Loaded
    from puzzlelens_vision.mesh import Mesh

CropMargin = tuple[float, ...]  # Left, top, right and bottom, in cells.

# Enough to tell ÷ from + by eye, at about 40 kB a crop. Grids too large to have cages need fewer pixels a cell.
_GRID_PIXELS, _MIN_CELL_PIXELS, _LARGE_GRIDS_CELL_PIXELS, _QUALITY = 420, 60, 40, 72
_MARGIN = (0.15, 0.45, 0.15, 0.15)  # As shares of the grid's side, which counts as at most `_MAX_SIDE` cells.
_MAX_SIDE = 9
_OUTSIDE_CLUES = 1.2  # Cells of margin that hold any numbers round the grid, whether or not they were read.


@dataclass(frozen=True)
class Crop:
    jpeg: bytes = field(repr=False)
    margin: CropMargin = (0, 0, 0, 0)

    @classmethod
    def of(cls, picture: Loaded, result: Result) -> Crop:
        """The grid, flat and upright, with as much of the margin as the picture has."""
        import cv2

        mesh = replace(mesh_in(picture, result), gap=(0, 0))  # Gaps between the cells stay in, as they hold signs.
        least = _MIN_CELL_PIXELS if mesh.size <= MAX_CALCUDOKU else _LARGE_GRIDS_CELL_PIXELS
        cell = max(least, _GRID_PIXELS // mesh.size)
        wanted = [max(share * min(mesh.size, _MAX_SIDE), _OUTSIDE_CLUES) for share in _MARGIN]
        left, top, right, bottom = (_room(picture, mesh, side, cells, cell) for side, cells in enumerate(wanted))
        spare = math.ceil(max(wanted))
        start, (end_down, end_across) = spare * cell, ((spare + cells) * cell for cells in mesh.shape)
        pixels = mesh.sample(picture.pixels, cell, spare)
        pixels = pixels[start - top : end_down + bottom, start - left : end_across + right]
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


def _room(picture: Loaded, mesh: Mesh, side: int, wanted: float, cell: int) -> int:
    """As much of the cells `wanted` on one side as the picture has, in pixels of the crop."""
    import numpy as np

    outwards = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)][side])
    steps = np.arange(1, int(wanted * cell) + 1)[:, None] / cell
    points = mesh.to_picture((1 + outwards) * mesh.shape[::-1] / 2 + steps * outwards)
    return int(((points >= 0) & (points < picture.pixels.shape[1::-1])).all(axis=1).sum())
