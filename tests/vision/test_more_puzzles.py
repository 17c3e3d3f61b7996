"""Large and lettered Sudokus, overlaps, Futoshiki and outside clues, from simulated pages to readings."""

import random
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cell, Grid, Puzzle
from puzzlelens_vision.pipeline import locate, read_picture
from puzzlelens_vision.recognition.channels import CHANNELS, SPANS
from puzzlelens_vision.recognition.themes import without_tiles
from puzzlelens_vision.reconcile.clues.diagonals import long_diagonals
from training import fonts, scenes
from training.symbols.pages import PageStyle, draw_page
from training.symbols.puzzles import inequalities, outside_clues, unique_puzzle

STYLE = PageStyle.book(fonts.bundled())
HEX = "0123456789ABCDEF"
TWINS = Grid.sudoku(9, origins=["r1c1", "r7c7"])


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


def write(page, text, column, row, height=0.45, colour=(0, 0, 0)):
    """Centred on a grid point, over whatever is there."""
    (mesh,), image = page.meshes, Image.fromarray(page.picture)
    font = ImageFont.truetype(STYLE.type.face.path, round(1.35 * height * mesh.cell_pixels))
    ImageDraw.Draw(image).text(tuple(mesh.to_picture((column, row))), text, colour, font, anchor="mm")
    page.picture[:] = image


def pixels(page, *points):
    return [tuple(point) for point in np.rint(page.meshes[0].to_picture(points)).astype(int).tolist()]


def shade(page, cells, inset=0.0):
    for cell in cells:
        x, y = cell.column, cell.row
        (left, top), (right, bottom) = pixels(page, (x + inset, y + inset), (x + 1 - inset, y + 1 - inset))
        page.picture[top:bottom, left:right] = page.picture[top:bottom, left:right] * 0.8


def even_cells(puzzle):
    return [cell for cell, digit in answer_to(puzzle).items() if digit % 2 == 0 and cell not in puzzle.givens]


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


def test_numbers_from_zero_are_given_as_hexadecimal():
    puzzle = puzzle_on(Grid.sudoku(16, symbols=HEX))
    page = draw_page(replace(puzzle, givens={}), STYLE)
    for cell, digit in puzzle.givens.items():
        write(page, str(digit - 1), cell.column + 0.5, cell.row + 0.5)
    reading = read(page.picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)
    assert reading.notes == ("The printed numbers 10 to 15 are given as the letters A to F.",)


@pytest.mark.parametrize("quarters", [0, 2])
def test_lower_case_letters_say_which_way_is_up(quarters):
    puzzle = puzzle_on(Grid.sudoku(9, symbols="ABCDEFGHI"))
    page = draw_page(puzzle, replace(STYLE, is_lower_case=True))
    reading = read(np.ascontiguousarray(np.rot90(page.picture, quarters)))
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("symbols", ["", "123456789ABC"])
@pytest.mark.parametrize("is_pattern", [True, False])
def test_candidates_in_a_large_grid(symbols, is_pattern):
    puzzle = puzzle_on(Grid.sudoku(12, symbols=symbols))
    page, rng = draw_page(puzzle, STYLE), random.Random(1)
    open_cells = [each for each in answer_to(puzzle).items() if each[0] not in puzzle.givens]
    noted = {cell: sorted({digit, *rng.sample(range(1, 13), 2)}) for cell, digit in open_cells[::5]}
    for cell, digits in noted.items():
        for index, digit in enumerate(digits):
            row, column = divmod(digit - 1, 3) if is_pattern else (0, index)
            at = cell.column + 0.21 + 0.29 * column, cell.row + 0.17 + 0.22 * row
            write(page, puzzle.grid.symbol(digit), *at, height=0.14, colour=(90, 90, 90))
    reading = read(page.picture)
    assert (reading.status, reading.puzzle, reading.entries) == ("solved", puzzle, {})
    seen = {cell: sorted(digits) for cell, digits in reading.candidates.items()}
    assert seen == {cell: digits for cell, digits in noted.items() if cell not in reading.unclear}
    assert len(seen) >= 0.8 * len(noted)


def test_a_row_of_large_notes_is_no_entry():
    puzzle = puzzle_on(Grid.sudoku(12, symbols="123456789ABC"))
    page = draw_page(puzzle, STYLE)
    for cell in sorted({*puzzle.cells} - {*puzzle.givens})[::6]:
        write(page, "3 6", cell.column + 0.4, cell.row + 0.33, height=0.24, colour=(90, 90, 220))
    reading = read(page.picture)
    assert (reading.status, reading.puzzle, reading.entries) == ("solved", puzzle, {})


@pytest.mark.parametrize(
    ("columns", "rows"),
    [("{0}", "{1}"), ("c{0}", "r{0}")],
)
def test_labels_of_rows_and_columns_are_no_clues(columns, rows):
    puzzle = puzzle_on(Grid.sudoku(12))
    page = draw_page(puzzle, STYLE)
    for number, letter in enumerate("ABCDEFGHIJKL", 1):
        write(page, columns.format(number, letter), number - 0.5, -0.5, height=0.33)
        write(page, rows.format(number, letter), -0.5, number - 0.5, height=0.33)
    reading = read(page.picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize(
    "origins", ["r1c1 r1c13 r7c7 r13c1 r13c13", "r1c4 r4c7 r7c1", "r1c1 r1c4 r4c1 r4c4", "r1c4 r4c13 r7c7 r10c1 r13c10"]
)
def test_an_overlap_is_one_puzzle_with_the_squares_that_its_digits_bear_out(origins):
    puzzle = puzzle_on(Grid.sudoku(9, origins=origins.split()), share=0.4)
    reading = read(draw_page(puzzle, replace(STYLE, shared=(220, 220, 220))).picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("grid", [TWINS, Grid.sudoku(12)])
def test_a_grid_needs_no_outer_border(grid):
    puzzle = puzzle_on(grid)
    page = draw_page(puzzle, STYLE)
    inside = np.zeros(page.picture.shape[:2], np.uint8)
    for origin in grid.origins:
        x, y = origin.column, origin.row
        cv2.rectangle(inside, *pixels(page, (x + 0.08, y + 0.08), (x + grid.size - 0.08, y + grid.size - 0.08)), 1, -1)
    page.picture[inside == 0] = 255
    assert read(page.picture).puzzle == puzzle


@pytest.mark.parametrize("is_shaded", [True, False])
def test_diagonals_on_an_overlap_are_clues(is_shaded):
    diagonals = long_diagonals(TWINS)
    answer = answer_to(Puzzle(TWINS, clues=tuple(constraint("diagonal", cells) for cells in diagonals)))
    puzzle = Puzzle(TWINS, dict(random.Random(1).sample([*answer.items()], 90)))
    page = draw_page(puzzle, STYLE)
    if is_shaded:
        shade(page, {cell for cells in diagonals for cell in cells})
    for ends in () if is_shaded else (((0, 0), (15, 15)), ((9, 0), (0, 9)), ((15, 6), (6, 15))):
        cv2.line(page.picture, *pixels(page, *ends), (120, 120, 120), 2, cv2.LINE_AA)
    assert read(page.picture).puzzle == puzzle.with_clues(constraint("diagonal", cells) for cells in diagonals)


def test_dots_and_a_cage_on_an_overlap_are_clues():
    puzzle = puzzle_on(TWINS)
    page, answer = draw_page(puzzle, STYLE), answer_to(puzzle)
    free = [edge for edge in TWINS.edges if puzzle.givens.keys().isdisjoint(edge)]
    cage, dots = free[-1], [edge for edge in free[:-8] if abs(answer[edge[0]] - answer[edge[1]]) == 1]
    for one, other in dots:
        (centre,) = pixels(page, ((one.column + other.column + 1) / 2, (one.row + other.row + 1) / 2))
        cv2.circle(page.picture, centre, 8, (255, 255, 255), -1)
        cv2.circle(page.picture, centre, 8, (0, 0, 0), 1, cv2.LINE_AA)
    (first, last), total = cage, sum(answer[cell] for cell in cage)
    corners = pixels(page, (first.column + 0.1, first.row + 0.1), (last.column + 0.9, last.row + 0.9))
    outline = cv2.rectangle(np.zeros(page.picture.shape[:2], np.uint8), *corners, 1, 1)
    page.picture[(outline > 0) & (np.indices(outline.shape).sum(axis=0) % 8 < 5)] = 0
    write(page, str(total), first.column + 0.31, first.row + 0.26, height=0.2)
    clues = [constraint("killer", cage, total), *(constraint("white-dot", edge) for edge in dots)]
    reading = read(page.picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle.with_clues(clues))


@pytest.mark.parametrize(
    ("grid", "clues", "inset"), [(TWINS, None, 0), (Grid(6), "skyscraper", 0), (Grid(6), "less-than", 0.18)]
)
def test_shading_on_an_overlap_or_a_latin_square_needs_a_rule(grid, clues, inset):
    puzzle, rules = puzzle_on(grid, clues, 0 if clues else 0.5), ["skyscraper"] * (clues == "skyscraper")
    page, shaded = draw_page(puzzle, STYLE), even_cells(puzzle)[2:]
    shade(page, shaded, inset)
    assert [doubt.cause for doubt in read(page.picture, *rules).doubts] == ["unknown-marking"]
    reading = read(page.picture, "even", *rules)
    evens = [constraint("even", [cell]) for cell in shaded]
    assert (reading.status, reading.puzzle) == ("solved", puzzle.with_clues([*puzzle.clues, *evens]))


def test_alternate_tinted_boxes_of_an_overlap_are_decoration():
    puzzle = puzzle_on(TWINS)
    page = draw_page(puzzle, STYLE)
    shade(page, [cell for cell in TWINS.cells if (cell.row // 3 + cell.column // 3) % 2])
    reading = read(page.picture)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("are_tiles", [True, False])
def test_squares_are_a_themes_tiles_if_few_cells_are_clearly_without_one(are_tiles):
    logits = np.zeros((18, 18, CHANNELS), np.float32)
    odds = np.linspace(-5, 8, 256) if are_tiles else np.repeat([-12, 8], 128)
    logits[1:-1, 1:-1, SPANS["square"]] = odds.reshape(16, 16, 1)
    squares = without_tiles(logits, np.ones((16, 16), bool))[..., SPANS["square"]]
    assert np.count_nonzero(squares > 0) == (0 if are_tiles else 128)


def test_circles_in_a_futoshiki_are_an_unknown_rule():
    puzzle = puzzle_on(Grid(6), "less-than", 0)
    page = draw_page(puzzle, STYLE)
    for cell in even_cells(puzzle):
        cv2.circle(page.picture, *pixels(page, (cell.column + 0.5, cell.row + 0.5)), 39, (60, 60, 60), 2, cv2.LINE_AA)
    assert read(page.picture).doubts[0].cause == "unknown-marking"


def test_a_dark_themes_digits_are_no_cells_that_stand_apart():
    puzzle = puzzle_on(Grid.sudoku(16, symbols=HEX))
    page = draw_page(replace(puzzle, givens=answer_to(puzzle)), STYLE)
    assert [(grid.size, grid.mesh.gap) for grid in locate(255 - page.picture)] == [(16, (0, 0))]


def test_boxed_numbers_on_two_sides_are_no_cells_though_some_boxes_are_missing():
    puzzle = puzzle_on(Grid.sudoku(9), "sandwich", 0.3)
    page = draw_page(puzzle, replace(STYLE, outside=replace(STYLE.outside, frame=(0.5, 0))))
    reading = read(page.picture, "sandwich")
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


@pytest.mark.parametrize(
    ("name", "look"),
    [("x-sum", {"frame": (0.43, 0.43), "filling": 1}), ("little-killer", {"shaft": 0.5, "shift": (0.1, 0.2)})],
)
def test_outside_numbers_on_dark_discs_or_far_from_the_grid(name, look):
    puzzle = puzzle_on(Grid.sudoku(6), name, 0)
    page = draw_page(puzzle, replace(STYLE, outside=replace(STYLE.outside, **look)))
    reading = read(page.picture, *[name] * (name == "x-sum"))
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
