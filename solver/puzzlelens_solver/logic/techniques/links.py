"""A link of a chain, and how a chain is put into words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlelens_solver import wording
from puzzlelens_solver.candidates.board import Board, Mask
from puzzlelens_solver.logic.position import Fit, Position


class Link(NamedTuple):
    """If all of `premise` are false, `outcome` follows, and with it all of `against` are false.

    The outcome is that one of those candidates is true; or, where it has several digits, that its cells hold exactly
    those; or, with a `fit`, that the cage or arrow is left with those candidates.
    """

    premise: Mask
    outcome: Mask
    against: Mask
    fit: Fit | None = None


def tell(position: Position, chain: Sequence[Link], remove: Mask) -> str:
    board, first, last = position.board, chain[0], chain[-1]
    clauses = [f"if {_denial(board, first)}, {_outcome(board, first)}"]
    for before, link in pairwise(chain):
        clues = _clues_between(position, _choice(board, before), link.premise)
        by = f", by {wording.series(clues)}," if clues else ""
        clauses.append(f"then{by} {_denial(board, link)}, and {_outcome(board, link)}")
    clues = _clues_between(position, first.premise, remove) + _clues_between(position, _choice(board, last), remove)
    bearing = f", and bears on {wording.series(dict.fromkeys(clues))}" if clues else ""
    return f"{'; '.join(clauses)}; one end of this chain must hold{bearing}"


def _choice(board: Board, link: Link) -> Mask:
    """The outcome, if it is of the kind that makes one of its candidates true."""
    return link.outcome if not link.fit and len(board.digits_in(link.outcome)) == 1 else 0


def _clues_between(position: Position, true: Mask, false: Mask) -> list[str]:
    """The cages or arrows by which one of `true` rules out `false`, if the houses alone do not."""
    return [fit.name for fit in position.open_fits if fit.mask & true] if false & ~position.board.against(true) else []


def _denial(board: Board, link: Link) -> str:
    verb = "is" if link.premise.bit_count() == 1 else "are"
    return f"{wording.cells(board, link.premise)} {verb} not {wording.digits(board, link.premise)}"


def _outcome(board: Board, link: Link) -> str:
    if link.fit:
        ways = sum(not filling & link.premise for filling in link.fit.fillings or ())
        return f"{link.fit.name} is left with {wording.count(ways, 'filling')}"
    if not _choice(board, link):
        return f"{wording.cells(board, link.outcome)} hold {wording.digits(board, link.outcome)}"
    is_same_cell = board.cells_of(link.outcome) == board.cells_of(link.premise)
    return (
        f"{'it' if is_same_cell else wording.cells(board, link.outcome, 'or')} is {wording.digits(board, link.outcome)}"
    )
