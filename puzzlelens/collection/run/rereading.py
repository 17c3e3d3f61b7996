"""What becomes of a person's decisions when their page is read again.

A decision is about one reading. It holds for a new reading that says the same, and never hides one that may be better.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from puzzlelens.collection.store.geometry import is_same_place
from puzzlelens.collection.store.history import CURRENT, History
from puzzlelens.collection.store.rows import DISCARDS, packed, unpacked, update
from puzzlelens.results import Result
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt

DIFFERS = "The page was read again, and differs from the correction made earlier. Undo brings that correction back."
GONE = "The page was read again, and this grid was not found on it. Accept keeps it all the same."

# The columns that this module needs of a puzzle with decisions.
COLUMNS = f"puzzles.id, page_id, rank, reading, puzzles.content, is_added, is_kept_over, {CURRENT} AS current"

_SAME_PUZZLE = 0.5  # The share of clues that two readings of one puzzle have in common. Strangers share a tenth.


def match(decided: Sequence[sqlite3.Row], results: Sequence[Result], content: str) -> dict[int, sqlite3.Row]:
    """The decided puzzle that each of a page's new results shows again, by index. The most alike go first."""
    matches = []
    for number, row in enumerate(decided):
        before = unpacked(row["reading"]), unpacked(row["current"])
        is_same_picture = row["content"] == content
        for index, result in enumerate(results):
            likeness = max(_likeness(earlier, result, is_same_picture) for earlier in before)
            if likeness >= _SAME_PUZZLE:
                matches.append((-likeness, abs(index + 1 - row["rank"]), index, number))
    matched: dict[int, int] = {}
    for _, _, index, number in sorted(matches):
        if index not in matched and number not in matched.values():
            matched[index] = number
    return {index: decided[number] for index, number in matched.items()}


def carry_over(connection: sqlite3.Connection, row: sqlite3.Row, reading: Result, content: str) -> None:
    """Gives a decided puzzle its new reading, and keeps, drops or reopens what was decided."""
    history, before = History(connection, row["id"]), unpacked(row["reading"])
    was_seen = history.last != "reopened" or not any(doubt.message == DIFFERS for doubt in history.result.doubts)
    history.withdraw_reopening()
    decided, is_discarded, is_same_picture = history.result, history.last in DISCARDS, row["content"] == content
    update(connection, row["id"], reading=packed(reading), content=content, is_added=False, is_kept_over=False)
    says_nothing_new = _print(reading) == _print(decided) or (was_seen and _print(reading) == _print(before))
    still_holds = says_nothing_new or (is_discarded and is_same_picture)
    if history.last is None or (not still_holds and (is_discarded or _print(decided) == _print(before))):
        history.clear()
        return
    if not is_same_picture:
        history.move_to_picture_of(reading)
    # A correction with one solution is better than a reading without.
    if not still_holds and (decided.status != "solved" or reading.status in ("solved", "review")):
        history.push("reopened", _doubted(reading, Doubt(_differing(decided, reading), DIFFERS)))


def keep_over(connection: sqlite3.Connection, row: sqlite3.Row, *, is_replaced: bool) -> None:
    """Keeps a decided puzzle that its page no longer shows.

    If other grids have taken its place, it may be a misreading of one of them, so only a correction stays settled.
    """
    history = History(connection, row["id"])
    update(connection, row["id"], is_kept_over=True)
    is_as_read = _print(history.result) == _print(unpacked(row["reading"]))
    if is_replaced and is_as_read and not row["is_kept_over"] and history.last not in ("reopened", *DISCARDS):
        history.push("reopened", _doubted(history.result, Doubt((), GONE)))


def without_reopening(result: Result) -> Result:
    return replace(result, doubts=tuple(doubt for doubt in result.doubts if doubt.message not in (DIFFERS, GONE)))


def _doubted(result: Result, doubt: Doubt) -> Result:
    status = "review" if result.status == "solved" else result.status
    return replace(result, status=status, doubts=(doubt, *result.doubts))


def _print(result: Result) -> object:
    """What a result says is printed."""
    return result.puzzle, result.partial, result.solution if result.status == "answer-key" else None


def _likeness(first: Result, second: Result, is_same_picture: bool) -> float:
    if is_same_picture and first.corners:
        return float(is_same_place(first, second))
    if packed(first) == packed(second):
        return 1
    ours, theirs = _facts(first), _facts(second)
    return len(ours & theirs) / max(len(ours), len(theirs), 1)


def _facts(result: Result) -> set[object]:
    if result.status == "answer-key":
        return {(y, x, digit) for y, row in enumerate(result.solution or ()) for x, digit in enumerate(row)}
    puzzle = result.puzzle or result.partial
    return {*puzzle.givens.items(), *puzzle.clues} if puzzle else set()


def _differing(first: Result, second: Result) -> tuple[Cell, ...]:
    """The cells of the clues that only one of the two has."""
    ours, theirs = first.puzzle, second.puzzle
    if not ours or not theirs or ours.size != theirs.size:
        return ()
    cells = {cell for cell, _ in set(ours.givens.items()) ^ set(theirs.givens.items())}
    return tuple(sorted(cells.union(*(clue.cells for clue in set(ours.clues) ^ set(theirs.clues)))))
