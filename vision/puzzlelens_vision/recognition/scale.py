"""Lines cannot tell a grid's size where the light ones are lost, or were never drawn. The cell network can."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence

BOXES_A_SIDE, LARGE_BOXES_A_SIDE = 3, 4
HALF_SIZES = (6, 8)  # every second line of a 12×12 or a 16×16
SURELY_CELLS = 16.0  # mean log odds of being a grid's cell; a 3×3 cut into ninths seldom reaches it
DOUBTFUL_CELLS = 8.5  # the same, under which larger grids are tried, which is slow
STANDS_OUT = 1.5  # log odds
MIN_MARKS, CLEAR_MARK = 3, 3.0  # of a 3×3, and their log odds
SUDOKU_BONUS = 0.5  # log odds, since its cells have fainter lines


def at_its_scale(evidence: Evidence, rotation: int | None) -> Evidence:
    """The evidence as it is, or with boxes for cells or cells for boxes, if that looks more like a grid."""
    size, score = evidence.size, _grid_score(evidence)
    if size == BOXES_A_SIDE or (size == LARGE_BOXES_A_SIDE and score < DOUBTFUL_CELLS):
        other = evidence.mesh.divided(size)
    elif size in HALF_SIZES and score < DOUBTFUL_CELLS and evidence.inside("mark").max() < 0:
        other = evidence.mesh.divided(2)
    elif size == BOXES_A_SIDE**2 and score < (SURELY_CELLS if evidence.has_digit.sum() < size else DOUBTFUL_CELLS):
        other = Mesh(evidence.mesh.points[::BOXES_A_SIDE, ::BOXES_A_SIDE].copy())
    else:
        return evidence
    rescaled = evidence.through(other, is_upright=rotation is not None)
    return rescaled if _grid_score(rescaled) > score else evidence


def likeliest_mesh(picture: Picture, meshes: Sequence[Mesh]) -> Mesh | None:
    """The one of a frame's meshes that plainly lies on its cells. In an empty frame all look alike."""
    scores = {mesh: _grid_score(Evidence.gather(picture, mesh, BuiltinReader(), rotation=0)) for mesh in meshes}
    *_, second, best = sorted(meshes, key=scores.__getitem__)
    return best if scores[best] > max(DOUBTFUL_CELLS, scores[second] + STANDS_OUT) else None


def _grid_score(evidence: Evidence) -> float:
    visible = (evidence.inside("hidden") < 0).mean()  # print that is far too large looks like something in the way
    # A bare cell cut into ninths still looks like cells, but marks are clear only at their own scale.
    marks = max(np.sort(evidence.inside("mark"), axis=None)[-MIN_MARKS] - CLEAR_MARK, 0)
    return float(evidence.inside("inside").mean() * visible + marks) + SUDOKU_BONUS * (
        evidence.size > LARGE_BOXES_A_SIDE
    )
