"""The search over a whole picture: which looks to take, which tiles to grow, and which grids to keep."""

from __future__ import annotations

from dataclasses import dataclass, field

import cv2
import numpy as np

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.candidates import Candidate, Grid, candidate_in
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import Lattice, cell_side
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import Figure, find_figures, ink_mask, tile_sides

FIRST_LOOK_PIXELS = 1_000_000
SMALL_CELL = 16  # pixels at the first look; beside such grids there may be smaller ones that it missed
THE_SUBJECT = 0.2  # of a picture's area; grids that cover this much are what it was taken for
SETS_THE_THEME = 0.03  # of its area; beside this much dark print there is no light-on-dark puzzle
MINOR = 0.33  # of the largest grid's area; what is smaller gets few tries, and is not reported if it is cut off
CELL_SIZED = (0.75, 1.15)  # a tile's side over a lattice's pitch, if it is one of its cells

# Tiles that may grow into no certain grid, before giving up.
FAILURES_PER_FIGURE = 5
FAILURES_PER_LOOK = 24
FAILURES_BESIDE_THE_SUBJECT = 2


def find_grids(picture: Picture, deadline: Deadline = NEVER) -> list[Grid]:
    """Every grid of 3×3 to 9×9 cells, in no order; at the deadline, those found so far."""
    search = _Search(Pyramid.of(picture), deadline)
    search.run()
    whole = [candidate for candidate in search.found if not candidate.grid.cut_off]
    least = MINOR * max((candidate.area for candidate in whole), default=0)
    cut_off = [candidate.grid for candidate in search.found if candidate.grid.cut_off and candidate.area >= least]
    return [candidate.grid for candidate in whole] + cut_off


@dataclass
class _Search:
    pyramid: Pyramid
    deadline: Deadline
    found: list[Candidate] = field(default_factory=list)  # none overlaps another
    certain: list[Candidate] = field(default_factory=list)  # those within which there is nothing better to find

    def run(self) -> None:
        """Takes each further look only if what was found leaves reason to."""
        dark, light = self.pyramid, self.pyramid.inverted()
        first = dark.level_within(FIRST_LOOK_PIXELS)
        coarser = min(first + 1, len(dark.levels) - 1)  # joins dots, thins thick lines and calms noise
        self._look(dark, first, faint=False)
        if self._share(self.certain) < THE_SUBJECT:
            self._look(dark, coarser, faint=True)
        if self._share(self.certain) < SETS_THE_THEME:
            self._look(light, first, faint=False)
            if self._share(self.certain) < THE_SUBJECT:
                self._look(light, coarser, faint=True)
        if self._share(self.certain) < SETS_THE_THEME:
            self._look(dark, first, faint=True)
        smallest = min((candidate.grid.mesh.cell_pixels for candidate in self.certain), default=0)
        if first > 0 and smallest < SMALL_CELL * 2**first and (smallest or self._share(self.found) < THE_SUBJECT):
            self._look(dark, first - 1, faint=False)

    def _share(self, candidates: list[Candidate]) -> float:
        """Of the picture's area."""
        return sum(candidate.area for candidate in candidates) / self.pyramid.levels[0].size

    def _look(self, pyramid: Pyramid, level: int, faint: bool) -> None:
        if self.deadline.seconds_left <= 0:
            return
        failures = 0
        for figure in find_figures(ink_mask(pyramid.grey(level), faint), 2**level):
            is_minor = self._share(self.certain) >= THE_SUBJECT and figure.area < MINOR * self.certain[0].area
            if failures >= (FAILURES_BESIDE_THE_SUBJECT if is_minor else FAILURES_PER_LOOK):
                break
            failures += self._grow_tiles(pyramid, figure)

    def _grow_tiles(self, pyramid: Pyramid, figure: Figure) -> int:
        """Returns how many of them gave no certain grid."""
        tiles, failures = figure.tiles, 0
        for known in self.certain:
            tiles = _unexplained(tiles, known.seen, certain=True)
        while len(tiles) and failures < self._patience() and self.deadline.seconds_left > 0:
            lattice = grow(pyramid, tiles[0])
            candidate = candidate_in(pyramid, lattice)
            certain = candidate is not None and self._consider(candidate)
            tiles = _unexplained(tiles[1:], candidate.seen if candidate else lattice, certain)
            failures += not certain
        return failures

    def _patience(self) -> int:
        return FAILURES_BESIDE_THE_SUBJECT if self._share(self.certain) >= THE_SUBJECT else FAILURES_PER_FIGURE

    def _consider(self, candidate: Candidate) -> bool:
        """Keeps a candidate, unless those that it overlaps explain more ink. Returns whether its grid is certain."""
        rivals = [other for other in self.found if candidate.overlaps(other)]
        twin = next((other for other in rivals if candidate.agrees_with(other)), None)
        if candidate.merit > sum(rival.merit for rival in rivals):
            self.found = [other for other in self.found if other not in rivals] + [candidate]
            self.certain = [other for other in self.certain if other not in rivals]
        elif twin:
            candidate = twin
        else:
            return False
        if candidate not in self.certain and candidate.is_certain(found_twice=twin is not None):
            self.certain.append(candidate)
        return candidate in self.certain


def _unexplained(tiles: Floats, lattice: Lattice, certain: bool) -> Floats:
    """The tiles that could grow into something else: not the lattice's cells, nor anything within a certain grid."""
    hull = cv2.convexHull(lattice.points.reshape(-1, 2).astype(np.float32))[:, 0]
    sides, to_centres = np.roll(hull, -1, axis=0) - hull, tiles.mean(axis=1)[:, None] - hull
    within = (sides[:, 0] * to_centres[..., 1] >= sides[:, 1] * to_centres[..., 0]).all(axis=1)
    shortest, longest = np.multiply(CELL_SIZED, cell_side(lattice.points))
    are_cells = (tile_sides(tiles) > shortest) & (tile_sides(tiles) < longest)
    return np.asarray(tiles[~(within & (certain | are_cells))])
