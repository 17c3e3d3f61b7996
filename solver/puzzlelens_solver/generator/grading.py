"""A quick comparison of a draft with the grade that is wanted."""

from __future__ import annotations

from typing import Literal

from puzzlelens_solver.candidates.fillings import UndecidedError
from puzzlelens_solver.exact.search import Search
from puzzlelens_solver.logic.engine import fast_forward
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import GRADES, Grade
from puzzlelens_solver.logic.techniques import techniques_for

# In the search's units. A draft whose one solution takes longer to prove is seldom within reach of logic.
SEARCH_WORK = 4_000
LONG_SEARCH_WORK = 40_000
PARTS_PER_BUDGET = 50  # every guess looks at the parts that it touches, so many parts need more

Difficulty = Literal["too easy", "right", "too hard"]


def compare_with_grade(position: Position, grade: Grade) -> tuple[Difficulty, Position]:
    """How a position that has a solution compares with the grade, and where logic stopped."""
    # The harder techniques are slow to fail, and a search shows sooner that they would.
    # With outside clues it is search that is slow, so it comes before the expert techniques only, and has longer.
    has_long_clues = bool(position.rulebook.features & {"line", "sum"})
    searched, work = ("expert", LONG_SEARCH_WORK) if has_long_clues else ("medium", SEARCH_WORK)
    for each in GRADES[: GRADES.index(grade) + 1]:
        if each == searched and not _has_one_solution(position, work):
            break
        position = fast_forward(position, techniques_for(position, each))
        if position.is_finished:
            return "right" if each == grade else "too easy", position
    return "too hard", position


def _has_one_solution(position: Position, work: int) -> bool:
    parts = [part for fit in position.fits if fit.is_open for part in fit.rule.parts]
    search = Search(position.board, parts, work * (1 + len(parts) // PARTS_PER_BUDGET))
    try:
        return len(search.run(position.candidates, 2)) == 1
    except UndecidedError:
        return False
