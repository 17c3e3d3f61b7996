"""The one place where a picture gets its status.

Each finding adds to the odds that the draft is not what is printed. A firm status needs the sum to be small, and
`solved` needs one solution as well. Whatever earns no other status is `review`.
"""

from __future__ import annotations

import math

from puzzlelens_solver.outcome import Cause, Status
from puzzlelens_vision.findings import Draft, Finding, Margin
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.reading import Reading

# The slope and the offset that turn each margin into log odds of a wrong reading. `benchmarks.calibration` fits them.
WEIGHTS: dict[Margin, tuple[float, float]] = {
    "direct": (1.0, 0.0),
    "rival": (1.02, 0.53),
    "misprint": (1.03, -7.75),
    "misdrawn": (1.08, -8.48),
    "mend": (1.0, -1.93),
    "unchecked": (1.01, 0.93),
}
# The odds of a wrong reading that no finding points to, with one solution to bear it out and without.
BASE_RISK, UNCHECKED_RISK = 0.0005, 0.015
MAX_ODDS = 1.0  # a certain finding, such as a hidden cell, does not make the reading certainly wrong

# The confidence that a firm status needs. Nobody looks at a solved puzzle again, but a faulty one is looked at.
SURE_OF_SOLVED, SURE_OF_FAULT = 0.993, 0.8
WORTH_NAMING = 0.2  # of the risk that a firm status may have
FACTS: tuple[Cause, ...] = ("conflict", "open-cells", "missing-rule")  # of the puzzle as read, and no doubt of it


def verdict(draft: Draft, mesh: Mesh, strict: bool = False) -> Reading:
    """With `strict`, a puzzle that needed a repair is never solved."""
    facts = [finding.doubt for finding in draft.findings if finding.doubt.cause in FACTS]
    risky = sorted((each for each in draft.findings if each.doubt.cause not in FACTS), key=risk, reverse=True)
    confidence = confidence_in(draft)
    needed = SURE_OF_SOLVED if draft.is_unique and not draft.has("conflict") else SURE_OF_FAULT
    named = [finding.doubt for finding in risky if risk(finding) > WORTH_NAMING * (1 - needed)]
    doubts = (named or [finding.doubt for finding in risky[:3]]) if confidence < needed else []
    if strict and draft.is_unique and not draft.is_key:
        doubts += [repair.doubt for repair in draft.repairs]

    status: Status = "review"
    if draft.is_key:
        status = "answer-key"
    elif draft.is_refused:
        refusals = tuple(dict.fromkeys(finding.doubt for finding in draft.findings if finding.is_refusal))
        return Reading("unsupported", mesh, doubts=refusals, partial=draft.puzzle, notes=draft.notes)
    elif draft.has("time-limit"):
        status = "timeout"
    elif not doubts and draft.solutions is not None:
        status = ("no-solution", "solved", "many-solutions")[len(draft.solutions)]
    # A key with no clues is no puzzle, but views need its grid to draw its symbols or its shape.
    is_bare = bool(draft.is_key and draft.puzzle and not draft.puzzle.clues)
    return Reading(
        status,
        mesh,
        None if is_bare else draft.puzzle,
        draft.solutions[0] if draft.solutions else None,
        repairs=draft.repairs,
        doubts=tuple(dict.fromkeys([*doubts, *facts])),
        partial=draft.puzzle if is_bare else None,
        notes=draft.notes,
        findings=draft.findings,
        confidence=round(confidence, 4),
        open=draft.open,
    )


def confidence_in(draft: Draft) -> float:
    """The chance that the draft is exactly what is printed."""
    risks = sum(risk(finding) for finding in draft.findings if finding.doubt.cause not in FACTS)
    return 1 / (1 + (BASE_RISK if draft.is_unique else UNCHECKED_RISK) + risks)


def risk(finding: Finding) -> float:
    """The odds that the reading is wrong in the way that this finding says."""
    slope, offset = WEIGHTS[finding.margin]
    return math.exp(min(slope * finding.odds + offset, MAX_ODDS))
