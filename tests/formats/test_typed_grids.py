"""Large, overlapping and boxless grids, symbols and outside clues, as they are typed."""

import json

import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import Record
from puzzlelens_solver.model import Grid, Puzzle

HEX = "0123456789ABCDEF"
GIVENS = {"r1c1": 1, "r2c12": 16, "r16c16": 11}
NUMBERED, LETTERED = Puzzle(Grid.sudoku(16), GIVENS), Puzzle(Grid.sudoku(16, symbols=HEX), GIVENS)
SAMURAI = Puzzle(Grid.samurai(), {"r1c13": 4, "r11c7": 5, "r21c21": 9})
FOUR = "2...\n....\n....\n....\n"


def read(text):
    (record,) = formats.parse(text, "typed.txt")
    return record


def rows(puzzle, between=" ", blank=".", gap=None):
    grid = puzzle.grid

    def mark(cell):
        return gap if cell is None else grid.symbol(puzzle.givens[cell]) if cell in puzzle.givens else blank

    table = ([mark(grid.at(row, column)) for column in range(grid.width)] for row in range(grid.height))
    return "".join(between.join(each for each in row if each is not None) + "\n" for row in table)


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("Sudoku 16x16\n" + rows(NUMBERED), NUMBERED),
        (rows(NUMBERED, blank="0"), NUMBERED),
        (rows(NUMBERED, ",", ""), NUMBERED),
        ("My list" + "," * 16 + "\n" + rows(NUMBERED, ",", "").replace("\n", ",\n").replace("11", "11.0"), NUMBERED),
        (rows(NUMBERED).replace("\n", " "), NUMBERED),
        (f"Sudoku 16x16, symbols {HEX}\n" + rows(LETTERED, " | ").lower(), LETTERED),
        ("Hexadoku 12\n" + rows(LETTERED, ""), LETTERED),
        (rows(LETTERED, "").replace("\n", ""), LETTERED),
        (json.dumps([row.split() for row in rows(LETTERED).splitlines()]), LETTERED),
        ("Samurai\n" + rows(SAMURAI), SAMURAI),
        ("Samurai Sudoku 21x21\n" + rows(SAMURAI, "\t", "", ""), SAMURAI),
        ("Samurai Sudoku 9x9\n" + rows(SAMURAI, "", "0", " "), SAMURAI),
    ],
    ids=range(12),
)
def test_the_ways_to_type_a_large_grid(text, puzzle):
    record = read(text)
    assert (record.puzzle, record.unread) == (puzzle, ())
    assert [each.puzzle for each in formats.parse(f"{text}\n{text}", "twice")] == [puzzle, puzzle]


@pytest.mark.parametrize(
    ("first", "blank", "symbols"), [("G", "0", "123456789ABCDEFG"), ("P", ".", "ABCDEFGHIJKLMNOP")]
)
def test_a_line_shows_its_own_symbols(first, blank, symbols):
    line = first + symbols[0] + blank * 254
    assert read(line).puzzle == Puzzle(Grid.sudoku(16, symbols=symbols), {"r1c1": 16, "r1c2": 1})
    assert formats.looks_like_puzzle(line)


@pytest.mark.parametrize(
    ("header", "box"),
    [
        ("Futoshiki", None),
        ("Skyscrapers 4x4", None),
        ("Latin square 4x4", None),
        ("Kropki 4x4, no boxes", None),
        ("Kropki 4x4", (2, 2)),
        ("Skyscraper Sudoku 4x4", (2, 2)),
        ("Twin Towers", (2, 2)),
        ("Samurai", (2, 2)),
    ],
)
def test_the_header_says_whether_there_are_boxes(header, box):
    assert read(f"{header}\n{FOUR}").puzzle.grid == Grid(4, box)


def test_a_list_under_one_header_has_no_boxes_until_a_sudoku_comes():
    found = formats.parse(f"Futoshiki\n{FOUR}No. 2\n{FOUR}Sudoku\n{FOUR}", "typed.txt")
    assert [record.puzzle.box for record in found] == [None, None, (2, 2)]


def test_an_outside_clue_goes_by_its_ends_or_by_all_its_cells():
    grid = Grid.sudoku(4)
    lines = "sandwich 0: r1c1 r1c4\nX-sum 7: r4c2 r3c2 r2c2 r1c2\nlittle killer 6: r1c3 r3c1\nlittle-killer 2: r1c1"
    assert set(read(FOUR + lines).puzzle.clues) == {
        constraint("sandwich", grid.rows[0], 0),
        constraint("x-sum", grid.columns[1][::-1], 7),
        constraint("little-killer", ["r1c3", "r2c2", "r3c1"], 6),
        constraint("little-killer", ["r1c1"], 2),
    }


def test_a_solution_under_a_samurai_is_not_a_second_puzzle():
    grid = Grid.sudoku(4, origins=["r1c1", "r3c3"])
    digits = map(int, "1234 3412 214312 432134 1243 3421".replace(" ", ""))
    solved = Puzzle(grid, dict(zip(grid.cells, digits, strict=True)))
    text = formats.write([Record(Puzzle(grid, {"r1c1": 1}))], "text").data.decode()
    assert read(f"{text}Solution\n{rows(solved)}").solution == grid.filled(solved.givens.values())


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Sudoku 16x16\n" + rows(NUMBERED).replace("16", "17"), 3, "'17' is neither a blank nor a digit from 1 to 16"),
        ("Sudoku 16x16\n" + rows(NUMBERED).replace("16", "0"), 3, "'0' is neither a blank"),
        ("Sudoku 16x16\n" + rows(NUMBERED).replace(" 16", ""), 3, "Row 2 has 15 cells; it needs 16"),
        ("Sudoku 16x16\n" + rows(NUMBERED).split("\n", 1)[1], 2, "has 15 rows; it needs 16"),
        (f"Hexadoku 16x16\n{HEX}\n" + rows(LETTERED), 2, "has 17 rows; it needs 16"),
        ("Sudoku 25x25\n" + ("17 ." + " ." * 23 + "\n") * 25, 1, "The size is 25; the limit is 3 to 16.$"),
        (("17 20" + " ." * 23 + "\n") * 25, 1, "The size is 25; the limit is 3 to 16.$"),
        ("Sudoku 9x9, grids r1c1 r5c5\n", 1, "grids share whole boxes"),
        ("Sudoku 9x9, grids " + " ".join(f"r1c{1 + 3 * n}" for n in range(14)), 1, "the limit is 13"),
        ("Sudoku 4x4, symbols ABC\n" + FOUR, 1, "give 4 different ones"),
        ("Futoshiki 4Ã—4, no boxes\n" + FOUR, 1, "write it as 9x9"),
        ("1....\n" * 5, 1, "head it Latin square 5x5"),
        (FOUR + "skyscraper 2: r1c2 r1c4", 5, "does not start at the edge"),
        ("A" + "." * 254, 1, "The line has 255 cells"),
        ("4:0R,0,0,0", 1, "has 4 cells; it needs 16"),
        ("3:0U,0,0,0,0,0,0,0,0,", 1, "a side where there is no cell"),
        ("4:1/2/3/4", 1, "places for 4 clues; it needs 16"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 and "\n" not in value else "",
)
def test_a_slip_or_a_limit_is_one_error_with_its_line(text, line, cause):
    with pytest.raises(InvalidPuzzleError, match=f"^typed.txt, line {line}: .*{cause}"):
        read(text)
