"""Every clue type: its parts against its plain rule, its shapes, and what it refuses."""

import json
import pickle
from itertools import permutations, product

import pytest

from puzzlelens_solver.clues import CONSTRAINTS, TYPES, rule_names
from puzzlelens_solver.errors import InvalidPuzzleError, UsageError
from puzzlelens_solver.model import Arrow, Cage, Cell, Grid, Puzzle
from puzzlelens_solver.parts import Scan
from puzzlelens_solver.shapes import as_json, outlines
from variant_examples import EVERY_TYPE, ROWS_AS_REGIONS, clue, variant


def test_every_type_has_an_example():
    assert {each.type for puzzle in EVERY_TYPE for each in puzzle.clues} == set(TYPES)


@pytest.mark.parametrize("puzzle", EVERY_TYPE, ids=lambda puzzle: puzzle.clues[0].type)
def test_the_parts_say_what_the_rule_says(puzzle):
    for each in puzzle.clues:
        parts, groups = list(each.parts(puzzle)), list(each.groups(puzzle))
        assert all(any({*part.cells} <= {*group} for group in groups) for part in parts)
        for group in groups:
            within = [part for part in parts if {*part.cells} <= {*group}]
            answers = set()
            is_line = any(isinstance(part, Scan) for part in within)
            every = puzzle.grid.digits
            for digits in permutations(every) if is_line else product(every, repeat=len(group)):
                at = dict(zip(group, digits, strict=True))
                by_parts = all(part.accepts([at[cell] for cell in part.cells]) for part in within)
                assert by_parts == each.accepts(digits), (each, digits)
                answers.add(by_parts)
            assert answers == {True, False}


@pytest.mark.parametrize("puzzle", EVERY_TYPE, ids=lambda puzzle: puzzle.clues[0].type)
def test_a_clue_has_words_and_shapes(puzzle):
    for each in puzzle.clues:
        assert each.name() and each.noun and each.family and each.title and each.rule.endswith(".")
        shapes = [as_json(shape) for shape in each.shapes(puzzle)]
        assert bool(shapes) == (each.geometry != "none")
        assert json.loads(json.dumps(shapes)) == shapes
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        ("killer 6 r1c1 r2c2", (2, 4), (3, 3)),
        ("thermo r1c2 r1c1", (2, 9), (2, 2)),
        ("less-than r1c2 r1c1", (2, 3), (3, 2)),
        ("white-dot r1c1 r1c2", (2, 1), (2, 4)),
        ("black-dot r1c1 r1c2", (2, 1), (2, 3)),
        ("xv 10 r1c1 r1c2", (3, 7), (1, 4)),
        ("even r1c1", (4,), (3,)),
        ("odd r1c1", (3,), (4,)),
        ("skyscraper 3 r1c1 r1c2 r1c3 r1c4", (2, 1, 3, 4), (3, 1, 2, 4)),
        ("sandwich 3 r1c1 r1c2 r1c3 r1c4", (2, 4, 3, 1), (3, 4, 2, 1)),
        ("x-sum 6 r1c1 r1c2 r1c3 r1c4", (2, 4, 3, 1), (1, 2, 3, 4)),
        ("little-killer 6 r1c2 r2c1", (3, 3), (3, 4)),
        ("non-consecutive", (2, 4), (5, 4)),
        ("all-dots-given", (2, 5), (2, 4)),
        ("all-xv-given", (2, 4), (1, 4)),
    ],
)
def test_the_rules(text, good, bad):
    assert clue(text).accepts(good) and not clue(text).accepts(bad)


def test_a_negative_rule_passes_over_the_edges_with_its_own_marks():
    puzzle = variant("black-dot r1c1 r1c2; xv 5 r1c1 r2c1; non-consecutive; all-dots-given; all-xv-given", 4)
    for rule, skipped in [("non-consecutive", "r1c2"), ("all-dots-given", "r1c2"), ("all-xv-given", "r2c1")]:
        groups = list(clue(rule).groups(puzzle))
        assert len(groups) == 23 and ("r1c1", skipped) not in groups


def test_the_order_of_constraints_does_not_matter():
    first = variant("white-dot r1c2 r1c1; anti-knight; killer 3 r2c2 r2c1; anti-knight")
    second = variant("killer 3 r2c1 r2c2; white-dot r1c1 r1c2; anti-knight")
    assert first == second and hash(first) == hash(second)
    assert variant("thermo r1c1 r1c2") != variant("thermo r1c2 r1c1") != variant("less-than r1c2 r1c1")


def test_the_clues_choose_the_kind():
    arrow = Arrow(("r1c1",), ("r1c2", "r1c3"))
    assert Puzzle.of(9) == Puzzle(Grid.sudoku(9))
    assert Puzzle.of(9, [arrow]) == Puzzle(Grid.sudoku(9), clues=(arrow,))
    assert Puzzle.of(9, [arrow]).with_rules("Anti Knight, antiknight").clues == (arrow, clue("anti-knight"))
    calcudoku = Puzzle.of(5, [Cage(("r1c1",), "=", 1)])
    assert calcudoku.kind == "calcudoku" and calcudoku.with_rules(["anti-knight"]) == calcudoku
    assert Puzzle(Grid(5)).with_rules(["anti-knight"]).kind == "latin"
    irregular = variant(ROWS_AS_REGIONS, 4)
    assert (irregular.kind, irregular.box, len(irregular.houses)) == ("variant", None, 12)
    with pytest.raises(UsageError, match="'thermo' is not one of anti-knight"):
        rule_names("anti-knight,thermo")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("killer 3 r1c1 r1c2", "Killer Sudoku"),
        ("white-dot r1c1 r1c2; black-dot r2c1 r2c2; all-dots-given", "Kropki Sudoku"),
        ("sandwich 0 r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", "Sandwich Sudoku"),
        ("white-dot r1c1 r1c2; thermo r2c1 r2c2", "Sudoku with thermometers and dots"),
    ],
)
def test_titles(text, title):
    assert variant(text).title == title


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: clue("whisper r1c1"), f"not a type of constraint; the types are {', '.join(CONSTRAINTS)}"),
        (lambda: clue("thermo r1c1"), "The thermometer at r1c1 has 1 cell; it needs at least 2"),
        (lambda: clue("thermo r1c1 r1c2 r1c1"), "names a cell twice"),
        (lambda: clue("white-dot r1c1 r2c2"), "do not share an edge"),
        (lambda: clue("xv 7 r1c1 r1c2"), "needs a total of 5 or 10"),
        (lambda: clue("even 2 r1c1"), "takes no total"),
        (lambda: clue("killer 0 r1c1"), "a whole number from 1"),
        (lambda: clue("anti-knight r1c1"), "it takes none"),
        (lambda: clue("diagonal r1c1 r2c2 r3c1"), "straight line"),
        (lambda: clue("sandwich r1c1 r1c2 r1c3"), "needs a total"),
        (lambda: clue("skyscraper 2 r1c1 r2c2 r3c3"), "along a row or a column"),
        (lambda: clue("little-killer 2 r1c1 r1c2"), "along a diagonal"),
        (lambda: variant("x-sum 5 r1c2 r1c3 r1c4", 4), "does not start at the edge"),
        (lambda: variant("x-sum 5 r1c1 r1c2 r1c3", 4), "all the way across"),
        (lambda: variant("little-killer 5 r1c1 r2c2", 4), "all the way across"),
        (lambda: Puzzle.of(12, [Arrow(("r1c1", "r1c2"), ("r2c1", "r3c1"))]), "has a pill"),
        (lambda: variant("odd r7c1"), "outside a 6×6 grid"),
        (lambda: variant("region r1c1 r1c2", 4), "has 2 cells; it needs 4"),
        (lambda: variant("region r1c1 r1c2 r1c3 r1c4", 4), "r2c1 is in no region"),
        (lambda: variant(ROWS_AS_REGIONS.replace("r4c4", "r1c1"), 4), "r1c1 is in two regions"),
        (lambda: Puzzle.of(4, [Cage(("r1c1",), "=", 1), clue("odd r1c1")]), "only cages and givens"),
    ],
)
def test_a_malformed_constraint_is_refused_with_its_cause(build, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        build()


def test_an_outline_keeps_inside_its_cells():
    bent = [Cell(name) for name in ("r1c1", "r1c2", "r2c1")]
    assert list(outlines(bent, 0.25)) == [
        ((0.25, 0.25), (1.75, 0.25), (1.75, 0.75), (0.75, 0.75), (0.75, 1.75), (0.25, 1.75), (0.25, 0.25))
    ]
    assert len(list(outlines([Cell("r1c1"), Cell("r2c2")]))) == 2


@pytest.mark.parametrize(
    ("rule", "seen"),
    [
        ("anti-knight", "r1c2 r1c4 r2c1 r2c5 r4c1 r4c5 r5c2 r5c4"),
        ("anti-king", "r2c2 r2c4 r4c2 r4c4"),
    ],
)
def test_the_cells_a_chess_move_apart(rule, seen):
    groups = [group for group in clue(rule).groups(variant(rule)) if "r3c3" in group]
    assert sorted(cell for group in groups for cell in group if cell != "r3c3") == seen.split()


def test_numbers_stand_outside_their_lines_and_queue_where_they_meet():
    row = "r2c4 r2c3 r2c2 r2c1"
    puzzle = variant(f"skyscraper 2 {row}; sandwich 0 {row}; little-killer 3 r1c1; little-killer 5 r4c2 r3c1", 4)
    assert [each.place(puzzle) for each in puzzle.clues] == [(1, 4), (1, 5), (-1, 1), (4, 2)]
    assert puzzle.margins == (0, 1, 2, 1)
    assert puzzle.clues[0].name() == "the skyscraper clue 2 right of row 2"
