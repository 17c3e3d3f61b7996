"""The arithmetic of a cage or an arrow, cell by cell, with no thought of rows and columns.

A *tally* carries a running state from one cell to the next. Unfolded over the cells' candidates it is a small layered
graph whose paths are the ways to make the mark, even where there are far too many of those to list.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from puzzlelens_solver.model import Arrow, Cage, Op

MAX_MOVES = 20_000  # looked at in one unfolding, about 3 ms; only clues of dozens of open cells need more

Layer = dict[int, list[tuple[int, int]]]  # state -> (digit, next state)


@dataclass(frozen=True, eq=False)
class Tally:
    """`move(state, place, digit)` gives the next state, which is negative when the mark is out of reach."""

    start: int
    move: Callable[[int, int, int], int]
    is_made: Callable[[int], bool]


@dataclass(frozen=True)
class Ways:
    """A layer for each cell, in which every move is on a path from `start` to the mark. `count` paths in all."""

    start: int
    layers: list[Layer]
    count: int


def tallies(clue: Cage | Arrow, size: int) -> tuple[Tally, ...]:
    """The clue holds when any one of these is made."""
    if isinstance(clue, Arrow):
        return (_arrow(len(clue.circle)),)
    ops: Sequence[Op] = ("+", "*", "-", "/") if clue.op == "?" else (clue.op,)
    return tuple(_cage(op, clue.target, size) for op in ops)


@lru_cache(maxsize=1024)
def _cage(op: Op, target: int, size: int) -> Tally:
    if op in "+=":
        return Tally(target, lambda left, _, digit: left - digit, lambda left: left == 0)
    if op == "*":
        return Tally(target, lambda left, _, digit: -1 if left % digit else left // digit, lambda left: left == 1)

    # The state's last figure is the largest digit so far. The figures before it are what the largest has to be.
    def move(state: int, _: int, digit: int) -> int:
        needed, largest = divmod(state, 10)
        if largest:
            needed = needed + min(largest, digit) if op == "-" else needed * min(largest, digit)
        return -1 if needed > size else needed * 10 + max(largest, digit)

    return Tally(target * 10, move, lambda state: state // 10 == state % 10)


@lru_cache
def _arrow(width: int) -> Tally:
    return Tally(0, lambda left, place, digit: left * 10 + digit if place < width else left - digit, lambda n: n == 0)


@lru_cache(maxsize=256)
def unfold(tally: Tally, options: tuple[tuple[int, ...], ...]) -> Ways | None:
    """The ways to make the tally from one option for each cell, or None if that is too much work to find out."""
    layers: list[Layer] = []
    states, work, move = {tally.start}, 0, tally.move
    for place, digits in enumerate(options):
        work += len(states) * len(digits)
        if work > MAX_MOVES:
            return None
        layer = {at: [(digit, to) for digit in digits if (to := move(at, place, digit)) >= 0] for at in states}
        layers.append(layer)
        states = {to for moves in layer.values() for _, to in moves}

    paths = dict.fromkeys(filter(tally.is_made, states), 1)
    for place in reversed(range(len(layers))):
        layers[place] = {
            at: live for at, moves in layers[place].items() if (live := [move for move in moves if move[1] in paths])
        }
        paths = {at: sum([paths[to] for _, to in moves]) for at, moves in layers[place].items()}
    return Ways(tally.start, layers, paths.get(tally.start, 0))
