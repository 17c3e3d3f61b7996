"""Which squares an overlap is made of. Its outline may not say: two squares may hold a third between them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.model import USUAL_BOX, Box, Cell, Grid
from puzzlelens_vision.recognition.channels import PRINTED
from puzzlelens_vision.recognition.evidence import CellPair
from puzzlelens_vision.recognition.overlapping import Overlapping

MAX_REPEATS = 1  # in a real square, by misprint or misreading
MAX_IN_DOUBT = 5  # squares that may be left out; with more, only all and none are tried


def covers(evidence: Overlapping, borders: Mapping[CellPair, float]) -> list[Grid]:
    """The sets of squares that cover exactly its cells, largest first. `borders` are the log odds of heavy edges."""
    overlap = evidence.overlap
    size, (height, width) = overlap.size, USUAL_BOX[overlap.size]
    box = max((height, width), (width, height), key=lambda box: _fit(box, borders))
    are_whole = sliding_window_view(overlap.cells, (size, size))[:: box[0], :: box[1]].all(axis=(2, 3))
    origins = [Cell.at(row, column) for row, column in (np.argwhere(are_whole) * box).tolist()]

    def is_cover(chosen: set[Cell]) -> bool:
        cells = np.zeros_like(overlap.cells)
        for origin in chosen:
            cells[origin.row : origin.row + size, origin.column : origin.column + size] = True
        return np.array_equal(cells, overlap.cells)

    # Digits soon repeat in the rows and columns of a square that is there only by chance.
    repeats = {origin: _repeats(evidence, origin) for origin in origins}
    for origin in sorted(origins, key=repeats.__getitem__, reverse=True):
        if repeats[origin] > MAX_REPEATS and is_cover({*origins} - {origin}):
            origins.remove(origin)
    spare = [origin for origin in origins if is_cover({*origins} - {origin})]
    counts = range(len(spare) + 1) if len(spare) <= MAX_IN_DOUBT else (0, len(spare))
    grids = []
    for left_out in (each for count in counts for each in combinations(spare, count)):
        if is_cover(chosen := {*origins}.difference(left_out)):
            with suppress(InvalidPuzzleError):  # too many squares, or some that only touch the rest
                grids.append(Grid(size, box, tuple(chosen)))
    return grids


def _repeats(evidence: Overlapping, origin: Cell) -> int:
    square = np.s_[
        origin.row : origin.row + evidence.overlap.size, origin.column : origin.column + evidence.overlap.size
    ]
    digits = np.where(evidence.fills[square].argmax(axis=-1) == PRINTED, evidence.digits[square].argmax(axis=-1) + 1, 0)
    return sum(int(np.count_nonzero(line)) - len({*line.tolist()} - {0}) for line in (*digits, *digits.T))


def _fit(box: Box, borders: Mapping[CellPair, float]) -> float:
    """How heavy the edges between such boxes are, in all."""
    return sum(
        np.tanh(odds) + 1
        for (one, other), odds in borders.items()
        if (other.row % box[0] == 0 if one.column == other.column else other.column % box[1] == 0)
    )
