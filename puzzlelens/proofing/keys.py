"""Which answer key belongs to which puzzle: by their numbers, by their digits, and last by their order."""

from __future__ import annotations

import math
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from puzzlelens.symmetries import DIGITS, EMPTY

# The odds required against an unrelated key fitting the givens: with the same page or number, and without.
_ODDS_NEARBY, _ODDS_ANYWHERE = 1e2, 1e8
_CELLS_PER_MISPRINT = 7  # A key nearly fits if at most one in so many of its digits is wrong, or two in all.
_MAX_DRIFT = 3  # Places by which skipped and repeated numbers may move a puzzle from where its number puts it.
_MAX_PUZZLES_WITH_ONE_KEY = 10  # Among more puzzles than this, a lone key is a worked example.


class PrintedGrid(NamedTuple):
    """A puzzle or a key. Digits are spelled as in `symmetries`, and are "" where they are not known."""

    source: Hashable
    page: int
    is_key: bool
    number: str
    givens: str
    solution: str  # a key's digits, or a puzzle's only solution
    width: int = 0  # where it is not square
    is_known: bool = True  # False for a puzzle whose rules we lack: no key of it is wrong or missing


class Pairing(NamedTuple):
    """Grids are identified by their index."""

    key_of: dict[int, int]
    puzzle_of: dict[int, int]
    wrong: dict[int, list[int]]  # of a key: the indexes of the digits that its puzzle does not have
    solves: dict[int, int]  # of a wrong key: the puzzle that it does solve
    missing: list[int]  # puzzles with no key, in a source whose other puzzles have keys


Scope = Callable[[PrintedGrid], Hashable]


def pair_keys(grids: Sequence[PrintedGrid], duplicates: Container[int] = ()) -> Pairing:
    """`grids` are in book order, which is how distance is measured."""
    if not any(grid.is_key for grid in grids):
        return Pairing({}, {}, {}, {}, [])
    return _Pairer(grids, duplicates).pairing()


def nearly_fits(wrong: int, cells: int) -> bool:
    """Whether a key with so many wrong digits is misprinted, and not another puzzle's."""
    return wrong <= max(2, cells // _CELLS_PER_MISPRINT)


def serial_of(number: str) -> tuple[str, int | None]:
    """A number's prefix and the count that ends it: "B" and 4, "2." and 11, or "" and 1204 for "1,204"."""
    match = re.fullmatch(r"(.*?)(\d{1,9})", re.sub(r"(?<=\d),(?=\d{3}\b)", "", number))
    return (match[1], int(match[2])) if match else (number, None)


class _Pairer:
    def __init__(self, grids: Sequence[PrintedGrid], duplicates: Container[int]) -> None:
        self._grids, self._duplicates = grids, duplicates
        self._keys = [index for index, grid in enumerate(grids) if grid.is_key and grid.solution]
        self._puzzles = [index for index, grid in enumerate(grids) if not grid.is_key]
        self._rank = {index: rank for alike in (self._keys, self._puzzles) for rank, index in enumerate(alike)}
        self._key_of: dict[int, int] = {}
        self._puzzle_of: dict[int, int] = {}
        self._fitting = self._keys_by_givens()

    def pairing(self) -> Pairing:
        self._by_solution(lambda grid: grid.number and (grid.source, serial_of(grid.number)))
        self._by_solution(lambda grid: grid.number and serial_of(grid.number), without=self._duplicates)
        self._by_givens(lambda grid: grid.number and (grid.source, serial_of(grid.number)), _ODDS_NEARBY)
        self._by_givens(lambda grid: grid.number and serial_of(grid.number), _ODDS_ANYWHERE)
        self._by_number()
        self._by_solution(lambda grid: (grid.source, grid.page))
        self._by_givens(lambda grid: (grid.source, grid.page), _ODDS_NEARBY)
        self._by_solution(lambda grid: (grid.source,))
        self._by_solution(lambda grid: True, without=self._duplicates)
        self._by_givens(lambda grid: True, _ODDS_ANYWHERE)
        self._by_near_fit()
        self._by_order()
        differences = ((key, self._differences(key, puzzle)) for key, puzzle in self._puzzle_of.items())
        wrong = {key: cells for key, cells in differences if cells and self._grids[self._puzzle_of[key]].is_known}
        solves = {key: self._nearest(key, puzzles) for key, puzzles in self._solved_by(list(wrong)).items()}
        return Pairing(self._key_of, self._puzzle_of, wrong, solves, self._missing())

    def _by_solution(self, area: Scope, without: Container[int] = ()) -> None:
        """Small puzzles often share a solution. Books print keys in order, so the nth goes with the nth."""
        groups = defaultdict(list)
        wanted = {self._grids[key].solution for key in self._free(self._keys)}
        for index, grid in enumerate(self._grids):
            if grid.solution in wanted and self._is_free(index) and index not in without and (place := area(grid)):
                groups[place, grid.solution].append(index)
        for group in groups.values():
            chosen = self._nearest_pairs(group)
            keys, puzzles = ([each for each in chosen if self._grids[each].is_key == are] for are in (True, False))
            for key, puzzle in zip(keys, puzzles, strict=True):
                self._pair(key, puzzle)

    def _by_givens(self, area: Scope, odds: float) -> None:
        """For puzzles with no one solution, or whose solution is in doubt."""
        for puzzle in self._free(list(self._fitting)):
            if _odds(self._grids[puzzle].givens) >= odds and (place := area(self._grids[puzzle])):
                keys = [key for key in self._free(self._fitting[puzzle]) if area(self._grids[key]) == place]
                if keys:
                    self._pair(self._nearest(puzzle, keys), puzzle)

    def _by_number(self) -> None:
        """Keys that do not fit the puzzle of their number. Nearby keys that do fit identify the section."""
        numbered = defaultdict(list)
        for puzzle in self._puzzles:
            numbered[serial_of(self._grids[puzzle].number)].append(puzzle)
        keys = [key for key in self._free(self._keys) if self._grids[key].number]
        anchors, solved = sorted(self._puzzle_of), self._solved_by(keys)
        for key in keys:
            grid, beside = self._grids[key], self._beside(key, anchors)
            if any(not self._grids[puzzle].number for puzzle in self._free(solved.get(key, []))):
                continue
            named = [puzzle for puzzle in numbered[serial_of(grid.number)] if self._is_alike(key, puzzle)]
            votes = {puzzle: sum(self._leads_to(anchor, puzzle) for anchor in beside) for puzzle in named}
            sources = {grid.source, *(self._grids[self._puzzle_of[anchor]].source for anchor in beside)}
            if free := [each for each in self._free(named) if votes[each] or self._grids[each].source in sources]:
                self._pair(key, max(free, key=votes.__getitem__))
            elif taken := [puzzle for puzzle in named if votes[puzzle] == 2]:
                self._pair(key, taken[0])

    def _leads_to(self, anchor: int, puzzle: int) -> bool:
        """Whether the puzzle stands where its number puts it, counting from the puzzle of a key that fits."""
        start = self._puzzle_of[anchor]
        (prefix, first), (same, last) = (serial_of(self._grids[each].number) for each in (start, puzzle))
        if prefix != same or first is None or last is None:
            return False
        return abs(self._rank[puzzle] - self._rank[start] - (last - first)) <= _MAX_DRIFT

    def _by_near_fit(self) -> None:
        """Keys that were scanned twice, and misprinted ones. A key with a few wrong digits has a whole row right."""
        keys = self._free(self._keys)
        with_row: dict[tuple[int, str], list[int]] = {row: [] for key in keys for row in _rows(self._grids[key])}
        for puzzle in self._puzzles if keys else ():
            for row in filter(with_row.__contains__, _rows(self._grids[puzzle])):
                with_row[row].append(puzzle)
        for key in keys:
            grid = self._grids[key]
            alike = {puzzle for row in _rows(grid) for puzzle in with_row[row] if self._is_alike(key, puzzle)}
            wrong = {puzzle: len(self._differences(key, puzzle)) for puzzle in sorted(alike)}
            if near := [puzzle for puzzle in wrong if nearly_fits(wrong[puzzle], len(grid.solution))]:
                self._pair(key, min(near, key=lambda p: (wrong[p], p in self._key_of, self._distance(key, p))))

    def _by_order(self) -> None:
        """An unnumbered key that fits nothing goes to the free puzzle that its neighbours' positions imply."""
        anchors = sorted(self._puzzle_of)
        for key in self._free(self._keys):
            grid = self._grids[key]
            beside = [anchor for anchor in self._beside(key, anchors) if self._grids[anchor].source == grid.source]
            ranks = {self._rank[self._puzzle_of[anchor]] + self._rank[key] - self._rank[anchor] for anchor in beside}
            if len(ranks) == 1 and 0 <= (rank := ranks.pop()) < len(self._puzzles):
                puzzle = self._puzzles[rank]
                if (
                    self._is_free(puzzle)
                    and self._is_alike(key, puzzle)
                    and not (grid.number and self._grids[puzzle].number)
                ):
                    self._pair(key, puzzle)

    def _missing(self) -> list[int]:
        puzzles = Counter(self._grids[puzzle].source for puzzle in self._puzzles)
        keys = Counter(self._grids[puzzle].source for puzzle in self._key_of)
        books = {source for source in keys if keys[source] > 1 or puzzles[source] <= _MAX_PUZZLES_WITH_ONE_KEY}
        answers = {self._grids[key].solution for key in self._keys}
        grids = (
            (puzzle, self._grids[puzzle]) for puzzle in self._free(self._puzzles) if puzzle not in self._duplicates
        )
        return [
            puzzle
            for puzzle, grid in grids
            if grid.source in books and grid.is_known and (grid.number or grid.solution not in answers)
        ]

    def _keys_by_givens(self) -> dict[int, list[int]]:
        """The keys that have a puzzle's givens. Sets of keys are the bits of an integer, which avoids a loop."""
        answers = [self._grids[key].solution for key in reversed(self._keys)]

        @cache
        def having(length: int, index: int, digit: str) -> int:
            return int("0" + "".join("01"[len(each) == length and each[index] == digit] for each in answers), 2)

        fitting: dict[int, list[int]] = {}
        for puzzle in self._puzzles:
            if _odds(givens := self._grids[puzzle].givens) >= _ODDS_NEARBY:
                bits = -1
                for index, digit in enumerate(givens):
                    bits &= having(len(givens), index, digit) if digit in DIGITS else -1
                fitting[puzzle] = [self._keys[rank] for rank in _set_bits(bits)]
        return fitting

    def _solved_by(self, keys: Sequence[int]) -> dict[int, list[int]]:
        """The puzzles that each of these keys surely answers, if there are any."""
        wanted = {self._grids[key].solution for key in keys}
        puzzles = defaultdict(list)
        for puzzle in self._puzzles:
            grid = self._grids[puzzle]
            fitting = self._fitting.get(puzzle, ()) if _odds(grid.givens) >= _ODDS_ANYWHERE else ()
            for digits in wanted & {grid.solution, *(self._grids[key].solution for key in fitting)}:
                puzzles[digits].append(puzzle)
        return {key: puzzles[digits] for key in keys if (digits := self._grids[key].solution) in puzzles}

    def _nearest_pairs(self, group: Sequence[int]) -> list[int]:
        """As many keys as puzzles, in order. Those that are left out are the furthest from any partner."""
        left_out = group
        for closes in (True, False):  # A key follows its puzzle, or else comes before it.
            unpaired: list[int] = []
            for index in left_out:
                if self._grids[index].is_key == closes and unpaired and self._grids[unpaired[-1]].is_key != closes:
                    unpaired.pop()
                else:
                    unpaired.append(index)
            left_out = unpaired
        return sorted(set(group).difference(left_out))

    def _differences(self, key: int, puzzle: int) -> list[int]:
        right = self._grids[puzzle].solution or self._grids[puzzle].givens
        pairs = enumerate(zip(self._grids[key].solution, right, strict=False))
        return [index for index, (printed, digit) in pairs if digit not in (printed, EMPTY)]

    def _is_alike(self, key: int, puzzle: int) -> bool:
        return len(self._grids[puzzle].solution or self._grids[puzzle].givens) in (0, len(self._grids[key].solution))

    def _beside(self, key: int, anchors: Sequence[int]) -> Sequence[int]:
        at = bisect(anchors, key)
        return anchors[max(at - 1, 0) : at + 1]

    def _nearest(self, index: int, others: Sequence[int]) -> int:
        return min(others, key=lambda other: self._distance(index, other))

    def _distance(self, first: int, second: int) -> tuple[bool, int]:
        return self._grids[first].source != self._grids[second].source, abs(first - second)

    def _pair(self, key: int, puzzle: int) -> None:
        self._puzzle_of[key] = puzzle
        self._key_of.setdefault(puzzle, key)

    def _is_free(self, index: int) -> bool:
        return index not in self._puzzle_of and index not in self._key_of

    def _free(self, indexes: Sequence[int]) -> list[int]:
        return list(filter(self._is_free, indexes))


def _odds(givens: str) -> int:
    """Against a key having these givens by chance."""
    return int(min(math.isqrt(len(givens)), len(DIGITS)) ** sum(digit in DIGITS for digit in givens))


def _set_bits(bits: int) -> Iterator[int]:
    while bits:
        yield (place := bits.bit_length() - 1)
        bits ^= 1 << place


def _rows(grid: PrintedGrid) -> Iterator[tuple[int, str]]:
    width = grid.width or math.isqrt(len(grid.solution)) or 1
    return ((start, grid.solution[start : start + width]) for start in range(0, len(grid.solution), width))
