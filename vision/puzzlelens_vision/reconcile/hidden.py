"""Cells that cannot be seen. A puzzle may well have one solution without the clue that is there."""

from __future__ import annotations

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.glare import BURNT_OUT, glared_cells

HIDDEN = 0.0  # log odds


def hidden_cells(evidence: Evidence) -> list[Cell]:
    return sorted({*glared_cells(evidence), *(cell for cell, odds in evidence.odds("hidden").items() if odds > HIDDEN)})


def doubt_about(hidden: list[Cell], evidence: Evidence) -> Doubt:
    middles = evidence.reduced(3)[1::3, 1::3].min(axis=2)
    if np.median([middles[cell.row, cell.column] for cell in hidden]) > BURNT_OUT:
        return Doubt(tuple(hidden), f"Glare hides {series(hidden)}. Tilt the page away from the light, and try again.")
    return Doubt(tuple(hidden), f"Something hides {series(hidden)}. Move it off the grid, and try again.")
