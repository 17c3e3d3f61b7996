"""From a grown lattice to the grid that it may be, and how such proposals compare."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.boxes import cells_of_boxes
from puzzlelens_vision.finding.clipping import completed, is_cut_off, share_in_view
from puzzlelens_vision.finding.extent import trimmed
from puzzlelens_vision.finding.figures import is_cell_sized
from puzzlelens_vision.finding.grids import FoundGrid
from puzzlelens_vision.finding.growth import BROKEN, UNBROKEN
from puzzlelens_vision.finding.lattice import (
    LARGEST_GRID,
    LIGHTEST_BORDER,
    SMALLEST_GRID,
    USUAL_GRID,
    Lattice,
    cell_axes,
    cell_side,
    extended,
    is_sound,
)
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.snapping import NEAR, snap
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.ranks import quantile

OFF_PITCH = 0.12  # cells between a side and where the cells' pitch puts it, for it to be sought again
MIN_INSET = 0.02  # cells
MIN_IN_VIEW = 0.4  # of a cut-off grid's cells; less is a neighbour that strayed into the picture
FLAWLESS = 0.9  # a continuity
OVERLAPPING, COINCIDING = 0.3, 0.9  # of the smaller grid's area, and of the larger's


@dataclass(frozen=True, eq=False)
class Proposal:
    """A grid, and the lattice that was seen of it."""

    grid: FoundGrid
    seen: Lattice

    @property
    def score(self) -> float:
        """A cut-off grid, being partly a guess, counts for half. The border of a box counts for each of its cells."""
        return self.seen.score * (0.5 if self.grid.flaw else self.grid.mesh.size / max(self.seen.shape))

    @cached_property
    def area(self) -> float:
        return float(cv2.contourArea(self.outline))

    @cached_property
    def may_be_a_box(self) -> bool:
        """Whether it is a 3×3 with no cage borders inside, as one box of a Sudoku is."""
        return self.grid.mesh.size == SMALLEST_GRID and self.seen.has_even_lines

    def is_certain(self, found_twice: bool) -> bool:
        """Whether two of these hold: two seeds led to it, all its lines are there, and they are unbroken.

        A lattice of few cells may fall on some lines of another grid, unless it is flawless and has cages.
        """
        seen = self.seen
        if self.grid.overlap:
            return True
        if min(seen.shape) > SMALLEST_GRID:
            return found_twice + seen.is_fully_drawn + (seen.continuity >= UNBROKEN) >= 2
        has_light_lines = seen.strength(0.1) < LIGHTEST_BORDER * seen.strength(0.85)
        return seen.continuity >= FLAWLESS and seen.share_drawn == 1 and (found_twice or has_light_lines)

    def overlaps(self, other: Proposal) -> bool:
        """Whether only one of them can be printed. Grids with cells of one size may share a corner."""
        are_alike = is_cell_sized(np.array(self.grid.mesh.cell_pixels / other.grid.mesh.cell_pixels))
        return self._shared_area(other) > (OVERLAPPING if are_alike else OVERLAPPING / 4) * min(self.area, other.area)

    def agrees_with(self, other: Proposal) -> bool:
        coincide = self._shared_area(other) > COINCIDING * max(self.area, other.area)
        return coincide and self.grid.mesh.size == other.grid.mesh.size

    @cached_property
    def outline(self) -> Floats:
        return self.seen.points[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    def _shared_area(self, other: Proposal) -> float:
        return float(cv2.intersectConvexConvex(self.outline, other.outline)[0])


def proposal_in(pyramid: Pyramid, lattice: Lattice) -> Proposal | None:
    if min(lattice.shape) < 2 or not is_sound(lattice.points):
        return None
    grown, lattice = lattice, trimmed(pyramid, lattice)
    # Any large figure has large squares in it, so one with lines missing must be all that there is.
    is_a_chance_square = not lattice.is_fully_drawn and max(grown.shape) > max(lattice.shape) + 1
    if max(lattice.shape) > (USUAL_GRID if is_a_chance_square else LARGEST_GRID):
        return None
    seen = snap(pyramid, _with_own_frame(pyramid, lattice.points), NEAR)
    if not seen.is_ruled or _is_between_lines(pyramid, seen):
        return None
    if pyramid.shows_edges and not seen.is_fully_drawn:  # among edges a thick line is two, and any shape is ink
        return None
    points = cells_of_boxes(pyramid, seen)
    is_oblong = points is None and seen.shape[0] != seen.shape[1]
    if points is None:
        points = completed(pyramid, seen) if is_oblong else _beyond_inset_lines(seen.points)
    if points is None or len(points) <= SMALLEST_GRID or share_in_view(pyramid, points) < MIN_IN_VIEW:
        return None
    return Proposal(
        FoundGrid(upright(Mesh(points)), "cut-off" if is_oblong or is_cut_off(pyramid, seen) else None), seen
    )


def _is_between_lines(pyramid: Pyramid, lattice: Lattice) -> bool:
    """Whether it follows the gaps in double lines of the opposite ink, such as the outlines of inset cages."""
    if lattice.is_fully_drawn:
        return False
    opposite = snap(pyramid.inverted(), lattice.points, NEAR)
    return opposite.is_fully_drawn and opposite.continuity >= BROKEN


def _with_own_frame(pyramid: Pyramid, points: Floats) -> Floats:
    """The crossings, with any side that growth drew to a rule beside the grid brought back to the cells' pitch."""
    if min(points.shape[:2]) <= SMALLEST_GRID:
        return points
    regular = extended(points[1:-1, 1:-1])
    if np.abs(regular - points).max() < OFF_PITCH * cell_side(points) or not is_sound(regular):
        return points
    return snap(pyramid, regular).points


def _beyond_inset_lines(points: Floats) -> Floats:
    """Where the frame is faint or missing, all four sides snap to outlines inside the cells. This moves them out."""
    if min(points.shape[:2]) <= SMALLEST_GRID + 1:
        return points
    regular, moved = extended(points[1:-1, 1:-1]), points.copy()
    for side, inner in (
        (np.s_[0], np.s_[1]),
        (np.s_[-1], np.s_[-2]),
        (np.s_[:, 0], np.s_[:, 1]),
        (np.s_[:, -1], np.s_[:, -2]),
    ):
        outwards = regular[side] - regular[inner]
        inset = quantile(((regular - points)[side] * outwards).sum(axis=1) / np.square(outwards).sum(axis=1))
        if inset < MIN_INSET:
            return points
        moved[side] += inset * outwards
    return moved


def upright(mesh: Mesh) -> Mesh:
    """The mesh turned to lie most nearly as the picture does."""
    return max(map(mesh.turned, range(4)), key=_uprightness)


def _uprightness(mesh: Mesh) -> float:
    axes = cell_axes(mesh.points)
    return float(np.trace(axes / np.linalg.norm(axes, axis=1, keepdims=True)))
