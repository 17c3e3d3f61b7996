"""Read printed number puzzles from photos, scans and PDFs, and solve them.

    for page in puzzlelens.solve("photo.jpg"):
        for result in page.puzzles:
            print(result.status, result.solution)

The names in `__all__` are the whole public interface. Modules inside this package may change in any release.
"""

from puzzlelens.api import read, solve, write
from puzzlelens.results import Page, Result
from puzzlelens_solver.errors import (
    ExportError,
    InputError,
    InvalidPuzzleError,
    PuzzlelensError,
    TimeLimitError,
    UsageError,
)
from puzzlelens_solver.model import Arrow, Cage, Cell, Puzzle
from puzzlelens_solver.outcome import Doubt, Repair

__all__ = [
    "Arrow",
    "Cage",
    "Cell",
    "Doubt",
    "ExportError",
    "InputError",
    "InvalidPuzzleError",
    "Page",
    "Puzzle",
    "PuzzlelensError",
    "Repair",
    "Result",
    "TimeLimitError",
    "UsageError",
    "read",
    "solve",
    "write",
]
