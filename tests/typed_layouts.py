"""One Sudoku and one Calcudoku, each in the many layouts that people and their programs give them."""

import json

from puzzlelens_solver.model import Grid, Puzzle, all_cells

LINE = "53..7....6..195....98....6.8...6...3.........7...2...6.6....28....419..5....8..79"
ANSWER = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
NINE = Puzzle(Grid.sudoku(9), {c: int(digit) for c, digit in zip(all_cells(9), LINE, strict=True) if digit != "."})
NUMBERS = [[int(digit) for digit in row.replace(".", "0")] for row in ROWS]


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
    "question marks": grid(blank="?"),
    "letters o": grid(" ", "o"),
    "boxes parted by slashes": "".join(f"{row[:3]}/{row[3:6]}/{row[6:]}\n" for row in ROWS),
    "exclamation marks": banded("".join(f"{row[:3]}!{row[3:6]}!{row[6:]}\n" for row in ROWS), "---!---!---"),
    "colons": grid(":"),
    "bars and no frame": grid("|", ""),
    "latex": grid(" & ", after=r" \\"),
    "a quoted mail": grid(before="> "),
    "labels in another language": grid(before="Zeile {n}: "),
    "labels on both sides": "".join(f"{a} | {' '.join(row)} | {a}\n" for a, row in zip("ABCDEFGHI", ROWS, strict=True)),
    "an id and a row number": "puzzle,row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + grid(",", "0", before="7,{n},"),
    "an id in each row": grid(",", "0", before="easy-101,"),
    "padded rows under a padded number": "12,,,,,,,,\n" + grid(blank="0", after=",,,,,,,,"),
    "named by its boxes": "Sudoku 3x3\n" + grid(),
    "a broken line": "\n".join(LINE[start : start + 27] for start in (0, 27, 54)),
    "a column for each cell of both grids": ",".join(LINE + ANSWER),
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
    "labels last": "AAB\nCDB\nCCE\n1- A\n3/ B\n6* C\n3 D\n2 E",
    "operators in words": "AAB\nCDB\nCCE\nCage,Clue\nA,1 minus\nB,3 div\nC,6 times\nD,3\nE,2",
    "bare pairs": listed("{mark} {cells}", "{r},{c}"),
    "sentences": listed("{mark} in {cells}", between=" and "),
    "a markdown table": "| Mark | Cells |\n|---|---|\n" + listed("| {mark} | {cells} |"),
    "equations": "r1c1 - r1c2 = 1\nr1c3 / r2c3 = 3\nr2c1 × r3c1 × r3c2 = 6\nr2c2 = 3\nr3c3 = 2",
    "then its solution": listed("{mark} {cells}").replace("\n", "\n\n") + "Solution\n123\n231\n312",
    "a labelled id": 'No. 7,"3:a__a_a_a_,s1d3m6a3a2",easy',
}
