"""A smallest set of clues that cannot all be right.

Clues are dropped one by one while the rest still conflict. That leaves a minimal set, though a smaller one may
exist. Any full grid breaks a clue of every conflict, so a smallest one is a hitting set of the clues that grids break.
"""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from puzzlelens_solver.candidates.board import Mask, board_of, members, union
from puzzlelens_solver.candidates.fillings import UndecidedError
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.problem import problem_of
from puzzlelens_solver.exact.search import Search
from puzzlelens_solver.model import Cage, Clue, Puzzle
from puzzlelens_solver.parts import House, Part

# In the search's units, of about a microsecond.
QUICK_WORK = 5_000  # for one set of clues
PROOF_WORK = 600_000  # for looking for a smaller set, in all
PICK_WORK = 3
# For each of the few sets that our own search cannot settle.
SAT_ROUNDS = 5
MAX_HARD_SETS = 12

ClueSet = int  # a bit for each clue


class Conflict(NamedTuple):
    """A given is represented as a cage of one cell. Each of the `suspects` could be the puzzle's only misprint.

    Regions are assumed to be right, as boxes are. If they alone leave no solution, there are no `clues`.
    """

    clues: tuple[Clue, ...]
    suspects: tuple[Clue, ...]


def smallest_conflict(puzzle: Puzzle, deadline: Deadline) -> Conflict:
    """For a puzzle with no solution. If the work allowed or the time runs out, the smallest found so far."""
    conflicts = _ConflictSearch(puzzle, deadline)
    with suppress(UndecidedError, TimeLimitError):
        conflicts.drop_spare_clues()
        conflicts.find_suspects()
        conflicts.find_smaller()
    return Conflict(conflicts.printed(conflicts.conflict), conflicts.printed(conflicts.suspects))


class _ConflictSearch:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.grid, self.deadline = puzzle.grid, deadline
        givens = [Cage((cell,), "=", digit) for cell, digit in puzzle.givens.items()]
        self.regions: list[Part] = []
        self.clues: list[Clue] = []
        self.parts: list[list[Part]] = []  # of each clue, as they are in the whole puzzle
        regions = puzzle.regions
        for clue in (*givens, *puzzle.clues):
            parts = list(clue.parts(puzzle))
            if any(isinstance(part, House) and part.cells in regions for part in parts):
                self.regions += parts
            else:
                self.clues.append(clue)
                self.parts.append(parts)
        self.conflict = self.every_clue = (1 << len(self.clues)) - 1
        self.suspects = 0
        self.broken_sets: list[ClueSet] = []  # each holds a clue of every conflict
        self.work_left, self.hard_sets_left = PROOF_WORK, MAX_HARD_SETS

    def printed(self, chosen: ClueSet) -> tuple[Clue, ...]:
        return tuple(self.clues[number] for number in members(chosen))

    def drop_spare_clues(self) -> None:
        # The quick pass drops most clues, so that the thorough one has few to test.
        needed = 0
        for thorough in (False, True):
            for number in members(self.conflict & ~needed):
                with suppress(UndecidedError):
                    if self._broken(self.conflict ^ 1 << number, thorough=thorough) is None:
                        self.conflict ^= 1 << number
                    else:
                        needed |= 1 << number

    def find_suspects(self) -> None:
        for number in members(self.conflict):
            with suppress(UndecidedError):
                if self._broken(self.every_clue ^ 1 << number, thorough=False):
                    self.suspects |= 1 << number
                    self.broken_sets.append(1 << number)

    def find_smaller(self) -> None:
        # Where no one clue is to blame there are several faults, and the very smallest conflict is little help.
        self.work_left, size = PROOF_WORK if self.suspects else PROOF_WORK // 10, 1
        while size < self.conflict.bit_count():
            chosen = self._hitting_set(sorted(self.broken_sets, key=int.bit_count), size)
            if chosen is None:
                size += 1
            elif (broken := self._broken(chosen, thorough=True)) is None:
                self.conflict = chosen
            else:
                self.broken_sets.append(self._fewest_broken(broken))

    def _hitting_set(self, sets: list[ClueSet], size: int, barred: ClueSet = 0) -> ClueSet | None:
        """At most `size` clues, with one from each of the sets."""
        if not sets:
            return 0
        self.work_left -= PICK_WORK + len(sets) // 10
        if self.work_left < 0:
            raise UndecidedError
        for number in members(sets[0] & ~barred if size else 0):
            barred |= 1 << number
            others = self._hitting_set([each for each in sets if not each >> number & 1], size - 1, barred)
            if others is not None:
                return others | 1 << number
        return None

    def _fewest_broken(self, broken: ClueSet) -> ClueSet:
        """The fewer clues a grid breaks, the more it says about where a conflict is."""
        for number in members(broken):
            if broken >> number & 1:
                with suppress(UndecidedError):
                    broken = self._broken(self.every_clue ^ broken | 1 << number, thorough=False) or broken
        return broken

    def _broken(self, chosen: ClueSet, *, thorough: bool) -> ClueSet | None:
        """The clues that some grid breaks while it obeys the chosen ones, or None if no grid does."""
        grids = self._grids(chosen, thorough=thorough)
        if not grids:
            return None
        board = board_of(self.grid)
        digit = {name: board.digit_set(grids[0], cell).bit_length() for cell, name in enumerate(board.names)}
        return union(
            1 << number
            for number in members(self.every_clue ^ chosen)
            if not all(part.accepts([digit[cell] for cell in part.cells]) for part in self.parts[number])
        )

    def _grids(self, chosen: ClueSet, *, thorough: bool) -> list[Mask]:
        chosen_parts = [part for number in members(chosen) for part in self.parts[number]]
        board, parts = problem_of(self.grid, self.regions + chosen_parts)
        work = QUICK_WORK * (20 if thorough else 1)
        search = Search(board, parts, work, self.deadline)
        try:
            return search.run(board.everything, 1)
        except UndecidedError:
            if not thorough or not self.hard_sets_left:
                raise
            from puzzlelens_solver.exact import sat

            self.hard_sets_left -= 1
            return sat.solutions(board, parts, board.everything, 1, self.deadline, SAT_ROUNDS)
        finally:
            self.work_left -= work - search.work_left
