"""The exact search on variants, against backtracking that knows only each clue's `accepts`."""

import itertools
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from puzzlelens_solver.candidates.board import board_of
from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.exact import search
from puzzlelens_solver.exact.judge import judge
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.exact.sums import implied_sums
from puzzlelens_solver.generator.drafts import draft_sudoku
from puzzlelens_solver.model import Grid, Puzzle, all_cells
from puzzlelens_solver.parts import Tally
from variant_examples import outside_clues, variant

LIMIT = 3


def plain_count(puzzle):
    peers = {cell: [peer for house in puzzle.grid.houses if cell in house for peer in house] for cell in puzzle.cells}
    order, grid = list(dict.fromkeys([*puzzle.givens, *puzzle.cells])), {}
    checks = {cell: [] for cell in order}
    for clue in puzzle.clues:
        for group in clue.groups(puzzle):
            checks[max(group, key=order.index)].append((clue, group))

    def fill(index):
        if index == len(order):
            yield 1
            return
        cell = order[index]
        wanted = {puzzle.givens[cell]} if cell in puzzle.givens else set(range(1, puzzle.size + 1))
        for digit in wanted - {grid.get(peer) for peer in peers[cell]}:
            grid[cell] = digit
            if all(clue.accepts([grid[each] for each in group]) for clue, group in checks[cell]):
                yield from fill(index + 1)
            del grid[cell]

    return sum(itertools.islice(fill(0), LIMIT))


def digits(solution, cells):
    return [solution[cell.row][cell.column] for cell in cells]


def walk(rng, size, length):
    cells = [rng.choice(all_cells(size))]
    step = rng.choice([None, None, (1, 1), (1, -1)])
    for _ in range(length - 1):
        ahead = [c for c in all_cells(size) if c.touches(cells[-1]) and c not in cells]
        ahead = [c for c in ahead if step in (None, (c.row - cells[-1].row, c.column - cells[-1].column))]
        cells += rng.sample(ahead, min(1, len(ahead)))
    return cells


def clues_of_type(rng, name, solution):
    """Clues that the solution obeys; but a written rule is added whether it does or not."""
    size, found = len(solution), []
    if name in WRITTEN_RULES:
        return [constraint(name)]
    if name == "region":
        groups = [list(cells) for cells in Grid.sudoku(size).boxes]
        one, other = (sorted(cells, key=lambda cell: digits(solution, [cell])) for cells in groups[:2])
        one[0], other[0] = other[0], one[0]
        return [constraint(name, cells) for cells in (one, other, *groups[2:])]
    if CONSTRAINTS[name].geometry == "outside":
        return outside_clues(rng, name, Grid(size), solution)
    for _ in range(200):
        cells = walk(rng, size, rng.choice((1, 2, 2, 3, 4, size)))
        total = sum(digits(solution, cells)) if CONSTRAINTS[name].has_total else None
        try:
            clue = constraint(name, cells, total)
        except InvalidPuzzleError:
            continue
        found += [clue] * clue.accepts(digits(solution, clue.cells))
        if len(found) == 3:
            break
    return found


def puzzles(name, count):
    rng = Random(name)
    for number in range(count):
        size = 6 if number % 4 == 3 else 4
        solution = draft_sudoku(rng, size)[1]
        other = rng.choice([each for each in CONSTRAINTS if each not in (name, *WRITTEN_RULES)])
        clues = clues_of_type(rng, name, solution) + clues_of_type(rng, other, solution)
        share = 0.5 if size == 6 else rng.choice((0, 0.3))
        givens = {cell: solution[cell.row][cell.column] for cell in all_cells(size) if rng.random() < share}
        if number % 3 == 0:
            givens[rng.choice(all_cells(size))] = rng.randint(1, size)
        yield Puzzle.of(size, clues, givens)


def check(puzzle):
    found = solutions(puzzle, LIMIT)
    assert len(found) == len(set(found)) == plain_count(puzzle), puzzle
    assert all(map(puzzle.is_solved_by, found))
    return min(len(found), 2)


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_search_agrees_with_plain_backtracking(name):
    counts = Counter(map(check, puzzles(name, 24)))
    assert name in WRITTEN_RULES or counts.keys() == {0, 1, 2}


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_so_does_the_sat_solver(name, monkeypatch):
    monkeypatch.setattr(search, "OWN_WORK", 0)
    for puzzle in puzzles(name, 4):
        check(puzzle)


@pytest.mark.parametrize("work", [0, search.OWN_WORK])
@pytest.mark.parametrize("rule", WRITTEN_RULES)
def test_a_written_rule_is_kept(rule, work, monkeypatch):
    monkeypatch.setattr(search, "OWN_WORK", work)
    puzzle = Puzzle(Grid.sudoku(6)).with_rules(rule)
    found = solutions(puzzle, LIMIT)
    assert len(found) == plain_count(puzzle) and all(map(puzzle.is_solved_by, found))


def killer(rng, longest):
    """A 9×9 with no givens, all in cages, and its solution."""
    solution = draft_sudoku(rng, 9)[1]
    free, cages = list(all_cells(9)), []
    while free:
        cells = [free.pop(0)]
        for _ in range(rng.randint(1, longest - 1)):
            beside = [
                c
                for c in free
                if any(map(c.borders, cells)) and digits(solution, [c])[0] not in digits(solution, cells)
            ]
            cells += rng.sample(beside, min(1, len(beside)))
            free = [cell for cell in free if cell not in cells]
        cages.append(constraint("killer", cells, sum(digits(solution, cells))))
    return Puzzle.of(9, cages), solution


def test_implied_sums_hold_even_where_cages_overlap():
    rng = Random(1)
    for _ in range(10):
        puzzle, solution = killer(rng, 5)
        clues = rng.sample(puzzle.clues, len(puzzle.clues) - 2) + clues_of_type(rng, "killer", solution)
        sums = [
            part for clue in rng.sample(clues, len(clues)) for part in clue.parts(puzzle) if isinstance(part, Tally)
        ]
        implied = implied_sums(board_of(Grid(9, (3, 3))), sums)
        assert implied and all(tally.accepts(digits(solution, tally.cells)) for tally in implied)


def test_a_killer_needs_no_sat_solver(monkeypatch):
    monkeypatch.setattr("puzzlelens_solver.exact.sat.solutions", None)
    rng = Random(2)
    for _ in range(3):
        puzzle, solution = killer(rng, 5)
        found = solutions(puzzle, 50)
        assert all(map(puzzle.is_solved_by, found)) and (solution in found or len(found) == 50)
        first, *others = puzzle.clues
        assert not solutions(puzzle.with_clues([replace(first, total=first.total + 1), *others]))


@pytest.mark.parametrize(
    ("text", "givens", "messages"),
    [
        ("killer 2 r1c1 r1c2; odd r5c5", {}, ["The 2 cage at r1c1 cannot be made with the digits of this grid."]),
        ("killer r1c1 r1c2 r1c3 r1c4 r1c5 r2c1 r2c2", {}, ["The cage at r1c1 cannot be made"]),
        ("even r1c1; odd r5c5", {"r1c1": 3}, ["The 3 in r1c1 conflicts with the even cell r1c1", "The even cell r1c1"]),
        ("anti-knight", {"r2c3": 3, "r3c5": 3, "r6c6": 1}, ["The 3 in r2c3", "The 3 in r3c5", "The anti-knight rule"]),
    ],
)
def test_the_clues_that_conflict_are_named(text, givens, messages):
    outcome = judge(replace(variant(text), givens=givens))
    assert outcome.status == "no-solution"
    assert [doubt.message[: len(start)] for doubt, start in zip(outcome.doubts, messages, strict=True)] == messages


def test_regions_that_allow_no_grid():
    regions = "r1c1 r1c2 r1c3 r2c4", "r1c4 r2c1 r2c2 r2c3", "r3c3 r3c4 r4c4 r4c3", "r3c1 r3c2 r4c1 r4c2"
    puzzle = variant(";".join(f"region {cells}" for cells in regions), 4)
    assert plain_count(puzzle) == 0
    assert [doubt.message for doubt in judge(puzzle).doubts] == [
        "No grid has every digit once in each of these regions."
    ]
