"""Which puzzles were seen before, and which answer key goes with which puzzle.

These are worked out when asked for and never stored, so they follow corrections and do not depend on which page
happened to be finished first.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlelens.collection.database import Database


class Sighting(NamedTuple):
    id: int
    source: int
    is_key: bool
    fingerprint: str | None
    solution: str | None


@dataclass
class Relations:
    """Each maps a puzzle's id to another's."""

    duplicate_of: dict[int, int] = field(default_factory=dict)
    answer_key: dict[int, int] = field(default_factory=dict)
    answer_to: dict[int, int] = field(default_factory=dict)


def relations_in(database: Database) -> Relations:
    rows = database.rows(
        """SELECT puzzles.id, source_id, status = 'answer-key', fingerprint, solution
        FROM puzzles JOIN pages ON pages.id = page_id ORDER BY source_id, number, position"""
    )
    return relate(Sighting(*row) for row in rows)


def relate(sightings: Iterable[Sighting]) -> Relations:
    """The sightings come in the order in which they were given to `digitise`."""
    relations = Relations()
    first_with: dict[str, int] = {}
    by_solution = defaultdict(list)
    for seen in sightings:
        if seen.fingerprint and first_with.setdefault(seen.fingerprint, seen.id) != seen.id:
            relations.duplicate_of[seen.id] = first_with[seen.fingerprint]
        if seen.solution:
            by_solution[seen.solution].append(seen)
    for group in by_solution.values():
        keys, puzzles = [seen for seen in group if seen.is_key], [seen for seen in group if not seen.is_key]
        if keys and puzzles:
            _pair(keys, puzzles, relations)
    for duplicate, first in relations.duplicate_of.items():
        if first in relations.answer_key:
            relations.answer_key.setdefault(duplicate, relations.answer_key[first])
    return relations


def _pair(keys: list[Sighting], puzzles: list[Sighting], relations: Relations) -> None:
    """Small puzzles often share a solution. Books print keys in the puzzles' order, so the nth goes with the nth."""
    for within_a_source in (True, False):
        waiting = defaultdict(list)
        for puzzle in reversed(puzzles):
            is_free = puzzle.id not in relations.answer_key
            if is_free and (within_a_source or puzzle.id not in relations.duplicate_of):
                waiting[puzzle.source if within_a_source else None].append(puzzle.id)
        for key in keys:
            if key.id not in relations.answer_to and (queue := waiting[key.source if within_a_source else None]):
                relations.answer_to[key.id] = queue[-1]
                relations.answer_key[queue.pop()] = key.id
    for key in keys:  # A page of answers may have been scanned twice.
        relations.answer_to.setdefault(key.id, puzzles[0].id)
