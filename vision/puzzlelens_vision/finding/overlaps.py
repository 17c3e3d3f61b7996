"""Finding Sudokus that share boxes. Ordinary growth stops where most lines end; here a few cells keep it going."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.clipping import MAX_LOST_CORNER
from puzzlelens_vision.finding.grids import FoundGrid, Overlap
from puzzlelens_vision.finding.growth import BROKEN
from puzzlelens_vision.finding.lattice import MIN_CONTINUITY, USUAL_GRID, Lattice, cell_side, extended, is_sound
from puzzlelens_vision.finding.proposals import Proposal, upright
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import NEAR, snap
from puzzlelens_vision.mesh import Mesh

SIZES = {9: 3, 6: 1}  # of the grids, and the step between the places where one may begin
MAX_SIDE = 33  # cells, of the bounding rectangle
RUN = 3  # cells side by side that show a new row to be real
MIN_DRAWN = 0.8  # the share of a grid's edges that must be drawn; tints and glare hide some
MIN_DRAWN_RIM = 0.7  # the same, for each of its outer rows and columns
MIN_DRAWN_BLOCK = 0.55  # the same, for each block of 3×3 cells in it
MAX_LIGHT_RATIO = 0.8  # of light lines to heavy ones; a rectangle with more even lines is a table
MAX_STRAY = 0.06  # cells outside all the grids, for each inside


def overlap_in(pyramid: Pyramid, whole: Lattice) -> Proposal | None:
    """The overlap that a lattice from `grown_on_a_few_cells` forms, or None."""
    if whole.continuity < MIN_CONTINUITY:  # a texture has short lines everywhere
        return None
    for size, step in SIZES.items():
        if min(whole.shape) >= size and (origins := _origins(whole, size, step)):
            break
    else:
        return None
    cells = np.zeros(whole.shape, bool)
    for top, left in origins:
        cells[top : top + size, left : left + size] = True
    if np.count_nonzero((_cell_likeness(whole) == 1) & _are_in_view(whole) & ~cells) > MAX_STRAY * cells.sum():
        return None
    (top, left), (bottom, right) = np.min(origins, axis=0), np.max(origins, axis=0) + size
    seen, cells = whole.part(range(top, bottom), range(left, right)), cells[top:bottom, left:right]
    is_a_table = cells.all() and (size < USUAL_GRID or seen.strength(0.1) > MAX_LIGHT_RATIO * seen.strength(0.85))
    return _proposal(pyramid, seen, Overlap(size, cells)) if _must_overlap(cells, size) and not is_a_table else None


def grown_on_a_few_cells(pyramid: Pyramid, lattice: Lattice) -> Lattice:
    """The lattice grown for as long as a few whole cells carry on."""
    while is_sound(lattice.points) and max(lattice.shape) <= MAX_SIDE:
        ringed = snap(pyramid, extended(lattice.points))
        cells = _cell_likeness(ringed) * _are_in_view(ringed)
        grown = ringed.part(_rows_to_keep(cells), _rows_to_keep(cells.T))
        if grown.shape == lattice.shape or ringed.continuity < BROKEN:
            return grown
        lattice = grown
    return lattice


def _rows_to_keep(cells: Floats) -> range:
    """The old rows, and each new one that has a few whole cells side by side, or a longer run of faint ones."""
    ends = cells[[0, -1]]
    has_whole = sliding_window_view(ends == 1, RUN + 1, axis=1).sum(axis=-1).max(axis=1) >= RUN
    first, last = has_whole | (sliding_window_view(ends, 2 * RUN, axis=1).mean(axis=-1).max(axis=1) >= MIN_DRAWN)
    return range(0 if first else 1, len(cells) if last else len(cells) - 1)


def _sides_drawn(lattice: Lattice) -> Floats:
    """The share of each cell's four sides. A frame along the picture's edge may be out of view."""
    down, across = (~(edges <= lattice.faintest) for edges in (lattice.down, lattice.across))
    return np.asarray(np.mean([down[:, :-1], down[:, 1:], across[:-1], across[1:]], axis=0))


def _cell_likeness(lattice: Lattice) -> Floats:
    """From 0 to 1 for each place. Three sides make a whole cell, since the outer border may not be printed."""
    return np.asarray(np.minimum(_sides_drawn(lattice) / 0.75, 1))


def _are_in_view(lattice: Lattice) -> Floats:
    down, across = lattice.down[:, :-1] + lattice.down[:, 1:], lattice.across[:-1] + lattice.across[1:]
    return np.asarray(~(np.isnan(down) & np.isnan(across)))


def _origins(lattice: Lattice, size: int, step: int) -> list[tuple[int, int]]:
    """The top left cells of whole grids of that size, at the offset (modulo `step`) that fits the most."""
    drawn = _cell_likeness(lattice)
    blocks = sliding_window_view(sliding_window_view(drawn, (RUN, RUN)).mean(axis=(2, 3)), (size - RUN + 1,) * 2)
    squares = sliding_window_view(drawn, (size, size))
    rims = np.min([squares[:, :, [0, -1]].mean(axis=3), squares[..., [0, -1]].mean(axis=2)], axis=(0, 3))
    shares = squares.mean(axis=(2, 3))
    are_whole = (shares >= MIN_DRAWN) & (rims >= MIN_DRAWN_RIM) & (blocks.min(axis=(2, 3)) >= MIN_DRAWN_BLOCK)
    worth = np.where(are_whole, shares - MIN_DRAWN, 0)
    top, left = max(product(range(step), repeat=2), key=lambda at: worth[at[0] :: step, at[1] :: step].sum())
    return [(top + step * row, left + step * column) for row, column in np.argwhere(are_whole[top::step, left::step])]


def _must_overlap(cells: Floats, size: int) -> bool:
    """Whether it is neither one square, perhaps with a few lines lost, nor whole grids side by side."""
    rows, columns = cells.shape
    return not (rows == columns and (cells.all() or rows <= USUAL_GRID)) and not _can_be_tiled(cells.copy(), size)


def _can_be_tiled(cells: Floats, size: int) -> bool:
    while cells.any():
        top, left = np.argwhere(cells)[0]
        square = cells[top : top + size, left : left + size]
        if square.sum() < size**2:
            return False
        square[:] = False
    return True


def _proposal(pyramid: Pyramid, seen: Lattice, overlap: Overlap) -> Proposal:
    seen = snap(pyramid, seen.points, NEAR)
    centres = (seen.points[:-1, :-1] + seen.points[1:, 1:])[overlap.cells] / 2
    is_cut_off = pyramid.depth_inside(centres).min() < (0.5 - MAX_LOST_CORNER / 2) * cell_side(seen.points)
    mesh = upright(Mesh(seen.points))
    quarters = next(k for k in range(4) if np.array_equal(np.rot90(seen.points, k), mesh.points))
    overlap = overlap._replace(cells=np.rot90(overlap.cells, quarters))
    return Proposal(FoundGrid(mesh, "cut-off" if is_cut_off else None, overlap=overlap), seen)
