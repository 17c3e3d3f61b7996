"""A puzzle as the techniques see it: its parts, grouped by how a player reasons about them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal, NamedTuple, get_args

from puzzlelens_solver.candidates.board import Board, Mask, board_for
from puzzlelens_solver.logic.rules import MAX_FILLINGS, Form, LineRule, Rule
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Cage, Clue, Constraint, Puzzle
from puzzlelens_solver.parts import Allowed, Distinct, Pair, Scan, Tally

MAX_SUM_FILLINGS = 1_000  # of a printed sum whose digits may repeat, as a puzzle has many long ones

Feature = Literal[
    Form,
    "book",  # it is a Calcudoku, and so has the techniques of the Calcudoku book
    "standard",  # it has those of Sudoku instead
    "overlap",  # its grids overlap
    "irregular",  # it has regions in place of boxes
    "distinct",  # some cells must differ though they share no house
    "far-sight",  # cells see each other in ways beyond lines and regular boxes
    "totals",  # the sums of some cells are printed
    "pairs",  # there is an order, a mark or a ban
    "mixed",  # there are printed rules to combine, other than cages and arrows
    "signs",  # there are orders of two cells that share an edge
    "skyscraper",  # these three types of line have techniques of their own
    "sandwich",
    "x-sum",
]


class Apart(NamedTuple):
    """The cells that a clue, other than a house, keeps different from each cell. A written rule has no cells."""

    clue: Subject
    seen_by: dict[int, Mask]


class Rulebook:
    """All that a puzzle says, less its givens."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.board = board = board_for(puzzle)
        self.rules: list[Rule] = []
        self.apart: list[Apart] = []
        self.signs: dict[tuple[int, ...], Subject] = {}  # by their cells, the lesser first
        for clue in puzzle.clues:
            parts, name = list(clue.parts(puzzle)), clue.name()
            rising = [part for part in parts if isinstance(part, Pair) and all(a < b for a, b in part.pairs)]
            if rising:
                self.rules.append(order := Rule("order", name, board, rising))
                self.signs |= {tuple(order.cells): order.subject} if clue.geometry == "edge" else {}
            if isinstance(clue, Constraint) and any(isinstance(part, Scan) for part in parts):
                self.rules.append(LineRule(board, puzzle, clue))
            for part in parts:
                if isinstance(part, Allowed | Pair | Tally) and part not in rising:
                    form = _form(part, clue)
                    max_fillings = MAX_SUM_FILLINGS if form == "sum" else MAX_FILLINGS
                    self.rules.append(Rule(form, name, board, [part], max_fillings))
            if groups := [part for part in parts if isinstance(part, Distinct)]:
                self.apart.append(Apart(Subject(name, clue.cells), _seen_by(board, groups)))
        self.lines = [rule for rule in self.rules if isinstance(rule, LineRule)]
        self.line_pairs = [(a, b) for a, b in combinations(self.lines, 2) if a.mask == b.mask]
        # It is more than easy to go through the fillings of a line, or by the Calcudoku book those of a large cage.
        easy = (rule for rule in self.rules if rule.form not in ("cage", "line") or len(rule.cells) <= 2)
        self.easy_parts = [part for rule in easy for part in rule.parts if part.is_small]
        self.features = frozenset(self._features())

    def lines_of(self, type: str) -> list[LineRule]:
        return [line for line in self.lines if line.type == type]

    def _features(self) -> Iterator[Feature]:
        board, forms = self.board, {rule.form for rule in self.rules}
        yield from forms
        yield from (feature for feature in get_args(Feature) if self.lines_of(feature))
        is_irregular = bool(board.boxes) and board.box is None
        holds: dict[Feature, bool] = {
            "book": "cage" in forms,
            "standard": "cage" not in forms,
            "overlap": board.grid.is_overlapping,
            "signs": bool(self.signs),
            "irregular": is_irregular,
            "distinct": bool(board.distinct),
            "far-sight": bool(is_irregular or board.distinct or board.extras),
            "totals": "cage" not in forms and any(rule.total for rule in self.rules),
            "pairs": bool(forms & {"order", "mark", "ban"}),
            "mixed": bool(forms & {"order", "mark", "killer", "sum", "line"}),
        }
        yield from (feature for feature in holds if holds[feature])


def _form(part: Allowed | Pair | Tally, clue: Clue) -> Form:
    if isinstance(part, Allowed):
        return "allowed"
    if isinstance(part, Pair):
        return "mark" if clue.cells else "ban"
    if isinstance(clue, Cage):
        return "cage"
    return "arrow" if part.weights else "killer" if part.is_distinct else "sum"


def _seen_by(board: Board, groups: Sequence[Distinct]) -> dict[int, Mask]:
    seen_by: dict[int, Mask] = {}
    for group in groups:
        cells = [board.cell(name) for name in group.cells]
        for cell in cells:
            seen_by[cell] = seen_by.get(cell, 0) | board.in_cells(cells) ^ board.in_cell[cell]
    return seen_by
