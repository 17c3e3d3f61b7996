"""A link of a chain, and how a chain is put into words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, Mask
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import MAX_TEXT, Subject
from puzzlelens_solver.logic.techniques.neighbours import ruling_out
from puzzlelens_solver.wording import series

MAX_REASON = MAX_TEXT - len(", so r1c1 cannot be 1 or 2.")
MAX_LISTED = 2  # fillings of a rule that a link names


class Link(NamedTuple):
    """If all of `premise` are false, `outcome` follows, and with it all of `against` are false.

    The outcome is that one of those candidates is true; or, where it has several digits, that its cells hold exactly
    those; or, with a `fit`, that the rule is left with those candidates.
    """

    premise: Mask
    outcome: Mask
    against: Mask
    fit: Fit | None = None


def describe_chain(position: Position, chain: Sequence[Link], remove: Mask) -> str:
    """The chain in full if that fits a sentence; else only what each link makes true. Empty if neither fits."""
    board, first, last = position.board, chain[0], chain[-1]
    full, brief = [], []
    for before, link in pairwise(chain):
        by = _by(position, _choice(board, before), link.premise)
        full.append(f"; then{f',{by},' if by else ''} {_denial(board, link)}, and {_outcome(board, link, 'it')}")
        # What a rule takes away is the next link's reason, so it is never left out.
        brief.append(full[-1] if before.fit or link.fit else f", then {_outcome(board, link)}{by}")
    by = _by(position, first.premise | _choice(board, last), remove)
    opening = f"if {_denial(board, first)}, {_outcome(board, first, 'it')}"
    if last.fit:
        full.append(f", which rules out {phrases.placings(board, remove)}")
        brief.append(full[-1])
    closing = f"; one end of this chain holds{by and f', and acts{by}'}"
    return next((text for links in (full, brief) if len(text := opening + "".join(links) + closing) <= MAX_REASON), "")


def clues_of(position: Position, chain: Sequence[Link], remove: Mask) -> list[Subject]:
    """Those that `describe_chain` names."""
    board = position.board
    effects = [(_choice(board, before), link.premise) for before, link in pairwise(chain)]
    effects.append((chain[0].premise | _choice(board, chain[-1]), remove))
    between = (fit for true, false in effects for fit in ruling_out(position.fits, true, false))
    return [fit.subject for fit in (*(link.fit for link in chain if link.fit), *between)]


def _choice(board: Board, link: Link) -> Mask:
    """The outcome, if it is of the kind that makes one of its candidates true."""
    return link.outcome if not link.fit and len(board.digits_in(link.outcome)) == 1 else 0


def _by(position: Position, true: Mask, false: Mask) -> str:
    """The rules by which one of `true` rules out `false`, where it does not see it."""
    names = dict.fromkeys(fit.name for fit in ruling_out(position.fits, true, false))
    return f" by {series(names)}" if names else ""


def _denial(board: Board, link: Link) -> str:
    verb = "is" if link.premise.bit_count() == 1 else "are"
    return f"{phrases.cells(board, link.premise)} {verb} not {phrases.digits(board, link.premise)}"


def _outcome(board: Board, link: Link, same_cell: str = "") -> str:
    if fit := link.fit:
        ways = [fit.rule.digits(filling) for filling in fit.fillings or () if not filling & link.premise]
        if len(ways) > MAX_LISTED:
            return f"{fit.name} has {len(ways)} fillings left"
        return f"{fit.name} is {series((phrases.written(fit.rule, way) for way in ways), 'or')}"
    if not _choice(board, link):
        return f"{phrases.cells(board, link.outcome)} hold {phrases.digits(board, link.outcome)}"
    is_same_cell = board.cells_of(link.outcome) == board.cells_of(link.premise)
    where = (is_same_cell and same_cell) or phrases.cells(board, link.outcome, "or")
    return f"{where} is {phrases.digits(board, link.outcome)}"
