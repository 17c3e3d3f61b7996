"""Questions about a Killer: which cells do its outlines, or its tints, join into cages, and what are their totals?"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import itemgetter, lt

import numpy as np

from puzzlelens_solver.candidates.arithmetic import digit_sets
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.groups import Cells
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition.channels import SIDES
from puzzlelens_vision.recognition.edges import WORTH_A_LOOK, both_sides
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.tints import Tints
from puzzlelens_vision.reconcile.clues.cages import HABIT, ILLEGIBLE, NO_MARK
from puzzlelens_vision.reconcile.clues.totals import read_totals, with_hidden_figure, with_unread
from puzzlelens_vision.reconcile.layouts import best_shift, layout_questions, likeliest_cages
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Question, cost_of, top_clues

NO_TOTAL = 2.0  # the cost of a cage without a total, where cages do not cover the grid
ONLY_BARE_CAGE = 5.0  # the same, where every other cage has one
COVERED = 0.9  # the share of the outlines that have another beside them, where cages cover the grid
CAGED = 0.75  # the least share of the totals that have a cage each
TOTALLED = 0.75  # the least share of the patches of colour that have a total, where they cover the grid
MIN_SIDES = 3  # of a cage of two cells in a corner
PLAIN = 4.0  # log odds of an outline


def killer_questions(evidence: Evidence, fences: Mapping[CellPair, float], tints: Tints) -> list[Question]:
    """`fences` are the log odds of an outline in each cell along its edge with each neighbour."""
    # The cell network may only suspect small totals. In a game, the total network would take notes for more of them.
    is_suspected = np.sum(evidence.inside("mark") > WORTH_A_LOOK) >= HABIT and not evidence.is_played
    marks = read_totals(evidence)[1] if is_suspected else evidence.odds("mark")
    marked = {cell for cell, odds in marks.items() if odds > 0}
    outlined = _by_outline(evidence, _levelled(fences, marked, evidence.size), marked)

    def misfit(questions: list[Question]) -> tuple[int, float]:
        tops = [question.answers[0] for question in questions]
        return sum(_count_faults(top, evidence.digit_count) for top in tops), sum(top.cost for top in tops)

    if marked and (not outlined or any(misfit(outlined))) and (cages := _by_tint(evidence, tints, marked)):
        return min(filter(None, (outlined, cages.questions())), key=misfit, default=[])
    return outlined


def _count_faults(answer: Answer, size: int) -> int:
    """Its flaws, and its totals that no digits make. Those are more often a misread border than a misprint."""
    totals = ((len(clue.cells), getattr(clue, "total", None)) for clue in answer.clues)
    return len(answer.flaws) + sum(not digit_sets(count, total, size) for count, total in totals if total)


def _levelled(fences: Mapping[CellPair, float], marked: set[Cell], size: int) -> Mapping[CellPair, float]:
    """Outlines that hug the grid's lines all look doubtful alike. The totals show where they begin."""
    if not marked:
        return fences

    def totalled(borders: Mapping[CellPair, float]) -> list[Cells]:
        return [cage for cage in _with_one_total(likeliest_cages(borders), marked) if 1 < len(cage) <= size]

    borders = {edge: max(both) for edge, both in both_sides(fences).items()}
    shift = best_shift(borders, lambda shifted: len(marked) - len(totalled(shifted)))
    cages = totalled({edge: odds + shift for edge, odds in borders.items()})
    if len(cages) < CAGED * len(marked):  # then the numbers are a player's notes, and a few lie in outlines by chance
        return fences
    if shift <= 0:
        return {side: odds + shift for side, odds in fences.items()}
    # Such an outline shows on both sides of its line, so the space between the cages is left as it was seen.
    caged = {cell for cage in cages for cell in cage}
    return {side: odds + shift * (side[0] in caged) for side, odds in fences.items()}


def _by_outline(evidence: Evidence, fences: Mapping[CellPair, float], marked: set[Cell]) -> list[Question]:
    if max(fences.values()) <= 0:
        return []
    sides = both_sides(fences)
    paired = [min(both) > 0 for both in sides.values() if max(both) > 0]
    if len(paired) < MIN_SIDES:
        return []
    if np.mean(paired) >= COVERED and all(_is_outlined(evidence, side) for side in range(len(SIDES))):
        borders = {edge: 0.75 * sum(both) for edge, both in sides.items()}
        marked = {cell for cell, odds in read_totals(evidence)[1].items() if odds > 0}
        cages = likeliest_cages(borders)
        is_killer = len(marked) > evidence.size and 2 * len(_with_one_total(cages, marked)) > len(cages)
        return _Cages(evidence, borders, None).questions() if is_killer else []
    questions = (
        _Cages(evidence, {edge: max(both) for edge, both in sides.items()}, fences).questions() if marked else []
    )
    totals = [getattr(clue, "total", None) for clue in top_clues(questions)]
    if not totals:  # no outline closes, but a number in the corner of one must not pass unremarked
        return questions if any(cell in marked and odds > PLAIN for (cell, _), odds in fences.items()) else []
    # An app's tiles and a player's notes make cages that mostly lack totals, or faint ones round some of the numbers.
    are_faint = quantile([odds for odds in fences.values() if odds > 0]) < PLAIN
    are_notes = evidence.is_played and are_faint and len(totals) < CAGED * len(marked)
    return [] if are_notes or 2 * totals.count(None) > len(totals) else questions


def solid_cage_questions(evidence: Evidence, borders: Mapping[CellPair, float]) -> list[Question]:
    """Some Killers have heavy borders round their cages, as a Calcudoku has, and only faint boxes."""
    return _Cages(evidence, borders, None).questions()


def _by_tint(evidence: Evidence, tints: Tints, marked: set[Cell]) -> _Cages | None:
    """The cages, if patches of colour with a total each cover the grid, or lie on its paper."""
    patches = likeliest_cages(tints.borders)
    totalled = _with_one_total(patches, marked)
    spaces = [patch for patch in patches if len(patch) > evidence.size and marked.isdisjoint(patch)]
    if not spaces and len(marked) >= evidence.size and len(totalled) > TOTALLED * len(patches):
        return _Cages(evidence, tints.borders, None)
    if sum(1 < len(patch) <= evidence.size for patch in totalled) < max(HABIT, CAGED * len(marked)):
        return None
    shades, widest = tints.shaded(ignored=set()), max(patches, key=len)
    paper = next((shade for shade in shades if widest[0] in shade), set(evidence.cells).difference(*shades))
    # A faint tint may pass for the paper. A patch as large as a box is more likely a box.
    paper = paper.union(*spaces).difference(*(patch for patch in totalled if 1 < len(patch) < evidence.size))
    if len(marked - paper) <= CAGED * len(marked):
        return None
    outlines = {
        side: -PLAUSIBLE if side[0] in paper else odds
        for edge, odds in tints.borders.items()
        for side in (edge, edge[::-1])
    }
    # A tint with no total is more likely a piece that a shadow or a digit has cut from its cage.
    return _Cages(evidence, tints.borders, outlines, needs_totals=True)


def _with_one_total(cages: list[Cells], marked: set[Cell]) -> list[Cells]:
    return [cage for cage in cages if len(marked.intersection(cage)) == 1]


def _is_outlined(evidence: Evidence, side: int) -> bool:
    """Whether cages line one whole side of the grid."""
    return bool(np.mean([odds > 0 for odds in _along_the_frame(evidence, side).values()]) > 0.7)


def _along_the_frame(evidence: Evidence, side: int) -> dict[Cell, float]:
    """The log odds of an outline along one side of the grid, in each cell there."""
    size, fences = evidence.size, evidence.inside("fence")
    line = (np.s_[size - 1 :: size], np.s_[:size], np.s_[::size], np.s_[-size:])[side]  # in the order of SIDES
    return {cell: float(fences[cell.row, cell.column, side]) for cell in evidence.cells[line]}


class _Cages:
    """Without `fences`, the cages cover the grid. With them, a group of cells may be the space between cages."""

    def __init__(
        self,
        evidence: Evidence,
        borders: Mapping[CellPair, float],
        fences: Mapping[CellPair, float] | None,
        needs_totals: bool = False,
    ) -> None:
        self.size, self.borders, self.fences = evidence.digit_count, borders, fences
        self._sides: dict[Cell, dict[Cell, tuple[float, float]]] = defaultdict(dict)
        for (cell, other), odds in (fences or {}).items():
            self._sides[cell][other] = odds, borders[min(cell, other), max(cell, other)]
        self.likeliest = likeliest_cages(borders)
        self.totals, self.marked = read_totals(evidence)
        bare = [cage for cage in self.likeliest if all(self.marked[cell] < 0 for cell in cage)]
        self.needs_totals = needs_totals or (fences is None and len(bare) < HABIT)
        outlined = [cage for cage in self.likeliest if 1 < len(cage) <= self.size and lt(*self._outline_costs(cage))]
        is_clean = evidence.by_cell(evidence.is_clean)  # or a line may hide the total
        plainly_bare = [cage for cage in outlined if cage in bare and is_clean[cage[0]]]
        is_habit = len(set(outlined).difference(bare)) >= max(HABIT, len(outlined) - 1) and not plainly_bare
        self.no_total = ONLY_BARE_CAGE if is_habit else NO_TOTAL
        self.is_crowded = evidence.by_cell(evidence.has_digit | evidence.is_on_a_line)
        self.frame = [_along_the_frame(evidence, side) for side in range(len(SIDES)) if fences is not None]
        self._known: dict[Cells, list[Answer]] = {}

    def questions(self) -> list[Question]:
        suspect = {cell for cage in self.likeliest if _count_faults(self.answers(cage)[0], self.size) for cell in cage}
        return list(layout_questions(self.borders, suspect, self))

    def answers(self, cage: Cells) -> list[Answer]:
        if cage not in self._known:
            self._known[cage] = self._answers(cage)
        return self._known[cage]

    def floor(self, cage: Cells) -> float:
        return sum(sorted(cost_of(False, self.marked[cell]) for cell in cage)[:-1])

    def _answers(self, cage: Cells) -> list[Answer]:
        unmarked = sum(cost_of(False, self.marked[cell]) for cell in cage)
        marked = [cell for cell in cage if self.marked[cell] > 0]
        outlined, open_ = self._outline_costs(cage)
        answers = []
        if self.fences is not None:
            flaws = tuple(
                Doubt((cell,), f"The small number in {cell} is in no cage.", "illegible-clue") for cell in marked
            )
            answers.append(Answer(frozenset(), open_ + unmarked, flaws))
        if len(cage) > self.size or self.needs_totals:
            flaw = Doubt(cage, f"The cage at {cage[0]} could not be read.", "illegible-clue")
            is_spare = self.fences is not None and len(cage) <= self.size  # a tint between the cages
            answers.append(
                Answer(frozenset(), outlined + unmarked + (ONLY_BARE_CAGE if is_spare else NO_MARK), (flaw,))
            )
        else:
            bare = frozenset([constraint("killer", cage)] * (len(cage) > 1))
            flaws = tuple(Doubt((cell,), f"The total in {cell} is illegible.", "illegible-clue") for cell in marked)
            # Cages may wall off some cells by the frame, and only an outline along it makes those a cage too.
            unframed = sum(cost_of(True, side[cell]) for side in self.frame for cell in cage if cell in side)
            answers.append(Answer(bare, outlined + unmarked + unframed + self.no_total, flaws))
        # A total stands in a cage's first or last row. Elsewhere, a faint one is only a bend of the outline.
        places = [cell for cell in cage if cell in marked or cell.row in (cage[0].row, cage[-1].row)]
        for cell in places if len(cage) <= self.size else ():
            placing = outlined + unmarked - cost_of(False, self.marked[cell]) + cost_of(True, self.marked[cell])
            answers += self._readings_at(cell, cage, placing)
        return sorted(answers, key=lambda answer: answer.cost)

    def _readings_at(self, cell: Cell, cage: Cells, placing: float) -> Iterator[Answer]:
        totals = with_unread(self.totals.get(cell, {}), self.size * len(cage))
        top, best = max(totals.items(), key=itemgetter(1), default=(0, 1))
        if is_cut := 0 < top < 10 and self.is_crowded[cell] and not digit_sets(len(cage), top, self.size):
            totals = with_hidden_figure(totals, top)
        flaws = [
            Doubt((other,), f"{other} has a second total in the cage at {cage[0]}.", "illegible-clue")
            for other in cage
            if other != cell and self.marked[other] > ILLEGIBLE
        ]
        if any(odds < -PLAIN for odds, _ in self._around(cage)):
            flaws.append(Doubt(cage, f"The outline of the cage at {cage[0]} does not close.", "illegible-clue"))
        if is_guess := is_cut or -math.log(best) > ILLEGIBLE:
            flaws.append(Doubt((cell,), f"The total in {cell} is illegible.", "illegible-clue"))
        for total, chance in totals.items():
            # The top reading stays even if it is impossible, since it may be a misprint.
            if (chance == best and not is_guess) or digit_sets(len(cage), total, self.size):
                clues = frozenset([constraint("killer", cage, total)])
                yield Answer(clues, placing + math.log(best / chance), tuple(flaws))

    def _outline_costs(self, cage: Cells) -> tuple[float, float]:
        """What it costs for the borders of these cells to be drawn inside them, and for none to be."""
        own = self._around(cage)
        outlined = sum(cost_of(True, odds) - cost_of(True, border) for odds, border in own)
        return outlined, sum(cost_of(False, odds) for odds, _ in own)

    def _around(self, cage: Cells) -> list[tuple[float, float]]:
        """For each edge around these cells, the log odds of an outline on their side of it, and of a border."""
        inside = set(cage)
        return [both for cell in cage for other, both in self._sides[cell].items() if other not in inside]
