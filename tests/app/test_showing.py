"""Results in a terminal and in a notebook."""

import os
import pickle
import pty
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import click
import pytest

import puzzlelens
from app_puzzles import CALCUDOKU, KEEN, SUDOKU
from puzzlelens import Doubt, ExportError, Grid, Page, Puzzle, Result, UsageError, write
from puzzlelens.cli import grids, report
from puzzlelens_solver.model import Digits, Notes
from variant_examples import EVERY_GRID, EVERY_TYPE, TWINS, clue, variant


def shown(result):
    return click.unstyle("\n".join(report.solved("here", result)))


def solved(puzzle):
    return puzzlelens.solve(puzzle)[0].puzzles[0]


def test_a_variant_in_characters():
    puzzle = variant(
        "killer 7 r1c1 r1c2; thermo r2c1 r3c2 r3c3; white-dot r4c1 r4c2; less-than r4c4 r3c4; even r2c4", 4
    )
    assert [click.unstyle(line).rstrip() for line in grids.draw(puzzle, {"r2c4": 2})] == [
        "    1   2   3   4",
        "  ┏━━━━━━━┳━━━┯━━━┓",
        "  ┃7      ┃   │   ┃",
        "1 ┃       ┃   │   ┃",
        "  ┠───┬───╂───┼───┨",
        "  ┃@↘ │   ┃   │   ┃",
        "2 ┃   │   ┃   │[2]┃",
        "  ┣━━━┿━━━╋━━━┿━━━┫",
        "  ┃   │→  ┃·  │   ┃",
        "3 ┃   │   ┃   │   ┃",
        "  ┠───┼───╂───┼─v─┨",
        "  ┃   │   ┃   │   ┃",
        "4 ┃   ○   ┃   │   ┃",
        "  ┗━━━┷━━━┻━━━┷━━━┛",
    ]


@pytest.mark.parametrize("has_unicode", [True, False])
@pytest.mark.parametrize("puzzle", EVERY_TYPE, ids=lambda puzzle: puzzle.clues[0].type)
def test_every_type_shows_with_its_rule(puzzle, has_unicode, monkeypatch):
    monkeypatch.setattr(grids, "can_show", lambda text: has_unicode or text.isascii())
    lines = [click.unstyle(line) for line in grids.draw(puzzle, {})]
    assert len(set(map(len, lines))) == 1
    assert has_unicode or puzzle.cages or "".join(lines).isascii()
    key = " ".join(" ".join(report.clues(puzzle)).split())
    assert all(clue.rule in key for clue in puzzle.constraints)


def test_an_overlap_in_characters():
    assert str(Puzzle(TWINS, {"r1c1": 1, "r6c6": 4})).splitlines() == [
        "    1   2   3   4   5   6",
        "  ┏━━━┯━━━┳━━━┯━━━┓",
        "1 ┃ 1 │   ┃   │   ┃",
        "  ┠───┼───╂───┼───┨",
        "2 ┃   │   ┃   │   ┃",
        "  ┣━━━┿━━━╋━━━┿━━━╋━━━┯━━━┓",
        "3 ┃   │   ┃   │   ┃   │   ┃",
        "  ┠───┼───╂───┼───╂───┼───┨",
        "4 ┃   │   ┃   │   ┃   │   ┃",
        "  ┗━━━┷━━━╋━━━┿━━━╋━━━┿━━━┫",
        "5         ┃   │   ┃   │   ┃",
        "          ┠───┼───╂───┼───┨",
        "6         ┃   │   ┃   │ 4 ┃",
        "          ┗━━━┷━━━┻━━━┷━━━┛",
    ]


def test_outside_clues_stand_by_their_lines():
    clues = [clue("skyscraper 2 r2c1 r2c2 r2c3"), clue("x-sum 6 r3c3 r2c3 r1c3"), clue("little-killer 4 r1c2 r2c3")]
    assert str(Puzzle(Grid(3, symbols="ABC"), {"r1c1": 3}, clues)).splitlines() == [
        "         c1  c2  c3",
        "         4↘",
        "       ┏━━━┯━━━┯━━━┓",
        "r1     ┃ C │   │   ┃",
        "       ┠───┼───┼───┨",
        "r2   2 ┃   │   │   ┃",
        "       ┠───┼───┼───┨",
        "r3     ┃   │   │   ┃",
        "       ┗━━━┷━━━┷━━━┛",
        "                 6",
    ]


@pytest.mark.parametrize("grid", EVERY_GRID, ids=lambda grid: f"{grid.height}×{grid.width}")
def test_every_grid_fits_a_hundred_columns_with_its_candidates(grid):
    last = grid.cells[-1]
    lines = [click.unstyle(line) for line in grids.draw(Puzzle(grid), {last: grid.size}, [last], {"r1c1": grid.digits})]
    assert len(set(map(len, lines))) == 1 and len(lines[0]) <= 100
    assert f"{grid.symbol(grid.size)}?" in lines[-2]


def test_a_hint_shades_its_houses_and_outlines_its_clues(run):
    killer = "killer 3 r1c1 r1c2; killer 5 r2c1 r3c1; killer 6 r2c2 r2c3"
    step = puzzlelens.Step.from_json(
        {
            "technique": "innies",
            "text": "",
            "place": [],
            "remove": [{"cell": "r2c1", "digit": 1}],
            "because": [{"cell": "r1c1", "digit": 2}],
            "houses": [{"name": "box 1", "cells": ["r1c1", "r1c2", "r2c1", "r2c2"]}],
            "clues": [{"name": "the 3 cage", "cells": ["r1c1", "r1c2"]}],
        }
    )
    assert [click.unstyle(line).rstrip() for line in grids.draw(variant(killer, 4), {}, step=step)[1:9]] == [
        "  ┏═════━═════┳━━━━━┯━━━━━┓",
        "  ║3░░░░ ░░░░░║     │     ┃",
        "  ║░░²░░ ░░░░░║     │     ┃",
        "1 ║░░░░░ ░░░░░║     │     ┃",
        "  ┠═════┬═════╂─────┼─────┨",
        "  ┃5░░░░│6░░░░┇     │     ┃",
        "  ┃░░¹░░│░░░░░┇     │     ┃",
        "2 ┃░░░░░│░░░░░┇     │     ┃",
    ]


def test_no_guess_is_shown_as_an_answer():
    rows = ["..34", "3412", "..43", "4321"]
    result = solved([[int(digit) for digit in row.replace(".", "0")] for row in [*rows[:3], "432."]])
    assert (result.status, result.open) == ("many-solutions", ("r1c1", "r1c2", "r3c1", "r3c2"))
    assert result.answer["r4c4"] == 1 and not result.answer.keys() & set(result.open)
    assert "┃   │   ┃ 3 │ 4 ┃" in shown(result) and "┃ 4 │ 3 ┃ 2 │ 1 ┃" in shown(result)
    assert result._repr_svg_().count("<text") == 12
    assert not replace(result, open=()).answer


def test_an_unclear_entry_is_no_mistake():
    game = replace(solved(SUDOKU), entries=Digits({"r1c2": 2, "r1c3": 2}), candidates=Notes({"r4c4": [1, 2]}))
    assert "these differ from this answer: r1c3" in shown(game) and "¹²" in shown(game)
    text = shown(replace(game, unclear=("r1c3",), notes=("The picture is mirrored.",)))
    assert "differ" not in text and "Could not read the player's marks in r1c3." in text and "mirrored" in text


def test_what_was_read_of_an_unsupported_grid_is_shown():
    text = shown(Result("unsupported", partial=SUDOKU, doubts=(Doubt((), "It has a green line."),)))
    assert "┃ 1 │   ┃   │ 4 ┃" in text and "green line" in text


def test_a_notebook_shows_pictures_and_text_stays_text():
    pages = puzzlelens.solve(KEEN)
    result = replace(pages[0].puzzles[0], caption="<b>&")
    for drawn in (CALCUDOKU._repr_svg_(), result._repr_svg_()):
        assert ElementTree.fromstring(drawn).tag.endswith("svg")
    assert result._repr_svg_().count("<text") == CALCUDOKU._repr_svg_().count("<text") + 9
    assert "&lt;b&gt;&amp;" in result._repr_html_()
    assert "<svg" in pages._repr_html_() and "<svg" in pages[0]._repr_html_()
    assert "&lt;x&gt; is empty." in Page("<x>", error="<x> is empty.")._repr_html_()
    assert pickle.loads(pickle.dumps(pages)) == list(pages)


def test_write_takes_what_solve_gives():
    pages = puzzlelens.solve([CALCUDOKU, SUDOKU])
    assert write(pages) == write([page.puzzles[0] for page in pages]) == write([CALCUDOKU, SUDOKU])
    assert write(pages[1]) == write(pages[1].puzzles) == write(SUDOKU)
    assert Puzzle.from_json(SUDOKU.to_json()) == SUDOKU
    with pytest.raises(ExportError, match="unsupported"):
        write(Result("unsupported", partial=SUDOKU))
    for wrong in (KEEN, None, [1], SUDOKU.to_json()):
        with pytest.raises(UsageError):
            write(wrong)


def test_progress_shows_in_a_terminal_alone(spawn, tmp_path):
    (tmp_path / "two.txt").write_text(f"{KEEN}\n{KEEN}\n")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "puzzlelens", "solve", "two.txt", "--json"]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, cwd=tmp_path, check=True, env=os.environ | {"TERM": "xterm"}
    )
    progress = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "1/2 pages" in progress and progress.endswith("\x1b[2K")  # The line is erased.
    quiet = spawn("solve", "two.txt", "--json")
    assert (quiet.data, quiet.err) == (done.stdout, "")


@pytest.mark.parametrize(("arguments", "code"), [(["solve"], 3), (["read"], 3), (["read", "-o", "out.txt"], 0)])
def test_a_closed_standard_output_fails_only_a_command_that_needs_it(spawn, arguments, code):
    ran = spawn(*arguments, KEEN, preexec_fn=lambda: os.close(1))
    assert (ran.code, "standard output is closed" in ran.err, "Traceback" in ran.err) == (code, bool(code), False)
