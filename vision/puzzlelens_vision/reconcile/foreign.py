"""Markings that belong to other puzzles. A grid that has them is never solved as if it had not."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import SPANS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.networks import log_softmax

SURE = 2.5  # log odds from which a marking is there
SUSPECTED = -0.5  # log odds from which it is worth a look
EACH_FURTHER_CELL = 0.5  # log odds
CLUTTER = 4.0  # log odds
LABELS_IN_ORDER = 0.4  # the share of a side's numbers that must count up, or down, to be mere labels
LABELS_MIGHT_FIT = -2.5  # their mean log probability of doing so; legible clues score far less


@dataclass(frozen=True)
class Marking:
    name: str
    odds: float
    cells: tuple[Cell, ...]

    @property
    def doubt(self) -> Doubt:
        if self.odds > SURE:
            return Doubt(self.cells, f"The grid has {self.name}, whose rules puzzlelens does not know.")
        return Doubt(self.cells, f"The grid may have {self.name}, whose rules puzzlelens does not know.")


def foreign_markings(evidence: Evidence, has_boxes: bool, lacks_a_rule: bool = False) -> list[Marking]:
    """The markings that are at least suspected, surest first. A grid with several solutions `lacks_a_rule`."""
    # Captions, labels and page numbers stand beside many grids, so it takes more to call them clues of a sound puzzle.
    outside = {cell: odds - CLUTTER * (not lacks_a_rule) for cell, odds in _outside_clues(evidence).items()}
    # A marking is as sure as the least sure of the cells that the smallest one would cover.
    markings = [
        _marking("thermometers or thick lines", _thermometers(evidence), 2),
        _marking("dots or signs between cells", evidence.odds("dot"), 2),
        _marking("marked diagonals", evidence.odds("diagonal"), (evidence.size + 1) // 2),
        _marking("letters or shapes in its cells", evidence.odds("symbol"), 2),
        _marking("clues outside its border", outside, 1 if lacks_a_rule else 2),
    ]
    if has_boxes:
        fences = evidence.by_cell(np.sort(evidence.inside("fence"))[..., -2])
        markings += [
            _marking("killer cages", fences, 2),
            _marking("small numbers, as of killer cages", evidence.odds("mark"), 3),
        ]
    return sorted((marking for marking in markings if marking.odds > SUSPECTED), key=lambda marking: -marking.odds)


def _marking(name: str, odds: dict[Cell, float], fewest: int) -> Marking:
    sureness = sorted(odds.values())[-fewest] if len(odds) >= fewest else -np.inf
    cells = tuple(sorted(cell for cell, chance in odds.items() if chance > SUSPECTED))
    return Marking(name, sureness + EACH_FURTHER_CELL * max(0, len(cells) - fewest), cells)


def _thermometers(evidence: Evidence) -> dict[Cell, float]:
    """A thick arrow looks like a thermometer too, but surer still like an arrow."""
    odds = evidence.inside("thermo")[..., 0] - np.maximum(evidence.inside("link").max(axis=-1), 0)
    return evidence.by_cell(odds)


def _outside_clues(evidence: Evidence) -> dict[Cell, float]:
    """The log odds of a clue beside each cell of the border. Numbers that count the rows or columns are none."""
    size, logits, found = evidence.size, evidence.logits, dict[Cell, float]()
    counting = np.arange(size)
    for side, cells in (
        (logits[0, 1:-1], evidence.cells[:size]),
        (logits[-1, 1:-1], evidence.cells[-size:]),
        (logits[1:-1, 0], evidence.cells[::size]),
        (logits[1:-1, -1], evidence.cells[size - 1 :: size]),
    ):
        odds, digits = side[:, SPANS["outside"].start], log_softmax(side[:, SPANS["digit"]])
        if not any(_reads_as(digits, order) for order in (counting, counting[::-1], counting - 1)):
            found |= {
                cell: max(float(chance), found.get(cell, -np.inf)) for cell, chance in zip(cells, odds, strict=True)
            }
    return found


def _reads_as(digits: Floats, order: Floats) -> bool:
    """Labels are often too small to read one by one, so it is enough that many fit and the rest might."""
    fitting = np.mean(digits.argmax(axis=1) == order)
    return bool(fitting >= LABELS_IN_ORDER and np.mean(digits[np.arange(len(order)), order]) > LABELS_MIGHT_FIT)
