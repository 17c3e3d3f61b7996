"""Sandwich sums and X-sums: the sum of a stretch of a line, where some of the line's digits say which stretch."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple

from puzzlelens_solver.candidates.arithmetic import digit_sets
from puzzlelens_solver.candidates.board import Board, Mask, digits_of, union
from puzzlelens_solver.candidates.orders import fillable_sets
from puzzlelens_solver.logic import phrases
from puzzlelens_solver.logic.fits import FEW
from puzzlelens_solver.logic.position import Deduction, Deductions, Position
from puzzlelens_solver.logic.rules import LineRule
from puzzlelens_solver.wording import series

MAX_NAMED_SPANS = 4
MAX_SETS = 200  # that are tried, in all the places for a sum together


class Span(NamedTuple):
    """One place for the sum: the candidates that put it there, its cells, and the sets of digits that make it."""

    anchors: Mask
    inside: Sequence[int]
    sets: Sequence[int]


class SpanType(NamedTuple):
    """How one type of clue finds its spans, and words them."""

    name: str
    spans: Callable[[LineRule, Mask], Iterator[Span]]
    places: Callable[[Board, Sequence[Span]], str]
    sums: Callable[[Board, Sequence[Span]], str]


def _sandwiches(line: LineRule, own: Mask) -> Iterator[Span]:
    board = line.board
    least, greatest = own & board.of_digit[1], own & board.of_digit[board.size]
    for (start, first), (end, last) in combinations(enumerate(line.cells), 2):
        if sets := _sets_without(1 | 1 << board.size - 1, end - start - 1, line.number, board.size):
            a, b = board.in_cell[first], board.in_cell[last]
            ways = (least & a | greatest & b, greatest & a | least & b)
            if anchors := union(way for way in ways if way.bit_count() == 2):
                yield Span(anchors, line.cells[start + 1 : end], sets)


def _sandwich_places(board: Board, spans: Sequence[Span]) -> str:
    if len(spans) > MAX_NAMED_SPANS:
        return f"can lie in {len(spans)} places"
    return f"can only lie between {', or '.join(phrases.cells(board, span.anchors) for span in spans)}"


def _sandwich_sums(board: Board, spans: Sequence[Span]) -> str:
    return ", or ".join(
        f"{series((_sum(board, digits_of(each)) or 'nothing' for each in span.sets), 'or')} "
        f"between {phrases.cells(board, span.anchors)}"
        for span in spans
    )


def _x_sums(line: LineRule, own: Mask) -> Iterator[Span]:
    board = line.board
    for first in digits_of(board.digit_set(own, line.cells[0])):
        if sets := _sets_without(1 << first - 1, first - 1, line.number - first, board.size):
            yield Span(1 << board.candidate(line.cells[0], first), line.cells[1:first], sets)


def _x_sum_places(board: Board, spans: Sequence[Span]) -> str:
    return f"can only start with {phrases.digits(board, union(span.anchors for span in spans), 'or')}"


def _x_sum_sums(board: Board, spans: Sequence[Span]) -> str:
    sums = (_sum(board, [len(span.inside) + 1, *digits_of(each)]) for span in spans for each in span.sets)
    return f"{series(sums, 'or')}, in any order after the first digit"


SANDWICH = SpanType("sandwich", _sandwiches, _sandwich_places, _sandwich_sums)
X_SUM = SpanType("x-sum", _x_sums, _x_sum_places, _x_sum_sums)


def crusts(position: Position) -> Deductions:
    """A sandwich's sum takes only so many cells, which is how far apart its least and greatest digits stand."""
    found = (_crusts(line, own) for line, own in _open_lines(SANDWICH, position))
    yield from sorted(filter(None, found), key=lambda deduction: -deduction.remove.bit_count())


@lru_cache(maxsize=256)
def _crusts(line: LineRule, own: Mask) -> Deduction | None:
    board, spans = line.board, list(_sandwiches(line, own))
    ends = board.of_digit[1] | board.of_digit[board.size]
    anchors = union(span.anchors for span in spans)
    sure = reduce(and_, (board.whole_cells(span.anchors) for span in spans))
    if not (remove := own & (ends | sure) & ~anchors):
        return None
    lengths = series(dict.fromkeys(len(span.inside) for span in _sandwiches(line, line.mask)), "or")
    reason = f"{line.name} takes {lengths} cell{'s' * (lengths != '1')} between {phrases.digits(board, ends)}"
    if len(spans) <= MAX_NAMED_SPANS:
        reason += f", and {_sandwich_places(board, spans)}"
    else:
        reason += ", and each needs a place for the other at that distance"
    return Deduction(reason, remove, anchors, line.mask & ends, about=line.about)


def first_digit(position: Position) -> Deductions:
    """An X-sum's first digit says how many digits it has, and only so many can make the sum."""
    board = position.board
    for line, own in _open_lines(X_SUM, position):
        first, possible = own & board.in_cell[line.cells[0]], _first_digits(line)
        if remove := first & ~possible:
            lengths = series(board.digits_in(possible), "or")
            reason = f"{line.name} can only be made of {lengths} digit{'s' * (lengths != '1')}, counting the first"
            yield Deduction(reason, remove, first ^ remove, scope=0, about=line.about)


@lru_cache(maxsize=256)
def _first_digits(line: LineRule) -> Mask:
    return union(span.anchors for span in _x_sums(line, line.mask))


def few_sets(clue_type: SpanType, position: Position) -> Deductions:
    """The sum has few sets of digits left, in all its places together."""
    for line, own in _open_lines(clue_type, position):
        spans, kept = _fitting(clue_type, line, own, FEW)
        if kept != own:
            reason = f"{line.name} can only be {clue_type.sums(position.board, spans)}"
            yield Deduction(reason, own ^ kept, kept, line.mask, about=line.about)


def many_sets(clue_type: SpanType, position: Position) -> Deductions:
    """The player tries each place for the sum, and then one cell at a time."""
    board = position.board
    for line, own in _open_lines(clue_type, position):
        spans, kept = _fitting(clue_type, line, own, MAX_SETS)
        if kept == own:
            continue
        anchors, cases = union(span.anchors for span in spans), sum(len(span.sets) for span in spans)
        reason = f"with the candidates of its line, {line.name} {clue_type.places(board, spans)}"
        if unplaced := ~kept & union(span.anchors for span in clue_type.spans(line, own)):
            yield Deduction(reason, unplaced, anchors, line.mask, about=line.about)
        for cell in board.cells_of(lost := own ^ kept ^ unplaced):
            remove = lost & board.in_cell[cell]
            text = f"{reason}; no set of digits that makes it allows {phrases.placings(board, remove)}"
            yield Deduction(text, remove, kept, line.mask, is_full_sentence=True, unlisted=cases, about=line.about)


def _open_lines(clue_type: SpanType, position: Position) -> Iterator[tuple[LineRule, Mask]]:
    """The unfinished lines of a type, each with its candidates."""
    lines = position.rulebook.lines_of(clue_type.name)
    return ((line, position.candidates & line.mask) for line in lines if position.open & line.mask)


@lru_cache(maxsize=256)
def _fitting(clue_type: SpanType, line: LineRule, own: Mask, most: int) -> tuple[list[Span], Mask]:
    """The spans with those sets that the candidates can make, inside and out; and the candidates that these keep.

    With more than `most` sets in all, every candidate is kept.
    """
    board, spans, kept = line.board, [], 0
    options = {cell: digits_of(board.digit_set(own, cell)) for cell in line.cells}
    for span in clue_type.spans(line, own):
        inside = board.in_cells(span.inside)
        outside = line.mask & ~inside & ~board.whole_cells(span.anchors)
        rest = board.all_digits ^ sum(1 << digit - 1 for digit in board.digits_in(span.anchors))
        can_be_inside = fillable_sets((options[cell] for cell in span.inside), board.size)
        if not (sets := [each for each in span.sets if can_be_inside >> each & 1]):
            continue
        can_be_outside = fillable_sets((options[cell] for cell in board.cells_of(outside)), board.size)
        if not (sets := [each for each in sets if can_be_outside >> (rest ^ each) & 1]):
            continue
        if (most := most - len(sets)) < 0:
            return [], own
        spans.append(span._replace(sets=sets))
        kept |= span.anchors | inside & board.of_digits(union(sets))
        kept |= outside & board.of_digits(union(rest ^ each for each in sets))
    return spans, own & kept


@cache
def _sets_without(barred: int, length: int, total: int, size: int) -> tuple[int, ...]:
    return tuple(each for each in digit_sets(length, total, size) if not each & barred)


def _sum(board: Board, digits: Sequence[int]) -> str:
    return "+".join(map(board.grid.symbol, digits))
