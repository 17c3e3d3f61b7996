"""The next step for a player, from the entries on the page or in the file."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

from puzzlelens.api import solve
from puzzlelens.inputs import Source, label_of, name_of
from puzzlelens.pages import DEFAULT_TIMEOUT, Ocr
from puzzlelens.results import FORMAT, Json, Result, cell_names
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import InputError, TimeLimitError, UsageError
from puzzlelens_solver.logic import hints
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.model import Cell, Digits, Kind


@dataclass(frozen=True)
class Hint:
    """The wrong entries, and a step that owes nothing to them. Where there is no step, `note` says why.

    `result` is the puzzle as read, with the player's entries and without its solution. `candidates` are those of the
    open cells before the step. If the step places no digit, `then` has the further steps that the next digit needs.
    """

    result: Result
    mistakes: tuple[Cell, ...] = ()
    step: Step | None = None
    note: str = ""
    then: tuple[Step, ...] = field(default=(), repr=False)
    candidates: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict, repr=False, compare=False)

    def way_on(self, *, with_then: bool = False) -> str:
        """The way on for a player who enters only digits, and so would be given the same step again."""
        if self.step is None or self.step.place or (self.then and with_then):
            return ""
        if not self.then:
            return "Logic reaches no further digit, as the puzzle has more than one solution."
        return "This places no digit, so asking again gives the same hint; --next-digit goes on until one is placed."

    def to_json(self, *, with_then: bool = False) -> Json:
        note = self.note or self.way_on(with_then=with_then)
        return {
            "format": FORMAT,
            "mistakes": cell_names(self.mistakes),
            "step": self.step and self.step.to_json(),
            **({"then": [step.to_json() for step in self.then]} if with_then else {}),
            **({"note": note} if note else {}),
            "status": self.result.status,
        }


def hint(
    source: Source,
    entries: Mapping[str, int] | None = None,
    *,
    most_effective: bool = False,
    check: bool = False,
    kind: Kind | None = None,
    size: int | None = None,
    pages: str | Container[int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Hint:
    """A hint for the first puzzle of `source`. `entries`, such as {"r1c1": 4}, add to those that it holds.

    With `check`, only the mistakes are given. Raises InputError if there is no puzzle.
    """
    for page in solve(source, kind=kind, size=size, pages=pages, ocr=ocr, timeout=timeout):
        for result in page.puzzles:
            if result.status != "answer-key":
                return hint_for(result, entries or {}, most_effective=most_effective, check=check, timeout=timeout)
    raise InputError(f"No puzzle was found in {label_of(name_of(source))}.")


def hint_for(
    result: Result, entries: Mapping[str, int], *, most_effective: bool, check: bool, timeout: float | None
) -> Hint:
    puzzle, played = result.puzzle, Digits({**result.entries, **Digits(entries)})
    shown = replace(result, solution=None, entries=played)
    if puzzle is None or result.solution is None or result.status == "unsupported":
        return Hint(shown, note="The puzzle was not solved, so there is no hint and the entries are not checked.")
    for cell, digit in played.items():
        if cell not in puzzle.cells or not 1 <= digit <= puzzle.size:
            raise UsageError(f"The entry {cell}={digit} does not fit a {puzzle.size}×{puzzle.size} grid.")
    deadline = Deadline.after(timeout)
    try:
        if check:
            return Hint(shown, hints.mistakes(puzzle, played, deadline=deadline))
        found = hints.hint(puzzle, played, most_effective=most_effective, deadline=deadline)
    except TimeLimitError as error:
        return Hint(replace(shown, status="timeout"), note=str(error))
    return Hint(shown, found.mistakes, found.step, found.note, found.then, found.candidates)
