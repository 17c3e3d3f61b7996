"""Finds every grid on a picture, and fits a mesh to each.

`search` looks for `figures` of ink in a `pyramid`. From a figure's frame, or from one of its `tiles`, `growth` spreads
a `lattice`, `snapping` each new ring of cells onto the print. `proposals` takes from it the square that is the grid,
with the help of `extent`, `boxes` and `clipping`, and `search` keeps the best of those that overlap. `leftovers`
accounts for the figures that gave no grid. `overlaps` finds Sudokus that share boxes, and `apart` those grids whose
cells are boxes of their own.
"""

from puzzlelens_vision.finding.corners import fit_corners
from puzzlelens_vision.finding.frames import bare_frames
from puzzlelens_vision.finding.grids import Flaw, FoundGrid
from puzzlelens_vision.finding.search import find_grids

__all__ = ["Flaw", "FoundGrid", "bare_frames", "find_grids", "fit_corners"]
