"""The search over a whole picture: which passes to make, which seeds to grow, and which grids to keep."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.apart import grids_apart
from puzzlelens_vision.finding.figures import Figure, find_figures, ink_mask, is_cell_sized
from puzzlelens_vision.finding.frames import PRISTINE, SIZES, USUAL_SIZES, flat_lattice, likeliest_lattice
from puzzlelens_vision.finding.grids import FoundGrid
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import (
    SMALLEST_GRID,
    USUAL_GRID,
    Lattice,
    are_within,
    cell_side,
    is_sound,
)
from puzzlelens_vision.finding.leftovers import MINOR, with_leftovers
from puzzlelens_vision.finding.mosaics import find_mosaic
from puzzlelens_vision.finding.overlaps import grown_on_a_few_cells, overlap_in
from puzzlelens_vision.finding.profiles import straighten
from puzzlelens_vision.finding.proposals import Proposal, proposal_in
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import tile_sides
from puzzlelens_vision.loading.limits import MAX_GRIDS, TooManyGridsError
from puzzlelens_vision.ranks import quantile

FIRST_PASS_PIXELS = 1_000_000
SMALL_CELL = 16  # pixels in the first pass; beside such grids there may be smaller ones that it missed
SUBJECT_SHARE = 0.2  # of a picture's area; grids that cover this much are the picture's subject
THEME_SHARE = 0.03  # of its area; beside this much dark print there is no light-on-dark puzzle
WIDE_GAP = 0.24  # of the step from cell to cell
WHOLLY_DRAWN = 0.95  # of the edges; an overlap lacks a box or more
SMALLEST_PART = 6  # cells a side, of a lattice that may be part of an overlap
MAX_HOLES = 120  # of a 9×9, with those of its larger digits

# Seeds that may grow into no certain grid, before giving up.
FAILURES_PER_FIGURE = 5
FAILURES_PER_PASS = 24
MINOR_FAILURES = 2  # of a small figure beside the subject


def find_grids(picture: Picture) -> list[FoundGrid]:
    """Every grid, and all that looks like one, in no order. Raises TooManyGridsError.

    Grids and failed seeds are counted, not timed, so a busy machine finds the same grids.
    """
    search = _PageSearch(Pyramid.of(picture))
    search.run(picture)
    ruled = [proposal.grid for proposal in search.certain]
    # Beside a ruled grid, three boxes by three are its keypad.
    apart = [
        grid for grid in search.apart if not any(grid.size == SMALLEST_GRID or grid.meets(other) for other in ruled)
    ]
    grids = with_leftovers(search.pyramid, search.found, apart, search.figures, search.spare)
    return [FoundGrid(mesh)] if not grids and (mesh := find_mosaic(picture)) else grids


class _DeadEnd(NamedTuple):
    """A lattice that follows its lines exactly and is no grid, such as a table."""

    ink: Pyramid
    lattice: Lattice
    seed_side: float


@dataclass
class _PageSearch:
    pyramid: Pyramid
    found: list[Proposal] = field(default_factory=list)  # none overlaps another
    certain: list[Proposal] = field(default_factory=list)  # those within which there is nothing better to find
    figures: list[Figure] = field(default_factory=list)  # of the finest pass for dark ink
    spare: list[Lattice] = field(default_factory=list)  # ruled, but no grid
    dead_ends: list[_DeadEnd] = field(default_factory=list)
    apart: list[FoundGrid] = field(default_factory=list)  # whose cells stand apart

    def run(self, picture: Picture) -> None:
        """Makes each further pass only while the grids found cover too little of the picture."""
        dark, light = self.pyramid, self.pyramid.inverted()
        first = dark.level_within(FIRST_PASS_PIXELS)
        coarser = min(first + 1, len(dark.levels) - 1)  # joins dots, thins thick lines and calms noise
        self.figures = self._pass(dark, first, faint=False)
        if self._covered < SUBJECT_SHARE:
            self._pass(dark, coarser, faint=True)
        if self._covered < THEME_SHARE or (self._covered < SUBJECT_SHARE and self._is_on_dark_paper):
            self._pass(light, first, faint=False)
            if self._covered < SUBJECT_SHARE:
                self._pass(light, coarser, faint=True)
        if self._covered < THEME_SHARE and not self._oversized:
            self._pass(dark.of_edges(picture, first), first, faint=False)
        if self._covered < THEME_SHARE:
            self._pass(dark, first, faint=True)
        sure = [*(proposal.grid for proposal in self.certain), *self._far_apart]
        # A lone box is lost to one break in its outline, so such grids count as far smaller.
        smallest = min((grid.mesh.cell_pixels / (3 if any(grid.mesh.gap) else 1) for grid in sure), default=0)
        share = self._share([proposal.grid for proposal in self.found])
        if first > 0 and smallest < SMALL_CELL * 2**first and (smallest or share < SUBJECT_SHARE):
            self.figures = self._pass(dark, first - 1, faint=False)
        # Dashed lines close no cell, and leave a frame round one large hole.
        if not (self.found or self.apart) and self._share(self.figures[:1]) >= THEME_SHARE:
            self._fill_frame(dark, self.figures[0])

    @property
    def _covered(self) -> float:
        """The share of the picture that needs no further pass."""
        ruled = [proposal.grid for proposal in self.certain if not proposal.may_be_a_box]
        return self._share([*ruled, *self._far_apart])

    @property
    def _is_on_dark_paper(self) -> bool:
        """There, the gaps between light lines and the shapes in their cells may pass for a small grid's dark lines."""
        if not self.certain:
            return False
        flat = straighten(self.pyramid, self.certain[0].seen.points)
        return bool(flat.mean() > quantile(flat[::3, ::3]))  # the ink pulls the mean from the median

    @property
    def _far_apart(self) -> list[FoundGrid]:
        """Where the gaps are narrower they may be lines, as between an app's tiles."""
        return [grid for grid in self.apart if min(grid.mesh.gap) >= WIDE_GAP and grid.size > SMALLEST_GRID]

    @property
    def _oversized(self) -> list[Lattice]:
        return [lattice for lattice in self.spare if min(lattice.shape) > USUAL_GRID and lattice.is_fully_drawn]

    def _share(self, things: Sequence[FoundGrid | Figure]) -> float:
        """Of the picture's area."""
        return sum(thing.area for thing in things) / self.pyramid.levels[0].size

    def _pass(self, pyramid: Pyramid, level: int, faint: bool) -> list[Figure]:
        everything, failures = find_figures(ink_mask(pyramid.grey(level), faint), 2**level), 0
        self._find_apart(pyramid, everything)
        figures = [figure for figure in everything if not figure.is_tiny]
        for figure in figures:
            is_small = bool(self.certain) and figure.area < MINOR * self.certain[0].area
            is_minor = is_small and self._covered >= SUBJECT_SHARE
            if failures >= (MINOR_FAILURES if is_minor else FAILURES_PER_PASS):
                break
            # Small figures beside a grid are mostly headlines' letters, and the edges of its neighbours.
            is_clutter = (is_minor or (is_small and len(self.certain) > 1)) and not figure.may_be_a_whole_grid
            # Each box of a grid with narrow gaps is a figure, and two tries show whether the gaps are lines.
            is_tried = failures >= MINOR_FAILURES and any(
                are_within(figure.centres, grid.mesh.corners).all() for grid in self.apart
            )
            if not (is_clutter or is_tried):
                failures += self._search_figure(pyramid, figure, MINOR_FAILURES if is_minor else FAILURES_PER_FIGURE)
        return figures

    def _find_apart(self, pyramid: Pyramid, figures: list[Figure]) -> None:
        """Keeps the grids whose cells stand apart, unless as much was found in their place already."""
        for grid in grids_apart(pyramid, figures):
            rivals = [other for other in self.apart if grid.meets(other)]
            is_better = all((not grid.flaw, grid.size) > (not other.flaw, other.size) for other in rivals)
            if is_better and not any(grid.meets(proposal.grid) for proposal in self.certain):
                self.apart = [other for other in self.apart if other not in rivals] + [grid]

    def _search_figure(self, pyramid: Pyramid, figure: Figure, max_failures: int) -> int:
        """Tries the grid that fills its frame, then its tiles, then every size. Returns how many seeds failed."""
        if self._unexplained(pyramid, figure).all() and figure.frame is not None and figure.size:
            flat = flat_lattice(pyramid, figure.frame, figure.size)
            proposal = flat and proposal_in(pyramid, flat)
            if proposal and proposal.is_certain(found_twice=False):
                self._consider(proposal)
        tiles, failures = self._untried(pyramid, figure.tiles(self._unexplained(pyramid, figure))), 0
        while len(tiles) and failures < max_failures:
            lattice = grow(pyramid, tiles[0])
            whole = grown_on_a_few_cells(pyramid, lattice) if _may_be_part(lattice, figure) else None
            proposal = (whole and overlap_in(pyramid, whole)) or proposal_in(pyramid, lattice)
            if proposal is None and whole and whole.is_fully_drawn:
                lattice = whole
            certain = proposal is not None and self._consider(proposal)
            if proposal is None and min(lattice.shape) >= SMALLEST_GRID and lattice.is_ruled:
                self.spare.append(lattice)
                if (followed := whole or lattice).continuity >= PRISTINE:
                    self.dead_ends.append(_DeadEnd(pyramid, followed, float(tile_sides(tiles[:1])[0])))
            tiles = self._untried(pyramid, _other_tiles(tiles[1:], proposal.seen if proposal else lattice, certain))
            failures += not certain
        if failures and max_failures == FAILURES_PER_FIGURE and len(figure.holes) >= SMALLEST_GRID**2:
            self._fill_frame(pyramid, figure)
        return failures

    def _untried(self, pyramid: Pyramid, tiles: Floats) -> Floats:
        """Without the tiles that would only grow into a dead end again."""
        for ink, lattice, seed_side in self.dead_ends:
            if ink is pyramid:
                are_alike = is_cell_sized(tile_sides(tiles) / seed_side)
                tiles = tiles[~(are_alike & are_within(tiles.mean(axis=1), lattice.points))]
        return tiles

    def _fill_frame(self, pyramid: Pyramid, figure: Figure) -> None:
        """For a grid whose tiles mislead: its cells hold shapes, or its lines run on into a neighbour's."""
        if figure.frame is None or not figure.is_square or not self._unexplained(pyramid, figure).all():
            return
        lattice = likeliest_lattice([pyramid], figure.frame, SIZES if len(figure.holes) > MAX_HOLES else USUAL_SIZES)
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
        for grid in self._far_apart:
            unexplained &= ~are_within(figure.centres, grid.mesh.corners)
        for oversized in self._oversized:
            are_cells = is_cell_sized(figure.sides / cell_side(oversized.points))
            unexplained &= ~(are_cells & are_within(figure.centres, oversized.points))
        return unexplained

    def _consider(self, proposal: Proposal) -> bool:
        """Keeps a proposal, unless those that it overlaps explain more ink. Returns whether its grid is certain."""
        rivals = [other for other in self.found if proposal.overlaps(other)]
        twin = next((other for other in rivals if proposal.agrees_with(other)), None)
        is_sudoku = proposal.grid.mesh.size >= USUAL_GRID  # whose boxes, between them, count each border twice
        if proposal.score > sum(rival.score for rival in rivals if not (is_sudoku and rival.may_be_a_box)):
            self.found = [other for other in self.found if other not in rivals] + [proposal]
            self.certain = [other for other in self.certain if other not in rivals]
            if len(self.found) > MAX_GRIDS:
                raise TooManyGridsError
        elif twin:
            proposal = twin
        else:
            return False
        if proposal not in self.certain and proposal.is_certain(found_twice=twin is not None):
            self.certain.append(proposal)
        return proposal in self.certain


def _may_be_part(lattice: Lattice, figure: Figure) -> bool:
    """Whether it may belong to grids that overlap: it is no whole square, or its figure has many cells beyond it."""
    if min(lattice.shape) < SMALLEST_PART or not is_sound(lattice.points):
        return False
    are_cells = is_cell_sized(figure.sides / cell_side(lattice.points))
    beyond = int(np.count_nonzero(are_cells & ~are_within(figure.centres, lattice.points)))
    is_irregular = lattice.shape[0] != lattice.shape[1] or lattice.share_drawn < WHOLLY_DRAWN
    return beyond >= SMALLEST_GRID**2 or (max(lattice.shape) > USUAL_GRID and is_irregular)


def _other_tiles(tiles: Floats, lattice: Lattice, certain: bool) -> Floats:
    """The tiles that could grow into something else: not the lattice's cells, nor anything within a certain grid."""
    are_cells = is_cell_sized(tile_sides(tiles) / cell_side(lattice.points))
    return np.asarray(tiles[~(are_within(tiles.mean(axis=1), lattice.points) & (certain | are_cells))])
