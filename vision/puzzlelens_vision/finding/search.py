"""The search over a whole picture: which scales to look at, which tiles to grow, and which grids to keep."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.extent import Candidate, Grid, candidate_in, merit
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import Lattice, cell_side
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import Figure, find_figures, ink_mask, tile_sides

FIRST_LOOK_PIXELS = 1_000_000
SMALL_CELL = 16  # pixels at the first look; beside such grids there may be smaller ones that it missed
MOST_OF_THE_PICTURE = 0.2  # grids that cover this share of a picture are what it was taken for
FULLY_DRAWN = 0.85  # of a grid's inner edges
UNBROKEN = 0.75  # the continuity of a grid that is beyond doubt
STRAY_GRID = 0.33  # of a whole grid's area; a cut-off one that is smaller is not what the picture was taken for
FAILURES_PER_FIGURE = 5
FAILURES_ONCE_EXPLAINED = 2
FAILURES_PER_LOOK = 24


def find_grids(picture: Picture, size: int | None = None, deadline: Deadline = NEVER) -> list[Grid]:
    """Every grid of 3×3 to 9×9 cells, or only those of `size`, in no order; at the deadline, those found so far."""
    search = _Search(Pyramid.of(picture), deadline)
    search.run()
    largest = max((_area(candidate) for candidate in search.found if not candidate.grid.cut_off), default=0)
    return [
        candidate.grid
        for candidate in search.found
        if (
            _area(candidate) >= STRAY_GRID * largest
            if candidate.grid.cut_off
            else size in (None, candidate.grid.mesh.size)
        )
    ]


@dataclass
class _Search:
    pyramid: Pyramid
    deadline: Deadline
    found: list[Candidate] = field(default_factory=list)  # none overlaps another
    certain: list[Candidate] = field(default_factory=list)  # those within which nothing better is to be found

    def run(self) -> None:
        """Takes further looks only while what was found leaves reason to."""
        first = self.pyramid.level_within(FIRST_LOOK_PIXELS)
        coarser = min(first + 1, len(self.pyramid.levels) - 1)  # joins dots, thins thick lines and calms noise
        for inked in (self.pyramid, self.pyramid.inverted()):
            for level, faint in ((first, False), (coarser, True)):
                if not self._is_explained():
                    self._look(inked, level, faint)
        if not self.found:
            self._look(self.pyramid, first, faint=True)
        smallest = min((candidate.grid.mesh.cell_pixels for candidate in self.certain), default=0)
        if first > 0 and smallest < SMALL_CELL * 2**first and not (self.found and self._is_explained(self.found)):
            self._look(self.pyramid, first - 1, faint=False)

    def _is_explained(self, by: list[Candidate] | None = None) -> bool:
        return sum(map(_area, by or self.certain)) >= MOST_OF_THE_PICTURE * self.pyramid.levels[0].size

    def _look(self, inked: Pyramid, level: int, faint: bool) -> None:
        if self.deadline.seconds_left <= 0:
            return
        failures = 0
        for figure in find_figures(ink_mask(inked.grey(level), faint), 2**level):
            failures += self._grow_tiles(inked, figure)
            if failures >= (FAILURES_ONCE_EXPLAINED if self._is_explained() else FAILURES_PER_LOOK):
                break

    def _grow_tiles(self, inked: Pyramid, figure: Figure) -> int:
        """Returns how many gave no certain grid."""
        tiles = figure.tiles
        for candidate in self.certain:
            tiles = _unexplained(tiles, candidate.seen, certain=True)
        failures = 0
        while len(tiles) and failures < FAILURES_PER_FIGURE and self.deadline.seconds_left > 0:
            lattice = grow(inked, tiles[0])
            candidate = candidate_in(inked, lattice)
            certain = candidate is not None and self._consider(candidate)
            tiles = _unexplained(tiles[1:], candidate.seen if candidate else lattice, certain)
            failures += not certain
        return failures

    def _consider(self, candidate: Candidate) -> bool:
        """Keeps a candidate, unless those that overlap it explain more ink. Returns whether it is certain.

        A grid is certain if all its lines are there or a second tile led to it; but a 3×3 may be the boxes of another.
        """
        rivals = [
            other for other in self.found if _overlap(candidate, other) > 0.3 * min(_area(candidate), _area(other))
        ]
        twins = [other for other in rivals if _are_twins(candidate, other)]
        best = candidate
        if _merit(candidate) > sum(map(_merit, rivals)):
            self.found = [other for other in self.found if other not in rivals] + [candidate]
            self.certain = [other for other in self.certain if other not in rivals]
        elif twins:
            best = twins[0]
        else:
            return False
        is_plain = best.seen.share_drawn >= FULLY_DRAWN and best.grid.mesh.size > 3
        if best.seen.continuity >= UNBROKEN and (is_plain or twins) and best not in self.certain:
            self.certain.append(best)
        return best in self.certain


def _unexplained(tiles: Floats, lattice: Lattice, certain: bool) -> Floats:
    """The tiles that could grow into something else: not the lattice's cells, nor anything within a certain grid."""
    hull = cv2.convexHull(lattice.points.reshape(-1, 2).astype(np.float32))[:, 0]
    sides, to_centres = np.roll(hull, -1, axis=0) - hull, tiles.mean(axis=1)[:, None] - hull
    within = (sides[:, 0] * to_centres[..., 1] >= sides[:, 1] * to_centres[..., 0]).all(axis=1)
    ratio = tile_sides(tiles) / (cell_side(lattice.points) + 1e-9)
    return tiles[~(within & (certain | ((ratio > 0.75) & (ratio < 1.15))))]


def _merit(candidate: Candidate) -> float:
    return merit(candidate.seen) * (0.5 if candidate.grid.cut_off else 1)


def _are_twins(first: Candidate, second: Candidate) -> bool:
    same_place = _overlap(first, second) > 0.9 * max(_area(first), _area(second))
    return same_place and first.grid.mesh.size == second.grid.mesh.size


def _outline(candidate: Candidate) -> Floats:
    return candidate.seen.points[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def _area(candidate: Candidate) -> float:
    return float(cv2.contourArea(_outline(candidate)))


def _overlap(first: Candidate, second: Candidate) -> float:
    return float(cv2.intersectConvexConvex(_outline(first), _outline(second))[0])
