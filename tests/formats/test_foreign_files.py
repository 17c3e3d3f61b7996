"""Files and links as other programs write them."""

import json
from urllib.parse import quote

import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats import Record
from puzzlelens_solver.formats.codecs import keen, native
from puzzlelens_solver.formats.support import lzstring
from puzzlelens_solver.model import Arrow, Cage, Grid, Puzzle, all_cells
from random_records import SMALL

ANSWER = ((1, 2, 3), (2, 3, 1), (3, 1, 2))
OURS = native.puzzle_to_json(SMALL)


def read(value):
    return formats.parse(value if isinstance(value, str) else json.dumps(value), "file")


def fpuzzle(cell=None, **keys):
    return {"size": 4, "grid": [[cell or {}, {}, {}, {}], *[[{}] * 4] * 3]} | keys


def ipuz(*kinds, size=3, **keys):
    kind = [f"http://ipuz.org/{kind}#1" for kind in kinds]
    return {"version": "http://ipuz.org/v2", "kind": kind, "puzzle": [[0] * size] * size} | keys


def test_our_json_may_lack_the_format_and_carry_descriptions():
    data = {key: value for key, value in OURS.items() if key != "format"}
    notes = {"id": 10**20, "title": "One", "source": {"cell": "r1c1"}, "licence": "MIT", "tags": ["easy"]}
    assert read(data | notes | {"entries": {"R1C1": 1}}) == [Record(SMALL, "One", {"r1c1": 1})]


def test_a_list_a_line_each_and_indented_json_are_the_same():
    texts = [json.dumps([OURS, OURS]), f"{json.dumps(OURS)}\n{json.dumps(OURS)}", json.dumps([OURS, OURS], indent=2)]
    assert [read(text) for text in texts] == [[Record(SMALL)] * 2] * 3


def test_the_output_of_solve_is_input_but_an_unsupported_grid_is_no_puzzle():
    solved = {"status": "solved", "puzzle": OURS, "solution": ANSWER, "caption": "Easy 1", "entries": {"r1c1": 2}}
    others = [{"status": "unsupported", "puzzle": OURS}, {"status": "answer-key", "puzzle": None, "solution": ANSWER}]
    page = {"format": 1, "source": "a.jpg", "page": 1, "error": None, "puzzles": [solved, *others]}
    assert read(page) == read({"pages": [page]}) == [Record(SMALL, "Easy 1", {"r1c1": 2}, ANSWER)]


def test_a_solution_that_does_not_fit_is_dropped():
    assert read(OURS | {"solution": ANSWER[::-1]}) == [Record(SMALL)]


def test_a_fault_in_a_list_is_found_by_its_own_line():
    with pytest.raises(InputError, match="file, line 4: The size is 20"):
        read(f"[\n{json.dumps(OURS)},\n\n{json.dumps(OURS | {'size': 20})}\n]")


def test_keen_writes_long_runs_as_its_reader_takes_them():
    assert keen.write(Record(SMALL)) == "3:a__a_a_a_,s1d3m6a3a2"
    for size, walls in ((4, "x"), (5, "yo"), (9, "y5s")):
        whole = Record(Puzzle(Grid(size), clues=(Cage(all_cells(size), "+", 1),)))
        assert keen.write(whole) == f"{size}:{walls},a1"
        assert keen.read(keen.write(whole)) == whole


def test_fpuzzles_paths_start_in_the_circle_and_only_givens_are_clues():
    arrow = {"cells": ["R1C2", "R1C1"], "lines": [["R1C1", "R1C2", "R1C3"], ["R1C1", "R2C1", "R3C1"]]}
    (record,) = read(fpuzzle({"value": 4}, arrow=[arrow], thermometer=[], antiknight=False, author="Me"))
    pill = ("r1c1", "r1c2")
    assert record.puzzle == Puzzle(Grid.sudoku(4), clues=(Arrow(pill, ("r1c3",)), Arrow(pill, ("r2c1", "r3c1"))))
    assert record.entries == {"r1c1": 4}


def test_a_calcudoku_for_sudokupad_has_no_boxes_drawn_cages_rules_and_its_solution():
    data = json.loads(formats.write([Record(SMALL)], "fpuzzles").data)
    assert data["grid"] == [[{"region": None}] * 3] * 3
    assert data["cage"][0] == {"cells": ["R1C1", "R1C2"], "value": "1−", "style": "box", "unique": False}
    assert data["solution"] == [1, 2, 3, 2, 3, 1, 3, 1, 2]
    assert "may repeat in a cage" in data["ruleset"]
    assert "killercage" not in data


PAYLOAD = lzstring.compress(json.dumps(fpuzzle({"value": 4, "given": True}, title="~~~ ??? >>> ÿÿÿ")))


@pytest.mark.parametrize("payload", [PAYLOAD, quote(PAYLOAD, safe=""), PAYLOAD.replace("+", " ").rstrip("=")])
@pytest.mark.parametrize(
    "link",
    [
        "https://www.f-puzzles.com/?load={}",
        "https://sudokupad.app/fpuzzles{}",
        "sudokupad.app/fpuz{}?setting-nogrid=1",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
        "fpuzzles{}",
    ],
)
def test_the_forms_of_a_link(link, payload):
    assert "+" in PAYLOAD
    assert read(link.format(payload))[0].puzzle == Puzzle(Grid.sudoku(4), {"r1c1": 4})


def test_links_to_sudokuwiki_and_keen():
    assert read(f"https://www.sudokuwiki.org/sudoku.htm?bd=7{'0' * 80}")[0].puzzle.givens == {"r1c1": 7}
    assert read("https://example.org/puzzles/js/keen.html#3:a__a_a_a_%2Cs1d3m6a3a2")[0].puzzle == SMALL


@pytest.mark.parametrize("first", [0, 1])
def test_ipuz_cells_are_column_then_row_from_either_start(first):
    cages = [
        {"cells": [[first, first], [first + 1, first]], "value": 1, "operator": "-"},
        {"rect": [first + 2, first, first + 2, first + 1], "value": 3, "operator": "/"},
    ]
    data = ipuz("sudoku", "sudoku/calcudoku", cages=cages)
    assert read(data)[0].puzzle.cages == read(f"ipuz({json.dumps(data)})")[0].puzzle.cages == SMALL.cages[:2]
    assert {cage.op for cage in read(data | {"showoperators": False})[0].puzzle.cages} == {"?"}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (OURS | {"format": 2}, "This is format 2"),
        (OURS | {"kind": "killer"}, "The kind is 'killer'"),
        (OURS | {"thermometers": [1], "lines": [["r1c1", "r1c2"]]}, "does not know: 'thermometers', 'lines'"),
        ({"kind": "variant", "size": 4, "constraints": [{"type": "renban"}]}, "does not know: 'renban'"),
        ({"kind": "variant", "size": 4, "constraints": [{"type": "killer", "sum": 3}]}, "has 'sum'; it takes only"),
        (OURS | {"entries": {"r4c1": 1}}, "outside a 3×3 grid"),
        (OURS | {"cages": [{"cells": ["r1c1", "r1c2"], "target": 3}]}, "has no 'op'"),
        (OURS | {"cages": [{"cells": ["r1c1"], "target": True}]}, "should be a whole number"),
        ({"kind": "sudoku", "size": 4, "given": {"r1c1": 1}}, "did you mean 'givens'"),
        ({"size": 4, "givens": {}}, "has no kind"),
        ('{"kind": "sudoku", "size": 4, "givens": {"r1c1": 1, "r1c1": 2}}', "gives 'r1c1' twice"),
        ('{"kind": "sudoku",\n"size" 4}', "line 2: The JSON is not valid"),
        ('{"kind": "sudoku", "size": ', "cut short"),
        (fpuzzle(quadruple=[{}], disjointgroups=True), "does not know: 'quadruple', 'disjointgroups'"),
        (fpuzzle(difference=[{"cells": ["R1C1", "R1C2"], "value": "3"}]), "'dot with the difference 3'"),
        (fpuzzle(negative=["ratio"]), "'negative ratio'"),
        (fpuzzle({"region": 3}), "The region at r1c1 has 5 cells"),
        (fpuzzle({"givenPencilMarks": [1, 2]}), "'givenPencilMarks'"),
        (fpuzzle(arrow=[{"cells": ["R1C1"], "lines": []}]), "r1c1 has no line"),
        (ipuz("sudoku", "sudoku/roundsudoku"), "'sudoku/roundsudoku'"),
        (ipuz("crossword"), "'crossword'"),
        ("https://sudokupad.app/a1b2c3d4e5", "cannot be opened offline"),
        ("https://sudokupad.app/scl" + "N4Ig" * 9, "damaged"),
        ("https://example.org/page.jpg", "does not download"),
        ("https://sudokupad.app/fpuzzles" + PAYLOAD[:40], "damaged or cut short"),
    ],
)
def test_what_would_change_the_puzzle_is_refused_by_name(value, cause):
    with pytest.raises(InputError, match=cause):
        read(value)


def test_an_unequal_id_with_no_sign_is_no_sudoku_but_a_numbered_line_is():
    cells = "1,0,0,0,3,0,1,2,0,0,0,0,2,0,0,1,"
    assert [read(label + cells)[0].puzzle.kind for label in ("4:", "3:", "4: ")] == ["latin", "sudoku", "sudoku"]
