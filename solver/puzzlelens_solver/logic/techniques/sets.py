"""Pigeonholes: as many cells as digits in a house, or as many rows as columns for a digit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations

from puzzlelens_solver.candidates.board import BoardHouse, Mask, members, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position


def locked_candidates(position: Position) -> Deductions:
    """A digit's places in one house all lie in another: a box and a line, or either and an extra house."""
    board = position.board
    for digit, of_digit in board.of_digit.items():
        open_homes = position.open & of_digit
        for house in board.boxes + board.lines + board.extras:
            homes = position.candidates & of_digit & house.mask
            if homes & open_homes and (remove := open_homes & board.against(homes)):
                for other in board.houses:
                    if not homes & ~other.mask and remove & other.mask:
                        source, target = naming.house(board, house), naming.house(board, other)
                        reason = f"the {board.grid.symbol(digit)} of {source} must be in {target}"
                        yield Deduction(reason, remove & other.mask, homes, house.mask & of_digit, about=[house, other])


def locked_across_grids(position: Position) -> Deductions:
    """A digit's places in a house of one grid all lie in shared cells, and there in a line of another grid."""
    board = position.board
    for found in locked_candidates(position):
        if not naming.squares_with(board, union(each.mask for each in found.about if isinstance(each, BoardHouse))):
            yield found._replace(reason=f"where the grids overlap, {found.reason}")


def common_peer(position: Position) -> Deductions:
    """A digit's places in a house all see one cell outside it, each in its own way."""
    board = position.board
    for digit, of_digit in board.of_digit.items():
        for house in board.boxes + board.lines + board.extras:
            homes = position.candidates & of_digit & house.mask
            if homes & position.open and (remove := position.open & of_digit & board.against(homes)):
                reason = (
                    f"the {board.grid.symbol(digit)} of {naming.house(board, house)} "
                    f"is in {phrases.cells(board, homes, 'or')}, and each of those sees {phrases.cells(board, remove)}"
                )
                yield Deduction(reason, remove, homes, house.mask & of_digit, about=[house])


def naked_set(size: int, position: Position) -> Deductions:
    board, candidates = position.board, position.candidates
    digit_sets = [board.digit_set(position.open, cell) for cell in board.cells]
    for house in board.houses:
        for cells, digit_set in _locked_sets(((board.in_cell[cell], digit_sets[cell]) for cell in house.cells), size):
            if remove := candidates & house.mask & board.of_digits(digit_set) & ~cells:
                digits = phrases.digits(board, candidates & cells)
                reason = f"{phrases.cells(board, cells)} take {digits} between them in {naming.house(board, house)}"
                yield Deduction(reason, remove, candidates & cells, cells, about=[house])


def hidden_set(size: int, position: Position) -> Deductions:
    board, candidates = position.board, position.candidates
    for house in board.houses:
        own = candidates & house.mask
        homes = ((of_digit, (own & of_digit) >> digit - 1) for digit, of_digit in board.of_digit.items())
        for digits, first_bits in _locked_sets(homes, size):
            if remove := own & board.whole_cells(first_bits) & ~digits:
                where = phrases.cells(board, first_bits)
                reason = f"{phrases.digits(board, digits)} have no places in {naming.house(board, house)} but {where}"
                yield Deduction(reason, remove, own & digits, house.mask & digits, about=[house])


def fish(size: int, position: Position) -> Deductions:
    board = position.board
    directions = [way for _, rows, columns in board.squares for way in ((rows, columns), (columns, rows))]
    for digit, of_digit in board.of_digit.items():
        homes = position.candidates & of_digit
        for bases, covers in directions:
            crossings = (
                (base.mask, sum(1 << place for place, cover in enumerate(covers) if own & cover.mask))
                for base in bases
                if 2 <= (own := homes & base.mask).bit_count() <= size
            )
            for inside, holes in _locked_sets(crossings, size):
                crossed = [covers[place] for place in members(holes)]
                if remove := homes & union(cover.mask for cover in crossed) & ~inside:
                    lines = [base for base in bases if not base.mask & ~inside]
                    reason = (
                        f"the {board.grid.symbol(digit)}s of {naming.houses(board, lines)} "
                        f"must lie in {naming.houses(board, crossed)}, one in each"
                    )
                    yield Deduction(reason, remove, homes & inside, inside & of_digit, about=lines + crossed)


def _locked_sets(pigeons: Iterable[tuple[Mask, int]], size: int) -> Iterator[tuple[Mask, int]]:
    """Groups of `size` pigeons that have only `size` holes between them: the union of each. A hole is a bit."""
    eligible = [(pigeon, holes) for pigeon, holes in pigeons if 2 <= holes.bit_count() <= size]
    for group in combinations(eligible, size):
        holes = 0
        for _, own in group:
            holes |= own
        if holes.bit_count() == size:
            yield union(pigeon for pigeon, _ in group), holes
