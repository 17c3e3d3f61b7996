"""A drawn PDF's own characters. They are strong evidence, but a font may map its shapes to the wrong text."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from puzzlelens_solver.model import Cell, Grid
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.digits import filled_cells, misprint, print_odds
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Given, Question
from puzzlelens_vision.reconcile.splits import Split
from puzzlelens_vision.text.characters import by_cell
from puzzlelens_vision.text.phrases import Character

CENTRAL = 0.2  # cells above or below the middle, within which a character is a large digit and not a mark
AGREEING = 0.7  # the share of the digits that the pixels must read alike, for the text to be believed
MAX_DISPUTED = 2  # digits that clear pixels contradict; with more the text is garbled, or lies under other print
BLANK = -0.02  # the log probability of an empty cell, from which a character there cannot be seen
MIXED_STYLES = 3.0  # the cost of givens in several fonts or colours


@dataclass(frozen=True)
class Characters:
    large: Mapping[Cell, str] = field(default_factory=dict)  # the text in the middle of each cell that has any
    styles: Mapping[Cell, Hashable] = field(default_factory=dict)  # its font, size and colour
    symbols: str = ""  # of the grid, unless they are the numbers from 1

    @classmethod
    def read(cls, evidence: Evidence, on_page: Sequence[Character]) -> Characters:
        mesh, large, styles = evidence.mesh, {}, {}
        for (row, column), characters in by_cell(mesh, on_page).items():
            top, middle = mesh.to_picture([(column + 0.5, row), (column + 0.5, row + 0.5)])
            drops = (np.array([each.centre for each in characters]) - middle) @ (middle - top) / mesh.cell_pixels**2 * 2
            central = [each for each, drop in zip(characters, drops, strict=True) if abs(drop) < CENTRAL]
            if len(central) > 1 and math.dist(central[0].centre, central[-1].centre) < central[0].height / 3:
                central = [max(central, key=on_page.index)]  # a correction, painted over what was there
            text = "".join(each.text for each in central).upper()
            if text.isalnum() and (len(text) > 1 or evidence.fills[row, column, EMPTY] < BLANK):
                cell, first = Cell.at(row, column), central[0]
                large[cell], styles[cell] = text, (first.font, round(first.size), first.colour)
        costs = np.array([_pixel_cost(evidence, cell, text) for cell, text in large.items() if _is_digit(text)])
        if not costs.size or np.mean(costs == 0) < AGREEING or np.sum(costs > PLAUSIBLE) > MAX_DISPUTED:
            return cls()
        counts, size = Counter(large.values()), evidence.size
        if counts["0"] > size:  # zeros stand for empty cells
            large = {cell: text for cell, text in large.items() if text != "0"}
        counts_from_zero = 1 < counts["0"] <= size <= 10 and not counts[str(size)]
        return cls(large, styles, "0123456789"[:size] * counts_from_zero)

    def outside(self, grid: Grid) -> list[Cell]:
        """The cells whose text is no digit of the grid."""
        return [cell for cell, text in self.large.items() if grid.digit(text) is None]

    def splits(self, evidence: Evidence) -> list[Split]:
        """The digits of each style as the givens, and all of them together. None where there is no text."""
        classes = defaultdict(list)
        for cell in self.large:
            classes[self.styles[cell]].append(cell)
        costed = [(cells, 0.0) for cells in classes.values() if len(classes) == 1 or len(cells) >= evidence.size]
        costed += [([*self.large], MIXED_STYLES * bool(costed))] * (len(classes) > 1)
        if not costed:
            return []
        # A plain digit that is no character was drawn as a shape, or written in. Anything fainter is no digit.
        plain = {*filled_cells(evidence)}.difference(self.large)
        others = {cell: odds if cell in plain else -np.inf for cell, odds in print_odds(evidence).items()}
        return [Split(others | dict.fromkeys(cells, np.inf), cost) for cells, cost in costed]

    def given_question(self, evidence: Evidence, cell: Cell, grid: Grid) -> Question:
        text = self.large[cell]
        if (digit := grid.digit(text)) is None:
            return Question.of([Answer(frozenset(), 0, (misprint(cell, text),))])
        flaws: tuple[Doubt, ...] = ()
        if _is_digit(text) and _pixel_cost(evidence, cell, text) > PLAUSIBLE:
            flaws = (Doubt.between((cell,), text, str(evidence.digits[cell.row, cell.column].argmax() + 1)),)
        return Question.of([Answer(frozenset([Given(cell, digit)]), 0, flaws)])


def _is_digit(text: str) -> bool:
    return len(text) == 1 and "1" <= text <= "9"


def _pixel_cost(evidence: Evidence, cell: Cell, text: str) -> float:
    digits = evidence.digits[cell.row, cell.column]
    return float(digits.max() - digits[int(text) - 1])
