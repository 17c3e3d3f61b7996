"""Cutting a grid into cages, for a Calcudoku and a Killer alike.

Borders that are sure cut the grid into blocks. Most blocks are a single cage; the others are cut in each plausible way.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple, Protocol

from puzzlelens_solver.model import Cell
from puzzlelens_vision.groups import Cells, cells_of, ends_of, groups
from puzzlelens_vision.recognition.evidence import CellPair
from puzzlelens_vision.reconcile.questions import MAX_ANSWERS, PLAUSIBLE, Answer, Question, cost_of

LOOSE_BORDER = 3.0  # the cost of a border that ends inside a cage
SHIFTS = (-3, -1.5, 1.5, 3, 4.5)  # log odds
MAX_IN_DOUBT = 24  # borders of one block
MAX_LAYOUTS_TRIED = 40


class Readings(Protocol):
    def answers(self, cage: Cells) -> list[Answer]:
        """What may be printed in a cage, cheapest first."""

    def floor(self, cage: Cells) -> float:
        """A lower bound on an answer's cost. It is quick to compute, and rules out most layouts."""


class _Partition(NamedTuple):
    cages: tuple[Cells, ...]
    cost: float


def likeliest_cages(borders: Mapping[CellPair, float]) -> list[Cells]:
    """`borders` are the log odds that each inner edge parts two cages."""
    return groups(cells_of(borders), [edge for edge, odds in borders.items() if odds < 0])


def best_shift(borders: Mapping[CellPair, float], count_faults: Callable[[Mapping[CellPair, float]], int]) -> float:
    """What to add to all the log odds, so that the likeliest cages have fewest faults. It is 0 if that does as well."""
    if not (unshifted := count_faults(borders)):
        return 0
    faults = {shift: count_faults({edge: odds + shift for edge, odds in borders.items()}) for shift in SHIFTS}
    best = [shift for shift in SHIFTS if faults[shift] == min(faults.values()) < unshifted]
    return best[len(best) // 2] if best else 0


def layout_questions(
    borders: Mapping[CellPair, float], suspect: Collection[Cell], readings: Readings
) -> Iterator[Question]:
    """A border of a `suspect` cell is in doubt, however sure it looked."""
    reach = PLAUSIBLE - LOOSE_BORDER  # switching a surer border leaves a loose end, or a cage with no mark
    suspicion = {edge: sum(cell in suspect for cell in edge) for edge in borders}
    doubtful = {edge for edge, odds in borders.items() if abs(odds) < reach or suspicion[edge]}

    def sureness(edge: CellPair) -> tuple[float, CellPair]:
        return abs(borders[edge]) - LOOSE_BORDER * suspicion[edge], edge

    for block in groups(cells_of(borders), [edge for edge, odds in borders.items() if odds < 0 or edge in doubtful]):
        inside = set(block)
        edges = {edge: odds for edge, odds in borders.items() if inside.issuperset(edge)}
        least_sure = sorted(doubtful.intersection(edges), key=sureness)[:MAX_IN_DOUBT]
        layouts = _layouts(block, edges, least_sure, readings)
        # A cage that every layout has is a question of its own, so that its readings do not crowd out the others'.
        settled = [cage for cage in layouts[0].cages if all(cage in layout.cages for layout in layouts)]
        yield from (Question.of(readings.answers(cage)) for cage in settled)
        if len(settled) < len(layouts[0].cages):
            rests = (
                _Partition(tuple(cage for cage in each.cages if cage not in settled), each.cost) for each in layouts
            )
            yield Question.of(answer for layout in rests for answer in _answers(layout, readings))


def _layouts(
    block: Cells, edges: Mapping[CellPair, float], doubtful: list[CellPair], readings: Readings
) -> list[_Partition]:
    """The cheapest ways to cut a block into cages, by switching a doubtful border or two at a time."""

    def cut(switched: frozenset[CellPair], reach: float) -> tuple[float, _Partition]:
        light = [edge for edge, odds in edges.items() if (odds < 0) != (edge in switched)]
        cages = groups(block, light)
        cage_of = {cell: cage for cage in cages for cell in cage}
        layout = _Partition(
            tuple(cages), sum(cost_of(cage_of[one] is not cage_of[other], odds) for (one, other), odds in edges.items())
        )
        loose = sum(cage_of[one] is cage_of[other] for one, other in edges) - len(light)
        cost = layout.cost + LOOSE_BORDER * loose
        if (least := cost + sum(map(readings.floor, cages))) > reach:
            return least, layout
        return cost + sum(readings.answers(cage)[0].cost for cage in cages), layout

    # Many a cut takes two borders, neither of which gains anything alone.
    pairs = [{*pair} for pair in combinations((edge for edge in doubtful if edges[edge] < 0), 2) if _meet(*pair)]
    none: frozenset[CellPair] = frozenset()
    tried = {none: cut(none, math.inf)}
    queue: list[tuple[float, int, frozenset[CellPair]]] = [(tried[none][0], 0, none)]
    best = tried[none][0]
    for _ in range(MAX_LAYOUTS_TRIED):
        if not queue or queue[0][0] > best + PLAUSIBLE:
            break
        _, _, switched = heapq.heappop(queue)
        spent = sum(abs(edges[edge]) for edge in switched)
        # A switch that did not help may be part of a cut, which goes on beside it.
        is_best = not switched or tried[switched][0] <= best
        onward = [{edge} for edge in doubtful if is_best or any(_meet(edge, other) for other in switched)]
        for step in onward + pairs * is_best:
            price = sum(abs(edges[edge]) for edge in step)
            if (more := switched | step) not in tried and spent + price <= best + PLAUSIBLE:
                tried[more] = cut(more, best + PLAUSIBLE)
                best = min(best, tried[more][0])
                # Half a cut changes no cage, so ties go to the borders that were least sure.
                heapq.heappush(queue, (tried[more][0] + price / 100, len(tried), more))
    ranked = sorted(tried.values(), key=lambda costed: costed[0])
    kept = [layout for cost, layout in ranked[:MAX_ANSWERS] if cost <= best + PLAUSIBLE]
    return list(dict.fromkeys([*kept, tried[none][1]]))


def _meet(one: CellPair, other: CellPair) -> bool:
    """Whether two edges share a corner of the lattice."""
    return not set(ends_of(one)).isdisjoint(ends_of(other))


def _answers(layout: _Partition, readings: Readings) -> list[Answer]:
    """The cheapest ways to read all the marks of a layout."""
    answers = [Answer(frozenset(), layout.cost)]
    for cage in layout.cages:
        grown = (
            Answer(one.clues | other.clues, one.cost + other.cost, one.flaws + other.flaws, one.oddity + other.oddity)
            for one in answers
            for other in readings.answers(cage)[:MAX_ANSWERS]
        )
        answers = heapq.nsmallest(MAX_ANSWERS, grown, key=lambda answer: answer.cost)
    return answers
