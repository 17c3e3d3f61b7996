"""Questions about a Futoshiki's signs, in the gaps between its cells or on its lines."""

from __future__ import annotations

from collections.abc import Mapping

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition.evidence import CellPair
from puzzlelens_vision.recognition.margins import Gaps
from puzzlelens_vision.reconcile.questions import Answer, Question


def inequality_questions(gaps: Gaps) -> list[Question]:
    return [_question(edge, costs) for edge, costs in gaps.items()]


def _question(edge: CellPair, costs: Mapping[str, float]) -> Question:
    flaw = Doubt(edge, f"The sign between {edge[0]} and {edge[1]} could not be read.", "illegible-clue")
    nothing = Answer(frozenset(), costs["none"]) if costs["other"] else Answer(frozenset(), 0, (flaw,))
    signs = (
        Answer(frozenset([constraint("less-than", edge[::way])]), costs[sign]) for sign, way in (("<", 1), (">", -1))
    )
    return Question.of([nothing, *signs])
