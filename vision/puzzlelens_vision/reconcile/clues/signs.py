"""Questions about the signs on edges: dots, X and V, and inequalities."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Arrow, Cell, Constraint
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition.evidence import CellPair
from puzzlelens_vision.reconcile.questions import ALONE_OF_ITS_FAMILY, PLAUSIBLE, Answer, Question

Signs = Mapping[CellPair, Mapping[str, float]]  # the cost of each sign on each edge

PLAIN = 3.0  # log odds of a sign; a pen that strays over a line seldom scores so much
MAX_STRAYS = 3  # signs
STRAY = 4.0  # log odds; twice as much for a stray that has no shape
MAX_LOOKALIKES = 2  # signs that one printed sign may be taken for
OTHER_FAMILY = 9.0  # the cost of a V among inequalities, or the reverse


def sign_questions(
    signs: Signs, is_dark: bool, written: Collection[Cell], arrows: Collection[Arrow] = ()
) -> list[Question]:
    """`written` cells hold handwriting."""
    signs = _without_strays(_without_heads(signs, arrows), written)
    tops = {edge: min(costs, key=costs.__getitem__) for edge, costs in signs.items()}
    families = {
        edge: meanings[0].family
        for edge, sign in tops.items()
        if len(meanings := _meanings(sign, edge, is_dark)) == 1 and signs[edge]["none"] > PLAIN
    }
    plain = Counter(families.values())

    def answers(edge: CellPair) -> Iterator[Answer]:
        costs = signs[edge]
        yield Answer(frozenset(), costs["none"])
        flaw = Doubt(edge, f"The sign between {edge[0]} and {edge[1]} could not be read.", "illegible-clue")
        if tops[edge] == "other" and (plain or costs["none"] > PLAIN):
            yield Answer(frozenset(), costs["other"], (flaw,))
        for sign, cost in costs.items():
            meanings = _meanings(sign, edge, is_dark) if cost < PLAUSIBLE else []
            for clue in meanings:
                others = plain[clue.family] - (families.get(edge) == clue.family)
                is_outvoted = not others and any(plain[other.family] for other in meanings if other is not clue)
                oddity = OTHER_FAMILY if is_outvoted else ALONE_OF_ITS_FAMILY * (not others)
                yield Answer(frozenset([clue]), cost + oddity, oddity=oddity * (not is_outvoted))

    return [
        Question.of(answers(edge))
        for edge, costs in signs.items()
        if sorted(costs.values())[1] < PLAUSIBLE or costs["none"]
    ]


def _without_heads(signs: Signs, arrows: Collection[Arrow]) -> Signs:
    """An arrow that stops short of a digit has its head by the edge. It is a sign only in a grid that has others."""
    ends = {tuple(sorted((last, before))) for arrow in arrows for last, before in _last_steps(arrow)}
    others = {edge: costs for edge, costs in signs.items() if edge not in ends}
    return signs if any(costs["none"] > PLAIN for costs in others.values()) else others


def _last_steps(arrow: Arrow) -> list[CellPair]:
    """One, unless the line is a single cell, which may come from any cell of a pill."""
    return [(arrow.line[-1], before) for before in arrow.line[-2:-1] or arrow.circle]


def _without_strays(signs: Signs, written: Collection[Cell]) -> Signs:
    """A puzzle with signs has many. One is more likely a blot, and a few beside handwriting are its strokes."""
    if (count := sum(costs["none"] > PLAIN for costs in signs.values())) > MAX_STRAYS:
        return signs

    def doubted(costs: Mapping[str, float]) -> dict[str, float]:
        is_shapeless = sum(cost < PLAIN for sign, cost in costs.items() if sign != "none") > MAX_LOOKALIKES
        raised = {sign: cost + STRAY * (1 + is_shapeless) * (sign != "none") for sign, cost in costs.items()}
        return {sign: cost - min(raised.values()) for sign, cost in raised.items()}

    strays = [edge for edge in signs if count == 1 or any(cell in written for cell in edge)]
    return {**signs, **{edge: doubted(signs[edge]) for edge in strays}}


def _meanings(sign: str, edge: CellPair, is_dark: bool) -> list[Constraint]:
    """The clues that look like this. Between two rows, a V and an inequality that points down are alike."""
    if sign in ("white", "black"):
        # The networks see a dark theme inverted, but its dots keep their colours.
        return [constraint("white-dot" if (sign == "white") != is_dark else "black-dot", edge)]
    is_between_rows = edge[0].column == edge[1].column
    meanings: dict[str, list[tuple[str, CellPair, int | None]]] = {
        "cross": [("xv", edge, 10)],
        "along": [("xv", edge, 5)] * (not is_between_rows),
        "to first": [("less-than", edge, None)],
        "to second": [("less-than", edge[::-1], None), *[("xv", edge, 5)] * is_between_rows],
    }
    return [constraint(*meaning) for meaning in meanings.get(sign, ())]
