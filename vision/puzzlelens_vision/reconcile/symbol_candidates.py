"""A player's candidates in a large or lettered grid. A cell's are given only if all of them are legible."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from puzzlelens_solver.model import Cell, Notes, Puzzle, Solution
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.lettered import alphabet_of
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.recognition.small_symbols import read_small_symbols
from puzzlelens_vision.reconcile.candidates import (
    IN_PATTERN,
    MIN_IN_PATTERN,
    Candidates,
    marks_of,
    partial_cells,
)

MAY_HAVE_NOTES = -4.0  # log odds, by the cell network, which knows no letters
OTHER_SYMBOL = 2.0  # the cost of ink that is none of the grid's symbols
IN_PLACE = 5.0  # log odds for the digit whose place in a pattern a symbol has
LEGIBLE, SURE = np.log(0.85), np.log(0.98)  # the second for notes that lack the solution's digit


def read_symbol_candidates(
    evidence: Evidence, puzzle: Puzzle, solution: Solution | None, cells: Sequence[Cell]
) -> Candidates:
    """The notes in `cells`, which hold no large symbol."""
    odds, alphabet = evidence.odds("notes"), alphabet_of(evidence)
    plainly_noted = {cell for cell in cells if odds[cell] > 0}
    suspected = [cell for cell in cells if odds[cell] > MAY_HAVE_NOTES]
    small = read_small_symbols(evidence, suspected, marks_of(puzzle), alphabet.has_two_digits) if suspected else None
    if small is None:
        return Candidates(Notes(), (), tuple(plainly_noted))
    chances = alphabet.chances(small.read)
    other = np.log((1 - np.exp(chances).sum(axis=1, keepdims=True)).clip(1e-6)) - OTHER_SYMBOL
    chances = log_softmax(np.hstack([chances, other]))
    owners = _owners_in_pattern(small.places, chances, puzzle.size)
    if owners is not None:
        chances = log_softmax(chances + IN_PLACE * (np.arange(puzzle.size + 1) == owners[:, None]))
    by_cell = defaultdict(list)
    for index, cell in enumerate(small.cells):
        by_cell[cell].append(index)
    noted = {}
    for cell, own in by_cell.items():
        digits = (chances[own, :-1].argmax(axis=1) + 1).tolist()
        is_wrong = solution is not None and solution[cell.row][cell.column] not in digits
        needed = (SURE if cell in plainly_noted else np.inf) if is_wrong else LEGIBLE
        if len(set(digits)) == len(digits) and chances[own, :-1].max(axis=1).min() > needed:
            noted[cell] = dict(zip(digits, small.places[own], strict=True))
    partial = partial_cells(noted, solution, len(noted) == len(cells), owners is not None)
    return Candidates(Notes(noted), partial, tuple(plainly_noted.union(by_cell).difference(noted)))


def _owners_in_pattern(places: Floats, chances: Floats, size: int) -> Floats | None:
    """Where each digit has its own place in the cell, the index of the digit in whose place each symbol lies."""
    is_legible = chances[:, :-1].max(axis=1) > LEGIBLE
    for across in (4, 3):
        shape = np.array([across, -(-size // across)])
        column, row = np.floor(places * shape).astype(int).T
        fitting = np.count_nonzero(is_legible & (row * across + column == chances.argmax(axis=1)))
        if fitting >= max(MIN_IN_PATTERN, IN_PATTERN * is_legible.sum()):
            return np.asarray(row * across + column)
    return None
