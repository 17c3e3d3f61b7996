"""The layouts in which people and their programs put a puzzle, and files of many puzzles."""

import json

import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.formats import Unreadable
from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.model import Arrow, Cage, Puzzle, all_cells
from random_records import SMALL

LINE = "53..7....6..195....98....6.8...6...3.........7...2...6.6....28....419..5....8..79"
ANSWER = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
NINE = Puzzle("sudoku", 9, givens={c: int(digit) for c, digit in zip(all_cells(9), LINE, strict=True) if digit != "."})
NUMBERS = [[int(digit) for digit in row.replace(".", "0")] for row in ROWS]
FOUR_ROWS = "4...\n..1.\n....\n...2\n"
FOUR = Puzzle("sudoku", 4, givens={"r1c1": 4, "r2c3": 1, "r4c4": 2})


def grid(between="", blank=".", before="", after="", digit="{}", rows=ROWS):
    """`before` may use {n}, {i} and {a}: the row's number from 1 and from 0, and its letter."""
    return "".join(
        before.format(n=i + 1, i=i, a="ABCDEFGHIJ"[i])
        + between.join(blank if cell == "." else digit.format(cell) for cell in row)
        + f"{after}\n"
        for i, row in enumerate(rows)
    )


def banded(text, rule):
    lines = text.splitlines()
    return "\n".join([*lines[:3], rule, *lines[3:6], rule, *lines[6:]]) + "\n"


def scan(text):
    return formats.scan(text, "typed.txt")


def puzzles(text):
    return [record.puzzle for record in formats.parse(text, "typed.txt")]


SUDOKUS = {
    "dashes": grid(blank="-"),
    "spaced dashes": grid(" ", "-"),
    "dashes and rules": banded(grid(blank="-"), "---+---+---"),
    "rules of nine dashes": banded(grid(), "-" * 9),
    "spaced rules": banded(grid(" "), "- - - + - - - + - - -"),
    "row labels": grid(before="Row {n}: "),
    "short row labels": grid(" ", before="r{n} "),
    "numbered rows": grid(before="{n}. "),
    "both axes": "  1 2 3 4 5 6 7 8 9\n" + grid(" ", before="{a} "),
    "numbered axes in a frame": "    1 2 3 4 5 6 7 8 9\n" + grid(" ", before="{n} | ", after=" |"),
    "column letters": "A B C D E F G H I\n" + grid(" "),
    "column numbers": "123456789\n" + grid(),
    "remarks": grid(" ", after="  # checked"),
    "csv": grid(",", ""),
    "csv with spaces": grid(", ", ""),
    "csv with a comma at the end": grid(",", "", after=","),
    "csv with padding": "Puzzle 1" + "," * 11 + "\n" + "," * 11 + "\n" + grid(",", "", after=",,,") + "," * 11,
    "csv from column B": grid(";", "", before=";"),
    "csv with remarks": grid(",", "", after=",checked"),
    "quoted csv": "sep=,\n" + grid(",", '""', digit='"{}"'),
    "csv with bands": banded(grid(",", "0"), "," * 8),
    "tabs": grid("\t", ""),
    "pandas": ",0,1,2,3,4,5,6,7,8\n" + grid(",", "", before="{i},", digit="{}.0"),
    "named columns": "row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + grid(",", "NA", before="{n},"),
    "exponents": grid(",", "0E+00", digit="{}.00E+00"),
    "full-width digits": grid(",", "").replace("5", "\N{FULLWIDTH DIGIT FIVE}"),
    "decimal commas": grid(";", "", digit="{},0"),
    "markdown": "| A | B | C | D | E | F | G | H | I |\n" + "|:-:" * 9 + "|\n" + grid(" | ", " ", "| ", " |"),
    "tight bars": grid("|", "", "|", "|"),
    "spaces in a frame": "".join(
        f"| {' | '.join(' '.join(r[i : i + 3]) for i in (0, 3, 6))} |\n" for r in ROWS
    ).replace(".", " "),
    "box drawing": grid(" │ ", " ", "┃ ", " ┃"),
    "json rows": json.dumps(NUMBERS),
    "indented json rows": json.dumps([[digit or None for digit in row] for row in NUMBERS], indent=2),
    "json lines": json.dumps(ROWS),
    "json object": json.dumps({"id": 7, "puzzle": LINE, "solution": ANSWER}),
    "json board": json.dumps({"board": NUMBERS}),
    "python": "board = [\n" + grid(", ", "None", "    [", "],") + "]",
    "numpy": "[" + grid(" ", "0", " [", "]").strip() + "]",
    "numpy floats": "[" + grid(" ", "0.", " [", "]", "{}.").strip() + "]",
    "a line of dashes": LINE.replace(".", "-"),
    "a line of rows": "/".join(ROWS),
    "a line of rows with dashes": "-".join(ROWS),
    "a labelled line of rows": "Easy 1: " + " ".join(ROWS),
    "a line with a hash": f"#12 {LINE}",
    "a numbered line": f"12. {LINE}",
    "a column for each cell": "7," + ",".join(LINE).replace(".", ""),
    "a table": f"id;grade;solution;puzzle\n1234567890123456;2.5;{ANSWER};{LINE}",
    "a spreadsheet's text": f'="{LINE.replace(".", "0")}"',
    "counted": f"{LINE}:1:{ANSWER}",
    "hodoku": f":0000:x:{LINE}:::",
    "then its solution": f"{LINE}\n{ANSWER}",
    "then its named solution": f"Puzzle: {LINE}\nSolution: {ANSWER}",
    "then its solution's grid": grid() + "\n" + grid(rows=[ANSWER[i : i + 9] for i in range(0, 81, 9)]),
    "a dated title": "2024-01-15\n" + grid(),
    "a source and a footer": "Source: https://example.org/p/12\n" + grid() + "Typed by Kim",
    "a list of givens": "Sudoku 9x9\n" + "".join(f"{cell} = {digit}\n" for cell, digit in NINE.givens.items()),
}


@pytest.mark.parametrize("layout", SUDOKUS)
def test_a_sudoku_alone_and_twice(layout):
    text = SUDOKUS[layout]
    (record,) = scan(text)
    assert (record.puzzle, record.unread, record.is_disputed) == (NINE, (), False)
    assert puzzles(f"{text}\n\n{text}") == [NINE, NINE]


CAGES = [("1-", "11 12"), ("3/", "13 23"), ("6*", "21 31 32"), ("3", "22"), ("2", "33")]


def listed(line, cell="r{r}c{c}", between=" "):
    def named(cells):
        places = [(int(row), int(column)) for row, column in cells.split()]
        return between.join(cell.format(r=r, c=c, y=r - 1, x=c - 1, a=" ABC"[c]) for r, c in places)

    words = {"-": "sub", "/": "div", "*": "mult"}
    return "".join(
        line.format(n=n, mark=mark, cells=named(cells), target=mark[0], op=mark[1:], word=words.get(mark[1:], "add"))
        + "\n"
        for n, (mark, cells) in enumerate(CAGES, 1)
    )


CALCUDOKUS = {
    "a heading": "aab\ncdb\ncce\nCages:\na) 1-\nb) 3/\nc) 6*\nd) 3\ne) 2",
    "numbered cages": "1 1 2\n3 4 2\n3 3 5\n\n1: 1-\n2: 3/\n3: 6*\n4: 3\n5: 2",
    "cages numbered from 10": "10,10,11\n12,13,11\n12,12,14\n10,1-,\n11,3/,\n12,6*,\n13,3,\n14,2,",
    "a padded table": "A,A,B,,\nC,D,B,,\nC,C,E,,\n,,,,\ncage,target,op,,\nA,1,-,,\nB,3,/,,\nC,6,*,,\nD,3,,,\nE,2,,,",
    "labelled rows": "  1 2 3\n1 A A B\n2 C D B\n3 C C E\nCage A: 1-\nCage B: 3/\nCage C: 6*\nCage D: 3\nCage E: 2",
    "cells first": listed("{cells} = {mark}").upper(),
    "cells and a colon": listed("{cells}: {mark}", between=", "),
    "numbered": listed("{n}. {mark} {cells}"),
    "numbered cells first": listed("{n}) {cells} -> {mark}"),
    "named": listed("Cage {n}: {mark} ({cells})", between=", "),
    "bullets": listed("- {mark} {cells}"),
    "dashes": listed("{mark} - {cells}"),
    "pairs": listed("{mark} {cells}", "({r},{c})"),
    "pairs from 0": "3\n" + listed("[{cells}] {word} {target}", "({y},{x})", ","),
    "letters": listed("{mark}: {cells}", "{a}{r}"),
    "one line": listed("{target} {op} {cells};").replace("\n", " "),
    "a table": "target,op,cells\n" + listed('{target},{op},"{cells}"', between=","),
    "a table with remarks": "target;op;cells;state\n" + listed("{target};{op};{cells};checked"),
    "a markdown table": "| Mark | Cells |\n|---|---|\n" + listed("| {mark} | {cells} |"),
    "equations": "r1c1 - r1c2 = 1\nr1c3 / r2c3 = 3\nr2c1 × r3c1 × r3c2 = 6\nr2c2 = 3\nr3c3 = 2",
    "then its solution": listed("{mark} {cells}").replace("\n", "\n\n") + "Solution\n123\n231\n312",
    "a labelled id": 'No. 7,"3:a__a_a_a_,s1d3m6a3a2",easy',
}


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
        "Sudoku 6Ã—6, boxes 3Ã—2\n" + "......\n" * 6,
        "Week 3, with 3 by 2 boxes\n" + "." * 36,
        ". . | . . | . .\n" * 6,
        "Sudoku 6x6, boxes 3x2\n" + "......\n" * 6 + "No. 2\n" + "......\n" * 6,
    ],
)
def test_unusual_boxes_are_never_lost(text):
    assert {puzzle.box for puzzle in puzzles(text)} == {(3, 2)}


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
        (json.dumps(NINE.to_json()), '{"kind": "sudoku", "size": 12}', "\n", "The size is 12"),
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
