"""Any text gives puzzles or our own error, nothing else.

For a longer run with fresh examples: FUZZ_EXAMPLES=3000 pytest tests/formats/test_limits_and_fuzzing.py
"""

import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from puzzlelens_solver import formats
from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats import Record, parsing
from puzzlelens_solver.formats.codecs.scl import shorthand
from puzzlelens_solver.formats.support import limits, lzstring
from random_records import (
    SMALL,
    any_new_grid,
    any_sudoku,
    any_variant,
    arrow_sudoku,
    classic_sudoku,
    records,
    with_candidates,
)
from typed_layouts import CALCUDOKUS, SUDOKUS

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
fuzzed = settings(
    max_examples=LONG_RUN or 40,
    derandomize=not LONG_RUN,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

SEEDS = [Record(SMALL, "One", {"r1c1": 1}), *records(0, any_sudoku, arrow_sudoku, classic_sudoku, count=3)]
SEEDS += [with_candidates(record, 0) for record in records(0, any_variant, count=6)]
FILES = {
    to: [data.decode() for record in SEEDS if (data := formats.write([record], to).data)]
    for to in ("json", "text", "keen", "solo", "fpuzzles", "sudokupad", "sdm", "sdk", "ipuz")
}
FILES["typed"] = [
    "A-1 A B/3\nCx6 3 B\nC C 2\nSolution\n123\n231\n312",
    "KenKen 3x3\n1- r1c1 r1c2\n3 r2c2",
    "4,,,\n" * 4,
]
FILES["large"] = [formats.write([record], "text").data.decode() for record in records(0, any_new_grid, count=6)]
FILES["tatham"] = ["3:0R,0,2,0,0U,0,0R,0,0,", "3:1///2////3////,a2g"]
FILES["layouts"] = list(SUDOKUS.values())
FILES["cage layouts"] = list(CALCUDOKUS.values())
FILES["solo"] += ["2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a"]
FILES["positions"] = [f":0000:x:1+2{'.' * 79}:314::", "12 12 3 4\n" * 4, "S9B" + "070e0n" * 27, "1.3......" * 81]
DRAWN = "l:[{th:21,wp:[[1.5,2.5],[1.5,0.5]]}],u:[{c2:CFCFCF,ct:[1.5,0.5],r:t,w:0.8,h:0.8}],ca:[{ce:[[0,1]],v:3}]"
FILES["scl"] = [shorthand.expand(f"{{ce:[[{{v:4}},,,],[,,,],[,,,],[,,,]],re:[],{DRAWN}}}")]
PAGE = json.dumps({"pages": [{"puzzles": [{"status": "solved", "puzzle": json.loads(FILES["json"][0])}]}]})

WORDS = ["r1c1", "R9C9", "r0c10", "Entries", "Sudoku 6x6", "boxes 1x6", "sudoku", "9" * 30, "\n", "²", "٣", "\ud800"]
WORDS += [
    "thermo ",
    "Rules: ",
    "Killer",
    "\nRegions\n",
    "\nCandidates\n",
    "(0,1)",
    " B2",
    "\n,,,\n",
    "\n----\n",
    "|",
    "<",
]
scraps = st.sampled_from(WORDS) | st.text('0123456789 .,;:_+-*/x=?#%"{}[]aysAB\t\n', max_size=3) | st.text(max_size=2)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 10) | st.integers() | st.floats() | scraps,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["cells", "value", "rect"]), inner),
    max_leaves=5,
)


def gives_puzzles_or_our_error(data):
    try:
        found = formats.scan(data, "fuzzed")
    except InputError as error:
        assert str(error).startswith("fuzzed")
        assert str(error).isprintable()
    else:
        assert all(each.error.isprintable() for each in found if not isinstance(each, Record))
        found = [each for each in found if isinstance(each, Record)]
        puzzles = [record.puzzle for record in found]
        assert puzzles
        for to in ("json", "text"):
            assert [record.puzzle for record in formats.parse(formats.write(found, to).data, to)] == puzzles


def places_in(value):
    for key in value if isinstance(value, dict) else range(min(len(value), 2)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("form", FILES)
@fuzzed
@given(st.data())
def test_damaged_text(form, data):
    text = data.draw(st.sampled_from(FILES[form]))
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(scraps) + text[start + data.draw(st.sampled_from([0, 1, 2, 9, 999])) :]
    gives_puzzles_or_our_error(text)


@pytest.mark.parametrize("form", ["json", "fpuzzles", "ipuz", "scl", "page"])
@fuzzed
@given(st.data())
def test_json_with_a_wrong_value(form, data):
    document = json.loads(data.draw(st.sampled_from(FILES.get(form, [PAGE]))))
    places = list(places_in(document))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = data.draw(json_values)
    gives_puzzles_or_our_error(json.dumps(document))


@fuzzed
@given(
    st.lists(
        st.sampled_from(
            [line for form in ("text", "layouts", "cage layouts") for text in FILES[form] for line in text.splitlines()]
        ),
        max_size=25,
    )
)
def test_lines_of_many_files_in_any_order(lines):
    gives_puzzles_or_our_error("\n".join(lines))


@fuzzed
@given(st.binary(max_size=200) | st.lists(scraps, max_size=40).map("".join))
def test_noise(data):
    gives_puzzles_or_our_error(data)


@fuzzed
@given(json_values)
def test_a_link_that_unpacks_to_anything(value):
    gives_puzzles_or_our_error("https://sudokupad.app/fpuzzles" + lzstring.compress(json.dumps(value)))


@fuzzed
@given(st.integers(0, len(DRAWN)), scraps)
def test_damaged_shorthand(start, scrap):
    packed = lzstring.compress(f"{{ce:[[,,],[,,],[,,]],{DRAWN[:start]}{scrap}{DRAWN[start + 1 :]}}}")
    gives_puzzles_or_our_error("https://sudokupad.app/scl" + packed)


def cage_with(target):
    return f'{{"kind": "calcudoku", "size": 3, "cages": [{{"cells": ["r1c1"], "target": {target}}}]}}'


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        pytest.param(lambda: "[" * 33 + "]" * 33, "32 levels", id="nesting"),
        pytest.param(lambda: '{"a":' * 100_000, "32 levels", id="nesting past the stack"),
        pytest.param(lambda: "[" + "[]," * 2_000_000, "2,000,000", id="containers"),
        pytest.param(lambda: "[[" + "0," * 5_000_001, "5,000,000", id="values"),
        pytest.param(lambda: "{" + '"a": 0,' * 100_000 + '"a": 0}', "100,000", id="keys"),
        pytest.param(lambda: b" " * (limits.MAX_TEXT_BYTES + 1), "32 MiB", id="bytes"),
        pytest.param(lambda: "\n" * 1_000_001, "1,000,000", id="lines"),
        pytest.param(lambda: "1 " * 10**6, "2,000 characters", id="one line"),
        pytest.param(lambda: "-" * 10**6 + "x", "2,000 characters", id="one ruled line"),
        pytest.param(lambda: FILES["sdm"][0] * 100_001, "100,000", id="puzzles"),
        pytest.param(lambda: '{"pages": [' + "{}," * 50_000 + "{}]}", "50,000", id="pages with no puzzle"),
        pytest.param(lambda: "A title\n" * 10**5, "200 lines", id="titles"),
        pytest.param(lambda: "1234\n" * 4 + "# note\n" * 10**5, "200 lines", id="comments"),
        pytest.param(lambda: "https://sudokupad.app/fpuzzles" + "A" * 10**6, "1,000,000", id="link"),
        pytest.param(lambda: "fpuzzles" + lzstring.compress('{"' + " " * 10**6), "1,000,000", id="unpacked link"),
        pytest.param(lambda: '{"kind": "sudoku", "size": 1000000000}', "3 to 16", id="JSON size"),
        pytest.param(lambda: '{"grid": [], "size": 17}', "3 to 16", id="f-puzzles size"),
        pytest.param(lambda: "99999:_,a1", "3 to 16", id="Keen size"),
        pytest.param(lambda: "Sudoku 25x25", "3 to 16", id="header size"),
        pytest.param(lambda: "1234567890\n" * 10, "3 to 9", id="typed size"),
        pytest.param(lambda: cage_with("9" * 19), "18", id="target"),
        pytest.param(lambda: cage_with("1e300"), "18", id="target with an exponent"),
        pytest.param(lambda: cage_with("9" * 10**6), "4,300", id="number"),
        pytest.param(lambda: "3:l,a" + "9" * 1000, "18", id="Keen target"),
        pytest.param(lambda: json.dumps({"kind": "arrow", "size": 9, "arrows": [{}] * 9999}), "2,048", id="clues"),
    ],
)
def test_past_a_limit_the_refusal_names_the_file_and_the_limit(make, limit):
    with pytest.raises(InputError, match=f"^big.*the limit is {limit}"):
        formats.parse(make(), "big")


@pytest.mark.parametrize("blank", ["{}", "[]", '{"puzzles": []}', '{"pages": [{"puzzle": null}]}'])
def test_json_that_holds_no_puzzle_is_counted_however_it_is_laid_out(monkeypatch, blank):
    monkeypatch.setattr(parsing, "MAX_BLANKS", 2)
    assert len(formats.parse(f"{blank}\n" * 2 + FILES["keen"][0], "big")) == 1
    with pytest.raises(InputError, match=r"big: .*the limit is 2"):
        formats.parse(f"{blank}\n" * 3 + FILES["keen"][0], "big")


def test_too_many_puzzles(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PUZZLES", 2)
    assert len(formats.parse(FILES["keen"][0] * 2, "big")) == 2
    with pytest.raises(InputError, match="big: It holds too many puzzles; the limit is 2"):
        formats.parse(FILES["text"][0] * 3, "big")
