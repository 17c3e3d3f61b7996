"""Cells that cannot be seen. A puzzle may well have one solution without the clue that is there."""

from __future__ import annotations

import numpy as np

from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.findings import Finding
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.glare import BURNT_OUT, glared_cells


def hidden_findings(evidence: Evidence) -> list[Finding]:
    covered = (cell for cell, odds in evidence.odds("hidden").items() if odds > 0)
    if not (cells := tuple(sorted({*glared_cells(evidence), *covered}))):
        return []
    middles = evidence.reduced(3)[1::3, 1::3].min(axis=2)
    if np.median([middles[cell.row, cell.column] for cell in cells]) > BURNT_OUT:
        return [Finding(Doubt(cells, f"Glare hides {series(cells)}.", "glare"))]
    return [Finding(Doubt(cells, f"Something hides {series(cells)}.", "hidden-cell"))]
