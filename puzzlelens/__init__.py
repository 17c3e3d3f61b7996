"""Read printed number puzzles from photos, scans and PDFs, and solve them.

    for page in puzzlelens.solve("photo.jpg"):
        for result in page.puzzles:
            print(result.status, result.solution)

The names in `__all__` are the whole public interface. Modules inside this package may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from puzzlelens.api import read, solve, write
from puzzlelens.results import Page, Result
from puzzlelens_solver.errors import (
    ExportError,
    InputError,
    InvalidPuzzleError,
    PuzzlelensError,
    UsageError,
)
from puzzlelens_solver.model import Arrow, Cage, Cell, Constraint, Grid, Puzzle
from puzzlelens_solver.outcome import Doubt, Repair

if TYPE_CHECKING:
    from puzzlelens.collection.api import digitise, read_collection
    from puzzlelens.collection.store.stored import CollectedResult
    from puzzlelens.collection.summary import Summary
    from puzzlelens.generating import generate
    from puzzlelens.hinting import Hint, hint
    from puzzlelens.overlays import overlay
    from puzzlelens.proofing.api import proof
    from puzzlelens.proofing.findings import Finding, Proof
    from puzzlelens.verification import verify
    from puzzlelens.verification.comparison import Comparison
    from puzzlelens.verification.differences import Difference
    from puzzlelens_solver.logic.opening import Opening
    from puzzlelens_solver.logic.steps import Candidate, Step

__all__ = [
    "Arrow",
    "Cage",
    "Candidate",
    "Cell",
    "CollectedResult",
    "Comparison",
    "Constraint",
    "Difference",
    "Doubt",
    "ExportError",
    "Finding",
    "Grid",
    "Hint",
    "InputError",
    "InvalidPuzzleError",
    "Opening",
    "Page",
    "Proof",
    "Puzzle",
    "PuzzlelensError",
    "Repair",
    "Result",
    "Step",
    "Summary",
    "UsageError",
    "digitise",
    "generate",
    "hint",
    "overlay",
    "proof",
    "read",
    "read_collection",
    "solve",
    "verify",
    "write",
]

# Imported on first use, since every command's start-up runs through this file.
_LAZY_IMPORTS = {
    "Candidate": "puzzlelens_solver.logic.steps",
    "CollectedResult": "puzzlelens.collection.store.stored",
    "Comparison": "puzzlelens.verification.comparison",
    "Difference": "puzzlelens.verification.differences",
    "Finding": "puzzlelens.proofing.findings",
    "Hint": "puzzlelens.hinting",
    "Opening": "puzzlelens_solver.logic.opening",
    "Proof": "puzzlelens.proofing.findings",
    "Step": "puzzlelens_solver.logic.steps",
    "Summary": "puzzlelens.collection.summary",
    "digitise": "puzzlelens.collection.api",
    "generate": "puzzlelens.generating",
    "hint": "puzzlelens.hinting",
    "overlay": "puzzlelens.overlays",
    "proof": "puzzlelens.proofing.api",
    "read_collection": "puzzlelens.collection.api",
    "verify": "puzzlelens.verification",
}

if not TYPE_CHECKING:  # A checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY_IMPORTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_IMPORTS[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
