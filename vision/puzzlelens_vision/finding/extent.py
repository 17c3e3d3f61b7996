"""Decides which square of a grown lattice is the grid, if any is, and whether the picture holds all of it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.growth import LARGEST_GRID, MOST_CELLS, is_sound
from puzzlelens_vision.finding.lattice import Lattice, cell_axes, cell_side, extended, snap
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.mesh import Mesh

SMALLEST_GRID = 3
FINAL_REACH = 0.1  # cells
FAINTEST_EDGE = 0.25  # of the strength of the lattice's light lines; show-through is fainter
FIRM = 0.7  # a row that is this much like the others cannot be left out of the grid
LEAST_SHOWN = 0.45  # of a grid's edges; cage borders alone are more than half
LONGEST_CELL = 2.2  # times its width, under the steepest perspective
AT_THE_EDGE = 0.3  # cells; with less room than this beyond a line, nothing shows whether the grid goes on
MOST_LOST_SIDE = 0.15  # cells of a whole side that may lie outside the picture
MOST_LOST_CORNER = 0.5  # cells
LEAST_IN_VIEW = 0.4  # of a cut-off grid's cells; less is a neighbour that strayed into the picture


@dataclass(frozen=True)
class Grid:
    """A square grid. Of one that is cut off, the size and the part of the mesh out of view are guesses."""

    mesh: Mesh
    cut_off: bool = False


def grid_in(pyramid: Pyramid, lattice: Lattice) -> Grid | None:
    if min(lattice.shape) < 2 or max(lattice.shape) > MOST_CELLS or not is_sound(lattice.points):
        return None
    faintest = max(lattice.noise, FAINTEST_EDGE * lattice.strength(0.25))
    rows, columns = _Rows.of(lattice, faintest), _Rows.of(lattice.transposed, faintest)
    square = _best_square(rows, columns)
    if square and rows.end_with(square[0]) and columns.end_with(square[1]):
        whole = snap(pyramid, lattice.part(*square).points, FINAL_REACH)
        if not _is_like_a_grid(whole):
            return None
        return _in_view(pyramid, whole.points, cut_off=_is_partly_lost(pyramid, whole.points))
    if not (rows.firm and columns.firm):
        return None
    seen = lattice.part(rows.firm, columns.firm)
    if _is_like_a_grid(seen) and (points := _completed(pyramid, seen)) is not None:
        return _in_view(pyramid, points, cut_off=True)
    return None


@dataclass(frozen=True)
class _Rows:
    """What the ink says about a lattice's rows, each measure from 0 to 1."""

    likeness: Floats  # for each row: are its rungs as many and as strong as the others'?
    shown: Floats  # for each line between rows: how much of it is drawn?
    heaviness: Floats  # for each line: is it heavy from end to end, as a frame is?

    @classmethod
    def of(cls, lattice: Lattice, faintest: float) -> _Rows:
        seen = np.maximum(np.count_nonzero(~np.isnan(lattice.down), axis=1), 1)
        count = np.count_nonzero(lattice.down > faintest, axis=1) / seen
        strength = np.nansum(lattice.down, axis=1) / seen
        likeness = np.minimum(count / (np.median(count) + 1e-9), 2 * strength / (np.median(strength) + 1e-9))
        heaviness = np.quantile(np.nan_to_num(lattice.across), 0.3, axis=1) / lattice.strength(0.85)
        return cls(np.minimum(likeness, 1), (lattice.across > faintest).mean(axis=1), np.minimum(heaviness, 1))

    @property
    def firm(self) -> range:
        firm = np.flatnonzero(self.likeness >= FIRM)
        return range(firm[0], firm[-1] + 1) if len(firm) else range(0)

    def best_run(self, length: int) -> tuple[float, range]:
        """The run of so many rows that is most like a grid, and its score."""
        gains = np.convolve(self.likeness - 0.5, np.ones(length), mode="valid")
        ends = 0.25 * self.shown + 0.35 * self.heaviness
        scores = gains + ends[:-length] + ends[length:]
        start = int(scores.argmax())
        return float(scores[start]), range(start, start + length)

    def end_with(self, run: range) -> bool:
        """Whether the grid can end where the run does: the rows beyond are unlike it, or are one row outside a frame."""

        def can_end(line: int, beyond: Floats) -> bool:
            is_frame = self.heaviness[line] > 0.7 and self.heaviness[line] > 1.3 * np.median(self.heaviness)
            return np.count_nonzero(beyond >= FIRM) <= is_frame

        return can_end(run.start, self.likeness[: run.start]) and can_end(run.stop, self.likeness[run.stop :])


def _best_square(rows: _Rows, columns: _Rows) -> tuple[range, range] | None:
    sizes = range(SMALLEST_GRID, min(len(rows.likeness), len(columns.likeness), LARGEST_GRID) + 1)
    runs = [(rows.best_run(size), columns.best_run(size)) for size in sizes]
    if not runs:
        return None
    (_, down), (_, across) = max(runs, key=lambda pair: pair[0][0] + pair[1][0])
    return down, across


def _is_like_a_grid(lattice: Lattice) -> bool:
    width, height = np.linalg.norm(cell_axes(lattice.points), axis=1)
    inner = np.concatenate([lattice.down[:, 1:-1].ravel(), lattice.across[1:-1].ravel()])
    shown = np.count_nonzero(inner > lattice.noise) / max(np.count_nonzero(~np.isnan(inner)), 1)
    return bool(shown >= LEAST_SHOWN and max(width, height) <= LONGEST_CELL * min(width, height))


def _is_partly_lost(pyramid: Pyramid, points: Floats) -> bool:
    lost = -pyramid.depth_inside(points) / cell_side(points)
    sides = (lost[0], lost[-1], lost[:, 0], lost[:, -1])
    return bool(lost.max() > MOST_LOST_CORNER or max(side.mean() for side in sides) > MOST_LOST_SIDE)


def _completed(pyramid: Pyramid, seen: Lattice) -> Floats | None:
    """The crossings of a square lattice of which this oblong one is the part in view, if it can be that."""
    rows, columns = seen.shape
    if rows > columns:
        points = _completed(pyramid, seen.transposed)
        return None if points is None else points.swapaxes(0, 1)
    top, bottom = pyramid.depth_inside(seen.points[[0, -1]]).mean(axis=1) / cell_side(seen.points)
    if not SMALLEST_GRID <= columns <= LARGEST_GRID or min(top, bottom) > AT_THE_EDGE:
        return None
    return extended(seen.points, (columns - rows, 0) if top < bottom else (0, columns - rows), (0, 0))


def _in_view(pyramid: Pyramid, points: Floats, cut_off: bool) -> Grid | None:
    centres = (points[:-1, :-1] + points[1:, 1:]) / 2
    if (pyramid.depth_inside(centres) > 0).mean() < LEAST_IN_VIEW:
        return None
    turns = (Mesh(points).turned(quarters) for quarters in range(4))
    return Grid(max(turns, key=_uprightness), cut_off)


def _uprightness(mesh: Mesh) -> float:
    axes = cell_axes(mesh.points)
    return float(np.trace(axes / np.linalg.norm(axes, axis=1, keepdims=True)))
