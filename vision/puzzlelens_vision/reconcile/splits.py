"""The ways to split a grid's large digits into givens and entries, by their looks alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlelens_solver.model import Cell
from puzzlelens_vision.recognition.channels import PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.typeface import has_the_lines_ink
from puzzlelens_vision.reconcile import looks
from puzzlelens_vision.reconcile.digits import cells_with, filled_cells, print_odds

SURE = 12.0  # log odds that a digit belongs to its class
NEAT = 0.25  # the share of a copied puzzle's digits that may pass for print
COPIED = 6.0  # the cost of a puzzle that was copied by hand
FEW = 3  # digits that a shadow or wear may give another colour
MAX_SPLITS = 6


class Split(NamedTuple):
    odds: Mapping[Cell, float]  # for every cell, the log odds that its large digit, if it has one, is a given
    cost: float


def splits(evidence: Evidence) -> list[Split]:
    """Cheapest first."""
    odds, printed, digits = print_odds(evidence), cells_with(evidence, PRINTED), filled_cells(evidence)
    found = _by_looks(evidence, printed, odds)
    if digits and len(printed) <= NEAT * len(digits):  # by one hand, whether the player's or a copier's
        copied = _by_looks(evidence, digits, dict.fromkeys(odds, SURE))
        found = [Split(split.odds, split.cost + COPIED) for split in (*found[: bool(printed)], *copied)]
        found.append(Split({**odds, **dict.fromkeys(digits, -SURE)}, 0))
    return sorted(found, key=lambda split: split.cost)[:MAX_SPLITS]


def _by_looks(evidence: Evidence, digits: Sequence[Cell], odds: Mapping[Cell, float]) -> list[Split]:
    """Each cue in turn may take some of the digits that are left for entries."""
    seen = looks.Looks(evidence)
    costs = {(whole := looks.Split(tuple(digits))): 0.0}
    for cue in seen.cues:
        for parent in sorted(costs, key=costs.__getitem__)[:2]:
            children, cost = cue(parent.givens), costs[parent]
            others = [cell for cell in parent.givens if children and cell not in children[0].widest]
            is_slight = len(others) <= FEW and (
                not seen.is_on_screen or all(seen.is_faded(cell, children[0].givens) for cell in others)
            )
            is_first_enough = bool(children) and len(children[0].widest) > evidence.size
            for rank, child in enumerate(children):
                split = looks.Split(child.givens, (*parent.masked, *child.masked))
                costs.setdefault(split, cost + 2 * is_slight + 6.5 * (rank > 0 and is_first_enough))
            costs[parent] += (6 if cue == seen.by_ink else 4.2) * bool(children and not is_slight)
    if digits and not any(map(seen.is_plain, digits)):  # in colour: typed on a screen, but printed on paper
        is_like_lines = has_the_lines_ink(evidence.tile, [(cell.row, cell.column) for cell in digits])
        costs[looks.Split(())] = min(costs.values()) + 1 + (10 + 4 * is_like_lines) * (not seen.is_on_screen)
        costs[looks.Split(())] += 8 * (is_like_lines and seen.is_on_screen)
    return [
        Split(
            {
                **odds,
                **dict.fromkeys(set(whole.givens).difference(split.givens), -SURE),
                **dict.fromkeys(split.masked, 0.0),
            },
            cost,
        )
        for split, cost in costs.items()
    ]
