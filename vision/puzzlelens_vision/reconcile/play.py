"""The player's marks: entries and candidates. What cannot be read is unclear, and is never held against the player."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from puzzlelens_solver.model import Cell, Digits, Puzzle, Solution
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.lettered import Lettered
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.reconcile.candidates import marks_of, read_candidates
from puzzlelens_vision.reconcile.symbol_candidates import read_symbol_candidates

BLANK = -1.0  # the log probability from which a cell is taken for empty without a close look
RIGHT_FOR_EACH_WRONG = 11  # entries, of a player of whom nothing is known yet
FAINT = 0.5  # of the usual contrast of a player's digits

# Log odds.
RUBBED_OUT = 4.0  # for a faint digit's cell being empty
BEING_FILLED = 3.0  # for a stroke being a digit, in a grid with many that are written
MOSTLY_RIGHT = 4.5  # for the solution's digit against any other, at RIGHT_FOR_EACH_WRONG
LEGIBLE = 1.0  # from which a reading is not unclear
ACCUSING = 3.0  # from which a digit that disagrees with the solution is reported


def with_play(reading: Reading, evidence: Evidence) -> Reading:
    """The reading, with the entries and candidates in the cells that its puzzle leaves open."""
    puzzle = reading.puzzle
    if puzzle is None:
        return reading
    open_cells = sorted({*puzzle.cells} - _printed_large(puzzle, evidence))
    is_blank = all(evidence.fills[cell.row, cell.column, EMPTY] > BLANK for cell in open_cells)
    # Notes in the top left corner look like totals, until the puzzle turns out to have none.
    has_corner_notes = not marks_of(puzzle) and evidence.inside("mark").max() > 0
    if is_blank and not evidence.is_played and not has_corner_notes:
        return reading
    solution = None if reading.open else reading.solution
    entries, unclear = _entries(evidence, open_cells, solution)
    if isinstance(evidence, Lettered):
        notes = read_symbol_candidates(evidence, puzzle, solution, [cell for cell in open_cells if cell not in entries])
    else:
        notes = read_candidates(evidence, puzzle, solution, open_cells, entries)
    return replace(
        reading,
        entries=Digits(entries),
        candidates=notes.candidates,
        corner_notes=notes.partial,
        unclear=tuple(sorted({*unclear, *notes.unclear})),
    )


def _printed_large(puzzle: Puzzle, evidence: Evidence) -> set[Cell]:
    """The givens, and the one-cell cages that are printed as a large digit and not as a mark."""
    marked = evidence.odds("mark")
    alone = [cage.cells[0] for cage in puzzle.cages if len(cage.cells) == 1]
    return {*puzzle.givens, *(cell for cell in alone if marked[cell] < 0)}


def _entries(evidence: Evidence, cells: list[Cell], solution: Solution | None) -> tuple[Mapping[Cell, int], list[Cell]]:
    """The entries, and the cells that are unclear. Such a cell has an entry only if its likeliest digit is right."""
    entries, unclear = {}, []
    fills = evidence.fills if evidence.is_played else evidence.closely("fill")
    digits = evidence.closely("digit")
    written = [cell for cell in cells if fills[cell.row, cell.column].argmax() == HANDWRITTEN]
    faint = _faint(evidence, written)
    fills = fills + BEING_FILLED * (len(written) >= evidence.size) * (np.arange(3) == HANDWRITTEN)
    is_odd = evidence.by_cell(evidence.has_other_ink)
    notes, right_odds = evidence.odds("notes"), _odds_of_right(digits, written, solution)
    for cell in cells:
        right = solution[cell.row][cell.column] if solution else None
        fill = fills[cell.row, cell.column] + RUBBED_OUT * (cell in faint) * (np.arange(3) == EMPTY)
        chances = _chances(fill, digits[cell.row, cell.column, : evidence.size], right, right_odds, notes[cell] > 0)
        digit = int(chances.argmax())
        odds = float(chances[digit] - np.logaddexp.reduce(np.delete(chances, digit)))
        is_sure = odds > LEGIBLE if digit in (0, right) else odds > ACCUSING and cell not in faint and not is_odd[cell]
        if digit and (is_sure or digit == right):
            entries[cell] = digit
        if not is_sure:
            unclear.append(cell)
    return entries, unclear


def _odds_of_right(digits: Floats, written: list[Cell], solution: Solution | None) -> float:
    """The log odds of the solution's digit against any one other. A player who has got many right errs less."""
    chances = [digits[at.row, at.column, solution[at.row][at.column] - 1] for at in written if solution]
    right = sum(chance > -LEGIBLE for chance in chances)
    wrong = sum(chance < -MOSTLY_RIGHT - ACCUSING for chance in chances)
    return MOSTLY_RIGHT + math.log(max((1 + right / RIGHT_FOR_EACH_WRONG) / max(wrong, 1), 1))


def _faint(evidence: Evidence, written: list[Cell]) -> list[Cell]:
    """The handwritten digits that are far paler than the rest, as a rubber leaves them."""
    if not written:
        return []
    contrasts = evidence.by_cell(evidence.close_ups.contrasts)
    usual = sorted(contrasts[cell] for cell in written)[len(written) * 2 // 3]
    return [cell for cell in written if contrasts[cell] < FAINT * usual]


def _chances(fills: Floats, digits: Floats, right: int | None, right_odds: float, has_notes: bool) -> Floats:
    """The log probabilities that a cell is empty, and that it holds each digit."""
    prior = log_softmax(right_odds * (np.arange(1, len(digits) + 1) == right)) + math.log(len(digits))
    filled = np.logaddexp.reduce(np.delete(fills, EMPTY))
    empty = fills[EMPTY] + has_notes * prior.max()  # notes hold the right digit too
    return log_softmax(np.array([empty, *(filled + digits + prior)]))
