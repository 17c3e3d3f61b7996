"""Many setters place givens in pairs, opposite each other through the grid's centre. That helps to tell them apart."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.reconcile.digits import cells_with

PAIRED = 0.88  # the share of the givens that have a partner, where the setter meant it so
MOST_GIVENS = 0.5  # of the cells; a fuller grid has many pairs by chance
MOST_UNPAIRED = 2  # givens
BY_SYMMETRY = 4.0  # log odds


def opposite(cell: Cell, size: int) -> Cell:
    return Cell.at(size - 1 - cell.row, size - 1 - cell.column)


def is_symmetric(givens: Collection[Cell], partners: Collection[Cell], size: int) -> bool:
    """Whether nearly all the givens have one of `partners` opposite them."""
    paired = sum(opposite(cell, size) in partners for cell in givens)
    return 2 * size <= len(givens) <= MOST_GIVENS * size**2 and paired >= PAIRED * len(givens)


def missing_partners(givens: Collection[Cell], size: int) -> list[Cell]:
    """The cell or two that an otherwise symmetric puzzle lacks."""
    missing = [opposite(cell, size) for cell in givens if opposite(cell, size) not in givens]
    return missing if len(missing) <= MOST_UNPAIRED and is_symmetric(givens, givens, size) else []


def symmetric_fills(evidence: Evidence) -> Floats:
    """The fills. In a symmetric puzzle, a digit is likelier to be print if the opposite one is."""
    printed, size = cells_with(evidence, PRINTED), evidence.size
    if not cells_with(evidence, HANDWRITTEN) or not is_symmetric(printed, printed, size):
        return evidence.fills
    fills = evidence.fills.copy()
    has_partner = np.exp(fills[::-1, ::-1, PRINTED])
    for_print, for_hand = BY_SYMMETRY * has_partner, BY_SYMMETRY * (1 - has_partner)
    if size % 2:  # the centre is its own partner
        for_print[size // 2, size // 2] = for_hand[size // 2, size // 2] = 0
    fills[..., HANDWRITTEN] -= for_print
    fills[..., PRINTED] -= for_hand
    return log_softmax(fills)
