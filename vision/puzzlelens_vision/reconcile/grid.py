"""One grid's evidence to its reading: a puzzle, an answer key, or something whose rules we do not know."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import USUAL_BOX, Cell, Grid, Kind, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.channels import PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile import digits, foreign, hidden
from puzzlelens_vision.reconcile.calcudoku import CalcudokuPrint
from puzzlelens_vision.reconcile.foreign import Marking
from puzzlelens_vision.reconcile.givens import likeliest_givens
from puzzlelens_vision.reconcile.keys import answer_key, is_answer_key
from puzzlelens_vision.reconcile.kinds import Regions, regions_of
from puzzlelens_vision.reconcile.play import with_play
from puzzlelens_vision.reconcile.questions import Question, top_clues, with_clues
from puzzlelens_vision.reconcile.sudoku import SudokuPrint

LETTERED = 0.2  # the share of cells with letters or black squares that makes a grid a crossword or a table
NO_BOXES = Doubt((), "No boxes could be seen; the usual ones were assumed.")
MAY_BE_A_KILLER = Doubt((), "This may be a Killer whose boxes could not be seen; if so, add --kind sudoku.")


def reconcile(
    evidence: Evidence, kind: Kind | None, deadline: Deadline, rules: Collection[str] = frozenset()
) -> Reading | None:
    """None where the grid is no number puzzle at all. A `kind` overrules what the borders suggest.

    `rules` are written rules, and what shading means: `even`, `odd`, `extra-region` or `diagonal`.
    """
    regions = regions_of(evidence)
    if not is_puzzle(evidence, regions):
        return None
    if is_answer_key(evidence, regions):
        return answer_key(evidence, regions, deadline)
    unseen = hidden.hidden_cells(evidence)
    if regions.are_cages if kind is None else kind == "calcudoku":
        reading = _read(CalcudokuPrint(evidence, regions), unseen, deadline)
        if kind is None and not regions.are_drawn and reading.status == "solved" and _solves_as_a_killer(reading):
            reading = replace(reading, status="review", doubts=(MAY_BE_A_KILLER,))
    elif regions.irregular or (evidence.size in USUAL_BOX and (regions.box or kind or unseen or not regions.are_drawn)):
        reading = _read(SudokuPrint(evidence, regions, rules), unseen, deadline)
        # Nine houses of nine do not fit by chance, but a small grid without boxes may be another puzzle altogether.
        is_assumed = not (regions.box or regions.irregular or kind)
        may_be_jigsaw = "extra-region" in reading.types  # whose tints were not all told apart
        if is_assumed and reading.puzzle and (evidence.size < 9 or reading.status != "solved" or may_be_jigsaw):
            reading = replace(reading, status="review", doubts=(NO_BOXES, *reading.doubts))
    else:
        seen = "regions of unequal size and no cage marks" if regions.are_drawn else "neither boxes nor cages"
        unknown = Marking(seen, foreign.CERTAIN, ())
        return _unsupported(evidence, Puzzle(Grid(evidence.size)), [], [unknown])
    return with_play(reading, evidence, deadline)


def is_puzzle(evidence: Evidence, regions: Regions) -> bool:
    if np.mean(evidence.inside("inside") > 0) < 0.5:
        return False
    if regions.box or regions.irregular or (regions.are_cages and regions.are_drawn):
        return True
    has_clues = digits.cells_with(evidence, PRINTED) or regions.are_cages or evidence.inside("circle").max() > 0
    return bool(has_clues and np.mean(evidence.inside("symbol") > 0) < LETTERED)


def _solves_as_a_killer(reading: Reading) -> bool:
    """Whether a Calcudoku shows no operators, and its solution has the sums and the boxes of a Killer."""
    puzzle, solution = reading.puzzle, reading.solution
    if not (puzzle and solution and puzzle.size in USUAL_BOX) or any(cage.op not in "?=" for cage in puzzle.cages):
        return False

    def digits_in(cells: Sequence[Cell]) -> set[int]:
        return {solution[cell.row][cell.column] for cell in cells}

    height, width = USUAL_BOX[puzzle.size]
    return all(sum(digits_in(cage.cells)) == cage.target for cage in puzzle.cages) and any(
        all(len(digits_in(house)) == puzzle.size for house in Grid(puzzle.size, box).houses)
        for box in ((height, width), (width, height))
    )


def _read(printed: CalcudokuPrint | SudokuPrint, unseen: list[Cell], deadline: Deadline) -> Reading:
    evidence = printed.evidence

    def unsupported(markings: Sequence[Marking]) -> Reading:
        return _unsupported(evidence, printed.blank, printed.questions, markings)

    # The rim of whatever hides a cell may look like any marking.
    markings = [marking for marking in printed.markings() if not marking.lies_beside(unseen)]
    if markings and markings[0].odds > foreign.SURE:
        return unsupported(markings)
    judgement = printed.decide(deadline, is_all_seen=not unseen)
    if isinstance(judgement, Marking):
        return unsupported([judgement, *markings])
    if unseen:
        # What the solver says of a puzzle that may lack a clue is beside the point.
        kept = judgement.doubts if judgement.count == 1 else ()
        judgement = replace(judgement, status="review", doubts=(hidden.doubt_about(unseen, evidence), *kept))
    elif (judgement.count > 1 or judgement.status == "timeout") and (missed := printed.markings(lacks_a_rule=True)):
        return unsupported(missed)
    judgement = judgement.doubting(marking.doubt for marking in markings)
    return Reading(
        judgement.status,
        evidence.mesh,
        judgement.puzzle,
        judgement.solution,
        repairs=judgement.repairs,
        doubts=judgement.doubts,
    )


def _unsupported(
    evidence: Evidence, blank: Puzzle, questions: Sequence[Question], markings: Sequence[Marking]
) -> Reading:
    """Nothing is solved: the likeliest reading of each clue is kept."""
    partial = replace(with_clues(blank, top_clues(questions)), givens=likeliest_givens(evidence))
    return Reading("unsupported", evidence.mesh, doubts=tuple(marking.doubt for marking in markings), partial=partial)
