"""From a search to a draft, with a finding for each other reading. One solution does not prove a reading."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.outcome import Doubt, Repair
from puzzlelens_vision.findings import Draft, Finding, Margin
from puzzlelens_vision.reconcile.clues.cages import HABIT, may_be_made
from puzzlelens_vision.reconcile.differences import changes, doubts_between
from puzzlelens_vision.reconcile.questions import (
    MAX_ANSWERS,
    MAX_REPAIR_COST,
    Answer,
    Interpretation,
    Question,
    clues_of,
)
from puzzlelens_vision.reconcile.search import ROUNDING, Budget, Choice, search

MAX_FLAWS = 0.15  # of the questions; past that the picture is illegible, and solving it would only take long
MAX_REPAIRS = 0.25  # of the clues; past that the reading is a guess, however well it solves
USUAL_CLUES = 30
SMALL_PUZZLE = 2.0  # the power of the count of clues by which the odds of a misprint fall
MAX_MISPRINTS = 2  # more marks that no digits can make point to the reader, not the printer

TIME_LIMIT = Finding(Doubt((), "The time limit ran out before the puzzle was solved.", "time-limit"))
GAVE_UP = Finding(Doubt((), "Too many clues are unclear to weigh them all.", "poor-copy"), odds=0)
OTHER_KIND = Doubt((), "The grid also solves as another kind of puzzle.", "unclear-kind")
MISSING_RULE = Finding(Doubt((), "A rule may be missing; look for one beside the grid.", "missing-rule"))


def decide(interpretations: Sequence[Interpretation], budget: Budget) -> Draft:
    """The likeliest puzzle: the cheapest that has a solution, unless that goes against clear print."""
    legible = [interpretation for interpretation in interpretations if is_legible(interpretation)]
    if not legible:
        return unsolved(interpretations)
    try:
        found = search(legible, budget)
    except TimeLimitError:
        return unsolved(legible).adding([TIME_LIMIT])
    seen = found.as_seen[0]
    best = next((choice for choice in found.choices[:1] if _is_believable(choice, seen)), seen)
    puzzle, hypothesis = best.puzzle, best.interpretation.hypothesis
    findings = [*hypothesis.findings, *_flaws(best.answers), *[GAVE_UP] * (not found.is_complete)]
    misprints = (
        other for other in found.as_seen if not other.solutions and other.interpretation is not best.interpretation
    )
    for rival in (*found.choices, *misprints):
        findings += _shared(_either(best, rival), best.cost - rival.cost, "rival" if best.solutions else "mend")
    repaired = [[*changes(question.seen.clues, answer.clues, puzzle.grid)] for question, answer in best.pairs]
    repairs = tuple(repair for own in repaired for repair in own)
    odd = _one_offs(repairs)
    for (question, answer), own in zip(best.pairs, repaired, strict=True):
        ceiling = 0 if own and odd.isdisjoint(own) else math.inf
        findings += _runners_up(question, answer, puzzle, bool(best.solutions), ceiling)
    if not best.solutions:
        findings += _impossible_marks(puzzle)
    if len(odd) > max(2, MAX_REPAIRS * len(clues_of(best.answers))):
        findings += [Finding(repair.doubt) for repair in repairs]
    return Draft(puzzle, best.solutions, tuple(findings), repairs)


def unsolved(interpretations: Sequence[Interpretation]) -> Draft:
    """The likeliest reading by the pixels alone."""
    interpretation = min(interpretations, key=lambda each: each.hypothesis.cost)
    return Draft(
        interpretation.as_seen, findings=(*interpretation.hypothesis.findings, *_flaws(interpretation.hypothesis.tops))
    )


def is_legible(interpretation: Interpretation) -> bool:
    tops = interpretation.hypothesis.tops
    return sum(bool(answer.flaws) for answer in tops) <= max(2, MAX_FLAWS * len(tops))


def diagnosed(draft: Draft, deadline: Deadline) -> Draft:
    """With the clues that conflict, or the cells that are open. That is slow, so it is for the final draft only."""
    if draft.puzzle is None or draft.solutions is None or draft.is_unique or draft.is_refused:
        return draft
    illegible = sum(finding.doubt.cause == "illegible-clue" for finding in draft.findings)
    if not draft.solutions and illegible > MAX_MISPRINTS:  # the conflict would be among misread clues
        return draft
    outcome = judge(draft.puzzle, deadline)
    if not outcome.doubts:
        return replace(draft, solutions=None).adding([TIME_LIMIT])
    draft = replace(draft, open=outcome.open)
    if may_lack_clues(draft) and draft.is_ambiguous:
        return draft
    has_cages = draft.puzzle and draft.puzzle.cages
    may_lack_a_rule = draft.is_ambiguous and not has_cages and not draft.has("illegible-clue")
    return draft.adding([*map(Finding, outcome.doubts), *[MISSING_RULE] * may_lack_a_rule])


def may_lack_clues(draft: Draft) -> bool:
    """Whether the picture may have lost clues. Then several solutions say nothing about the puzzle's rules."""
    return draft.has("hidden-cell", "glare", "poor-copy", "misprint")


def _is_believable(choice: Choice, as_seen: Choice) -> bool:
    """Whether it is likelier than a misprint. Several cheap repairs may be, though their sum is large."""
    extras = [question.extra(answer) for question, answer in choice.pairs]
    return max(extras, default=0) <= MAX_REPAIR_COST and choice.cost - sum(extras) <= as_seen.cost + ROUNDING


def _one_offs(repairs: Sequence[Repair]) -> set[Repair]:
    """A typeface's + may look like ÷ all over a grid. Then the picture cannot tell the two apart, in any one mark."""

    def confusion(repair: Repair) -> Hashable:
        if len(repair.seen) != len(repair.taken):
            return repair
        return frozenset(pair for pair in zip(repair.seen, repair.taken, strict=True) if pair[0] != pair[1])

    counts = Counter(map(confusion, repairs))
    # Two wrong targets may make up for one misprint, so it takes more of those.
    fewest = {repair: HABIT if repair.seen[:-1] != repair.taken[:-1] else 2 for repair in repairs}
    return {repair for repair in repairs if counts[confusion(repair)] < fewest[repair]}


def _flaws(answers: Iterable[Answer]) -> list[Finding]:
    return [Finding(flaw) for answer in answers for flaw in answer.flaws]


def _either(best: Choice, rival: Choice) -> list[Doubt]:
    if best.interpretation.blank.grid != rival.interpretation.blank.grid:
        return [OTHER_KIND]
    both = [(choice.interpretation, choice.answers) for choice in (best, rival)]
    one, other = (clues_of(answers).union(interpretation.blank.clues) for interpretation, answers in both)
    entries = {cell for interpretation, _ in both for cell in interpretation.hypothesis.entries}
    entries |= {cell for _, answers in both for answer in answers for cell in answer.entries}
    return doubts_between(one, other, best.interpretation.blank.grid, entries)


def _runners_up(
    question: Question, taken: Answer, puzzle: Puzzle, is_checked: bool, ceiling: float
) -> Iterator[Finding]:
    """The solution chose between the answers, or bore the top one out. But a misprint would have no solution.

    The pixels' log odds for the other answer count up to the `ceiling`.
    """
    if len(question.answers) == 1 and question.seen is taken:
        return
    other = next(answer for answer in (question.seen, *question.answers) if answer is not taken)
    odds = taken.cost - other.cost
    doubts = doubts_between(taken.clues, other.clues, puzzle.grid, {*taken.entries, *other.entries})
    if is_checked:
        # A misprint may well be unusual. In a small puzzle each clue is likelier to be it, and more repairs solve.
        smallness = SMALL_PUZZLE * math.log(USUAL_CLUES / max(len(puzzle.givens) + len(puzzle.clues), 1))
        odds = min(max(odds, odds - taken.oddity + other.oddity), ceiling) + smallness
        is_in_place = {clue.cells for clue in taken.clues} == {clue.cells for clue in other.clues}
        yield from _shared(doubts, odds, "misprint" if is_in_place else "misdrawn")
    else:
        yield from _shared(doubts, odds, "unchecked")
    if len(question.answers) == MAX_ANSWERS:  # the list was cut short, perhaps just before a rival
        yield from _shared(doubts, taken.cost - question.answers[-1].cost, "unchecked")


def _shared(doubts: Sequence[Doubt], odds: float, margin: Margin) -> list[Finding]:
    """One other reading may differ in several places, which share its odds."""
    return [Finding(doubt, odds - math.log(len(doubts)), margin) for doubt in doubts]


def _impossible_marks(puzzle: Puzzle) -> list[Finding]:
    impossible = [cage for cage in puzzle.cages if not may_be_made(cage, puzzle.size)]
    return [
        Finding(
            Doubt(cage.cells[:1], f"{cage.mark} cannot be the mark of the cage at {cage.cells[0]}.", "illegible-clue")
        )
        for cage in impossible * (len(impossible) > MAX_MISPRINTS)
    ]
