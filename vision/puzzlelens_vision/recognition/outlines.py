"""A closer look at a Killer's outlines. Alone, a faint one is like a blur of the line beside it."""

from __future__ import annotations

import numpy as np

from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.crops import side_input, usual_sides
from puzzlelens_vision.recognition.edges import CLOSE_VIEW, SURE_EDGE, WIDE_VIEW, WORTH_A_LOOK
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.remembering import once_a_grid


@once_a_grid
def read_outlines(evidence: Evidence) -> dict[CellPair, float]:
    """The log odds of an outline in each cell, along its edge with each neighbour.

    The outline network compares each side that is in doubt with the grid's clearest ones, outlined and bare.
    """
    fences = evidence.odds_toward("fence")
    if min(evidence.inside("fence").max(), evidence.inside("mark").max()) < WORTH_A_LOOK:
        return fences
    heavy = evidence.odds_between("heavy")
    sides = [side for edge in heavy for side in (edge, edge[::-1])]
    wide = np.array([fences[side] for side in sides])
    close, in_doubt = wide.copy(), np.abs(wide) < SURE_EDGE
    if in_doubt.any():
        crops = side_input(evidence.edge_crops([*heavy]), evidence.is_dark)
        is_heavy = np.repeat([odds > 0 for odds in heavy.values()], 2)
        usual = usual_sides(crops, wide, is_heavy)[is_heavy[in_doubt].astype(int)]
        close[in_doubt] = networks.run("outlines", np.concatenate([crops[in_doubt], usual], axis=1)).ravel()
    return dict(zip(sides, (CLOSE_VIEW * close + WIDE_VIEW * wide).tolist(), strict=True))
