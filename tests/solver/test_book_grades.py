"""The book's eleven techniques written a second time, plainly, to hold each step and each grade against."""

from collections import Counter
from itertools import combinations, permutations, product
from random import Random

import pytest

from puzzlelens_solver.generator import generate
from puzzlelens_solver.generator.drafts import draft_calcudoku
from puzzlelens_solver.logic.walkthrough import explain
from solver_fixtures import all_candidates, apply


def in_line(a, b):
    return a != b and (a.row == b.row or a.column == b.column)


def fillings(cage, left):
    pairs = [(i, j) for i, j in combinations(range(len(cage.cells)), 2) if in_line(cage.cells[i], cage.cells[j])]
    choices = product(*(left[cell] for cell in cage.cells))
    return [digits for digits in choices if all(digits[i] != digits[j] for i, j in pairs) and cage.accepts(digits)]


def unused(cells, ways, left):
    return {(cell, digit) for i, cell in enumerate(cells) for digit in left[cell] - {way[i] for way in ways}}


def cage_of(size):
    return lambda puzzle, left: (
        unused(cage.cells, fillings(cage, left), left) for cage in puzzle.cages if len(cage.cells) == size
    )


def one_set(puzzle, left):
    for cage in puzzle.cages:
        if len(cage.cells) > 2 and len(sets := {tuple(sorted(way)) for way in fillings(cage, left)}) == 1:
            yield {(cell, digit) for cell in cage.cells for digit in left[cell].difference(*sets)}


def diagonal_repeat(puzzle, left):
    for cage in puzzle.cages:
        ways = fillings(cage, left)
        for digit in set(ways[0]):
            if (times := min(way.count(digit) for way in ways)) > 1:
                homes = {cell for cell in cage.cells if digit in left[cell]}
                apart = [set(s) for s in combinations(homes, times) if not any(in_line(*p) for p in combinations(s, 2))]
                sure = {(cell, other) for cell in homes.intersection(*apart) for other in left[cell] - {digit}}
                yield sure | {(cell, digit) for cell in homes.difference(*apart)}


def cross_out(puzzle, left):
    for cell in puzzle.cells:
        if len(left[cell]) == 1:
            yield {(other, *left[cell]) for other in puzzle.cells if in_line(cell, other)}


def only_home(puzzle, left):
    for line, digit in product(puzzle.houses, range(1, puzzle.size + 1)):
        if len(homes := [cell for cell in line if digit in left[cell]]) == 1:
            yield {(homes[0], other) for other in left[homes[0]] - {digit}}


def blocking_set(puzzle, left):
    for line, size in product(puzzle.houses, (2, 3)):
        for cells in combinations(line, size):
            if len(digits := set().union(*(left[cell] for cell in cells))) == size:
                yield set(product(set(line) - set(cells), digits))


def pointing(puzzle, left):
    for cage in puzzle.cages:
        for digit in set.intersection(*map(set, fillings(cage, left))):
            homes = {cell for cell in cage.cells if digit in left[cell]}
            yield from ({(cell, digit) for cell in set(line) - homes} for line in puzzle.houses if homes <= set(line))


def remainder(puzzle, left):
    for line in puzzle.houses:
        sums = {cage: set(map(sum, fillings(cage, left))) for cage in puzzle.cages if set(cage.cells) <= set(line)}
        known = {cage: min(each) for cage, each in sums.items() if len(each) == 1}
        if any(len(left[cell]) > 1 for cage in known for cell in cage.cells):
            rest = [cell for cell in line if not any(cell in cage.cells for cage in known)]
            total = sum(range(puzzle.size + 1)) - sum(known.values())
            ways = [way for way in permutations(range(1, puzzle.size + 1), len(rest)) if sum(way) == total]
            yield unused(rest, [way for way in ways if all(d in left[c] for c, d in zip(rest, way, strict=True))], left)


BOOK = {
    "easy": {
        "single-cage": cage_of(1),
        "two-cell-cage": cage_of(2),
        "one-set-cage": one_set,
        "diagonal-repeat": diagonal_repeat,
        "cross-out": cross_out,
        "only-home": only_home,
    },
    "medium": {"three-cell-cage": cage_of(3), "blocking-set": blocking_set},
    "hard": {"four-cell-cage": cage_of(4), "pointing-cage": pointing, "line-remainder": remainder},
}
RULES = BOOK["easy"] | BOOK["medium"] | BOOK["hard"]


def present(left):
    return {(cell, digit) for cell, digits in left.items() for digit in digits}


def book_grade(puzzle):
    left, rules = all_candidates(puzzle), []
    for grade, more in BOOK.items():
        rules += more.values()
        while lost := present(left) & {each for rule in rules for found in rule(puzzle, left) for each in found}:
            for cell, digit in lost:
                left[cell].remove(digit)
        if len(present(left)) == len(left):
            return grade
    return "expert"


@pytest.fixture(scope="module")
def explained():
    rng = Random(11)
    puzzles = [draft_calcudoku(rng, 4, hide_operators=number % 5 == 0)[0] for number in range(30)]
    puzzles += [generate("calcudoku", 5, grade, seed) for grade in (*BOOK, "expert") for seed in range(4)]
    return [(puzzle, explain(puzzle)) for puzzle in puzzles]


def test_a_grade_is_the_lowest_whose_techniques_finish_the_puzzle(explained):
    assert [walkthrough.grade for _, walkthrough in explained] == [book_grade(puzzle) for puzzle, _ in explained]


def test_each_step_does_what_its_rule_says_and_no_more(explained):
    used = Counter()
    for puzzle, walkthrough in explained:
        left = all_candidates(puzzle)
        for step in walkthrough.steps:
            before = {cell: set(digits) for cell, digits in left.items()}
            apply(left, step)
            if step.technique in RULES:
                lost = present(before) - present(left)
                assert any(lost <= allowed for allowed in RULES[step.technique](puzzle, before)), step
                used[step.technique] += 1
    assert used.keys() == RULES.keys()
