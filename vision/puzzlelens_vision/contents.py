"""Quick tests that tell puzzles from keypads, crosswords and game boards."""

from __future__ import annotations

from itertools import compress, pairwise

import numpy as np

from puzzlelens_vision.recognition.channels import EMPTY, PRINTED, SPANS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.marks import read_marks
from puzzlelens_vision.recognition.outside import has_clues_around
from puzzlelens_vision.recognition.symbols import read_symbols
from puzzlelens_vision.reconcile.digits import cells_with
from puzzlelens_vision.reconcile.kinds import Regions

MIN_NUMBERS = 3
CLEAR_PRINT = 0.8  # a probability
LARGEST_KEYPAD = 5  # keys a side
MAX_LETTERS = 0.2  # the share of cells with letters or black squares that makes a grid a crossword or a table


def is_puzzle(evidence: Evidence, regions: Regions) -> bool:
    """Whether it looks like a number puzzle of any kind."""
    if regions.grids or regions.are_unequal:
        return True
    if np.mean(evidence.inside("inside") > 0) < 0.5:
        return False
    if regions.box or regions.irregular or (regions.are_cages and regions.are_drawn):
        return True
    has_margins = (evidence.logits[..., SPANS["outside"]] > 0).sum() >= evidence.size or has_clues_around(evidence)
    has_clues = cells_with(evidence, PRINTED) or regions.are_cages or evidence.inside("circle").max() > 0
    return bool((has_clues or has_margins) and np.mean(evidence.inside("symbol") > 0) < MAX_LETTERS)


def holds_numbers(evidence: Evidence) -> bool:
    """Whether its cells have numbers of any size, and not the letters of a word puzzle or the pieces of a game."""
    if np.mean(evidence.inside("inside") > 0) < 0.5 or is_keypad(evidence):
        return False
    if is_blank(evidence) and evidence.inside("symbol").max() < 0:
        return False
    if _count_sums(evidence) >= evidence.size / 2:
        return True
    read = read_symbols(evidence.picture, evidence.mesh, np.argwhere(np.ones(evidence.mesh.shape))[:, ::-1] + 0.5)
    is_plain = read.choice("fill")[:, PRINTED] + read.best > np.log(CLEAR_PRINT)
    are_numbers = [text.isdigit() for text in compress(read.texts, is_plain)]
    return sum(are_numbers) >= MIN_NUMBERS and bool(np.mean(are_numbers) > 1 - MAX_LETTERS)


def _count_sums(evidence: Evidence) -> int:
    """The small numbers in blocked cells, as a Kakuro has. A crossword has them in its open cells."""
    blocked = [*compress(evidence.cells, evidence.has_other_ink.flat)]
    if not blocked:
        return 0
    crops = evidence.mark_crops(blocked)
    are_black = np.median(crops, axis=(1, 2), keepdims=True) < crops.max() / 2
    readings = read_marks(np.where(are_black, 255 - crops, crops), "totals")
    # No sum of two digits is under 3, and a letter may pass for a 1.
    return sum((mark.target or 0) > 2 and chance > CLEAR_PRINT for each in readings for mark, chance in each.items())


def is_blank(evidence: Evidence) -> bool:
    """Whether nothing is printed in the cells."""
    return not ((evidence.fills.argmax(axis=-1) != EMPTY).any() or evidence.inside("mark").max() > 0)


def is_full(evidence: Evidence) -> bool:
    """Whether nearly every cell has a digit, as in an answer key."""
    return bool(np.mean(evidence.fills.argmax(axis=-1) == EMPTY) < 0.1)


def is_keypad(evidence: Evidence) -> bool:
    """Whether its digits count upwards, and past what a puzzle of its size holds."""
    if evidence.size > LARGEST_KEYPAD:
        return False
    digits = (evidence.digits.argmax(axis=-1) + 1)[evidence.fills.argmax(axis=-1) != EMPTY].tolist()
    steps = [after - before == 1 for before, after in pairwise(digits)]
    return max(digits, default=0) > evidence.size and sum(steps) >= 3 and bool(np.mean(steps) > 0.5)
