"""Variants and positions as other programs write them. No rule of a file is lost."""

import json

import pytest

import puzzlelens
from puzzlelens_solver import formats
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats import Record, instructions
from puzzlelens_solver.formats.support import lzstring, regions
from puzzlelens_solver.model import Arrow, Grid, Puzzle
from random_records import SMALL

EMPTY = Puzzle(Grid.sudoku(4))


def read(value):
    (record,) = formats.parse(value if isinstance(value, str) else json.dumps(value), "file")
    return record


def having(*clues):
    return EMPTY.with_clues(constraint(type, cells.split(), *total) for type, cells, *total in clues)


def fpuzzle(cell=None, **keys):
    return {"size": 4, "grid": [[cell or {}, {}, {}, {}], *[[{}] * 4] * 3]} | keys


@pytest.mark.parametrize(
    ("keys", "clues"),
    [
        ({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}, [("killer", "r1c1 r1c2", 3)]),
        ({"thermometer": [{"lines": [["R2C2", "R1C1"], ["R2C2"]]}]}, [("thermo", "r2c2 r1c1")]),
        ({"difference": [{"cells": ["R1C2", "R1C1"], "value": "1"}]}, [("white-dot", "r1c1 r1c2")]),
        ({"xv": [{"cells": ["R1C1", "R1C2"], "value": "V"}]}, [("xv", "r1c1 r1c2", 5)]),
        ({"sandwichsum": [{"cell": "R0C2", "value": "0"}]}, [("sandwich", "r1c2 r2c2 r3c2 r4c2", 0)]),
        ({"littlekillersum": [{"cell": "R3C0", "direction": "UR", "value": "5"}]}, [("little-killer", "r2c1 r1c2", 5)]),
        (
            {"xsum": [{"cell": "R1C5", "value": "7"}], "text": [{"cells": ["R1C5"], "fromConstraint": "X Sum"}]},
            [("x-sum", "r1c4 r1c3 r1c2 r1c1", 7)],
        ),
        (
            {"title": "Skyscraper Sudoku", "text": [{"cells": ["R5C1"], "value": "2"}]},
            [("skyscraper", "r4c1 r3c1 r2c1 r1c1", 2)],
        ),
        ({"diagonal+": True}, [("diagonal", "r4c1 r3c2 r2c3 r1c4")]),
        ({"nonconsecutive": True, "negative": ["ratio", "xv"]}, [("all-dots-given", ""), ("all-xv-given", "")]),
        ({"maximum": [{"cell": "R1C1"}]}, [("less-than", "r1c2 r1c1"), ("less-than", "r2c1 r1c1")]),
        ({"ruleset": "Cells a knight's move apart must differ."}, [("anti-knight", "")]),
        ({"cage": [{"value": "rules: Anti-knight"}]}, [("anti-knight", "")]),
        ({"foglight": ["R1C1"], "triggereffect": [{"effect": {"type": "foglight", "cells": "R1C2"}}]}, []),
        ({"metadata": {"title": "T"}, "url": "x", "cage": [{"cells": ["R1C1"], "value": "msgcorrect: Yes"}]}, []),
    ],
)
def test_fpuzzles_keys(keys, clues):
    record = read(fpuzzle(**keys))
    assert (record.puzzle, record.unread) == (having(*clues), ())


@pytest.mark.parametrize(
    ("cells", "value", "angle", "smaller"),
    [("R1C2 R1C1", "<", 0, "r1c1"), ("R1C1 R2C1", ">", 90, "r2c1"), ("R1C1 R2C1", "^", 0, "r1c1")],
)
def test_a_drawn_sign_is_an_inequality_only_where_the_rules_say_so(cells, value, angle, smaller):
    drawn = fpuzzle(text=[{"cells": cells.split(), "value": value, "angle": angle}])
    (sign,) = read(drawn | {"ruleset": "Digits must obey the inequality signs."}).puzzle.constraints
    assert (sign.type, sign.cells[0]) == ("less-than", smaller)
    assert (read(drawn).puzzle, read(drawn).unread) == (EMPTY, ("text in or around the grid",))


@pytest.mark.parametrize(
    ("data", "unread"),
    [
        (fpuzzle({"c": "#FFA0A0"}), "cell colours"),
        (fpuzzle(line=[{"lines": [["R1C1", "R1C2"]]}]), "drawn lines"),
        (fpuzzle(cage=[{"cells": ["R1C1"], "value": "3"}]), "drawn cages"),
        (fpuzzle(killercage=[{"cells": ["R1C1"], "value": "<3"}]), "cage marks that are not totals"),
        (fpuzzle(ruleset="Normal sudoku rules apply. No two evens touch."), '"No two evens touch"'),
        (fpuzzle(ruleset="Digits rise along thermometers."), '"Digits rise along thermometers."'),
        (fpuzzle(text=[{"cells": ["R0C1"], "value": "2"}]), "text in or around the grid"),
        (fpuzzle(title="Sandwich Sudoku"), '"Sandwich Sudoku"'),
        (EMPTY.to_json() | {"rules": ["anti-queen"]}, '"anti-queen"'),
    ],
)
def test_what_may_hold_a_rule_is_kept_as_unread(data, unread):
    assert read(data).unread == (unread,)


@pytest.mark.parametrize("rules", [["anti-knight"], "Anti Knight", {"antiknight": True, "diagonal": False}])
def test_our_json_takes_rules_by_name(rules):
    assert read(EMPTY.to_json() | {"rules": rules}) == Record(having(("anti-knight", "")))


@pytest.mark.parametrize("to", ["json", "text", "fpuzzles", "sudokupad", "ipuz"])
def test_an_export_keeps_the_setters_words(to):
    words = 'Normal rules, mostly!\nThe r1c1 digit is "lucky"; so is 7'
    assert read(formats.write([read(fpuzzle(ruleset=words))], to).data.decode()).rule_text == words


def test_a_rule_added_since_follows_the_setters_words():
    record = Record(having(("anti-knight", "")), rule_text="Normal sudoku rules apply.")
    ruleset = json.loads(formats.write([record], "fpuzzles").data)["ruleset"]
    assert ruleset.startswith(record.rule_text)
    assert "knight" in ruleset


BOXES = str([[[cell.row, cell.column] for cell in box] for box in regions.boxes(4, (2, 2))]).replace(" ", "")


def scl(more):
    return "https://sudokupad.app/scl" + lzstring.compress(f"{{ce:[[{{v:4}},,,],[,,,],[,,,],[,,,]],re:{BOXES},{more}}}")


@pytest.mark.parametrize(
    ("drawn", "clue"),
    [
        ("ca:[{ce:[[0,1],[0,2]],v:3,unique:t}]", constraint("killer", ["r1c2", "r1c3"], 3)),
        (
            "l:[{c:CFCFCF,th:21,wp:[[1.5,2.5],[1.5,0.5]]}],u:[{c2:CFCFCF,ct:[1.5,0.5],r:t,w:0.85,h:0.85}]",
            constraint("thermo", ["r2c1", "r2c2", "r2c3"]),
        ),
        (
            "a:[{wp:[[0.78,0.78],[1.5,1.5],[1.5,2.5]]}],o:[{c2:#F,ct:[0.5,0.5],r:t,w:0.83,h:0.83,te:''}]",
            Arrow(("r1c1",), ("r2c2", "r2c3")),
        ),
        ("o:[{c1:#0,c2:#F,ct:[0.5,1],r:t,w:0.3,h:0.3}]", constraint("white-dot", ["r1c1", "r1c2"])),
        ("o:[{c1:#0,c2:#0,ct:[1,0.5],r:t,w:0.3,h:0.3}]", constraint("black-dot", ["r1c1", "r2c1"])),
        ("o:[{c2:#F,ct:[0.5,1],r:f,w:0.25,h:0.25,te:'V'}]", constraint("xv", ["r1c1", "r1c2"], 5)),
        ("u:[{c2:CFCFCF,ct:[0.5,1.5],r:f,w:0.7,h:0.7}]", constraint("even", ["r1c2"])),
        (
            "a:[{wp:[[-0.2,1.2],[-0.02,1.02]]}],o:[{ct:[-0.5,1.5],te:'3',w:0.25,h:0.25}]",
            constraint("little-killer", ["r1c1"], 3),
        ),
        ("l:[{th:2,wp:[[0,0],[4,4]]}]", regions.diagonals(4)[0]),
    ],
    ids=lambda value: getattr(value, "type", ""),
)
def test_sudokupads_drawings_are_clues_and_are_sure_once_the_rules_name_them(drawn, clue):
    guessed = read(scl(drawn))
    assert (guessed.puzzle, guessed.unread) == (Puzzle.of(4, [clue], {"r1c1": 4}), ("drawings",))
    sure = read(scl(f"{drawn},metadata:{{t:'Kim\\'s, t:1',rules:'{clue.rule}'}}"))
    assert (sure.puzzle, sure.unread, sure.title) == (guessed.puzzle, (), "Kim's, t:1")


def test_a_drawing_that_is_no_clue_of_ours_is_unread():
    record = read(scl("l:[{c:67F067,th:12,wp:[[0.5,0.5],[1.5,1.5]]}],global:['antiknight']"))
    assert ([clue.type for clue in record.puzzle.clues], record.unread) == (["anti-knight"], ("drawings",))


def test_numbers_around_a_sudokupad_grid_mean_what_the_rules_say():
    drawn = "o:[{ct:[1.5,-0.5],te:'5',w:0.25,h:0.25}]"
    assert (read(scl(drawn)).puzzle.clues, read(scl(drawn)).unread) == ((), ("drawings",))
    record = read(scl(f"{drawn},metadata:{{t:'Sandwich Sudoku'}}"))
    assert (record.puzzle.clues, record.unread) == ((constraint("sandwich", EMPTY.grid.rows[1], 5),), ())


def test_a_cage_that_allows_repeats_is_unsupported_however_well_the_givens_solve():
    grid = [[{"value": int(digit), "given": True} for digit in row] for row in ("1234", "3412", "2143", "4321")]
    cage = {"cells": ["R1C2", "R1C3", "R2C3", "R2C4"], "value": "8", "unique": False}
    ((result,),) = (page.puzzles for page in puzzlelens.solve(fpuzzle(grid=grid, killercage=[cage])))
    assert result.status == "unsupported"
    assert "the cage at r1c2, in which digits may repeat" in result.doubts[0].message


def test_sudokupads_negative_constraints():
    record = read(scl("global:['nonconsecutive','antiratio','antixv']"))
    assert [clue.type for clue in record.puzzle.clues] == ["all-dots-given", "all-xv-given"]


def test_a_calcudoku_that_sudokupad_has_turned_into_its_own_format():
    cages = [
        {"cells": [[cell.row, cell.column] for cell in cage.cells], "value": cage.printed_mark, "unique": False}
        for cage in SMALL.cages
    ]
    data = {"cells": [[{}] * 3] * 3, "cages": [*cages, {"value": f"rules: {instructions.rules(SMALL)}"}]}
    record = read("https://sudokupad.app/scl" + lzstring.compress(json.dumps(data)))
    assert (record.puzzle, record.unread) == (SMALL, ())


def test_the_words_of_an_ipuz_file_are_html():
    words = {"title": "<i>Salt</i> &amp; pepper", "intro": "<b>Normal</b> rules apply.<br>Anti-knight"}
    record = read({"kind": ["http://ipuz.org/sudoku#1"], "puzzle": [[0] * 4] * 4} | words)
    assert (record.title, record.puzzle, record.unread) == ("Salt & pepper", having(("anti-knight", "")), ())
    titled = Record(EMPTY, "<b> &amp; a<c")
    assert read(formats.write([titled], "ipuz").data.decode()) == titled


@pytest.mark.parametrize("board", ["S9B070e0n" + "00" * 78, "41100a" + "00" * 78])
def test_sudokuwikis_positions(board):
    record = read(f"https://www.sudokuwiki.org/sudoku.htm?bd={board}")
    assert (record.puzzle.givens, record.entries, record.candidates) == ({"r1c1": 7}, {"r1c2": 5}, {"r1c3": (1, 3)})


def test_the_page_of_a_link_names_its_rules():
    assert read(f"https://www.sudokuwiki.org/sudokux.aspx?bd={'0' * 81}").puzzle.constraints == regions.diagonals(9)


def test_links_and_ids_take_their_labels_as_titles():
    link = formats.write([Record(EMPTY)], "sudokupad").data.decode().strip()
    lines = [
        f"Monday: {link}",
        f"[Tuesday]({link})",
        f"{link} (Wednesday)",
        f'"Thursday","{link}"',
        "Friday 2x2:a1_2a3_4h1a",
    ]
    titles = [record.title for record in formats.parse("\n".join(lines), "file")]
    assert titles == ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9pA", "holds a puzzle in the format of Penpa+"),
        ("https://sudokupad.app/scf" + "Ab3" * 9, "holds a puzzle in SudokuPad's short form"),
        (f"https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={'0' * 81}", "SudokuWiki's page 'jigsaw'"),
        ("https://example.org/play?game=" + "Ab3" * 30, "may hold a puzzle"),
    ],
)
def test_a_link_that_is_not_read_is_refused_for_the_true_reason(link, reason):
    with pytest.raises(InputError) as refusal:
        read(link)
    assert reason in str(refusal.value)


def test_ipuz_signs_zones_and_killer_cages():
    rows = [[{"given": 0, "style": "more"}, 0, 0, 0], *[[0] * 4] * 3]
    data = {
        "kind": ["http://ipuz.org/sudoku#1", "http://ipuz.org/sudoku/killersudoku#1"],
        "puzzle": rows,
        "styles": {"more": {"greaterthan": "R"}},
        "zones": [{"rect": [2, 2, 3, 3]}],
        "cages": [{"cells": [[1, 4], [2, 4]], "value": 7}],
    }
    clues = [("less-than", "r1c2 r1c1"), ("extra-region", "r2c2 r2c3 r3c2 r3c3"), ("killer", "r4c1 r4c2", 7)]
    assert (read(data).puzzle, read(data).unread) == (having(*clues), ())
    assert read(data | {"styles": {"more": {"shapebg": "circle"}}}).unread == ("cell styles",)
