"""What the reader and the writer of f-puzzles share."""

from __future__ import annotations

import math

from puzzlelens_solver.model import Cell

# Each written rule, with the flags that state it and what it adds to the list `negative`.
FLAGS: dict[str, tuple[set[str], set[str]]] = {
    "all-dots-given": ({"nonconsecutive"}, {"ratio"}),
    "non-consecutive": ({"nonconsecutive"}, set()),
    "all-xv-given": (set(), {"xv"}),
    "anti-knight": ({"antiknight"}, set()),
    "anti-king": ({"antiking"}, set()),
}
DIAGONALS = ("diagonal-", "diagonal+")  # falling to the right, and rising
XV_TOTALS = {"V": 5, "X": 10}

# f-puzzles has no key for these, so they go as drawings, tagged in the way that its user scripts tag theirs.
INEQUALITY_TAG, DIAGONAL_TAG = "Inequality", "Diagonal"


def usual_region(cell: Cell, size: int) -> int:
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    return cell.row // height * height + cell.column // (size // height)
