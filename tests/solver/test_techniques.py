"""Each technique in a position where it fires, and in a near miss where it must not."""

from typing import NamedTuple

import pytest

from puzzlelens_solver.logic.techniques import TECHNIQUES
from puzzlelens_solver.model import Grid, Puzzle
from solver_fixtures import arrow_sudoku, calcudoku, deductions, latin, mask, position, variant

SUDOKU = Puzzle(Grid.sudoku(9))
SAMURAI = Puzzle(Grid.samurai())
ONE_CAGE = calcudoku("7+ r6c5 r6c6")


class Case(NamedTuple):
    """`change` makes the near miss: another puzzle, or a piece of the marks and what to put in its place."""

    technique: str
    puzzle: Puzzle
    marks: str
    loses: str
    change: Puzzle | tuple[str, str]


def confined(digit, **homes):
    return "; ".join(f"{digit} in {house[:-1]} {house[-1]}: {cells}" for house, cells in homes.items())


def hidden(digits, cells):
    return "; ".join(confined(digit, row1=cells) for digit in digits)


X_WING = confined(5, row1="r1c1 r1c5", row4="r4c1 r4c5")
SWORDFISH = confined(5, row1="r1c1 r1c4", row4="r4c4 r4c7", row7="r7c7 r7c1")
JELLYFISH = confined(5, row1="r1c1 r1c4", row4="r4c4 r4c7", row7="r7c7 r7c2", row5="r5c2 r5c1")
KITE = confined(5, row1="r1c1 r1c5", row4="r4c1 r4c6")
ALMOST_LOCKED = "r1c1=12; r5c1=13; r5c5=234; r5c6=34"
SQUARE = "r1c1 r1c2 r2c1 r2c2"
BOUNDED = "r1c1=3456789; r1c2=12345678; r1c3=12345678"
TWO_CAGES = "7+ r1c1 r1c2; 7+ r1c3 r1c4"
BOX_OF_41 = "killer 15 r1c1 r1c2 r1c3; killer 15 r2c1 r2c2 r2c3; killer 11 r3c1 r3c2"
TWO_ROWS = "killer 30 r1c1 r1c2 r2c1 r2c2; killer 20 r1c3 r1c4 r2c3 r2c4; killer 20 r1c5 r1c6 r2c5 r2c6"
ROW_OF_CAGES = "killer 15 r1c1 r1c2 r1c3; killer 15 r1c4 r1c5 r1c6"
TWO_DOTS = "black-dot r1c1 r1c2; black-dot r1c2 r1c3"
TWO_SIGNS = "less-than r1c1 r1c2; less-than r1c2 r2c2"
LEFT, RIGHT = "r1c1-r1c5", "r1c5-r1c1"
ROW = "r1c1-r1c9"
JIGSAW = "; ".join(
    f"region {cells}"
    for cells in ("r1c1 r1c2 r1c3 r2c1", "r1c4 r2c2 r2c3 r2c4", "r3c1 r3c2 r4c1 r4c2", "r3c3 r3c4 r4c3 r4c4")
)

CASES = [
    Case("single-cage", calcudoku("4 r1c1"), "", "r1c1=12356", calcudoku("4+ r1c1 r1c2")),
    Case("two-cell-cage", calcudoku("1- r1c1 r1c2"), "r1c1=16", "r1c2=1346", ("=16", "=123456")),
    Case("one-set-cage", calcudoku("7+ r1c1 r1c2 r1c3"), "", "r1c1=356 r1c3=356", calcudoku("8+ r1c1 r1c2 r1c3")),
    Case("diagonal-repeat", calcudoku("17+ r1c1 r1c2 r2c1"), "", "r1c1=6 r1c2=5", calcudoku("6+ r1c1 r1c2 r2c1")),
    Case("cross-out", ONE_CAGE, "r1c1:4", "r1c6=4 r6c1=4", (":4", "=45")),
    Case("cross-out", SUDOKU, "r1c1:4", "r1c6=4 r6c1=4 r3c3=4", (":4", "=45")),
    Case("only-home", ONE_CAGE, "4 in row 1: r1c2", "r1c2=12356", ("r1c2", "r1c2 r1c3")),
    Case("three-cell-cage", calcudoku("8+ r1c1 r1c2 r1c3"), "", "r1c2=6", calcudoku("9+ r1c1 r1c2 r1c3")),
    Case("blocking-set", ONE_CAGE, "r1c1=12; r1c4=12", "r1c2=12", ("r1c4", "r2c4")),
    Case("blocking-set", ONE_CAGE, "r1c1=123; r1c4=123; r1c5=123", "r1c2=123", ("r1c5=123", "r1c5=124")),
    Case("four-cell-cage", calcudoku("90* r3c4 r3c5 r4c3 r4c4"), "", "r3c4=4", calcudoku("90* r3c4 r3c5 r4c4")),
    Case("pointing-cage", calcudoku("12* r2c1 r3c1 r4c1"), "", "r1c1=1", calcudoku("10* r2c1 r3c1 r3c2")),
    Case("line-remainder", calcudoku("17+ r1c1 r1c2 r1c3 r1c4"), "", "r1c5=2456", calcudoku("17+ r1c1 r1c2 r1c3 r2c3")),
    Case("large-cage", calcudoku("15+ r1c1 r1c2 r1c3 r1c4 r1c5"), "", "r1c1=6", calcudoku("10+ r1c1 r1c2 r1c3 r1c4")),
    Case("cage-claim", calcudoku("5* r1c1 r1c2 r2c1"), "", "r1c6=15", calcudoku("10+ r1c1 r1c2 r2c1")),
    Case("parity", calcudoku("7+ r1c1 r1c2; 2- r1c3 r1c4"), "r1c5=24", "r1c6=135", ("=24", "=23")),
    Case("lines-sum", calcudoku(f"10+ {SQUARE}; 6+ r1c3 r1c4 r2c3", 4), "", "r2c4=123", calcudoku(f"10+ {SQUARE}", 4)),
    Case("lines-product", calcudoku("24* r1c1 r1c2; 3* r1c3 r1c4"), "", "r1c5=1346", calcudoku("24* r1c1 r1c2")),
    Case("cage-crowding", calcudoku("7+ r1c1 r1c2"), "r1c5=16", "r1c1=16", ("=16", "=15")),
    Case("cage-pair", calcudoku("5+ r1c1 r1c2; 6* r1c3 r1c4"), "", "r1c5=123", calcudoku("5+ r1c1 r1c2; 6* r2c3 r2c4")),
    Case("cage-trio", calcudoku("5+ r1c1 r1c2; 7+ r1c3 r1c4; 1- r1c5 r1c6"), "", "r1c1=14", calcudoku(TWO_CAGES)),
    Case("shared-line", calcudoku(TWO_CAGES), "r1c5=12", "r1c6=1234", ("r1c5", "r2c5")),
    Case("naked-single", SUDOKU, "r1c1=4", "", ("=4", "=45")),
    Case("hidden-single", SUDOKU, "4 in box 1: r2c2", "r2c2=12356789", ("r2c2", "r2c2 r3c3")),
    Case("locked-candidates", SUDOKU, "4 in box 1: r1c1 r1c2", "r1c9=4", ("r1c2", "r2c2")),
    Case("locked-candidates", SUDOKU, "4 in row 1: r1c1 r1c2", "r3c3=4", ("r1c2", "r1c4")),
    Case("naked-pair", SUDOKU, "r1c1=12; r2c2=12", "r3c3=12", ("r2c2=12", "r2c2=13")),
    Case("naked-triple", SUDOKU, "r1c1=12; r1c4=23; r1c7=13", "r1c2=123", ("=13", "=14")),
    Case("naked-quad", SUDOKU, "r1c1=12; r1c4=23; r1c7=34; r1c9=14", "r1c2=1234", ("=14", "=15")),
    Case("hidden-pair", SUDOKU, hidden("12", "r1c1 r1c5"), "r1c1=3456789", ("r1c5", "r1c5 r1c6")),
    Case("hidden-triple", SUDOKU, hidden("123", "r1c1 r1c5 r1c9"), "r1c1=456789", ("r1c5", "r1c5 r1c6")),
    Case("hidden-quad", SUDOKU, hidden("1234", "r1c1 r1c2 r1c5 r1c9"), "r1c1=56789", ("r1c5", "r1c5 r1c6")),
    Case("x-wing", SUDOKU, X_WING, "r9c1=5 r9c5=5", ("r4c5", "r4c6")),
    Case("swordfish", SUDOKU, SWORDFISH, "r9c1=5 r9c4=5 r9c7=5", ("r7c1", "r7c2")),
    Case("jellyfish", SUDOKU, JELLYFISH, "r9c1=5 r9c2=5", ("r5c1", "r5c9")),
    Case("xy-wing", SUDOKU, "r1c1=12; r1c5=13; r5c1=23", "r5c5=3", ("=23", "=24")),
    Case("xyz-wing", SUDOKU, "r1c1=123; r1c5=13; r2c2=23", "r1c2=3", ("r2c2", "r5c1")),
    Case("w-wing", SUDOKU, "r1c1=12; r5c5=12; 1 in row 9: r9c1 r9c5", "r1c5=2 r5c1=2", ("r9c5", "r9c6")),
    Case("colouring", SUDOKU, f"{KITE}; 5 in column 1: r1c1 r4c1", "r2c6=5 r5c5=5", ("r1c1 r4c1", "r1c1 r4c1 r9c1")),
    Case("x-chain", SUDOKU, KITE, "r2c6=5 r5c5=5", ("r4c1", "r4c2")),
    Case("xy-chain", SUDOKU, "r1c1=12; r1c5=23; r5c5=34; r5c9=14", "r1c9=1 r5c1=1", ("=34", "=35")),
    Case("alternating-chain", SUDOKU, "r1c1=12; r5c5=12; 1 in row 9: r9c1 r9c5", "r1c5=2", ("r9c5", "r9c6")),
    Case(
        "alternating-chain", calcudoku("7+ r1c1 r1c2"), "r1c1=12; r1c2=56; r4c1=13; r4c2=35", "r6c2=5", ("=13", "=134")
    ),
    Case("als-xz", SUDOKU, ALMOST_LOCKED, "r1c5=2", ("r5c6=34", "r5c6=35")),
    Case("als-chain", SUDOKU, ALMOST_LOCKED, "r1c5=2", ("r5c6=34", "r5c6=35")),
    Case("arrow-1", arrow_sudoku("r1c1 > r1c2 r1c3"), "", "r1c2=9", arrow_sudoku("r1c1 r1c2 > r1c3 r1c4")),
    Case("arrow-1", arrow_sudoku("r1c1 r1c2 > r1c3 r1c4"), "r1c1:1; r1c2=23; r1c3=89", "r1c4=6789", ("=89", "=49")),
    Case("arrow-2", arrow_sudoku("r1c1 > r1c2 r1c3"), "r1c1=239", "r1c1=2", ("=239", "=39")),
    Case(
        "arrow-2",
        arrow_sudoku("r1c1 r1c2 > r1c3 r1c4"),
        "r1c1:1; r1c2=23456; r1c3=89; r1c4=789",
        "r1c2=234",
        ("=789", "=3789"),
    ),
    Case("arrow-3", arrow_sudoku("r1c1 > r1c2 r1c3"), "r1c1=8; r1c2=347; r1c3=15", "r1c2=4", ("=347", "=37")),
    Case(
        "arrow-3",
        arrow_sudoku("r1c1 r1c2 > r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9"),
        "",
        "r1c1=1256789",
        arrow_sudoku("r3c3 > r4c4"),
    ),
    Case("arrow-claim", arrow_sudoku("r1c1 > r1c2 r1c3 r1c4"), "r1c1=678", "r1c9=1", ("=678", "=6789")),
    Case(
        "arrow-shared-cell",
        arrow_sudoku("r5c5 > r5c4 r5c3; r5c5 > r5c6 r5c7"),
        "",
        "r5c5=34",
        arrow_sudoku("r5c5 > r5c4 r5c3"),
    ),
    Case("arrow-crowding", arrow_sudoku("r1c1 > r1c2 r1c3"), "r1c9=12", "r1c1=3", ("r1c9", "r9c9")),
    Case(
        "arrow-pair",
        arrow_sudoku("r1c1 > r1c2 r1c3; r1c4 > r1c5 r1c6"),
        "r1c4=4",
        "r1c1=356",
        arrow_sudoku("r1c1 > r1c2 r1c3; r5c4 > r5c5 r5c6"),
    ),
    Case(
        "arrow-trio",
        arrow_sudoku("r4c1 > r1c1 r2c1; r4c2 > r1c2 r2c2; r4c3 > r1c3 r2c3"),
        "",
        "r4c1=3",
        arrow_sudoku("r4c1 > r1c1 r2c1; r4c2 > r1c2 r2c2"),
    ),
    Case(
        "arrow-shared-house",
        arrow_sudoku("r1c1 > r1c2 r1c3"),
        f"{BOUNDED}; r1c8=124; r1c9=124",
        "r1c1=3",
        ("; r1c8=124; r1c9=124", ""),
    ),
    Case("no-repeat", variant("anti-knight"), "r3c3:4", "r4c5=4 r1c4=4", (":4", "=45")),
    Case("no-repeat", variant("killer r3c3 r3c4 r4c4"), "r3c3:4", "r4c4=4", ("r3c3", "r4c3")),
    Case("odd-even", variant("even r1c1"), "r1c1=234", "r1c1=3", ("=234", "=24")),
    Case("least-and-most", variant("less-than r1c2 r1c1"), "r1c1=34; r1c2=35", "r1c1=3 r1c2=5", ("=35", "=12")),
    Case("no-partner", variant("white-dot r1c1 r1c2"), "r1c1=16; r1c2=2457", "r1c2=4", ("=2457", "=257")),
    Case("forbidden-neighbour", variant("non-consecutive"), "r1c1=46", "r1c2=5 r2c1=5", ("=46", "=47")),
    Case("forbidden-neighbour", variant("all-xv-given"), "r1c1=4", "r1c2=16", ("=4", "=45")),
    Case("killer-combinations", variant("killer 8 r1c1 r1c2"), "", "r1c1=489", variant("killer 15 r1c1 r1c2 r1c3")),
    Case("killer-claim", variant("killer 8 r1c1 r1c2 r1c3"), "", "r1c9=1 r3c3=1", variant("killer 9 r1c1 r1c2 r1c3")),
    Case("rule-of-45", variant(BOX_OF_41), "", "r3c3=12356789", variant(BOX_OF_41.replace(" r3c2", " r4c1"))),
    Case(
        "rule-of-45",
        variant(f"{ROW_OF_CAGES}; killer 22 r1c7 r1c8 r1c9 r2c9"),
        "",
        "r2c9=12345689",
        variant(ROW_OF_CAGES),
    ),
    Case("innies-outies", variant(f"{TWO_ROWS}; killer 17 r1c7 r1c8 r2c7 r2c8"), "", "r1c9=3456789", variant(TWO_ROWS)),
    Case(
        "large-innies-outies",
        variant("killer 15 r1c1 r1c2 r1c3 r1c4 r1c5"),
        "",
        "r1c9=12345",
        variant("killer 15 r1c1 r1c2 r1c3"),
    ),
    Case(
        "innie-outie-difference",
        variant(f"{ROW_OF_CAGES}; killer 22 r1c7 r1c8 r2c8"),
        "",
        "r1c9=3456789 r2c8=1234567",
        variant(ROW_OF_CAGES),
    ),
    Case("law-of-leftovers", variant(JIGSAW, 4), "r1c4=12", "r2c1=34", ("r1c4", "r4c4")),
    Case("common-peer", variant("anti-knight"), "4 in row 1: r1c1 r1c5", "r2c3=4", ("r1c5", "r1c9")),
    Case("pointing-neighbours", variant("non-consecutive"), "4 in row 1: r1c3 r1c5", "r1c4=35", ("r1c5", "r1c9")),
    Case("clue-claim", variant("white-dot r1c1 r1c2"), "r1c1=123; r1c2=123", "r1c9=2", ("=123", "=1234")),
    Case("clue-shared-cell", variant(TWO_DOTS), "", "r1c2=1368", variant("black-dot r1c1 r1c2")),
    Case("clue-crowding", variant("xv 5 r1c1 r1c2"), "r1c9=14", "r1c1=14", ("=14", "=15")),
    Case(
        "clue-pair",
        variant("xv 5 r1c1 r1c2; killer 6 r1c4 r1c5"),
        "",
        "r1c1=14",
        variant("xv 5 r1c1 r1c2; killer 6 r2c4 r2c5"),
    ),
    Case(
        "clue-trio",
        variant("xv 5 r1c1 r1c2; xv 10 r1c3 r1c4; xv 10 r1c5 r1c6"),
        "",
        "r1c9=1234",
        variant("xv 5 r1c1 r1c2; xv 10 r1c3 r1c4"),
    ),
    Case("clue-shared-house", variant("xv 5 r1c1 r1c2"), "r1c8=145; r1c9=145", "r1c1=14", ("=145", "=12345")),
    Case("extreme-digit", latin(TWO_SIGNS), "1 in row 1: r1c2 r1c4", "r1c4=2345", ("r1c2", "r1c1")),
    Case("sign-chain", latin(TWO_SIGNS), "", "r1c1=45 r2c2=12", latin(TWO_SIGNS.replace("r1c2 r2c2", "r2c2 r1c2"))),
    Case("skyscraper-extreme", latin(f"skyscraper 1 {RIGHT}"), "", "r1c5=1234", latin(f"skyscraper 2 {RIGHT}")),
    Case("skyscraper-extreme", latin(f"skyscraper 5 {LEFT}"), "", "r1c2=1345", latin(f"skyscraper 4 {LEFT}")),
    Case(
        "skyscraper-opposites",
        latin(f"skyscraper 2 {LEFT}; skyscraper 4 {RIGHT}"),
        "",
        "r1c2=1234",
        latin(f"skyscraper 2 {LEFT}; skyscraper 3 {RIGHT}"),
    ),
    Case("skyscraper-distance", latin(f"skyscraper 2 {LEFT}"), "r1c1=45", "r1c1=5", ("=45", "=34")),
    Case(
        "skyscraper-view",
        latin(f"skyscraper 2 {LEFT}"),
        "r1c1=12; r1c2=245",
        "r1c2=24",
        ("=245", "=5; r1c3=1234; r1c4=1234; r1c5=1234"),
    ),
    Case("line-orders", latin(f"skyscraper 4 {LEFT}"), "r1c1=2", "r1c2=45 r1c5=234", ("r1c1", "r2c1")),
    Case("line-trial", latin(f"skyscraper 2 {LEFT}"), "", "r1c2=4", latin("")),
    Case(
        "opposite-clues",
        latin(f"skyscraper 2 {LEFT}; skyscraper 1 {RIGHT}"),
        "",
        "r1c1=123",
        latin(f"skyscraper 2 {LEFT}; skyscraper 1 r2c5-r2c1"),
    ),
    Case("sandwich-crusts", variant(f"sandwich 33 {ROW}"), "", "r1c3=19 r1c7=19", variant(f"sandwich 12 {ROW}")),
    Case("sandwich-sets", variant(f"sandwich 7 {ROW}"), "r1c1=1; r1c4=9", "r1c2=678", ("r1c1=1; r1c4=9", "")),
    Case("sandwich-places", variant(f"sandwich 12 {ROW}"), "r1c2=678; r1c3=678", "r1c1=19", ("r1c2=678; r1c3=678", "")),
    Case("x-sum-first", variant(f"x-sum 8 {ROW}"), "r1c1=1234", "r1c1=14", ("=1234", "=23")),
    Case("x-sum-sets", variant(f"x-sum 8 {ROW}"), "", "r1c2=235789", variant(f"x-sum 25 {ROW}")),
    Case(
        "x-sum-lengths",
        variant(f"x-sum 25 {ROW}"),
        "r1c1=456; r1c2=123; r1c3=123",
        "r1c1=4",
        ("; r1c2=123; r1c3=123", ""),
    ),
    Case(
        "diagonal-bounds", variant("little-killer 8 r1c3-r3c1"), "", "r2c2=6789", variant("little-killer 15 r1c3-r3c1")
    ),
    Case(
        "diagonal-combinations",
        variant("little-killer 8 r1c2-r2c1"),
        "",
        "r1c2=4",
        variant("little-killer 15 r1c3-r3c1"),
    ),
    Case("diagonal-claim", variant("little-killer 8 r1c3-r3c1"), "", "r1c1=1", variant("little-killer 9 r1c3-r3c1")),
    Case("shared-box", SAMURAI, "r7c7:4", "r7c1=4 r7c15=4 r15c7=4", ("r7c7", "r7c6")),
    Case("locked-across-grids", SAMURAI, "4 in row 7 of the top left grid: r7c7 r7c8", "r7c15=4", ("r7c8", "r7c6")),
]


def lost(technique, puzzle, marks):
    before = after = position(puzzle, marks)
    for found in deductions(technique, puzzle, marks):
        after = after.after(found.remove, found.place)
    return before.candidates ^ after.candidates


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.technique)
def test_it_fires(case):
    expected = mask(position(case.puzzle).board, case.loses)
    assert deductions(case.technique, case.puzzle, case.marks)
    assert lost(case.technique, case.puzzle, case.marks) & expected == expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.technique)
def test_it_lets_a_near_miss_be(case):
    if isinstance(case.change, Puzzle):
        assert not deductions(case.technique, case.change, case.marks)
    else:
        assert not deductions(case.technique, case.puzzle, case.marks.replace(*case.change))


def test_every_technique_has_a_case():
    assert {case.technique for case in CASES} == {row.id for row in TECHNIQUES}
