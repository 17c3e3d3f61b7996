"""The table of techniques, easiest first. None of them assumes that a puzzle has only one solution."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from puzzlelens_solver.logic.position import Deductions, Position
from puzzlelens_solver.logic.rulebook import Feature
from puzzlelens_solver.logic.rules import Form
from puzzlelens_solver.logic.steps import CROSS_OUT, GRADES, Grade
from puzzlelens_solver.logic.techniques import (
    almost_locked,
    arrows,
    cages,
    chains,
    claims,
    innies,
    leftovers,
    lines,
    neighbours,
    sets,
    sharing,
    signs,
    singles,
    skyscrapers,
    spans,
    totals,
    unused,
    wings,
)
from puzzlelens_solver.model import MAX_SIZE


class Technique(NamedTuple):
    """It is tried on every puzzle that has what it `needs`."""

    id: str
    grade: Grade
    find: Callable[[Position], Deductions]
    needs: Feature = "standard"


CAGES: tuple[Form, ...] = ("cage",)
ARROWS: tuple[Form, ...] = ("arrow",)
PRINTED: tuple[Form, ...] = ("arrow", "killer", "order", "mark", "sum", "line")

# The Calcudoku book has names and grades of its own, also for techniques that Sudoku shares.
_BOOK = (
    # The book's opening: marks that give their digits away. Then the lines, and cages as their candidates thin out.
    Technique("single-cage", "easy", cages.single_cage),
    Technique("two-cell-cage", "easy", cages.extreme_pair),
    Technique("one-set-cage", "easy", cages.extreme_set),
    Technique("diagonal-repeat", "easy", cages.diagonal_repeat),
    Technique(CROSS_OUT, "easy", singles.place_and_cross_out),
    Technique("two-cell-cage", "easy", partial(unused.in_rules, "cage", sizes=range(2, 3))),
    Technique("one-set-cage", "easy", cages.one_set),
    Technique("only-home", "easy", singles.only_home),
    Technique("three-cell-cage", "medium", partial(unused.in_rules, "cage", sizes=range(3, 4))),
    Technique("blocking-set", "medium", partial(sets.naked_set, 2)),
    Technique("blocking-set", "medium", partial(sets.naked_set, 3)),
    Technique("four-cell-cage", "hard", partial(unused.in_rules, "cage", sizes=range(4, 5))),
    Technique("pointing-cage", "hard", cages.pointing_cage),
    Technique("line-remainder", "hard", totals.line_remainder),
    Technique("large-cage", "expert", partial(unused.in_rules, "cage", sizes=range(5, MAX_SIZE**2 + 1))),
    Technique("cage-claim", "expert", partial(claims.claim, CAGES)),
    Technique("hidden-pair", "expert", partial(sets.hidden_set, 2)),
    Technique("hidden-triple", "expert", partial(sets.hidden_set, 3)),
    Technique("naked-quad", "expert", partial(sets.naked_set, 4)),
    Technique("hidden-quad", "expert", partial(sets.hidden_set, 4)),
    Technique("x-wing", "expert", partial(sets.fish, 2)),
    Technique("parity", "expert", totals.parity),
    Technique("lines-sum", "expert", totals.lines_sum),
    Technique("lines-product", "expert", totals.lines_product),
    Technique("cage-crowding", "expert", partial(claims.crowding, CAGES)),
    Technique("swordfish", "expert", partial(sets.fish, 3)),
    Technique("jellyfish", "expert", partial(sets.fish, 4)),
    Technique("cage-pair", "expert", partial(sharing.pair, CAGES)),
    Technique("shared-line", "expert", partial(sharing.shared_house, CAGES)),
    Technique("x-chain", "expert", chains.x_chain),
    Technique("xy-chain", "expert", chains.xy_chain),
    Technique("alternating-chain", "expert", chains.alternating_chain),
    Technique("cage-trio", "expert", partial(sharing.trio, CAGES)),
    Technique("als-chain", "expert", chains.als_chain),
)

TECHNIQUES = (
    *(technique._replace(needs="book") for technique in _BOOK),
    Technique("shared-box", "easy", singles.shared_box, "overlap"),
    Technique(CROSS_OUT, "easy", singles.cross_out),
    Technique("no-repeat", "easy", singles.no_repeat, "distinct"),
    Technique("naked-single", "easy", singles.naked_single),
    Technique("hidden-single", "easy", singles.only_home),
    Technique("odd-even", "easy", neighbours.allowed_digits, "allowed"),
    Technique("extreme-digit", "easy", signs.extreme_digit, "signs"),
    Technique("sign-chain", "easy", signs.sign_chain, "signs"),
    Technique("least-and-most", "easy", neighbours.least_and_most, "order"),
    Technique("no-partner", "easy", partial(unused.in_rules, "mark"), "mark"),
    Technique("forbidden-neighbour", "easy", neighbours.forbidden_neighbour, "ban"),
    Technique("rule-of-45", "easy", partial(innies.innies_or_outies, 1, 1), "totals"),
    Technique("killer-combinations", "easy", partial(unused.in_rules, "killer"), "killer"),
    Technique("arrow-1", "easy", arrows.too_large_for_line, "arrow"),
    Technique("arrow-2", "easy", arrows.too_small_for_circle, "arrow"),
    Technique("arrow-3", "easy", partial(unused.in_rules, "arrow"), "arrow"),
    Technique("skyscraper-extreme", "easy", skyscrapers.extreme_clue, "skyscraper"),
    Technique("skyscraper-opposites", "easy", skyscrapers.opposite_clues, "skyscraper"),
    Technique("skyscraper-distance", "easy", skyscrapers.distance, "skyscraper"),
    Technique("sandwich-crusts", "easy", spans.crusts, "sandwich"),
    Technique("sandwich-sets", "easy", partial(spans.few_sets, spans.SANDWICH), "sandwich"),
    Technique("x-sum-first", "easy", spans.first_digit, "x-sum"),
    Technique("x-sum-sets", "easy", partial(spans.few_sets, spans.X_SUM), "x-sum"),
    Technique("diagonal-bounds", "easy", partial(unused.out_of_bounds, "sum"), "sum"),
    Technique("diagonal-combinations", "easy", partial(unused.in_rules, "sum"), "sum"),
    Technique("line-orders", "easy", lines.few_orders, "line"),
    Technique("locked-across-grids", "medium", sets.locked_across_grids, "overlap"),
    Technique("locked-candidates", "medium", sets.locked_candidates),
    Technique("naked-pair", "medium", partial(sets.naked_set, 2)),
    Technique("killer-claim", "medium", partial(claims.claim, ("killer",)), "killer"),
    Technique("arrow-claim", "medium", partial(claims.claim, ARROWS), "arrow"),
    Technique("clue-claim", "medium", partial(claims.claim, ("order", "mark")), "pairs"),
    Technique("diagonal-claim", "medium", partial(claims.claim, ("sum",)), "sum"),
    Technique("skyscraper-view", "medium", skyscrapers.view, "skyscraper"),
    Technique("sandwich-places", "medium", partial(spans.many_sets, spans.SANDWICH), "sandwich"),
    Technique("x-sum-lengths", "medium", partial(spans.many_sets, spans.X_SUM), "x-sum"),
    Technique("common-peer", "medium", sets.common_peer, "far-sight"),
    Technique("innies-outies", "medium", partial(innies.innies_or_outies, 3, 3), "totals"),
    Technique("hidden-pair", "medium", partial(sets.hidden_set, 2)),
    Technique("naked-triple", "medium", partial(sets.naked_set, 3)),
    Technique("hidden-triple", "medium", partial(sets.hidden_set, 3)),
    Technique("law-of-leftovers", "medium", leftovers.leftovers, "irregular"),
    Technique("pointing-neighbours", "medium", neighbours.pointing_neighbours, "pairs"),
    Technique("line-trial", "hard", lines.many_orders, "line"),
    Technique("opposite-clues", "hard", lines.both_clues, "line"),
    Technique("arrow-shared-cell", "hard", partial(sharing.shared_cell, ARROWS), "arrow"),
    Technique("clue-shared-cell", "hard", partial(sharing.shared_cell, PRINTED), "mixed"),
    Technique("large-innies-outies", "hard", partial(innies.innies_or_outies, MAX_SIZE, 5), "totals"),
    Technique("naked-quad", "hard", partial(sets.naked_set, 4)),
    Technique("hidden-quad", "hard", partial(sets.hidden_set, 4)),
    Technique("x-wing", "hard", partial(sets.fish, 2)),
    Technique("xy-wing", "hard", partial(wings.wing, 2)),
    Technique("arrow-crowding", "hard", partial(claims.crowding, ARROWS), "arrow"),
    Technique("clue-crowding", "hard", partial(claims.crowding, ("killer", "order", "mark", "sum", "line")), "mixed"),
    Technique("arrow-pair", "hard", partial(sharing.pair, ARROWS), "arrow"),
    Technique("clue-pair", "hard", partial(sharing.pair, PRINTED), "mixed"),
    Technique("innie-outie-difference", "hard", innies.difference, "totals"),
    Technique("xyz-wing", "hard", partial(wings.wing, 3)),
    Technique("w-wing", "hard", wings.w_wing),
    Technique("swordfish", "hard", partial(sets.fish, 3)),
    Technique("colouring", "hard", wings.colouring),
    Technique("arrow-shared-house", "expert", partial(sharing.shared_house, ARROWS), "arrow"),
    Technique("clue-shared-house", "expert", partial(sharing.shared_house, PRINTED), "mixed"),
    Technique("jellyfish", "expert", partial(sets.fish, 4)),
    Technique("x-chain", "expert", chains.x_chain),
    Technique("xy-chain", "expert", chains.xy_chain),
    Technique("alternating-chain", "expert", chains.alternating_chain),
    Technique("arrow-trio", "expert", partial(sharing.trio, ARROWS), "arrow"),
    # A grid may have a hundred marks, and so thousands of trios: only tight ones are tried.
    Technique("clue-trio", "expert", partial(sharing.trio, PRINTED, max_fillings=sharing.MAX_COMPARED), "mixed"),
    Technique("als-xz", "expert", almost_locked.als_xz),
    Technique("als-chain", "expert", chains.als_chain),
)


def techniques_for(position: Position, hardest: Grade = "expert") -> tuple[Technique, ...]:
    return _techniques(position.rulebook.features, hardest)


@cache
def _techniques(features: frozenset[Feature], hardest: Grade) -> tuple[Technique, ...]:
    grades = GRADES[: GRADES.index(hardest) + 1]
    return tuple(technique for technique in TECHNIQUES if technique.needs in features and technique.grade in grades)
