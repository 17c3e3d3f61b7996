"""The exact solver: propagation and backtracking, and a SAT solver for the few puzzles on which that is slow."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from puzzlelens_solver.candidates.board import Board, Mask, board_of
from puzzlelens_solver.candidates.fillings import Fillings, UndecidedError
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.problem import Problem, problem_of
from puzzlelens_solver.model import Cage, Cell, Grid, Puzzle, Solution
from puzzlelens_solver.parts import Scan

# Work is counted, not timed, so that a puzzle has the same answer on every run. The unit is one look at a small part.
OWN_WORK = 300_000
GUESS_WORK = 20
LARGE_PART_WORK = 15  # for each of its cells
SCAN_WORK = 60  # likewise; a scan has many more states than a sum
USUAL_CANDIDATES = 9**3  # On a larger grid each unit takes longer, and the SAT solver's start matters less.


def solutions(puzzle: Puzzle, limit: int = 2, deadline: Deadline = NEVER, *, within: Mask = -1) -> list[Solution]:
    """Up to `limit` solutions that use only candidates `within`. Raises TimeLimitError."""
    return solutions_and_work(puzzle, limit, deadline, within)[0]


def solutions_and_work(puzzle: Puzzle, limit: int, deadline: Deadline, within: Mask = -1) -> tuple[list[Solution], int]:
    """With the work that our own search took, for a caller that solves many puzzles on one budget."""
    problem = problem_of(puzzle.grid, puzzle.parts)
    board = problem.board
    found, work = _solve(problem, board.fixing(board.mask(puzzle.givens)) & within, limit, deadline)
    return [board.solution(mask) for mask in found], work


def open_cells(puzzle: Puzzle, solution: Solution, deadline: Deadline = NEVER) -> tuple[Cell, ...]:
    """The cells in which some other solution differs. Any that the time limit leaves undecided count as open."""
    problem = problem_of(puzzle.grid, puzzle.parts)
    board = problem.board
    digits = board.mask({cell: solution[cell.row][cell.column] for cell in puzzle.cells})
    fixed = board.mask(puzzle.givens)
    undecided = digits & ~fixed
    with suppress(TimeLimitError):
        while undecided:
            candidate = undecided & -undecided
            others, _ = _solve(problem, board.fixing(fixed) ^ candidate, 1, deadline)
            if others:
                undecided &= others[0]
            else:
                fixed, undecided = fixed | candidate, undecided ^ candidate
    return tuple(board.names[cell] for cell in board.cells_of(digits & ~fixed))


def _solve(problem: Problem, candidates: Mask, limit: int, deadline: Deadline) -> tuple[list[Mask], int]:
    scale = max(1, problem.board.everything.bit_count() / USUAL_CANDIDATES)
    search = Search(*problem, allowed := int(OWN_WORK / scale**2), deadline)
    try:
        found = search.run(candidates, limit)
    except UndecidedError:
        from puzzlelens_solver.exact import sat

        found = sat.solutions(*problem, candidates, limit, deadline)
    return found, allowed - search.work_left


@lru_cache(maxsize=4096)
def cage_is_possible(cage: Cage, size: int) -> bool:
    """Whether digits that differ along lines can make the mark. A cage too large to decide counts as possible."""
    return Fillings(cage.tally, board_of(Grid(size)), max_fillings=0).is_possible


class Search:
    """Depth-first search that branches on the cell with the fewest candidates for its failures (dom/wdeg)."""

    def __init__(self, board: Board, parts: Sequence[Fillings], work: int, deadline: Deadline = NEVER) -> None:
        self.board, self.work_left, self.deadline = board, work, deadline
        self._small = [part for part in parts if part.is_small]
        self._large = [part for part in parts if not part.is_small]
        self._failures = [1.0] * len(board.cells)
        for part in parts:
            for cell in part.cells:
                self._failures[cell] += 2

    def run(self, candidates: Mask, limit: int) -> list[Mask]:
        """Up to `limit` solutions. Raises UndecidedError when the work runs out."""
        found: list[Mask] = []
        stack = [(candidates, 0, -1)] if all(part.is_possible for part in self._large) else []
        while stack and len(found) < limit:
            self.deadline.check()
            self.work_left -= GUESS_WORK
            if self.work_left < 0:
                raise UndecidedError
            candidates, placed = self._propagate(*stack.pop())
            if candidates != placed:
                guess = self._guess(candidates, placed)
                stack.append((candidates ^ 1 << guess, placed, candidates))
                stack.append((candidates & self.board.leaves[guess], placed | 1 << guess, candidates))
            elif candidates:
                found.append(candidates)
        return found

    def _propagate(self, candidates: Mask, placed: Mask, before: Mask) -> tuple[Mask, Mask]:
        """Propagate what has changed since `before`. A contradiction gives no candidates."""
        board, leaves, bits = self.board, self.board.leaves, self.board.bits
        before_large = before
        while True:
            if lost := board.empty_cells(candidates):
                return self._fail_at(board.cells_of(lost))
            singles = board.alone(candidates) & ~placed
            if not singles and self._small and candidates != before:
                changed, before = candidates ^ before, candidates
                for part in self._small:
                    if changed & part.mask:
                        self.work_left -= 1
                        candidates &= part.leaves(candidates)
                        if not candidates:
                            return self._fail_at(part.cells)
                continue
            if not singles:
                singles, lost = board.hidden_singles(candidates)
                if lost:
                    return self._fail_at(board.cells_of(lost & before_large))
                singles &= ~placed
            if singles:
                placed |= singles
                while singles:
                    single = singles.bit_length() - 1
                    singles ^= bits[single]
                    candidates &= leaves[single]
                continue
            changed, before_large = candidates ^ before_large, candidates
            for part in self._large:
                if changed & part.mask:
                    self.deadline.check()
                    self.work_left -= (SCAN_WORK if isinstance(part.part, Scan) else LARGE_PART_WORK) * len(part.cells)
                    candidates &= part.leaves(candidates)
                    if not candidates & part.mask:
                        return self._fail_at(part.cells)
            if candidates == before_large:
                return candidates, placed

    def _fail_at(self, cells: Sequence[int]) -> tuple[Mask, Mask]:
        for cell in cells:
            self._failures[cell] += 1
        return 0, 0

    def _guess(self, candidates: Mask, placed: Mask) -> int:
        best, best_score = 0, 0.0
        open_candidates = candidates ^ placed
        for in_cell, failures in zip(self.board.in_cell, self._failures, strict=True):
            if failures <= 2 * best_score:  # An open cell has at least two candidates.
                continue
            if (own := open_candidates & in_cell) and (score := failures / own.bit_count()) > best_score:
                best, best_score = own, score
        return best.bit_length() - 1
