"""The one engine: try a table of techniques, easiest first, and start again from the top after each success.

A position must have a solution. Then no technique can lead to a contradiction, and none has to look out for one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, Mask, members, union
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.logic.position import Deduction, Position
from puzzlelens_solver.logic.steps import Candidate, Step
from puzzlelens_solver.logic.techniques import Technique
from puzzlelens_solver.wording import capital, conclusion


class Move(NamedTuple):
    before: Position
    technique: Technique
    deduction: Deduction

    @property
    def after(self) -> Position:
        return self.before.after(self.deduction.remove, self.deduction.place)

    def step(self) -> Step:
        board, found = self.before.board, self.deduction
        text = found.reason if found.says_all else f"{found.reason}, so {conclusion(board, found.place, found.remove)}"
        place, remove, because = (listed(board, mask) for mask in (found.place, found.remove, found.because))
        return Step(self.technique.id, f"{capital(text)}.", place, remove, because)


def options(position: Position, techniques: Sequence[Technique], deadline: Deadline) -> Iterator[Move]:
    """The moves that are open in one position, easiest first."""
    for technique in techniques:
        deadline.check()
        for deduction in technique.find(position):
            yield Move(position, technique, deduction)


def moves(position: Position, techniques: Sequence[Technique], deadline: Deadline) -> Iterator[Move]:
    """The easiest move, again and again, until the grid is full or the techniques run out."""
    while not position.is_finished and (move := next(options(position, techniques, deadline), None)):
        yield move
        position = move.after


def fast_forward(position: Position, techniques: Sequence[Technique]) -> Position:
    """Where `moves` would end, for a caller that wants no account of the way."""
    while not (position := _without_singles(position)).is_finished:
        for technique in techniques:
            if found := list(technique.find(position)):
                position = position.after(union(each.remove for each in found), union(each.place for each in found))
                break
        else:
            break
    return position


def _without_singles(position: Position) -> Position:
    board, candidates, placed = position.board, position.candidates, 0
    while singles := (board.alone(candidates) & ~placed) or (board.homes(candidates)[0] & ~placed):
        placed |= singles
        for single in members(singles):
            candidates &= board.leaves[single]
    return position.after(position.candidates ^ candidates, placed)


def listed(board: Board, mask: Mask) -> tuple[Candidate, ...]:
    return tuple([_candidate(board, number) for number in members(mask)])


@cache
def _candidate(board: Board, number: int) -> Candidate:
    cell, digit = board.split(number)
    return Candidate(board.names[cell], digit)
