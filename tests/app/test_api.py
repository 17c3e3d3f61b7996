"""The Python interface, and the forms that an input may take."""

import dataclasses
import io
import json
import os
import pickle
from dataclasses import replace

import pytest

import puzzlelens
from app_puzzles import ARROW, CALCUDOKU, KEEN, KEEN_ANSWER, SUDOKU
from puzzlelens import Doubt, ExportError, InputError, Page, Repair, UsageError, inputs, write
from puzzlelens.collection.run.tasks import PageReading
from puzzlelens.inputs import PageRanges
from puzzlelens.solving import explained
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Digits


def test_every_public_name_exists_and_is_documented(root):
    manual = (root / "docs" / "python.md").read_text(encoding="utf-8")
    for name in puzzlelens.__all__:
        assert getattr(puzzlelens, name).__name__ == name
        assert f"`{name}" in manual
    assert not hasattr(puzzlelens, "slove")


@pytest.mark.parametrize(
    "source",
    [KEEN, KEEN.encode(), io.BytesIO(KEEN.encode("utf-16")), CALCUDOKU, json.loads(write(CALCUDOKU))]
    + [write(CALCUDOKU, to).decode().strip() for to in ("json", "text", "sudokupad")],
    ids=["ID", "bytes", "stream", "Puzzle", "dict", "JSON", "text", "link"],
)
def test_a_typed_puzzle_in_any_form(source):
    (page,) = puzzlelens.solve(source)
    (result,) = page.puzzles
    assert (result.puzzle, result.solution) == (CALCUDOKU, tuple(map(tuple, KEEN_ANSWER)))


def test_each_puzzle_of_a_list_is_a_page():
    pages = puzzlelens.solve([SUDOKU, json.loads(write(CALCUDOKU))])
    assert [(page.page, page.puzzles[0].puzzle) for page in pages] == [(1, SUDOKU), (2, CALCUDOKU)]


@pytest.mark.parametrize(("source", "cause"), [("", "empty name"), ([], "holds no puzzle")])
def test_an_empty_source_is_an_input_error(source, cause):
    with pytest.raises(puzzlelens.InputError, match=cause):
        puzzlelens.solve(source)


def test_a_pipe_with_a_name():
    reader, writer = os.pipe()
    os.write(writer, KEEN.encode())
    os.close(writer)
    assert puzzlelens.solve(f"/dev/fd/{reader}")[0].puzzles[0].puzzle == CALCUDOKU
    os.close(reader)


def test_results_are_frozen_and_survive_json_and_pickle():
    (page,) = puzzlelens.solve(KEEN, explain=True)
    result = dataclasses.replace(
        page.puzzles[0],
        corners=((0.5, 1), (9, 1), (9, 9), (0, 9)),
        caption="Fácil 7",
        entries=Digits({"r1c1": 1}),
        repairs=(Repair(("r1c3",), "3+", "3/"),),
        doubts=(Doubt(("r2c1",), "6* or 8*"),),
    )
    for each in (Page("a", 2, puzzles=(result,)), Page("a", error="Cut off."), Page("a", advice="Blurred.")):
        assert Page.from_json(json.loads(json.dumps(each.to_json()))) == each
        assert hash(pickle.loads(pickle.dumps(each))) == hash(each)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.status = "review"


def test_read_and_hint_keep_the_answer_back():
    assert puzzlelens.read(KEEN)[0].puzzles[0].solution is None
    hint = puzzlelens.hint(SUDOKU, {"r1c2": 3})
    assert (hint.mistakes, hint.result.solution, len(hint.step.place)) == (("r1c2",), None, 1)


def test_generate_is_seeded():
    first = puzzlelens.generate("sudoku", 4, count=2, seed=3)
    assert (
        first == puzzlelens.generate("sudoku", 4, count=2, seed=3) != puzzlelens.generate("sudoku", 4, count=2, seed=4)
    )


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: puzzlelens.solve("missing.jpg"), InputError),
        (lambda: puzzlelens.solve("nul\0.jpg"), InputError),
        (lambda: puzzlelens.solve("long" * 100), InputError),
        (lambda: puzzlelens.solve(b"\x89PNG\r\n"), InputError),
        (lambda: puzzlelens.solve(b"[]"), InputError),
        (lambda: puzzlelens.solve(42), TypeError),
        (lambda: puzzlelens.solve(KEEN, kind="killer"), UsageError),
        (lambda: puzzlelens.solve(KEEN, size=17), UsageError),
        (lambda: puzzlelens.solve(KEEN, ocr="other"), UsageError),
        (lambda: puzzlelens.generate("killer"), UsageError),
        (lambda: write(ARROW, "keen"), ExportError),
    ],
)
def test_errors_are_typed(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize(("text", "pages"), [("2", [2]), ("1-3, 7", [1, 2, 3, 7]), ("-2,8-", [1, 2, 8, 9])])
def test_page_ranges(text, pages):
    assert [page for page in range(10) if page in PageRanges.parse(text)] == pages


@pytest.mark.parametrize("text", ["", "0", "3-1", "1,,2", "-", "one", "1 2"])
def test_wrong_page_ranges(text):
    with pytest.raises(UsageError):
        PageRanges.parse(text)


def test_an_endless_stream_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(inputs, "MAX_STREAM_BYTES", 3 * 2**20)
    with pytest.raises(InputError, match="/dev/zero is larger than the limit of 3 MiB"):
        puzzlelens.solve("/dev/zero")


@pytest.mark.parametrize("status", ["solved", "review"])
def test_running_out_of_time_to_explain_keeps_the_status(status):
    (result,) = puzzlelens.solve(KEEN)[0].puzzles
    late = explained(replace(result, status=status), Deadline.after(-1))
    assert (late.status, late.solution, late.grade, late.steps) == (status, result.solution, None, ())
    assert late.notes == ("The time limit ran out before the puzzle was explained.",)
    assert not PageReading(puzzlelens.Page("", puzzles=(late,))).is_finished
