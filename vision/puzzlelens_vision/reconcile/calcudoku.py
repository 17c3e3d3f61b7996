"""A Calcudoku: its cages, and what else is printed on it."""

from __future__ import annotations

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Grid, Puzzle
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile import foreign
from puzzlelens_vision.reconcile.clues.cages import cage_questions
from puzzlelens_vision.reconcile.foreign import Marking
from puzzlelens_vision.reconcile.givens import decide_givens
from puzzlelens_vision.reconcile.judgement import Judgement
from puzzlelens_vision.reconcile.kinds import Regions


class CalcudokuPrint:
    def __init__(self, evidence: Evidence, regions: Regions) -> None:
        self.evidence, self.blank = evidence, Puzzle(Grid(evidence.size))
        self.questions = cage_questions(evidence, regions.borders)

    def markings(self, lacks_a_rule: bool = False) -> list[Marking]:
        return foreign.in_calcudoku(self.evidence, lacks_a_rule)

    def decide(self, deadline: Deadline, is_all_seen: bool) -> Judgement:
        return decide_givens(self.evidence, self.blank, self.questions, deadline)
