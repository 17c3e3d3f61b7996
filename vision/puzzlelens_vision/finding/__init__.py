"""Finds every square grid on a picture, and fits a mesh to each.

pyramid -> tiles (four-sided holes in the ink) -> a lattice grown from a tile -> the square that is the grid
"""

from puzzlelens_vision.finding.candidates import Grid
from puzzlelens_vision.finding.corners import fit_corners
from puzzlelens_vision.finding.search import find_grids

__all__ = ["Grid", "find_grids", "fit_corners"]
