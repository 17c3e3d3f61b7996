"""Removes the candidates that no filling of a rule uses, each with the simplest reason."""

from __future__ import annotations

from collections.abc import Iterable

from puzzlelens_solver.candidates.board import Mask, union
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import Form
from puzzlelens_solver.logic.techniques import bounds
from puzzlelens_solver.wording import series

MAX_NAMED_PARTNERS = 3  # with more, it is shorter to name the partners that are missing


def in_rules(form: Form, position: Position, sizes: range | None = None) -> Deductions:
    """For the rules of one form, the tightest first."""
    fits = [fit for fit in position.open_fits(form) if (not sizes or fit.size in sizes) and fit.own & ~fit.leaves]
    return in_fits(sorted(fits, key=lambda fit: (fit.own & fit.leaves).bit_count() - fit.size))


def in_fits(fits: Iterable[Fit]) -> Deductions:
    for fit in fits:
        lost = fit.own & ~fit.leaves
        for explain in (_by_combinations, _by_partner, _by_order, _by_need, _by_factors, _by_bounds, _by_trial):
            for found in explain(fit, lost) if lost else ():
                lost &= ~(found.remove | fit.board.whole_cells(found.place))
                yield found


def out_of_bounds(form: Form, position: Position) -> Deductions:
    """Only the candidates of a sum that are too large or too small."""
    found = [
        each for fit in position.open_fits(form) if fit.size > 1 for each in _by_bounds(fit, fit.own & ~fit.leaves)
    ]
    yield from sorted(found, key=lambda deduction: -deduction.remove.bit_count())


def _deduction(fit: Fit, reason: str, remove: Mask) -> Deduction:
    return Deduction(reason, remove, fit.own & fit.leaves, fit.mask, about=[fit.subject])


def _by_combinations(fit: Fit, lost: Mask) -> Deductions:
    """Digits that are in none of its few combinations. If the order of cells matters too, that is told in one step."""
    board, circle, combinations = fit.board, fit.rule.circle, fit.few_combinations
    if not combinations:
        return
    rest = fit.mask ^ circle
    used = circle & fit.leaves | rest & union(board.of_digit[d] for d in board.digits_in(rest & fit.own & fit.leaves))
    remove = lost & ~used
    if not remove or (remove != lost and phrases.in_order(fit, fit.fillings)):
        return
    if len(combinations) == 1 and not circle:
        text = f"{fit.name} can only be {phrases.symbols(board, combinations[0])}"
        yield _deduction(fit, text, remove)._replace(is_full_sentence=True)
    else:
        yield _deduction(fit, f"{fit.name} can only be {phrases.combinations(fit)}", remove)


def _by_partner(fit: Fit, lost: Mask) -> Deductions:
    """One of two cells, by what the other can be. Where both lose candidates, a short list of fillings says more."""
    board = fit.board
    if fit.size != 2 or (len(board.cells_of(lost)) == 2 and phrases.in_order(fit, fit.fillings)):
        return
    for cell in board.cells_of(lost):
        own, partner = fit.own & board.in_cell[cell], fit.own & ~board.in_cell[cell]
        remove, because = own & lost, partner | own & fit.leaves
        denial = f"{board.names[cell]} cannot be {phrases.digits(board, remove, 'or')}"
        if partner.bit_count() <= MAX_NAMED_PARTNERS:
            kept = phrases.digits(board, own & fit.leaves, "or")
            text = f"with {phrases.placings(board, partner)}, {fit.name} leaves only {kept} for {board.names[cell]}"
        elif needed := Fit.of(fit.rule, board.fixing(remove)).leaves & board.whole_cells(partner):
            text = f"{denial}, as {fit.name} would then need {phrases.placings(board, needed)}, which is ruled out"
        else:
            text = f"{denial}, as no digit goes with that in {fit.name}"
        yield Deduction(text, remove, because, fit.mask, is_full_sentence=True, about=[fit.subject])


def _by_order(fit: Fit, lost: Mask) -> Deductions:
    if ways := phrases.in_order(fit, fit.fillings):
        yield _deduction(fit, f"{fit.name} can only be {ways}", lost)


def _by_need(fit: Fit, lost: Mask) -> Deductions:
    """A digit that all its few combinations hold, and only one of its cells can."""
    board = fit.board
    for digit in fit.needs if fit.few_combinations else ():
        home = fit.own & board.of_digit[digit]
        if home.bit_count() == 1 and lost & board.whole_cells(home):
            symbol = board.grid.symbol(digit)
            reason = f"{fit.name} can only be {phrases.combinations(fit)}, and has one place for its {symbol}"
            yield Deduction(reason, 0, home, fit.mask, place=home, about=[fit.subject])


def _by_factors(fit: Fit, lost: Mask) -> Deductions:
    board, tally = fit.board, fit.rule.tally
    if tally and tally.op == "*":
        remove = lost & union(of_digit for digit, of_digit in board.of_digit.items() if tally.target % digit)
        if remove:
            yield _deduction(fit, f"{fit.name} is no multiple of {phrases.digits(board, remove, 'or')}", remove)


def _by_bounds(fit: Fit, lost: Mask) -> Deductions:
    """In a sum, candidates that are too large or too small for what the other cells add."""
    board, total = fit.board, fit.rule.total
    if total is None:
        return
    alike: dict[str, Mask] = {}
    for cell in board.cells_of(lost):
        others, own = fit.own & ~board.in_cell[cell], lost & board.in_cell[cell]
        (least, _), (most, _) = bounds.least(board, others), bounds.most(board, others)
        for limit, beyond in (
            (f"at least {least}", bounds.above(board, total - least)),
            (f"at most {most}", bounds.below(board, total - most)),
        ):
            if own & beyond:
                alike[limit] = alike.get(limit, 0) | own & beyond
    for limit, remove in alike.items():
        where = phrases.cells(board, remove, "or")
        reason = f"leaving out {'any one of ' if ' ' in where else ''}{where}, the cells of {fit.name} add {limit}"
        yield _deduction(fit, reason, remove)


def _by_trial(fit: Fit, lost: Mask) -> Deductions:
    """One cell at a time, for the player to try."""
    board, total = fit.board, fit.rule.total
    for cell in board.cells_of(lost):
        remove = lost & board.in_cell[cell]
        reason = f"with {phrases.placings(board, remove)}, the other cells of {fit.name} "
        if total is None:
            reason += "cannot be filled from their candidates"
        else:
            rests = series((total - digit for digit in board.digits_in(remove)), "or")
            reason += f"would have to add up to {rests}, which their candidates do not allow"
        yield _deduction(fit, reason, remove)._replace(unlisted=phrases.unlisted(fit))
