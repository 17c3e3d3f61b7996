"""The search over a whole picture: which looks to take, which seeds to grow, and which grids to keep."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.figures import Figure, find_figures, ink_mask, is_cell_sized
from puzzlelens_vision.finding.frames import flat_lattice, likeliest_lattice
from puzzlelens_vision.finding.grids import Grid
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import LARGEST_GRID, SMALLEST_GRID, Lattice, are_within, cell_side
from puzzlelens_vision.finding.leftovers import MINOR, account_for
from puzzlelens_vision.finding.proposals import Proposal, proposal_in
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import tile_sides

FIRST_LOOK_PIXELS = 1_000_000
SMALL_CELL = 16  # pixels at the first look; beside such grids there may be smaller ones that it missed
THE_SUBJECT = 0.2  # of a picture's area; grids that cover this much are what it was taken for
SETS_THE_THEME = 0.03  # of its area; beside this much dark print there is no light-on-dark puzzle

# Seeds that may grow into no certain grid, before giving up.
FAILURES_PER_FIGURE = 5
FAILURES_PER_LOOK = 24
FAILURES_BESIDE_THE_SUBJECT = 2


def find_grids(picture: Picture, deadline: Deadline = NEVER) -> list[Grid]:
    """Every grid of 3×3 to 9×9 cells, and all that looks like one, in no order; at the deadline, those found so far."""
    search = _Search(Pyramid.of(picture), deadline)
    search.run(picture)
    figures = search.figures if deadline.seconds_left > 0 else []
    return account_for(search.pyramid, search.found, figures, search.spare)


@dataclass
class _Search:
    pyramid: Pyramid
    deadline: Deadline
    found: list[Proposal] = field(default_factory=list)  # none overlaps another
    certain: list[Proposal] = field(default_factory=list)  # those within which there is nothing better to find
    figures: list[Figure] = field(default_factory=list)  # of the finest look for dark ink
    spare: list[Lattice] = field(default_factory=list)  # ruled, but no grid

    def run(self, picture: Picture) -> None:
        """Takes each further look only if what was found leaves reason to."""
        dark, light = self.pyramid, self.pyramid.inverted()
        first = dark.level_within(FIRST_LOOK_PIXELS)
        coarser = min(first + 1, len(dark.levels) - 1)  # joins dots, thins thick lines and calms noise
        self.figures = self._look(dark, first, faint=False)
        if self._covered < THE_SUBJECT:
            self._look(dark, coarser, faint=True)
        if self._covered < SETS_THE_THEME:
            self._look(light, first, faint=False)
            if self._covered < THE_SUBJECT:
                self._look(light, coarser, faint=True)
        if self._covered < SETS_THE_THEME and not self._giants:
            self._look(dark.of_edges(picture, first), first, faint=False)
        if self._covered < SETS_THE_THEME:
            self._look(dark, first, faint=True)
        smallest = min((proposal.grid.mesh.cell_pixels for proposal in self.certain), default=0)
        if first > 0 and smallest < SMALL_CELL * 2**first and (smallest or self._share(self.found) < THE_SUBJECT):
            self.figures = self._look(dark, first - 1, faint=False)

    @property
    def _covered(self) -> float:
        """The share of the picture that needs no further look."""
        return self._share([proposal for proposal in self.certain if not proposal.may_be_a_box])

    @property
    def _giants(self) -> list[Lattice]:
        return [lattice for lattice in self.spare if min(lattice.shape) > LARGEST_GRID]

    def _share(self, proposals: list[Proposal]) -> float:
        """Of the picture's area."""
        return sum(proposal.area for proposal in proposals) / self.pyramid.levels[0].size

    def _look(self, pyramid: Pyramid, level: int, faint: bool) -> list[Figure]:
        if self.deadline.seconds_left <= 0:
            return []
        figures, failures = find_figures(ink_mask(pyramid.grey(level), faint), 2**level), 0
        for figure in figures:
            is_small = bool(self.certain) and figure.area < MINOR * self.certain[0].area
            is_minor = is_small and self._covered >= THE_SUBJECT
            if failures >= (FAILURES_BESIDE_THE_SUBJECT if is_minor else FAILURES_PER_LOOK):
                break
            # Small figures beside a grid are mostly headlines' letters, and the edges of its neighbours.
            is_clutter = (is_minor or (is_small and len(self.certain) > 1)) and not figure.may_be_a_whole_grid
            if self.deadline.seconds_left > 0 and not is_clutter:
                failures += self._explain(
                    pyramid, figure, FAILURES_BESIDE_THE_SUBJECT if is_minor else FAILURES_PER_FIGURE
                )
        return figures

    def _explain(self, pyramid: Pyramid, figure: Figure, patience: int) -> int:
        """Tries the grid that fills its frame, then its tiles, then every size. Returns how many seeds failed."""
        if self._unexplained(pyramid, figure).all() and figure.frame is not None and figure.size:
            flat = flat_lattice(pyramid, figure.frame, figure.size)
            proposal = flat and proposal_in(pyramid, flat)
            if proposal and proposal.is_certain(found_twice=False):
                self._consider(proposal)
        tiles, failures = figure.tiles(self._unexplained(pyramid, figure)), 0
        while len(tiles) and failures < patience and self.deadline.seconds_left > 0:
            lattice = grow(pyramid, tiles[0])
            proposal = proposal_in(pyramid, lattice)
            certain = proposal is not None and self._consider(proposal)
            if proposal is None and min(lattice.shape) >= SMALLEST_GRID and lattice.is_ruled:
                self.spare.append(lattice)
            tiles = _other_tiles(tiles[1:], proposal.seen if proposal else lattice, certain)
            failures += not certain
        if failures and patience == FAILURES_PER_FIGURE and len(figure.holes) >= SMALLEST_GRID**2:
            self._fill_frame(pyramid, figure)
        return failures

    def _fill_frame(self, pyramid: Pyramid, figure: Figure) -> None:
        """For a grid whose tiles mislead: its cells hold shapes, or its lines run on into a neighbour's."""
        if figure.frame is None or not self._unexplained(pyramid, figure).all():
            return
        lattice = likeliest_lattice([pyramid], figure.frame)
        if lattice and lattice.share_drawn == 1 and (proposal := proposal_in(pyramid, lattice)):
            scraps = [rival for rival in self.found if rival.overlaps(proposal) and rival.area < MINOR * proposal.area]
            self.found = [other for other in self.found if other in self.certain or other not in scraps]
            self._consider(proposal)

    def _unexplained(self, pyramid: Pyramid, figure: Figure) -> Floats:
        """Which of its holes lie in no certain grid, and are no cells of a lattice that is too large.

        Among edges, the cells of what may be one box can still seed the whole grid.
        """
        unexplained = np.ones(len(figure.holes), bool)
        for known in self.certain:
            if figure.may_meet(known.outline) and not (pyramid.shows_edges and known.may_be_a_box):
                unexplained &= ~are_within(figure.centres, known.outline)
        for giant in self._giants:
            are_cells = is_cell_sized(figure.sides / cell_side(giant.points))
            unexplained &= ~(are_cells & are_within(figure.centres, giant.points))
        return unexplained

    def _consider(self, proposal: Proposal) -> bool:
        """Keeps a proposal, unless those that it overlaps explain more ink. Returns whether its grid is certain."""
        rivals = [other for other in self.found if proposal.overlaps(other)]
        twin = next((other for other in rivals if proposal.agrees_with(other)), None)
        is_sudoku = proposal.grid.mesh.size == LARGEST_GRID  # whose boxes, between them, count each border twice
        if proposal.merit > sum(rival.merit for rival in rivals if not (is_sudoku and rival.may_be_a_box)):
            self.found = [other for other in self.found if other not in rivals] + [proposal]
            self.certain = [other for other in self.certain if other not in rivals]
        elif twin:
            proposal = twin
        else:
            return False
        if proposal not in self.certain and proposal.is_certain(found_twice=twin is not None):
            self.certain.append(proposal)
        return proposal in self.certain


def _other_tiles(tiles: Floats, lattice: Lattice, certain: bool) -> Floats:
    """The tiles that could grow into something else: not the lattice's cells, nor anything within a certain grid."""
    are_cells = is_cell_sized(tile_sides(tiles) / cell_side(lattice.points))
    return np.asarray(tiles[~(are_within(tiles.mean(axis=1), lattice.points) & (certain | are_cells))])
