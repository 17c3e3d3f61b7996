"""The ways to fill a tally, a scan, a pair or a restricted cell. The search and most techniques read this list.

A *filling* is kept as the mask of all that it leaves: its own digits in the part's cells, and every candidate elsewhere
that none of them clashes with. So the union of a part's fillings is all that the part can say about the grid.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from puzzlelens_solver.candidates.arithmetic import DigitOptions, PathGraph, adding_up, automata, digit_sets, unfold
from puzzlelens_solver.candidates.board import Board, Mask, digits_of, union
from puzzlelens_solver.candidates.orders import orders
from puzzlelens_solver.parts import Allowed, Pair, Scan, State, Tally

QUICK_FILLINGS = 700  # the most that a search lists: enough for any four cells
QUICK_CHOICES = 30  # of digits for a long sum of different digits, past which its sets of digits say enough
SUMS_THAT_MISS = 100  # choices of digits for each one that makes a sum, at a generous guess
MAX_TRIES = 20_000  # digits tried in looking for one filling, about 10 ms
MAX_REMEMBERED = 4096  # answers that a part keeps, about 1 MB

Fillable = Tally | Scan | Pair | Allowed


class UndecidedError(Exception):
    """The work allowed for a question ran out before its answer."""


class Fillings:
    """The fillings of a part on a board. They are listed at once if it `is_small`, and otherwise on request.

    A tally is small if it has no more than about `max_fillings` fillings.
    """

    def __init__(self, part: Fillable, board: Board, max_fillings: int = QUICK_FILLINGS) -> None:
        self.part, self.board, self._max_fillings = part, board, max_fillings
        self.cells = [board.cell(name) for name in part.cells]
        self.mask = board.in_cells(self.cells)
        self._leaves: dict[Mask, Mask] = {}
        self._sum = part if isinstance(part, Tally) and part.op == "+" else None
        is_distinct = self._sum and self._sum.is_distinct
        self._sets = digit_sets(len(self.cells), self._sum.target, board.size) if self._sum and is_distinct else None
        self._all: list[Mask] | None
        if isinstance(part, Tally | Scan):
            self._automata = automata(part, board.size)
            has_too_many = len(self._sets or ()) * math.factorial(len(self.cells)) > max_fillings
            self._all = (
                None if has_too_many else self._list((digits_of(board.all_digits),) * len(self.cells), max_fillings)
            )
        else:
            self._all = self._of_table(part.pairs if isinstance(part, Pair) else [(digit,) for digit in part.digits])
        self.is_small = self._all is not None

    @cached_property
    def is_possible(self) -> bool:
        """Whether it has a filling on an empty grid. One that is too large to decide counts as possible."""
        if self._sets is not None:
            return bool(self._sets)
        try:
            return bool(self._all if self.is_small else self.find_filling(self.mask))
        except UndecidedError:
            return True

    def fillings(self, candidates: Mask, max_fillings: int = QUICK_FILLINGS) -> list[Mask] | None:
        """The fillings that the candidates allow, or None if the arithmetic leaves over about `max_fillings`."""
        if self._all is None:
            return self._list(self._options(candidates), max_fillings)
        gone = self.mask & ~candidates
        return [filling for filling in self._all if not filling & gone]

    def leaves(self, candidates: Mask) -> Mask:
        """A quick answer to what the part leaves of the grid. It is exact once the part has few fillings."""
        own = candidates & self.mask
        left = self._leaves.get(own)
        if left is None:
            if len(self._leaves) >= MAX_REMEMBERED:
                self._leaves.clear()
            left = self._leaves[own] = self._left(own)
        return left

    def digits(self, filling: Mask) -> list[int]:
        return [self.board.digit_set(filling, cell).bit_length() for cell in self.cells]

    def find_filling(self, candidates: Mask, using: int | None = None) -> Mask:
        """Any one filling, `using` a candidate if one is named, or 0 if there is none. May raise UndecidedError."""
        if self._all is not None:
            wanted = candidates if using is None else candidates & self.board.leaves[using]
            return next(iter(self.fillings(wanted) or ()), 0)
        every_ways = self._unfold(self._options(candidates))
        if every_ways is None:
            raise UndecidedError
        board, tries = self.board, 0
        ahead = [board.in_cells(self.cells[place:]) for place in range(len(self.cells))]

        def extend(ways: PathGraph, place: int, state: State, left: Mask, failed: set[tuple[int, State, Mask]]) -> Mask:
            nonlocal tries
            if place == len(self.cells):
                return left
            if (key := (place, state, left & ahead[place])) not in failed:
                for digit, to in ways.layers[place][state]:
                    candidate = board.candidate(self.cells[place], digit)
                    if (tries := tries + 1) > MAX_TRIES:
                        raise UndecidedError
                    if left >> candidate & 1 and (
                        filling := extend(ways, place + 1, to, left & board.leaves[candidate], failed)
                    ):
                        return filling
                failed.add(key)
            return 0

        left = board.everything if using is None else board.leaves[using]
        return next(filter(None, (extend(ways, 0, ways.start, left, set()) for ways in every_ways)), 0)

    def _options(self, candidates: Mask) -> DigitOptions:
        options = tuple([digits_of(self.board.digit_set(candidates, cell)) for cell in self.cells])
        return adding_up(self._sum, options, self.board.size) if self._sum else options

    def _unfold(self, options: DigitOptions) -> list[PathGraph] | None:
        every_ways = [unfold(automaton, options) for automaton in self._automata]
        return None if None in every_ways else [ways for ways in every_ways if ways and ways.paths]

    def _list(self, options: DigitOptions, max_fillings: int) -> list[Mask] | None:
        if self._sum and math.prod(map(len, options)) > max_fillings * SUMS_THAT_MISS:
            return None
        every_ways = self._unfold(options)
        if every_ways is None or sum([ways.paths for ways in every_ways]) > max_fillings:
            return None
        board, leaves, bits, fillings = self.board, self.board.leaves, self.board.bits, []
        for ways in every_ways:
            begun = [(ways.start, board.everything)]
            for cell, layer in zip(self.cells, ways.layers, strict=True):
                zero = board.candidate(cell, 0)
                begun = [
                    (to, left & leaves[zero + digit])
                    for state, left in begun
                    for digit, to in layer[state]
                    if left & bits[zero + digit]
                ]
            fillings += [left for _, left in begun]
        return fillings if len(every_ways) == 1 else list(dict.fromkeys(fillings))

    def _of_table(self, rows: Iterable[tuple[int, ...]]) -> list[Mask]:
        fillings = []
        for digits in sorted(rows):
            left = self.board.everything
            for cell, digit in zip(self.cells, digits, strict=True):
                candidate = self.board.candidate(cell, digit)
                left = left & self.board.leaves[candidate] if left & self.board.bits[candidate] else 0
            fillings += [left] if left else []
        return fillings

    def _left(self, own: Mask) -> Mask:
        if self._all is not None:
            gone, left = self.mask ^ own, 0
            for filling in self._all:
                if not filling & gone:
                    left |= filling
            return left
        if isinstance(self.part, Scan):
            return self._left_by_orders(own)
        if self._sets:
            options = [self.board.digit_set(own, cell) for cell in self.cells]
            if math.prod(map(int.bit_count, options)) > QUICK_CHOICES:
                return self._left_by_sets(own, options, self._sets)
        fillings = self.fillings(own, self._max_fillings)
        return self._left_by_arithmetic(own) if fillings is None else union(fillings)

    def _left_by_orders(self, own: Mask) -> Mask:
        board, found = self.board, orders(self._options(own), tuple(self._automata))
        if found is None:
            return board.everything
        kept = zip(self.cells, found.digit_sets, strict=True)
        return board.everything ^ self.mask | union(digits << board.candidate(cell, 1) for cell, digits in kept)

    def _left_by_sets(self, own: Mask, options: list[int], sets: Sequence[int]) -> Mask:
        """Keep the digits of the sets that fit. A digit in all of them goes from cells that see its places."""
        board, somewhere = self.board, union(options)
        used, needed = 0, board.all_digits
        for digits in sets:
            if digits & somewhere == digits and all(digits & option for option in options):
                used |= digits
                needed &= digits
        if not used:
            return 0
        left = board.everything ^ self.mask & ~board.of_digits(used)
        for digit in digits_of(needed):
            left &= ~board.against(own & board.of_digit[digit])
        return left

    def _left_by_arithmetic(self, candidates: Mask) -> Mask:
        options = self._options(candidates)
        kept: Sequence[Iterable[int]] = options
        if not self._sum and (every_ways := self._unfold(options)) is not None:
            kept = [
                {digit for ways in every_ways for moves in ways.layers[place].values() for digit, _ in moves}
                for place in range(len(self.cells))
            ]
        own = (
            self.board.candidate(cell, digit) for cell, digits in zip(self.cells, kept, strict=True) for digit in digits
        )
        return self.board.everything ^ self.mask | union(self.board.bits[candidate] for candidate in own)


@lru_cache(maxsize=512)
def fillings_on(part: Fillable, board: Board, max_fillings: int = QUICK_FILLINGS) -> Fillings:
    """Readings of one picture, and drafts of one puzzle, share most of their parts."""
    return Fillings(part, board, max_fillings)
