"""The commands on typed puzzles: what they print, and how they exit."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import puzzlelens
from app_puzzles import ARROW, CALCUDOKU, KEEN, KEEN_ANSWER, KEEN_CONTRADICTORY, OPEN_SUDOKU, SUDOKU
from puzzlelens import cli, write
from puzzlelens_solver import formats


def test_solve_prints_the_grid_with_heavy_cage_borders(run):
    ran = run("solve", KEEN)
    assert (ran.code, ran.err) == (0, "")
    assert [line.rstrip() for line in ran.out.strip().splitlines()] == [
        f"{KEEN}: Calcudoku 3×3, solved",
        "     1     2     3",
        "  ┏━━━━━┯━━━━━┳━━━━━┓",
        "  ┃1−   │     ┃3÷   ┃",
        "1 ┃  1  │  2  ┃  3  ┃",
        "  ┣━━━━━╈━━━━━╉─────┨",
        "  ┃6×   ┃3    ┃     ┃",
        "2 ┃  2  ┃  3  ┃  1  ┃",
        "  ┠─────╄━━━━━╋━━━━━┫",
        "  ┃     │     ┃2    ┃",
        "3 ┃  3  │  1  ┃  2  ┃",
        "  ┗━━━━━┷━━━━━┻━━━━━┛",
    ]
    assert list(Path().iterdir()) == []


def test_a_sudoku_is_shown_as_read_and_as_solved_with_its_arrows(run):
    out = run("solve", "-", stdin=write(ARROW)).out
    assert "1 ┃ 1 │   ┃( )│ 4 ┃  ┃ 1 │ 2 ┃(3)│ 4 ┃" in out
    assert "r4c1 = r4c2 + r3c2" in out


def test_the_json_of_a_page(run):
    assert run("solve", KEEN, "--json").lines == [
        {
            "format": 1,
            "source": KEEN,
            "page": 1,
            "error": None,
            "puzzles": [
                {
                    "status": "solved",
                    "puzzle": json.loads(write(CALCUDOKU)),
                    "solution": KEEN_ANSWER,
                    "corners": None,
                    "caption": "",
                    "entries": {},
                    "repairs": [],
                    "doubts": [],
                }
            ],
        }
    ]


def test_each_puzzle_of_a_file_is_a_page_and_the_output_is_input(run):
    Path("ünï.jpg").write_bytes(write([CALCUDOKU, SUDOKU, ARROW]))
    ran = run("solve", "ünï.jpg", "--json", "--pages", "2-")
    assert [(page["source"], page["page"]) for page in ran.lines] == [("ünï.jpg", 2), ("ünï.jpg", 3)]
    assert run("read", "-", "--to", "json", stdin=ran.data).data == write([SUDOKU, ARROW])


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [(KEEN_CONTRADICTORY.encode(), "no-solution", "conflict"), (write(OPEN_SUDOKU), "many-solutions", "do not fix")],
)
def test_a_faulty_puzzle_needs_a_person(run, text, status, words):
    ran = run("solve", "-", "--json", "--explain", stdin=text)
    (result,) = ran.lines[0]["puzzles"]
    assert (ran.code, result["status"], result["grade"], result["by_logic"]) == (1, status, None, False)
    assert result["doubts"][0]["cells"]
    assert words in run("solve", "-", "--explain", stdin=text).out


def test_the_time_limit(run):
    ran = run("solve", "-", "--json", "--timeout", "1e-9", stdin=b"." * 81)
    assert (ran.code, ran.lines[0]["puzzles"][0]["status"]) == (1, "timeout")


def test_explain(run):
    (result,) = run("solve", KEEN, "--json", "--explain").lines[0]["puzzles"]
    placed = {each["cell"]: each["digit"] for step in result["steps"] for each in step["place"]}
    assert (result["grade"], result["by_logic"]) == ("easy", True)
    assert [placed[cell] for cell in CALCUDOKU.cells] == [digit for row in KEEN_ANSWER for digit in row]
    out = run("solve", KEEN, "--explain").out
    assert all(words in out for words in (result["steps"][0]["text"], "Grade: easy", "single-cage", "Opening:"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "is empty"),
        (bytes(range(256)) * 9, "is not a picture"),
        (bytes(500), "is not a picture"),
        (b"\xff\xd8\xff\xe0", "cut off"),
        (b'{"kind": "sudoku", "size": 99}', "limit"),
        (b"[" * 10**5, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_input_fails_alone_with_one_sentence(run, content, cause):
    if content is not None:
        Path("bad.png").write_bytes(content)
    ran = run("solve", "--json", "bad.png", KEEN_CONTRADICTORY)
    bad, other = ran.lines
    assert (ran.code, ran.err, bad["puzzles"], len(other["puzzles"])) == (3, bad["error"] + "\n", [], 1)
    assert bad["error"].startswith("bad.png")
    assert cause in bad["error"]


def test_a_folder_and_a_missing_page_are_named(run):
    Path("scans").mkdir()
    assert "scans is a folder" in run("solve", "scans").err
    assert "none of the pages" in run("solve", KEEN, "--pages", "2").err


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve"],
        ["sove", KEEN],
        ["solve", KEEN, "--pages", "3-1"],
        ["solve", KEEN, "--size", "17"],
        ["solve", KEEN, "--timeout", "nan"],
        ["solve", KEEN, "--overlay", "answer.doc"],
        ["solve", KEEN, "--arrow-colour", "mud"],
        ["read", KEEN, "--to", "csv"],
        ["hint", KEEN, "--entries", "a1=2"],
        ["hint", KEEN, "--entries", "r4c1=2"],
        ["verify", KEEN, KEEN],
        ["generate", "--kind", "sudoku", "--size", "5", "--seed", "1"],
        ["generate", "--kind", "sudoku", "--size", "4", "--to", "keen", "--seed", "1"],
    ],
    ids=" ".join,
)
def test_wrong_usage(run, arguments):
    ran = run(*arguments)
    assert (ran.code, ran.out, bool(ran.err)) == (2, "", True)


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_command_has_help(run, name):
    ran = run(name, "--help")
    assert (ran.code, ran.out.split()[:3]) == (0, ["Usage:", "puzzlelens", name])


def test_a_fault_of_ours_is_a_sentence(run, monkeypatch):
    monkeypatch.setattr(formats, "write", lambda records, to: 1 / 0)
    ran = run("read", KEEN)
    assert (ran.code, ran.err.count("\n")) == (3, 1)
    assert "fault in puzzlelens" in ran.err


def test_a_name_cannot_steer_the_terminal(run):
    Path("a\x1b[2Jb").write_text(KEEN)
    ran = run("solve", "a\x1b[2Jb", "gone\x07")
    assert (ran.out.startswith(r"a\x1b[2Jb:"), ran.err.startswith(r"gone\x07")) == (True, True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_unicode_gets_a_plain_grid(spawn, encoding):
    ran = spawn("solve", KEEN, "--explain", env={**os.environ, "PYTHONIOENCODING": encoding})
    text = ran.data.decode(encoding)
    assert (ran.code, "1 |  1     2  |  3  |" in text, "|1-  " in text, "\\" in text) == (0, True, True, False)


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "puzzlelens", "solve", KEEN], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("to", ["json", "text", "keen", "ipuz", "svg"])
def test_read_gives_no_spoilers_even_from_a_file_that_has_them(run, to):
    solved = run("solve", KEEN, "--json").data
    assert run("read", "-", "--to", to, stdin=solved).data == write(CALCUDOKU, to)


def test_read_takes_the_format_from_the_name_of_the_output(run):
    assert run("read", KEEN, "-o", "new/book.pdf").data == b""
    assert Path("new/book.pdf").read_bytes().startswith(b"%PDF")


def test_read_refuses_a_puzzle_by_name_and_goes_on(run):
    Path("two.json").write_bytes(write([ARROW, CALCUDOKU]))
    ran = run("read", "two.json", "--to", "keen")
    assert (ran.code, ran.out, ran.err.startswith("two.json, page 1")) == (1, KEEN + "\n", True)


@pytest.mark.parametrize("output", ["mine.png", "new/../mine.png", "link.png", "hard.png"])
@pytest.mark.parametrize("command", [("read", "-o"), ("solve", "--overlay"), ("hint", "--overlay")])
def test_an_input_is_never_overwritten(run, command, output):
    Path("mine.png").write_text(KEEN)
    Path("link.png").symlink_to("mine.png")
    Path("hard.png").hardlink_to("mine.png")
    ran = run(*command, output, "mine.png")
    assert (ran.code, Path("mine.png").read_text(), "is an input" in ran.err) == (2, KEEN, True)


def test_an_output_that_cannot_be_written_is_named(run):
    Path("file").touch()
    ran = run("read", KEEN, "-o", "file/out.json")
    assert (ran.code, "file/out.json: it cannot be written" in ran.err) == (3, True)


def test_an_overlay_that_cannot_be_written_does_not_stop_the_rest(run):
    Path("file").touch()
    ran = run("solve", KEEN, KEEN, "--json", "--overlay", "file/answer.png")
    assert (ran.code, len(ran.lines), ran.err.count("cannot be written")) == (3, 2, 2)


def test_overlay_names_never_collide(run):
    Path("b").mkdir()
    inputs = ["p.txt", "b/P.txt", "p-answer.png"]
    for name in inputs:
        Path(name).write_text(KEEN)
    assert run("solve", *inputs, "--overlay", ".").code == 0
    assert Path("p-answer.png").read_text() == KEEN
    made = sorted(path.name for path in Path().glob("*.png") if path.name not in inputs)
    assert made == ["P-3-answer.png", "p-2-answer.png", "p-answer-answer.png"]
    Path("two.txt").write_text(f"{KEEN}\n{KEEN}\n")
    run("solve", "two.txt", "--overlay", "out/a.jpg")
    assert sorted(os.listdir("out")) == ["a-two-p1.jpg", "a-two-p2.jpg"]
    assert Image.open("out/a-two-p1.jpg").format == "JPEG"


def test_a_hint_is_one_step(run):
    ran = run("hint", KEEN, "--json")
    (hint,) = ran.lines
    assert (ran.code, hint["format"], hint["mistakes"], hint["step"]["technique"]) == (0, 1, [], "single-cage")
    assert set(hint) == {"format", "mistakes", "unclear", "step", "status"}
    assert hint["step"]["text"] in run("hint", KEEN).out


def test_a_wrong_entry_is_pointed_out_first_and_never_reasoned_from(run):
    played = json.dumps(json.loads(write(CALCUDOKU)) | {"entries": {"r2c2": 3, "r3c3": 1}}).encode()
    ran = run("hint", "-", "--json", stdin=played)
    assert (ran.code, ran.lines[0]["mistakes"]) == (1, ["r3c3"])
    assert ran.lines[0]["step"] == run("hint", KEEN, "--json", "--entries", "R2C2=3").lines[0]["step"]
    out = run("hint", "-", stdin=played).out
    assert out.index("Wrong entry: r3c3") < out.index("Hint")
    assert run("hint", "-", "--check", stdin=played).out.splitlines()[1:] == ["Wrong entry: r3c3 (1).", ""]
    assert run("hint", "-", "--check", "--json", stdin=played).lines[0]["step"] is None


def test_the_most_effective_hint_removes_more(run):
    simplest, strongest = (run("hint", KEEN, "--json", *more).lines[0]["step"] for more in ([], ["--most-effective"]))
    assert len(strongest["remove"]) > len(simplest["remove"])


def test_next_digit_hints_lead_a_player_to_the_end(run):
    puzzle = write(puzzlelens.generate("calcudoku", 4, "medium", seed=1))
    entries = []
    while (hint := run("hint", "-", "--json", "--next-digit", "--entries", ",".join(entries), stdin=puzzle).lines[0])[
        "step"
    ]:
        placed = [hint["step"], *hint["then"]][-1]["place"]
        assert (hint["mistakes"], bool(placed)) == ([], True)
        entries += [f"{each['cell']}={each['digit']}" for each in placed]
    assert (len(entries), hint["note"]) == (16, "The grid is complete.")


def test_a_hint_that_places_no_digit_says_how_to_go_on(run):
    Path("open.txt").write_text("Calcudoku 3x3\n3+ r1c1 r1c2\n2/ r2c2 r2c3")
    played = ("hint", "open.txt")
    (hint,), (further,) = run(*played, "--json").lines, run(*played, "--json", "--next-digit").lines
    assert (hint["step"]["place"], "--next-digit" in hint["note"], "then" in hint) == ([], True, False)
    assert "--next-digit" in run(*played).out
    assert (further["step"], "note" in further, len(further["then"][-1]["place"])) == (hint["step"], False, 1)


def test_a_hint_that_can_lead_to_no_digit_says_so(run):
    ambiguous = b"Calcudoku 4x4\n3+ r1c1 r1c2"
    (hint,) = run("hint", "-", "--json", "--next-digit", stdin=ambiguous).lines
    assert (bool(hint["step"]["remove"]), hint["then"], "no further digit" in hint["note"]) == (True, [], True)


def test_a_contradictory_puzzle_has_no_hint(run):
    ran = run("hint", KEEN_CONTRADICTORY, "--json")
    assert (ran.code, ran.lines[0]["step"], "no solution" in ran.err) == (1, None, True)


@pytest.mark.parametrize(("kind", "size"), [("calcudoku", 4), ("sudoku", 4), ("arrow", 6)])
def test_generated_puzzles_differ_and_are_finished_by_logic(run, kind, size):
    made = run("generate", "--kind", kind, "--size", size, "--grade", "easy", "--count", 3, "--seed", 7).data
    results = [page["puzzles"][0] for page in run("solve", "-", "--json", "--explain", stdin=made).lines]
    assert [(r["puzzle"]["kind"], r["grade"], r["by_logic"]) for r in results] == [(kind, "easy", True)] * 3
    assert len({json.dumps(result["puzzle"]) for result in results}) == 3


def test_one_seed_gives_the_same_puzzles_on_any_number_of_cores(run, monkeypatch):
    monkeypatch.setattr("puzzlelens.generating._MIN_SECONDS_FOR_WORKERS", 0)
    generate = ("generate", "--size", 4, "--count", 5, "--to", "keen", "--seed")
    alone = run(*generate, 1, "--jobs", 1).out
    assert run(*generate, 1, "--jobs", 2).out == alone
    assert set(run(*generate, 2, "--jobs", 1).out.split()).isdisjoint(alone.split())


def test_an_interrupted_run_keeps_the_puzzles_made_so_far(run, monkeypatch):
    def series(*_):
        yield CALCUDOKU
        raise KeyboardInterrupt

    monkeypatch.setattr("puzzlelens.generating.series", series)
    ran = run("generate", "--count", 9, "--seed", 1, "--to", "keen")
    assert (ran.code, ran.out) == (130, KEEN + "\n")


def test_without_a_seed_the_one_that_was_drawn_is_told(run):
    ran = run("generate", "--size", 4)
    assert run("generate", "--size", 4, "--seed", ran.err.split()[-1].rstrip(".")).out == ran.out


def test_a_booklet_has_its_answers(run):
    booklet = pypdfium2.PdfDocument(run("generate", "--size", 4, "--seed", 1, "--to", "pdf").data)
    assert "Answers" in booklet[len(booklet) - 1].get_textpage().get_text_range()
