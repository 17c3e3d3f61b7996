"""The ways to fill a cage or an arrow. The search and most techniques are readings of this list.

A *filling* is kept as the mask of all that it leaves: its own digits in the clue's cells, and every candidate elsewhere
that none of them clashes with. So the union of a clue's fillings is all that the clue can say about the grid.
"""

from __future__ import annotations

from functools import cached_property, lru_cache

from puzzlelens_solver.arithmetic import Ways, tallies, unfold
from puzzlelens_solver.board import Board, Mask, board_of, digits_of, union
from puzzlelens_solver.model import Arrow, Cage, Puzzle

QUICK_FILLINGS = 700  # the most that a search lists: enough for any four cells
MAX_TRIES = 20_000  # digits tried in looking for one filling, about 10 ms
MAX_REMEMBERED = 4096  # answers that a clue keeps, about 1 MB


class UndecidedError(Exception):
    """The work allowed for a question ran out before its answer."""


class Clue:
    """A cage or an arrow on its board."""

    def __init__(self, printed: Cage | Arrow, board: Board) -> None:
        self.printed, self.board = printed, board
        self.cells = tuple(map(board.cell, printed.cells))
        self.mask = board.in_cells(self.cells)
        self._tallies = tallies(printed, board.size)
        self._leaves: dict[Mask, Mask] = {}

    @cached_property
    def _all(self) -> list[Mask] | None:
        return self._list(self._unfold(self.mask), QUICK_FILLINGS)

    @property
    def is_small(self) -> bool:
        """Whether it has few fillings even on an empty grid."""
        return self._all is not None

    def fillings(self, candidates: Mask, most: int = QUICK_FILLINGS) -> list[Mask] | None:
        """The fillings that the candidates allow, or None if the arithmetic alone leaves more than `most`."""
        if self._all is None:
            return self._list(self._unfold(candidates), most)
        gone = self.mask & ~candidates
        return [filling for filling in self._all if not filling & gone]

    def leaves(self, candidates: Mask) -> Mask:
        """A quick answer to what the clue leaves of the grid. It is exact once the clue has few fillings."""
        own = candidates & self.mask
        left = self._leaves.get(own)
        if left is None:
            if len(self._leaves) >= MAX_REMEMBERED:
                self._leaves.clear()
            fillings = self.fillings(own)
            left = self._leaves[own] = self._left_by_arithmetic(own) if fillings is None else union(fillings)
        return left

    def find_filling(self, candidates: Mask) -> Mask:
        """Any one filling, or 0 if there is none, however many the arithmetic leaves. May raise UndecidedError."""
        every_ways = self._unfold(candidates)
        if every_ways is None:
            raise UndecidedError
        board, tries = self.board, 0
        ahead = [board.in_cells(self.cells[place:]) for place in range(len(self.cells))]

        def extend(ways: Ways, place: int, state: int, left: Mask, failed: set[tuple[int, int, Mask]]) -> Mask:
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

        return next(filter(None, (extend(ways, 0, ways.start, board.everything, set()) for ways in every_ways)), 0)

    def _unfold(self, candidates: Mask) -> list[Ways] | None:
        options = tuple([digits_of(self.board.digit_set(candidates, cell)) for cell in self.cells])
        every_ways = [unfold(tally, options) for tally in self._tallies]
        return None if None in every_ways else [ways for ways in every_ways if ways and ways.count]

    def _list(self, every_ways: list[Ways] | None, most: int) -> list[Mask] | None:
        if every_ways is None or sum(ways.count for ways in every_ways) > most:
            return None
        board, fillings = self.board, []
        for ways in every_ways:
            begun = [(ways.start, board.everything)]
            for cell, layer in zip(self.cells, ways.layers, strict=True):
                first = board.candidate(cell, 0)
                leaves = [0, *board.leaves[first + 1 : first + board.stride]]
                bit = [0, *(1 << first + digit for digit in board.digits)]
                begun = [
                    (to, left & leaves[digit]) for at, left in begun for digit, to in layer[at] if left & bit[digit]
                ]
            fillings += [left for _, left in begun]
        return fillings if len(every_ways) == 1 else list(dict.fromkeys(fillings))

    def _left_by_arithmetic(self, candidates: Mask) -> Mask:
        every_ways, board = self._unfold(candidates), self.board
        if every_ways is None:
            return board.everything
        return (board.everything ^ self.mask) | union(
            1 << board.candidate(cell, digit)
            for ways in every_ways
            for cell, layer in zip(self.cells, ways.layers, strict=True)
            for digit in {digit for moves in layer.values() for digit, _ in moves}
        )


@lru_cache(maxsize=128)
def clue_on(printed: Cage | Arrow, board: Board) -> Clue:
    """Readings of one picture, and drafts of one puzzle, share most of their clues."""
    return Clue(printed, board)


def clues_of(puzzle: Puzzle) -> list[Clue]:
    board = board_of(puzzle.size, puzzle.box)
    return [clue_on(printed, board) for printed in (*puzzle.cages, *puzzle.arrows)]
