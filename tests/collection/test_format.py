"""The collection's file: its versions, and what is refused.

`version-1/` was made by the first release, from a booklet that it generated and a typed file. `version-2/` was made by
commit 2118519 from its `inputs/`, and has decisions of every kind. Each has what its release exported of it. Never make
them again: they stand for the collections that users have.
"""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from digitising_tools import accept, decide, stock, stored_puzzles
from puzzlelens.collection import Collection
from puzzlelens.collection.review import decisions
from puzzlelens.collection.run.saving import PageSaver, Slot
from puzzlelens.collection.store import database, history
from puzzlelens.results import Result

VERSION_1 = Path(__file__).parent / "version-1"
VERSION_2 = Path(__file__).parent / "version-2"
FILE = Path("out/collection.sqlite")


@pytest.fixture
def old(shelf):
    return shutil.copytree(VERSION_1, "out")


def without_causes(data):
    """Doubts have gained a cause since the fixtures were exported. All else must be as it was."""
    if isinstance(data, list):
        return list(map(without_causes, data))
    if not isinstance(data, dict):
        return data
    is_doubt = data.keys() == {"cells", "message", "cause"}
    return {key: without_causes(value) for key, value in data.items() if not (is_doubt and key == "cause")}


def exported_then(fixture):
    return [json.loads(line) for line in (fixture / "export.jsonl").read_text().splitlines()]


def query(statement, file=FILE):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_version_1_collection_still_exports_what_it_did(shelf, old, is_upgraded):
    with Collection.open(old, create=is_upgraded) as collection:
        crop = collection.crop(stored_puzzles()[0].id)
    assert without_causes(shelf.pages()) == exported_then(VERSION_1)
    assert (Image.open(io.BytesIO(crop.jpeg)).size, crop.margin) == ((420, 420), (0, 0, 0, 0))
    assert (FILE.read_bytes() != (VERSION_1 / FILE.name).read_bytes()) == is_upgraded


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_version_2_collection_still_exports_what_it_did(shelf, is_upgraded):
    with Collection.open(shutil.copytree(VERSION_2, "out"), create=is_upgraded) as collection:
        crops = [collection.crop(id).jpeg for (id,) in query("SELECT puzzle_id FROM crops")]
    pages = without_causes(shelf.pages())
    kept_over = [each["caption"] for page in pages for each in page["puzzles"] if each.pop("earlier", None)]
    assert (pages, kept_over) == (exported_then(VERSION_2), ["Replaced", "Removed"])
    newest = "SELECT coalesce(decisions.jpeg, crops.jpeg) FROM crops LEFT JOIN decisions USING (puzzle_id)"
    assert [(jpeg,) for jpeg in crops] == query(newest, VERSION_2 / FILE.name)
    assert (FILE.read_bytes() != (VERSION_2 / FILE.name).read_bytes()) == is_upgraded

    shelf.run("export", "out", "--to", "csv")
    then = (VERSION_2 / "export.csv").read_text("utf-8-sig").splitlines()
    now = shelf.out.removeprefix("\ufeff").splitlines()
    assert all(line.startswith(f"{old},") for line, old in zip(now, then, strict=True))


def test_every_decision_of_version_2_can_be_undone_and_its_finished_pages_stay_done(shelf):
    shutil.copytree(VERSION_2, "out")
    shutil.copytree(VERSION_2 / "inputs", ".", dirs_exist_ok=True)
    assert shelf.digitise("booklet.pdf", "advert.pdf", "cover.png", "cut.pdf", "late.pdf", "typed.txt") == 1
    assert shelf.err.startswith("0 pages to read")
    accept(next(stored for stored in stored_puzzles() if stored.result.caption == "Read again"))
    assert next(each.result for each in stored_puzzles() if each.result.caption == "Read again").doubts == ()
    with Collection.open("out") as collection:
        for (id,) in query("SELECT puzzle_id FROM decisions"):
            decisions.undo(collection, collection.puzzle(id))
    assert query("SELECT count(*), count(decision) FROM puzzles") == [(17, 0)]


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2])
def test_the_first_change_upgrades_a_collection_to_what_a_new_one_is(shelf, fixture):
    shutil.copytree(fixture, "out")
    *others, last = stored_puzzles()
    decide(decisions.discard, last)
    with Collection.open("new", create=True):
        pass
    columns = """SELECT m.name, c.name, c.type, c."notnull", c.dflt_value
        FROM sqlite_master AS m LEFT JOIN pragma_table_info(m.name) AS c ORDER BY 1, 2"""
    assert query(columns) == query(columns, "new/collection.sqlite")
    assert (query("PRAGMA user_version"), query("PRAGMA foreign_key_check")) == ([(3,)], [])
    assert stored_puzzles() == others


def test_an_upgrade_keeps_which_pages_are_done_and_lets_an_old_correction_be_undone(shelf, old):
    pages = query("SELECT source_id, number, finished FROM pages")
    decide(decisions.undo, stored_puzzles()[2])
    assert stored_puzzles()[2].result.status == "no-solution"
    with Collection.open(old) as collection:
        saver = PageSaver(collection.database)
        assert [saver.is_done(Slot(*page)) for page in pages] == [bool(finished) for *_, finished in pages]


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2])
def test_an_upgrade_that_fails_leaves_the_old_collection_whole(shelf, fixture, monkeypatch):
    def full(*arguments, **columns):
        raise OSError(28, "No space left on device")

    shutil.copytree(fixture, "out")
    monkeypatch.setattr(history, "update", full)
    assert shelf.digitise() == 3
    assert FILE.read_bytes() == (fixture / FILE.name).read_bytes()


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


def test_a_database_that_another_program_has_locked_gets_a_sentence(shelf, old, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_TIMEOUT", 0)
    with closing(sqlite3.connect(FILE)) as browser:
        browser.execute("BEGIN EXCLUSIVE")
        for command in (["export", "out"], ["digitise", "book.txt", "-o", "out"]):
            assert shelf.run(*command) == 3
            assert shelf.err.startswith("out/collection.sqlite is locked by another program")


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


def test_a_page_on_which_a_puzzle_ran_out_of_time_is_not_finished(shelf):
    stock(Result("timeout"), content="scan")
    with Collection.open("out") as collection:
        assert not PageSaver(collection.database).is_done(Slot(1, 1, "scan"))
