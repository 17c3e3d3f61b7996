"""Candidates that a rule removes from nearby cells, and fillings that would leave those cells with none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, members, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import Form
from puzzlelens_solver.wording import series

MAX_TRIED_FILLINGS = 1_000  # each is tried against the whole grid, about 6 µs
MAX_NEEDS = 4  # named in one sentence


def claim(forms: tuple[Form, ...], position: Position) -> Deductions:
    """Every filling puts a digit in one of some cells, so it is removed from any cell that sees them all."""
    return claims_of(position, position.open_fits(*forms))


def claims_of(position: Position, fits: Iterable[Fit]) -> Deductions:
    board = position.board
    for fit in fits:
        lost = position.candidates & ~fit.leaves & ~fit.mask
        while lost:
            homes = fit.own & fit.leaves & board.clashes[lost.bit_length() - 1]
            remove = lost & board.against(homes)
            lost ^= remove
            is_anywhere = homes == fit.own & board.of_digit[board.digits_in(homes)[0]]
            ways = (is_anywhere and phrases.combinations(fit)) or phrases.in_order(fit, fit.fillings)
            where = phrases.placings(board, homes)
            if ways:
                reason, unlisted = f"{fit.name} can only be {ways}, which puts {where}", 0
            else:
                reason, unlisted = f"every way to fill {fit.name} puts {where}", phrases.unlisted(fit)
            yield Deduction(reason, remove, homes, fit.mask, unlisted=unlisted, about=[fit.subject])


def crowding(forms: tuple[Form, ...], position: Position) -> Deductions:
    """A filling is out if it leaves a cell with no candidate, or a digit with no place in a house."""
    found = [deduction for fit in position.open_fits(*forms) for deduction in _crowded(position, fit)]
    yield from sorted(found, key=lambda deduction: len(deduction.reason))


def _crowded(position: Position, fit: Fit) -> Deductions:
    board, candidates = position.board, position.candidates
    if not fit.fillings or len(fit.fillings) > MAX_TRIED_FILLINGS:
        return
    # Only a filling that would save some candidate needs trying.
    lost = candidates & fit.leaves
    for each in fit.fillings:
        if lost & each and not (board.empty_cells(left := candidates & each) or board.hidden_singles(left)[1]):
            lost &= ~each
    if not lost:
        return
    fatal = [each for each in fit.fillings if lost & each]
    needs = _needs(board)
    unmet = {filling: [need for need in needs if not candidates & filling & need] for filling in fatal}
    for candidate in members(lost):
        if not lost >> candidate & 1:
            continue
        to_answer, named = [filling for filling in fatal if filling >> candidate & 1], []
        while to_answer:
            named.append(Counter(need for filling in to_answer for need in unmet[filling]).most_common(1)[0][0])
            to_answer = [filling for filling in to_answer if named[-1] not in unmet[filling]]
        if len(named) <= MAX_NEEDS:
            kept = [each for each in fit.fillings if all(candidates & each & need for need in named)]
            lost &= union(kept)
            yield from _leaving_room(position, fit, kept, named)


def _leaving_room(position: Position, fit: Fit, kept: list[Mask], named: list[Mask]) -> Deductions:
    board, left = position.board, position.candidates & union(kept)
    remove, scope = position.candidates ^ left, fit.mask | union(named)
    needs, houses = zip(*(_needs(board)[need] for need in named), strict=True)
    reason, about = f"{fit.name} must leave {series(needs)}", (*dict.fromkeys(filter(None, houses)), fit.subject)
    if ways := phrases.in_order(fit, kept):
        yield Deduction(
            f"{reason}; it can only be {ways}", remove & fit.mask or remove, left & scope, scope, about=about
        )
        return
    for piece in in_pieces(board, remove, fit.mask):
        # A candidate of the rule is out once its own fillings are, and those may be few.
        if ways := phrases.in_order(fit, [each for each in fit.fillings or () if each & piece]):
            yield Deduction(f"{reason}, which rules out {ways}", piece, left & scope, scope, about=about)
        else:
            yield Deduction(reason, piece, left & scope, scope, unlisted=phrases.unlisted(fit), about=about)


def in_pieces(board: Board, remove: Mask, inside: Mask) -> Iterator[Mask]:
    """Removals that can be checked together: those of one cell `inside`, then those of one digit outside."""
    yield from (remove & board.in_cell[cell] for cell in board.cells_of(remove & inside))
    yield from (remove & ~inside & board.of_digit[digit] for digit in board.digits_in(remove & ~inside))


@lru_cache(maxsize=16)
def _needs(board: Board) -> dict[Mask, tuple[str, BoardHouse | None]]:
    """The groups of candidates of which one must be true, each in words and with its house."""
    cells = zip(board.in_cell, board.names, strict=True)
    return {in_cell: (f"a digit for {name}", None) for in_cell, name in cells} | {
        house.mask & of_digit: (f"a place for {board.grid.symbol(digit)} in {name}", house)
        for house in board.houses
        for name in [naming.house(board, house)]
        for digit, of_digit in board.of_digit.items()
    }
