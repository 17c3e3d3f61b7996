"""A whole puzzle, solved as a person would and told step by step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic import engine
from puzzlelens_solver.logic.opening import Opening, opening_of
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import CROSS_OUT, GRADES, SEARCH, Candidate, Grade, Step
from puzzlelens_solver.logic.techniques import TABLES
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.wording import count, series

MAX_NAMED_SOURCES = 4  # digits named in a folded run of crossing-out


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

    @property
    def folded(self) -> tuple[Step, ...]:
        """The steps, with each run of crossing-out as one."""
        return fold(self.steps)

    @property
    def counts(self) -> dict[str, int]:
        """How often each technique was used, in the order of first use."""
        return dict(Counter(step.technique for step in self.steps))

    @property
    def summary(self) -> tuple[str, ...]:
        """Sentences to close with: the grade, the counts and the opening."""
        if not self.steps:
            return ("There are no steps to take.",)
        if self.by_logic:
            lines = [f"Grade: {self.grade}, finished by logic alone."]
        elif self.steps[-1].technique == SEARCH:
            lines = [f"Grade: {self.grade}. Logic ran out, and search finished the grid."]
        else:
            lines = ["Logic stops here: the puzzle has more than one solution."]
        lines.append(f"Techniques: {', '.join(f'{technique} ×{times}' for technique, times in self.counts.items())}.")
        if self.opening:
            lines.append(
                f"Opening: {count(len(self.opening.cells), 'cell')} in {count(self.opening.quarters, 'quarter')}."
            )
        return tuple(lines)


def explain(puzzle: Puzzle, deadline: Deadline = NEVER) -> Walkthrough:
    """The grade is the lowest whose techniques finish the puzzle. Raises TimeLimitError."""
    found = solutions(puzzle, 2, deadline)
    if not found:
        return Walkthrough((), "expert", by_logic=False)
    moves, end, grade = _reason(puzzle, deadline)
    steps = [move.step() for move in moves]
    if not end.is_finished and len(found) == 1:
        cells = [end.board.names[cell] for cell in end.board.cells_of(end.open)]
        text = f"Logic runs out here; the other {len(cells)} cells were found by trial and error."
        steps.append(Step(SEARCH, text, tuple(Candidate(cell, found[0][cell.row][cell.column]) for cell in cells)))
    opening = opening_of(puzzle) if puzzle.kind == "calcudoku" else None
    return Walkthrough(tuple(steps), grade or "expert", end.is_finished, opening)


def grade_by_logic(puzzle: Puzzle, deadline: Deadline = NEVER) -> Grade | None:
    """The grade of a puzzle that is known to have a solution, or None if logic does not finish it."""
    return _reason(puzzle, deadline)[2]


def _reason(puzzle: Puzzle, deadline: Deadline) -> tuple[list[engine.Move], Position, Grade | None]:
    start = Position.start(puzzle)
    moves = list(engine.moves(start, TABLES[puzzle.kind], deadline))
    end = moves[-1].after if moves else start
    hardest = max((move.technique.grade for move in moves), key=GRADES.index, default=GRADES[0])
    return moves, end, hardest if end.is_finished else None


def fold(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The same steps, with each run of crossing-out as one. They replay to the same end."""
    folded: list[Step] = []
    for technique, group in groupby(steps, key=lambda step: step.technique):
        run = list(group)
        folded += [_as_one(run)] if technique == CROSS_OUT and len(run) > 1 else run
    return tuple(folded)


def _as_one(run: list[Step]) -> Step:
    place = tuple(candidate for step in run for candidate in step.place)
    remove = tuple(candidate for step in run for candidate in step.remove)
    because = tuple(candidate for step in run for candidate in step.because)
    sources = [f"the {each.digit} in {each.cell}" for each in because if each not in place]
    if not sources:
        text = "Crossing out"
    else:
        text = f"Crossing out from {series(sources) if len(sources) <= MAX_NAMED_SOURCES else f'{len(sources)} digits'}"
    effects = [f"removes {count(len(remove), 'candidate')}"] if remove else []
    effects += [f"leaves {series(f'{each.digit} for {each.cell}' for each in place)}"] if place else []
    placed = {each.cell for each in place}
    elsewhere = tuple(each for each in remove if each.cell not in placed)
    return Step(CROSS_OUT, f"{text} {' and '.join(effects)}.", place, elsewhere, because)
