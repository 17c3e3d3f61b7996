"""How far a reading can be trusted. One solution does not prove a reading, so the pixels have the last word."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.judge import judge
from puzzlelens_solver.model import Arrow, Cage, Cell, Puzzle, Solution
from puzzlelens_solver.outcome import Doubt, Repair, Status
from puzzlelens_solver.search import cage_is_possible
from puzzlelens_vision.reconcile.choosing import Choices, choose
from puzzlelens_vision.reconcile.questions import DEAREST_REPAIR, SURE_REPAIR, Answer, Clue, Question, with_clues

CLOSE_CALL = 2.0  # a runner-up this near makes a clue unclear, where no solution vouches for it
MOST_FLAWS = 0.15  # of the questions; past that the picture is illegible, and solving it would only take long
MOST_MISPRINTS = 2  # more marks that no digits can make point to the reader, not the printer
MOST_REPAIRS = 0.25  # of the questions; past that the picture is a guess, however well it solves


@dataclass(frozen=True)
class Verdict:
    status: Status
    puzzle: Puzzle
    solution: Solution | None = None
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    def doubting(self, doubts: Iterable[Doubt]) -> Verdict:
        """The verdict with more doubts, which put what was clearly read up for review."""
        more = tuple(doubt for doubt in dict.fromkeys(doubts) if doubt not in self.doubts)
        if not more:
            return self
        status: Status = "review" if self.status in ("solved", "no-solution", "many-solutions") else self.status
        return replace(self, status=status, doubts=(*more, *self.doubts))


def decide(blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> Verdict:
    """The puzzle that `blank` becomes with an answer to each question, and its status."""
    tops = [question.answers[0] for question in questions]
    if sum(bool(answer.flaws) for answer in tops) > max(2, MOST_FLAWS * len(questions)):
        return Verdict("review", _puzzle(blank, tops), doubts=tuple(flaw for answer in tops for flaw in answer.flaws))
    try:
        choices = choose(blank, questions, deadline)
    except TimeLimitError:
        return Verdict("timeout", _puzzle(blank, tops))
    if not choices.found:
        return _as_seen(blank, questions, deadline).doubting(_gave_up(questions, choices))
    best, *rivals = choices.found
    pairs = list(zip(questions, best.answers, strict=True))
    if any(question.extra(answer) > DEAREST_REPAIR for question, answer in pairs):
        return _as_seen(blank, questions, deadline)

    puzzle = _puzzle(blank, best.answers)
    repairs = tuple(_repair(question.seen, answer) for question, answer in pairs if answer.clues != question.seen.clues)
    verdict = Verdict("solved", puzzle, best.solutions[0], repairs)
    doubts = [flaw for answer in best.answers for flaw in answer.flaws]
    if len(best.solutions) > 1:
        verdict = replace(verdict, status="many-solutions", doubts=judge(puzzle, deadline).doubts)
    too_many = len(repairs) > max(2, MOST_REPAIRS * len(questions))
    for question, answer in pairs:
        against_the_pixels = answer.cost - answer.oddity - (question.seen.cost - question.seen.oddity)
        if answer.clues != question.seen.clues and (
            too_many or max(question.extra(answer), against_the_pixels) > SURE_REPAIR
        ):
            doubts.append(_either(answer, question.seen))
    for rival in rivals:
        doubts += [
            _either(one, other) for one, other in zip(best.answers, rival.answers, strict=True) if one is not other
        ]
    return verdict.doubting([*doubts, *_gave_up(questions, choices)])


def _as_seen(blank: Puzzle, questions: Sequence[Question], deadline: Deadline) -> Verdict:
    """No believable reading solves: a misprint if the print is clear, and otherwise a job for a person."""
    tops = [question.answers[0] for question in questions]
    puzzle = _puzzle(blank, tops)
    outcome = judge(puzzle, deadline)
    conflict = {cell for doubt in outcome.doubts for cell in doubt.cells}
    unclear = [doubt for doubt in _close_calls(questions, CLOSE_CALL) if not conflict.isdisjoint(doubt.cells)]
    flaws = [flaw for answer in tops for flaw in answer.flaws]
    impossible = [cage for cage in puzzle.cages if not cage_is_possible(cage, puzzle.size)]
    if len(impossible) > MOST_MISPRINTS:
        flaws += [
            Doubt(cage.cells[:1], f"{cage.mark} cannot be the mark of the cage at {cage.cells[0]}.")
            for cage in impossible
        ]
    return Verdict(outcome.status, puzzle, outcome.solution, (), outcome.doubts).doubting([*flaws, *unclear])


def _gave_up(questions: Sequence[Question], choices: Choices) -> list[Doubt]:
    if choices.is_complete:
        return []
    return _close_calls(questions, SURE_REPAIR) or [Doubt((), "Too many clues are unclear to weigh them all.")]


def _close_calls(questions: Sequence[Question], margin: float) -> list[Doubt]:
    return [
        _either(*question.answers[:2])
        for question in questions
        if len(question.answers) > 1 and question.extra(question.answers[1]) < margin
    ]


def _puzzle(blank: Puzzle, answers: Iterable[Answer]) -> Puzzle:
    return with_clues(blank, [clue for answer in answers for clue in answer.clues])


def _repair(seen: Answer, taken: Answer) -> Repair:
    before, after = seen.clues - taken.clues, taken.clues - seen.clues
    shapes = {clue.cells for clue in before | after}
    is_in_place = len(shapes) == 1 and not any(isinstance(clue, Arrow) for clue in before | after)
    cells: Collection[Cell] = shapes.pop()[:1] if is_in_place else {cell for shape in shapes for cell in shape}
    return Repair(tuple(sorted(cells)), _spelled(before, is_in_place), _spelled(after, is_in_place))


def _either(one: Answer, other: Answer) -> Doubt:
    difference = _repair(one, other)
    return Doubt(difference.cells, f"{difference.seen} or {difference.taken}")


def _spelled(clues: Collection[Clue], is_in_place: bool) -> str:
    def spell(clue: Clue) -> str:
        if isinstance(clue, Arrow):
            return f"{' '.join(clue.circle)} > {' '.join(clue.line)}"
        text = clue.mark if isinstance(clue, Cage) else str(clue.digit)
        return text if is_in_place else f"{text} in {' '.join(clue.cells)}"

    return ", ".join(sorted(map(spell, clues))) or "nothing"
