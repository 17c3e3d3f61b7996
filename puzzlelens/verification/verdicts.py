"""From differences to a verdict: `match` and `differs` are claims about the print, so each needs a clear picture."""

from __future__ import annotations

from dataclasses import replace

from puzzlelens.results import Result
from puzzlelens.symmetries import UNTURNED
from puzzlelens.verification import differences
from puzzlelens.verification.comparison import Comparison, Verdict, clues_in, key_of
from puzzlelens.verification.differences import NOTHING, Difference
from puzzlelens.verification.pairing import best_symmetry
from puzzlelens_solver.outcome import Doubt


def compare(printed: Result, transcribed: Result) -> Comparison:
    listed, notes = _differences(printed, transcribed)
    found = tuple(replace(each, settled=_is_settled(each, printed, transcribed)) for each in listed)
    unsure = [result for result in (printed, transcribed) if not is_sure(result)]
    doubts = [doubt for result in unsure for doubt in reading_doubts(result)]
    # No transcription can hold a symbol that the grid does not allow, so none is a faithful copy of one.
    doubts += [doubt for doubt in printed.doubts if doubt.cause == "misprint" and doubt not in doubts]
    verdict: Verdict = (
        "differs" if any(d.settled for d in found) else "unsure" if found or unsure or doubts else "match"
    )
    return Comparison(verdict, found, tuple(doubts), printed, transcribed, notes=notes)


def is_clear(result: Result) -> bool:
    """Whether all that it states is known. The doubts of a clear reading name clues that conflict, or cells in which
    solutions differ, and never clues that are hard to make out.
    """
    if result.corners is None:
        return result.status != "unsupported"
    if result.status in ("no-solution", "many-solutions"):
        return True
    if key_of(result):
        return not result.unclear and all(doubt.cause in ("conflict", "misprint") for doubt in result.doubts)
    return result.status == "solved" and not result.doubts


def is_sure(result: Result) -> bool:
    """Whether it is clear without repairs. A repair could be hiding a misprint."""
    return is_clear(result) and not result.repairs


def reading_doubts(result: Result) -> list[Doubt]:
    """Why it is not sure."""
    repairs = [Doubt.between(repair.cells, repair.taken, repair.seen) for repair in result.repairs]
    return list(dict.fromkeys([*(() if is_clear(result) else result.doubts), *repairs]))


def _differences(printed: Result, transcribed: Result) -> tuple[list[Difference], tuple[str, ...]]:
    """And a note, where one cause explains them all."""
    puzzle, key, in_print = clues_in(transcribed), key_of(printed), clues_in(printed)
    if puzzle and key and differences.fits(key, puzzle):
        if transcribed.status == "solved" and transcribed.solution:
            return differences.between_answers(key, transcribed.solution, puzzle), ()
        return differences.broken_clues(key, puzzle), ()
    if not puzzle or not in_print or key:
        return [Difference((), printed.title, transcribed.title, "puzzle")], ()
    found = differences.between_puzzles(in_print, puzzle)
    symmetry, is_exact = best_symmetry(in_print, puzzle) if found else (UNTURNED, True)
    if symmetry == UNTURNED:
        return found, ()
    swapped = ", with rows and columns swapped" * (symmetry.name == "transposed")
    note = (
        f"The transcription is the print {symmetry.name}{swapped}{'' if is_exact else ', and it has other slips too'}."
    )
    return [Difference((), "upright", symmetry.name, "orientation")], (note,)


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
    # A doubtful reading that does not solve may also be wrong outside its doubted cells.
    if result.solution is None or not cells:
        return False
    # Solving cannot tell print from pen: a player's right digit works as a given too.
    if result.entries and difference.what == "given" and NOTHING in (difference.printed, difference.transcribed):
        return False
    return all(doubt.cells and cells.isdisjoint(doubt.cells) for doubt in result.doubts)
