"""Lines alone cannot tell a 3×3 from a Sudoku whose light lines are lost. The cell network can."""

from __future__ import annotations

from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.evidence import Evidence

BOXES_A_SIDE = 3
PLAINLY_CELLS = 10.0  # mean log odds of being a grid's cell; thirds of cells seldom come near
HEAD_START = 0.5  # log odds for the Sudoku, whose cells are the fainter


def at_its_scale(evidence: Evidence, lies: int | None) -> Evidence:
    """The evidence of a 3×3 or a 9×9, or of the other one in the same frame if that looks more like a grid."""
    if evidence.size == BOXES_A_SIDE:
        other = evidence.mesh.divided(BOXES_A_SIDE)
    elif evidence.size == BOXES_A_SIDE**2 and _likeness(evidence) < PLAINLY_CELLS:
        other = Mesh(evidence.mesh.points[::BOXES_A_SIDE, ::BOXES_A_SIDE].copy())
    else:
        return evidence
    return max(evidence, evidence.through(other, keeps_its_way=lies is not None), key=_likeness)


def _likeness(evidence: Evidence) -> float:
    in_sight = (evidence.inside("hidden") < 0).mean()  # print that is far too large looks like something in the way
    return float(evidence.inside("inside").mean() * in_sight) + HEAD_START * (evidence.size > BOXES_A_SIDE)
