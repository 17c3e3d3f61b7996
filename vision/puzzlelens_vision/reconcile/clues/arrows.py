"""Questions about arrows: which paths account for the circles, links and heads that were seen?

Every head is traced back to every circle it could come from. Arrows that compete for a piece form one question, whose
answers are the sets of paths that use the likely pieces and leave the unlikely ones.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from puzzlelens_solver.model import MAX_PILL, Arrow, Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.groups import groups
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.reconcile.contrast import faint_limit
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Answer, Question, cost_of, top_clues

# A circle names its cell twice; a head names its cell, then the one that its line comes from.
Piece = tuple[Literal["circle", "pill", "link", "head"], Cell, Cell]

FAINTEST = -6.5  # log odds below which a piece is not there
FAINTEST_CIRCLE = -2.5  # however sure its line, an arrow needs this much of a circle: a crease has none
LOST_HEAD = 6.0  # the most it costs to end a line where it runs out, or enters a circle, without a head
MAX_PIECE_COST = 12.0  # the most it costs to leave one piece unused
STRAY = 0.5  # log odds from which an unused line or circle is worth a doubt
BARELY_SEEN = 1.25  # see `faint_limit`; where all lines are so faint, a whole arrow may leave no trace

# What it costs to be unusual.
BEND_AT_JUNCTION = 2.0  # for each right angle, where another line meets this one
THROUGH_A_CIRCLE = 2.5
MERGE = 5.0  # lines from two circles share a link
HEAD_IN_MID_LINE = 4.0

MAX_TRACING_STEPS = 1500  # for each head
MAX_UNLIKELY_HEADS = 16  # a grid full of other shapes has a faint head everywhere
PATHS_FOR_A_HEAD = 8
BEAM = 40


class _Path(NamedTuple):
    arrow: Arrow
    head: Piece
    steps: frozenset[tuple[Cell, Cell]]  # in the arrow's direction
    pieces: frozenset[Piece]
    oddity: float


def arrow_questions(evidence: Evidence, shafts: Mapping[CellPair, float]) -> list[Question]:
    odds = _pieces(evidence, shafts)
    tracer = _Tracer(odds)
    heads = sorted((piece for piece in odds if piece[0] == "head"), key=lambda piece: -odds[piece])
    traced = ((head, found) for head in heads if (found := tracer.paths_to(head)))
    paths = dict(islice(traced, sum(odds[head] > 0 for head in heads) + MAX_UNLIKELY_HEADS))
    joins = [(head, piece) for head, found in paths.items() for path in found for piece in path.pieces]
    # Pieces that no path reaches are grouped by the cells they touch, to be doubted together.
    reached = {piece for _, piece in joins}
    strays = [piece for piece in odds if piece not in reached and odds[piece] > STRAY]
    joins += [(one, other) for one in strays for other in strays if set(one[1:]) & set(other[1:])]
    faint, questions = faint_limit(shafts.values()), []
    for group in groups([piece for piece in odds if piece in reached or piece in strays], joins):
        own = {piece: odds[piece] for piece in group}
        questions.append(Question.of(_arrow_sets(own, [paths[piece] for piece in group if piece in paths], faint)))
    if 0 < faint < BARELY_SEEN and top_clues(questions):
        doubt = Doubt((), "The arrows are so faint that one may have been missed.", "poor-copy")
        questions.append(Question.settled(Answer(frozenset(), 0, (doubt,))))
    return questions


def _pieces(evidence: Evidence, shafts: Mapping[CellPair, float]) -> dict[Piece, float]:
    """The log odds of every piece that may be there."""
    if evidence.inside("circle").max() < FAINTEST_CIRCLE and evidence.inside("link").max() < STRAY:
        return {}
    circles = {cell: odds for cell, odds in evidence.odds("circle").items() if odds > FAINTEST}
    links = {pair: odds for pair, odds in shafts.items() if odds > FAINTEST}
    heads = evidence.odds_toward("head")
    pieces: dict[Piece, float] = {("circle", cell, cell): odds for cell, odds in circles.items()}
    pieces |= {("link", *pair): odds for pair, odds in links.items()}
    pieces |= {
        ("pill", *pair): odds
        for pair, odds in evidence.odds_between("pill").items()
        if odds > FAINTEST and set(pair) <= circles.keys()
    }
    for pair, odds in links.items():
        for end, before in pair, pair[::-1]:
            runs_out = odds > 0 and not any(
                end in other and other != pair and chance > 0 for other, chance in links.items()
            )
            if odds > 0 and (runs_out or (circles.get(end, -1) > 0 and circles.get(before, 1) > 0)):
                pieces["head", end, before] = max(heads[end, before], -LOST_HEAD)
            elif heads[end, before] > FAINTEST:
                pieces["head", end, before] = heads[end, before]
    return pieces


class _Tracer:
    def __init__(self, odds: dict[Piece, float]) -> None:
        self.odds = odds
        self.beside: dict[Cell, dict[Cell, float]] = defaultdict(dict)
        for (kind, one, other), chance in odds.items():
            if kind == "link":
                self.beside[one][other] = self.beside[other][one] = chance

    def paths_to(self, head: Piece) -> list[_Path]:
        """The likeliest paths that end in this head, traced backward."""
        _, end, before = head
        start = cost_of(True, self.odds[head]) + cost_of(True, self.beside[end][before])
        queue: list[tuple[float, float, tuple[Cell, ...]]] = [(start, 0.0, (before, end))]
        found: list[tuple[float, _Path]] = []
        for _ in range(MAX_TRACING_STEPS):
            if not queue or (len(found) >= PATHS_FOR_A_HEAD and queue[0][0] > found[PATHS_FOR_A_HEAD - 1][0]):
                break
            cost, oddity, cells = heapq.heappop(queue)
            for circle in self._circles_at(cells[0]):
                if set(circle).isdisjoint(cells[1:]):
                    path = self._path(circle, cells, head, oddity)
                    found.append((cost + self._circle_cost(circle), path))
            found.sort(key=lambda costed: costed[0])
            for earlier, chance in self.beside[cells[0]].items():
                if earlier not in cells:
                    odd = self._oddity(earlier, *cells[:2])
                    if (total := cost + odd + cost_of(True, chance)) <= start + 2 * PLAUSIBLE:
                        heapq.heappush(queue, (total, oddity + odd, (earlier, *cells)))
        return [path for _, path in found[:PATHS_FOR_A_HEAD]]

    def _oddity(self, before: Cell, at: Cell, after: Cell) -> float:
        """Of a line that passes through a cell."""
        in_circle = self.odds.get(("circle", at, at), -1) > 0
        others = [cell for cell, chance in self.beside[at].items() if chance > 0 and cell not in (before, after)]
        # A line that ends in this cell is no reason to go straight on.
        meets_a_line = any(self.odds.get(("head", at, cell), -1) < 0 for cell in others)
        arriving, leaving = (complex(b.column - a.column, b.row - a.row) for a, b in ((before, at), (at, after)))
        turn = leaving / arriving
        right_angles = abs(math.atan2(turn.imag, turn.real)) / (math.pi / 2)
        return THROUGH_A_CIRCLE * in_circle + BEND_AT_JUNCTION * right_angles * (meets_a_line or in_circle)

    def _circles_at(self, cell: Cell) -> Iterator[tuple[Cell, ...]]:
        """The circle, and the pills, that the cell may belong to."""
        if self.odds.get(("circle", cell, cell), FAINTEST) < FAINTEST_CIRCLE:
            return
        yield (cell,)
        pills = [piece[1:] for piece in self.odds if piece[0] == "pill"]
        runs: list[tuple[Cell, ...]] = list(pills)
        for _ in range(MAX_PILL - 1):
            yield from (run for run in runs if cell in run)
            runs = [
                (*run, last)
                for run in runs
                for first, last in pills
                if first == run[-1] and (last.row == run[0].row or last.column == run[0].column)
            ]

    def _circle_cost(self, circle: tuple[Cell, ...]) -> float:
        own = _circle_pieces(circle)
        cut = [piece for piece in self.odds if piece[0] == "pill" and piece not in own and set(piece[1:]) & set(circle)]
        return sum(cost_of(True, self.odds[piece]) for piece in own) + sum(
            cost_of(False, self.odds[piece]) for piece in cut
        )

    @staticmethod
    def _path(circle: tuple[Cell, ...], cells: tuple[Cell, ...], head: Piece, oddity: float) -> _Path:
        steps = frozenset(pairwise(cells))
        links: list[Piece] = [("link", min(step), max(step)) for step in steps]
        return _Path(Arrow(circle, cells[1:]), head, steps, frozenset([head, *links, *_circle_pieces(circle)]), oddity)


def _circle_pieces(circle: Sequence[Cell]) -> list[Piece]:
    rings: list[Piece] = [("circle", cell, cell) for cell in circle]
    return rings + [("pill", one, other) for one, other in pairwise(circle)]


class _ArrowSet(NamedTuple):
    paths: tuple[_Path, ...]
    used: frozenset[Piece]
    paid: float  # for unlikely pieces that are used, and for oddities
    oddity: float


def _arrow_sets(odds: dict[Piece, float], heads: list[list[_Path]], faint: float) -> Iterator[Answer]:
    """The cheapest sets of paths, at most one to each head, by beam search. See `faint_limit` for `faint`."""
    likely = {piece: min(chance, MAX_PIECE_COST) for piece, chance in odds.items() if chance > 0}
    # Sure heads go first, so that the beam is not spent on ways of standing in for them.
    heads = sorted(heads, key=lambda paths: -odds[paths[0].head])

    def price(pieces: frozenset[Piece]) -> float:
        return sum(cost_of(True, odds[piece]) for piece in pieces)

    def bound(arrow_set: _ArrowSet, later: dict[Piece, float]) -> float:
        """The least that the set can cost, when the heads still to come can use the pieces in `later`."""
        unused = likely.keys() - arrow_set.used
        to_come = max((min(likely[piece], later[piece]) for piece in unused & later.keys()), default=0)
        return arrow_set.paid + sum(likely[piece] for piece in unused - later.keys()) + to_come

    beam = [_ArrowSet((), frozenset(), 0, 0)]
    for done, paths in enumerate(heads, 1):
        grown = list(beam)
        for chosen, used, paid, oddity in beam:
            for path in paths:
                if (odd := path.oddity + sum(_clash(path, other) for other in chosen)) < math.inf:
                    grown.append(
                        _ArrowSet(
                            (*chosen, path), used | path.pieces, paid + odd + price(path.pieces - used), oddity + odd
                        )
                    )
        rest = sorted(
            ((path.oddity + cost_of(True, odds[path.head]), path) for paths in heads[done:] for path in paths),
            key=lambda costed: -costed[0],
        )
        later = {piece: cost for cost, path in rest for piece in path.pieces}
        ranked = sorted(((bound(arrow_set, later), arrow_set) for arrow_set in grown), key=lambda costed: costed[0])
        beam = [arrow_set for cost, arrow_set in ranked[:BEAM] if cost <= ranked[0][0] + 2 * PLAUSIBLE]
    seen = set()
    for arrow_set in beam:
        # Two ways round a loop may make the same sum, and then they are the same clue.
        if (sums := frozenset((path.arrow.circle, frozenset(path.arrow.line)) for path in arrow_set.paths)) not in seen:
            seen.add(sums)
            unused = [piece for piece in odds if piece not in arrow_set.used and odds[piece] > STRAY]
            # A line that is far fainter than the grid's others is a shadow's rim, or a digit beside a circle.
            is_speck = all(piece[0] == "link" and odds[piece] < faint for piece in unused)
            arrows = frozenset(path.arrow for path in arrow_set.paths)
            yield Answer(arrows, bound(arrow_set, {}), () if is_speck else _doubts(unused), arrow_set.oddity)


def _clash(one: _Path, other: _Path) -> float:
    """The cost of two paths being on the same grid."""
    if one.pieces.isdisjoint(other.pieces):
        return 0
    same_circle = one.arrow.circle == other.arrow.circle
    if not same_circle and not set(one.arrow.circle).isdisjoint(other.arrow.circle):
        return math.inf
    if any(step[::-1] in other.steps for step in one.steps):
        return math.inf
    shared = one.steps & other.steps
    if not shared:
        return 0
    is_fork = same_circle and one.arrow.line[: len(shared)] == other.arrow.line[: len(shared)]
    return MERGE * (not is_fork) + HEAD_IN_MID_LINE * (shared in (one.steps, other.steps))


def _doubts(unused: list[Piece]) -> tuple[Doubt, ...]:
    doubts = []
    for kind, message in (
        ("circle", "A circle at {} has no line."),
        ("link", "A line through {} joins no circle to a head."),
    ):
        if cells := tuple(sorted({cell for piece in unused if piece[0] == kind for cell in piece[1:]})):
            doubts.append(Doubt(cells, message.format(" ".join(cells)), "illegible-clue"))
    return tuple(doubts)
