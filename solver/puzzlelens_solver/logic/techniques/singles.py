"""Crossing out, and the two ways in which it leaves a digit to be written in."""

from __future__ import annotations

from puzzlelens_solver.candidates.board import Board, members
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.wording import series


def cross_out(position: Position) -> Deductions:
    board = position.board
    for candidate in members(position.placed):
        if remove := position.candidates & board.clashes[candidate]:
            cell, digit = board.split(candidate)
            text = f"the {digit} in {board.names[cell]} leaves the rest of {_houses(board, cell)}"
            yield Deduction(text, remove, 1 << candidate, board.in_cell[cell], says_all=True)


def place_and_cross_out(position: Position) -> Deductions:
    """In the Calcudoku book a cell's last candidate counts as placed: writing it in is no technique of its own."""
    yield from cross_out(position)
    board = position.board
    for single in naked_single(position):
        candidate = single.place.bit_length() - 1
        if remove := position.candidates & board.clashes[candidate]:
            text = f"{single.reason}, and it leaves the rest of {_houses(board, board.split(candidate)[0])}"
            yield single._replace(reason=text, remove=remove)
        else:
            yield single


def naked_single(position: Position) -> Deductions:
    board = position.board
    for candidate in members(board.alone(position.candidates) & ~position.placed):
        cell, digit = board.split(candidate)
        text = f"only {digit} is left for {board.names[cell]}"
        yield Deduction(text, 0, 1 << candidate, board.in_cell[cell], place=1 << candidate, says_all=True)


def only_home(position: Position) -> Deductions:
    board = position.board
    singles = board.homes(position.candidates)[0] & position.open
    # Boxes first, as that is where the eye finds them.
    for house in (board.boxes + board.lines) if singles else ():
        for candidate in members(singles & house.mask):
            digit = board.split(candidate)[1]
            places = house.mask & board.of_digit[digit]
            if position.candidates & places == 1 << candidate:
                reason = f"{digit} has one place left in {house.name}"
                yield Deduction(reason, 0, 1 << candidate, places, place=1 << candidate)


def _houses(board: Board, cell: int) -> str:
    return series(house.name for house in board.houses if house.mask & board.in_cell[cell])
