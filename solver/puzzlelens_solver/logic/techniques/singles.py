"""Crossing out, and the two ways in which it leaves a digit to be written in."""

from __future__ import annotations

from puzzlelens_solver.candidates.board import members, union
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.wording import series


def cross_out(position: Position) -> Deductions:
    """A placed digit leaves the rest of its houses."""
    board = position.board
    for candidate in members(position.placed):
        if seen := position.candidates & board.clashes[candidate]:
            cell, digit = board.split(candidate)
            houses = [house for house in board.houses if house.mask & board.in_cell[cell]]
            if remove := seen & union(house.mask for house in houses):
                houses = [house for house in houses if house.mask & remove]
                where = series(phrases.house(board, house) for house in houses)
                text = f"the {digit} in {board.names[cell]} rules out {digit} in the rest of {where}"
                yield Deduction(text, remove, 1 << candidate, board.in_cell[cell], says_all=True, about=houses)


def no_repeat(position: Position) -> Deductions:
    """A placed digit leaves the cells that a clue keeps different from its own."""
    board = position.board
    for candidate in members(position.placed):
        if seen := position.candidates & board.clashes[candidate]:
            cell, digit = board.split(candidate)
            for clue, seen_by in position.rulebook.apart:
                if remove := seen & seen_by.get(cell, 0):
                    reason = f"{clue.name} lets no digit repeat, and {board.names[cell]} is {digit}"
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
        text = f"only {digit} is left for {board.names[cell]}"
        yield Deduction(text, 0, 1 << candidate, board.in_cell[cell], place=1 << candidate, says_all=True)


def only_home(position: Position) -> Deductions:
    board = position.board
    singles = board.homes(position.candidates)[0] & position.open
    # Boxes first, as that is where the eye finds them.
    for house in (board.boxes + board.lines + board.extras) if singles else ():
        for candidate in members(singles & house.mask):
            digit = board.split(candidate)[1]
            places = house.mask & board.of_digit[digit]
            if position.candidates & places == 1 << candidate:
                reason = f"{digit} has one place left in {phrases.house(board, house)}"
                yield Deduction(reason, 0, 1 << candidate, places, place=1 << candidate, about=[house])
