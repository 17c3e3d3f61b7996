"""Clues that may be missing from the picture. A puzzle may well have one solution without them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress

import cv2
import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.findings import CERTAIN, Draft, Finding
from puzzlelens_vision.recognition.crops import CELL_PIXELS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.fills import SURE
from puzzlelens_vision.recognition.glare import BURNT_OUT, glared_cells, is_screenshot
from puzzlelens_vision.sharpness import sharpness

# A blurred grid is more often short of a clue than misread, so several solutions need the sharper picture.
SHARP, SHARP_FOR_SEVERAL = 1.5, 1.85
CLEAR_GRID = 12.0  # the cell network's mean log odds that the cells are a grid's; specks and broken lines lower them
MIN_JUDGED = 8  # cells a side; smaller grids score lower even in clear print
BLOTTED = 0.8  # the share of a cell's middle
NOTHING_MISSED = 7.5  # log odds. A finger or a pen nearly always scores over 8, and a shadow under 2.5.
POOR_COPY = Finding(Doubt((), "The picture is blurred or broken up, so clues may have been lost.", "poor-copy"))


def hidden_findings(evidence: Evidence) -> list[Finding]:
    covered = {cell: odds for cell, odds in evidence.odds("hidden").items() if odds > 0}
    covered |= dict.fromkeys([*glared_cells(evidence), *_blotted(evidence)], CERTAIN)
    if not (cells := tuple(sorted(covered))):
        return []
    middles = evidence.reduced(3)[1::3, 1::3].min(axis=2)
    if np.median([middles[cell.row, cell.column] for cell in cells]) > BURNT_OUT:
        # An app may leave out its frame, and then a blank corner has nothing in it at all.
        is_corner = all({cell.row, cell.column} <= {0, evidence.size - 1} for cell in cells)
        if is_corner and is_screenshot(evidence):
            return []
        return [Finding(Doubt(cells, f"Glare hides {series(cells)}.", "glare"))]
    return [Finding(Doubt(cells, f"Something hides {series(cells)}.", "hidden-cell"), max(covered.values()))]


def against_a_solution(findings: Iterable[Finding], draft: Draft) -> list[Finding]:
    """A sharp shadow is faintly like a finger, and far commoner on a puzzle that has its one solution."""
    return [finding._replace(odds=finding.odds - NOTHING_MISSED * draft.is_unique) for finding in findings]


def _blotted(evidence: Evidence) -> list[Cell]:
    """A cell whose middle is as dark as ink has a blot, since nobody could write there."""
    is_dark = (evidence.inked_shares(CELL_PIXELS // 3) > BLOTTED) & (evidence.inside("link").max(axis=-1) < 0)
    has_print = evidence.has_digit | (evidence.inside("notes")[..., 0] > -SURE)
    is_disc = evidence.inside("disc")[..., 0] > 0
    is_highlight = is_disc & (is_dark & is_disc & has_print).any()  # an app draws all its highlights alike
    return list(compress(evidence.cells, (is_dark & ~has_print & ~is_highlight).flat))


def poor_copy(evidence: Evidence, draft: Draft) -> list[Finding]:
    """For a draft with no solution, or several: the picture may be at fault, and not the puzzle."""
    if draft.solutions is None or draft.is_unique or draft.is_refused:
        return []
    grey = cv2.cvtColor(np.ascontiguousarray(evidence.view), cv2.COLOR_RGB2GRAY)
    is_blurred = sharpness(grey, edges=0.02) < (SHARP_FOR_SEVERAL if draft.is_ambiguous else SHARP)
    clarity = np.mean([odds for odds in evidence.odds("inside").values() if odds > 0] or 0)
    return [POOR_COPY] if is_blurred or (evidence.size >= MIN_JUDGED and clarity < CLEAR_GRID) else []
