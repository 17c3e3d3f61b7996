"""What the stages of reading return: a draft of the puzzle, and findings about it. None of them gives a status."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.outcome import Cause, Doubt, Repair

CERTAIN = math.inf
SURE_MARKING = 2.5  # log odds from which a marking is there, and not only suspected
UNSUPPORTED: tuple[Cause, ...] = ("unknown-rule", "unknown-marking", "unknown-grid", "cut-off", "not-a-puzzle")

# What a finding's odds were measured between. The verdict weighs each kind in its own way.
Margin = Literal[
    "direct",  # nothing: they are the odds of the finding itself
    "rival",  # another reading that also solves, against the chosen one
    "misprint",  # another digit or mark in one clue, which does not solve, against the chosen one
    "misdrawn",  # the same, for a clue more or less, or one in other cells
    "mend",  # a reading that solves, against the chosen one, which does not
    "unchecked",  # another reading of one clue, where there is no solution to check it by
]


class Finding(NamedTuple):
    doubt: Doubt
    odds: float = CERTAIN  # log odds that the doubt is right
    margin: Margin = "direct"

    @property
    def is_refusal(self) -> bool:
        """Whether it shows that the grid holds no puzzle that we know."""
        return self.doubt.cause in UNSUPPORTED and self.odds > SURE_MARKING


@dataclass(frozen=True)
class Draft:
    """A reading before its verdict."""

    puzzle: Puzzle | None = None
    solutions: tuple[Solution, ...] | None = None  # at most two; None where the solver was not asked
    findings: tuple[Finding, ...] = ()
    repairs: tuple[Repair, ...] = ()
    open: tuple[Cell, ...] = ()  # with several solutions, the cells that the clues do not fix
    notes: tuple[str, ...] = ()
    is_key: bool = False

    @property
    def is_unique(self) -> bool:
        return self.solutions is not None and len(self.solutions) == 1

    @property
    def is_ambiguous(self) -> bool:
        return self.solutions is not None and len(self.solutions) > 1

    @property
    def is_refused(self) -> bool:
        return any(finding.is_refusal for finding in self.findings)

    @property
    def types(self) -> set[str]:
        """Those of the puzzle's clues."""
        return {clue.type for clue in self.puzzle.clues} if self.puzzle else set()

    def has(self, *causes: Cause) -> bool:
        """Whether a finding with one of these causes is more likely than not."""
        return any(finding.doubt.cause in causes and finding.odds > 0 for finding in self.findings)

    def adding(self, findings: Iterable[Finding]) -> Draft:
        return replace(self, findings=(*self.findings, *findings))

    def noting(self, note: str) -> Draft:
        return replace(self, notes=(*self.notes, note))
