"""How far a reading can be trusted. One solution does not prove a reading, so the pixels have the last word."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import cast

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.exact.search import cage_is_possible
from puzzlelens_solver.model import Arrow, Cage, Constraint, Puzzle, Solution
from puzzlelens_solver.outcome import NOTHING, Doubt, Repair, Status
from puzzlelens_vision.groups import groups
from puzzlelens_vision.reconcile.choosing import Choice, Choices, choose
from puzzlelens_vision.reconcile.questions import (
    DEAREST_REPAIR,
    MOST_ANSWERS,
    SURE_REPAIR,
    Answer,
    Given,
    Printed,
    Question,
    with_clues,
)

CLOSE_CALL = 2.0  # a runner-up this near makes a clue unclear, where no solution vouches for it
MOST_FLAWS = 0.15  # of the questions; past that the picture is illegible, and solving it would only take long
MOST_MISPRINTS = 2  # more marks that no digits can make point to the reader, not the printer
MOST_REPAIRS = 0.25  # of the clues; past that the picture is a guess, however well it solves


@dataclass(frozen=True)
class Judgement:
    status: Status
    puzzle: Puzzle
    solution: Solution | None = None
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    count: int = 0  # of the solutions that were found, 2 at most. The status no longer tells once there is a doubt.

    def doubting(self, doubts: Iterable[Doubt]) -> Judgement:
        """The judgement with more doubts, which put what was clearly read up for review."""
        more = tuple(doubt for doubt in dict.fromkeys(doubts) if doubt not in self.doubts)
        if not more:
            return self
        status: Status = "review" if self.status in ("solved", "no-solution", "many-solutions") else self.status
        return replace(self, status=status, doubts=(*more, *self.doubts))


def decide(blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> Judgement:
    """The puzzle that `blank` becomes with an answer to each question, and its status."""
    tops = [question.answers[0] for question in questions]
    if sum(bool(answer.flaws) for answer in tops) > max(2, MOST_FLAWS * len(questions)):
        return Judgement("review", _puzzle(blank, tops), doubts=tuple(flaw for answer in tops for flaw in answer.flaws))
    try:
        choices = choose(blank, questions, deadline)
    except TimeLimitError:
        return Judgement("timeout", _puzzle(blank, tops))
    if not choices.found or _is_far_fetched(questions, choices.found[0]):
        return _as_seen(blank, questions, deadline).doubting(_gave_up(questions, choices))

    best, *rivals = choices.found
    pairs = list(zip(questions, best.answers, strict=True))
    puzzle = _puzzle(blank, best.answers)
    repairs = tuple(repair for question, answer in pairs for repair in _changes(question.seen, answer))
    judgement = Judgement("solved", puzzle, best.solutions[0], repairs, count=len(best.solutions))
    if len(best.solutions) > 1:
        judgement = replace(judgement, status="many-solutions", doubts=judge(puzzle, deadline).doubts)
    is_guesswork = len(repairs) > max(2, MOST_REPAIRS * sum(len(answer.clues) for answer in best.answers))
    doubts = [doubt for question, answer in pairs for doubt in _misgivings(question, answer, is_guesswork)]
    for rival in rivals:
        doubts += [doubt for pair in zip(best.answers, rival.answers, strict=True) for doubt in _either(*pair)]
    return judgement.doubting([*doubts, *_gave_up(questions, choices)])


def _is_far_fetched(questions: Sequence[Question], choice: Choice) -> bool:
    pairs = zip(questions, choice.answers, strict=True)
    return any(question.extra(answer) > DEAREST_REPAIR for question, answer in pairs)


def _misgivings(question: Question, answer: Answer, is_guesswork: bool) -> Iterator[Doubt]:
    """What speaks against an answer, although it solves."""
    yield from answer.flaws
    against_the_pixels = answer.cost - answer.oddity - (question.seen.cost - question.seen.oddity)
    if is_guesswork or max(question.extra(answer), against_the_pixels) > SURE_REPAIR:
        yield from _either(answer, question.seen)
    # A full list was cut short, perhaps just before a rival.
    if len(question.answers) == MOST_ANSWERS and question.answers[-1].cost < answer.cost + SURE_REPAIR:
        yield from _either(answer, next(other for other in question.answers if other is not answer))


def _as_seen(blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> Judgement:
    """No believable reading solves: a misprint if the print is clear, and otherwise a job for a person."""
    tops = [question.answers[0] for question in questions]
    puzzle = _puzzle(blank, tops)
    outcome = judge(puzzle, deadline)
    conflict = {cell for doubt in outcome.doubts for cell in doubt.cells}
    unclear = [doubt for doubt in _close_calls(questions, CLOSE_CALL) if not conflict.isdisjoint(doubt.cells)]
    flaws = [flaw for answer in tops for flaw in answer.flaws]
    if len(shaky := _close_calls(questions, SURE_REPAIR)) > max(2, MOST_FLAWS * len(questions)):
        unclear = shaky  # the picture is not clear enough to blame the printer
    impossible = [cage for cage in puzzle.cages if not cage_is_possible(cage, puzzle.size)]
    if len(impossible) > MOST_MISPRINTS:
        flaws += [
            Doubt(cage.cells[:1], f"{cage.mark} cannot be the mark of the cage at {cage.cells[0]}.")
            for cage in impossible
        ]
    count = {"solved": 1, "many-solutions": 2}.get(outcome.status, 0)
    return Judgement(outcome.status, puzzle, outcome.solution, (), outcome.doubts, count).doubting([*flaws, *unclear])


def _gave_up(questions: Sequence[Question], choices: Choices) -> list[Doubt]:
    if choices.is_complete:
        return []
    return _close_calls(questions, SURE_REPAIR) or [Doubt((), "Too many clues are unclear to weigh them all.")]


def _close_calls(questions: Sequence[Question], margin: float) -> list[Doubt]:
    close = [question for question in questions if question.margin < margin]
    return [doubt for question in close for doubt in _either(*question.answers[:2])]


def _puzzle(blank: Puzzle, answers: Iterable[Answer]) -> Puzzle:
    return with_clues(blank, [clue for answer in answers for clue in answer.clues])


def _changes(seen: Answer, taken: Answer) -> Iterator[Repair]:
    """Each place where two answers differ."""
    changed = sorted(seen.clues ^ taken.clues, key=lambda clue: clue.cells)
    for group in groups(
        changed, [(one, other) for one, other in combinations(changed, 2) if set(one.cells) & set(other.cells)]
    ):
        cells = sorted({cell for clue in group for cell in clue.cells})
        is_in_place = all(isinstance(clue, Given | Cage) and len(clue.cells) == len(cells) for clue in group)
        before, after = (_spelled(answer.clues.intersection(group), is_in_place) for answer in (seen, taken))
        yield Repair(tuple(cells[:1] if is_in_place else cells), before, after)


def _either(one: Answer, other: Answer) -> list[Doubt]:
    return [Doubt.between(change.cells, change.seen, change.taken) for change in _changes(one, other)]


def _spelled(clues: Collection[Printed], is_in_place: bool) -> str:
    def spell(clue: Printed) -> str:
        if isinstance(clue, Constraint):
            return clue.name()
        if isinstance(clue, Arrow):
            return f"{' '.join(clue.circle)} > {' '.join(clue.line)}"
        text = str(clue.digit) if isinstance(clue, Given) else cast(Cage, clue).mark
        return text if is_in_place else f"{text} in {' '.join(clue.cells)}"

    return ", ".join(sorted(map(spell, clues))) or NOTHING
