"""From differences to a verdict: `match` and `differs` are claims about the print, so each needs a clear picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from puzzlelens.results import FORMAT, Json, Page, Result, doubts_to_json
from puzzlelens.verification import differences, pairing
from puzzlelens.verification.differences import NOTHING, Difference
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.model import USUAL_BOX, Puzzle, Solution, all_cells
from puzzlelens_solver.outcome import CUT_OFF, Doubt

Verdict = Literal["match", "differs", "unsure"]

_CLEARLY_READ = ("solved", "no-solution", "many-solutions")


@dataclass(frozen=True)
class Comparison:
    """A printed grid beside its transcription. The one that has no partner has None for the other.

    `page` and `position` say where the grid is printed, and `number` which puzzle of the transcription this is.
    All count from 1. `doubts` say what keeps the verdict from being sure.
    """

    verdict: Verdict
    differences: tuple[Difference, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    printed: Result | None = None
    transcribed: Result | None = None
    page: int | None = None
    position: int | None = None
    number: int | None = None

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "differences": [difference.to_json() for difference in self.differences],
            "doubts": doubts_to_json(self.doubts),
            "printed": self.printed and {"page": self.page, "position": self.position, "status": self.printed.status},
            "transcribed": self.transcribed and {"number": self.number, "status": self.transcribed.status},
        }


def compare_pages(pages: Sequence[Page], transcription: Sequence[Page]) -> list[Comparison]:
    places = [(page.page, position) for page in pages for position in range(1, len(page.puzzles) + 1)]
    printed = [result for page in pages for result in page.puzzles]
    typed = [result for page in transcription for result in page.puzzles if result.puzzle and not _key_of(result)]
    partners = _partners(printed, typed)
    left_aside = _left_aside(printed, partners)
    comparisons = []
    for i, (result, (page, position)) in enumerate(zip(printed, places, strict=True)):
        if i in partners:
            comparison = replace(compare(result, typed[partners[i]]), number=partners[i] + 1)
        elif i in left_aside:
            continue
        else:
            comparison = _lone(Difference((), result.title, NOTHING, "puzzle", result.status != "unsupported"))
            comparison = replace(comparison, doubts=result.doubts if result.status == "unsupported" else ())
        comparisons.append(replace(comparison, printed=result, page=page, position=position))
    failures = [page.error for page in (*pages, *transcription) if page.error]
    # A puzzle that was not found may be in a grid or on a page that could not be read.
    all_was_read = not failures and bool(printed) and all(_is_clear(result) for result in printed)
    for j in sorted(set(range(len(typed))) - set(partners.values())):
        comparison = _lone(Difference((), NOTHING, typed[j].title, "puzzle", all_was_read))
        comparisons.append(replace(comparison, transcribed=typed[j], number=j + 1))
    # Unread pages get a line too, so that a program that looks only at verdicts cannot take them for matches.
    return comparisons + [Comparison("unsure", doubts=(Doubt((), failure),)) for failure in failures]


def compare(printed: Result, transcribed: Result) -> Comparison:
    found = tuple(
        replace(difference, settled=_settles(printed, difference) and _settles(transcribed, difference))
        for difference in _differences(printed, transcribed)
    )
    unclear = [result for result in (printed, transcribed) if not _is_clear(result)]
    verdict: Verdict = "unsure" if found or unclear else "match"
    doubts = tuple(doubt for result in unclear for doubt in result.doubts)
    return Comparison("differs" if any(d.settled for d in found) else verdict, found, doubts, printed, transcribed)


def _differences(printed: Result, transcribed: Result) -> list[Difference]:
    puzzle, key = transcribed.puzzle, _key_of(printed)
    if puzzle and key and len(key) == puzzle.size:
        if transcribed.status == "solved" and transcribed.solution:
            return differences.between_answers(key, transcribed.solution, puzzle.cells)
        return differences.broken_clues(key, puzzle)
    if puzzle and printed.puzzle and not key:
        return differences.between_puzzles(printed.puzzle, puzzle)
    return [Difference((), printed.title, transcribed.title, "puzzle")]


def _key_of(result: Result) -> Solution | None:
    return result.solution if result.status == "answer-key" else None


def _is_clear(result: Result) -> bool:
    """A typed puzzle always is. The doubts of a clear reading name clues that conflict, not clues hard to make out."""
    if result.corners is None or result.status in _CLEARLY_READ:
        return True
    if result.status != "answer-key" or result.solution is None:
        return False
    return not result.doubts or set(result.doubts) <= _conflicts_in(result.solution)


def _conflicts_in(key: Solution) -> set[Doubt]:
    """The doubts that a misprinted key earns by its digits alone, however clear they are."""
    size = len(key)
    digits = {cell: key[cell.row][cell.column] for cell in all_cells(size)}
    grids = [Puzzle("calcudoku", size, givens=digits)]
    grids += [Puzzle("sudoku", size, givens=digits)] if size in USUAL_BOX else []
    return {doubt for grid in grids for doubt in judge(grid).doubts}


def _settles(result: Result, difference: Difference) -> bool:
    cells = set(difference.cells)
    if any(not cells.isdisjoint(repair.cells) for repair in result.repairs):
        return False
    if _is_clear(result):
        return True
    # Nothing bears out a doubtful reading that does not solve, so its errors may lie outside its doubts.
    if result.solution is None or not cells:
        return False
    # Nor does solving tell print from pen: a player's right digit passes for a given.
    if result.entries and difference.what == "given" and NOTHING in (difference.printed, difference.transcribed):
        return False
    return all(doubt.cells and cells.isdisjoint(doubt.cells) for doubt in result.doubts)


def _partners(printed: Sequence[Result], typed: Sequence[Result]) -> dict[int, int]:
    """A transcribed puzzle may have two partners: its printed self, and its printed answer."""
    keys = {i: key for i, result in enumerate(printed) if (key := _key_of(result))}
    puzzles = {i: result.puzzle for i, result in enumerate(printed) if result.puzzle and i not in keys}
    partners = pairing.pair_puzzles(puzzles, {j: result.puzzle for j, result in enumerate(typed) if result.puzzle})
    partners |= pairing.pair_keys(keys, dict(enumerate(typed)))
    if not partners and len(typed) == 1:  # The user has said that these two belong together, however unlike.
        whole = [i for i in puzzles if printed[i].status != "unsupported"]
        if len(only := whole or list(range(len(printed)))) == 1:
            return {only[0]: 0}
    return partners


def _left_aside(printed: Sequence[Result], partners: dict[int, int]) -> set[int]:
    """Grids that nobody would transcribe, beside ones that were: a cut-off neighbour, or yesterday's answer."""
    if not partners:
        return set()
    keys = {i for i, result in enumerate(printed) if _key_of(result)}
    cut_off = {i for i, result in enumerate(printed) if CUT_OFF in result.doubts}
    return cut_off | (keys if keys.isdisjoint(partners) else set())


def _lone(difference: Difference) -> Comparison:
    return Comparison("differs" if difference.settled else "unsure", (difference,))
