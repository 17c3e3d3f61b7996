"""Large and lettered Sudokus, overlaps, Futoshiki and outside clues, from simulated pages to readings."""

import random
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np
import pytest

from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cell, Grid, Puzzle
from puzzlelens_vision.pipeline import read_picture
from training import fonts, scenes
from training.symbols.pages import PageStyle, draw_page
from training.symbols.puzzles import inequalities, outside_clues, unique_puzzle

STYLE = PageStyle.book(fonts.bundled())
HEX = "0123456789ABCDEF"


@cache
def puzzle_on(grid, clues=None, share=0.5):
    make = inequalities if clues == "less-than" else clues and partial(outside_clues, clues)
    return unique_puzzle(random.Random(1), grid, make, share)


def answer_to(puzzle):
    (solution,) = solutions(puzzle, 1)
    return {cell: solution[cell.row][cell.column] for cell in puzzle.cells}


def read(picture, *rules):
    [reading] = read_picture(picture, rules=frozenset(rules))
    return reading


def write(page, text, column, row):
    """Centred on a grid point, over whatever is there."""
    (mesh,), scale = page.meshes, page.meshes[0].cell_pixels / 45
    x, y = mesh.to_picture((column, row)).astype(int)
    (width, height), _ = cv2.getTextSize(text, 0, scale, 2)
    cv2.putText(page.picture, text, (x - width // 2, y + height // 2), 0, scale, (0, 0, 0), 2, cv2.LINE_AA)


@pytest.mark.parametrize(
    ("grid", "is_lower_case"),
    [
        (Grid.sudoku(16), False),
        (Grid.sudoku(16, symbols=HEX), True),
        (Grid.sudoku(12, (4, 3), symbols="ABCDEFGHIJKL"), False),
        (Grid.sudoku(9, symbols="ACEHMNORT"), False),
        (Grid.sudoku(6, symbols="012345"), False),
    ],
    ids=lambda each: getattr(each, "symbols", ""),
)
def test_the_grid_as_a_whole_decides_its_symbols_and_boxes(grid, is_lower_case):
    style = replace(STYLE, is_lower_case=is_lower_case, type=replace(STYLE.type, zero="slashed"))
    reading = read(draw_page(puzzle_on(grid), style).picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle_on(grid))


@pytest.mark.parametrize(("digit", "symbol"), [(8, "B"), (9, "0")])
def test_a_clear_letter_or_zero_in_a_plain_sudoku_is_a_misprint(digit, symbol):
    puzzle = puzzle_on(Grid.sudoku(9))
    cell = next(cell for cell, given in puzzle.givens.items() if given == digit)
    page = draw_page(replace(puzzle, givens={at: each for at, each in puzzle.givens.items() if at != cell}), STYLE)
    odd = draw_page(Puzzle(Grid.sudoku(9, symbols="01234567B"), {cell: 9 if symbol == "B" else 1}), STYLE)
    reading = read(np.minimum(page.picture, odd.picture))
    assert reading.status == "review"
    assert (reading.doubts[0].cause, reading.doubts[0].cells) == ("misprint", (cell,))


def test_labels_of_rows_and_columns_are_no_clues():
    puzzle = puzzle_on(Grid.sudoku(12))
    page = draw_page(puzzle, STYLE)
    for index, letter in enumerate("ABCDEFGHIJKL"):
        write(page, str(index + 1), index + 0.5, -0.5)
        write(page, letter, -0.5, index + 0.5)
    reading = read(page.picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("origins", ["r1c1 r1c13 r7c7 r13c1 r13c13", "r1c4 r4c7 r7c1", "r1c1 r1c4 r4c1 r4c4"])
def test_an_overlap_is_one_puzzle_with_the_squares_that_its_digits_bear_out(origins):
    puzzle = puzzle_on(Grid.sudoku(9, origins=origins.split()), share=0.4)
    reading = read(draw_page(puzzle, replace(STYLE, shared=(220, 220, 220))).picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


def test_an_oblong_overlap_that_lies_sideways_has_the_corners_of_its_upright_rectangle():
    puzzle = puzzle_on(Grid.sudoku(9, origins=["r1c1", "r4c7"]), share=0.4)
    reading = read(np.ascontiguousarray(np.rot90(draw_page(puzzle, STYLE).picture)))
    assert (reading.status, reading.puzzle, reading.mesh.shape) == ("solved", puzzle, (12, 15))


@pytest.mark.parametrize(
    "cells", [{}, {"gap": 0.45, "radius": 0.15, "unevenness": 0.02}, {"gap": 0, "backing": "halo"}]
)
def test_futoshiki_in_a_photo(cells):
    puzzle = puzzle_on(Grid(5), "less-than", 0)
    page = draw_page(puzzle, replace(STYLE, futoshiki=replace(STYLE.futoshiki, **cells)))
    reading = read(scenes.photograph(page, zoom=0.5).picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


def test_a_futoshikis_small_solution_is_an_answer_key():
    puzzle = puzzle_on(Grid(5), "less-than", 0)
    key = draw_page(replace(puzzle, givens=answer_to(puzzle)), STYLE).picture
    small = cv2.resize(key, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA)
    beside = cv2.copyMakeBorder(small, 0, len(key) - len(small), 0, 0, cv2.BORDER_REPLICATE)
    readings = read_picture(np.hstack([draw_page(puzzle, STYLE).picture, beside]))
    assert [reading.status for reading in readings] == ["solved", "answer-key"]
    assert readings[0].solution == readings[1].solution


@pytest.mark.parametrize(("grid", "clues"), [(Grid(5), "less-than"), (Grid.sudoku(12), None)])
def test_handwriting_is_the_players(grid, clues):
    puzzle = puzzle_on(grid, clues, 0 if clues else 0.5)
    entries = dict([each for each in answer_to(puzzle).items() if each[0] not in puzzle.givens][::4])
    reading = read(draw_page(puzzle, STYLE, entries=entries).picture)
    assert (reading.status, reading.puzzle, reading.entries) == ("solved", puzzle, entries)


@pytest.mark.parametrize(
    ("grid", "name", "rules"),
    [
        (Grid(5), "skyscraper", ["skyscraper"]),
        (Grid.sudoku(6), "x-sum", ["x-sum"]),
        (Grid.sudoku(6), "little-killer", []),
    ],
)
def test_outside_clues_mean_what_the_rules_or_their_arrows_say(grid, name, rules):
    puzzle = puzzle_on(grid, name, 0)
    reading = read(draw_page(puzzle, STYLE).picture, *rules)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("quarters", [1, 2])
def test_a_grid_without_givens_is_set_upright_by_its_margin(quarters):
    puzzle = replace(puzzle_on(Grid.sudoku(6), "x-sum", 0), givens={})
    assert read(np.ascontiguousarray(np.rot90(draw_page(puzzle, STYLE).picture, quarters)), "x-sum").puzzle == puzzle


def test_bars_between_cells_that_stand_apart_are_an_unknown_rule():
    page = draw_page(
        puzzle_on(Grid(5), "less-than", 0),
        replace(STYLE, futoshiki=replace(STYLE.futoshiki, sign=(0.01, 0.4), weight=0.11)),
    )
    assert read(page.picture).status == "unsupported"


def test_the_one_meaning_that_gives_one_solution_is_offered_for_review():
    puzzle = puzzle_on(Grid.sudoku(6), "sandwich", 0)
    reading = read(draw_page(puzzle, STYLE).picture)
    assert (reading.status, reading.puzzle) == ("review", puzzle)
    assert [(doubt.cause, doubt.rule) for doubt in reading.doubts] == [("guessed-rule", "sandwich")]


def test_numbers_that_no_meaning_fits_are_unsupported():
    page = draw_page(Puzzle(Grid.sudoku(6), {Cell("r1c1"): 1, Cell("r3c4"): 5}), STYLE)
    for column, number in enumerate(("60", "48", "72", "90")):
        write(page, number, column + 0.5, -0.45)
    reading = read(page.picture)
    assert (reading.status, reading.doubts[0].cause) == ("unsupported", "unknown-marking")
