"""Crossing out, and the two ways in which it leaves a digit to be written in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, members, union
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.wording import series

MAX_NAMED_HOUSES = 5  # a cell has more only where several grids overlap


def cross_out(position: Position) -> Deductions:
    """A placed digit is removed from the rest of its houses."""
    board = position.board
    for candidate, remove, houses in _crossings(position, position.placed):
        cell, digit = board.split(candidate)
        symbol = board.grid.symbol(digit)
        text = f"the {symbol} in {board.names[cell]} rules out {symbol} in the rest of {_where(board, houses)}"
        yield Deduction(text, remove, 1 << candidate, board.in_cell[cell], is_full_sentence=True, about=houses)


def shared_box(position: Position) -> Deductions:
    """A digit placed where grids overlap is removed from its houses in each of them."""
    board = position.board
    for candidate, remove, houses in _crossings(position, position.placed & naming.shared_cells(board)):
        if not naming.squares_with(board, remove):
            cell, digit = board.split(candidate)
            text = (
                f"the {board.grid.symbol(digit)} in {board.names[cell]} is in a shared box, and holds in each of its "
                f"grids, so it is ruled out in the rest of {_where(board, houses)}"
            )
            yield Deduction(text, remove, 1 << candidate, board.in_cell[cell], is_full_sentence=True, about=houses)


def _crossings(position: Position, placed: Mask) -> Iterator[tuple[int, Mask, list[BoardHouse]]]:
    """Each of these digits that has some crossing out left to do: what it removes, and from which houses."""
    board = position.board
    for candidate in members(placed):
        if seen := position.candidates & board.clashes[candidate]:
            own = board.bits[candidate]
            if houses := [house for house in board.houses if house.mask & own and house.mask & seen]:
                yield candidate, seen & union(house.mask for house in houses), houses


def _where(board: Board, houses: Sequence[BoardHouse]) -> str:
    if len(houses) > MAX_NAMED_HOUSES:
        return f"its {len(houses)} houses"
    return series(naming.house(board, house) for house in houses)


def no_repeat(position: Position) -> Deductions:
    """A placed digit is removed from the cells that a clue keeps different from it."""
    board = position.board
    for candidate in members(position.placed):
        if seen := position.candidates & board.clashes[candidate]:
            cell, digit = board.split(candidate)
            for clue, seen_by in position.rulebook.apart:
                if remove := seen & seen_by.get(cell, 0):
                    reason = f"{clue.name} lets no digit repeat, and {board.names[cell]} is {board.grid.symbol(digit)}"
                    about = [clue if clue.cells else phrases.rule_around(board, clue.name, 1 << candidate, remove)]
                    yield Deduction(reason, remove, 1 << candidate, board.in_cell[cell], about=about)


def place_and_cross_out(position: Position) -> Deductions:
    """In the Calcudoku book a cell's last candidate counts as placed: writing it in is no technique of its own."""
    yield from cross_out(position)
    board = position.board
    for single in naked_single(position):
        if remove := position.candidates & board.clashes[single.place.bit_length() - 1]:
            lines = [line for line in board.lines if line.mask & single.place and line.mask & remove]
            text = f"{single.reason}, which rules it out in the rest of {series(line.name for line in lines)}"
            yield single._replace(reason=text, remove=remove, about=lines)
        else:
            yield single


def naked_single(position: Position) -> Deductions:
    board = position.board
    for candidate in members(board.alone(position.candidates) & ~position.placed):
        cell, digit = board.split(candidate)
        text = f"only {board.grid.symbol(digit)} is left for {board.names[cell]}"
        yield Deduction(text, 0, 1 << candidate, board.in_cell[cell], place=1 << candidate, is_full_sentence=True)


def only_home(position: Position) -> Deductions:
    board = position.board
    singles = board.hidden_singles(position.candidates)[0] & position.open
    # Boxes first, as that is where the eye finds them.
    for house in (board.boxes + board.lines + board.extras) if singles else ():
        for candidate in members(singles & house.mask):
            digit = board.split(candidate)[1]
            homes = house.mask & board.of_digit[digit]
            if position.candidates & homes == 1 << candidate:
                reason = f"{board.grid.symbol(digit)} has one place left in {naming.house(board, house)}"
                yield Deduction(reason, 0, 1 << candidate, homes, place=1 << candidate, about=[house])
