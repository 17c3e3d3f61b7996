"""Skyscrapers: a clue counts the digits of its line that no taller one hides."""

from __future__ import annotations

from functools import lru_cache

from puzzlelens_solver.candidates.board import Mask, union
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import LineRule
from puzzlelens_solver.logic.techniques import bounds
from puzzlelens_solver.wording import count, series

TYPE = "skyscraper"


def extreme_clue(position: Position) -> Deductions:
    """A 1 puts the greatest digit first, and the greatest clue gives the whole line."""
    board, symbol = position.board, position.board.grid.symbol
    for line in position.rulebook.lines_of(TYPE):
        if line.number == 1 and (place := position.open & 1 << board.candidate(line.cells[0], board.size)):
            reason = f"{line.name} sees one digit, which must be the tallest"
            yield Deduction(reason, 0, place, 0, place, about=line.about)
        elif line.number == board.size:
            rising = union(1 << board.candidate(cell, digit) for digit, cell in enumerate(line.cells, 1))
            if remove := position.candidates & line.mask & ~rising:
                first, *_, last = line.subject.cells
                text = f"{line.name} sees every digit, so they rise from {symbol(1)} in {first} to {symbol(board.size)}"
                yield Deduction(f"{text} in {last}", remove, rising, 0, is_full_sentence=True, about=line.about)


def opposite_clues(position: Position) -> Deductions:
    """Only the tallest digit is seen from both ends. If the two clues see every digit, they say where it stands."""
    board = position.board
    for near, far in position.rulebook.line_pairs:
        if {near.type, far.type} != {TYPE} or near.cells == far.cells or near.number + far.number != board.size + 1:
            continue
        if place := position.open & 1 << board.candidate(near.cells[near.number - 1], board.size):
            reason = (
                f"{near.name} and the {far.number} opposite see every digit between them, and both see the tallest, "
                f"which is therefore in cell {near.number} of the line"
            )
            yield Deduction(reason, 0, place, 0, place, about=(*near.about, far.subject))


def distance(position: Position) -> Deductions:
    """A tall digit near the clue would hide too many."""
    board, found = position.board, []
    for line in position.rulebook.lines_of(TYPE):
        limits, remove = list[str](), 0
        for limit, cell in enumerate(line.cells[: line.number - 1], board.size - line.number + 1):
            if over := position.candidates & board.in_cell[cell] & bounds.above(board, limit):
                limits.append(f"{board.names[cell]} {'' if limits else 'is '}at most {board.grid.symbol(limit)}")
                remove |= over
        if remove:
            text = f"{line.name} must see {line.number} digits, and a tall one hides the rest, so {series(limits)}"
            because = position.candidates & board.whole_cells(remove) ^ remove
            found.append(Deduction(text, remove, because, 0, is_full_sentence=True, about=line.about))
    yield from sorted(found, key=lambda deduction: -deduction.remove.bit_count())


def view(position: Position) -> Deductions:
    """With a candidate, the clue would see too few digits, or too many, however the rest of its line is filled."""
    board = position.board
    for fit, line in position.open_lines(TYPE):
        if not (lost := fit.own & ~fit.leaves):
            continue
        seen = _by_number_seen(line, fit.own)
        fewer = union(left for number, left in seen.items() if number < line.number)
        more = union(left for number, left in seen.items() if number > line.number)
        for beyond, word, extreme in ((fewer & ~more, "most", max), (more & ~fewer, "least", min)):
            for cell in board.cells_of(lost & beyond):
                remove = lost & beyond & board.in_cell[cell]
                limit = extreme(number for number, left in seen.items() if left & remove)
                reason = (
                    f"with {phrases.placings(board, remove)} and the other candidates of its line, "
                    f"{line.name} would see at {word} {count(limit, 'digit')}"
                )
                yield Deduction(reason, remove, fit.own & ~lost, fit.mask, about=line.about)


@lru_cache(maxsize=128)
def _by_number_seen(line: LineRule, own: Mask) -> dict[int, Mask]:
    """The candidates with which the clue could see each number of digits."""
    return {number: own & line.with_number(number).leaves(own) for number in line.board.digits}
