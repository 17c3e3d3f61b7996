"""The two bounds of an arrow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from puzzlelens_solver.candidates.board import Mask, members, union
from puzzlelens_solver.logic.fits import Fit
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import Rule
from puzzlelens_solver.logic.techniques import bounds


def too_large_for_line(position: Position) -> Deductions:
    """`arrow-1`: with the least that the other line cells add, a candidate would pass the circle's largest."""
    board = position.board
    for fit, circle, line in _arrows(position):
        largest, largest_digits = max(_numbers(fit.rule, circle))
        by_least: dict[int, tuple[Mask, Mask]] = {}
        for cell in board.cells_of(line):
            least, least_digits = bounds.least(board, line & ~board.in_cell[cell])
            if over := line & board.in_cell[cell] & bounds.above(board, largest - least):
                remove, because = by_least.get(least, (0, largest_digits))
                by_least[least] = remove | over, because | least_digits
        for least, (remove, because) in by_least.items():
            rest = f", and the rest of its line adds at least {least}" if least else ""
            reason = f"{fit.name} adds up to at most {largest}{rest}"
            yield Deduction(reason, remove, because & ~remove, fit.mask, about=[fit.subject])


def too_small_for_circle(position: Position) -> Deductions:
    """`arrow-2`: a circle candidate is below the least that the line adds up to."""
    board = position.board
    for fit, circle, line in _arrows(position):
        least, least_digits = bounds.least(board, line)
        if remove := circle & ~union(digits for number, digits in _numbers(fit.rule, circle) if number >= least):
            terms = [
                board.grid.symbol(board.digit_set(least_digits, cell).bit_length()) for cell in board.cells_of(line)
            ]
            how = f" ({'+'.join(terms)})" if len(terms) > 1 else ""
            reason = f"{fit.name} adds up to at least {least}{how}"
            yield Deduction(reason, remove, least_digits, fit.mask, about=[fit.subject])


def _arrows(position: Position) -> Iterator[tuple[Fit, Mask, Mask]]:
    """Each unfinished arrow, with the candidates of its circle and of its line."""
    for fit in position.open_fits("arrow"):
        yield fit, fit.own & fit.rule.circle, fit.own & ~fit.rule.circle


@lru_cache(maxsize=256)
def _numbers(arrow: Rule, circle: Mask) -> list[tuple[int, Mask]]:
    """The numbers that a circle or pill can show, each with its candidates."""
    board, numbers = arrow.board, [(0, 0)]
    for cell, amount in arrow.circle_weights.items():
        numbers = [
            (number + amount * board.split(candidate)[1], chosen | 1 << candidate)
            for number, chosen in numbers
            for candidate in members(circle & board.in_cell[cell])
            if not chosen & board.clashes[candidate]
        ]
    return numbers
