"""No technique ever removes a true digit, however many solutions there are."""

from dataclasses import replace
from itertools import chain, islice
from random import Random

import pytest

from puzzlelens_solver.candidates.board import members, union
from puzzlelens_solver.deadline import NEVER
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku, draft_sudoku
from puzzlelens_solver.logic import engine
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import SEARCH
from puzzlelens_solver.logic.techniques import TABLES
from puzzlelens_solver.logic.walkthrough import explain
from solver_fixtures import replay

ROUNDS = {"calcudoku": 40, "sudoku": 40, "arrow": 30}


def draft(kind, rng):
    if kind == "calcudoku":
        return draft_calcudoku(rng, rng.choice((5, 6, 6, 8)), hide_operators=rng.random() < 0.2, long_cages=True)
    return (draft_sudoku if kind == "sudoku" else draft_arrow)(rng, rng.choice((6, 9, 9)))


def thinned(rng, puzzle, solution):
    """A position such as a player might reach: some false candidates are gone, in no particular order."""
    position = Position.start(puzzle)
    board = position.board
    truth = union(1 << board.candidate(cell, digit) for cell, digit in enumerate(chain(*solution)))
    if rng.random() < 0.7:
        position = engine.fast_forward(position, TABLES[puzzle.kind][:5])
    share = rng.uniform(0.2, 0.7)
    gone = union(1 << each for each in members(position.candidates & ~truth) if rng.random() < share)
    return position.after(gone, 0), truth


def check_every_technique(kind, rounds, seed=0):
    rng, fired = Random(f"{kind} {seed}"), set()
    for _ in range(rounds):
        puzzle, solution = draft(kind, rng)
        position, truth = thinned(rng, puzzle, solution)
        for technique in TABLES[kind]:
            for found in islice(technique.find(position), 12):
                step = engine.Move(position, technique, found).step()
                assert not found.remove & truth and not found.place & ~truth, step
                assert not (found.remove | found.place | found.because) & ~position.candidates, step
                assert (found.remove or found.place) and not found.remove & found.because, step
                assert step.text.endswith(".") and ". " not in step.text
                fired.add(technique.id)
    return fired


@pytest.mark.parametrize("kind", TABLES)
def test_in_any_position(kind):
    assert check_every_technique(kind, ROUNDS[kind]) == {technique.id for technique in TABLES[kind]}


@pytest.mark.parametrize(("kind", "size"), [("calcudoku", 6), ("sudoku", 9), ("arrow", 6)])
def test_along_the_walkthrough_of_a_puzzle_with_several_solutions(kind, size):
    ambiguous = 0
    for seed in range(5):
        whole = generate(kind, size, "hard", seed)
        givens = dict(list(whole.givens.items())[1:])
        puzzle = replace(whole, givens=givens, cages=whole.cages[2:], arrows=whole.arrows[1:])
        found, walkthrough = solutions(puzzle, 200), explain(puzzle)
        left = replay(puzzle, walkthrough.steps)
        assert all(each[cell.row][cell.column] in left[cell] for each in found for cell in puzzle.cells)
        if len(found) > 1:
            ambiguous += 1
            assert not walkthrough.by_logic and SEARCH not in walkthrough.counts
    assert ambiguous


@pytest.mark.parametrize(("kind", "size"), [("calcudoku", 6), ("sudoku", 9), ("arrow", 6)])
def test_a_deduction_needs_nothing_outside_its_scope(kind, size):
    """Hints leave out steps by their scope, so with all else put back the same technique must still get there."""
    for seed in range(3):
        start = Position.start(generate(kind, size, "expert", seed))
        for move in engine.moves(start, TABLES[kind], NEVER):
            found, before = move.deduction, move.before
            placed = before.placed & found.scope
            bare = Position(start.board, start.board.everything, 0, start.earlier_fits)
            bare = replace(bare.after(~before.candidates & found.scope, 0), placed=placed)
            rows = [row for row in TABLES[kind] if row.id == move.technique.id]
            again = [each for row in rows for each in row.find(bare)]
            assert not found.remove & ~union(each.remove for each in again), move.step()
            assert not found.place & ~union(each.place for each in again), move.step()
