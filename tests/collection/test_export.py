"""What `export` chooses, what it says, and what it does when it cannot write."""

import json
import os
import resource
from dataclasses import replace
from pathlib import Path

import pytest

import puzzlelens
from digitising_tools import accept, book, puzzle, solved, stock, stored_puzzles
from puzzlelens.results import Result
from puzzlelens_solver import formats
from puzzlelens_solver.model import Grid, Puzzle

UNBUFFERED = {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}


def test_an_export_names_what_it_leaves_out_and_goes_on(shelf):
    hidden = replace(puzzle(2), clues=tuple(replace(cage, op="?") for cage in puzzle(2).cages))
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
    stock(Result("solved", puzzle(1)), name="book.txt")
    before = Path(target).read_bytes()
    assert shelf.run("export", "out", "-o", target) == 2
    assert Path(target).read_bytes() == before


def test_export_leaves_a_read_only_file_as_it_is(shelf):
    stock(solved(1))
    Path("kept.json").write_text("mine")
    Path("kept.json").chmod(0o444)
    assert shelf.run("export", "out", "-o", "kept.json") == 3
    assert ("read-only" in shelf.err, Path("kept.json").read_text()) == (True, "mine")


@pytest.mark.parametrize(
    ("options", "start"),
    [("-o a.pdf", "%PDF"), ("-o a.CSV", "source,"), ("-o a.svg", "<"), ("-o a.x", "{"), ("-o a.pdf --to json", "{")],
)
def test_the_name_of_the_output_chooses_the_format(shelf, options, start):
    stock(solved(1))
    assert shelf.run("export", "out", *options.split()) == 0
    assert Path(options.split()[1]).read_bytes().startswith(start.encode())


def test_a_format_that_cannot_mark_a_doubt_takes_a_doubtful_reading_once_it_is_accepted_or_named(shelf):
    def exported(*options):
        code = shelf.run("export", "out", "--to", "keen", *options)
        return code, [record.puzzle for record in formats.parse(shelf.out, "export")]

    stock(solved(1), solved(2, status="review"), solved(3, status="review"))
    assert exported() == (1, [puzzle(1)])
    assert "2 puzzles were left out (The reading is in doubt" in shelf.err
    assert exported("--status", "solved,review") == (1, [puzzle(1), puzzle(2), puzzle(3)])
    accept(stored_puzzles()[2])
    assert exported() == (1, [puzzle(1), puzzle(3)])


@pytest.fixture
def mixed(shelf):
    sudoku = Puzzle(Grid.sudoku(4), {"r1c1": 1})
    hard = solved(2, caption="hard", grade="hard", number="12a", printed_grade="Very Hard")
    stock(solved(1, caption="easy", grade="easy", number="007"), hard, name="shelf/Book [1].pdf")
    stock(
        solved(3, status="review", caption="blurred", number="13", printed_grade="Mild"),
        name="shelf/Book [1].pdf",
        page=2,
    )
    stock(Result("many-solutions", sudoku, caption="open"), name="shelf/open.jpg")
    stock(solved(1, caption="copy", grade="easy"), solved(1, caption="copy 2", grade="easy"), name="new/again.jpg")
    stock(name="shelf/cut.png", error="shelf/cut.png is cut off.")


@pytest.mark.parametrize(
    ("filters", "code", "captions"),
    [
        ("--status solved", 0, ["copy", "copy 2", "easy", "hard"]),
        ("--status Solved,review --no-duplicates", 1, ["easy", "hard", "blurred"]),
        ("--status failed", 1, []),
        ("--kind sudoku", 1, ["open"]),
        ("--kind arrow", 0, []),
        ("--grade hard --grade expert", 0, ["hard"]),
        ("--source *.PDF --grade easy", 0, ["easy"]),
        ("--source ./new/", 0, ["copy", "copy 2"]),
        ("--source again.jpg --no-duplicates", 0, ["copy"]),
        ("--source *.png --source new", 1, ["copy", "copy 2"]),
        ("--number 7,12A", 0, ["easy", "hard"]),
        ("--number 8-20", 1, ["blurred"]),
        ("--printed-grade mild,fiendish", 1, ["blurred"]),
        ("--status solvd", 2, []),
        ("--status ,", 2, []),
    ],
)
def test_filters_choose_puzzles_and_what_they_leave_out_does_not_count(shelf, mixed, filters, code, captions):
    assert shelf.export(*filters.split()) == (code, captions)


def test_a_name_with_brackets_chooses_itself_and_a_lone_puzzle_says_its_position(shelf, mixed):
    assert shelf.export("--source", "Book [1].pdf", "--grade", "hard") == (0, ["hard"])
    assert json.loads(shelf.out)["puzzles"][0]["position"] == 2


def test_python_keeps_what_the_collection_knows_and_gives_rows_for_pandas(shelf, mixed):
    import pandas

    stock(Result("answer-key", solution=solved(2).solution), name="z.jpg")
    (page,) = puzzlelens.read_collection("out", printed_grade="very hard", number=["12a", 7])
    (hard,) = page.puzzles
    assert (hard.position, hard.answer_key, hard.number) == (2, ("z.jpg", 1, 1), "12a")
    pages = puzzlelens.read_collection("out")
    assert pages[0].puzzles[0].duplicate_of == ("shelf/Book [1].pdf", 1, 1)
    assert [page.to_json() for page in pages] == shelf.pages()
    table = pandas.DataFrame(pages.rows())
    assert table[table.number == "13"].printed_grade.tolist() == ["Mild"]
    shelf.run("export", "out", "-o", "index.csv")
    assert table.to_csv(index=False) == pandas.read_csv("index.csv").to_csv(index=False)


def test_warnings_are_summed_by_cause(shelf):
    stock(*(solved(number, status="review") for number in range(1, 9)))
    stock(name="blank.jpg", advice="It is blank.")
    for name in "abcd":
        stock(name=f"{name}.pdf", error=f"{name}.pdf is cut off.")
    Path("kept.sdm").write_text("mine")
    assert shelf.run("export", "out", "-o", "kept.sdm") == 1
    failed, doubtful, left_out, blank = shelf.err.splitlines()
    assert failed == "4 pages failed (is cut off): a.pdf, page 1; b.pdf, page 1; c.pdf, page 1; and 1 more."
    assert doubtful.startswith("8 puzzles need a look (review): scan.jpg, page 1, puzzle 1; ")
    assert left_out.startswith("8 puzzles were left out (") and left_out.endswith("; and 5 more.")
    assert blank == "No grid was found on 1 page; `serve` shows which."
    assert Path("kept.sdm").read_text() == "mine"


def test_faulty_puzzles_in_a_typed_book_fail_alone_and_are_summed(shelf):
    Path("ids.txt").write_text("3:a__a_a_a_,s1d3m6a3a2\n3:a__a,s1\n3:a__a,s2\n")
    assert shelf.digitise("ids.txt") == 3
    assert shelf.export() == (1, [""])
    assert shelf.err.startswith("2 pages failed (") and shelf.err.endswith("): ids.txt, page 2; ids.txt, page 3.\n")


@pytest.mark.parametrize("to", ["pdf", "svg", "text"])
def test_a_choice_of_nothing_is_said_and_is_no_error(shelf, to):
    stock(solved(1))
    assert shelf.run("export", "out", "--kind", "sudoku", "--to", to, "-o", "none") == 0
    assert shelf.err == "No puzzle in out passes the filters.\n"


@pytest.mark.parametrize(
    "command", ["export out", "export out --to csv", "read book.txt --pages 1", "solve book.txt --pages 1 --json"]
)
def test_a_short_write_is_an_error_even_without_buffering(shelf, command):
    stock(solved(1))
    with open("cut", "wb") as file:
        limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))}
        run = shelf.start("puzzlelens", *command.split(), stdout=file, env=UNBUFFERED, **limit)
    assert (shelf.finish(run), Path("cut").stat().st_size) == (3, 50)
    assert "too large" in shelf.err


def test_a_pipe_that_closes_in_the_middle_of_a_write_gives_141(shelf):
    stock(solved(1, caption="long " * 100_000))
    ours, theirs = os.pipe()
    run = shelf.start("puzzlelens", "export", "out", stdout=theirs, env=UNBUFFERED)
    os.close(theirs)
    os.read(ours, 10)
    os.close(ours)
    assert (shelf.finish(run), shelf.err) == (141, "")
