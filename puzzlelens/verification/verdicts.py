"""From differences to a verdict: `match` and `differs` are claims about the print, so each needs a clear picture."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from puzzlelens.results import FORMAT, Json, Result, doubts_to_json
from puzzlelens.verification import differences
from puzzlelens.verification.differences import NOTHING, Difference
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.model import USUAL_BOX, Grid, Puzzle, Solution, all_cells
from puzzlelens_solver.outcome import Doubt

Verdict = Literal["match", "differs", "unsure"]


@dataclass(frozen=True)
class Comparison:
    """A printed grid beside its transcription. The one that has no partner has None for the other.

    `page` and `position` say where the grid is printed, and `number` which puzzle of the transcription this is.
    All count from 1. `doubts` say what keeps the verdict from being sure. `notes` say where the order or the numbering
    of the transcription is not the book's. A transcribed puzzle that is malformed has only its `number`.
    """

    verdict: Verdict
    differences: tuple[Difference, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    printed: Result | None = None
    transcribed: Result | None = None
    page: int | None = None
    position: int | None = None
    number: int | None = None
    notes: tuple[str, ...] = ()

    def to_json(self) -> Json:
        printed = transcribed = None
        if self.printed:
            printed = {"page": self.page, "position": self.position, **_about(self.printed)}
        if self.transcribed or self.number:
            transcribed = {"number": self.number, **_about(self.transcribed)}
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "differences": [difference.to_json() for difference in self.differences],
            "doubts": doubts_to_json(self.doubts),
            "printed": printed,
            "transcribed": transcribed,
            **({"notes": list(self.notes)} if self.notes else {}),
        }


def _about(result: Result | None) -> Json:
    if result is None:
        return {"status": "malformed"}
    return {"status": result.status, **({"caption": result.caption} if result.caption else {})}


def compare(printed: Result, transcribed: Result) -> Comparison:
    found = tuple(
        replace(difference, settled=_is_settled(difference, printed, transcribed))
        for difference in _differences(printed, transcribed)
    )
    unclear = [result for result in (printed, transcribed) if not is_clear(result)]
    verdict: Verdict = "unsure" if found or unclear else "match"
    doubts = tuple(doubt for result in unclear for doubt in result.doubts)
    return Comparison("differs" if any(d.settled for d in found) else verdict, found, doubts, printed, transcribed)


def clues_in(result: Result) -> Puzzle | None:
    """The puzzle, or as much of an unsupported one as was read."""
    return result.puzzle or result.partial


def key_of(result: Result) -> Solution | None:
    return result.solution if result.status == "answer-key" else None


def is_clear(result: Result) -> bool:
    """Whether all that it states is known. The doubts of a clear reading name clues that conflict, or cells in which
    solutions differ, and never clues that are hard to make out.
    """
    if result.corners is None:
        return result.status != "unsupported"
    if result.status in ("no-solution", "many-solutions"):
        return True
    if key := key_of(result):
        return not result.unclear and (not result.doubts or set(result.doubts) <= _conflicts_in(key))
    return result.status == "solved" and not result.doubts


def _differences(printed: Result, transcribed: Result) -> list[Difference]:
    puzzle, key, in_print = clues_in(transcribed), key_of(printed), clues_in(printed)
    if puzzle and key and len(key) == puzzle.size:
        if transcribed.status == "solved" and transcribed.solution:
            return differences.between_answers(key, transcribed.solution, puzzle.cells)
        return differences.broken_clues(key, puzzle)
    if puzzle and in_print and not key:
        return differences.between_puzzles(in_print, puzzle)
    return [Difference((), printed.title, transcribed.title, "puzzle")]


def _conflicts_in(key: Solution) -> set[Doubt]:
    """The doubts that a misprinted key earns by its digits alone, however clear they are."""
    size = len(key)
    digits = {cell: key[cell.row][cell.column] for cell in all_cells(size)}
    grids = [Puzzle(Grid(size), digits)]
    grids += [Puzzle(Grid.sudoku(size), digits)] if size in USUAL_BOX else []
    return {doubt for grid in grids for doubt in judge(grid).doubts}


def _is_settled(difference: Difference, printed: Result, transcribed: Result) -> bool:
    if difference.what == "constraint" and not difference.cells and difference.printed == NOTHING:
        # A book may state a written rule once, pages before the grid. Only an answer that breaks the rule denies it.
        puzzle, answer = printed.puzzle, printed.solution if printed.status == "solved" else None
        if not puzzle or not answer or puzzle.with_rules(difference.transcribed).is_solved_by(answer):
            return False
    return _settles(printed, difference) and _settles(transcribed, difference)


def _settles(result: Result, difference: Difference) -> bool:
    cells = set(difference.cells)
    if any(not cells.isdisjoint(repair.cells) for repair in result.repairs):
        return False
    if difference.what in ("given", "answer") and not cells.isdisjoint(result.unclear):
        return False
    if is_clear(result):
        return True
    # Nothing bears out a doubtful reading that does not solve, so its errors may lie outside its doubts.
    if result.solution is None or not cells:
        return False
    # Nor does solving tell print from pen: a player's right digit passes for a given.
    if result.entries and difference.what == "given" and NOTHING in (difference.printed, difference.transcribed):
        return False
    return all(doubt.cells and cells.isdisjoint(doubt.cells) for doubt in result.doubts)
