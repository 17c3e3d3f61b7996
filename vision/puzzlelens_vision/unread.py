"""Grids that give no puzzle: which of them are reported, and why."""

from __future__ import annotations

from collections.abc import Sequence

from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.contents import holds_numbers
from puzzlelens_vision.finding import Flaw, FoundGrid
from puzzlelens_vision.findings import Finding
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.evidence import Evidence

FULL_PAGE = 4  # grids
_FLAWS: dict[Flaw, Doubt] = {
    "cut-off": Doubt((), "The grid is cut off by the edge of the picture.", "cut-off"),
    "overlapping": Doubt((), "The grid overlaps another in a way that could not be read.", "unknown-grid"),
    "too-large": Doubt((), "The grid is larger than 16×16, or is several grids joined.", "unknown-grid"),
    "misshapen": Doubt((), "This looks like a grid, but its lines do not make a square of cells.", "unknown-grid"),
}
LINKED = Finding(
    Doubt((), "The grid is joined to another and has several solutions alone; a rule may link the two.", "unknown-grid")
)
OTHER_PUZZLE = Finding(Doubt((), "The grid holds numbers, but is no puzzle that puzzlelens knows.", "unknown-grid"))
NO_PUZZLE = Finding(Doubt((), "No puzzle could be made out in this grid.", "not-a-puzzle"))


def flaws_of(grid: FoundGrid) -> tuple[Finding, ...]:
    return (Finding(_FLAWS[grid.flaw]),) if grid.flaw else ()


def why_unread(grid: FoundGrid, evidence: Evidence | None, puzzles: Sequence[Mesh]) -> tuple[Finding, ...]:
    """For a grid in which no puzzle was seen. Crosswords, keypads and game boards get no finding, and no result."""
    if evidence and grid.flaw != "cut-off" and holds_numbers(evidence):
        return flaws_of(grid) or (OTHER_PUZZLE,)
    return (flaws_of(grid) or (NO_PUZZLE,)) if is_like_the_puzzles(grid, puzzles) else ()


def is_like_the_puzzles(grid: FoundGrid, puzzles: Sequence[Mesh]) -> bool:
    """Whether a grid in which no puzzle was seen has the size of the page's puzzles, and so is worth reporting.

    A larger or flawed one is likely a crossword, except on a page that is full of number puzzles.
    """
    side = grid.mesh.size * grid.mesh.cell_pixels
    ratios = [side / (other.size * other.cell_pixels) for other in puzzles]
    if len(puzzles) >= FULL_PAGE and grid.flaw != "cut-off":
        return any(ratio > 0.8 for ratio in ratios)
    return not grid.flaw and any(0.8 < ratio < 1.25 for ratio in ratios)
