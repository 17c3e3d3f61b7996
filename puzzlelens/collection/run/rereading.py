"""What becomes of a page's puzzles, and of a person's decisions on them, when the page is read again.

A run takes a puzzle away only for a reading of that same puzzle which is no worse. A decision is about one reading: it
holds for a new reading that says the same, and never hides one that may be better.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple

from puzzlelens.collection.store.geometry import is_same_place
from puzzlelens.collection.store.history import CURRENT, History, text_of
from puzzlelens.collection.store.rows import DISCARDS, Decision, packed, unpacked, update
from puzzlelens.results import Result
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt

_DIFFERS = "The page was read again, and differs from the correction made earlier. Undo brings that correction back."

# The share of clues that two readings of one puzzle have in common. Unrelated ones share a tenth, but two small keys or
# two grades of one Sudoku may share half, so a reading that was not in doubt must be matched closely.
_ALIKE, _CLOSELY_ALIKE = 0.5, 0.85
_STATUS_RANK = {"solved": 3, "answer-key": 3, "review": 2, "timeout": 0}  # Any other status is worth 1.


class Origin(NamedTuple):
    """The digest of the page that a reading came from, and the written rules that it was read with."""

    content: str
    rules: str


@dataclass(frozen=True, eq=False)
class KnownPuzzle:
    """A puzzle that the collection holds. `current` is its reading after any decisions."""

    id: int
    page_id: int
    source_id: int
    page: int
    rank: int
    is_added: bool
    is_kept_over: bool
    decision: Decision | None
    _: KW_ONLY
    origin: Origin
    reading: Result
    current: Result

    @property
    def has_user_edits(self) -> bool:
        return bool(self.decision or self.is_added)

    @property
    def is_discarded(self) -> bool:
        return self.decision in DISCARDS

    def similarity(self, result: Result, origin: Origin, least: float = _ALIKE) -> float:
        """How much a result looks like this puzzle, or 0 if it is another."""
        if origin.content == self.origin.content:  # A typed page has one puzzle, and no corners.
            return float(not self.reading.corners or is_same_place(self.reading, result))
        share = max(_share_in_common(own, result) for own in (self.reading, self.current))
        return share if share >= (least if self.current.needs_a_look else _CLOSELY_ALIKE) else 0

    def may_be_replaced_by(self, result: Result, origin: Origin) -> bool:
        """Whether a new reading of this puzzle may take its place. `carry_over` handles any decision."""
        if self.decision or _printed_content(result) == _printed_content(self.reading):
            return True
        # The same page with the same rules reads differently only after an upgrade, or when its text can be read.
        is_whole = result.status != "timeout" and (self.reading.text_error or not result.text_error)
        if origin == self.origin and not self.is_added:
            return bool(is_whole) or self.reading.status == "timeout"
        return not _is_worse(result, self.reading)

    def has_moved_to(self, other: KnownPuzzle) -> bool:
        """Whether a puzzle in another place is this one, so that the two can be merged."""
        if other.is_discarded or (self.has_user_edits and other.has_user_edits) or other.page_id == self.page_id:
            return False
        is_alike = self.similarity(other.current, other.origin, _CLOSELY_ALIKE)
        return bool(is_alike) and self.may_be_replaced_by(other.current, other.origin)


def known_puzzles(connection: sqlite3.Connection, where: str, *parameters: object) -> Iterator[KnownPuzzle]:
    query = f"""SELECT puzzles.id, page_id, source_id, number, rank, is_added, is_kept_over, puzzles.decision,
            puzzles.content, puzzles.rules, reading, {CURRENT}
        FROM puzzles JOIN pages ON pages.id = page_id WHERE {where} ORDER BY rank"""
    for *columns, content, rules, reading, current in connection.execute(query, parameters).fetchall():
        result = unpacked(reading)
        now = result if current == reading else unpacked(current)
        yield KnownPuzzle(*columns, origin=Origin(content, rules), reading=result, current=now)


def match(puzzles: Sequence[KnownPuzzle], results: Sequence[Result], origin: Origin) -> dict[int, KnownPuzzle]:
    """The puzzle that each of a page's new results replaces, by index. The most alike go first."""
    pairs = [
        (-similarity, not puzzle.has_user_edits, abs(index + 1 - puzzle.rank), index, number)
        for number, puzzle in enumerate(puzzles)
        for index, result in enumerate(results)
        if (similarity := puzzle.similarity(result, origin)) and puzzle.may_be_replaced_by(result, origin)
    ]
    matched: dict[int, KnownPuzzle] = {}
    for *_, index, number in sorted(pairs):
        if index not in matched and puzzles[number] not in matched.values():
            matched[index] = puzzles[number]
    return matched


def is_superseded(
    puzzle: KnownPuzzle, results: Sequence[Result], matched: Mapping[int, KnownPuzzle], origin: Origin
) -> bool:
    """Whether an unmatched puzzle may be deleted anyway.

    It may be a poor reading that was kept beside a good one, or have only a subset of a new reading's clues.
    """
    if puzzle.has_user_edits:
        return False
    for index, result in enumerate(results):
        other = matched.get(index)
        if other and (other.origin, other.is_kept_over) == (puzzle.origin, puzzle.is_kept_over):
            continue  # The two were side by side, so they are different puzzles.
        is_same = puzzle.similarity(result, origin) or _is_part_of(puzzle.reading, result)
        if is_same and puzzle.may_be_replaced_by(result, origin):
            return True
    return False


def carry_over(connection: sqlite3.Connection, puzzle: KnownPuzzle, reading: Result, origin: Origin) -> None:
    """Gives a puzzle its new reading, and keeps, drops or reopens what was decided."""
    history, before = History(connection, puzzle.id), puzzle.reading
    is_same_picture = puzzle.origin.content == origin.content
    reading = _merged(before, reading, is_same_picture)
    history.withdraw_reopening()
    decided, is_discarded = history.result, history.last in DISCARDS
    # If these differ, the last reading still waits in the queue.
    was_seen = _printed_content(puzzle.current) == _printed_content(decided)
    update(connection, puzzle.id, reading=packed(reading), is_added=False, is_kept_over=False, **origin._asdict())
    says_nothing_new = _printed_content(reading) == _printed_content(decided) or (
        was_seen and _printed_content(reading) == _printed_content(before)
    )
    still_holds = says_nothing_new or (is_same_picture if is_discarded else _is_worse(reading, decided))
    if history.last is None or (not still_holds and history.last != "corrected"):
        history.clear()
        return
    history.follow(before, reading, is_same_picture=is_same_picture)
    if not still_holds:
        doubt = Doubt(_differing(decided, reading), _DIFFERS, "read-again")
        status = "review" if reading.status == "solved" else reading.status
        reopened = replace(reading, status=status, doubts=(doubt, *reading.doubts), **text_of(history.result))
        history.push("reopened", reopened)


def _merged(before: Result, reading: Result, is_same_picture: bool) -> Result:
    """A new reading, with the text that it failed to read and without doubts that a better picture has settled."""
    is_weaker = reading.status == "timeout" or not is_same_picture
    if is_weaker and _printed_content(reading) == _printed_content(before) and _is_worse(reading, before):
        return replace(before, corners=reading.corners)
    if reading.text_error and not before.text_error:
        return replace(reading, **text_of(before))
    return reading


def _is_worse(result: Result, other: Result) -> bool:
    return _STATUS_RANK.get(result.status, 1) < _STATUS_RANK.get(other.status, 1)


def _printed_content(result: Result) -> object:
    """What a result says is printed."""
    return result.puzzle, result.partial, result.solution if result.status == "answer-key" else None


def _share_in_common(first: Result, second: Result) -> float:
    ours, theirs = _facts(first), _facts(second)
    return len(ours & theirs) / max(len(ours), len(theirs)) if ours else float(packed(first) == packed(second))


def _is_part_of(earlier: Result, result: Result) -> bool:
    """A grid of a type that we do not know is a puzzle, even if none of its clues could be read."""
    is_of_another_type = any(doubt.cause.startswith("unknown-") for doubt in earlier.doubts)
    return earlier.needs_a_look and not is_of_another_type and _facts(earlier) <= _facts(result)


def _facts(result: Result) -> set[object]:
    if result.status == "answer-key":
        return {(y, x, digit) for y, row in enumerate(result.solution or ()) for x, digit in enumerate(row) if digit}
    puzzle = result.drawn
    if not puzzle:
        return set()
    # A cage's shape counts apart from its number, which is the first thing that a blur loses.
    cages = (clue.cells for clue in puzzle.clues if clue.type in ("cage", "killer"))
    return {*puzzle.givens.items(), *puzzle.clues, *cages}


def _differing(first: Result, second: Result) -> tuple[Cell, ...]:
    """The cells of the clues that only one of the two has."""
    ours, theirs = first.puzzle, second.puzzle
    if not ours or not theirs or ours.cells != theirs.cells:
        return ()
    cells = {cell for cell, _ in set(ours.givens.items()) ^ set(theirs.givens.items())}
    return tuple(sorted(cells.union(*(clue.cells for clue in set(ours.clues) ^ set(theirs.clues)))))
