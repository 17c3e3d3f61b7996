"""One grid's evidence to its reading: a puzzle of one of our kinds, an answer key, or something else."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from puzzlelens_solver.clues import WRITTEN_RULES
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import USUAL_BOX, Kind, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.channels import PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile import digits, foreign
from puzzlelens_vision.reconcile.arrows import arrow_questions
from puzzlelens_vision.reconcile.cages import cage_questions
from puzzlelens_vision.reconcile.givens import decide_givens
from puzzlelens_vision.reconcile.keys import answer_key, is_answer_key
from puzzlelens_vision.reconcile.kinds import Regions, regions_of
from puzzlelens_vision.reconcile.play import with_play
from puzzlelens_vision.reconcile.verdict import Verdict

LETTERED = 0.2  # the share of cells with letters or black squares that makes a grid a crossword or a table


def reconcile(
    evidence: Evidence, kind: Kind | None, deadline: Deadline, rules: frozenset[str] = frozenset()
) -> Reading | None:
    """None where the grid is no number puzzle at all. A `kind` overrules what the borders suggest."""
    regions = regions_of(evidence)
    if not is_puzzle(evidence, regions):
        return None
    has_cages = regions.are_cages if kind is None else kind == "calcudoku"
    if is_answer_key(evidence, regions):
        return answer_key(evidence, regions, deadline)
    markings = foreign.foreign_markings(evidence, has_boxes=not has_cages)
    if markings and markings[0].odds > foreign.SURE:
        return _unsupported(evidence, *(marking.doubt for marking in markings))
    if has_cages:
        verdict = decide_givens(
            evidence, Puzzle("calcudoku", evidence.size), cage_questions(evidence, regions.borders), deadline
        )
    elif evidence.size in USUAL_BOX and (regions.box or kind or not regions.are_drawn):
        verdict = _sudoku(evidence, regions, kind, deadline, rules)
    else:
        message = (
            "The grid has irregular regions and no cage marks"
            if regions.are_drawn
            else "The grid has neither boxes nor cages"
        )
        return _unsupported(evidence, Doubt((), f"{message}; puzzlelens does not know its rules."))
    if verdict.status in ("many-solutions", "timeout") and (
        missed := foreign.foreign_markings(evidence, not has_cages, lacks_a_rule=True)
    ):
        return _unsupported(evidence, *(marking.doubt for marking in missed))
    verdict = verdict.doubting(marking.doubt for marking in markings)
    reading = Reading(
        verdict.status, evidence.mesh, verdict.puzzle, verdict.solution, repairs=verdict.repairs, doubts=verdict.doubts
    )
    return with_play(reading, evidence, deadline)


def _unsupported(evidence: Evidence, *doubts: Doubt) -> Reading:
    return Reading("unsupported", evidence.mesh, doubts=doubts)


def is_puzzle(evidence: Evidence, regions: Regions) -> bool:
    if np.mean(evidence.inside("inside") > 0) < 0.5:
        return False
    if regions.box or (regions.are_cages and regions.are_drawn):
        return True
    has_clues = digits.cells_with(evidence, PRINTED) or regions.are_cages or evidence.inside("circle").max() > 0
    return bool(has_clues and np.mean(evidence.inside("symbol") > 0) < LETTERED)


def _sudoku(
    evidence: Evidence, regions: Regions, kind: Kind | None, deadline: Deadline, rules: frozenset[str]
) -> Verdict:
    blank = Puzzle("sudoku", evidence.size, regions.box).with_rules([rule for rule in WRITTEN_RULES if rule in rules])
    verdict = decide_givens(evidence, blank, arrow_questions(evidence), deadline)
    verdict = verdict.doubting(digits.hidden_cells(evidence, verdict.puzzle))
    if kind == "arrow":
        verdict = replace(verdict, puzzle=replace(verdict.puzzle, kind=kind))
    # Nine houses of nine do not fit by chance, but a small grid without boxes may be another puzzle altogether.
    if regions.box is None and kind is None and (evidence.size < 9 or verdict.status != "solved"):
        return verdict.doubting([Doubt((), "No boxes could be seen; the usual ones were assumed.")])
    return verdict
