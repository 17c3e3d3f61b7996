"""The mesh: where each crossing of a grid lies in the picture. It serves both reading and drawing."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Mesh:
    """`points[v, u]` is the (x, y) of a crossing: shape (rows + 1, columns + 1, 2).

    Grids that overlap have one mesh, over their bounding rectangle. Where cells stand apart, the crossings lie in the
    middle of the gaps, and sampling closes the gaps up.
    """

    points: Floats
    gap: tuple[float, float] = (0, 0)  # the share of each step across, and of each step down, that is between cells

    @classmethod
    def from_corners(cls, corners: ArrayLike, size: int | tuple[int, int]) -> Mesh:
        """A flat grid in perspective, from its corners clockwise from the top left, and its side or its shape."""
        rows, columns = size if isinstance(size, tuple) else (size, size)
        flat = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], np.float32)
        homography = cv2.getPerspectiveTransform(flat, np.asarray(corners, np.float32))
        return cls(cv2.perspectiveTransform(_lattice(np.arange(rows + 1), np.arange(columns + 1)), homography))

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns of cells."""
        return self.points.shape[0] - 1, self.points.shape[1] - 1

    @property
    def size(self) -> int:
        """Cells along its longer side."""
        return max(self.shape)

    @cached_property
    def corners(self) -> Floats:
        """Shape (4, 2), clockwise from the grid's own top left."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def cell_pixels(self) -> float:
        """The side of a typical cell."""
        return float(np.mean([np.linalg.norm(np.diff(self.points, axis=axis), axis=-1).mean() for axis in (0, 1)]))

    def turned(self, quarters: int) -> Mesh:
        """The mesh whose `sample` is this one's turned anticlockwise, as by `np.rot90`."""
        return Mesh(np.ascontiguousarray(np.rot90(self.points, quarters)), self.gap[::-1] if quarters % 2 else self.gap)

    @property
    def is_level(self) -> bool:
        """Whether two of its borders run along the picture's axes, as in a screenshot."""
        return bool(np.sum(np.abs(self.corners - np.roll(self.corners, 1, axis=0)).min(axis=1) < 1.5) >= 2)

    @property
    def is_mirrored(self) -> bool:
        """Whether its corners run anticlockwise, as they do for a grid whose picture is a mirror image."""
        return cv2.contourArea(self.corners.astype(np.float32), oriented=True) < 0

    def mirrored(self) -> Mesh:
        """The mesh whose `sample` is this one's with left and right swapped."""
        return replace(self, points=np.ascontiguousarray(self.points[:, ::-1]))

    def scaled(self, factor: float) -> Mesh:
        """The mesh in the same picture, resized by `factor`."""
        return replace(self, points=(self.points + 0.5) * factor - 0.5)

    def divided(self, parts: int) -> Mesh:
        """The mesh with each cell cut into `parts` by `parts`."""
        return Mesh(self.to_picture(_lattice(*(np.arange(count * parts + 1) / parts for count in self.shape))))

    def part(self, rows: range, columns: range) -> Mesh:
        """The mesh of these cells, which may lie beyond the border."""
        return replace(self, points=self.to_picture(_lattice(np.r_[rows, rows.stop], np.r_[columns, columns.stop])))

    def to_picture(self, grid_points: ArrayLike) -> Floats:
        """(..., 2) grid points (u, v) as picture points (x, y). Beyond the border, the outer cells carry on."""
        uv = np.asarray(grid_points, np.float64)
        cell = np.clip(np.floor(uv), 0, np.subtract(self.shape[::-1], 1)).astype(int)
        u, v = cell[..., 0], cell[..., 1]
        across, down = (uv - cell)[..., :1], (uv - cell)[..., 1:]
        top = self.points[v, u] * (1 - across) + self.points[v, u + 1] * across
        bottom = self.points[v + 1, u] * (1 - across) + self.points[v + 1, u + 1] * across
        return np.asarray(top * (1 - down) + bottom * down)

    def sample(self, picture: Picture, cell: int, margin: int = 0) -> Picture:
        """The grid made square, at `cell` pixels a cell, with `margin` whole cells of its surroundings on each side.

        What lies outside the picture repeats the picture's edge.
        """
        return resampled(*self.maps(picture, cell, margin))

    def maps(self, picture: Picture, cell: int, margin: int = 0) -> tuple[Picture, Floats, Floats]:
        """The patch of the picture that `sample` reads, and the x and the y there of each of its pixels."""
        ringed = self.part(*(range(-margin, count + margin) for count in self.shape))
        patch, knots = _patch_around(picture, ringed.points, self._shrink(cell))
        down, across = (_blend_matrix(n, cell, gap) for n, gap in zip(ringed.shape, self.gap[::-1], strict=True))
        x, y = (down @ knots[..., axis].astype(np.float32) @ across.T for axis in (0, 1))
        return patch, x, y

    def sample_windows(
        self, picture: Picture, origins: Floats, shape: tuple[int, int], cell: float, in_grey: bool = False
    ) -> Picture:
        """Small parts of the grid, each `shape` pixels from its origin (u, v), stacked one below the other."""
        height, width = shape
        extents = np.array([[[0, 0], [width, 0]], [[0, height], [width, height]]]) / cell
        corners = origins[:, None, None] + extents
        centres = np.floor(corners.mean(axis=(1, 2), keepdims=True)) + 0.5  # of the cell that each lies in
        corners = corners + (centres - corners) * self.gap
        patch, knots = _patch_around(picture, self.to_picture(corners), self._shrink(cell), in_grey)
        down, across = _blend_matrix(1, height), _blend_matrix(1, width).T
        x, y = ((down @ knots[..., axis].astype(np.float32)).reshape(-1, 2) @ across for axis in (0, 1))
        return resampled(patch, x, y)

    def _shrink(self, cell: float) -> float:
        return self.cell_pixels * (1 - max(self.gap)) / cell


def resampled(patch: Picture, x: Floats, y: Floats) -> Picture:
    return cv2.remap(patch, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _lattice(down: Floats, across: Floats) -> Floats:
    """The grid points (u, v) at these rows and columns."""
    points = np.empty((len(down), len(across), 2), np.float32)
    points[..., 0], points[..., 1] = across, down[:, None]
    return points


@lru_cache(maxsize=32)
def _blend_matrix(cells: int, cell: int, gap: float = 0) -> Floats:
    """Weights (pixels, knots) that interpolate linearly between knots `cell` pixels apart, skipping the gaps."""
    centres = (np.arange(cells * cell, dtype=np.float32) + 0.5) / cell
    centres += gap * (0.5 - centres % 1)
    return np.asarray(np.maximum(0, 1 - np.abs(centres[:, None] - np.arange(cells + 1, dtype=np.float32))))


def _patch_around(picture: Picture, knots: Floats, shrink: float, in_grey: bool = False) -> tuple[Picture, Floats]:
    """The part of the picture under the knots, averaged down so that sampling it skips no hairline."""
    extent = np.array(picture.shape[1::-1])
    low = np.clip(np.floor(knots.reshape(-1, 2).min(axis=0)).astype(int) - 2, 0, extent - 1)
    high = np.clip(np.ceil(knots.reshape(-1, 2).max(axis=0)).astype(int) + 3, low + 1, extent)
    patch, knots = picture[low[1] : high[1], low[0] : high[0]], knots - low
    if in_grey:
        patch = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    # Halving is OpenCV's fast path, and even sides keep it there.
    while shrink >= 2 and min(patch.shape[:2]) >= 4:
        height, width = patch.shape[0] // 2, patch.shape[1] // 2
        patch = cv2.resize(patch[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        knots, shrink = (knots + 0.5) / 2 - 0.5, shrink / 2
    if shrink > 1.15:
        patch = cv2.GaussianBlur(patch, (3, 3), 0.35 * shrink)
    return patch, knots
