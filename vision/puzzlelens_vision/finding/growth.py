"""Grows a lattice from one tile, a ring of cells at a time, for as long as the printed lines carry on.

Growth is generous: it may take in a banner or a caption beside the grid, which `extent` then leaves out.
"""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import Lattice, cell_axes, extended, snap
from puzzlelens_vision.finding.pyramid import Pyramid

LARGEST_GRID = 9
MOST_CELLS = 12  # along one side; enough to tell a larger lattice from a grid with something joined to it
GROWING_REACH = 0.2  # cells
DIVIDING_REACH = 0.08  # cells
LEAST_RUNGS = 0.3  # the share of the lines that must run on into a new row; it is low where only cages are drawn
FAINTEST_RUNG = 0.1  # of the strength of the lattice's light lines
LEAST_DIVIDERS = 0.6  # how often lines through the cells must show, against those around them, for a finer lattice


def grow(pyramid: Pyramid, tile: Floats) -> Lattice:
    """The lattice of cells that a tile (4, 2) belongs to, whether the tile is one cell or a block of them."""
    lattice = _spread(pyramid, snap(pyramid, tile[[[0, 1], [3, 2]]].astype(np.float64), GROWING_REACH))
    while (finer := _divided(pyramid, lattice)) is not None:
        lattice = _spread(pyramid, finer)
    return lattice


def _spread(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    while is_sound(lattice.points):
        ringed = snap(pyramid, extended(lattice.points), GROWING_REACH)
        faintest = max(ringed.noise, FAINTEST_RUNG * lattice.strength(0.25))
        grown = ringed.part(_rows_to_keep(ringed, faintest), _rows_to_keep(ringed.transposed, faintest))
        if grown.shape == lattice.shape or max(grown.shape) > MOST_CELLS:
            return grown
        lattice = grown
    return lattice


def is_sound(points: Floats) -> bool:
    """Whether every cell is still the right way round, and none has collapsed."""
    across, down = points[:-1, 1:] - points[:-1, :-1], points[1:, :-1] - points[:-1, :-1]
    areas = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    return bool(areas.min() > max(16, 0.1 * areas.max()))


def _rows_to_keep(ringed: Lattice, faintest: float) -> range:
    def carries_on(row: int) -> bool:
        rungs, rail = ringed.down[row, 1:-1], ringed.across[row, 1:-1]
        count = np.count_nonzero(rungs > faintest)
        if count >= max(2, LEAST_RUNGS * np.count_nonzero(~np.isnan(rungs))):
            return True
        # A row of few long cages has few rungs, but they close it off: at one end while the lattice is small, or both.
        is_closed = (rail > faintest).mean() >= 0.5
        return bool(is_closed and (count >= 1 if len(rungs) <= 3 else rungs[0] > faintest and rungs[-1] > faintest))

    return range(0 if carries_on(0) else 1, ringed.shape[0] - (0 if carries_on(-1) else 1))


def _divided(pyramid: Pyramid, lattice: Lattice) -> Lattice | None:
    """A finer lattice, if lines run through the cells of this one nearly as regularly as around them."""
    if not is_sound(lattice.points):
        return None
    width, height = np.linalg.norm(cell_axes(lattice.points), axis=1)
    rows, columns = lattice.shape
    splits = [
        (down, across)
        for down in range(1, (LARGEST_GRID + 1) // rows + 1)
        for across in range(1, (LARGEST_GRID + 1) // columns + 1)
        if down * across > 1
        and min(down, across) <= 3
        and max(down, across) <= 4
        and 0.75 < (height / down) / (width / across) < 1.33
    ]
    for down, across in sorted(splits, reverse=True):
        points = _split_rows(_split_rows(lattice.points, down).swapaxes(0, 1), across).swapaxes(0, 1)
        finer = snap(pyramid, points, DIVIDING_REACH)
        if _has_dividers(finer, across) and _has_dividers(finer.transposed, down):
            return finer
    return None


def _split_rows(points: Floats, parts: int) -> Floats:
    places = np.arange((len(points) - 1) * parts + 1)[:, None] / parts
    return np.tensordot(np.maximum(0, 1 - np.abs(places - np.arange(len(points)))), points, axes=1)


def _has_dividers(finer: Lattice, parts: int) -> bool:
    """Whether each of the `parts - 1` new lines down every old cell shows often enough."""
    shown = (finer.down > finer.noise).mean(axis=0)
    return all(shown[part::parts].mean() >= LEAST_DIVIDERS * shown[::parts].mean() for part in range(1, parts))
