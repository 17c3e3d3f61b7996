"""The next step for a player, from the entries and candidates on the page or in the file."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace

from puzzlelens.api import solve
from puzzlelens.inputs import Source, label_of, name_of
from puzzlelens.options import DEFAULT_TIMEOUT, Ocr
from puzzlelens.results import FORMAT, Json, Result, cell_names
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import InputError, TimeLimitError, UsageError
from puzzlelens_solver.logic import hints, notes
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.model import Cell, Digits, Kind, Notes, Puzzle
from puzzlelens_solver.wording import series


@dataclass(frozen=True)
class Hint:
    """The wrong entries, and a step that does not depend on them. Where there is no step, `note` says why.

    `result` is the puzzle as read, with the player's entries and without its solution. `candidates` are those of the
    open cells before the step. If the step places no digit, `then` has the further steps that the next digit needs.
    The player's candidates are not used in two kinds of cell: `wrong_candidates` leave out the right digit, and
    `partial_notes` list only some of their cell's digits.
    """

    result: Result
    mistakes: tuple[Cell, ...] = ()
    step: Step | None = None
    note: str = ""
    then: tuple[Step, ...] = field(default=(), repr=False)
    candidates: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict, repr=False, compare=False)
    wrong_candidates: tuple[Cell, ...] = ()
    partial_notes: tuple[Cell, ...] = field(default=(), repr=False)

    def follow_up(self, *, with_then: bool = False) -> str:
        """Advice for a player who enters only digits, and so would be given the same step again."""
        if self.step is None or self.step.place or (self.then and with_then):
            return ""
        if not self.then:
            return "Logic reaches no further digit, as the puzzle has more than one solution."
        return "This places no digit, so asking again gives the same hint; --next-digit goes on until one is placed."

    @property
    def unclear(self) -> tuple[Cell, ...]:
        """Cells whose marks could not be read. They count as empty, and are never mistakes."""
        return self.result.unclear

    def _repr_html_(self) -> str:
        """The game with the step's cells highlighted, or else the mistakes, and the sentences under it."""
        from puzzlelens import notebooks
        from puzzlelens_solver.drawing import svg

        result, step, wrong = self.result, self.step, (*self.mistakes, *self.wrong_candidates)
        noted = {cell: set(digits) for cell, digits in result.candidates.items()}
        for each in (*step.because, *step.remove) if step else ():
            noted.setdefault(each.cell, set()).add(each.digit)
        marked = wrong or (step.about if step else ())
        picture = svg.draw(result.puzzle, None, result.entries, marked, noted) if result.puzzle else None
        sentences = [f"Wrong: {series(wrong)}." if wrong else "", step.text if step else "", self.note]
        return notebooks.figure(picture, f"{result.title}: {step.title if step else 'hint'}", filter(None, sentences))

    def to_json(self, *, with_then: bool = False) -> Json:
        note = self.note or self.follow_up(with_then=with_then)
        optional = {
            "wrong_entries": {str(cell): self.result.entries[cell] for cell in self.mistakes},
            "wrong_candidates": {str(cell): list(self.result.candidates[cell]) for cell in self.wrong_candidates},
            "partial_notes": cell_names(self.partial_notes),
        }
        return {
            "format": FORMAT,
            "mistakes": cell_names(self.mistakes),
            **{key: value for key, value in optional.items() if value},
            "unclear": cell_names(self.unclear),
            "step": self.step and self.step.to_json(),
            **({"then": [step.to_json() for step in self.then]} if with_then else {}),
            **({"note": note} if note else {}),
            "status": self.result.status,
        }


def hint(
    source: Source,
    entries: Mapping[str, int] | None = None,
    *,
    candidates: Mapping[str, Iterable[int]] | None = None,
    most_effective: bool = False,
    check: bool = False,
    kind: Kind | None = None,
    size: int | None = None,
    pages: str | Container[int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float | None = DEFAULT_TIMEOUT,
    rules: str | Iterable[str] = (),
) -> Hint:
    """A hint for the first puzzle of `source`, from the player's entries and candidates.

    `entries`, such as {"r1c1": 4}, and `candidates`, such as {"r1c2": [3, 5]}, replace what `source` has in their
    cells. With `check`, only the mistakes are given. Raises InputError if there is no puzzle.
    """
    for page in solve(source, kind=kind, size=size, pages=pages, ocr=ocr, timeout=timeout, rules=rules):
        for result in page.puzzles:
            if result.status != "answer-key":
                return hint_for(
                    result, entries, candidates, most_effective=most_effective, check=check, timeout=timeout
                )
    raise InputError(f"No puzzle was found in {label_of(name_of(source))}.")


def hint_for(
    result: Result,
    entries: Mapping[str, int] | None,
    candidates: Mapping[str, Iterable[int]] | None = None,
    *,
    most_effective: bool,
    check: bool,
    timeout: float | None,
) -> Hint:
    try:
        stated = Notes(candidates)
    except TypeError:
        raise UsageError('Give the candidates of a cell as a list of digits, such as {"r1c1": [3, 5]}.') from None
    puzzle, shown = result.puzzle, _as_played(result, Digits(entries), stated)
    if puzzle is None or result.solution is None or result.status == "unsupported":
        return Hint(shown, note="The puzzle was not solved, so there is no hint and the entries are not checked.")
    _check_fit(puzzle, shown.entries, stated)
    played, deadline = shown.entries, Deadline.after(timeout)
    try:
        # Candidates that the caller gave are always taken as complete.
        read = {cell: digits for cell, digits in shown.candidates.items() if cell not in stated}
        marks = {**notes.eliminations(puzzle, played, read, partial=shown.corner_notes, deadline=deadline), **stated}
        if check:
            wrong, answer = hints.mistakes(puzzle, played, candidates=marks, deadline=deadline), Hint(shown)
        else:
            advice = hints.hint(
                puzzle,
                played,
                candidates=marks,
                unclear=shown.unclear,
                most_effective=most_effective,
                deadline=deadline,
            )
            wrong, answer = advice.mistakes, Hint(shown, (), advice.step, advice.note, advice.then, advice.candidates)
    except TimeLimitError as error:
        return Hint(replace(shown, status="timeout"), note=str(error))
    return replace(
        answer,
        mistakes=tuple(cell for cell in wrong if cell in played),
        wrong_candidates=tuple(cell for cell in wrong if cell not in played),
        partial_notes=tuple(cell for cell in read if cell not in marks and cell not in puzzle.givens),
    )


def _as_played(result: Result, entries: Digits, candidates: Notes) -> Result:
    """What was read clearly, overruled by what the player states. It has no solution, which would be a spoiler."""
    stated = {*entries, *candidates}
    unread = {*stated, *result.unclear}
    played = Digits({**{cell: digit for cell, digit in result.entries.items() if cell not in unread}, **entries})
    noted = {**{cell: digits for cell, digits in result.candidates.items() if cell not in unread}, **candidates}
    return replace(
        result,
        solution=None,
        entries=played,
        candidates=Notes({cell: digits for cell, digits in noted.items() if cell not in played}),
        corner_notes=tuple(cell for cell in result.corner_notes if cell not in unread),
        unclear=tuple(cell for cell in result.unclear if cell not in stated),
    )


def _check_fit(puzzle: Puzzle, entries: Digits, candidates: Notes) -> None:
    grid = "the puzzle's grids" if puzzle.grid.is_overlapping else f"a {puzzle.size}×{puzzle.size} grid"
    digits = puzzle.grid.digits
    for cell, digit in entries.items():
        if cell not in puzzle.grid or digit not in digits:
            raise UsageError(f"The entry {cell}={digit} does not fit {grid}.")
    for cell, noted in candidates.items():
        if cell not in puzzle.grid or any(digit not in digits for digit in noted):
            raise UsageError(f"The candidates {cell}={','.join(map(str, noted))} do not fit {grid}.")
