"""Rules in words: those that we know are found, and one with a twist is never taken for them."""

import pytest

from puzzlelens_solver.clues import CONSTRAINTS, TYPES
from puzzlelens_solver.formats import instructions, prose
from puzzlelens_solver.model import Grid, Puzzle


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("Normal sudoku rules apply. And that's it!", ""),
        ("Fill in the grid so that every row, every column and every 3x3 box contains the digits 1 to 9.", ""),
        ("Cells a knight’s move (in chess) apart can't hold the same digit.", "anti-knight"),
        ("Numbers in neighbour-\ning cells must not be consecutive.", "non-consecutive"),
        ("Killer: digits in a cage must add up to its total, and may not repeat.", "killer"),
        ("Each of the two main diagonals also holds 1-9 once.", "diagonal"),
        ("Each shaded region contains the digits 1 through 9.", "extra-region"),
        ("Gray squares hold even digits; gray circles hold odd digits.", "even odd"),
        ("Digits joined by a white dot are consecutive. All dots are given.", "white-dot non-consecutive"),
        ("Digits joined by a black dot are in a 1:2 ratio. All dots are given.", "black-dot all-dots-given"),
        ("Digits joined by a white dot are consecutive. Not all dots are given.", "white-dot"),
        (
            "Digits joined by an X sum to 10 and digits joined by a V sum to 5. All Xs and Vs are given.",
            "xv all-xv-given",
        ),
        ("Digits along an arrow sum to the digit in its circle. (Digits may repeat on an arrow.)", "arrow"),
        ("Digits increase along a thermometer. For example, 2 5 9 would do.", "thermo"),
        ("Numbers beside the grid show the total of the digits that lie between the 1 and the 9.", "sandwich"),
        ("Each clue around the grid gives the sum of the first N digits, where N is the nearest digit.", "x-sum"),
        ("Digits stand for heights of towers. A clue shows how many towers are seen from that side.", "skyscraper"),
        ("A clue with an arrow gives the sum along its diagonal. Digits may repeat on a diagonal.", "little-killer"),
        ("Put 1, 2, 3, 4 and 5 once in each row and column, and respect the inequalities.", "less-than"),
        ("Every row, column and 4x4 box holds the digits 0-9 and the letters A-F.", ""),
    ],
)
def test_the_rules_that_we_know(text, types):
    stated = prose.read_rules(text)
    assert (stated.types, stated.unknown, stated.other) == (set(types.split()), (), ())


@pytest.mark.parametrize("type", sorted(TYPES.keys() - {"cage"}))
def test_our_own_sentence_and_title_for_each_type_are_understood(type):
    stated = prose.read_rules(TYPES[type].rule)
    assert (type in stated.types, stated.unknown, stated.other) == (True, (), ())
    assert prose.is_only_names(TYPES[type].title)
    assert type not in CONSTRAINTS or CONSTRAINTS[type].geometry != "none" or prose.read_rules(type).rules == {type}


@pytest.mark.parametrize(
    "sentence",
    [
        "Normal sudoku rules do not apply",
        "Digits in a cage must sum to a prime",
        "Digits may repeat in a cage",
        "Digits in a cage do not add up to its total",
        "Digits along an arrow multiply to the digit in its circle",
        "Cells a knight's move apart cannot hold consecutive digits",
        "Even digits a knight's move apart must differ",
        "Cells a knight's move apart may hold the same digit",
        "Every digit has the same digit a knight's move away",
        "Digits a knight's move apart differ by 1",
        "Diagonally adjacent cells cannot hold consecutive digits",
        "Vertically adjacent cells cannot hold consecutive digits",
        "Digits joined by an X sum to 5",
        "In the first row, all dots are given",
        "Each diagonal holds exactly three different digits",
        "Digits along a thermometer increase by 1",
        "Clues outside the grid give the sum of the digits between the 1 and the 5",
        "Clues outside the grid give the sum of the first X digits",
        "Clues outside the grid give the product of the first X digits",
        "Clues outside the grid give the sum of the visible buildings",
    ],
)
def test_a_twist_makes_a_rule_unknown(sentence):
    stated = prose.read_rules(f"Normal sudoku rules apply. {sentence}.")
    assert (stated.types, stated.unknown) == (set(), (sentence,))


def test_chatter_and_other_languages_are_neither_known_nor_unknown():
    stated = prose.read_rules("Happy birthday, Sam!\nZiffern im Springerabstand sind verschieden.")
    assert (stated.types, stated.unknown, len(stated.other)) == (set(), (), 2)


@pytest.mark.parametrize(
    ("title", "types", "likely", "is_unknown"),
    [
        ("Anti-Knight Sudoku", "anti-knight", "", False),
        ("3. Sudoku X (hard), 40 points", "diagonal", "", False),
        ("Windoku by Kim", "extra-region", "", False),
        ("Odd/Even Killer", "odd even killer", "", False),
        ("Difficult 97", "", "", False),
        ("Diagonal pairs", "", "diagonal", False),
        ("Product Arrow", "", "", True),
        ("Anti-Diagonal Sudoku", "", "", True),
        ("Little Killer", "little-killer", "", False),
        ("2.11: X-Sums Sudoku", "x-sum", "", False),
        ("3.1: Liar Classic Sudoku", "", "", True),
        ("Sum Skyscrapers", "", "", True),
    ],
)
def test_titles(title, types, likely, is_unknown):
    stated = prose.read_title(title)
    assert (stated.types, stated.likely, bool(stated.unknown)) == (set(types.split()), set(likely.split()), is_unknown)


@pytest.mark.parametrize(
    ("title", "types", "layout"),
    [
        ("Futoshiki No. 7", "less-than", "latin"),
        ("Futoshiki Sudoku", "less-than", None),
        ("Samurai Killer, fiendish", "killer", "overlapping"),
        ("Hexadoku 16x16", "", "hexadoku"),
    ],
)
def test_a_title_may_name_a_layout(title, types, layout):
    assert prose.read_title(title) == prose.Stated(frozenset(types.split()), layout=layout)


@pytest.mark.parametrize("grid", [Grid.samurai(), Grid.sudoku(16, symbols="0123456789ABCDEF"), Grid(12)])
def test_our_own_instructions_for_each_grid_are_understood(grid):
    stated = prose.read_rules(instructions.rules(Puzzle(grid)))
    assert stated == prose.Stated(layout="overlapping" if grid.is_overlapping else None)
