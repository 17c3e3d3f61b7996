"""A grid prints each operator alike, so a doubtful one is judged against the grid's others.

In one typeface every + leans towards ÷, and in another every ÷ towards +. So the line between two operators is drawn
halfway between what the network makes of each on this grid.
"""

from __future__ import annotations

import math
from collections.abc import Mapping

from puzzlelens_solver.model import Cell
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition.marks import NEGLIGIBLE, Ranked

NOISE = 0.5  # the variance of one mark's log odds, against that of a grid's bias; fitted on simulated pages


def compared(readings: Mapping[Cell, Ranked], operators: Mapping[Cell, str]) -> dict[Cell, Ranked]:
    """New readings of the marks whose operator is in doubt. `operators` has each mark's likeliest possible one."""
    chances = {cell: _by_operator(ranked) for cell, ranked in readings.items()}

    def odds(cell: Cell, op: str, rival: str) -> float:
        return math.log((chances[cell].get(op, 0) + NEGLIGIBLE) / (chances[cell].get(rival, 0) + NEGLIGIBLE))

    def bias(cell: Cell, op: str, rival: str) -> float:
        """Towards `op`, by the other marks alone: a misprint must not vouch for itself."""
        ours, theirs = (
            [odds(other, *pair) for other, own in operators.items() if own == pair[0] and other != cell]
            for pair in ((op, rival), (rival, op))
        )
        if not (ours and theirs):
            return 0
        return (quantile(ours) - quantile(theirs)) / 2 / (1 + NOISE / len(ours) + NOISE / len(theirs))

    def reweighed(cell: Cell) -> Ranked:
        own = chances[cell]
        factors = {op: math.exp(-bias(cell, op, max(own, key=own.__getitem__))) for op in own}
        scale = sum(own.values()) / sum(chance * factors[op] for op, chance in own.items())
        ranked = {mark: chance * scale * factors[mark.op] for mark, chance in readings[cell].items() if mark.op}
        return dict(sorted((readings[cell] | ranked).items(), key=lambda item: -item[1]))

    return {cell: reweighed(cell) for cell, own in chances.items() if len(own) > 1}


def _by_operator(ranked: Ranked) -> dict[str, float]:
    operators = dict.fromkeys(mark.op for mark in ranked if mark.op)
    return {op: sum(chance for mark, chance in ranked.items() if mark.op == op) for op in operators}
