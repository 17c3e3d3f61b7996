"""Grows a lattice from one tile, a ring of cells at a time, for as long as the printed lines carry on.

The edges that lead into a new row are its rungs. Growth may take in a banner or a caption beside the
grid, which `extent` then leaves out.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import (
    LARGEST_GRID,
    USUAL_GRID,
    Lattice,
    cell_aspect,
    extended,
    is_sound,
    is_square,
    split,
)
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import NEAR, snap

MAX_CELLS = LARGEST_GRID + 2  # along one side; enough to tell a larger lattice from a grid with something joined to it
UNBROKEN = 0.75  # the continuity of lines that are well followed
BROKEN = 0.4  # the continuity under which a lattice has strayed into text or a picture
MIN_RUNGS = 0.5  # the share of the lines that must run on into a new row
MIN_RUNGS_WITH_FRAME = 0.3  # the share that will do if the frame is among them
CLOSED = 0.4  # the share of a new row's far side that must be drawn for it to count as a border
SAME_LINE = 0.4  # of a line's strength, for it to be the same line running on
ALIKE = 0.65  # of the strength of the heavier borders, for the lighter ones of a large Sudoku's boxes
MIN_DIVIDERS = 0.5  # how often lines through the cells must show, against those around them, for a finer lattice

# The rows and columns of cells that a tile may turn out to hold. One tile alone is too little to tell 2×2 cells from
# a cell crossed by arrows or show-through.
BOXES = ((3, 3), (3, 2), (2, 3), (2, 1), (1, 2))
BLOCKS = (*BOXES, (2, 2), (3, 1), (1, 3))
LONG_BOXES = ((2, 5), (5, 2))
LARGE_BOXES = ((4, 4), (3, 4), (4, 3))


def grow(pyramid: Pyramid, tile: Floats) -> Lattice:
    """The lattice of cells that a tile (4, 2) belongs to, whether the tile is one cell or a block of them."""
    corners = tile[[[0, 1], [3, 2]]].astype(np.float64)
    seed = snap(pyramid, _squared(corners))
    # Such a box is no whole number of squares.
    long_boxes = [
        (down, across) for down, across in LONG_BOXES if is_square(cell_aspect(corners) * down / across, 1.12)
    ]
    cells = _divided(pyramid, snap(pyramid, corners), long_boxes) if long_boxes else None
    cells = cells or _divided(pyramid, seed, BOXES)
    lattice = _spread(pyramid, cells or seed)
    finer = _finer(pyramid, lattice, was_divided=cells is not None) if lattice.shape != seed.shape else None
    return lattice if finer is None else _spread(pyramid, finer)


def grow_on(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """The lattice of cells that this one is a part of, whether its own are cells or blocks of them."""
    return _spread(pyramid, _finer(pyramid, lattice, was_divided=False) or lattice)


def _finer(pyramid: Pyramid, lattice: Lattice, was_divided: bool) -> Lattice | None:
    """The finest lattice within this one. Large grids are rare, so they are tried only with a reason.

    That is a poor fit, or tiles that were blocks of cells: a block may have been divided into too few.
    """
    rows, columns = lattice.shape
    may_be_large = rows == columns > 1 and (was_divided or lattice.continuity < UNBROKEN)
    finer = _divided(pyramid, lattice, _blocks_of(lattice), LARGEST_GRID if may_be_large else USUAL_GRID)
    return finer and (_finer(pyramid, finer, was_divided=True) or finer)


def _blocks_of(lattice: Lattice) -> Sequence[tuple[int, int]]:
    """A large Sudoku's boxes are as many cells wide as there are boxes down, and their borders are all alike."""
    box = lattice.shape[::-1]
    are_alike = lattice.strength(0.1) > ALIKE * lattice.strength(0.8)
    return (box, *BLOCKS) if box in LARGE_BOXES and are_alike else BLOCKS


def _squared(corners: Floats) -> Floats:
    """The crossings of a tile, taking a long one for a cage of several cells."""
    aspect = cell_aspect(corners)
    return split(corners, max(1, int(1 / aspect + 0.25)), max(1, int(aspect + 0.25)))


def _spread(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    while is_sound(lattice.points):
        ringed = snap(pyramid, extended(lattice.points))
        faintest = max(ringed.noise, lattice.faintest)
        grown = ringed.part(_rows_to_keep(ringed, faintest), _rows_to_keep(ringed.transposed, faintest))
        if grown.shape == lattice.shape or ringed.continuity < BROKEN:
            return grown
        lattice = grown
    return lattice


def _rows_to_keep(ringed: Lattice, faintest: float) -> range:
    """The old rows of a lattice that has a new ring of cells, and those of the two new rows that are really there."""

    def carries_on(row: int, old_row: int) -> bool:
        rungs, far_side = ringed.down[row, 1:-1], ringed.across[row, 1:-1]
        count, in_view = np.count_nonzero(rungs > faintest), np.count_nonzero(~np.isnan(rungs))
        if count >= max(2, MIN_RUNGS * in_view):
            return True
        were_drawn = ringed.down[old_row, 1:-1] > faintest
        if np.count_nonzero(were_drawn) > 2 and (rungs[were_drawn] > faintest).all():  # few, as between boxes, but all
            return True
        # Where only cages are drawn, rungs are few, but the frame runs on and a border closes the row.
        is_closed = np.count_nonzero(far_side > faintest) >= CLOSED * len(far_side)
        if len(rungs) <= 3:
            return bool(is_closed and count)
        frame_runs_on = (rungs[[0, -1]] > np.maximum(faintest, SAME_LINE * ringed.down[old_row, [1, -2]])).all()
        return bool(frame_runs_on and (is_closed or count >= MIN_RUNGS_WITH_FRAME * in_view))

    rows = ringed.shape[0]
    if rows - 2 > MAX_CELLS:
        return range(1, rows - 1)
    return range(0 if carries_on(0, 1) else 1, rows if carries_on(-1, -2) else rows - 1)


def _divided(
    pyramid: Pyramid, lattice: Lattice, splits: Sequence[tuple[int, int]], largest: int = USUAL_GRID
) -> Lattice | None:
    """A finer lattice, if lines run through the cells of this one nearly as regularly as around them."""
    if not is_sound(lattice.points):
        return None
    (rows, columns), aspect = lattice.shape, cell_aspect(lattice.points)
    for down, across in splits:
        fits = max(rows * down, columns * across) <= largest or (rows, columns) == (across, down)
        if fits and is_square(aspect * down / across):
            finer = snap(pyramid, split(lattice.points, down, across), NEAR)
            if _has_dividers(finer, across) and _has_dividers(finer.transposed, down) and not finer.is_doubled:
                return finer
    return None


def _has_dividers(finer: Lattice, parts: int) -> bool:
    """Whether each of the `parts - 1` new lines down every old cell shows often enough."""
    shown = (finer.down > finer.noise).mean(axis=0)
    old = shown[parts:-1:parts] if len(shown) > parts + 1 else shown[::parts]  # the frame only if there is no other
    return all(shown[part::parts].mean() >= MIN_DIVIDERS * max(old.mean(), 0.5) for part in range(1, parts))
