"""What a run takes, what it skips, and what it says."""

import contextlib
import os
import pty
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import puzzlelens
from digitising_tools import book, correct, puzzle, stored_puzzles
from puzzlelens.collection.run import discovery
from puzzlelens_solver import formats


def write(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)


def listing(shelf):
    return [(page["source"], page["page"], *(p["caption"] for p in page["puzzles"])) for page in shelf.pages()]


def test_a_run_ends_with_a_summary_and_says_what_needs_a_look(shelf):
    write("open.txt", b"Too few\n1...\n....\n....\n....")
    assert shelf.digitise("book.txt", "open.txt") == 1
    assert shelf.out.splitlines() == [
        "out: 9 puzzles on 9 pages",
        "  Kind    8 Calcudoku, 1 Sudoku",
        "  Grade   8 easy",
        "  Status  8 solved, 1 many-solutions",
        "",
        "Needs a look (1):",
        "  open.txt, page 1, puzzle 1: many-solutions",
        "",
        "Report: out/report.html",
        "Review: puzzlelens serve out",
    ]
    assert "9/9 pages" in shelf.err
    assert shelf.digitise("book.txt") == 0  # The exit code is about the inputs given.


def test_a_terminal_gets_a_bar_with_rate_and_time_left(shelf):
    ours, theirs = pty.openpty()
    run = shelf.start_digitising("--jobs", "1", stderr=theirs)
    shown = b""
    os.close(theirs)
    with contextlib.suppress(OSError):  # How Linux says that the other end is closed.
        while chunk := os.read(ours, 4096):
            shown += chunk
    assert run.wait() == 0
    os.close(ours)
    assert b" pages/s, 0:00:00 left" in shown


def test_a_rerun_reads_and_writes_nothing(shelf):
    shelf.digitise()
    before = {path: path.stat().st_mtime_ns for path in Path("out").iterdir()}
    assert shelf.digitise() == 0
    assert "0 pages to read; 8 skipped" in shelf.err
    assert {path: path.stat().st_mtime_ns for path in Path("out").iterdir()} == before


def test_only_changed_pages_are_read_again_and_removed_puzzles_stay(shelf):
    shelf.digitise()
    write("book.txt", book([1, 9, 3, 8]))
    shelf.digitise()
    assert "1 page to read; 3 skipped" in shelf.err
    assert ["".join(captions) for _, _, *captions in listing(shelf)] == ["p1", "p9p2", "p3", "p8p4", "p5", "p6", "p7"]
    assert "5 grids kept from an earlier file" in shelf.out


def test_pages_can_be_added_a_range_at_a_time(shelf):
    shelf.digitise("book.txt", "--pages", "2-3")
    shelf.digitise("book.txt", "--pages", "3,7-")
    assert [page for _, page, _ in listing(shelf)] == [2, 3, 7, 8]


def test_a_file_is_the_same_under_another_spelling_a_new_name_or_after_a_move(shelf, monkeypatch):
    write("home/a.txt", book([1]))
    shelf.digitise("home/a.txt", "./home", to="home/out")
    Path("home/a.txt").rename("home/b.txt")
    shelf.digitise("home", to="home/out")
    Path("home").rename("moved")
    monkeypatch.chdir("moved")
    shelf.digitise("b.txt")
    assert "0 pages to read" in shelf.err
    assert listing(shelf) == [("b.txt", 1, "p1")]


def test_files_of_one_name_in_different_folders_do_not_overwrite_each_other(shelf, monkeypatch):
    for number in (1, 2):
        write(f"shelf{number}/1.txt", book([number]))
        with monkeypatch.context() as inside:
            inside.chdir(f"shelf{number}")
            shelf.digitise("1.txt", to="../out")
    assert listing(shelf) == [("1.txt", 1, "p1"), ("1.txt", 1, "p2")]


def test_a_copy_is_flagged_as_a_duplicate_without_being_read(shelf):
    shelf.digitise()
    write("again.txt", book([3]))
    assert shelf.digitise("again.txt") == 0
    assert "0 pages to read" in shelf.err
    assert "1 duplicate" in shelf.out
    flags = [page["puzzles"][0].get("duplicate_of") for page in shelf.pages()]
    assert flags == [{"source": "book.txt", "page": 3, "position": 1}, *[None] * 8]


def test_a_folder_is_walked_for_what_is_ours(shelf):
    write("scans/deep/er/one", book([1]))
    write(os.fsdecode(b"scans/R\xe4tsel.txt"), book([2]))
    write("scans/.hidden.jpg", b"junk")
    write("scans/letter.txt", b"Dear diary")
    write("scans/photo.json", b'{"camera": "phone"}')
    os.mkfifo("scans/pipe")
    Path("scans/deep/loop").symlink_to("..")
    for _ in range(2):  # The second time, the folder holds the collection too.
        assert shelf.digitise("scans", to="scans") == 0
        assert "Passed over 2 files with no picture or puzzle: scans/letter.txt, scans/photo.json" in shelf.err
    assert [page["source"] for page in shelf.pages("scans")] == ["scans/R\\xe4tsel.txt", "scans/deep/er/one"]


def test_corrupt_files_fail_alone_until_they_are_mended_or_deleted(shelf):
    write("scans/good.txt", book([1]))
    broken = {"empty.jpg": b"", "noise.png": bytes(range(256)), "cut": b"%PDF-1.4\n1 0", "slip.txt": b"3:a__a,s1"}
    for name, data in broken.items():
        write(f"scans/{name}", data)
    assert shelf.digitise("scans") == 3
    errors = {page["source"]: page["error"] for page in shelf.pages()}
    assert errors.pop("scans/good.txt") is None
    assert set(errors) == {f"scans/{name}" for name in broken}
    assert all(error.startswith(source) and error in shelf.out for source, error in errors.items())

    write("scans/slip.txt", book([2]))
    for name in ("empty.jpg", "noise.png", "cut"):
        Path("scans", name).unlink()
    assert shelf.digitise("scans") == 0
    assert listing(shelf) == [("scans/good.txt", 1, "p1"), ("scans/slip.txt", 1, "p2")]


def test_an_input_that_has_gone_missing_costs_nothing_that_was_read(shelf):
    shelf.digitise()
    before = shelf.pages()
    Path("book.txt").unlink()
    assert shelf.digitise() == 3
    assert "book.txt cannot be read" in shelf.err
    assert shelf.pages() == before


def test_an_id_is_an_input_too(shelf):
    for _ in range(2):
        assert shelf.digitise("3:a__a_a_a_,s1d3m6a3a2") == 0
    assert listing(shelf) == [("3:a__a_a_a_,s1d3m6a3a2", 1, "")]


def test_a_long_puzzle_file_gives_the_same_pages_as_a_short_one(shelf, monkeypatch):
    shelf.digitise()
    monkeypatch.setattr(discovery, "_LONG_TEXT_BYTES", 10)
    write("slip.txt", b"3:a__a,s1d3m6a3a2")
    assert shelf.digitise("book.txt", "slip.txt") == 3
    assert "0 pages to read; 8 skipped" in shelf.err
    assert shelf.errors()[1].startswith("slip.txt")


def test_other_rules_are_a_reason_to_read_again(shelf):
    write("sudoku.txt", b"1...\n....\n....\n....")
    for options, to_read in (([], 1), (["--rules", "anti-knight"], 1), (["--rules", "Anti-Knight"], 0)):
        shelf.digitise("sudoku.txt", *options)
        assert shelf.err.startswith(f"{to_read} page")
    assert shelf.pages()[0]["puzzles"][0]["puzzle"]["constraints"] == [{"type": "anti-knight"}]
    shelf.digitise("sudoku.txt")
    assert [result["puzzle"]["kind"] for result in shelf.pages()[0]["puzzles"]] == ["sudoku"]


def test_python_makes_and_reads_a_collection(shelf, caplog):
    summary = puzzlelens.digitise([Path("book.txt"), "missing.pdf"], "out", pages="2-3", jobs=1)
    assert (summary.puzzles, summary.doubtful) == (2, [])
    assert summary.failures == caplog.messages == ["missing.pdf cannot be read: no such file."]
    assert str(summary).startswith("out: 2 puzzles on 2 pages")
    pages = puzzlelens.read_collection(Path("out"), status=["solved"], source="*.txt")
    assert [(page.page, page.puzzles[0].puzzle, page.puzzles[0].grade) for page in pages] == [
        (2, puzzle(2), "easy"),
        (3, puzzle(3), "easy"),
    ]
    assert puzzlelens.read_collection("out", kind="sudoku") == []
    with pytest.raises(puzzlelens.InputError, match="is not a collection"):
        puzzlelens.read_collection("nowhere")


def test_a_folder_with_nothing_in_it_needs_a_person(shelf):
    Path("empty").mkdir()
    assert shelf.digitise("empty") == 1


def test_someone_elses_report_is_not_overwritten(shelf):
    write("out/report.html", b"mine")
    assert shelf.digitise() == 2
    assert [path.read_bytes() for path in Path("out").iterdir()] == [b"mine"]


@pytest.mark.parametrize("options", [["--scheduler", ""], ["--scheduler", "x", "--jobs", "2"], ["--timeout", "nan"]])
def test_wrong_usage_makes_no_collection(shelf, options):
    assert shelf.run("digitise", "book.txt", "-o", "out", *options) == 2
    assert not Path("out").exists()


class TestCorrections:
    @pytest.fixture
    def misread(self, shelf):
        """Page 2 is typed with a wrong mark, and then corrected in the collection."""
        first, *others = puzzle(2).cages
        misread = replace(puzzle(2), clues=(replace(first, target=first.target + 50), *others))
        self.write_page_two(misread)
        assert shelf.digitise() == 1
        correct(stored_puzzles()[1], puzzle(2))
        return misread

    @staticmethod
    def write_page_two(second, title="two"):
        write("book.txt", book([1]) + formats.write([formats.Record(second, title)], "text").data)

    @staticmethod
    def page_two():
        return [(s.result.puzzle, s.original.puzzle, bool(s.review)) for s in stored_puzzles() if s.place.page == 2]

    def test_one_stands_beside_the_reading_and_shows_in_export_and_report(self, shelf, misread):
        assert shelf.digitise() == 0
        assert self.page_two() == [(puzzle(2), misread, True)]
        (result,) = shelf.pages()[1]["puzzles"]
        assert (result["status"], result["grade"], result["original"]["status"]) == ("solved", "easy", "no-solution")
        assert "corrected" in Path("out/report.html").read_text()

    def test_one_outlasts_a_new_reading_of_its_puzzle(self, shelf, misread):
        again = replace(misread, clues=misread.cages[:-1])
        self.write_page_two(again, "scanned again")
        assert shelf.digitise() == 0
        assert self.page_two() == [(puzzle(2), again, True)]

    def test_one_is_not_pinned_on_a_different_puzzle(self, shelf, misread):
        self.write_page_two(puzzle(5))
        shelf.digitise()
        assert self.page_two() == [(puzzle(5), puzzle(5), False), (puzzle(2), misread, True)]

    def test_one_follows_its_puzzle_to_another_page(self, shelf, misread):
        write("book.txt", book([7]) + b"\n\n" + Path("book.txt").read_bytes())
        assert shelf.digitise() == 0
        found = [(stored.result.puzzle, stored.review) for stored in stored_puzzles()]
        assert found == [(puzzle(7), ""), (puzzle(1), ""), (puzzle(2), "corrected")]

    @pytest.mark.parametrize("content", [lambda: book([1]), lambda: b"3:a__a,s1"], ids=["shortened", "damaged"])
    def test_one_outlasts_its_page(self, shelf, misread, content):
        shutil.copy("book.txt", ".spare")
        for data in (content(), Path(".spare").read_bytes()):
            write("book.txt", data)
            shelf.digitise()
            assert self.page_two() == [(puzzle(2), misread, True)]
