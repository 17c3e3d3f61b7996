"""Where two readings differ, in words."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import combinations
from typing import cast

from puzzlelens_solver.model import Arrow, Cage, Cell, Constraint, Grid
from puzzlelens_solver.outcome import NOTHING, Doubt, Repair
from puzzlelens_vision.groups import groups
from puzzlelens_vision.reconcile.questions import Given, Printed


def changes(seen: frozenset[Printed], taken: frozenset[Printed], grid: Grid) -> Iterator[Repair]:
    """Each place where they differ."""
    changed = sorted(seen ^ taken, key=lambda clue: clue.cells)
    touching = [(one, other) for one, other in combinations(changed, 2) if set(one.cells) & set(other.cells)]
    for group in groups(changed, touching):
        cells = sorted({cell for clue in group for cell in clue.cells})
        is_in_place = all(isinstance(clue, Given | Cage) and len(clue.cells) == len(cells) for clue in group)
        before, after = (_spelled(clues.intersection(group), is_in_place, grid) for clues in (seen, taken))
        yield Repair(
            tuple(cells[:1] if is_in_place else cells),
            before,
            after,
            any(isinstance(clue, Constraint) for clue in group),
        )


def doubts_between(
    taken: frozenset[Printed], other: frozenset[Printed], grid: Grid, entries: Collection[Cell]
) -> list[Doubt]:
    """`entries` are the digits that either reading takes for the player's."""
    disputed = frozenset(clue for clue in taken ^ other if isinstance(clue, Given) and clue.cell in entries)
    doubts = [change.doubt for change in changes(other - disputed, taken - disputed, grid)]
    for clues, is_given in (taken, True), (other, False):
        if cells := [clue.cells[0] for clue in clues & disputed]:
            doubts.append(given_or_entry(cells, is_given))
    return doubts


def given_or_entry(cells: Collection[Cell], is_given: bool) -> Doubt:
    """The doubt about digits that were taken for givens, or for entries."""
    subject = f"The digit in {min(cells)} was" if len(cells) == 1 else "These digits were"
    taken, other = ("given", "the player's") if is_given else ("the player's", "given")
    return Doubt(tuple(sorted(cells)), f"{subject} taken as {taken}, but may be {other}.", "given-or-entry")


def _spelled(clues: Collection[Printed], is_in_place: bool, grid: Grid) -> str:
    def spell(clue: Printed) -> str:
        if isinstance(clue, Constraint):
            return clue.name()
        if isinstance(clue, Arrow):
            return f"{' '.join(clue.circle)} > {' '.join(clue.line)}"
        text = grid.symbol(clue.digit) if isinstance(clue, Given) else cast(Cage, clue).mark
        return text if is_in_place else f"{text} in {' '.join(clue.cells)}"

    return ", ".join(sorted(map(spell, clues))) or NOTHING
