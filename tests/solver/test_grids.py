"""Large, Latin and overlapping grids: the model, every clue's parts on them, and the exact search."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from puzzlelens_solver.candidates.board import board_of
from puzzlelens_solver.candidates.fillings import Fillable, Fillings
from puzzlelens_solver.clues import CONSTRAINTS, TYPES, WRITTEN_RULES, constraint
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.exact import search
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.exact.search import open_cells, solutions
from puzzlelens_solver.model import Arrow, Cage, Cell, Grid, Puzzle
from variant_examples import EVERY_GRID, TWINS, clue, outside_clues


@cache
def some_solution(grid):
    return solutions(Puzzle(grid), 1)[0]


def shuffled(rng, grid):
    """A solution, with its digits renamed at random."""
    names = [0, *rng.sample(grid.digits, grid.size)]
    return tuple(tuple(names[digit] for digit in row) for row in some_solution(grid))


def digits_in(solution, cells):
    return {cell: solution[cell.row][cell.column] for cell in cells}


def test_cells_sort_by_row_and_column():
    names = ["r1c2", "r1c10", "r2c1", "r10c1", "r21c21"]
    cells = [Cell(name) for name in names]
    assert sorted(set(cells)) == names and max(cells) == "r21c21"
    assert cells[0] <= cells[1] and cells[3] >= cells[2] and hash(cells[1]) == hash("r1c10")


def test_a_samurai_shares_four_boxes():
    grid = Grid.samurai()
    assert grid.origins == ("r1c1", "r1c13", "r7c7", "r13c1", "r13c13")
    assert (len(grid.cells), len(grid.houses), grid.height, grid.width) == (369, 131, 21, 21)
    assert "r1c10" not in grid and grid.at(0, 9) is None and grid.at(6, 9) == "r7c10"
    places = ["top left", "top right", "middle", "bottom left", "bottom right"]
    assert [grid.name_of(square) for square in grid.squares] == [f"the {place} grid" for place in places]


def test_symbols_stand_for_digits():
    grid = Grid.sudoku(16, symbols="0123456789abcdef")
    assert (grid.symbol(1), grid.symbol(16), grid.digit("a"), grid.digit("G")) == ("0", "F", 11, None)
    assert (Grid(12).symbol(12), Grid(12).digit("12")) == ("12", 12)
    assert Grid(4, symbols="1234") == Grid(4)


@pytest.mark.parametrize(
    ("puzzle", "kind", "title"),
    [
        (Puzzle(Grid(5)), "latin", "Latin square"),
        (Puzzle(Grid(5), clues=[clue("less-than r1c1 r1c2")]), "latin", "Futoshiki"),
        (Puzzle(Grid(5), clues=[clue("odd r1c1")]), "latin", "Latin square with even and odd cells"),
        (Puzzle.of(12, [Cage(("r12c12",), "=", 12)]), "calcudoku", "Calcudoku"),
        (Puzzle(Grid.sudoku(16, symbols="ABCDEFGHIJKLMNOP"), {"r16c1": 16}), "sudoku", "Sudoku"),
        (Puzzle(Grid.samurai(), {"r21c21": 9}), "overlapping", "Samurai Sudoku"),
        (Puzzle(TWINS, clues=[clue("thermo r1c1 r1c2")]), "overlapping", "Overlapping Sudoku with thermometers"),
    ],
)
def test_the_kind_and_the_title_follow_from_the_grid_and_the_clues(puzzle, kind, title):
    assert (puzzle.kind, puzzle.title) == (kind, title)
    assert Puzzle.from_json(puzzle.to_json()) == puzzle


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Grid(17), "limit is 3 to 16"),
        (lambda: Cell("r51c1"), "not a cell"),
        (lambda: Grid(4, symbols="DCBA"), "in the order"),
        (lambda: Grid(4, symbols="ABC"), "4 different ones"),
        (lambda: Grid.sudoku(9, origins=("r1c1", "r1c10")), "not joined"),
        (lambda: Grid.sudoku(9, origins=("r1c1", "r5c5")), "whole boxes"),
        (lambda: Grid.sudoku(9, origins=("r4c1", "r7c7")), "row 1"),
        (lambda: Grid.sudoku(9, origins=("r1c1", "r1c1")), "different cell"),
        (lambda: Grid.sudoku(9, origins=("r1c1", "r46c46")), "limit is 50"),
        (lambda: Grid.sudoku(4, origins=[f"r1c{1 + 2 * step}" for step in range(14)]), "limit is 13"),
        (lambda: Grid.samurai(16), "limit is 1,000"),
        (lambda: Puzzle(TWINS, {"r1c5": 1}), "r1c5 is outside the puzzle's grids"),
    ],
)
def test_a_grid_past_the_limits_is_refused_with_its_cause(build, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        build()


def clue_near(rng, name, grid, solution):
    """A clue of the type. If it has a number, the solution obeys it about half the time."""
    if name in WRITTEN_RULES:
        return constraint(name)
    if name in CONSTRAINTS and CONSTRAINTS[name].geometry == "outside":
        (exact,) = outside_clues(rng, name, grid, solution, 1)
        return replace(exact, total=exact.total + rng.choice((0, 0, 1, 2)))
    row, column = rng.randrange(grid.size - 2), rng.randrange(grid.size - 2)
    cells = [Cell.at(row + down, column + across) for down, across in ((0, 0), (1, 0), (1, 1), (2, 1))]
    cells = cells[: {"cell": 1, "edge": 2}.get(TYPES[name].geometry, rng.randint(2, 4))]
    *others, largest = sorted(digits_in(solution, cells).values())
    if name == "arrow":
        return Arrow(cells[:1], cells[1:])
    if name == "cage":
        product = largest
        for digit in others:
            product *= digit
        made = {"+": largest + sum(others), "*": product, "-": largest - sum(others), "/": largest**2 // product}
        op = rng.choice("+*-/")
        return Cage(cells, rng.choice((op, "?")), abs(made[op]) + rng.choice((0, 0, 1)))
    if name == "diagonal":
        return constraint(name, [Cell.at(row + step, column + step) for step in range(3)])
    if name == "region":
        return constraint(name, [*grid.rows[row][1:], grid.rows[row + 1][1]])
    totals = CONSTRAINTS[name].totals or (largest + sum(others) + rng.choice((0, 1)),)
    return constraint(name, cells, rng.choice(totals) if CONSTRAINTS[name].has_total else None)


@pytest.mark.parametrize("size", [11, 16])
@pytest.mark.parametrize("name", TYPES)
def test_parts_and_their_fillings_agree_with_the_rule(name, size):
    rng, grid = Random(f"{name} {size}"), Grid(size)
    board = board_of(grid)
    for _ in range(3 if name in WRITTEN_RULES else 12):
        solution = shuffled(rng, grid)
        each, digits = clue_near(rng, name, grid, solution), digits_in(solution, grid.cells)
        holder = Puzzle(grid, clues=[each] if name not in ("region", "cage") else [])
        group = rng.choice(list(each.groups(holder)))
        parts = [part for part in each.parts(holder) if {*part.cells} <= {*group}]
        is_obeyed = each.accepts([digits[cell] for cell in group])
        assert all(part.accepts([digits[cell] for cell in part.cells]) for part in parts) == is_obeyed, each
        truth = board.mask(digits)
        wider = truth | board.everything & rng.getrandbits(len(board.bits)) & rng.getrandbits(len(board.bits))
        for part in (part for part in parts if isinstance(part, Fillable)):
            fillings, holds = Fillings(part, board, 60), part.accepts([digits[cell] for cell in part.cells])
            assert (fillings.leaves(truth) & truth == truth) == holds, each
            assert not holds or fillings.leaves(wider) & truth == truth, each


@pytest.mark.parametrize("work", [0, search.OWN_WORK])
@pytest.mark.parametrize("mark", [("-", 1), ("-", 10), ("/", 11), ("/", 12), ("*", 132), ("+", 23), ("?", 11)])
def test_a_large_calcudoku_has_just_the_pairs_that_make_its_mark(mark, work, monkeypatch):
    monkeypatch.setattr(search, "OWN_WORK", work)
    grid, cage = Grid(12), Cage(("r1c1", "r1c2"), *mark)
    for first in (1, 11, 12):
        # A Latin square whose first row starts with these two digits.
        second = next((each for each in grid.digits if each != first and cage.accepts([first, each])), first % 12 + 1)
        top = [first, second, *(digit for digit in grid.digits if digit not in (first, second))]
        givens = {cell: top[(cell.row + cell.column) % 12] for cell in grid.cells if cell not in cage.cells}
        assert len(solutions(Puzzle(grid, givens, [cage]))) == cage.accepts([first, second])


@pytest.mark.parametrize("grid", EVERY_GRID, ids=lambda grid: f"{grid.height}×{grid.width}")
def test_every_grid_has_none_one_or_several_solutions(grid):
    rng = Random(grid.height)
    solution = shuffled(rng, grid)
    assert Puzzle(grid).is_solved_by(solution)
    assert sum(digit == 0 for row in solution for digit in row) == grid.height * grid.width - len(grid.cells)
    givens = {cell: digit for cell, digit in digits_in(solution, grid.cells).items() if digit != 1}
    assert judge(Puzzle(grid, givens)).solution == solution

    several = judge(Puzzle(grid, {cell: digit for cell, digit in givens.items() if digit != 2}))
    assert several.status == "many-solutions"
    assert several.open == tuple(cell for cell in grid.cells if givens.get(cell, 1) <= 2)

    first, last = grid.rows[-1][0], grid.rows[-1][-1]
    clash = judge(Puzzle(grid, {first: grid.size, last: grid.size}))
    assert (clash.status, [doubt.cells for doubt in clash.doubts]) == ("no-solution", [(first,), (last,)])
    assert clash.doubts[0].message.startswith(f"The {grid.symbol(grid.size)} in {first} conflicts")


def test_a_shared_box_holds_in_both_grids():
    assert len(solutions(Puzzle(TWINS), 5000)) == 288 * 288 // 24


def test_open_cells_are_all_those_in_which_any_two_solutions_differ():
    rng, grid = Random(4), Grid.sudoku(4)
    for count in (2, 3, 4, 5, 6, 7):
        puzzle = Puzzle(grid, digits_in(shuffled(rng, grid), rng.sample(grid.cells, count)))
        every = solutions(puzzle, 300)
        differing = tuple(cell for cell in grid.cells if len({each[cell.row][cell.column] for each in every}) > 1)
        assert open_cells(puzzle, every[0]) == differing


def test_cells_that_there_was_no_time_to_decide_count_as_open():
    grid = Grid.sudoku(4)
    puzzle = Puzzle(grid, digits_in(some_solution(grid), grid.cells[2:]))
    assert open_cells(puzzle, some_solution(grid), Deadline.after(-1)) == ("r1c1", "r1c2")


def test_a_killer_on_an_overlap_keeps_its_solution():
    rng = Random(1)
    solution = shuffled(rng, TWINS)
    pairs = [pair for row in TWINS.rows for pair in (row[:2], row[2:])]
    puzzle = Puzzle(
        TWINS, clues=[constraint("killer", pair, sum(digits_in(solution, pair).values())) for pair in pairs]
    )
    assert solution in solutions(puzzle, 1000)
