"""Our drawing of a stored grid, which stands beside its crop in the report and in Review."""

from __future__ import annotations

from puzzlelens.results import Result
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.outcome import Doubt, Repair


def redrawing(result: Result) -> str | None:
    """As SVG, with its doubts and repairs marked. None if nothing of the grid was read."""
    notes: list[Doubt | Repair] = [*result.doubts, *result.repairs]
    marked = [cell for note in notes for cell in note.cells]
    key = result.solution if result.status == "answer-key" else None
    return svg.draw(puzzle, key, result.entries, marked) if (puzzle := result.drawn) else None
