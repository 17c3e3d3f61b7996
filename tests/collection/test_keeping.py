"""No run takes away a puzzle, unless it has a better reading of that same puzzle.

Pages are read in this process, and a "scan" is a tiny PNG whose pixels are the numbers of its puzzles.
"""

import io
import random
import shutil
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from digitising_tools import accept, at, book, decide, puzzle, solved, stock, stored_pages, stored_puzzles, with_slip
from puzzlelens.collection import report, run
from puzzlelens.collection.review import decisions
from puzzlelens.collection.run import executors, tasks
from puzzlelens.collection.store import database
from puzzlelens.results import Page, Result
from puzzlelens_solver import formats
from puzzlelens_solver.model import Grid, Puzzle
from puzzlelens_solver.outcome import Doubt


def scan(numbers):
    Image.frombytes("L", (len(numbers), 1), bytes(numbers)).save(file := io.BytesIO(), "png")
    return file.getvalue()


class Reader:
    text_error = ""

    def submit(self, task):
        future = Future()
        future.set_result(tasks.perform(task) if task.sheet.is_typed else self._read(task))
        return future

    def _read(self, task):
        sheet = task.sheet
        try:
            numbers = Image.open(sheet.source).tobytes()
        except OSError:
            return tasks.PageReading.failed(sheet, f"{sheet.label} is cut off.")
        if task.timeout < 1:
            return tasks.PageReading.failed(sheet, f"{sheet.label} ran past the time limit.")
        text = {"text_error": self.text_error} if self.text_error else {"caption": "Read"}
        results = tuple(solved(number, corners=at(index), **text) for index, number in enumerate(numbers))
        return tasks.PageReading(Page(sheet.source, puzzles=results), (None,) * len(results))


@pytest.fixture
def reader(shelf, monkeypatch):
    reader = Reader()
    monkeypatch.setattr(executors, "local", lambda jobs: nullcontext(executors.Executor(reader.submit, lambda: 1)))
    monkeypatch.setattr(run, "_tesseract_works", lambda: not reader.text_error)
    monkeypatch.setattr(report, "refresh", lambda *arguments: None)
    connect = database._connect  # Waiting for the disk would be most of the time.
    monkeypatch.setattr(database, "_connect", lambda path: connect(path).execute("PRAGMA synchronous = 0").connection)
    return reader


def held():
    return [(stored.result.puzzle, stored.row.earlier) for stored in stored_puzzles()]


def test_files_that_are_cut_short_fail_and_their_puzzles_stay(shelf, reader):
    whole = {Path("a.png"): scan([9, 10]), Path("book.txt"): book([1, 2, 3])}
    for cut, code, earlier in ((None, 0, None), (30, 3, "file"), (None, 0, None)):
        for path, content in whole.items():
            path.write_bytes(content[:cut])
        assert shelf.digitise("a.png", "book.txt") == code
        assert held() == [(puzzle(number), earlier) for number in (9, 10, 1, 2, 3)]
        assert bool(shelf.errors()) == bool(cut)


def test_a_second_reading_that_runs_out_of_time_leaves_the_first(shelf, reader):
    Path("a.png").write_bytes(scan([1, 2]))
    shelf.digitise("a.png")
    before = shelf.pages()
    assert shelf.digitise("a.png", "--again", "--timeout", "0.05") == 3
    assert shelf.pages() == [before[0] | {"error": "a.png ran past the time limit."}]
    assert (shelf.digitise("a.png"), shelf.pages()) == (0, before)


def test_a_name_that_is_used_again_keeps_both_puzzles(shelf, reader):
    for number in (1, 2):
        Path("scan0001.png").write_bytes(scan([number]))
        assert shelf.digitise("scan0001.png") == 0
    assert [result.get("earlier") for result in shelf.pages()[0]["puzzles"]] == [None, "file"]
    assert held() == [(puzzle(2), None), (puzzle(1), "file")]
    assert "1 grid kept from an earlier file" in shelf.out


def test_a_collection_beside_another_folder_with_the_same_names_keeps_both(shelf, reader):
    for number in (1, 2):
        Path(f"{number}").mkdir()
        Path(f"{number}/a.txt").write_bytes(book([number]))
    shelf.digitise("1/a.txt", to="1/out")
    shutil.move("1/out", "2")
    shelf.digitise("2/a.txt", to="2/out")
    assert [stored.result.puzzle for stored in stored_puzzles("2/out")] == [puzzle(2), puzzle(1)]


def test_a_mended_typo_replaces_its_reading_even_on_another_page_and_a_new_typo_does_not(shelf, reader):
    right, typo = puzzle(1), with_slip(1, 50).puzzle
    for puzzles, expected in [
        ([typo], [(typo, None)]),
        ([puzzle(2), right], [(puzzle(2), None), (right, None)]),
        ([puzzle(2), typo], [(puzzle(2), None), (typo, None), (right, "file")]),
        ([puzzle(2), right], [(puzzle(2), None), (right, None)]),
    ]:
        Path("book.txt").write_bytes(formats.write(map(formats.Record, puzzles), "text").data)
        shelf.digitise()
        assert held() == expected


def test_rules_that_spoil_a_puzzle_do_not_replace_it(shelf, reader):
    Path("book.txt").write_text("1..4\n.41.\n2..3\n.3..")
    for options, statuses in (
        ([], ["solved"]),
        (["--rules", "anti-king"], ["no-solution", "solved"]),
        ([], ["solved"]),
    ):
        shelf.digitise("book.txt", *options)
        assert [stored.result.status for stored in stored_puzzles()] == statuses


def key(*rows):
    return Result("answer-key", solution=tuple(tuple(map(int, row)) for row in rows))


def unread(cause):
    return Result("unsupported", doubts=(Doubt((), "Not read.", cause),))


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (with_slip(1, 1), solved(1), [1]),
        (unread("cut-off"), solved(1), [1]),
        (solved(1), solved(1, status="review"), [0]),
        (solved(1), with_slip(1, 1), [1, 0]),
        (unread("unknown-marking"), solved(1), [1, 0]),
        (key("1234", "3412", "2143", "4321"), key("1234", "3412", "2341", "4123"), [1, 0]),
        (Result("many-solutions", Puzzle(Grid.sudoku(4), {"r1c1": 1})), solved(1), [1, 0]),
    ],
)
def test_what_stays_of_two_pictures_under_one_name(shelf, first, second, kept):
    stock(replace(first, corners=None))
    stock(replace(second, corners=None), content="another")
    assert [stored.result for stored in stored_puzzles()] == [replace((first, second)[at], corners=None) for at in kept]


def test_a_discarded_duplicate_does_not_take_its_twin_along(shelf, reader):
    for name in ("a.png", "b.png"):
        Path(name).write_bytes(scan([1]))
    shelf.digitise("a.png", "b.png")
    decide(decisions.discard, stored_puzzles()[0])
    Path("a.png").write_bytes(scan([2]))
    shelf.digitise("a.png", "b.png")
    assert held() == [(puzzle(2), None), (puzzle(1), None)]


def test_text_that_was_not_read_is_said_once_and_is_read_when_tesseract_works(shelf, reader):
    reader.text_error = "Tesseract is missing; install it."
    for number in (1, 2):
        Path(f"{number}.png").write_bytes(scan([number, number + 2]))
    for to_read in (2, 0):
        assert shelf.digitise("1.png", "2.png") == 0
        assert shelf.err.startswith(f"{to_read} pages to read")
        assert shelf.err.count("Tesseract is missing; install it. 2 pages will be read again") == 1
    accept(stored_puzzles()[0])
    for reader.text_error, options in (("", []), ("Tesseract is broken.", ["--again"])):
        shelf.digitise("1.png", "2.png", *options)
        assert [(each.result.caption, each.result.text_error) for each in stored_puzzles()] == [("Read", "")] * 4


def change_a_file(chance):
    """Adds, replaces, cuts, moves, copies or deletes one."""
    path, other = (Path("scans", f"{chance.choice('abc')}.{chance.choice(['png', 'txt'])}") for _ in range(2))
    action = chance.choice(["write", "write", "cut", "move", "copy", "delete"]) if path.exists() else "write"
    if action == "write":
        numbers = chance.choices(range(1, 13), k=chance.randint(1, 3))
        path.write_bytes(scan(numbers) if path.suffix == ".png" else book(numbers))
    elif action == "cut":
        path.write_bytes(path.read_bytes()[: chance.randint(0, path.stat().st_size)])
    elif action == "delete":
        path.unlink()
    elif path != other:
        (shutil.move if action == "move" else shutil.copy)(path, other)


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_changes_to_the_files_loses_a_puzzle_or_an_acceptance(shelf, reader, seed):
    chance, seen, accepted = random.Random(seed), set(), set()
    Path("scans").mkdir()
    for _ in range(15):
        for _ in range(chance.randint(1, 4)):
            change_a_file(chance)
        shelf.digitise("scans", *chance.choice([[], [], ["--again"], ["--again", "--timeout", "0.5"]]))
        now = [stored for page in stored_pages() for stored in page.puzzles if stored.result.status == "solved"]
        assert {stored.result.puzzle for stored in now} >= seen
        assert {stored.result.puzzle for stored in now if stored.review} >= accepted
        seen = {stored.result.puzzle for stored in now}
        if now and chance.random() < 0.3:
            accept(chosen := chance.choice(now))
            accepted.add(chosen.result.puzzle)
    assert len(seen) > 5
