"""A closer look at the edges between cells, for signs and for the outlines of killer cages."""

from __future__ import annotations

from typing import NamedTuple

from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import EDGE_SPANS, SIGNS
from puzzlelens_vision.recognition.crops import edge_crops, edge_input
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.remembering import once_a_grid

WORTH_A_LOOK = -2.5  # log odds, by the cell network, of the likeliest sign or outline
SURE_EDGE = 5.5  # log odds, by the cell network, of an outline or of no sign; a close look would only agree
CLOSE_VIEW = 0.6  # the weight of each network's log odds. They see the same ink, so the two add up to little over 1.
WIDE_VIEW = 0.6


class Edges(NamedTuple):
    signs: dict[CellPair, dict[str, float]]  # the cost of each of SIGNS, for the edges that were looked at
    fences: dict[CellPair, float]  # log odds of an outline in the first cell, along its edge with the second

    @property
    def borders(self) -> dict[CellPair, float]:
        """The log odds that outlines part each two cells, where every cell is in a cage."""
        return {edge: (odds + self.fences[edge[::-1]]) / 2 for edge, odds in self.fences.items() if edge[0] < edge[1]}


@once_a_grid
def read_edges(evidence: Evidence) -> Edges:
    """What both networks say. A plain grid is not looked at again, nor is an edge that is settled."""
    fences = evidence.odds_toward("fence")
    if max(evidence.inside("sign").max(), evidence.inside("fence").max()) < WORTH_A_LOOK:
        return Edges({}, fences)
    signed = {
        edge: odds
        for edge, odds in evidence.odds_between("sign").items()
        if min(-odds, abs(fences[edge]), abs(fences[edge[::-1]])) < SURE_EDGE
    }
    if not signed:
        return Edges({}, fences)
    places = [((one.row, one.column), (other.row, other.column)) for one, other in signed]
    crops = edge_crops(evidence.picture, evidence.mesh, places, evidence.is_dark)
    logits = networks.run("edges", edge_input(crops))[:, :, 0, 0]
    signs, weighed = {}, {side: (CLOSE_VIEW + WIDE_VIEW) * odds for side, odds in fences.items()}
    for (edge, wide), seen in zip(signed.items(), logits, strict=True):
        for side, close in zip((edge, edge[::-1]), seen[EDGE_SPANS["fence"]].tolist(), strict=True):
            weighed[side] = CLOSE_VIEW * close + WIDE_VIEW * fences[side]
        nothing, *others = seen[EDGE_SPANS["sign"]].tolist()
        likeliest = max(others)
        odds = CLOSE_VIEW * (likeliest - nothing) + WIDE_VIEW * wide
        costs = [max(odds, 0), *(max(-odds, 0) + likeliest - other for other in others)]
        signs[edge] = dict(zip(SIGNS, costs, strict=True))
    return Edges(signs, weighed)
