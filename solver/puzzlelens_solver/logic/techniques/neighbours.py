"""What follows from a rule about one cell or two: odd and even, orders, and pairs of digits that are banned."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from puzzlelens_solver.candidates.board import Mask, members, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import About, Deduction, Deductions, Position
from puzzlelens_solver.logic.techniques import bounds
from puzzlelens_solver.wording import series

MAX_PLACES = 4  # of a digit in a house, that a player can follow up one by one


def allowed_digits(position: Position) -> Deductions:
    for fit in position.open_fits("allowed"):
        if remove := fit.own & ~fit.leaves:
            text = f"{fit.name} cannot be {phrases.digits(position.board, remove, 'or')}"
            yield Deduction(text, remove, fit.own ^ remove, scope=0, is_full_sentence=True, about=[fit.subject])


def least_and_most(position: Position) -> Deductions:
    """Where digits rise, each cell is more than the least before it, and less than the most after it."""
    found = [
        deduction
        for fit in position.open_fits("order")
        for rises in (True, False)
        if fit.own & ~fit.leaves and (deduction := _along_order(position, fit, rises))
    ]
    yield from sorted(found, key=lambda deduction: -deduction.remove.bit_count())


def _along_order(position: Position, fit: Fit, rises: bool) -> Deduction | None:
    return bounds_along(position, fit.rule.cells if rises else fit.rule.cells[::-1], rises, fit.name, [fit.subject])


def bounds_along(position: Position, cells: Sequence[int], rises: bool, name: str, about: About) -> Deduction | None:
    """The first run of bounds along cells whose digits rise, or fall."""
    board = position.board
    beyond, extreme, word = (bounds.above, min, "least") if rises else (bounds.below, max, "most")
    limit, remove, because = 0 if rises else board.size + 1, 0, 0
    limits: list[str] = []
    for cell in cells:
        own = position.candidates & board.in_cell[cell]
        kept = own & beyond(board, limit)
        if kept == own and remove:
            break  # Any bounds further on have a reason of their own.
        limit = extreme(board.digits_in(kept))
        if kept == own:
            limits, because = [], 0
        limits.append(f"{board.names[cell]} {'is ' if len(limits) < 2 else ''}at {word} {board.grid.symbol(limit)}")
        remove, because = remove | own ^ kept, because | kept & board.of_digit[limit]
    if not remove:
        return None
    first, *others = board.digits_in(because)
    steps_by_one = others[-1] == first + len(others)
    text = f"{limits[0]}, so by {name}{'' if steps_by_one else ' and the candidates left'}, {series(limits[1:])}"
    return Deduction(text, remove, because, board.in_cells(cells), is_full_sentence=True, about=about)


def forbidden_neighbour(position: Position) -> Deductions:
    """A rule for the whole grid bans a digit beside a cell, whichever candidate that cell takes."""
    board = position.board
    banned: dict[tuple[Mask, str], Mask] = {}
    for fit in position.open_fits("ban"):
        for cell in board.cells_of(lost := fit.own & ~fit.leaves):
            cause = fit.own & ~board.in_cell[cell], fit.name
            banned[cause] = banned.get(cause, 0) | lost & board.in_cell[cell]
    for (own, name), remove in sorted(banned.items(), key=lambda item: item[0][0].bit_count()):
        source = f"{phrases.cells(board, own)} is {phrases.digits(board, own, 'or')}"
        text = f"{source}, so by {name}, {phrases.conclusion(position, 0, remove)}"
        about = [phrases.rule_around(board, name, own, remove)]
        yield Deduction(text, remove, own, board.whole_cells(own), is_full_sentence=True, about=about)


def pointing_neighbours(position: Position) -> Deductions:
    """Wherever a digit goes in a house, it rules out one candidate: by seeing it, or through a rule that joins them."""
    board, fits = position.board, position.open_fits("order", "mark", "ban")
    clashes = clashes_through(position, fits)
    for house in board.houses:
        for digit, of_digit in board.of_digit.items():
            homes = position.candidates & house.mask & of_digit
            if not homes & position.open or homes.bit_count() > MAX_PLACES:
                continue
            lost = position.candidates & against(homes, clashes) & ~board.against(homes)
            for cell in board.cells_of(lost):
                remove, used = lost & board.in_cell[cell], ruling_out(fits, homes, lost & board.in_cell[cell])
                reason = (
                    f"the {board.grid.symbol(digit)} of {naming.house(board, house)} "
                    f"is in {phrases.cells(board, homes, 'or')}, and with "
                    f"{series(dict.fromkeys(fit.name for fit in used))} none of those allows "
                    f"{phrases.placings(board, remove)}"
                )
                scope = house.mask & of_digit | union(fit.mask for fit in used)
                about: About = (house, *(fit.subject for fit in used))
                yield Deduction(reason, remove, homes, scope, is_full_sentence=True, about=about)


def clashes_through(position: Position, fits: Iterable[Fit]) -> list[Mask]:
    """What each candidate rules out once these rules are taken into account."""
    clashes = position.board.clashes.copy()
    for fit in fits:
        for candidate, lost in fit.rules_out.items():
            clashes[candidate] |= lost
    return clashes


def against(candidates: Mask, clashes: Sequence[Mask]) -> Mask:
    """What is ruled out whichever of the candidates is true."""
    common = -1
    for candidate in members(candidates):
        common &= clashes[candidate]
    return common


def ruling_out(fits: Iterable[Fit], true: Mask, false: Mask) -> list[Fit]:
    """The rules through which one of `true` rules out some of `false` that it does not see."""
    return [
        fit
        for fit in fits
        if any(false & fit.board.leaves[each] & fit.rules_out.get(each, 0) for each in members(true & fit.own))
    ]
