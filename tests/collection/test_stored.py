"""A collection once it is made: its format, review, the report and exports.

`version-1/` was made by the first release, from a booklet that it generated and a typed file. Never make it again:
it stands for the collections that users have.
"""

import csv
import html.parser
import io
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from digitising_tools import book, puzzle
from puzzlelens.collection import Collection, CollectionError, report
from puzzlelens.collection.discovery import Input
from puzzlelens.collection.saving import PageSaver, Slot
from puzzlelens.collection.tasks import PageReading
from puzzlelens.results import Page, Result
from puzzlelens_solver import formats
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt

VERSION_1 = Path(__file__).parent / "version-1"
HOSTILE = "=1+1 <img src=x onerror=alert(1)>\"'; DROP TABLE pages; --\x1b[31m"


@pytest.fixture
def old(shelf):
    return shutil.copytree(VERSION_1, "out")


def stock(*results, name="scan.jpg", error=None):
    """A collection whose one page was read as given."""
    with Collection.open("out", create=True) as collection:
        saver = PageSaver(collection.database)
        slot = Slot(saver.enter(Input(name, Path("book.txt"), "digest")), 1, "digest")
        saver.save(slot, PageReading(Page(name, 1, error, results), (b"jpeg",) * len(results)))
        report.refresh(collection)


class Html(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text

    def values(self, tag, attribute):
        return [attributes[attribute] for name, attributes in self.tags if name == tag]


def test_a_version_1_collection_still_exports_what_it_did(shelf, old):
    expected = [json.loads(line) for line in (VERSION_1 / "export.jsonl").read_text().splitlines()]
    assert shelf.pages() == expected
    with Collection.open(old) as collection:
        crop = Image.open(io.BytesIO(collection.crop(collection.puzzles()[0].id)))
    assert (crop.format, crop.size) == ("JPEG", (420, 420))


def test_a_version_1_collection_can_be_added_to_and_knows_its_puzzles_again(shelf, old):
    first = shelf.pages()[0]["puzzles"][0]["puzzle"]
    Path("new.json").write_text(json.dumps(first))
    assert shelf.digitise("new.json") == 0
    (added,) = [page["puzzles"][0] for page in shelf.pages() if page["source"] == "new.json"]
    assert added["duplicate_of"] == {"source": "booklet.pdf", "page": 1, "position": 1}
    assert added["answer_key"] == {"source": "booklet.pdf", "page": 2, "position": 1}


@pytest.mark.parametrize("command", [["export", "out"], ["digitise", "book.txt", "-o", "out"]])
@pytest.mark.parametrize(
    ("change", "cause"),
    [("user_version = 7", "out is a collection of format version 7"), ("application_id = 0", "another program's")],
)
def test_a_newer_or_foreign_database_is_refused_and_left_as_it_is(shelf, old, command, change, cause):
    with closing(sqlite3.connect("out/collection.sqlite")) as connection:
        connection.execute(f"PRAGMA {change}")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    assert shelf.run(*command) == 3
    assert cause in shelf.err
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_a_missing_or_damaged_collection_gets_a_sentence(shelf, old):
    Path("out/collection.sqlite").write_bytes(b"not a database" * 99)
    assert (shelf.run("export", "out"), "is damaged" in shelf.err) == (3, True)
    assert (shelf.run("export", "nowhere"), "nowhere is not a collection" in shelf.err) == (3, True)
    assert not Path("nowhere").exists()


def test_accepting_settles_a_doubt_but_never_makes_a_misprint_solved(shelf):
    misprint = replace(puzzle(1), givens={"r1c1": 1, "r1c2": 1})
    doubts = (Doubt((Cell("r1c1"),), "6* or 8*"),)
    stock(Result("review", puzzle(1), doubts=doubts), Result("review", misprint), Result("unsupported"))
    with Collection.open("out") as collection:
        accepted = [collection.accept(stored.id) for stored in collection.puzzles(needs_look=True)]
        assert [stored.result.status for stored in accepted] == ["solved", "no-solution", "unsupported"]
        assert (accepted[0].result.doubts, accepted[0].original.doubts) == ((), doubts)
        assert collection.puzzles(needs_look=True) == []
        with pytest.raises(CollectionError, match="has no puzzle"):
            collection.accept(10**30)


def test_a_page_on_which_a_puzzle_ran_out_of_time_is_not_finished(shelf):
    stock(Result("timeout"))
    with Collection.open("out") as collection:
        assert PageSaver(collection.database).finished(1) == set()


def test_the_report_puts_doubtful_puzzles_first_and_links_across_its_parts(shelf, monkeypatch):
    monkeypatch.setattr(report, "_PUZZLES_A_FILE", 2)
    stock(Result("solved", puzzle(1)), Result("solved", puzzle(2)), Result("review", puzzle(2), caption="Blurred"))
    first, second = Html("out/report.html"), Html("out/report-2.html")
    assert first.values("article", "class") == ["doubtful", "settled"]
    assert [tag for tag, _ in first.tags if tag in ("img", "svg")] == ["img", "svg"] * 2
    assert "report-2.html#p3" in first.values("a", "href")
    assert second.values("article", "id") == ["p3"]
    stock(Result("solved", puzzle(1)))
    assert not Path("out/report-2.html").exists()


def test_captions_and_file_names_stay_text(shelf):
    result = Result("review", puzzle(1), caption=HOSTILE, doubts=(Doubt((), HOSTILE),))
    stock(result, name=HOSTILE, error=HOSTILE)
    shown = HOSTILE.replace("\x1b", " ")
    page = Html("out/report.html")
    assert page.text.count(shown) == 4
    assert page.values("img", "src") == ["data:image/jpeg;base64,anBlZw=="]

    assert shelf.run("export", "out", "--to", "csv") == 1
    puzzle_row, failure_row = csv.DictReader(io.StringIO(shelf.out))
    assert {puzzle_row["source"], puzzle_row["caption"], puzzle_row["doubts"], failure_row["error"]} == {f"'{shown}"}
    assert "\x1b" not in shelf.err
    assert shelf.pages()[0]["puzzles"][0]["caption"] == HOSTILE


def test_the_csv_index(shelf, old):
    shelf.run("export", "out", "--to", "csv")
    columns = ("source", "page", "position", "status", "reviewed", "duplicate_of", "answer_key")
    assert [tuple(map(row.get, columns)) for row in csv.DictReader(io.StringIO(shelf.out))] == [
        ("booklet.pdf", "1", "1", "solved", "", "", "booklet.pdf, page 2, puzzle 1"),
        ("booklet.pdf", "2", "1", "answer-key", "", "", ""),
        ("cut.pdf", "1", "", "failed", "", "", ""),
        (
            "typed.txt",
            "1",
            "1",
            "solved",
            "corrected",
            "booklet.pdf, page 1, puzzle 1",
            "booklet.pdf, page 2, puzzle 1",
        ),
        ("typed.txt", "2", "1", "solved", "", "", ""),
        ("typed.txt", "3", "1", "many-solutions", "", "", ""),
    ]


def test_an_export_names_what_it_leaves_out_and_goes_on(shelf):
    hidden = replace(puzzle(2), cages=tuple(replace(cage, op="?") for cage in puzzle(2).cages))
    results = [("solved", hidden), ("unsupported", puzzle(3)), ("answer-key", None), ("solved", puzzle(1))]
    stock(*(Result(*result) for result in results))
    assert shelf.run("export", "out", "--to", "keen") == 1
    assert [record.puzzle for record in formats.parse(shelf.out, "export")] == [puzzle(1)]
    assert "Left out: scan.jpg, page 1, puzzle 1: A Keen ID cannot hold the hidden operator" in shelf.err
    assert "Left out: scan.jpg, page 1, puzzle 2: " in shelf.err


def test_export_prints_the_lines_of_solve_and_gives_answers_only_when_asked(shelf):
    Path("book.txt").write_bytes(book([1, 2]))
    shelf.digitise()
    shelf.run("solve", "book.txt", "--json")
    solved = shelf.out
    assert shelf.run("export", "out") == 0
    assert shelf.out.replace(', "grade": "easy"', "") == solved
    for options, has_answers in (([], False), (["--answers"], True)):
        assert shelf.run("export", "out", "--to", "ipuz", "-o", "all.ipuz", *options) == 0
        assert ("solution" in Path("all.ipuz").read_text()) == has_answers


@pytest.mark.parametrize("target", ["out/collection.sqlite", "book.txt"])
def test_export_overwrites_neither_the_collection_nor_its_sources(shelf, target):
    stock(Result("solved", puzzle(1)))
    before = Path(target).read_bytes()
    assert shelf.run("export", "out", "-o", target) == 2
    assert Path(target).read_bytes() == before
