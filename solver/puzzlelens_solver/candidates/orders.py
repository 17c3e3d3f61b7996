"""The orders of a whole line that some automata all accept, with each digit used once.

Reading along the line, what matters at each cell is the state and the set of digits used so far. All the sets
that go with one state are the bits of one integer, so adding a digit to every one of them is one shift.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from puzzlelens_solver.candidates.arithmetic import DigitOptions, unfold
from puzzlelens_solver.parts import Automaton, Moves, State

MAX_JOINT_MOVES = 60_000  # compared in reading a line by two automata at once, about 15 ms

Family = int  # some sets of digits: bit `s` stands for the set `s`, in which bit 0 stands for 1
Layer = dict[State, Moves]


class Orders:
    """The paths through a layer of moves for each cell on which no digit repeats."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers, lacking = layers, _lacking(len(layers))
        reached = [dict.fromkeys(layers[0], 1)]
        for layer in layers:
            ahead: dict[State, Family] = {}
            for state, family in reached[-1].items():
                for digit, to in layer.get(state, ()):
                    if more := (family & lacking[digit]) << (1 << digit - 1):
                        ahead[to] = ahead.get(to, 0) | more
            reached.append(ahead)

        # Going back, keep only the sets from which the line can be finished.
        self.digit_sets = [0] * len(layers)  # of each cell, the digits that some order gives it
        for place in reversed(range(len(layers))):
            ahead, live = reached[place + 1], {}
            for state, family in reached[place].items():
                kept = 0
                for digit, to in layers[place].get(state, ()):
                    if before := ahead.get(to, 0) >> (1 << digit - 1) & lacking[digit] & family:
                        kept |= before
                        self.digit_sets[place] |= 1 << digit - 1
                live[state] = kept
            reached[place] = live
        self._live = reached

    def listed(self, most: int) -> list[tuple[int, ...]] | None:
        """The orders, or None if there are more than `most`."""
        begun: list[tuple[State, int, tuple[int, ...]]] = [(state, 0, ()) for state in self._live[0]]
        for layer, live in zip(self._layers, self._live[1:], strict=True):
            begun = [
                (to, used | bit, (*digits, digit))
                for state, used, digits in begun
                for digit, to in layer.get(state, ())
                if not used & (bit := 1 << digit - 1) and live.get(to, 0) >> (used | bit) & 1
            ]
            if len(begun) > most:
                return None
        return [digits for _, _, digits in begun]


@lru_cache(maxsize=128)
def orders(
    options: DigitOptions, forwards: tuple[Automaton, ...], backwards: tuple[Automaton, ...] = ()
) -> Orders | None:
    """Those that automata accept which read from the first cell, or from the last. None if that is too much work."""
    readings = [_layers(automaton, options) for automaton in forwards]
    readings += [(layers := _layers(automaton, options[::-1])) and _turned(layers) for automaton in backwards]
    joint, *others = readings
    for other in others:
        joint = joint and other and _joined(joint, other)
    return Orders(joint) if joint else None


def fillable_sets(options: Iterable[Iterable[int]], size: int) -> Family:
    """The sets of different digits that can fill cells with these options."""
    lacking, family = _lacking(size), 1
    for digits in options:
        before, family = family, 0
        for digit in digits:
            family |= (before & lacking[digit]) << (1 << digit - 1)
    return family


@cache
def _lacking(size: int) -> dict[int, Family]:
    """For each digit, all the sets without it."""
    every_set = (1 << (1 << size)) - 1
    return {digit: every_set // ((1 << (1 << digit - 1)) + 1) for digit in range(1, size + 1)}


def _layers(automaton: Automaton, options: DigitOptions) -> list[Layer] | None:
    ways = unfold(automaton, options)
    return ways.layers if ways else None


def _turned(layers: Sequence[Layer]) -> list[Layer]:
    """The same paths, from their other end."""
    turned: list[Layer] = []
    for layer in reversed(layers):
        turned.append({})
        for state, moves in layer.items():
            for digit, to in moves:
                turned[-1].setdefault(to, []).append((digit, state))
    return turned


def _joined(first: Sequence[Layer], second: Sequence[Layer]) -> list[Layer] | None:
    """The paths whose digits are a path in both. A state is a pair of theirs."""
    joined: list[Layer] = []
    states, work = {(a, b) for a in first[0] for b in second[0]}, 0
    for ours, theirs in zip(first, second, strict=True):
        if (work := work + sum(len(ours[a]) * len(theirs[b]) for a, b in states)) > MAX_JOINT_MOVES:
            return None
        layer: Layer = {
            (a, b): [(digit, (to, also)) for digit, to in ours[a] for other, also in theirs[b] if digit == other]
            for a, b in states
        }
        states = {to for moves in layer.values() for _, to in moves}
        joined.append(layer)
    return joined
