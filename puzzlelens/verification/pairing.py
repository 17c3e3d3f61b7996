"""Which transcribed puzzle belongs to which printed grid. Their order does not matter."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping

from puzzlelens.results import Result
from puzzlelens.verification.differences import broken_clues, facts_of, shape_of
from puzzlelens_solver.model import Puzzle, Solution

# Unrelated puzzles of one size share about a twentieth of their facts, and a careless transcription keeps most.
_LEAST_SHARED_FACTS = 0.3
# An unrelated grid has one digit in `size` right by chance, and obeys about as many of the clues.
_LEAST_AGREEMENT = 0.6


def pair_puzzles(printed: Mapping[int, Puzzle], transcribed: Mapping[int, Puzzle]) -> dict[int, int]:
    """Numbers of printed puzzles, each with that of its transcription."""
    ours, theirs = ({i: (shape_of(p), facts_of(p)) for i, p in side.items()} for side in (printed, transcribed))

    def likeness(i: int, j: int) -> float:
        (shape, facts), (other_shape, other_facts) = ours[i], theirs[j]
        return 2 * len(facts & other_facts) / max(1, len(facts) + len(other_facts)) if shape == other_shape else 0

    return _pair(ours, theirs, likeness, _LEAST_SHARED_FACTS)


def pair_keys(keys: Mapping[int, Solution], transcribed: Mapping[int, Result]) -> dict[int, int]:
    """Numbers of answer keys, each with that of the puzzle that it answers."""

    def likeness(i: int, j: int) -> float:
        key, puzzle, solution = keys[i], transcribed[j].puzzle, transcribed[j].solution
        if puzzle is None or puzzle.size != len(key):
            return 0
        same = sum(key[c.row][c.column] == solution[c.row][c.column] for c in puzzle.cells) if solution else 0
        if puzzle.constraints and transcribed[j].status == "solved":
            return same / puzzle.size**2  # Any grid obeys half of some clues, such as even cells, by chance.
        clues = len(puzzle.givens) + len(puzzle.clues)
        return max(same / puzzle.size**2, 1 - len(broken_clues(key, puzzle)) / max(1, clues))

    return _pair(keys, {j: result.solution for j, result in transcribed.items()}, likeness, _LEAST_AGREEMENT)


def _pair(
    left: Mapping[int, Hashable], right: Mapping[int, Hashable], likeness: Callable[[int, int], float], least: float
) -> dict[int, int]:
    """Equals first, which spares a whole book from being compared each with each; then the most alike first."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for j, value in right.items():
        waiting[value].append(j)
    pairs = {i: waiting[value].popleft() for i, value in left.items() if waiting[value]}
    free = {j for queue in waiting.values() for j in queue}
    scored = ((likeness(i, j), i, j) for i in left if i not in pairs for j in free)
    for _, i, j in sorted((-score, i, j) for score, i, j in scored if score >= least):
        if i not in pairs and j in free:
            pairs[i] = j
            free.remove(j)
    return pairs
