"""A drawn PDF's own characters. They are strong evidence, but a font may map its shapes to the wrong text."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cage, Cell, Constraint, Grid
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.lettered import alphabet_of
from puzzlelens_vision.recognition.marks import Mark
from puzzlelens_vision.reconcile.digits import filled_cells, misprint, print_odds
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Given, Interpretation, Printed, Question, clues_of
from puzzlelens_vision.reconcile.splits import Split
from puzzlelens_vision.text.characters import by_cell
from puzzlelens_vision.text.phrases import Character

AGREEING = 0.7  # the share of the digits that the pixels must read alike, for the text to be believed
MAX_DISPUTED = 2  # digits that clear pixels contradict; with more the text is garbled, or lies under other print
BLANK = -0.02  # the log probability of an empty cell, from which a character there cannot be seen
ODD_STYLES = 3.0  # the cost of givens in several colours, or of entries in the givens' colour

_MARK = re.compile(r"(\d+) ?([-+*/]?)")
_OPERATORS = str.maketrans("−–×xX÷:", "--***//")


class _Typeface(NamedTuple):
    font: str
    size: int
    colour: tuple[int, int, int]


@dataclass(frozen=True)
class Characters:
    large: Mapping[Cell, str] = field(default_factory=dict)  # the text in the middle of each cell that has any
    styles: Mapping[Cell, _Typeface] = field(default_factory=dict)  # of that text
    marks: Mapping[Cell, Mark] = field(default_factory=dict)  # the small numbers, with their operators

    @classmethod
    def read(cls, evidence: Evidence, characters: Sequence[Character]) -> Characters:
        large, styles, marks = {}, {}, {}
        for (row, column), (central, small) in by_cell(evidence.mesh, characters).items():
            cell = Cell.at(row, column)
            if small and (mark := _MARK.fullmatch("".join(each.text for each in small).translate(_OPERATORS))):
                marks[cell] = Mark(int(mark[1]), mark[2])
            if len(central) > 1 and math.dist(central[0].centre, central[-1].centre) < central[0].height / 3:
                central = [max(central, key=characters.index)]  # a correction, painted over what was there
            text = alphabet_of(evidence).symbol_for("".join(each.text for each in central).upper())
            if text.isalnum() and (len(text) > 1 or evidence.fills[row, column, EMPTY] < BLANK):
                large[cell], styles[cell] = text, _Typeface(central[0].font, round(central[0].size), central[0].colour)
        texts = alphabet_of(evidence).texts
        costs = np.array([_pixel_cost(evidence, cell, text) for cell, text in large.items() if text in texts])
        if not costs.size or np.mean(costs == 0) < AGREEING or np.sum(costs > PLAUSIBLE) > MAX_DISPUTED:
            return cls(marks=marks)
        if Counter(large.values())["0"] > evidence.size and "0" not in texts:  # zeros stand for empty cells
            large = {cell: text for cell, text in large.items() if text != "0"}
        return cls(large, styles, marks)

    def outside(self, grid: Grid) -> list[Cell]:
        """The cells whose text is no digit of the grid."""
        return [cell for cell, text in self.large.items() if grid.digit(text) is None]

    def splits(self, evidence: Evidence, grid: Grid) -> list[Split]:
        """All the digits as the givens, and those of each style by themselves. There is none without any text."""
        if not self.large:
            return []
        misprints, classes = self.outside(grid), defaultdict(list)
        for cell in self.large.keys() - misprints:
            classes[self.styles[cell]].append(cell)
        has_colours = len({style.colour for style in classes}) > 1
        costed = [([*self.large], ODD_STYLES * has_colours)]
        for cells in classes.values() if len(classes) > 1 else ():
            costed += [([*cells, *misprints], ODD_STYLES * (not has_colours))] * (len(cells) >= grid.size)
        # A plain digit that is no character was drawn as a shape, or written in. Anything fainter is no digit.
        plain = {*filled_cells(evidence)}.difference(self.styles)
        others = {cell: odds if cell in plain else -np.inf for cell, odds in print_odds(evidence).items()}
        return [Split(others | dict.fromkeys(cells, np.inf), cost) for cells, cost in costed]

    def with_marks(self, interpretation: Interpretation) -> Interpretation:
        """The interpretation without the readings of marks and totals that the text contradicts."""
        blank, hypothesis = interpretation
        agreeing = [is_same for clue in clues_of(hypothesis.tops) for is_same in self._compared(clue)]
        if not agreeing or np.mean(agreeing) < AGREEING:
            return interpretation
        return Interpretation(blank, replace(hypothesis, questions=tuple(map(self._narrowed, hypothesis.questions))))

    def _narrowed(self, question: Question) -> Question:
        def disputed(answer: Answer) -> list[Printed]:
            return [clue for clue in answer.clues if not all(self._compared(clue))]

        top = question.answers[0]
        if fitting := [answer for answer in question.answers if answer.clues and not disputed(answer)]:
            return question if not any(map(disputed, question.answers)) else Question.of(fitting)
        message = "The file's text and its picture differ at {}."
        flaws = [Doubt(clue.cells, message.format(clue.cells[0]), "unclear-clue") for clue in disputed(top)]
        return Question.settled(replace(top, flaws=(*top.flaws, *flaws))) if flaws else question

    def _compared(self, clue: Printed) -> Iterator[bool]:
        """Whether each small number in the cells of a cage is its mark."""
        target: int | None
        if isinstance(clue, Cage):
            target, ops = clue.target, ("", clue.op)
        elif isinstance(clue, Constraint) and clue.type == "killer":
            target, ops = clue.total, ("", "+")
        else:
            return
        for mark in filter(None, map(self.marks.get, clue.cells)):
            yield mark.target == target and mark.op in ops

    def given_question(self, evidence: Evidence, cell: Cell, grid: Grid) -> Question:
        text = self.large[cell]
        if (digit := grid.digit(text)) is None:
            return Question.settled(Answer(frozenset(), 0, (misprint(cell, text),)))
        flaws: tuple[Doubt, ...] = ()
        if _pixel_cost(evidence, cell, text) > PLAUSIBLE:
            seen = alphabet_of(evidence).texts[evidence.digits[cell.row, cell.column].argmax()]
            flaws = (Doubt.between((cell,), text, seen),)
        return Question.settled(Answer(frozenset([Given(cell, digit)]), 0, flaws))


def _pixel_cost(evidence: Evidence, cell: Cell, text: str) -> float:
    digits: list[float] = evidence.digits[cell.row, cell.column].tolist()
    return max(digits) - digits[alphabet_of(evidence).texts.index(text)]
