"""Clues that may be missing from the picture. A puzzle may well have one solution without them."""

from __future__ import annotations

import numpy as np

from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.glare import BURNT_OUT, glared_cells

CLEAR_GRID = 13.0  # the cell network's mean log odds that the cells are a grid's; noise and blur lower them
SEVERAL_SOLUTIONS = 0.5  # log odds; lost clues give several solutions more often than a misreading gives none


def hidden_findings(evidence: Evidence) -> list[Finding]:
    covered = (cell for cell, odds in evidence.odds("hidden").items() if odds > 0)
    if not (cells := tuple(sorted({*glared_cells(evidence), *covered}))):
        return []
    middles = evidence.reduced(3)[1::3, 1::3].min(axis=2)
    if np.median([middles[cell.row, cell.column] for cell in cells]) > BURNT_OUT:
        return [Finding(Doubt(cells, f"Glare hides {series(cells)}.", "glare"))]
    return [Finding(Doubt(cells, f"Something hides {series(cells)}.", "hidden-cell"))]


def poor_copy(evidence: Evidence, draft: Draft) -> Finding:
    """For a draft without one solution: the picture may be at fault, and not the puzzle."""
    clarity = float(np.mean([odds for odds in evidence.odds("inside").values() if odds > 0] or 0))
    doubt = Doubt((), "The picture is faint or blurred, so clues may have been lost or misread.", "poor-copy")
    return Finding(doubt, CLEAR_GRID - clarity + SEVERAL_SOLUTIONS * draft.is_ambiguous, "quality")
