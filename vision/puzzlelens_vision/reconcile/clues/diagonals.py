"""Questions about diagonals that are drawn as lines. Shaded ones are for `shading.py`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell, Grid
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.questions import Question, whether

SHORTEST = 4  # cells


def diagonal_questions(evidence: Evidence, grid: Grid) -> list[Question]:
    return [whether(constraint("diagonal", cells), odds) for cells, odds in _diagonals(evidence, grid) if odds > -2]


def long_diagonals(grid: Grid) -> list[tuple[Cell, ...]]:
    """The falling and the rising diagonal of each of the grid's squares."""
    return [
        tuple(row[abs(end - index)] for index, row in enumerate(square.rows))
        for square in grid.squares
        for end in (0, grid.size - 1)
    ]


def stray_lines(evidence: Evidence, grid: Grid) -> dict[Cell, float]:
    """The log odds of a slanting line in each cell that is on no marked diagonal."""
    marked = {cell for cells, odds in _diagonals(evidence, grid) if odds > -2 for cell in cells}
    falling, rising = evidence.odds("falling"), evidence.odds("rising")
    return {cell: max(falling[cell], rising[cell]) for cell in evidence.cells if cell not in marked}


def _diagonals(evidence: Evidence, grid: Grid) -> Iterator[tuple[Sequence[Cell], float]]:
    """Each diagonal with its log odds. Digits and shading may cover a part of the line, so most of it is enough."""
    for name, slope in ("falling", -1), ("rising", 1):
        odds = evidence.odds(name)
        if max(odds.values()) > 0 and grid.is_overlapping:
            # Its neighbours' diagonals may run along two thirds of a square's, so more of this one must show.
            for diagonal in long_diagonals(grid)[slope > 0 :: 2]:
                yield diagonal, 2 * quantile([odds[cell] for cell in diagonal], 0.25)
        elif max(odds.values()) > 0:
            for offset in range(-evidence.size, 2 * evidence.size):
                cells = [cell for cell in evidence.cells if cell.column + slope * cell.row == offset]
                if len(cells) >= SHORTEST:
                    yield cells, 2 * quantile([odds[cell] for cell in cells])
