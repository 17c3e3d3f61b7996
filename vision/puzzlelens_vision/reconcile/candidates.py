"""A player's small notes: which digits they are, and whether they list all that a cell may hold."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cell, Notes, Puzzle, Solution
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import HANDWRITTEN
from puzzlelens_vision.recognition.evidence import Evidence

# Log odds.
SEEN = 2.0  # the notes of a grid must be this sure together, or its specks are no notes
LEGIBLE = 1.0  # for or against each digit, or the cell is unclear
LEFT_OUT = -3.5  # below which the notes surely lack the right digit
RULED_OUT = 1.5  # against a digit that a given in one of the cell's houses rules out
RIGHT = 1.5  # for the solution's digit, in a cell that has notes
IN_PLACE = 2.0  # for a digit that lies in its own place of a pattern

OFF_CENTRE = 0.17  # cells from the middle, both ways, where a corner begins
MARK_DEPTH = 0.42  # cells from the top
IN_PATTERN = 0.8  # the share of a grid's notes that must lie in their own places
MIN_IN_PATTERN = 4  # notes; fewer may lie there by chance
SELECTIVE = 0.2  # the share of noted cells without the right digit from which the player notes only some digits


class Candidates(NamedTuple):
    candidates: Notes
    partial: tuple[Cell, ...]  # cells whose notes may list only some of their possible digits
    unclear: tuple[Cell, ...]


def read_candidates(
    evidence: Evidence, puzzle: Puzzle, solution: Solution | None, cells: Sequence[Cell], entries: Collection[Cell]
) -> Candidates:
    """The notes in `cells`. Those beside a handwritten entry are left over, and are not read."""
    marks, by_hand = marks_of(puzzle), evidence.by_cell(evidence.fills.argmax(axis=-1) == HANDWRITTEN)
    if marks:  # a mark that was not read is no note either
        marks = {cell: "123456789" for cell, odds in evidence.odds("mark").items() if odds > 0} | marks
    seen = {
        cell: _notes_in(evidence, cell, marks.get(cell), cell in entries)
        for cell in cells
        if not (cell in entries and by_hand[cell])
    }
    if sum(max(odds[: puzzle.size].max(), 0) for odds, _ in seen.values()) < SEEN:
        return Candidates(Notes(), (), ())
    if (pattern := _pattern(seen.values())) is not None:
        seen = {cell: (_by_place(odds, places, pattern), places) for cell, (odds, places) in seen.items()}
    houses, noted, unclear = puzzle.houses, dict[Cell, dict[int, Floats]](), []
    for cell, (all_odds, places) in seen.items():
        odds = all_odds[: puzzle.size].copy()
        if odds.max() < (SEEN if cell in entries else -LEGIBLE):
            continue
        taken = {puzzle.givens.get(other) for house in houses if cell in house for other in house}
        odds -= [RULED_OUT * (digit in taken) for digit in range(1, puzzle.size + 1)]
        right = solution[cell.row][cell.column] - 1 if solution else None
        may_lack_the_right_one = right is not None and LEFT_OUT < odds[right] < 0
        if right is not None and odds.max() > 0:
            odds[right] += RIGHT
        if odds.max() > 0:
            noted[cell] = {int(index) + 1: places[index] for index in np.flatnonzero(odds > 0)}
        if cell not in entries and (may_lack_the_right_one or np.abs(odds).min() < LEGIBLE):
            unclear.append(cell)
    is_complete = all(cell in noted or cell in entries for cell in cells)
    return Candidates(Notes(noted), partial_cells(noted, solution, is_complete, pattern is not None), tuple(unclear))


def marks_of(puzzle: Puzzle) -> dict[Cell, str]:
    """The figures of the cages' marks and totals, by cell."""
    totalled = [clue for clue in puzzle.constraints if clue.geometry == "region" and clue.total is not None]
    totals = {min(clue.cells): str(clue.total) for clue in totalled}
    return totals | {cage.cells[0]: str(cage.target) for cage in puzzle.cages}


def _notes_in(evidence: Evidence, cell: Cell, mark: str | None, has_entry: bool) -> tuple[Floats, Floats]:
    """As `CloseUps.notes`, but for the small digits that are a mark's figures, or a small entry."""
    odds, places = evidence.close_ups.notes(cell.row, cell.column, below_mark=mark is not None)
    is_figure = np.array([str(digit) in (mark or "") for digit in range(1, 10)]) & (places[:, 1] < MARK_DEPTH)
    is_entry = has_entry & (np.abs(places - 0.5).max(axis=1) < OFF_CENTRE)
    return np.where(is_figure | is_entry, np.minimum(odds, LEFT_OUT), odds), places


def _pattern(seen: Collection[tuple[Floats, Floats]]) -> Floats | None:
    """Each digit's place (9, 2), where the grid's notes stand in three rows of three, as on a phone or a calculator."""
    digits = np.concatenate([np.flatnonzero(odds > 0) for odds, _ in seen])
    places = np.concatenate([places[odds > 0] for odds, places in seen])
    rows, columns = np.divmod(np.arange(9), 3)
    for order in rows, 2 - rows:
        steps = np.stack([columns, order], axis=1) - 1
        # Below a cage's mark the pattern is lower and tighter.
        for middle, pitch in ((0.5, 0.5), (0.3, 0.3)), ((0.5, 0.65), (0.26, 0.19)):
            pattern = middle + steps * np.array(pitch)
            fitting = _nearest(places, pattern) == digits
            has_rows = len(set(rows[digits[fitting]])) > 1  # one row of a pattern looks like any row of notes
            if has_rows and fitting.sum() >= max(MIN_IN_PATTERN, IN_PATTERN * len(digits)):
                return np.asarray(pattern + (places - pattern[digits])[fitting].mean(axis=0))
    return None


def _nearest(places: Floats, pattern: Floats) -> Floats:
    return np.asarray(np.linalg.norm(places[:, None] - pattern, axis=2).argmin(axis=1))


def _by_place(odds: Floats, places: Floats, pattern: Floats) -> Floats:
    """The odds of each note in a pattern, where its place tells a digit more surely than its shape."""
    owners = _nearest(places, pattern)
    is_own = owners == np.arange(9)
    moved = np.where(is_own, odds + IN_PLACE * (odds > -SEEN), np.minimum(odds, LEFT_OUT))
    for digit in np.flatnonzero(~is_own & (odds > -LEGIBLE)):
        moved[owners[digit]] = np.logaddexp(moved[owners[digit]], odds[digit])
    return moved


def partial_cells(
    noted: Mapping[Cell, Mapping[int, Floats]], solution: Solution | None, is_complete: bool, is_pattern: bool
) -> tuple[Cell, ...]:
    """Notes in the corners say where a digit may go in its box, and not what else the cell may hold.

    Players keep such notes in a pattern too. A lone digit shows it, and so do many cells without the right one.
    """
    lacking = [cell for cell, notes in noted.items() if solution and solution[cell.row][cell.column] not in notes]
    if len(lacking) > max(2, SELECTIVE * len(noted)):
        return tuple(noted)

    def is_partial(places: Floats) -> bool:
        if len(places) == 1 and not is_complete:
            return True
        return not is_pattern and bool((np.abs(places[:4] - 0.5) > OFF_CENTRE).all())

    return tuple(cell for cell, notes in noted.items() if is_partial(np.array([*notes.values()])))
