"""The rule of 45: whole houses have a known sum, and so have the cells that stick into them or out of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, members, union
from puzzlelens_solver.logic import naming
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import About, Deduction, Deductions, Position
from puzzlelens_solver.logic.rulebook import Rulebook
from puzzlelens_solver.logic.rules import Rule
from puzzlelens_solver.logic.techniques import claims, unused
from puzzlelens_solver.parts import Tally

MAX_JOINED_BOXES = 4
MAX_DIFFERENCE_CELLS = 4
MAX_TERMS = 8  # totals that a sentence adds up one by one


class Area(NamedTuple):
    """Houses that share no cell, and the rules of known total that reach into them, those wholly inside first."""

    houses: Sequence[BoardHouse]
    mask: Mask
    sums: list[Rule]


class Balance(NamedTuple):
    """An area against sums that share no cell. `innies` are its cells that they miss; `outies` theirs outside it."""

    area: Area
    sums: list[Rule]
    innies: Mask
    outies: Mask


def innies_or_outies(max_houses: int, max_cells: int, position: Position) -> Deductions:
    """The sums inside an area leave a sum for its other cells; or those that cover it leave one for their outies."""
    board, unfilled = position.board, position.board.whole_cells(position.open)
    balances = [
        balance
        for area in _areas(position.rulebook, max_houses)
        for balance in (
            _balance(area, [rule for rule in area.sums if not rule.mask & ~area.mask & unfilled], unfilled),
            _balance(area, area.sums, unfilled),
        )
        if balance and bool(balance.innies & unfilled) != bool(balance.outies & unfilled)
        if ((balance.innies | balance.outies) & unfilled).bit_count() <= max_cells * board.size
    ]
    return _deductions(position, balances)


def difference(position: Position) -> Deductions:
    """Where an area has both innies and outies, the difference of their sums is known."""
    unfilled = position.board.whole_cells(position.open)

    def is_mostly_inside(rule: Rule, area: Area) -> bool:
        return 2 * (rule.mask & unfilled & area.mask).bit_count() > (rule.mask & unfilled).bit_count()

    balances = [
        balance
        for area in _areas(position.rulebook, position.board.size)
        if (balance := _balance(area, [rule for rule in area.sums if is_mostly_inside(rule, area)], unfilled))
        if balance.innies & unfilled and balance.outies & unfilled
        if ((balance.innies | balance.outies) & unfilled).bit_count() <= MAX_DIFFERENCE_CELLS * position.board.size
    ]
    return _deductions(position, balances)


def _balance(area: Area, sums: list[Rule], unfilled: Mask) -> Balance | None:
    """Sums may overlap, and then only the first is counted. A finished one counts as its digits."""
    taken, covered = [], 0
    for rule in sums:
        if rule.mask & area.mask & unfilled and not rule.mask & covered:
            taken.append(rule)
            covered |= rule.mask
    return Balance(area, taken, area.mask & ~covered, covered & ~area.mask) if taken else None


def _deductions(position: Position, balances: list[Balance]) -> Deductions:
    board, unfilled, seen = position.board, position.board.whole_cells(position.open), set()
    for balance in sorted(balances, key=lambda each: ((each.innies | each.outies) & unfilled).bit_count()):
        innies, outies = balance.innies & unfilled, balance.outies & unfilled
        if (innies, outies) in seen:
            continue
        seen.add((innies, outies))
        known_in, known_out = (_sum(position, part & ~unfilled) for part in (balance.innies, balance.outies))
        whole = sum(board.digits) * len(balance.area.houses)
        excess = sum(rule.total or 0 for rule in balance.sums) + known_in - known_out - whole
        fit = _fit(board, innies, outies, excess, position.candidates & (innies | outies))
        if not position.candidates & ~fit.leaves:
            continue
        premise = _premise(board, balance, whole, known_in, known_out)
        result = _result(board, innies, outies, excess)
        scope = balance.area.mask | union(rule.mask for rule in balance.area.sums)
        about: About = (*balance.area.houses, *(rule.subject for rule in balance.sums))
        if fit.size == 1:
            place = fit.own & fit.leaves
            yield Deduction(f"{premise}, so {result}", 0, place, scope, place, is_full_sentence=True, about=about)
            continue
        for found in chain(unused.in_fits([fit]), claims.claims_of(position, [fit])):
            yield found._replace(reason=f"{premise}; that makes {result}; {found.reason}", scope=scope, about=about)


@lru_cache(maxsize=1024)
def _fit(board: Board, innies: Mask, outies: Mask, excess: int, own: Mask) -> Fit:
    """The outies less the innies make the excess."""
    cells = board.cells_of(innies | outies)
    names = tuple(board.names[cell] for cell in cells)
    if innies and outies:
        weights = tuple(1 if board.in_cell[cell] & outies else -1 for cell in cells)
        return Fit.of(Rule("difference", "the difference", board, [Tally(names, "+", excess, weights)]), own)
    return Fit.of(Rule("sum", "that sum", board, [Tally(names, "+", abs(excess))]), own)


def _sum(position: Position, cells: Mask) -> int:
    return sum(position.board.split(candidate)[1] for candidate in members(position.candidates & cells))


def _premise(board: Board, balance: Balance, whole: int, known_in: int, known_out: int) -> str:
    houses, totals = balance.area.houses, [rule.total or 0 for rule in balance.sums]
    noun = "cage" if all(rule.form == "killer" for rule in balance.sums) else "marked sum"
    terms = f"{'+'.join(map(str, totals))} = " if 1 < len(totals) <= MAX_TERMS else ""
    adds, its = ("adds", "its") if len(houses) == 1 else ("add", "their")
    return (
        f"{naming.houses(board, houses)} {adds} up to {whole}, "
        f"and {its} {noun}{'s' * (len(totals) > 1)} to {terms}{sum(totals)}"
        + (f", plus {known_in} in {its} other digits" if known_in else "")
        + (f", less {known_out} in digits outside" if known_out else "")
    )


def _result(board: Board, innies: Mask, outies: Mask, excess: int) -> str:
    inside, outside = ("+".join(board.names[cell] for cell in board.cells_of(part)) for part in (innies, outies))
    if innies and outies:
        greater, lesser = (outside, inside) if excess > 0 else (inside, outside)
        return f"{greater} = {lesser}{f'+{abs(excess)}' if excess else ''}"
    if "+" in inside + outside:
        return f"{inside or outside} = {abs(excess)}"
    digit = board.grid.symbol(abs(excess))
    return f"{inside} is {digit}" if innies else f"{outside}, which sticks out, is {digit}"


@lru_cache(maxsize=8)
def _areas(rulebook: Rulebook, max_houses: int) -> list[Area]:
    areas = []
    for houses in _groups(rulebook.board):
        mask = union(house.mask for house in houses)
        sums = [rule for rule in rulebook.rules if rule.total and rule.mask & mask]
        sums.sort(key=lambda rule: (bool(rule.mask & ~mask), -len(rule.cells)))
        if sums and len(houses) <= max_houses:
            areas.append(Area(houses, mask, sums))
    return sorted(areas, key=lambda area: len(area.houses))


def _groups(board: Board) -> Iterator[Sequence[BoardHouse]]:
    """Single houses, adjacent lines, and boxes or regions that are joined up."""
    yield from ([house] for house in board.boxes + board.extras)
    yield from bands(board)
    touching = {
        frozenset(pair)
        for pair in combinations(board.boxes, 2)
        if any(board.names[a].borders(board.names[b]) for a in pair[0].cells for b in pair[1].cells)
    }
    for square in board.squares:
        boxes = [box for box in board.boxes if square in naming.squares_with(board, box.mask)]
        for count in range(2, min(MAX_JOINED_BOXES + 1, board.size)):
            for group in combinations(boxes, count):
                if sum(frozenset(pair) in touching for pair in combinations(group, 2)) >= count - 1:
                    yield group


def bands(board: Board) -> Iterator[Sequence[BoardHouse]]:
    """Every run of adjacent rows, or columns, short of the whole grid. The narrowest come first."""
    for width in range(1, board.size):
        for lines in (lines for square in board.squares for lines in (square.rows, square.columns)):
            for first in range(board.size - width + 1):
                yield lines[first : first + width]
