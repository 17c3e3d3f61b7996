"""A whole puzzle, solved as a person would and told step by step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from puzzlelens_solver.candidates.board import board_for
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic import engine, player
from puzzlelens_solver.logic.opening import Opening, opening_of
from puzzlelens_solver.logic.player import CandidatesByCell, Entries, Marks
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import CROSS_OUT, GRADES, SEARCH, Candidate, Grade, Step
from puzzlelens_solver.logic.techniques import techniques_for
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.wording import capital, count, series

MAX_FOLDED = 180  # characters for the cells whose crossing-out is told in one sentence
MAX_NAMED_DIGITS = 4  # more go by their cells alone


@dataclass(frozen=True)
class Walkthrough:
    """If logic runs out on a puzzle with one solution, the last step is a `search` that places the rest.

    A puzzle with several solutions has the steps that hold in all of them, and one with none has no steps.
    `opening` is for Calcudoku alone.
    """

    steps: tuple[Step, ...]
    grade: Grade
    by_logic: bool
    opening: Opening | None = None
    # Of the open cells, before the first step.
    candidates: CandidatesByCell = field(default_factory=dict, compare=False)

    @property
    def counts(self) -> dict[str, int]:
        """How often each technique was used, in the order of first use."""
        return dict(Counter(step.technique for step in self.steps))

    @property
    def summary(self) -> tuple[str, ...]:
        return self.summarise()

    def summarise(self, *, with_ids: bool = False) -> tuple[str, ...]:
        """Sentences to close with: the grade, the counts and the opening."""
        if not self.steps:
            return ("There are no steps to take.",)
        if self.by_logic:
            lines = [f"Grade: {self.grade}, finished by logic alone."]
        elif self.steps[-1].technique == SEARCH:
            lines = [f"Grade: {self.grade}. Logic ran out, and search finished the grid."]
        else:
            lines = ["Logic stops here: the puzzle has more than one solution."]
        titles = Counter(f"{step.title} ({step.technique})" if with_ids else step.title for step in self.steps)
        lines.append(f"Techniques: {', '.join(f'{title} ×{times}' for title, times in titles.items())}.")
        if self.opening:
            lines.append(
                f"Opening: {count(len(self.opening.cells), 'cell')} in {count(self.opening.quarters, 'quarter')}."
            )
        return tuple(lines)


def explain(
    puzzle: Puzzle, deadline: Deadline = NEVER, *, entries: Entries | None = None, candidates: Marks | None = None
) -> Walkthrough:
    """The grade is the lowest whose techniques finish the puzzle. Raises TimeLimitError.

    With `entries` or `candidates`, the steps start where a hint would, and the grade is that of what is left to do.
    """
    found = solutions(puzzle, 2, deadline)
    if not found:
        return Walkthrough((), "expert", by_logic=False)
    start, is_under_way = Position.start(puzzle), bool(entries or candidates)
    if is_under_way:
        wrong = player.wrong_cells(puzzle, found, entries or {}, candidates or {}, deadline)
        start = player.position_of(puzzle, entries or {}, candidates or {}, wrong)
    moves, end, grade = _solve_by_logic(start, deadline)
    steps = [move.step() for move in moves]
    if not end.is_finished and len(found) == 1:
        cells = [end.board.names[cell] for cell in end.board.cells_of(end.open)]
        text = f"Logic runs out here; the other {len(cells)} cells were found by trial and error."
        steps.append(Step(SEARCH, text, tuple(Candidate(cell, found[0][cell.row][cell.column]) for cell in cells)))
    opening = opening_of(puzzle) if puzzle.cages and not is_under_way else None
    return Walkthrough(tuple(steps), grade or "expert", end.is_finished, opening, player.open_candidates(start))


def grade_by_logic(puzzle: Puzzle, deadline: Deadline = NEVER) -> Grade | None:
    """The grade of a puzzle that is known to have a solution, or None if logic does not finish it."""
    return _solve_by_logic(Position.start(puzzle), deadline)[2]


def _solve_by_logic(start: Position, deadline: Deadline) -> tuple[list[engine.Move], Position, Grade | None]:
    moves = list(engine.moves(start, techniques_for(start), deadline))
    end = moves[-1].after if moves else start
    hardest = max((move.technique.grade for move in moves), key=GRADES.index, default=GRADES[0])
    return moves, end, hardest if end.is_finished else None


def fold(puzzle: Puzzle, steps: Sequence[Step]) -> tuple[Step, ...]:
    """The same steps, with each run of plain crossing-out as one. They replay to the same end."""
    board = board_for(puzzle)
    kinds = ["rows", "columns", *(["boxes" if board.box else "regions"] if board.boxes else [])]
    houses = series([*kinds, *(["other houses"] if board.extras else [])])
    folded: list[Step] = []
    most = MAX_FOLDED // len(f"r{puzzle.grid.height}c{puzzle.grid.width}, ")
    for is_crossing_out, group in groupby(steps, key=lambda step: step.technique == CROSS_OUT and not step.place):
        run = list(group)
        parts = [run[first : first + most] for first in range(0, len(run), most)]
        folded += (
            [_as_one(puzzle, part, houses) if len(part) > 1 else part[0] for part in parts] if is_crossing_out else run
        )
    return tuple(folded)


def _as_one(puzzle: Puzzle, run: list[Step], houses: str) -> Step:
    remove = tuple(candidate for step in run for candidate in step.remove)
    because = tuple(candidate for step in run for candidate in step.because)
    if len(because) <= MAX_NAMED_DIGITS:
        sources = series(f"the {puzzle.grid.symbol(each.digit)} in {each.cell}" for each in because)
    else:
        sources = f"the digits in {series(each.cell for each in because)}"
    text = capital(f"{sources} are ruled out in the rest of their {houses}.")
    return Step(CROSS_OUT, text, (), remove, because, tuple({each: None for step in run for each in step.houses}))
