"""The search over a whole picture: which scales to look at, which tiles to grow, and which grids to keep."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.extent import Grid, grid_in
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import cell_side
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import Figure, find_figures, tile_sides

FIRST_LOOK_PIXELS = 1_000_000
SMALL_CELL = 16  # pixels at the first look; beside such grids there may be smaller ones that it missed
MOST_OF_THE_PICTURE = 0.2  # grids that cover this share of a picture are what it was taken for
FAILURES_PER_FIGURE = 4
FAILURES_PER_LOOK = 24


def find_grids(picture: Picture, size: int | None = None, deadline: Deadline = NEVER) -> list[Grid]:
    """Every grid of 3×3 to 9×9 cells, or only those of `size`, in no order; at the deadline, those found so far."""
    grids: list[Grid] = []
    for pyramid, level in _looks(Pyramid.of(picture), grids):
        if deadline.seconds_left <= 0:
            break
        failures = 0
        for figure in find_figures(pyramid.grey(level), 2**level):
            for grid in _attempts(pyramid, figure, grids):
                if grid is None:
                    failures += 1
                else:
                    _keep(grid, grids)
                if deadline.seconds_left <= 0:
                    break
            if failures >= FAILURES_PER_LOOK or deadline.seconds_left <= 0:
                break
    return [grid for grid in grids if size in (None, grid.mesh.size) or grid.cut_off]


def _looks(pyramid: Pyramid, grids: list[Grid]) -> Iterator[tuple[Pyramid, int]]:
    """The inks and levels to search, for as long as the grids found so far leave reason to."""
    first = pyramid.level_within(FIRST_LOOK_PIXELS)

    def is_explained() -> bool:
        covered = sum(_area(grid) for grid in grids if not grid.cut_off and grid.mesh.size > 3)
        return covered >= MOST_OF_THE_PICTURE * pyramid.levels[0].size

    for inked in (pyramid, pyramid.inverted()):
        if not is_explained():
            yield inked, first
        if not is_explained() and first + 1 < len(pyramid.levels):
            yield inked, first + 1
    if first > 0 and all(grid.mesh.cell_pixels < SMALL_CELL * 2**first for grid in grids):
        yield pyramid, first - 1


def _attempts(pyramid: Pyramid, figure: Figure, grids: list[Grid]) -> Iterator[Grid | None]:
    """What comes of growing the figure's tiles, passing over those that an earlier lattice accounts for."""
    tiles = figure.tiles
    for grid in grids:
        tiles = tiles[~_within(grid.mesh.points, tiles)]
    failures = 0
    while len(tiles) and failures < FAILURES_PER_FIGURE:
        lattice = grow(pyramid, tiles[0])
        grid = grid_in(pyramid, lattice)
        yield grid
        tiles = tiles[1:]
        if grid is None:
            failures += 1
            alike = np.abs(np.log(tile_sides(tiles) / (cell_side(lattice.points) + 1e-9))) < 0.3
            tiles = tiles[~(_within(lattice.points, tiles) & alike)]
        else:
            tiles = tiles[~_within(grid.mesh.points, tiles)]


def _within(points: Floats, tiles: Floats) -> Floats:
    """Which tiles have their centres inside the lattice with these crossings."""
    hull = cv2.convexHull(points.reshape(-1, 2).astype(np.float32))[:, 0]
    sides, to_centres = np.roll(hull, -1, axis=0) - hull, tiles.mean(axis=1)[:, None] - hull
    return np.asarray((sides[:, 0] * to_centres[..., 1] >= sides[:, 1] * to_centres[..., 0]).all(axis=1))


def _keep(grid: Grid, grids: list[Grid]) -> None:
    """Adds a grid. Of grids that overlap, the one with most cells stays: the others are its boxes or its parts."""
    rivals = [other for other in grids if _overlap(grid, other) > 0.3 * min(_area(grid), _area(other))]
    if all(grid.mesh.size > rival.mesh.size for rival in rivals):
        grids[:] = [other for other in grids if other not in rivals] + [grid]


def _area(grid: Grid) -> float:
    return float(cv2.contourArea(grid.mesh.corners.astype(np.float32)))


def _overlap(first: Grid, second: Grid) -> float:
    return float(cv2.intersectConvexConvex(*(grid.mesh.corners.astype(np.float32) for grid in (first, second)))[0])
