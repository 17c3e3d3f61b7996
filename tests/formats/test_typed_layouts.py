"""The layouts in which people and their programs put a puzzle, and files of many puzzles."""

import json

import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats import Unreadable, parsing
from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.model import Arrow, Cage, Grid, Puzzle, all_cells
from random_records import SMALL
from typed_layouts import CALCUDOKUS, LINE, NINE, ROWS, SUDOKUS, banded, grid

FOUR_ROWS = "4...\n..1.\n....\n...2\n"
FOUR = Puzzle(Grid.sudoku(4), {"r1c1": 4, "r2c3": 1, "r4c4": 2})


def scan(text):
    return formats.scan(text, "typed.txt")


def puzzles(text):
    return [record.puzzle for record in formats.parse(text, "typed.txt")]


@pytest.mark.parametrize("layout", SUDOKUS)
def test_a_sudoku_alone_and_twice(layout):
    text = SUDOKUS[layout]
    (record,) = scan(text)
    assert (record.puzzle, record.unread, record.is_disputed) == (NINE, (), False)
    assert puzzles(f"{text}\n\n{text}") == [NINE, NINE]


@pytest.mark.parametrize("layout", CALCUDOKUS)
def test_a_calcudoku_alone_and_twice(layout):
    assert puzzles(CALCUDOKUS[layout]) == [SMALL]
    assert puzzles(f"{CALCUDOKUS[layout]}\n\n{CALCUDOKUS[layout]}") == [SMALL, SMALL]


def test_how_letters_were_read_is_said():
    assert "letter as the column" in scan(CALCUDOKUS["letters"])[0].notes[0]


def test_a_colon_is_a_division_unless_every_line_has_one():
    assert [cage.op for cage in puzzles("2: r1c1 r1c2\n3+ r2c1 r2c2\n3+ r3c1 r3c2")[0].cages] == ["/", "+", "+"]
    assert [cage.op for cage in puzzles("2: r1c1 r1c2\n3+: r2c1 r2c2\n3:: r3c1 r3c2")[0].cages] == ["?", "+", "/"]


def test_labels_go_on_from_small_letters_to_capitals():
    labels = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ"
    text = "\n".join([*(labels[i : i + 6] for i in range(0, 36, 6)), *(f"{label} 1" for label in labels)])
    assert puzzles(text)[0].cages == tuple(Cage((cell,), "=", 1) for cell in all_cells(6))


@pytest.mark.parametrize(
    ("lines", "clues"),
    [
        ("killer 7: r1c1 r1c2\ncage r2c1 r2c2", [("killer", "r1c1 r1c2", 7), ("killer", "r2c1 r2c2")]),
        ("Cages:\n7 r1c1 r1c2\n3+ r2c1 r2c2", [("killer", "r1c1 r1c2", 7), ("killer", "r2c1 r2c2", 3)]),
        ("Cages\nAA..\nBB..\n....\n....\nA 7  B 3", [("killer", "r1c1 r1c2", 7), ("killer", "r2c1 r2c2", 3)]),
        ("Thermometers:\nr2c2 -> r2c1\nr3c3 r3c4", [("thermo", "r2c2 r2c1"), ("thermo", "r3c3 r3c4")]),
        ("r1c2 < r1c1 > r2c1", [("less-than", "r1c2 r1c1"), ("less-than", "r2c1 r1c1")]),
        ("White dot r1c1 r1c2\nr2c1 r2c2 black", [("white-dot", "r1c1 r1c2"), ("black-dot", "r2c1 r2c2")]),
        ("X r1c1 r1c2\nr2c1 v r2c2", [("xv", "r1c1 r1c2", 10), ("xv", "r2c1 r2c2", 5)]),
        ("even: r1c1, r2c2\nodd r1c2", [("even", "r1c1"), ("even", "r2c2"), ("odd", "r1c2")]),
        ("diagonal r1c2 r3c4", [("diagonal", "r1c2 r2c3 r3c4")]),
        ("Anti-knight", [("anti-knight", "")]),
        ("Rules: non-consecutive, all XV given", [("non-consecutive", ""), ("all-xv-given", "")]),
        ("Cells a knight's move apart cannot hold the same digit.", [("anti-knight", "")]),
    ],
)
def test_the_ways_to_type_constraints(lines, clues):
    expected = FOUR.with_clues(constraint(type, cells.split(), *total) for type, cells, *total in clues)
    assert puzzles(f"{FOUR_ROWS}{lines}\n\n{FOUR_ROWS}") == [expected, FOUR]


@pytest.mark.parametrize(
    "text",
    [
        FOUR_ROWS + "Regions\n1112\n3122\n3342\n3444",
        FOUR_ROWS + "\naaab\ncabb\nccdb\ncddd",
        "Jigsaw Sudoku 4x4\naaab\ncabb\nccdb\ncddd\n\n" + FOUR_ROWS,
    ],
)
def test_the_ways_to_type_regions(text):
    (puzzle,) = puzzles(text)
    assert (puzzle.givens, puzzle.box, puzzle.regions[0]) == (FOUR.givens, None, ("r1c1", "r1c2", "r1c3", "r2c2"))


@pytest.mark.parametrize("cages", ["3 r1c1 r1c2\n7 r4c3 r4c4", "AA..\n....\n....\n..BB\nA 3\nB 7"])
def test_a_killer_needs_no_grid_of_digits_and_its_heading_covers_a_list(cages):
    killer = Puzzle.of(4, [constraint("killer", ["r1c1", "r1c2"], 3), constraint("killer", ["r4c3", "r4c4"], 7)])
    assert puzzles(f"Killer Sudoku 4x4\n{cages}\n\nNo. 2\n{cages}") == [killer, killer]


def test_an_arrow_may_have_its_circle_last_and_follow_a_line_of_digits():
    arrow = Arrow(("r1c1",), ("r1c2", "r2c3"))
    assert puzzles(f"{LINE}\nArrows:\nr1c2 + r2c3 = r1c1") == [NINE.with_clues([arrow])]


def test_a_title_gives_its_rule_and_a_comment_does_not():
    diagonal = NINE.with_clues(regions.diagonals(9))
    first, second = scan(f"Sudoku X\n{grid()}\n{grid()}")
    assert (first.puzzle, second.puzzle, second.unread) == (diagonal, NINE, ('"Sudoku X"',))
    assert puzzles(f"Windoku 3\n{LINE}") == [NINE.with_clues(regions.windows())]
    assert [(record.puzzle, record.unread) for record in scan(f"# Sudoku X\n{LINE}")] == [(NINE, ('"Sudoku X"',))]


@pytest.mark.parametrize(
    "text",
    [
        "Sudoku 6x6 (boxes 3x2)\n" + "......\n" * 6,
        "Week 3, with 3 by 2 boxes\n" + "." * 36,
        ". . | . . | . .\n" * 6,
        "Sudoku 6x6, boxes 3x2\n" + "......\n" * 6 + "No. 2\n" + "......\n" * 6,
    ],
)
def test_unusual_boxes_are_never_lost(text):
    assert {puzzle.box for puzzle in puzzles(text)} == {(3, 2)}


def test_a_header_that_went_through_the_wrong_code_page_is_an_error():
    with pytest.raises(InputError, match="write them as boxes 3x2"):
        scan("Sudoku 6×6, boxes 3×2\n".encode().decode("cp437") + "......\n" * 6)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-be"])
def test_accents_and_signs_survive_beside_any_layout(encoding):
    for text in SUDOKUS.values():
        assert parsing._text_of(f"Café 9×9\n{text}".encode(encoding, "replace")).startswith("Café 9×9\n")


def test_a_tables_title_column_is_the_title():
    table = f'level,day,sudoku,Title\n2.5,2021-06-01,{LINE},"One, two"\n3,2021-06-02,{LINE},Three'
    assert [(record.puzzle, record.title) for record in scan(table)] == [(NINE, "One, two"), (NINE, "Three")]


@pytest.mark.parametrize(
    "text",
    [
        f'<?xml version="1.0"?><opensudoku><name>Set</name><game data="{LINE}"/><game data="{LINE}"/></opensudoku>',
        f"<list>\n<level>easy</level>\n<p>{LINE}</p>\n<p grid='{LINE}' />\n</list>",
    ],
)
def test_markup_is_no_title(text):
    assert [(record.puzzle, record.title) for record in scan(text)] == [(NINE, "")] * 2


def test_opensudoku_exports_a_game_in_progress():
    cells = "".join("0|1,2,|1|" if cell == "." else f"{cell}|-|0|" for cell in LINE).replace("0|1,2,|1|", "4|-|1|", 1)
    (record,) = scan(f'<opensudoku version="2"><folder><game data="version: 1&#10;{cells}"/></folder></opensudoku>')
    assert (record.puzzle, record.entries) == (NINE, {"r1c3": 4})


CANDIDATES = [["4", "123", "23", "13"], ["23", "23", "1", "34"], ["13", "134", "34", "134"], ["13", "134", "34", "2"]]


def test_a_grid_of_candidates_is_a_position():
    (record,) = scan(".----.----.\n" + "".join("| {:4} {:4} | {:4} {:4} |\n".format(*row) for row in CANDIDATES))
    assert (record.puzzle, record.candidates["r3c2"], len(record.candidates)) == (FOUR, (1, 3, 4), 13)


@pytest.mark.parametrize("between", [("", ""), (" ", "\n")])
def test_729_places_are_a_position(between):
    cells = ["".join(d if d in ("124" if cell == "." else cell) else "." for d in "123456789") for cell in LINE]
    (record,) = scan(between[1].join(between[0].join(cells[i : i + 9]) for i in range(0, 81, 9)))
    assert (record.puzzle, set(record.candidates.values())) == (NINE, {(1, 2, 4)})


def test_hodoku_marks_placed_digits_and_removed_candidates():
    (record,) = scan(f":0000:x:53+4{LINE[3:]}:214::")
    assert (record.puzzle, record.entries, record.candidates["r1c4"]) == (NINE, {"r1c3": 4}, (6, 8))


SHORT, LONG = grid(rows=ROWS[:8]), grid(rows=[*ROWS, ROWS[0]])


@pytest.mark.parametrize(
    ("good", "bad", "between", "cause"),
    [
        ("1.1\n" + grid(), "1.2\n" + SHORT, "", "has 8 rows"),
        (grid(), SHORT, "\n", "has 8 rows"),
        (grid(), LONG, "\n", "has 10 rows"),
        (banded(grid(), ""), banded(SHORT, ""), "\n", "has 8 rows"),
        (grid(), grid(rows=[ROWS[0][1:], *ROWS[1:]]), "\n", "Row 1 has 8 cells"),
        (grid(), grid(rows=[*ROWS[:4], "12.4.6.8.9", *ROWS[5:]]), "", "Row 5 has 10 cells"),
        (grid(), grid().replace("195", "l95"), "", "'l' is neither"),
        (grid(",", "0"), grid(",", "0", rows=ROWS[:8]), ",,,,,,,,\n", "has 8 rows"),
        (grid(",", ""), grid(",", "").replace("4,1,9", "#REF!,1,9"), "\n", "'#REF!' is neither"),
        (LINE, "1,-,r1c1 r1c2\n#N/A,/,r1c3 r2c3", "\n", "is not a clue"),
        (LINE, LINE[1:], "\n", "has 80 cells"),
        (LINE, "AAB\nCDB\nCC\nA 1-\nB 3/\nC 6*\nD 3\nE 2", "\n", "Row 3 has 2 cells"),
        (LINE, "AAB\nCDB\nCCE\nA 1-\nB 3%\nC 6*\nD 3\nE 2", "\n", "is not a list of marks"),
        (LINE, "1- r1c1 r1c2\n3/ r1c3 r2c\n6* r2c1 r3c1 r3c2", "\n", "is not a clue"),
        (json.dumps(NINE.to_json()), '{"kind": "sudoku", "size": 9, "givens": {"r1c1": 1', "\n", "cut short"),
        (json.dumps(NINE.to_json()), '{"kind": "sudoku", "size": 20}', "\n", "The size is 20"),
        (LINE, "https://sudokupad.app/abc123", "\n", "cannot be opened offline"),
    ],
    ids=lambda value: value if " " in value and len(value) < 30 else "",
)
def test_a_faulty_puzzle_among_others_is_an_error_for_it_alone(good, bad, between, cause):
    first, second, third = scan(between.join([good, bad, good]))
    assert (first.puzzle, third.puzzle, type(second)) == (NINE, NINE, Unreadable)
    assert second.error.startswith("typed.txt, line ")
    assert cause in second.error


def test_a_faulty_puzzle_keeps_its_title_and_its_place_in_a_json_list():
    assert scan(f"{grid()}No. 2\n{SHORT}")[1].title == "No. 2"
    found = scan(json.dumps([NINE.to_json(), {"kind": "kakuro"}, NINE.to_json()]))
    assert [type(each) is Unreadable for each in found] == [False, True, False]
