"""The search over a whole picture: which scales to look at, which tiles to grow, and which grids to keep."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.extent import Candidate, Grid, candidate_in
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import Lattice, cell_side
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.tiles import Figure, find_figures, ink_mask, tile_sides

FIRST_LOOK_PIXELS = 1_000_000
SMALL_CELL = 16  # pixels at the first look; beside such grids there may be smaller ones that it missed
MOST_OF_THE_PICTURE = 0.2  # grids that cover this share of a picture are what it was taken for
FULLY_DRAWN = 0.85  # of a grid's inner edges
FAILURES_PER_FIGURE = 5
FAILURES_PER_LOOK = 24


def find_grids(picture: Picture, size: int | None = None, deadline: Deadline = NEVER) -> list[Grid]:
    """Every grid of 3×3 to 9×9 cells, or only those of `size`, in no order; at the deadline, those found so far."""
    found: list[Candidate] = []
    for pyramid, level, faint in _looks(Pyramid.of(picture), found):
        if deadline.seconds_left <= 0:
            break
        failures = 0
        for figure in find_figures(ink_mask(pyramid.grey(level), faint), 2**level):
            failures += _search_figure(pyramid, figure, found, deadline)
            if failures >= FAILURES_PER_LOOK:
                break
    grids = [candidate.grid for candidate in found]
    return [grid for grid in grids if size in (None, grid.mesh.size) or grid.cut_off]


def _looks(pyramid: Pyramid, found: list[Candidate]) -> Iterator[tuple[Pyramid, int, bool]]:
    """The ink, level and sensitivity of each look, for as long as what was found so far leaves reason to look."""
    first = pyramid.level_within(FIRST_LOOK_PIXELS)

    def is_explained() -> bool:
        covered = sum(_area(candidate) for candidate in found if _is_certain(candidate))
        return covered >= MOST_OF_THE_PICTURE * pyramid.levels[0].size

    for inked in (pyramid, pyramid.inverted()):
        if not is_explained():
            yield inked, first, False
        if not is_explained() and first + 1 < len(pyramid.levels):
            yield inked, first + 1, True
    if not any(map(_is_certain, found)):
        yield pyramid, first, True
    if first > 0 and all(candidate.grid.mesh.cell_pixels < SMALL_CELL * 2**first for candidate in found):
        yield pyramid, first - 1, False


def _search_figure(pyramid: Pyramid, figure: Figure, found: list[Candidate], deadline: Deadline) -> int:
    """Grows the figure's tiles and adds what comes of them to `found`. Returns how many gave no certain grid."""
    tiles = figure.tiles
    for candidate in found:
        tiles = _unexplained(tiles, candidate.seen, _is_certain(candidate))
    failures = 0
    while len(tiles) and failures < FAILURES_PER_FIGURE and deadline.seconds_left > 0:
        lattice = grow(pyramid, tiles[0])
        candidate = candidate_in(pyramid, lattice)
        certain = candidate is not None and _is_certain(candidate)
        if candidate is not None:
            _keep(candidate, found)
        tiles = _unexplained(tiles[1:], candidate.seen if candidate else lattice, certain)
        failures += not certain
    return failures


def _is_certain(candidate: Candidate) -> bool:
    return not candidate.grid.cut_off and candidate.seen.share_drawn >= FULLY_DRAWN


def _unexplained(tiles: Floats, lattice: Lattice, certain: bool) -> Floats:
    """The tiles that could grow into something else: not the lattice's cells, nor anything within a certain grid."""
    hull = cv2.convexHull(lattice.points.reshape(-1, 2).astype(np.float32))[:, 0]
    sides, to_centres = np.roll(hull, -1, axis=0) - hull, tiles.mean(axis=1)[:, None] - hull
    within = (sides[:, 0] * to_centres[..., 1] >= sides[:, 1] * to_centres[..., 0]).all(axis=1)
    ratio = tile_sides(tiles) / (cell_side(lattice.points) + 1e-9)
    return tiles[~(within & (certain | ((ratio > 0.75) & (ratio < 1.15))))]


def _keep(candidate: Candidate, found: list[Candidate]) -> None:
    """Adds a candidate, unless one that overlaps it explains more of the ink."""
    rivals = [other for other in found if _overlap(candidate, other) > 0.3 * min(_area(candidate), _area(other))]
    if all(_merit(candidate) > _merit(rival) for rival in rivals):
        found[:] = [other for other in found if other not in rivals] + [candidate]


def _merit(candidate: Candidate) -> float:
    """The length of the lines that it finds drawn, less that of those it does not; a guess counts for half."""
    seen = candidate.seen
    length = (seen.down.size + seen.across.size) * cell_side(seen.points)
    return length * (seen.share_drawn - 0.25) * (0.5 if candidate.grid.cut_off else 1)


def _outline(candidate: Candidate) -> Floats:
    return candidate.seen.points[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)


def _area(candidate: Candidate) -> float:
    return float(cv2.contourArea(_outline(candidate)))


def _overlap(first: Candidate, second: Candidate) -> float:
    return float(cv2.intersectConvexConvex(_outline(first), _outline(second))[0])
