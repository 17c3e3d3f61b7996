"""A player's small notes: which digits they are, and whether they list all that a cell may hold."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from puzzlelens_solver.model import Cell, Notes, Puzzle, Solution
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import HANDWRITTEN
from puzzlelens_vision.recognition.evidence import Evidence

# Log odds.
SEEN = 2.0  # some note of a grid must be this sure, or its specks are no notes
LEGIBLE = 1.0  # for or against each digit, or the cell is unclear
LEFT_OUT = -3.5  # below which the notes surely lack the right digit
RULED_OUT = 1.5  # against a digit that a given in one of the cell's houses rules out
RIGHT = 1.5  # for the solution's digit, in a cell that has notes

OFF_CENTRE = 0.17  # cells from the middle, both ways, where a corner begins
IN_PATTERN = 0.85  # the share of a grid's notes that must lie in their own ninth of the cell
SELECTIVE = 0.2  # the share of noted cells without the right digit from which the player notes only some digits


@dataclass(frozen=True)
class Candidates:
    candidates: Notes
    partial: tuple[Cell, ...]  # cells whose notes may list only some of their possible digits
    unclear: tuple[Cell, ...]


def read_candidates(
    evidence: Evidence, puzzle: Puzzle, solution: Solution | None, cells: Sequence[Cell], entries: Collection[Cell]
) -> Candidates:
    """The notes in `cells`. Those beside a handwritten entry are left over, and are not read."""
    marked, by_hand = _marked(puzzle), evidence.by_cell(evidence.fills.argmax(axis=-1) == HANDWRITTEN)
    seen = {
        cell: evidence.close_ups.notes(cell.row, cell.column, cell in marked)
        for cell in cells
        if not (cell in entries and by_hand[cell])
    }
    if all(odds[: puzzle.size].max() < SEEN for odds, _ in seen.values()):
        return Candidates(Notes(), (), ())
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
    return Candidates(Notes(noted), _partial(noted, solution, is_complete), tuple(unclear))


def _marked(puzzle: Puzzle) -> set[Cell]:
    """The cells that have a cage's mark or total at the top."""
    totalled = [clue for clue in puzzle.constraints if clue.geometry == "region" and clue.total is not None]
    return {min(cells) for cells in (*(cage.cells for cage in puzzle.cages), *(clue.cells for clue in totalled))}


def _partial(
    noted: Mapping[Cell, Mapping[int, Floats]], solution: Solution | None, is_complete: bool
) -> tuple[Cell, ...]:
    """Notes in the corners say where a digit may go in its box, and not what else the cell may hold.

    Players keep such notes in a pattern too. A lone digit shows it, and so do many cells without the right one.
    """
    lacking = [cell for cell, notes in noted.items() if solution and solution[cell.row][cell.column] not in notes]
    if len(lacking) > max(2, SELECTIVE * len(noted)):
        return tuple(noted)
    notes = [note for notes in noted.values() for note in notes.items()]
    is_pattern = any(
        sum(_is_in_its_ninth(digit, place, upward) for digit, place in notes) >= IN_PATTERN * len(notes)
        for upward in (False, True)
    )

    def is_partial(places: Floats) -> bool:
        if len(places) == 1 and not is_complete:
            return True
        in_corners = (np.abs(places - 0.5) > OFF_CENTRE).all(axis=1)
        return not is_pattern and bool(in_corners[:4].all())

    return tuple(cell for cell, notes in noted.items() if is_partial(np.array([*notes.values()])))


def _is_in_its_ninth(digit: int, place: Floats, upward: bool) -> bool:
    row, column = divmod(digit - 1, 3)
    across, down = np.digitize(place, [0.5 - 0.8 * OFF_CENTRE, 0.5 + 0.8 * OFF_CENTRE])
    return bool(across == column and down == (2 - row if upward else row))
