"""Typed files, as people really type and save them."""

import codecs
import re
from pathlib import Path

import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.model import Arrow, Grid, Puzzle
from random_records import SMALL, any_calcudoku, any_sudoku, arrow_sudoku, classic_sudoku, plain_calcudoku, records

GRID = "A A B\nC D B\nC C E\n"
MARKS = "A 1-\nB 3/\nC 6*\nD 3\nE 2\n"
FOUR = Puzzle(Grid.sudoku(4), {"r1c1": 4, "r2c3": 1, "r4c4": 2})
FOUR_ROWS = "4...\n..1.\n....\n...2\n"
LINE = "1" + "." * 79 + "9"
NINE = Puzzle(Grid.sudoku(9), {"r1c1": 1, "r9c9": 9})

SAVED_AS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows ANSI": lambda text: text.replace("*", "×").encode("cp1252"),
    "upper case": str.upper,
    "lower case": str.lower,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: re.sub("\n+", "\n", text).strip(),
    "indented": lambda text: "  " + text.replace("\n", " \n  "),
    "a title": lambda text: "My puzzles: week 12\n" + text,
}


def puzzles(text):
    return [record.puzzle for record in formats.parse(text, "typed.txt")]


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize(
    ("to", "makers"),
    [
        ("text", (any_calcudoku, any_sudoku, arrow_sudoku)),
        ("json", (any_calcudoku, any_sudoku, arrow_sudoku)),
        ("keen", (plain_calcudoku,)),
        ("sdm", (classic_sudoku,)),
        ("sdk", (classic_sudoku,)),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(to, makers, saved_as):
    given = [formats.Record(record.puzzle) for record in records(1, *makers, count=3)]
    text = formats.write(given, to).data.decode()
    assert puzzles(SAVED_AS[saved_as](text)) == [record.puzzle for record in given]


@pytest.mark.parametrize(
    "text",
    [
        GRID + MARKS,
        "Calcudoku 3x3\n" + GRID + MARKS,
        "KENKEN 3×3\nNo. 12\n" + GRID + MARKS,
        "AAB\nCDB\nCCE\n" + MARKS,
        "Fun\nAAB\nCDB\nCCE\n" + MARKS,
        "A,A,B\nC,D,B\nC,C,E\nA,1-,\nB,3/,\nC,6*,\nD,3,\nE,2,\n",
        "A\tA\tB\nC\tD\tB\nC\tC\tE\nA\t1-\nB\t3/\nC\t6*\nD\t3\nE\t2\n",
        "+---+---+---+\n| A | A | B |\n| C | D | B |\n| C | C | E |\n+---+---+---+\n" + MARKS,
        '"A","A","B"\n"C","D","B"\n"C","C","E"\n"A","1-",""\n"B","3/",""\n"C","6*",""\n"D","3",""\n"E","2",""',
        f"```text\n{GRID}{MARKS}```",
        GRID + "a 1−  b 3÷  c 6×  d 3  e 2",
        GRID + "A 1–, B 3:, C 6x, D 3, E 2",
        GRID + "A -1  B :3  C x6  D =3  E 2=",
        GRID + "A: 1 -\nB: 3 /\nC: 6 X\nD: 3\nE: 2",
        GRID + "A=1-; B=3/; C=6*; D=3; E=2",
        GRID + "A1- B3/ Cx6 D3 E2",
        GRID + "# from the left\nA 1-\n# and on\nB 3/\nC 6*\nD 3\nE 2",
        "A A X\nC D X\nC C E\nA 1-  D 3  X 3/  C 6 x  E 2",
        "A-1 A B/3\nCx6 3 B\nC C 2",
        "1- r1c1 r1c2\n3÷ r1c3 r2c3\nx6 R2C1, R3C1, R3C2\n3 r2c2\n2 r3c3",
        "3:a__a_a_a_,s1d3m6a3a2",
        '"3dn:a__a_a_a_,s1d3m6a3a2"',
    ],
)
def test_the_ways_to_type_a_calcudoku(text):
    assert puzzles(text) == [SMALL]


@pytest.mark.parametrize(
    "text",
    [
        FOUR_ROWS,
        "1999-2024\n975\n" + FOUR_ROWS.replace(".", "0").replace("0", " 0"),
        "Easy\n" + FOUR_ROWS,
        "Sudoku 9\n" + FOUR_ROWS,
        "4 _ | _ _\n_ _ | 1 _\n----+----\n_ _ | _ _\n_ _ | _ 2",
        "4xxx\nXX1X\n****\n0002",
        "4,,,\n,,1,\n,,,\n,,,2",
        "4\t\t\t\n\t\t1\t\n\t\t\t\n\t\t\t2",
        "4…\n..1.\n….\n…2",
        "4.....1........2",
    ],
)
def test_the_ways_to_type_a_sudoku(text):
    assert puzzles(text) == [FOUR]


@pytest.mark.parametrize(
    "line",
    [
        "r1c1 = r1c2 + r2c3",
        "R1C1: R1C2 R2C3",
        "arrow r1c1 -> r1c2 -> r2c3",
        "r1c1 → r1c2, r2c3",
        "circle r1c1, line r1c2 r2c3",
    ],
)
def test_an_arrow_under_a_grid_makes_it_an_arrow_sudoku(line):
    arrow = Arrow(("r1c1",), ("r1c2", "r2c3"))
    assert puzzles(f"{FOUR_ROWS}# arrows\n{line}") == [Puzzle(Grid.sudoku(4), FOUR.givens, (arrow,))]


def test_titles_go_with_the_puzzle_below_them():
    text = f"Easy 1\n{GRID}{MARKS}No 2\n{FOUR_ROWS}#AAn author\n#DThird\n#B2024-01-01\n{LINE}\n{LINE} Fourth\n{LINE}"
    assert [record.title for record in formats.parse(text, "x")] == ["Easy 1", "No 2", "Third", "Fourth", ""]


def test_a_saved_game_gives_entries_and_not_a_second_puzzle():
    (record,) = formats.parse(f"[Puzzle]\n{FOUR_ROWS}[State]\n41..\n..1.\n....\n...2", "x")
    assert (record.puzzle, record.title, record.entries) == (FOUR, "", {"r1c2": 1})


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("A A B\nC D\nC C E\n" + MARKS, 2, "Row 2 has 2 cells; it needs 3"),
        ("Calcudoku 3×3\n\nA A B\nC D B B\nC C E\n" + MARKS, 4, "Row 2 has 4 cells"),
        (GRID + "A 1-\nB 3%\nC 6*", 5, "'B 3%' is not a list of marks"),
        (GRID + "A 1-\nB 3/\nC 6*\nD 3\n", 3, "The cage E at r3c3 has no mark"),
        (GRID + MARKS + "F 4+\n" + FOUR_ROWS, 9, "The cage F is not in the grid"),
        (GRID + MARKS + "A 3+\n", 9, "The cage A has two marks"),
        (GRID + "A 1-\nB:3\n", 5, "may or may not be a division"),
        ("A A B\nC D B\nC C A\nA 1-", 4, "not joined edge to edge"),
        ("4...\n..1.\n..5.\n...2", 3, "'5' is neither a blank nor a digit from 1 to 4"),
        ("4...\n..l.\n....\n...2", 2, "'l' is neither a blank nor a digit"),
        ("4...\n..?.\n....\n...2", 2, "'?' is neither a blank nor a digit"),
        ("4..\n..1.\n....\n...2", 1, "Row 1 has 3 cells; it needs 4"),
        ("4...\n..1.\n....", 1, "has 3 rows; it needs 4"),
        ("Sudoku 4×4\n4...\n", 2, "has 1 row; it needs 4"),
        ("Sudoku 6×6\n" + FOUR_ROWS, 2, "Row 1 has 4 cells; it needs 6"),
        (FOUR_ROWS + "....\n" + LINE, 1, "has 5 rows; it needs 4"),
        (FOUR_ROWS + "r1c1 = r1c2 + r5c3", 5, "r5c3 is outside a 4×4 grid"),
        (FOUR_ROWS + "r1c1 = r1c2 + rc3\n" + FOUR_ROWS, 5, "is not a clue such as"),
        (FOUR_ROWS + "renban r1c1 r1c2\n" + FOUR_ROWS, 5, "does not know: 'renban'"),
        (FOUR_ROWS + "Anti-knight\n" + FOUR_ROWS, 5, "may be a rule of the puzzle above or of the one below"),
        (FOUR_ROWS + "Sudoku 6x6", 5, "No puzzle follows"),
        ("Sudoku 6x6 (boxes 3 high, 2 wide)\n" + "......\n" * 6, 1, "write them as boxes 3x2"),
        (",,,\n4,,,\n,,1,\n,2,,\n,,,\n", 1, "may be the grid's first row, or a gap above it"),
        (FOUR_ROWS + "thermo r1c1-r1c4", 5, "may be two cells or all those between"),
        (FOUR_ROWS + "r1c1 r1c2", 5, "names cells but no clue"),
        ("7+: A1 B1\n2/: C1 Dl\n3: A2", 2, "is not a clue"),
        ("thermo r1c1 r1c2", 1, "These clues have no grid"),
        (f"17,7.54E+80,{'123456789' * 9}", 1, "A spreadsheet has rounded"),
        (f"17,{LINE[2:]},{'123456789' * 9}", 1, "has 79 cells"),
        (f"{LINE}\n3x3:a3d1_9a8_9b3\n{LINE}", 2, "has 14 cells; it needs 81"),
        (f"{LINE}\n3x3db#12345\n{LINE}", 2, "Solo random seed"),
        (f"{LINE}\nQ7z1K9p3X5m8B2v6N4c0L7j1H9g3F5d8S2a6\n{LINE}", 2, "looks like a puzzle"),
        (f"{LINE}\nPuzzle 2\n754.6.9..\n{LINE}", 3, "has 1 row; it needs 9"),
        ("1- r1c1 r1c2\n3+ r1c2 r1c3", 2, "r1c2 is in two cages"),
        (f"{LINE}\n{LINE[1:]}\n{LINE}", 2, "has 80 cells"),
        (f"{LINE[:40]}?{LINE[41:]}\n{LINE}", 1, "'?' is neither a digit nor a blank"),
        (f"{LINE} {LINE}", 1, "two grids"),
        ("3:a__a_a_a_,s1d3m6a3a2\n\n3:a__a\n3:a__a_a_a_,s1d3m6a3a2", 3, "too few walls"),
        ("3:a__a_a_a_,s1d3m6a3", 1, "5 cages but 4 clues"),
        ("3:a__a_a_a_,s1d3m6a3 a2\n3:a__a_a_a_,s1d3m6a3a2", 1, "5 cages but 4 clues"),
        ("6dn#12345", 1, "random seed"),
    ],
)
def test_a_slip_is_refused_with_its_line(text, line, cause):
    with pytest.raises(InvalidPuzzleError) as refusal:
        puzzles(text)
    assert str(refusal.value).startswith(f"typed.txt, line {line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["", " \n", "Dear diary\nI did it\n", '{"name": "app"}', "[]", b"\x00\x01\x02", "A line.\n" * 300]
)
def test_what_is_no_puzzle_at_all_is_told_from_a_faulty_one(text):
    with pytest.raises(InputError, match=r"^typed\.txt") as refusal:
        puzzles(text)
    assert not isinstance(refusal.value, InvalidPuzzleError)


@pytest.mark.parametrize("word", ["3:a__a_a_a_,s1d3m6a3a2", "6dn#123", LINE, LINE[1:], "https://sudokupad.app/abc"])
def test_words_that_are_meant_as_puzzles(word):
    assert formats.looks_like_puzzle(word)


@pytest.mark.parametrize("word", ["page.jpg", "C:\\scans\\1.png", "12:a.jpg", "10:30.png", "2024", "fpuzzles.json", ""])
def test_words_that_are_names_of_files(word):
    assert not formats.looks_like_puzzle(word)


def test_the_manuals_examples_are_read():
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
    examples = re.findall(r"```(?:text|json)\n(.*?)```", manual, re.DOTALL)
    assert [puzzle.kind for example in examples for puzzle in puzzles(example)] == [
        "calcudoku",
        "variant",
        "latin",
        "calcudoku",
        "arrow",
        "variant",
    ]
