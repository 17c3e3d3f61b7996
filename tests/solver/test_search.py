import itertools
import math
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from puzzlelens_solver.candidates.board import board_of
from puzzlelens_solver.candidates.fillings import Fillings
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact import search
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.exact.search import cage_is_possible, solutions
from puzzlelens_solver.exact.sums import shortened
from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku, draft_sudoku
from puzzlelens_solver.model import Arrow, Cage, Cell, Grid, Puzzle, all_cells
from puzzlelens_solver.parts import Tally
from solver_fixtures import arrow_sudoku, cage, calcudoku, sudoku

LIMIT = 3
SNAKE = [Cell.at(row, 8 - column if row % 2 else column) for row in range(9) for column in range(9)]


def plain_count(puzzle, limit=LIMIT):
    """Backtracking that knows nothing but the model's own rules."""
    peers = {cell: {peer for house in puzzle.houses if cell in house for peer in house} for cell in puzzle.cells}
    clues = {cell: [clue for clue in (*puzzle.cages, *puzzle.arrows) if cell in clue.cells] for cell in puzzle.cells}
    clued = [cell for clue in (*puzzle.cages, *puzzle.arrows) for cell in clue.cells]
    order, grid = list(dict.fromkeys([*puzzle.givens, *clued, *puzzle.cells])), {}

    def fill(index):
        if index == len(order):
            yield 1
            return
        cell = order[index]
        wanted = {puzzle.givens[cell]} if cell in puzzle.givens else set(range(1, puzzle.size + 1))
        for digit in wanted - {grid.get(peer) for peer in peers[cell]}:
            grid[cell] = digit
            full = (clue for clue in clues[cell] if all(each in grid for each in clue.cells))
            if all(clue.accepts([grid[each] for each in clue.cells]) for clue in full):
                yield from fill(index + 1)
            del grid[cell]

    return sum(itertools.islice(fill(0), limit))


def with_more_givens(rng, puzzle, solution, share):
    more = {cell: solution[cell.row][cell.column] for cell in puzzle.cells if rng.random() < share}
    return replace(puzzle, givens={**puzzle.givens, **more})


def misprinted(rng, puzzle):
    if puzzle.cages:
        wrong, *others = rng.sample(puzzle.cages, len(puzzle.cages))
        return replace(puzzle, clues=(replace(wrong, target=wrong.target + rng.choice((1, 2))), *others))
    return replace(puzzle, givens={**puzzle.givens, rng.choice(puzzle.cells): rng.randint(1, puzzle.size)})


DRAFTS = {
    "calcudoku": lambda rng: draft_calcudoku(rng, rng.choice((3, 4, 4, 5)))[0],
    "hidden and long": lambda rng: draft_calcudoku(rng, 4, hide_operators=rng.random() < 0.5, long_cages=True)[0],
    "large calcudoku": lambda rng: with_more_givens(rng, *draft_calcudoku(rng, 7), 0.45),
    "small sudoku": lambda rng: draft_sudoku(rng, rng.choice((4, 6)))[0],
    "sudoku": lambda rng: with_more_givens(rng, *draft_sudoku(rng, 9), 0.3),
    "small arrow": lambda rng: with_more_givens(rng, *draft_arrow(rng, 6), 0.25),
    "arrow": lambda rng: with_more_givens(rng, *draft_arrow(rng, 9), 0.48),
}


def puzzles(name, count):
    rng = Random(name)
    for number in range(count):
        puzzle = DRAFTS[name](rng)
        yield misprinted(rng, puzzle) if number % 3 == 0 else puzzle


def check(puzzle):
    found = solutions(puzzle, LIMIT)
    assert len(found) == len(set(found)) == plain_count(puzzle), puzzle
    assert all(map(puzzle.is_solved_by, found))
    return min(len(found), 2)


@pytest.mark.parametrize("name", DRAFTS)
def test_search_agrees_with_plain_backtracking(name):
    assert Counter(map(check, puzzles(name, 45))).keys() == {0, 1, 2}


@pytest.mark.parametrize("name", DRAFTS)
def test_so_does_the_sat_solver(name, monkeypatch):
    monkeypatch.setattr(search, "OWN_WORK", 0)
    assert len(set(map(check, puzzles(name, 9)))) > 1


@pytest.mark.parametrize("work", [0, search.OWN_WORK])
@pytest.mark.parametrize("mark", ["30+", "5040*", "0-", "1/", "1?", "24?", "11*", "0*", "0/", f"{10**30}?"])
def test_cages_too_large_to_list(mark, work, monkeypatch):
    monkeypatch.setattr(search, "OWN_WORK", work)
    puzzle = calcudoku(f"{mark} r1c1 r1c2 r2c2 r2c3 r3c3 r3c4", 9)
    found = solutions(puzzle, 1)
    assert all(map(puzzle.is_solved_by, found))
    assert bool(found) == cage_is_possible(puzzle.cages[0], 9) == (mark[:2] not in ("11", "0*", "0/", "10"))


@pytest.mark.parametrize("mark", ["20+", "21+", "576*", "100*", "24?", "0-", "1/"])
def test_the_sat_solver_finds_every_solution_with_a_cage_that_it_cannot_list(mark, monkeypatch):
    puzzle = calcudoku(f"{mark} r1c1 r1c2 r2c2 r2c3 r3c3" + " r3c4 r4c4 r4c3" * (mark[-1] in "+*"), 4)
    expected = set(solutions(puzzle, 1000))
    monkeypatch.setattr(search, "OWN_WORK", 0)
    monkeypatch.setattr(Fillings, "fillings", lambda *_: None)
    assert set(solutions(puzzle, 1000)) == expected


def test_a_long_sum_is_shortened_to_one_with_the_same_solutions():
    rng, board, grids = Random(3), board_of(Grid(4)), solutions(Puzzle(Grid(4)), 1000)[::9]
    lengths = set()
    for _ in range(60):
        cells = tuple(all_cells(4)[: rng.randint(5, 16)])
        weights = rng.choice([(), (-10, -1, *[1] * (len(cells) - 2))])
        digits = [grids[0][cell.row][cell.column] for cell in cells]
        total = sum(map(math.prod, zip(weights or [1] * 16, digits, strict=False))) + rng.choice((0, 0, 1))
        long = Tally(cells, "+", total, weights)
        for short, grid in itertools.product(shortened(board, long), grids):
            assert len({each.accepts([grid[c.row][c.column] for c in each.cells]) for each in (long, short)}) == 1
            lengths.add(len(short.cells))
    assert {1, 2} <= lengths and max(lengths) <= 6


def test_a_small_grid_has_all_its_solutions():
    assert len(solutions(Puzzle(Grid(4)), 1000)) == 576
    assert len(solutions(Puzzle(Grid.sudoku(4)), 1000)) == 288
    assert solutions(Puzzle(Grid.sudoku(6, (3, 2))), 1)[0] not in solutions(Puzzle(Grid.sudoku(6)), 1)


@pytest.mark.parametrize(
    ("puzzle", "status"),
    [
        (Puzzle(Grid.sudoku(9)), "many-solutions"),
        (Puzzle(Grid(9), clues=(Cage(all_cells(9), "+", 405),)), "many-solutions"),
        (Puzzle(Grid(9), clues=(Cage(all_cells(9), "-", 1),)), "no-solution"),
        (Puzzle(Grid(9), clues=(Cage(SNAKE[:9], "+", 44),)), "no-solution"),
        (Puzzle(Grid(9), clues=(Cage(SNAKE[:18], "+", 89),)), "no-solution"),
        (Puzzle(Grid(9), clues=(Cage(SNAKE[:21], "+", 95),)), "no-solution"),
        (Puzzle(Grid.sudoku(9), clues=(Arrow(SNAKE[:3], SNAKE[3:40]),)), "many-solutions"),
        (Puzzle(Grid.sudoku(9), clues=(Arrow(SNAKE[:1], SNAKE[1:60]),)), "no-solution"),
    ],
)
def test_vast_clues_and_empty_grids_are_settled(puzzle, status):
    assert judge(puzzle).status == status


@pytest.mark.parametrize(
    ("text", "possible"),
    [("17+ r1c1 r1c2 r2c1", True), ("17+ r1c1 r1c2 r1c3", False), ("1/ r1c1 r1c2", False), ("7 r1c1", False)],
)
def test_a_cage_is_possible_only_if_its_lines_allow(text, possible):
    assert cage_is_possible(cage(text), 6) == possible


@pytest.mark.parametrize("work", [0, search.OWN_WORK])
def test_the_deadline_is_kept(work, monkeypatch):
    monkeypatch.setattr(search, "OWN_WORK", work)
    with pytest.raises(TimeLimitError):
        solutions(Puzzle(Grid.sudoku(9)), 10**9, Deadline.after(0.05))
    assert judge(Puzzle(Grid.sudoku(9)), Deadline.after(-1)).status == "timeout"


def test_an_ordinary_puzzle_imports_nothing_heavy():
    program = (
        "import sys; from puzzlelens_solver import generator; from puzzlelens_solver.exact import judge; "
        "assert judge.judge(generator.generate('calcudoku', 6)).status == 'solved'; "
        "assert not {'pysat', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_many_solutions_names_cells_that_differ():
    outcome = judge(sudoku("..343412..434321"))
    assert outcome.status == "many-solutions"
    assert [doubt.cells for doubt in outcome.doubts] == [("r1c1", "r1c2", "r3c1", "r3c2")]


def test_a_repeated_given_conflicts_with_its_twin():
    outcome = judge(sudoku("1..1" + ".3.." + "..4." + "...."))
    assert outcome.status == "no-solution"
    assert [doubt.cells for doubt in outcome.doubts] == [("r1c1",), ("r1c4",)]
    assert outcome.doubts[0].message.startswith("The 1 in r1c1 conflicts with the 1 in r1c4")


def test_an_impossible_arrow_conflicts_with_nothing_else():
    (doubt,) = judge(arrow_sudoku("r1c1 > r1c2 r1c3 r1c4 r1c5; r5c5 > r6c6 r7c7", r9c9=3)).doubts
    assert doubt.message == "The arrow from r1c1 to r1c5 cannot be made with the digits of this grid."


def test_no_conflict_is_smaller_than_the_one_named():
    rng, sizes = Random(5), set()
    for _ in range(40):
        printed = draft_calcudoku(rng, 4)[0]
        puzzle = misprinted(rng, printed)
        outcome = judge(puzzle)
        if outcome.status != "no-solution":
            continue
        doubts = {doubt.cells: doubt.message for doubt in outcome.doubts}
        named = tuple(each for each in puzzle.cages if each.cells in doubts)
        assert not plain_count(replace(puzzle, clues=named))
        fewer = itertools.combinations(puzzle.cages, len(named) - 1)
        assert all(solutions(replace(puzzle, clues=cages), 1) for cages in fewer)
        (misprint,) = set(puzzle.cages) - set(printed.cages)
        assert len(named) == 1 or "without it the puzzle has a solution" in doubts[misprint.cells]
        sizes.add(len(named))
    assert sizes >= {1, 2, 3}
