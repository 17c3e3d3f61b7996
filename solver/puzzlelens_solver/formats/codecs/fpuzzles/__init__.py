"""The JSON of f-puzzles, which SudokuPad opens too.

Neither does a Calcudoku's arithmetic, so its cages are drawings, with the rules in words and the solution to check by.
"""

from puzzlelens_solver.formats.codecs.fpuzzles.clues import TYPES
from puzzlelens_solver.formats.codecs.fpuzzles.reader import read
from puzzlelens_solver.formats.codecs.fpuzzles.writer import check, write

__all__ = ["TYPES", "check", "read", "write"]
