"""No technique ever removes a true digit, however many solutions there are."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from puzzlelens_solver.candidates.board import members, union
from puzzlelens_solver.clues import CONSTRAINTS, constraint
from puzzlelens_solver.deadline import NEVER
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import TYPES, generate
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku, draft_sudoku, draft_variant
from puzzlelens_solver.logic import engine, phrases
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import SEARCH
from puzzlelens_solver.logic.techniques import TECHNIQUES, techniques_for
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import Grid
from solver_fixtures import replay, table

INSIDE = [name for name in TYPES if name == "arrow" or CONSTRAINTS[name].geometry != "outside"]
ROUNDS = {"calcudoku": 40, "sudoku": 40, "arrow": 30, "variant": 2 * len(INSIDE)}
# Types that any solution has room for, so that a mixture always has a draft.
MARKS = ("killer", "thermo", "less-than", "white-dot", "black-dot", "xv", "even", "arrow")
# What the techniques need that are tried on the grids below.
ELSEWHERE = ("signs", "line", "skyscraper", "sandwich", "x-sum", "sum", "overlap")
OTHER_GRIDS = [
    *[(Grid(4), "skyscraper")] * 4,
    *((Grid(size), name) for size, name in ((5, "less-than"), (6, "skyscraper"), (5, "skyscraper,sandwich"))),
    *((Grid.sudoku(size), name) for size, name in ((9, "sandwich"), (9, "x-sum"), (6, "little-killer"))),
    (Grid.sudoku(6, origins=("r1c1", "r5c4")), "killer,x-sum"),
    (Grid.sudoku(6, origins=("r1c1", "r3c1", "r3c4")), ""),
    (Grid.sudoku(10, symbols="ABCDEFGHIJ"), "thermo,sandwich"),
]
SIZES = [("calcudoku", 6), ("sudoku", 9), ("arrow", 6)]


def draft(kind, rng, number):
    if kind == "calcudoku":
        return draft_calcudoku(rng, rng.choice((5, 6, 6, 8)), hide_operators=rng.random() < 0.2, long_cages=True)
    if kind == "variant":
        alone = number < len(INSIDE)
        return draft_variant(
            rng, 6 if alone else 9, [INSIDE[number % len(INSIDE)], *rng.sample(MARKS, 0 if alone else 2)]
        )
    return (draft_sudoku if kind == "sudoku" else draft_arrow)(rng, rng.choice((6, 9, 9)))


def thinned(rng, puzzle, solution, settled=0.7):
    """A position such as a player might reach: some false candidates are gone, in no particular order."""
    position = Position.start(puzzle)
    board = position.board
    truth = board.mask({cell: solution[cell.row][cell.column] for cell in puzzle.cells})
    if rng.random() < settled:
        position = engine.fast_forward(position, table(puzzle)[:5])
    share = rng.uniform(0.2, 0.7)
    gone = union(1 << each for each in members(position.candidates & ~truth) if rng.random() < share)
    return position.after(gone, 0), truth


def check_every_technique(position, truth):
    """The ids of those that fired."""
    fired = set()
    for technique in techniques_for(position):
        for found in islice(technique.find(position), 12):
            text = phrases.sentence(position, found)
            assert not found.remove & truth and not found.place & ~truth, text
            assert not (found.remove | found.place | found.because) & ~position.candidates, text
            assert (found.remove or found.place) and not found.remove & found.because, text
            assert found.place.bit_count() <= 1 and text.endswith(".") and ". " not in text
            fired.add(technique.id)
    return fired


@pytest.mark.parametrize("kind", ROUNDS)
def test_in_any_position(kind):
    rng, fired, tried = Random(f"{kind} 0"), set(), set()
    for number in range(ROUNDS[kind]):
        puzzle, solution = draft(kind, rng, number)
        fired |= check_every_technique(*thinned(rng, puzzle, solution))
        tried |= {technique.id for technique in table(puzzle)}
    if kind == "variant":
        tried = {
            technique.id for technique in TECHNIQUES if technique.needs not in ("book", "standard", "arrow", *ELSEWHERE)
        }
        puzzle, solution = draft_variant(rng, 6, ["anti-knight"])
        position, truth = thinned(rng, replace(puzzle, givens={}), solution)
        fired |= check_every_technique(position.after(0, truth & position.board.rows[2].mask), truth)
    assert fired >= tried


def test_on_other_grids_and_with_outside_clues():
    rng, fired = Random(0), set()
    for grid, types in OTHER_GRIDS:
        puzzle, solution = draft_variant(rng, grid, [types])
        for settled in (0, 1):
            position, truth = thinned(rng, puzzle, solution, settled)
            fired |= check_every_technique(position, truth)
        fired |= check_every_technique(position.after(0, truth & position.board.rows[-2].mask), truth)
        fired |= check_every_technique(Position.start(puzzle), truth) if grid.size <= 5 else set()
    assert fired >= {technique.id for technique in TECHNIQUES if technique.needs in ELSEWHERE}


def test_where_sums_overlap():
    rng, fired = Random(5), set()
    for _ in range(12):
        puzzle, solution = draft_variant(rng, 6, ["killer"])
        runs = [house[first : first + 3] for house in rng.sample(puzzle.houses, 8) for first in [rng.randrange(4)]]
        more = [constraint("killer", run, sum(solution[cell.row][cell.column] for cell in run)) for run in runs]
        fired |= check_every_technique(*thinned(rng, puzzle.with_clues([*puzzle.clues, *more]), solution))
    assert fired >= {"rule-of-45", "innies-outies", "large-innies-outies", "innie-outie-difference"}


@pytest.mark.parametrize(("kind", "size"), SIZES)
def test_along_the_walkthrough_of_a_puzzle_with_several_solutions(kind, size):
    ambiguous = 0
    for seed in range(5):
        whole = generate(kind, size, "hard", seed)
        givens = dict(list(whole.givens.items())[1:])
        puzzle = replace(whole, givens=givens, clues=whole.cages[2:] + whole.arrows[1:])
        found, walkthrough = solutions(puzzle, 200), explain(puzzle)
        left = replay(puzzle, walkthrough.steps)
        assert all(each[cell.row][cell.column] in left[cell] for each in found for cell in puzzle.cells)
        if len(found) > 1:
            ambiguous += 1
            assert not walkthrough.by_logic and SEARCH not in walkthrough.counts
    assert ambiguous


@pytest.mark.parametrize(("kind", "size"), SIZES)
def test_a_deduction_needs_nothing_outside_its_scope(kind, size):
    for seed in range(3):
        check_scopes(generate(kind, size, "expert", seed), "expert")


@pytest.mark.parametrize(
    "types",
    [
        "killer",
        "thermo,xv,odd",
        "region,black-dot",
        "non-consecutive,white-dot",
        "less-than,skyscraper",
        "sandwich,x-sum,little-killer",
    ],
)
def test_nor_does_one_in_a_variant(types):
    check_scopes(draft_variant(Random(1), 6, [types])[0], "hard")


def check_scopes(puzzle, hardest):
    """Hints leave out steps by their scope, so with all else put back the same technique must still get there."""
    start, rows = Position.start(puzzle), table(puzzle, hardest)
    empty = replace(start, candidates=start.board.everything, placed=0)
    for move in engine.moves(start, rows, NEVER):
        found, before = move.deduction, move.before
        bare = replace(empty.after(~before.candidates & found.scope, 0), placed=before.placed & found.scope)
        again = [each for row in rows if row.id == move.technique.id for each in row.find(bare)]
        after = bare.after(union(each.remove for each in again), union(each.place for each in again))
        assert not after.candidates & before.candidates & ~move.after.candidates, move.step()
