"""A Sudoku of any kind: all the clues that are printed on it, and what its shading and its written rules add."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property

from puzzlelens_solver.clues import WRITTEN_RULES, constraint
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Arrow, Cell, Constraint, Puzzle
from puzzlelens_vision.recognition.appearance import is_square_on
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN
from puzzlelens_vision.recognition.edges import read_edges
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.tints import read_tints
from puzzlelens_vision.reconcile import foreign
from puzzlelens_vision.reconcile.clues import diagonals, killers, parity, shading
from puzzlelens_vision.reconcile.clues.arrows import arrow_questions
from puzzlelens_vision.reconcile.clues.lines import sort_lines
from puzzlelens_vision.reconcile.clues.signs import sign_questions
from puzzlelens_vision.reconcile.clues.thermos import thermo_questions
from puzzlelens_vision.reconcile.digits import cells_with
from puzzlelens_vision.reconcile.foreign import Marking
from puzzlelens_vision.reconcile.givens import decide_givens
from puzzlelens_vision.reconcile.judgement import Judgement
from puzzlelens_vision.reconcile.kinds import Regions
from puzzlelens_vision.reconcile.open_rules import with_guessed_rule
from puzzlelens_vision.reconcile.questions import Question, top_clues


class SudokuPrint:
    """`rules` are the written rules, and what the text beside the grid says that shading means."""

    def __init__(self, evidence: Evidence, regions: Regions, rules: Collection[str]) -> None:
        self.evidence, self.rules = evidence, rules
        self.edges, self.tints = read_edges(evidence), read_tints(evidence)
        grid = Puzzle.of(evidence.size, [constraint("region", cells) for cells in regions.irregular], box=regions.box)
        self.blank = grid.with_rules([rule for rule in WRITTEN_RULES if rule in rules])

    @cached_property
    def questions(self) -> list[Question]:
        """About every clue but the givens and the shading."""
        evidence, lines = self.evidence, sort_lines(self.evidence)
        squares = parity.square_questions(evidence)
        are_circles_odd = (squares or "odd" in self.rules) and all(odds < 0 for odds in lines.shafts.values())
        circles = parity.circle_questions(evidence) if are_circles_odd else []
        rings = circles if are_circles_odd else arrow_questions(evidence, lines.shafts)
        arrows = [clue for clue in top_clues(rings) if isinstance(clue, Arrow)]
        return [
            *killers.killer_questions(evidence, self.edges.fences, self.tints),
            *rings,
            *squares,
            *thermo_questions(evidence, lines.tubes, {clue.cells[0] for clue in top_clues(circles)}),
            *sign_questions(self.edges.signs, evidence.is_dark, set(cells_with(evidence, HANDWRITTEN)), arrows),
            *diagonals.diagonal_questions(evidence),
        ]

    def markings(self, lacks_a_rule: bool = False) -> list[Marking]:
        """What none of the clues accounts for."""
        return foreign.in_sudoku(self.evidence, self.edges, top_clues(self.questions), lacks_a_rule)

    def decide(self, deadline: Deadline, is_all_seen: bool) -> Judgement | Marking:
        """The judgement, or the shading where that stands for a rule that we do not know.

        Unless all its cells are seen, a puzzle that lacks a solution, or has several, says nothing about its rules.
        """
        shades = self._shading()
        stated = self._stated(shades)
        judgement = decide_givens(self.evidence, _adding(self.blank, stated), self.questions, deadline)
        if not is_all_seen:
            return judgement
        unknown = Marking("shaded cells", foreign.CERTAIN, tuple(sorted(shades.cells)))
        if shades.clues and judgement.status == "no-solution":
            return unknown
        is_open = bool(shades.cells) and not stated
        if judgement.count > 1:
            open_cells = shades.cells if is_open else ()
            if guessed := with_guessed_rule(judgement, open_cells, deadline):
                return guessed.doubting(doubt for doubt in judgement.doubts if doubt.readings)
            return unknown if is_open and not shades.is_highlight else judgement
        return unknown if is_open and not shades.is_decoration else judgement

    def _shading(self) -> shading.Shading:
        evidence = self.evidence

        def flagged(*names: str) -> set[Cell]:
            return {cell for name in names for cell, odds in evidence.odds(name).items() if odds > 0}

        filled = set(evidence.cells).difference(cells_with(evidence, EMPTY)) | flagged("notes")
        # Where thick lines meet, they leave little of a cell's ground to be seen.
        ends = Counter(cell for pair, odds in sort_lines(evidence).tubes.items() if odds > 0 for cell in pair)
        junctions = {cell for cell, count in ends.items() if count > 2}
        covered = flagged("disc", "square", "symbol", "hidden") | junctions
        tints = self.tints.shaded(ignored=covered)
        # Heavy circles and arrows darken their cells too. A real tint reaches some cell without them.
        crossed = flagged("circle") | {cell for (cell, _), odds in evidence.odds_toward("link").items() if odds > 0}
        tints = [tint for tint in tints if not tint <= crossed]
        cages = [clue.cells for clue in top_clues(self.questions) if clue.type == "killer"]
        are_sharp = self.tints.are_sharp if tints and not is_square_on(evidence.mesh) else None
        return shading.interpret(tints, self.blank, filled, cages, are_sharp, covered | flagged("circle"))

    def _stated(self, shades: shading.Shading) -> list[Constraint]:
        """What the shading says by its shapes, or by the text."""
        parities = [parity for parity in ("even", "odd") if parity in self.rules]
        clues = [*shades.clues]
        if len(parities) == 1 and not clues:
            clues += [constraint(parities[0], [cell]) for cell in shades.cells]
        drawn = [*clues, *top_clues(self.questions)]
        if "diagonal" in self.rules and not any(clue.type == "diagonal" for clue in drawn):
            clues += [constraint("diagonal", cells) for cells in shading.long_diagonals(self.blank.size)]
        return clues


def _adding(blank: Puzzle, clues: Iterable[Constraint]) -> Puzzle:
    return blank.with_clues([*blank.clues, *clues])
