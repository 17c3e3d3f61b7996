"""A quick look for ruled cells that did not make a grid, to explain why none was found."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding.clipping import sides_at_the_edge
from puzzlelens_vision.finding.figures import find_figures, ink_mask
from puzzlelens_vision.finding.growth import grow
from puzzlelens_vision.finding.lattice import USUAL_GRID, cell_side
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.finding.search import FIRST_PASS_PIXELS

MAX_FIGURES = 3
MIN_CELLS = 4


@dataclass(frozen=True)
class Fragment:
    cell_pixels: float
    is_too_large: bool
    reaches_the_edge: bool


def find_fragment(picture: Picture) -> Fragment | None:
    """The largest patch of ruled cells, if there is one."""
    pyramid = Pyramid.of(picture)
    level = pyramid.level_within(FIRST_PASS_PIXELS)
    figures = [each for each in find_figures(ink_mask(pyramid.grey(level), faint=False), 2**level) if not each.is_tiny]
    for tiles in islice(filter(len, (figure.tiles(figure.sides > 0) for figure in figures)), MAX_FIGURES):
        lattice = grow(pyramid, tiles[0])
        rows, columns = lattice.shape
        if rows * columns >= MIN_CELLS and lattice.is_ruled:
            is_too_large = max(rows, columns) > USUAL_GRID
            return Fragment(cell_side(lattice.points), is_too_large, any(sides_at_the_edge(pyramid, lattice)))
    return None
