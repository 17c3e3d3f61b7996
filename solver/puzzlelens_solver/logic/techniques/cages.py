"""What one cage says, by the Calcudoku book's rules. Each function does what its rule says and no more."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_

from puzzlelens_solver.candidates.board import Mask, members, union
from puzzlelens_solver.candidates.fillings import Clue
from puzzlelens_solver.logic.position import Deduction, Deductions, Fit, Position
from puzzlelens_solver.wording import conclusion, placings, series

MAX_NAMED_COLLECTIONS = 3  # more make a sentence too long to follow
TIMES = {2: "twice", 3: "three times"}
MAX_REPEATS = 4  # a digit that a cage needs more often has too many layouts to try


def single_cage(position: Position) -> Deductions:
    for fit in position.fits:
        if fit.size == 1 and (place := fit.own & fit.leaves & ~position.placed):
            reason = f"the cage at {fit.clue.printed.cells[0]} has one cell"
            yield Deduction(reason, 0, place, scope=0, place=place)


def extreme_pair(position: Position) -> Deductions:
    """Two-cell cages whose marks give their digits away, which is where a person looks next."""
    return _unfitting(fit for fit in position.open_fits if fit.size == 2 and _is_extreme(fit))


def extreme_set(position: Position) -> Deductions:
    extremes = (fit for fit in position.open_fits if fit.size > 2 and _is_extreme(fit))
    return _one_set(position, sorted(extremes, key=lambda fit: fit.size))


def _is_extreme(fit: Fit) -> bool:
    return bool(fit.own & ~_digits_of_mark(fit.clue))


@lru_cache(maxsize=128)
def _digits_of_mark(clue: Clue) -> Mask:
    """The digits of the mark's one collection on an empty grid; all digits if it has several."""
    board = clue.board
    collection = Fit(clue, clue.mask, clue.fillings(clue.mask)).only_collection
    return union(board.of_digit[digit] for digit in collection or board.digits)


def fitting(sizes: range, position: Position) -> Deductions:
    """A candidate that is in no filling of its cage goes."""
    cages = [fit for fit in position.open_fits if fit.size in sizes and fit.own & ~fit.leaves]
    return _unfitting(sorted(cages, key=lambda fit: (fit.own & fit.leaves).bit_count()))


def _unfitting(cages: Iterable[Fit]) -> Deductions:
    for fit in cages:
        if remove := fit.own & ~fit.leaves:
            yield Deduction(_why_unfitting(fit, remove), remove, fit.own ^ remove, fit.mask, says_all=True)


def _why_unfitting(fit: Fit, remove: Mask) -> str:
    board, collections = fit.clue.board, fit.collections(MAX_NAMED_COLLECTIONS)
    if collections and not remove & union(board.of_digit[digit] for each in collections for digit in each):
        if len(collections) == 1:
            return f"{fit.name} can only be {series(collections[0])}"
        sets = series((f"{{{', '.join(map(str, collection))}}}" for collection in collections), "or")
        return f"{fit.name} is {sets}, so {conclusion(board, 0, remove)}"
    if fit.fillings and len(fit.fillings) == 1:
        return f"{fit.name} can only be {series(fit.clue.digits(fit.fillings[0]))}, in that order"
    return f"no way to make {fit.name} has {placings(board, remove)}"


def one_set(position: Position) -> Deductions:
    return _one_set(position, (fit for fit in position.open_fits if fit.size > 2))


def _one_set(position: Position, cages: Iterable[Fit]) -> Deductions:
    for fit in cages:
        if fit.only_collection:
            kept = fit.own & union(position.board.of_digit[digit] for digit in fit.only_collection)
            if kept != fit.own:
                text = f"{fit.name} can only be {series(fit.only_collection)}"
                yield Deduction(text, fit.own ^ kept, kept, fit.mask, says_all=True)


def diagonal_repeat(position: Position) -> Deductions:
    board = position.board
    for fit in position.open_fits:
        for digit, times in fit.needs.items() if fit.size > 2 else ():
            if not 2 <= times <= MAX_REPEATS:
                continue
            homes = fit.own & board.of_digit[digit]
            layouts = [
                layout
                for chosen in combinations(members(homes), times)
                if not (layout := union(1 << home for home in chosen)) & union(board.clashes[home] for home in chosen)
            ]
            remove, place = homes & ~union(layouts), reduce(and_, layouts) & position.open
            if remove or place:
                often = TIMES.get(times, f"{times} times")
                reason = f"{fit.name} needs {digit} {often}, in cells that share no line"
                yield Deduction(reason, remove, homes ^ remove, fit.mask, place)


def pointing_cage(position: Position) -> Deductions:
    board = position.board
    for fit in position.open_fits:
        for digit in fit.needs:
            homes = fit.own & board.of_digit[digit]
            for line in board.lines:
                rest = position.candidates & line.mask & board.of_digit[digit] & ~homes
                if rest and not homes & ~line.mask:
                    reason = f"{fit.name} always holds {digit}, which can only be in {line.name}"
                    yield Deduction(reason, rest, homes, fit.mask)
