"""The one engine: try a table of techniques, easiest first, and start again from the top after each success.

A position must have a solution. Then no technique can lead to a contradiction, and none has to look out for one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Board, BoardHouse, Mask, members, union
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.logic import naming, phrases
from puzzlelens_solver.logic.position import Deduction, Position
from puzzlelens_solver.logic.steps import MAX_TEXT, Candidate, Step, Subject
from puzzlelens_solver.logic.techniques import Technique


class Move(NamedTuple):
    before: Position
    technique: Technique
    deduction: Deduction
    text: str

    @property
    def after(self) -> Position:
        return self.before.after(self.deduction.remove, self.deduction.place)

    def step(self) -> Step:
        board, found = self.before.board, self.deduction
        place, remove, because = (listed(board, mask) for mask in (found.place, found.remove, found.because))
        houses = [naming.subject(board, each) for each in found.about if isinstance(each, BoardHouse)]
        clues = dict.fromkeys([each for each in found.about if isinstance(each, Subject)])
        return Step(self.technique.id, self.text, place, remove, because, tuple(houses), tuple(clues))


def options(position: Position, techniques: Sequence[Technique], deadline: Deadline) -> Iterator[Move]:
    """The moves that are open in one position, easiest first.

    A deduction with too many cases to list waits for the others of its grade. It cannot wait longer, as the grade of a
    puzzle is that of its hardest step.
    """
    for _, of_one_grade in groupby(techniques, key=lambda technique: technique.grade):
        waiting = []
        for technique in of_one_grade:
            deadline.check()
            for found in technique.find(position):
                if found.unlisted:
                    waiting.append((technique, found))
                elif move := _described_move(position, technique, found):
                    yield move
        waiting.sort(key=lambda each: each[1].unlisted)
        yield from filter(None, (_described_move(position, technique, found) for technique, found in waiting))


def _described_move(position: Position, technique: Technique, found: Deduction) -> Move | None:
    """The move, with as many of its removals as fit in a sentence. None if the reason alone is too long."""
    while len(text := phrases.sentence(position, found)) > MAX_TEXT:
        *kept, _ = position.board.cells_of(found.remove) or [0]
        if found.is_full_sentence or not kept:
            return None
        found = found._replace(remove=found.remove & position.board.in_cells(kept))
    return Move(position, technique, found, text)


def moves(position: Position, techniques: Sequence[Technique], deadline: Deadline) -> Iterator[Move]:
    """The easiest move, again and again, until the grid is full or the techniques run out."""
    while not position.is_finished and (move := next(options(position, techniques, deadline), None)):
        yield move
        position = move.after


def fast_forward(position: Position, techniques: Sequence[Technique]) -> Position:
    """The position where `moves` would end, without making the steps."""
    while not (position := _propagated(position)).is_finished:
        for technique in techniques:
            if found := list(technique.find(position)):
                position = position.after(union(each.remove for each in found), union(each.place for each in found))
                break
        else:
            break
    return position


def _propagated(position: Position) -> Position:
    """The position after the easy deductions that need no words: singles, and what one part says of its own cells."""
    board, candidates, placed, before = position.board, position.candidates, position.placed, -1
    for single in members(placed):
        candidates &= board.leaves[single]
    while changed := candidates ^ before:
        before = candidates
        for part in position.rulebook.easy_parts:
            if changed & part.mask:
                candidates &= part.leaves(candidates) | ~part.mask
        while singles := (board.alone(candidates) & ~placed) or (board.hidden_singles(candidates)[0] & ~placed):
            placed |= singles
            for single in members(singles):
                candidates &= board.leaves[single]
    return position.after(position.candidates ^ candidates, placed)


def listed(board: Board, mask: Mask) -> tuple[Candidate, ...]:
    return tuple([Candidate(board.names[cell], digit) for cell, digit in map(board.split, members(mask))])
