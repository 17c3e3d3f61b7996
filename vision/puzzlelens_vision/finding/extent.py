"""Decides which square of a grown lattice is the grid, if any is, and whether the picture holds all of it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.boxes import cells_of_boxes
from puzzlelens_vision.finding.clipping import completed, is_cut_off, share_in_view
from puzzlelens_vision.finding.growth import GROWING_REACH, LARGEST_GRID
from puzzlelens_vision.finding.lattice import (
    Lattice,
    cell_aspect,
    cell_axes,
    cell_side,
    extended,
    is_evenly_spaced,
    is_sound,
    is_square,
)
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import snap
from puzzlelens_vision.mesh import Mesh

SMALLEST_GRID = 3
FINAL_REACH = 0.2  # cells
OFF_PITCH = 0.12  # cells
FRAME_WORTH = 1.2  # of an edge of a square's frame, where a drawn edge inside it is worth 0.5
LIKE_THE_GRID = 0.7  # a row with this share of the grid's rungs belongs to it
LEAST_DRAWN = 0.35  # of a grid's inner edges; cage borders alone are about half
LONGEST_CELL = 2.2  # times its width, under the steepest perspective
LEAST_CONTINUITY = 0.6
LEAST_IN_VIEW = 0.4  # of a cut-off grid's cells; less is a neighbour that strayed into the picture


@dataclass(frozen=True)
class Grid:
    """A square grid. Of one that is cut off, the size and the part of the mesh out of view are guesses."""

    mesh: Mesh
    cut_off: bool = False


@dataclass(frozen=True)
class Candidate:
    """A grid, and the lattice that was seen of it."""

    grid: Grid
    seen: Lattice


def candidate_in(pyramid: Pyramid, lattice: Lattice) -> Candidate | None:
    if min(lattice.shape) < 2 or not is_sound(lattice.points):
        return None
    if min(lattice.shape) >= SMALLEST_GRID:
        lattice = lattice.part(*_extent(lattice))
    if max(lattice.shape) > LARGEST_GRID:
        return None
    seen = snap(pyramid, _with_own_frame(pyramid, lattice.points), FINAL_REACH)
    if not is_like_a_grid(seen):
        return None
    points = cells_of_boxes(pyramid, seen)
    is_oblong = points is None and seen.shape[0] != seen.shape[1]
    if points is None:
        points = completed(pyramid, seen) if is_oblong else seen.points
    if points is None or len(points) <= SMALLEST_GRID or share_in_view(pyramid, points) < LEAST_IN_VIEW:
        return None
    upright = max((Mesh(points).turned(quarters) for quarters in range(4)), key=_uprightness)
    return Candidate(Grid(upright, is_oblong or is_cut_off(pyramid, seen)), seen)


def is_like_a_grid(lattice: Lattice) -> bool:
    return (
        lattice.continuity >= LEAST_CONTINUITY
        and lattice.share_drawn >= LEAST_DRAWN
        and is_sound(lattice.points)
        and is_square(cell_aspect(lattice.points), LONGEST_CELL)
        and is_evenly_spaced(lattice.points)
        and not lattice.is_doubled
    )


def merit(lattice: Lattice) -> float:
    """How much of the ink a lattice explains: its drawn edges, less a little for each blank one."""
    return (lattice.down.size + lattice.across.size) * (lattice.share_drawn - 0.3) * lattice.continuity**2


def _with_own_frame(pyramid: Pyramid, points: Floats) -> Floats:
    """The crossings, with any side that growth drew to a rule beside the grid brought back to the cells' pitch."""
    if min(points.shape[:2]) <= SMALLEST_GRID:
        return points
    regular = extended(points[1:-1, 1:-1])
    if np.abs(regular - points).max() < OFF_PITCH * cell_side(points):
        return points
    return snap(pyramid, regular, GROWING_REACH).points


def _extent(lattice: Lattice) -> tuple[range, range]:
    """The rows and columns that belong together. They need not make a square."""
    rows, columns = _best_square(lattice)
    all_rows, all_columns = _all_rows(lattice, rows, columns), _all_rows(lattice.transposed, columns, rows)
    # One ruled row outside a frame, or beyond the largest grid, is a legend or a keypad.
    has_one_more = len(all_rows) + len(all_columns) == 2 * len(rows) + 1
    if has_one_more and (len(rows) == LARGEST_GRID or _is_framed(lattice.part(rows, columns))):
        return rows, columns
    return all_rows, all_columns


def _is_framed(square: Lattice) -> bool:
    """Whether a line heavier than the light ones goes evenly all round."""
    frame = np.concatenate([square.down[:, [0, -1]].ravel(), square.across[[0, -1]].ravel()])
    return bool(frame.min() > max(1.3 * square.strength(0.2), 0.5 * frame.max()))


def _best_square(lattice: Lattice) -> tuple[range, range]:
    """The rows and columns of the square that has most edges drawn within it and a heavy frame all round."""
    heavy, usual = lattice.strength(0.85), lattice.share_drawn

    def scores(view: Lattice, size: int) -> tuple[Floats, Floats]:
        """For each place of the square: the worth of the lines down it, and the heaviness of its two sides."""
        worth = np.where(np.isnan(view.down), 0, (view.down > lattice.faintest) - usual / 2)
        inner = sliding_window_view(worth[:, 1:-1], (size, size - 1)).sum(axis=(2, 3))
        heaviness = np.minimum(np.nan_to_num(view.down / heavy, nan=0.7), 1)
        sides = sliding_window_view(heaviness, size, axis=0).mean(axis=2)
        return inner, np.stack([sides[:, :-size], sides[:, size:]])

    squares = []
    for size in range(SMALLEST_GRID, min(*lattice.shape, LARGEST_GRID) + 1):
        (down, left_right), (across, top_bottom) = scores(lattice, size), scores(lattice.transposed, size)
        sides = np.concatenate([left_right, top_bottom.swapaxes(1, 2)])
        score = down + across.T + FRAME_WORTH * size * (3 * sides.min(axis=0) + sides.mean(axis=0))
        squares.append((score.max(), size, *divmod(int(score.argmax()), score.shape[1])))
    _, size, top, left = max(squares)
    return range(top, top + size), range(left, left + size)


def _all_rows(lattice: Lattice, rows: range, columns: range) -> range:
    """The square's rows, and those above and below into which its lines and its frame run on."""
    square = lattice.part(rows, columns)
    band = lattice.part(range(lattice.shape[0]), columns)
    sides = np.sort(np.nan_to_num(square.down[:, [0, -1]]), axis=0)[len(rows) // 3]
    seen = np.count_nonzero(~np.isnan(band.down[:, 1:-1]), axis=1)
    rungs = np.count_nonzero(band.down[:, 1:-1] > square.faintest, axis=1) / np.maximum(seen, 1)
    belongs = (rungs >= LIKE_THE_GRID * square.share_drawn) & ~(band.down[:, [0, -1]] < 0.4 * sides).all(axis=1)
    above, below = (int(np.cumprod(run).sum()) for run in (belongs[: rows.start][::-1], belongs[rows.stop :]))
    return range(rows.start - above, rows.stop + below)


def _uprightness(mesh: Mesh) -> float:
    axes = cell_axes(mesh.points)
    return float(np.trace(axes / np.linalg.norm(axes, axis=1, keepdims=True)))
