"""From a grown lattice to the grid that it may be, and how such candidates compare."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.boxes import LIGHTEST_BORDER, cells_of_boxes
from puzzlelens_vision.finding.clipping import completed, is_cut_off, share_in_view
from puzzlelens_vision.finding.extent import trimmed
from puzzlelens_vision.finding.lattice import (
    LARGEST_GRID,
    SMALLEST_GRID,
    Lattice,
    cell_axes,
    cell_side,
    extended,
    is_sound,
)
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import NEAR, snap
from puzzlelens_vision.mesh import Mesh

OFF_PITCH = 0.12  # cells between a side and where the cells' pitch puts it, for it to be sought again
LEAST_IN_VIEW = 0.4  # of a cut-off grid's cells; less is a neighbour that strayed into the picture
FULLY_DRAWN = 0.85  # of a grid's inner edges
UNBROKEN, FLAWLESS = 0.75, 0.9  # continuities
OVERLAPPING, COINCIDING = 0.3, 0.9  # of the smaller grid's area, and of the larger's


@dataclass(frozen=True)
class Grid:
    """A square grid. Of one that is cut off, the size and the part of the mesh out of view are guesses."""

    mesh: Mesh
    cut_off: bool = False


@dataclass(frozen=True, eq=False)
class Candidate:
    """A grid, and the lattice that was seen of it."""

    grid: Grid
    seen: Lattice

    @property
    def merit(self) -> float:
        """A cut-off grid, being partly a guess, counts for half."""
        return self.seen.merit / (2 if self.grid.cut_off else 1)

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self._outline))

    def is_certain(self, found_twice: bool) -> bool:
        """Whether two tiles led to it, or all its lines are there.

        A lattice of few cells may fall on some lines of another grid, unless it is flawless and has cages.
        """
        seen = self.seen
        if min(seen.shape) > SMALLEST_GRID:
            return seen.continuity >= UNBROKEN and (found_twice or seen.share_drawn >= FULLY_DRAWN)
        has_light_lines = seen.strength(0.1) < LIGHTEST_BORDER * seen.strength(0.85)
        return seen.continuity >= FLAWLESS and seen.share_drawn == 1 and (found_twice or has_light_lines)

    def overlaps(self, other: Candidate) -> bool:
        return self._shared_area(other) > OVERLAPPING * min(self.area, other.area)

    def agrees_with(self, other: Candidate) -> bool:
        coincide = self._shared_area(other) > COINCIDING * max(self.area, other.area)
        return coincide and self.grid.mesh.size == other.grid.mesh.size

    @cached_property
    def _outline(self) -> Floats:
        return self.seen.points[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    def _shared_area(self, other: Candidate) -> float:
        return float(cv2.intersectConvexConvex(self._outline, other._outline)[0])


def candidate_in(pyramid: Pyramid, lattice: Lattice) -> Candidate | None:
    if min(lattice.shape) < 2 or not is_sound(lattice.points):
        return None
    lattice = trimmed(pyramid, lattice)
    if max(lattice.shape) > LARGEST_GRID:
        return None
    seen = snap(pyramid, _with_own_frame(pyramid, lattice.points), NEAR)
    if not seen.is_ruled:
        return None
    points = cells_of_boxes(pyramid, seen)
    is_oblong = points is None and seen.shape[0] != seen.shape[1]
    if points is None:
        points = completed(pyramid, seen) if is_oblong else seen.points
    if points is None or len(points) <= SMALLEST_GRID or share_in_view(pyramid, points) < LEAST_IN_VIEW:
        return None
    upright = max((Mesh(points).turned(quarters) for quarters in range(4)), key=_uprightness)
    return Candidate(Grid(upright, is_oblong or is_cut_off(pyramid, seen)), seen)


def _with_own_frame(pyramid: Pyramid, points: Floats) -> Floats:
    """The crossings, with any side that growth drew to a rule beside the grid brought back to the cells' pitch."""
    if min(points.shape[:2]) <= SMALLEST_GRID:
        return points
    regular = extended(points[1:-1, 1:-1])
    if np.abs(regular - points).max() < OFF_PITCH * cell_side(points) or not is_sound(regular):
        return points
    return snap(pyramid, regular).points


def _uprightness(mesh: Mesh) -> float:
    axes = cell_axes(mesh.points)
    return float(np.trace(axes / np.linalg.norm(axes, axis=1, keepdims=True)))
