"""Clues that may be missing from the picture. A puzzle may well have one solution without them."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.glare import BURNT_OUT, glared_cells
from puzzlelens_vision.sharpness import sharpness

# A blurred grid is more often short of a clue than misread, so several solutions need the sharper picture.
SHARP, SHARP_FOR_SEVERAL = 1.5, 1.85
CLEAR_GRID = 12.5  # the cell network's mean log odds that the cells are a grid's; specks and broken lines lower them
MIN_JUDGED = 8  # cells a side; smaller grids score lower even in clear print
POOR_COPY = Finding(Doubt((), "The picture is blurred or broken up, so clues may have been lost.", "poor-copy"))


def hidden_findings(evidence: Evidence) -> list[Finding]:
    covered = (cell for cell, odds in evidence.odds("hidden").items() if odds > 0)
    if not (cells := tuple(sorted({*glared_cells(evidence), *covered}))):
        return []
    middles = evidence.reduced(3)[1::3, 1::3].min(axis=2)
    if np.median([middles[cell.row, cell.column] for cell in cells]) > BURNT_OUT:
        return [Finding(Doubt(cells, f"Glare hides {series(cells)}.", "glare"))]
    return [Finding(Doubt(cells, f"Something hides {series(cells)}.", "hidden-cell"))]


def poor_copy(evidence: Evidence, draft: Draft) -> list[Finding]:
    """For a draft with no solution, or several: the picture may be at fault, and not the puzzle."""
    if draft.solutions is None or draft.is_unique or draft.is_refused:
        return []
    grey = cv2.cvtColor(np.ascontiguousarray(evidence.view), cv2.COLOR_RGB2GRAY)
    is_blurred = sharpness(grey, edges=0.02) < (SHARP_FOR_SEVERAL if draft.is_ambiguous else SHARP)
    clarity = np.mean([odds for odds in evidence.odds("inside").values() if odds > 0] or 0)
    return [POOR_COPY] if is_blurred or (evidence.size >= MIN_JUDGED and clarity < CLEAR_GRID) else []
