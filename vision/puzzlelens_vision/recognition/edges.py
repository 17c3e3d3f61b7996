"""A closer look at the edges between cells, for signs and for the outlines of a Calcudoku's cages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import EDGE_SPANS, SIGNS
from puzzlelens_vision.recognition.crops import edge_input
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.remembering import once_a_grid

WORTH_A_LOOK = -2.5  # log odds, by the cell network, of the likeliest sign or outline
SURE_EDGE = 5.5  # log odds, by the cell network, of an outline or of no sign; a close look would only agree
CLOSE_VIEW = 0.6  # the weight of each network's log odds. They see the same ink, so the two add up to little over 1.
WIDE_VIEW = 0.6


@once_a_grid
def read_signs(evidence: Evidence) -> dict[CellPair, dict[str, float]]:
    """The cost of each of SIGNS by both networks, for the edges that may have one. A plain grid has none."""
    if evidence.inside("sign").max() < WORTH_A_LOOK:
        return {}
    wide = {edge: odds for edge, odds in evidence.odds_between("sign").items() if odds > -SURE_EDGE}
    signs = {}
    for edge, logits in _look_at(evidence, [*wide]).items():
        nothing, *others = logits[EDGE_SPANS["sign"]].tolist()
        likeliest = max(others)
        odds = CLOSE_VIEW * (likeliest - nothing) + WIDE_VIEW * wide[edge]
        costs = [max(odds, 0), *(max(-odds, 0) + likeliest - other for other in others)]
        signs[edge] = dict(zip(SIGNS, costs, strict=True))
    return signs


def read_borders(evidence: Evidence) -> dict[CellPair, float]:
    """The log odds, by both networks, that outlines part each two cells, where every cell is in a cage."""
    sides = both_sides(evidence.odds_toward("fence"))
    wide = {edge: sum(both) / 2 for edge, both in sides.items()}
    seen = _look_at(evidence, [edge for edge, both in sides.items() if min(map(abs, both)) < SURE_EDGE])
    close = wide | {edge: float(logits[EDGE_SPANS["fence"]].mean()) for edge, logits in seen.items()}
    return {edge: CLOSE_VIEW * close[edge] + WIDE_VIEW * odds for edge, odds in wide.items()}


def both_sides(fences: Mapping[CellPair, float]) -> dict[CellPair, tuple[float, float]]:
    """The `fences` in the two cells along each inner edge."""
    return {edge: (odds, fences[edge[::-1]]) for edge, odds in fences.items() if edge[0] < edge[1]}


def _look_at(evidence: Evidence, edges: Sequence[CellPair]) -> dict[CellPair, Floats]:
    """The edge network's logits."""
    if not edges:
        return {}
    return dict(zip(edges, networks.run("edges", edge_input(evidence.edge_crops(edges)))[:, :, 0, 0], strict=True))
