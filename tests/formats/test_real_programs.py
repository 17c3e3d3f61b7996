"""The programs that people use accept what we write, and we accept what they write."""

import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import ipuz
import pytest

from puzzlelens_solver import formats
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats import Record
from puzzlelens_solver.formats.support import lzstring
from puzzlelens_solver.generator import drafts, generate
from puzzlelens_solver.model import Cage, Grid, Puzzle
from random_records import SMALL, any_calcudoku, any_sudoku, any_variant, arrow_sudoku, records, with_candidates

LZ_STRING = Path(__file__).parents[2] / "build/node/node_modules/lz-string"


def require(found, name):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed; .ci/run shows how.")
    return found


def run(name, *arguments, given=b""):
    program = require(shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games"), name)
    return subprocess.run([program, *arguments], input=given, capture_output=True)


def lz_string(function, texts):
    require(LZ_STRING.exists(), "npm's lz-string")
    program = f"""const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
        console.log(JSON.stringify(texts.map(text => require(process.argv[1]).{function}(text))))"""
    return json.loads(run("node", "-e", program, str(LZ_STRING), given=json.dumps(texts).encode()).stdout)


def keen_accepts(game_id, *options):
    """Keen checks before it draws, and some builds abort while drawing a valid puzzle. Its refusals exit with 1."""
    done = run("sgt-keen", "--print", "1x1", *options, given=game_id)
    assert done.returncode in (0, 1) or b"outline_block_structure" in done.stderr
    return done.returncode != 1


def test_keen_agrees_with_us_on_which_exports_have_one_solution():
    rng = random.Random(0)
    puzzles = [drafts.draft_calcudoku(rng, size)[0] for size in (3, 4, 5, 6) * 5]
    ours = [len(solutions(puzzle)) == 1 for puzzle in puzzles]
    assert set(ours) == {True, False}
    ids = formats.write(map(Record, puzzles), "keen").data.splitlines()
    assert [keen_accepts(game_id, "--with-solutions") for game_id in ids] == ours


def test_keen_takes_a_run_of_more_than_25_open_edges():
    solution = drafts.random_solution(random.Random(0), 7, None)
    cells = Puzzle(Grid(7)).cells
    given = [Cage((cell,), "=", solution[cell.row][cell.column]) for cell in cells[35:]]
    puzzle = Puzzle(Grid(7), clues=(Cage(cells[:35], "+", 5 * 28), *given))
    game_id = formats.write([Record(puzzle)], "keen").data
    assert game_id.startswith(b"7:y")
    assert keen_accepts(game_id)
    assert not keen_accepts(game_id.replace(b"y", b"y_"))


@pytest.mark.parametrize("size", range(3, 10))
def test_keens_own_ids_come_back_byte_for_byte(size):
    ids = run("sgt-keen", "--generate", "3", f"{size}de#1").stdout
    assert ids.count(b"\n") == 3
    assert formats.write(formats.parse(ids, "keen"), "keen").data == ids


@pytest.mark.parametrize("shape", ["3x3", "2x3", "3x2x", "7j", "6jx", "2x3k", "6jk", "3x4", "2x5x", "10j"])
def test_solos_own_ids_have_one_solution_and_solo_solves_what_we_write_of_them(shape):
    (record,) = formats.parse(run("sgt-solo", "--generate", "1", f"{shape}#1").stdout, "solo")
    assert len(solutions(record.puzzle)) == 1
    written = formats.write([record], "solo").data
    assert formats.parse(written, "ours") == [record]
    done = run("sgt-solo", "--print", "1x1", "--with-solutions", given=written)
    assert done.returncode == 0 or b"outline_block_structure" in done.stderr


@pytest.mark.parametrize(
    ("game", "shape"),
    [("unequal", "4dk"), ("unequal", "5ade"), ("unequal", "10de"), ("towers", "4de"), ("towers", "5dh")],
)
def test_unequal_and_towers_print_the_solution_that_we_find_for_their_ids(game, shape):
    game_id = run(f"sgt-{game}", "--generate", "1", f"{shape}#1").stdout
    (record,) = formats.parse(game_id, game)
    (solution,) = solutions(record.puzzle)
    page = run(f"sgt-{game}", "--print", "1x1", "--with-solutions", given=game_id).stdout.decode("latin-1")
    printed = re.findall(r"\((\w)\) dup stringwidth", page)[-(record.puzzle.size**2) :]
    assert printed == [record.puzzle.grid.symbol(digit) for row in solution for digit in row]
    link = f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/{game}.html#{game_id.decode()}"
    assert formats.parse(link, "link") == [record]


@pytest.mark.parametrize("to", ["sdm", "sdk"])
def test_qqwing_solves_our_export_to_our_solution(to):
    puzzles = [generate("sudoku", 9, seed=seed) for seed in range(2)]
    lines = formats.write(map(Record, puzzles), to).data
    printed = run("qqwing", "--solve", "--count-solutions", "--one-line", given=lines).stdout.decode().splitlines()
    assert printed[::2] == ["".join(str(digit) for row in solutions(p)[0] for digit in row) for p in puzzles]
    assert printed[1::2] == ["The solution to the puzzle is unique."] * 2


@pytest.mark.parametrize(
    "style",
    [
        "--one-line",
        "--compact",
        "--readable",
        "--csv --solution --stats --instructions",
        "--one-line --solution --stats --timer --history",
        "--compact --solution --count-solutions",
        "--readable --solution --instructions",
    ],
)
def test_we_read_each_style_that_qqwing_prints(style):
    puzzle = generate("sudoku", 9, seed=0)
    line = formats.write([Record(puzzle)], "sdm").data
    printed = run("qqwing", "--solve", "--puzzle", "--nosolution", *style.split(), given=line * 2).stdout
    assert [record.puzzle for record in formats.parse(printed, "qqwing")] == [puzzle, puzzle]
    assert [(record.title, record.unread) for record in formats.parse(printed, "qqwing")] == [("", ())] * 2


def test_the_ipuz_library_accepts_our_export():
    variants = [record for record in records(0, any_variant, count=90) if "ipuz" in formats.able_to_hold(record.puzzle)]
    # The library turns down every cell that is an object, as one with an inequality sign is.
    variants = [record for record in variants if all(clue.type != "less-than" for clue in record.puzzle.clues)]
    given = [Record(SMALL), *records(0, any_calcudoku, any_sudoku), *(with_candidates(each, 0) for each in variants)]
    given += [Record(Puzzle(Grid(5))), Record(Puzzle(Grid.sudoku(16, symbols="0123456789ABCDEF"), {"r1c1": 1}))]
    files = [ipuz.read(line) for line in formats.write(given, "ipuz").data.decode().splitlines()]
    assert [len(file["puzzle"]) for file in files] == [record.puzzle.size for record in given]
    assert files[0]["cages"][0] == {"cells": [[1, 1], [2, 1]], "value": 1, "operator": "-"}


def test_lz_string_unpacks_our_links():
    given = records(0, any_calcudoku, any_sudoku, arrow_sudoku, count=9)
    links = formats.write(given, "sudokupad").data.decode().split()
    payloads = [unquote(link.removeprefix("https://sudokupad.app/fpuzzles")) for link in links]
    assert lz_string("decompressFromBase64", payloads) == formats.write(given, "fpuzzles").data.decode().splitlines()


def test_our_packing_is_lz_strings_byte_for_byte():
    rng = random.Random(0)
    texts = ["".join(rng.choices(letters, k=k)) for letters in ("a", "ab", "{}:÷−数🙂") for k in (*range(70), 3000)]
    packed = lz_string("compressToBase64", texts)
    assert [lzstring.compress(text) for text in texts] == packed
    assert [lzstring.decompress(payload, 10**4) for payload in packed] == texts
