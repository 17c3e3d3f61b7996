"""The tables of techniques, easiest first. None of them assumes that a puzzle has only one solution."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzlelens_solver.logic.position import Deductions, Position
from puzzlelens_solver.logic.steps import CROSS_OUT, GRADES, Grade
from puzzlelens_solver.logic.techniques import (
    almost_locked,
    arrows,
    cages,
    chains,
    claims,
    sets,
    sharing,
    singles,
    totals,
    wings,
)
from puzzlelens_solver.model import MAX_SIZE, Kind


class Technique(NamedTuple):
    id: str
    grade: Grade
    find: Callable[[Position], Deductions]


CALCUDOKU = (
    # The book's opening: marks that give their digits away. Then the lines, and cages as their candidates thin out.
    Technique("single-cage", "easy", cages.single_cage),
    Technique("two-cell-cage", "easy", cages.extreme_pair),
    Technique("one-set-cage", "easy", cages.extreme_set),
    Technique("diagonal-repeat", "easy", cages.diagonal_repeat),
    Technique(CROSS_OUT, "easy", singles.place_and_cross_out),
    Technique("two-cell-cage", "easy", partial(cages.fitting, range(2, 3))),
    Technique("one-set-cage", "easy", cages.one_set),
    Technique("only-home", "easy", singles.only_home),
    Technique("three-cell-cage", "medium", partial(cages.fitting, range(3, 4))),
    Technique("blocking-set", "medium", partial(sets.naked_set, 2)),
    Technique("blocking-set", "medium", partial(sets.naked_set, 3)),
    Technique("four-cell-cage", "hard", partial(cages.fitting, range(4, 5))),
    Technique("pointing-cage", "hard", cages.pointing_cage),
    Technique("line-remainder", "hard", totals.line_remainder),
    Technique("large-cage", "expert", partial(cages.fitting, range(5, MAX_SIZE**2 + 1))),
    Technique("cage-claim", "expert", claims.claim),
    Technique("hidden-pair", "expert", partial(sets.hidden_set, 2)),
    Technique("hidden-triple", "expert", partial(sets.hidden_set, 3)),
    Technique("naked-quad", "expert", partial(sets.naked_set, 4)),
    Technique("hidden-quad", "expert", partial(sets.hidden_set, 4)),
    Technique("x-wing", "expert", partial(sets.fish, 2)),
    Technique("parity", "expert", totals.parity),
    Technique("lines-sum", "expert", totals.lines_sum),
    Technique("lines-product", "expert", totals.lines_product),
    Technique("cage-crowding", "expert", claims.crowding),
    Technique("swordfish", "expert", partial(sets.fish, 3)),
    Technique("jellyfish", "expert", partial(sets.fish, 4)),
    Technique("cage-pair", "expert", sharing.clue_pair),
    Technique("shared-line", "expert", sharing.shared_house),
    Technique("x-chain", "expert", chains.x_chain),
    Technique("xy-chain", "expert", chains.xy_chain),
    Technique("alternating-chain", "expert", chains.alternating_chain),
    Technique("cage-trio", "expert", sharing.clue_trio),
    Technique("als-chain", "expert", chains.als_chain),
)

ARROW = (
    Technique(CROSS_OUT, "easy", singles.cross_out),
    Technique("naked-single", "easy", singles.naked_single),
    Technique("hidden-single", "easy", singles.only_home),
    Technique("arrow-1", "easy", arrows.too_large_for_line),
    Technique("arrow-2", "easy", arrows.too_small_for_circle),
    Technique("arrow-3", "easy", arrows.unused_by_arrow),
    Technique("locked-candidates", "medium", sets.locked_candidates),
    Technique("naked-pair", "medium", partial(sets.naked_set, 2)),
    Technique("arrow-claim", "medium", claims.claim),
    Technique("hidden-pair", "medium", partial(sets.hidden_set, 2)),
    Technique("naked-triple", "medium", partial(sets.naked_set, 3)),
    Technique("hidden-triple", "medium", partial(sets.hidden_set, 3)),
    Technique("arrow-shared-cell", "hard", sharing.shared_circle),
    Technique("naked-quad", "hard", partial(sets.naked_set, 4)),
    Technique("hidden-quad", "hard", partial(sets.hidden_set, 4)),
    Technique("x-wing", "hard", partial(sets.fish, 2)),
    Technique("xy-wing", "hard", partial(wings.wing, 2)),
    Technique("arrow-crowding", "hard", claims.crowding),
    Technique("arrow-pair", "hard", sharing.clue_pair),
    Technique("xyz-wing", "hard", partial(wings.wing, 3)),
    Technique("w-wing", "hard", wings.w_wing),
    Technique("swordfish", "hard", partial(sets.fish, 3)),
    Technique("colouring", "hard", wings.colouring),
    Technique("arrow-shared-house", "expert", sharing.shared_house),
    Technique("jellyfish", "expert", partial(sets.fish, 4)),
    Technique("x-chain", "expert", chains.x_chain),
    Technique("xy-chain", "expert", chains.xy_chain),
    Technique("alternating-chain", "expert", chains.alternating_chain),
    Technique("arrow-trio", "expert", sharing.clue_trio),
    Technique("als-xz", "expert", almost_locked.als_xz),
    Technique("als-chain", "expert", chains.als_chain),
)

SUDOKU = tuple(technique for technique in ARROW if not technique.id.startswith("arrow-"))

TABLES: dict[Kind, tuple[Technique, ...]] = {"calcudoku": CALCUDOKU, "arrow": ARROW, "sudoku": SUDOKU}


def up_to(kind: Kind, grade: Grade) -> list[Technique]:
    return [technique for technique in TABLES[kind] if GRADES.index(technique.grade) <= GRADES.index(grade)]
