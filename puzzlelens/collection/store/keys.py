"""Pairs printed answer keys with their puzzles, by their digits and, where those leave a choice, by nearness."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence

from puzzlelens.collection.store.rows import EMPTY, PuzzleRow

Area = Callable[[PuzzleRow], Hashable]

# The odds against a stranger's key fitting a grid's givens that are asked for, on its own page and anywhere else.
_ODDS_ON_A_PAGE, _ODDS_ELSEWHERE = 1e2, 1e8
_CELLS_A_MISPRINT = 7  # A key nearly fits if at most one in so many of its digits is wrong, or two in all.


class KeyPairing:
    """`rows` come in the order in which they were given to `digitise`, which is the measure of nearness."""

    def __init__(self, rows: Sequence[PuzzleRow], duplicates: Container[int]) -> None:
        self.puzzle_of: dict[int, PuzzleRow] = {}  # By a key's id.
        self.key_of: dict[int, PuzzleRow] = {}  # By a puzzle's id.
        self.misprints: dict[int, list[int]] = {}  # By a key's id: the indexes of its wrong digits.
        self._keys = [row for row in rows if row.is_key and row.solution]
        if not self._keys:
            return
        self._rows, self._order = rows, {row.id: order for order, row in enumerate(rows)}
        self._pair_by_solution(lambda row: row.page_id)
        self._pair_by_givens(lambda row: row.page_id, _ODDS_ON_A_PAGE)
        self._pair_by_solution(lambda row: row.source_id)
        self._pair_by_solution(lambda row: None, without=duplicates)
        self._pair_by_givens(lambda row: None, _ODDS_ELSEWHERE)
        self._pair_the_rest()

    def _pair(self, key: PuzzleRow, puzzle: PuzzleRow) -> None:
        self.puzzle_of[key.id] = puzzle
        self.key_of.setdefault(puzzle.id, key)

    def _is_free(self, row: PuzzleRow) -> bool:
        return row.id not in self.puzzle_of and row.id not in self.key_of

    def _distance(self, first: PuzzleRow, second: PuzzleRow) -> tuple[bool, int]:
        return first.source_id != second.source_id, abs(self._order[first.id] - self._order[second.id])

    def _pair_by_solution(self, area: Area, without: Container[int] = ()) -> None:
        """Small puzzles often share a solution. Books print keys in order, so the nth goes with the nth."""
        groups = defaultdict(list)
        wanted = {(area(key), key.solution) for key in self._keys if self._is_free(key)}
        for row in self._rows:
            if (area(row), row.solution) in wanted and self._is_free(row) and row.id not in without:
                groups[area(row), row.solution].append(row)
        for group in groups.values():
            chosen = _nearest_pairs(group)
            keys, puzzles = ([row for row in chosen if row.is_key == is_key] for is_key in (True, False))
            for key, puzzle in zip(keys, puzzles, strict=True):
                self._pair(key, puzzle)

    def _pair_by_givens(self, area: Area, odds: float) -> None:
        """For grids whose solution is unknown or in doubt, such as those with a rule that is unsupported."""
        keys = defaultdict(list)
        for key in filter(self._is_free, self._keys):
            keys[area(key)].append(key)
        for puzzle in filter(self._is_free, self._rows):
            givens = puzzle.givens or ""
            if math.isqrt(len(givens)) ** (len(givens) - givens.count(EMPTY)) >= odds and area(puzzle) in keys:
                fits = re.compile(givens).fullmatch  # An empty cell is a dot, which stands for any digit.
                if fitting := [key for key in keys[area(puzzle)] if fits(key.solution or "") and self._is_free(key)]:
                    self._pair(min(fitting, key=lambda key: self._distance(key, puzzle)), puzzle)

    def _pair_the_rest(self) -> None:
        """Keys that were scanned twice, and keys that nearly fit. A key with a few wrong digits has a whole row."""
        keys = list(filter(self._is_free, self._keys))
        with_row: dict[tuple[int, str], list[PuzzleRow]] = {line: [] for key in keys for line in _lines(key)}
        for puzzle in (row for row in self._rows if keys and not row.is_key):
            for line in filter(with_row.__contains__, _lines(puzzle)):
                with_row[line].append(puzzle)
        for key in keys:
            wrong = {puzzle: _differences(key, puzzle) for line in _lines(key) for puzzle in with_row[line]}
            most = max(2, len(key.solution or "") // _CELLS_A_MISPRINT)
            if near := [puzzle for puzzle in wrong if len(wrong[puzzle]) <= most]:
                puzzle = min(near, key=lambda row: (len(wrong[row]), row.id in self.key_of, self._distance(key, row)))
                self._pair(key, puzzle)
                if wrong[puzzle]:
                    self.misprints[key.id] = wrong[puzzle]


def _nearest_pairs(group: Sequence[PuzzleRow]) -> list[PuzzleRow]:
    """As many keys as puzzles, in order. Those that are left out are the furthest from any partner."""
    left_out: Sequence[PuzzleRow] = group
    for closes in (True, False):  # A key follows its puzzle, or else comes before it.
        unpaired: list[PuzzleRow] = []
        for row in left_out:
            if row.is_key == closes and unpaired and unpaired[-1].is_key != closes:
                unpaired.pop()
            else:
                unpaired.append(row)
        left_out = unpaired
    ids = {row.id for row in left_out}
    return [row for row in group if row.id not in ids]


def _lines(row: PuzzleRow) -> Iterator[tuple[int, str]]:
    digits = row.solution or ""
    size = math.isqrt(len(digits))
    return ((line, digits[line * size : (line + 1) * size]) for line in range(size))


def _differences(key: PuzzleRow, puzzle: PuzzleRow) -> list[int]:
    pairs = zip(key.solution or "", puzzle.solution or "", strict=True)
    return [index for index, (printed, right) in enumerate(pairs) if printed != right]
