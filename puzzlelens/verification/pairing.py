"""Which transcribed puzzle belongs to which printed grid. Their order does not matter."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping

from puzzlelens.results import Result
from puzzlelens.symmetries import DIGITS, SYMMETRIES, UNTURNED, Symmetry, arrangements_of
from puzzlelens.verification.differences import broken_clues, facts_of, fits, shape_of
from puzzlelens_solver.model import Puzzle, Solution

# Unrelated puzzles of one size share about a twentieth of their facts, and a careless transcription keeps most.
_MIN_SHARED_FACTS = 0.3
_MIN_SHARED_IF_TURNED = 0.7  # More, since there are eight ways to be alike by chance.
# An unrelated grid has one digit in `size` right by chance, and obeys about as many of the clues.
_MIN_AGREEMENT = 0.6


def pair_puzzles(printed: Mapping[int, Puzzle], transcribed: Mapping[int, Puzzle]) -> dict[int, int]:
    """Numbers of printed puzzles, each with that of its transcription."""
    ours, theirs = ({i: (shape_of(p), facts_of(p)) for i, p in side.items()} for side in (printed, transcribed))

    def similarity(i: int, j: int) -> float:
        (shape, facts), (other_shape, other_facts) = ours[i], theirs[j]
        return _similarity(facts, other_facts) if shape == other_shape else 0

    pairs = _equals(ours, theirs)
    # A bug in a script can transpose a whole book, whose puzzles would then be paired by chance.
    turned = {i: _facts_by_symmetry(printed[i]) for i in ours if i not in pairs}
    taken = set(pairs.values())
    typed = {j: _facts_by_symmetry(transcribed[j])[UNTURNED] for j in theirs if j not in taken}
    for symmetry in SYMMETRIES[1:]:
        pairs |= (equals := _equals({i: turned[i][symmetry] for i in turned if i not in pairs}, typed))
        for j in equals.values():
            del typed[j]

    def best_similarity(i: int, j: int) -> float:
        best = max(_similarity(facts, typed[j]) for facts in turned[i].values())
        return max(similarity(i, j), best if best >= _MIN_SHARED_IF_TURNED else 0)

    return _with_most_alike(pairs, ours, theirs, best_similarity, _MIN_SHARED_FACTS)


def best_symmetry(printed: Puzzle, transcribed: Puzzle) -> tuple[Symmetry, bool]:
    """The symmetry that maps the print onto the transcription, and whether the two are then the same."""
    typed = _facts_by_symmetry(transcribed)[UNTURNED]
    scores = {symmetry: _similarity(facts, typed) for symmetry, facts in _facts_by_symmetry(printed).items()}
    best = max(scores, key=scores.__getitem__)
    return (best, scores[best] == 1) if scores[best] >= _MIN_SHARED_IF_TURNED else (UNTURNED, False)


def _facts_by_symmetry(puzzle: Puzzle) -> dict[Symmetry, frozenset[object]]:
    """Its givens and clues, under each symmetry."""
    return {
        symmetry: frozenset([*(given for given in enumerate(form.givens) if given[1] in DIGITS), *form.clues])
        for symmetry, form in arrangements_of(puzzle).items()
    }


def _similarity(facts: frozenset[object], others: frozenset[object]) -> float:
    return 2 * len(facts & others) / max(1, len(facts) + len(others))


def pair_keys(keys: Mapping[int, Solution], transcribed: Mapping[int, Result]) -> dict[int, int]:
    """Numbers of answer keys, each with that of the puzzle that it answers."""

    def similarity(i: int, j: int) -> float:
        key, puzzle, solution = keys[i], transcribed[j].puzzle, transcribed[j].solution
        if puzzle is None or not fits(key, puzzle):
            return 0
        same = sum(key[c.row][c.column] == solution[c.row][c.column] for c in puzzle.cells) if solution else 0
        if puzzle.constraints and transcribed[j].status == "solved":
            return same / len(puzzle.cells)  # Any grid obeys half of some clues, such as even cells, by chance.
        clues = len(puzzle.givens) + len(puzzle.clues)
        return max(same / len(puzzle.cells), 1 - len(broken_clues(key, puzzle)) / max(1, clues))

    solutions = {j: result.solution for j, result in transcribed.items()}
    return _with_most_alike(_equals(keys, solutions), keys, solutions, similarity, _MIN_AGREEMENT)


def _equals(left: Mapping[int, Hashable], right: Mapping[int, Hashable]) -> dict[int, int]:
    """Pairing equal ones first avoids comparing every pair in a book."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for j, value in right.items():
        waiting[value].append(j)
    return {i: waiting[value].popleft() for i, value in left.items() if waiting[value]}


def _with_most_alike(
    pairs: dict[int, int],
    left: Iterable[int],
    right: Iterable[int],
    similarity: Callable[[int, int], float],
    least: float,
) -> dict[int, int]:
    free = set(right).difference(pairs.values())
    scored = ((similarity(i, j), i, j) for i in left if i not in pairs for j in free)
    for _, i, j in sorted((-score, i, j) for score, i, j in scored if score >= least):
        if i not in pairs and j in free:
            pairs[i] = j
            free.remove(j)
    return pairs
