"""The lines that run from cell to cell, sorted into the shafts of arrows and the tubes of thermometers.

A piece of thick grey line may be either. What it is joined to settles it, so each network of lines is judged whole.
"""

from __future__ import annotations

from typing import NamedTuple

from puzzlelens_vision.groups import groups
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.reconcile.contrast import contrasted, faint_limit
from puzzlelens_vision.reconcile.questions import PLAUSIBLE

OVER_A_TUBE = -1.0  # log odds that an arrow which meets a thermometer runs on along it


class Lines(NamedTuple):
    """The log odds of each piece that may be there."""

    shafts: dict[CellPair, float]
    tubes: dict[CellPair, float]


def sort_lines(evidence: Evidence) -> Lines:
    if evidence.inside("link").max() < -PLAUSIBLE:
        return Lines({}, {})
    links = {pair: odds for pair, odds in evidence.odds_between("link").items() if odds > -PLAUSIBLE}
    is_tube, discs, circles = evidence.odds_between("tube"), evidence.odds("disc"), evidence.odds("circle")
    lines, surer = Lines({}, {}), contrasted(evidence.odds_between("link"))
    likely = [pair for pair, odds in links.items() if odds > 0]
    faint = faint_limit(links.values())
    network_of = {cell: cells for cells in groups(evidence.cells, likely) for cell in cells}
    for pair, odds in links.items():
        cells = {*network_of[pair[0]], *network_of[pair[1]]}
        has_bulb, has_circle = (any(flags[cell] > 0 for cell in cells) for flags in (discs, circles))
        # With both, or neither, the piece's own look decides.
        looks_like_a_tube = is_tube[pair] > 0
        if (has_bulb and not has_circle) or (has_bulb == has_circle and looks_like_a_tube):
            # A tip at its cell's edge is half like one more piece, so a faint piece is no surer than it looks.
            lines.tubes[pair] = odds if 0 < odds < faint else surer[pair]
            if has_circle:
                lines.shafts[pair] = min(odds, OVER_A_TUBE)
        else:  # thin, and partly told by their heads, shafts are not all alike
            lines.shafts[pair] = odds
    return lines
