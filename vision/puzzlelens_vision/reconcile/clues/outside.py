"""Numbers around a grid. Arrows make them a Little Killer's; otherwise the text, or a guess, says what they mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from puzzlelens_solver.clues import CONSTRAINTS, constraint
from puzzlelens_solver.model import Clue
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.findings import Finding
from puzzlelens_vision.recognition.outside import MIN_OUTSIDE_CLUES, WAYS, Number, numbers_around
from puzzlelens_vision.reconcile.printed import Print
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Hypothesis, Question

MEANINGS = ("skyscraper", "sandwich", "x-sum")  # of a number with no arrow
DIAGONAL = "little-killer"
NO_CLUES = 1.0  # the cost of numbers that mean none of these
COINCIDENCE = 2.0  # a smudge, or part of a caption, seldom reads as the very number that the solution has there
OUT_OF_RANGE = 4.0  # the cost of a number that no line can make; a clear one is still reported as printed
UNREAD = 6.0  # the cost of one clue that is unlike the others
MAX_SIZE_IN_ORDER = 5  # up to it, real clues may happen to run 1, 2, 3 and look like labels


def read(grid: Print, found: Sequence[Clue]) -> list[Hypothesis]:
    """A hypothesis for each meaning that the numbers may have."""
    named = [meaning for meaning in MEANINGS if meaning in grid.rules]
    size, is_expected = grid.blank.size, bool(named) or DIAGONAL in grid.rules
    numbers = numbers_around(grid.evidence, is_expected)
    if not is_expected or size > MAX_SIZE_IN_ORDER:
        numbers = [number for number in numbers if not number.is_label]
    clear = [number for number in numbers if number.is_clear]
    if len(clear) < (1 if is_expected else MIN_OUTSIDE_CLUES):
        return [Hypothesis()]
    if 2 * sum(number.has_arrow for number in clear) > len(clear):
        return [_meaning(DIAGONAL, numbers, size)]
    if named:
        return [_meaning(meaning, numbers, size) for meaning in named]
    fitting = [meaning for meaning in MEANINGS if _can_be(meaning, clear, size)]
    return [*(_meaning(meaning, numbers, size) + _guess(meaning) for meaning in fitting), Hypothesis(NO_CLUES)]


def _can_be(meaning: str, numbers: Sequence[Number], size: int) -> bool:
    """Whether nearly all the numbers are in that meaning's range, which spares the solver a search."""
    return sum(not _is_in_range(next(iter(number.totals)), meaning, size) for number in numbers) <= 1


def _is_in_range(total: int, meaning: str, size: int) -> bool:
    whole = size * (size + 1) // 2
    ranges = {"skyscraper": (1, size), "sandwich": (0, whole - 1 - size), "x-sum": (1, whole), DIAGONAL: (1, size**2)}
    return ranges[meaning][0] <= total <= ranges[meaning][1]


def _guess(meaning: str) -> Hypothesis:
    message = f"The numbers around the grid were taken as {CONSTRAINTS[meaning].family}."
    return Hypothesis(findings=(Finding(Doubt((), message, "guessed-rule", rule=meaning)),))


def _meaning(meaning: str, numbers: Sequence[Number], size: int) -> Hypothesis:
    return Hypothesis(questions=tuple(Question.of(_answers(meaning, number, size)) for number in numbers))


def _answers(meaning: str, number: Number, size: int) -> Iterator[Answer]:
    yield Answer(frozenset(), COINCIDENCE - number.nothing, oddity=COINCIDENCE)
    lines = {kind: line for kind, line in number.lines.items() if bool(WAYS[kind]) == (meaning == DIAGONAL)}
    for kind, line in lines.items():
        for total, chance in number.totals.items():
            if (cost := -number.kinds[kind] - chance) < 2 * PLAUSIBLE and (total or meaning == "sandwich"):
                oddity = OUT_OF_RANGE * (not _is_in_range(total, meaning, size))
                yield Answer(frozenset([constraint(meaning, line, total)]), cost + oddity, oddity=oddity)
    others = [chance for kind, chance in number.kinds.items() if kind not in lines]
    flaw = Doubt((number.beside,), f"The clue outside the grid by {number.beside} could not be read.", "illegible-clue")
    unread = number.unread if meaning == "sandwich" else np.logaddexp(number.unread, number.totals.get(0, -np.inf))
    yield Answer(
        frozenset(), UNREAD - float(np.logaddexp.reduce([*others, unread + max(number.kinds.values())])), (flaw,)
    )
