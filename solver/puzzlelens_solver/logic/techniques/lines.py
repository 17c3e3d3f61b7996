"""The orders of a line that its outside clues allow, whatever their type."""

from __future__ import annotations

from functools import lru_cache

from puzzlelens_solver.candidates.board import Mask
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.fits import FEW, MAX_LISTED_DIGITS, Fit
from puzzlelens_solver.logic.position import About, Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import LineRule
from puzzlelens_solver.wording import series


def few_orders(position: Position) -> Deductions:
    fits = sorted(position.open_lines(), key=lambda each: phrases.unlisted(each[0]))
    for fit, line in fits:
        yield from _listed(position, fit, line.about)


def many_orders(position: Position) -> Deductions:
    for fit, line in position.open_lines():
        yield from _by_trial(position, fit, line.about)


def both_clues(position: Position) -> Deductions:
    """Two clues on one line, as a rule at its two ends, must be met by the same order."""
    for first, second in position.rulebook.line_pairs:
        if position.open & first.mask:
            fit, about = _joint(first, second, position.candidates & first.mask), (*first.about, second.subject)
            yield from list(_listed(position, fit, about)) or _by_trial(position, fit, about)


@lru_cache(maxsize=256)
def _joint(first: LineRule, second: LineRule, own: Mask) -> Fit:
    return Fit.of(first.together_with(second), own)


def _listed(position: Position, fit: Fit, about: About) -> Deductions:
    """The few orders of the line's open cells."""
    board, unfilled = position.board, fit.own & position.open
    cells = board.cells_of(unfilled)
    if fit.fillings and len(fit.fillings) <= min(FEW, MAX_LISTED_DIGITS // len(cells)) and fit.own & ~fit.leaves:
        orders = sorted([board.digit_set(filling, cell).bit_length() for cell in cells] for filling in fit.fillings)
        ways = series((phrases.written(fit.rule, order) for order in orders), "or")
        text = f"by {fit.name}, {phrases.cells(board, unfilled)} can only be {ways}, in that order"
        yield Deduction(text, fit.own & ~fit.leaves, fit.own & fit.leaves, fit.mask, is_full_sentence=True, about=about)


def _by_trial(position: Position, fit: Fit, about: About) -> Deductions:
    """One cell at a time, for the player to try."""
    board, lost = position.board, fit.own & ~fit.leaves
    for cell in board.cells_of(lost):
        remove = lost & board.in_cell[cell]
        reason = f"with {phrases.placings(board, remove)}, no order of the line's other candidates fits {fit.name}"
        yield Deduction(reason, remove, fit.own ^ lost, fit.mask, unlisted=phrases.unlisted(fit), about=about)
