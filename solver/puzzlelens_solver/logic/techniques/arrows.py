"""What one arrow says: the two bounds, and then its fillings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from puzzlelens_solver import wording
from puzzlelens_solver.candidates.board import Board, Mask, members, union
from puzzlelens_solver.logic.position import Deduction, Deductions, Fit, Position
from puzzlelens_solver.model import Arrow

MAX_WEIGHED_TOGETHER = 6  # cells; a longer line is weighed house by house
MAX_NAMED_SUMS = 3


def too_large_for_line(position: Position) -> Deductions:
    """`arrow-1`: with the least that the other line cells add, a candidate would pass the circle's largest."""
    board = position.board
    for fit, circle, line in _arrows(position):
        largest, largest_digits = max(_numbers(board, circle).items())
        by_least: dict[int, tuple[Mask, Mask]] = {}
        for cell in board.cells_of(line):
            least, least_digits = _least(board, line & ~board.in_cell[cell])
            if over := line & board.in_cell[cell] & ~board.of_digits((1 << min(largest - least, board.size)) - 1):
                remove, because = by_least.get(least, (0, largest_digits))
                by_least[least] = remove | over, because | least_digits
        for least, (remove, because) in by_least.items():
            rest = f", and the rest of its line adds at least {least}" if least else ""
            yield Deduction(f"{fit.name} adds up to at most {largest}{rest}", remove, because & ~remove, fit.mask)


def too_small_for_circle(position: Position) -> Deductions:
    """`arrow-2`: a circle candidate is below the least that the line adds up to."""
    board = position.board
    for fit, circle, line in _arrows(position):
        least, least_digits = _least(board, line)
        if remove := circle & ~union(digits for number, digits in _numbers(board, circle).items() if number >= least):
            yield Deduction(f"{fit.name} adds up to at least {least}", remove, least_digits, fit.mask)


def unused_by_arrow(position: Position) -> Deductions:
    """`arrow-3`: no filling uses the candidate."""
    for fit in sorted(position.open_fits, key=lambda fit: fit.own.bit_count() - fit.size):
        if remove := fit.own & ~fit.leaves:
            if fit.fillings and len(fit.fillings) <= MAX_NAMED_SUMS:
                sums = wording.series((_written_out(fit, filling) for filling in fit.fillings), "or")
                yield Deduction(f"{fit.name} can only be {sums}", remove, fit.own ^ remove, fit.mask)
            else:
                text = f"no way to fill {fit.name} has {wording.placings(position.board, remove)}"
                yield Deduction(text, remove, fit.own ^ remove, fit.mask, says_all=True)


def _width(fit: Fit) -> int:
    assert isinstance(fit.clue.printed, Arrow)
    return len(fit.clue.printed.circle)


def _written_out(fit: Fit, filling: Mask) -> str:
    digits, width = list(map(str, fit.clue.digits(filling))), _width(fit)
    return f"{''.join(digits[:width])} = {'+'.join(digits[width:])}"


def _arrows(position: Position) -> Iterator[tuple[Fit, Mask, Mask]]:
    """Each unfinished arrow, with the candidates of its circle and of its line."""
    for fit in position.open_fits:
        circle = fit.own & position.board.in_cells(fit.clue.cells[: _width(fit)])
        yield fit, circle, fit.own ^ circle


@lru_cache(maxsize=256)
def _numbers(board: Board, circle: Mask) -> dict[int, Mask]:
    """The numbers that a circle or pill can show, each with its candidates."""
    numbers = {0: 0}
    for cell in board.cells_of(circle):
        numbers = {
            number * 10 + board.split(candidate)[1]: chosen | 1 << candidate
            for number, chosen in numbers.items()
            for candidate in members(circle & board.in_cell[cell])
            if not chosen & board.clashes[candidate]
        }
    return numbers


@lru_cache(maxsize=4096)
def _least(board: Board, line: Mask) -> tuple[int, Mask]:
    """The least that these cells add up to when those that see each other differ, and the candidates that make it."""
    cells = board.cells_of(line)
    if len(cells) > MAX_WEIGHED_TOGETHER:
        fullest = max((line & house.mask for house in board.houses), key=lambda part: len(board.cells_of(part)))
        if fullest != line:
            (total, chosen), (more, also) = _least(board, fullest), _least(board, line ^ fullest)
            return total + more, chosen | also
    best = {line: (0, 0)}  # by what is left for the cells to come
    for cell in cells:
        before, best = best, {}
        for left, (total, chosen) in before.items():
            # The other cells cannot push this one past as many candidates as there are cells.
            for candidate in islice(members(left & board.in_cell[cell]), len(cells)):
                rest = left & board.leaves[candidate] & ~board.in_cell[cell]
                way = (total + board.split(candidate)[1], chosen | 1 << candidate)
                best[rest] = min(way, best.get(rest, way))
    return best[0]
