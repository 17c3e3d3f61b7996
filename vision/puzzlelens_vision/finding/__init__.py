"""Finds every square grid on a picture, and fits a mesh to each.

`search` looks for `tiles` in a `pyramid`; `growth` spreads a `lattice` from a tile, `snapping` each new ring of cells
onto the print; `candidates` takes from it the square that is the grid, with the help of `extent`, `boxes` and
`clipping`; and `search` keeps the best of those that overlap.
"""

from puzzlelens_vision.finding.candidates import Grid
from puzzlelens_vision.finding.corners import fit_corners
from puzzlelens_vision.finding.search import find_grids

__all__ = ["Grid", "find_grids", "fit_corners"]
