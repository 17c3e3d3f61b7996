"""Techniques for one cage, as the Calcudoku book defines them. Each does exactly what its definition says."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import combinations
from operator import and_

from puzzlelens_solver.candidates.board import BoardHouse, Mask, members, union
from puzzlelens_solver.candidates.fillings import Fillings
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import About, Deduction, Deductions, Position
from puzzlelens_solver.logic.techniques import unused

TIMES = {2: "twice", 3: "three times"}
MAX_REPEATS = 4  # a digit that a cage needs more often has too many layouts to try


def single_cage(position: Position) -> Deductions:
    for fit in position.fits:
        if fit.size == 1 and (place := fit.own & fit.leaves & ~position.placed):
            reason = f"the cage at {phrases.cells(position.board, place)} has one cell"
            yield Deduction(reason, 0, place, scope=0, place=place, about=[fit.subject])


def extreme_pair(position: Position) -> Deductions:
    """Two-cell cages whose marks give their digits away, which is where a person looks next."""
    return unused.in_fits(fit for fit in position.open_fits("cage") if fit.size == 2 and _is_extreme(fit))


def extreme_set(position: Position) -> Deductions:
    extremes = (fit for fit in position.open_fits("cage") if fit.size > 2 and _is_extreme(fit))
    return _one_set(position, sorted(extremes, key=lambda fit: fit.size))


def _is_extreme(fit: Fit) -> bool:
    return bool(fit.own & ~_digits_of_mark(fit.rule.parts[0]))


@lru_cache(maxsize=128)
def _digits_of_mark(cage: Fillings) -> Mask:
    """The digits of the mark's one combination on an empty grid; all digits if it has several."""
    board, found = cage.board, (sorted(cage.digits(filling)) for filling in cage.fillings(cage.mask) or ())
    first = next(found, None)
    is_only = first and all(combination == first for combination in found)
    return union(board.of_digit[digit] for digit in first or ()) if is_only else board.everything


def one_set(position: Position) -> Deductions:
    return _one_set(position, (fit for fit in position.open_fits("cage") if fit.size > 2))


def _one_set(position: Position, cages: Iterable[Fit]) -> Deductions:
    for fit in cages:
        if fit.only_combination:
            kept = fit.own & union(position.board.of_digit[digit] for digit in fit.only_combination)
            if kept != fit.own:
                text = f"{fit.name} can only be {phrases.symbols(position.board, fit.only_combination)}"
                yield Deduction(text, fit.own ^ kept, kept, fit.mask, is_full_sentence=True, about=[fit.subject])


def diagonal_repeat(position: Position) -> Deductions:
    board = position.board
    for fit in position.open_fits("cage"):
        for digit, times in fit.needs.items() if fit.size > 2 else ():
            if not 2 <= times <= MAX_REPEATS:
                continue
            homes = fit.own & board.of_digit[digit]
            layouts = [
                layout
                for chosen in combinations(members(homes), times)
                if not (layout := union(1 << home for home in chosen)) & union(board.clashes[home] for home in chosen)
            ]
            remove, sure = homes & ~union(layouts), reduce(and_, layouts) & position.open
            if remove or sure:
                need = f"{board.grid.symbol(digit)} {TIMES.get(times, f'{times} times')}, in cells that share no line"
                found = _needing(fit, need, remove, homes ^ remove)
                yield from (found._replace(place=place) for place in [1 << each for each in members(sure)] or [0])


def pointing_cage(position: Position) -> Deductions:
    board = position.board
    for fit in position.open_fits("cage"):
        for digit in fit.needs:
            homes = fit.own & board.of_digit[digit]
            for line in board.lines:
                rest = position.candidates & line.mask & board.of_digit[digit] & ~homes
                if rest and not homes & ~line.mask:
                    need = f"{board.grid.symbol(digit)}, which it can only have in {line.name}"
                    yield _needing(fit, need, rest, homes, line)


def _needing(fit: Fit, need: str, remove: Mask, because: Mask, *lines: BoardHouse) -> Deduction:
    about: About = (*lines, fit.subject)
    if ways := phrases.combinations(fit):
        return Deduction(f"{fit.name} can only be {ways}; it needs {need}", remove, because, fit.mask, about=about)
    reason = f"every way to make {fit.name} needs {need}"
    return Deduction(reason, remove, because, fit.mask, unlisted=phrases.unlisted(fit), about=about)
