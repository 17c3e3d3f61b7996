"""What a clue states, in a form that is the same however the clue is written down.

So an arrow's cells may come in any order, a fork may be cut into thermometers at any joint, and a thermometer of two
cells equals an inequality sign.
"""

from __future__ import annotations

from collections.abc import Hashable

from puzzlelens_solver.clues.sandwich import Sandwich
from puzzlelens_solver.clues.skyscraper import Skyscraper
from puzzlelens_solver.clues.x_sum import XSum
from puzzlelens_solver.model import Clue, Puzzle
from puzzlelens_solver.parts import Allowed, Distinct, Pair, Part, Tally


def statements_of(clue: Clue, puzzle: Puzzle) -> set[Hashable]:
    if not clue.cells:  # A written rule's parts depend on the other clues, so one wrong dot would change it too.
        return {clue.type}
    if isinstance(clue, Skyscraper | XSum | Sandwich):  # Their automata cannot be compared.
        return {(clue.type, clue.total, frozenset(clue.cells) if isinstance(clue, Sandwich) else clue.cells)}
    parts = list(clue.parts(puzzle))
    # Beside other parts, a `Distinct` only repeats what follows from them.
    return {_statement(part) for part in [part for part in parts if not isinstance(part, Distinct)] or parts}


def _statement(part: Part) -> Hashable:
    match part:
        case Tally(cells, op, target, weights, is_distinct):
            return frozenset(zip(cells, weights or (1,) * len(cells), strict=True)), op, target, is_distinct
        case Pair(cells, pairs) if cells[0] > cells[1]:
            return Pair(cells[::-1], frozenset(pair[::-1] for pair in pairs))
        case Pair() | Allowed():
            return part
        case _:
            return frozenset(part.cells)
