"""Whole pictures, drawn here, through the shipped networks."""

import gc
import json
import random
import shutil
import weakref
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytesseract
import pytest

import puzzlelens
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.generator import generate
from puzzlelens_solver.model import Arrow, Cage, Puzzle
from puzzlelens_vision.finding import FoundGrid, fit_corners
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.pipeline import read_picture
from puzzlelens_vision.recognition import marks, networks
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
from puzzlelens_vision.recognition.networks import WEIGHTS
from puzzlelens_vision.recognition.tesseract import TesseractReader
from training import clutter, fonts
from training.arrows import ArrowStyle, draw_shaft
from training.palette import Palette
from training.printing import Style, print_puzzle, regions_of
from training.rules import Fence
from training.scenes import draw_page, photograph
from training.sheet import DrawnSheet, capsule

SAMPLES = Path(__file__).parents[2] / "samples"
BOOK = Style.book(fonts.bundled())
CALCUDOKU, SUDOKU, ARROW, KILLER = (
    puzzle_from_json(json.loads((SAMPLES / f"{name}.json").read_text()))
    for name in ("calcudoku", "sudoku", "arrow", "killer")
)


def read_one(picture, **options):
    (reading,) = read_picture(picture, **options)
    return reading


def read_drawn(puzzle, seed=0, style=None, **extras):
    return read_one(photograph(draw_page([puzzle], seed, style, **extras), seed).picture)


def filled(puzzle):
    (solution,) = solutions(puzzle)
    return {cell: solution[cell.row][cell.column] for cell in puzzle.cells}


def printed_sheet(puzzle, regions=None):
    sheet = DrawnSheet(puzzle.size, BOOK.palette.paper, 72)
    print_puzzle(sheet, puzzle, BOOK, random.Random(0), regions=regions)
    return sheet


@pytest.mark.parametrize(
    ("name", "puzzle"), [("calcudoku", CALCUDOKU), ("sudoku", SUDOKU), ("arrow", ARROW), ("killer", KILLER)]
)
def test_each_sample_is_read_as_transcribed(name, puzzle):
    reading = read_one(cv2.imread(str(SAMPLES / f"{name}.jpg"), cv2.IMREAD_COLOR_RGB))
    assert (reading.status, reading.puzzle, reading.doubts) == ("solved", puzzle, ())
    assert puzzle.is_solved_by(reading.solution)


def test_the_weights_fit_the_wheel():
    assert 0 < sum(path.stat().st_size for path in WEIGHTS.iterdir()) <= 5_000_000


@pytest.mark.parametrize(
    ("kind", "size"), [("calcudoku", 3), ("calcudoku", 5), ("calcudoku", 9), ("sudoku", 4), ("sudoku", 6), ("arrow", 6)]
)
def test_kind_and_size_need_no_hint(kind, size):
    puzzle = generate(kind, size, seed=size)
    reading = read_drawn(puzzle, size)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


@pytest.mark.parametrize("seed", range(4))
def test_arrows_are_traced_in_a_random_style(seed):
    puzzle = generate("arrow", 6 if seed % 2 else 9, seed=seed)
    style = replace(BOOK, arrows=ArrowStyle.random(random.Random(seed), BOOK.palette))
    assert read_drawn(puzzle, seed, style).puzzle == puzzle


@pytest.mark.parametrize("quarters", [1, 2, 3])
@pytest.mark.parametrize("puzzle", [CALCUDOKU, SUDOKU], ids=["calcudoku", "sudoku"])
def test_a_page_on_its_side_is_read_upright(puzzle, quarters):
    shot = photograph(draw_page([puzzle]))
    reading = read_one(np.ascontiguousarray(np.rot90(shot.picture, quarters)))
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


def test_a_grid_without_digits_can_be_turned_by_hand():
    puzzle = replace(ARROW, givens={})
    sideways = np.ascontiguousarray(np.rot90(draw_page([puzzle]).picture))
    assert read_one(sideways).puzzle != puzzle
    assert puzzlelens.solve(sideways, rotate=90)[0].puzzles[0].puzzle == puzzle


@pytest.mark.parametrize("quarters", [0, 2])
def test_a_page_of_mixed_kinds_comes_in_reading_order(quarters):
    puzzles = [generate("sudoku", 6), CALCUDOKU, generate("calcudoku", 4), generate("arrow", 6)]
    picture = photograph(draw_page(puzzles), zoom=0.55).picture
    assert [reading.puzzle for reading in read_picture(np.ascontiguousarray(np.rot90(picture, quarters)))] == puzzles


def test_a_size_picks_among_the_grids_of_a_page():
    small = generate("calcudoku", 4)
    assert read_one(draw_page([CALCUDOKU, small]).picture, size=4).puzzle == small


def test_a_sudoku_whose_light_lines_are_lost():
    style = replace(BOOK, ruling=replace(BOOK.ruling, light_colour=BOOK.palette.paper))
    assert read_drawn(SUDOKU, style=style).puzzle == SUDOKU


@pytest.mark.parametrize(("puzzle", "found"), [(SUDOKU, 3), (generate("calcudoku", 3, seed=1), 9)], ids=["9×9", "3×3"])
def test_cells_and_boxes_are_told_apart_whichever_was_found(puzzle, found):
    sheet = printed_sheet(puzzle)
    reading = read_one(sheet.pixels, grids=[FoundGrid(Mesh.from_corners(sheet.mesh.corners, found))])
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


def test_a_size_that_is_given_is_not_second_guessed():
    results = puzzlelens.solve(printed_sheet(SUDOKU).pixels, size=3)[0].puzzles
    assert SUDOKU not in [result.puzzle for result in results]


def test_a_sideways_page_costs_one_more_run_of_the_cell_network(monkeypatch):
    runs, run = [], networks.run
    monkeypatch.setattr(networks, "run", lambda name, inputs: runs.append(name) or run(name, inputs))
    puzzles = [generate("sudoku", 6, seed=seed) for seed in range(3)]
    readings = read_picture(np.rot90(draw_page(puzzles).picture).copy())
    assert ([reading.puzzle for reading in readings], runs.count("cells")) == (puzzles, 4)


def test_a_grid_may_be_turned_differently_from_its_neighbours():
    page = np.hstack([np.rot90(printed_sheet(SUDOKU).pixels, quarters) for quarters in (2, 0, 1)])
    assert [reading.puzzle for reading in read_picture(page)] == [SUDOKU] * 3


def test_the_outlines_of_a_three_by_three_are_no_digits_of_a_sudoku():
    puzzle = generate("calcudoku", 3, seed=2)
    assert read_drawn(puzzle, style=replace(BOOK, fence=Fence(BOOK.palette.ink, inset=0.14))).puzzle == puzzle


def test_light_print_on_a_dark_ground():
    style = Style.random(random.Random(1), fonts.bundled(), Palette((25, 25, 35), (235, 235, 235)))
    assert read_one(draw_page([CALCUDOKU], style=style).picture).puzzle == CALCUDOKU


def test_operators_may_come_first_or_be_hidden():
    first = replace(BOOK, marks=replace(BOOK.marks, operator_first=True))
    assert read_drawn(CALCUDOKU, style=first).puzzle == CALCUDOKU
    hidden = replace(CALCUDOKU, clues=tuple(replace(cage, op="?") for cage in CALCUDOKU.cages))
    assert read_drawn(hidden).puzzle == hidden


def test_cages_outlined_inside_their_cells():
    assert read_drawn(CALCUDOKU, style=replace(BOOK, fence=Fence(BOOK.palette.ink))).puzzle == CALCUDOKU


@pytest.mark.parametrize("puzzle", [SUDOKU, CALCUDOKU], ids=["sudoku", "calcudoku"])
def test_a_printed_solution_is_an_answer_key(puzzle):
    reading = read_drawn(replace(puzzle, givens=filled(puzzle)))
    assert (reading.status, reading.solution) == ("answer-key", solutions(puzzle)[0])


def test_a_nearly_full_grid_is_still_a_puzzle():
    puzzle = replace(
        SUDOKU, givens={cell: digit for cell, digit in filled(SUDOKU).items() if cell.row != 4 or cell.column > 3}
    )
    reading = read_drawn(puzzle)
    assert (reading.status, reading.puzzle) == ("solved", puzzle)


def test_a_clear_misprint_is_not_mended():
    cages = tuple(replace(cage, target=180) if cage.target == 108 else cage for cage in CALCUDOKU.cages)
    misprint = replace(CALCUDOKU, clues=cages)
    reading = read_drawn(misprint)
    assert (reading.status, reading.puzzle, reading.repairs) == ("no-solution", misprint, ())
    assert any("r2c1" in doubt.cells for doubt in reading.doubts)


def test_several_solutions_are_reported():
    puzzle = Puzzle.of(4, [Cage(row, "+", 10) for row in Puzzle.of(4).houses[:4]])
    reading = read_drawn(puzzle)
    assert (reading.status, reading.puzzle) == ("many-solutions", puzzle)


def test_regions_of_unequal_size_are_unsupported():
    rows, columns = np.indices((9, 9))
    assert read_one(printed_sheet(SUDOKU, (rows + columns % 2) // 3 * 3 + columns // 3).pixels).status == "unsupported"


def test_boxes_that_trade_one_cell_are_irregular():
    regions = regions_of(SUDOKU)
    regions[0, 3], regions[2, 2] = regions[2, 2], regions[0, 3]
    first, second, *_ = read_one(printed_sheet(SUDOKU, regions).pixels).puzzle.regions
    assert ("r1c4" in first, "r3c3" in second) == (True, True)


@pytest.mark.parametrize("seed", range(3))
def test_labels_along_the_edges_are_not_clues(seed):
    assert read_drawn(SUDOKU, seed, markings=[clutter.label_edges]).status == "solved"


def test_a_circle_without_a_line_is_a_doubt():
    sheet = printed_sheet(SUDOKU)
    sheet.line(capsule((4.5, 4.5), (4.5, 4.5), 0.39), 0.045, BOOK.arrows.colour, closed=True)
    reading = read_one(sheet.pixels)
    assert (reading.status, reading.puzzle, [doubt.cells for doubt in reading.doubts]) == (
        "review",
        SUDOKU,
        [("r5c5",)],
    )


def test_a_line_without_a_circle_is_a_doubt():
    sheet = printed_sheet(SUDOKU)
    draw_shaft(sheet, np.array([(2.1, 4.5), (3.5, 4.5), (4.5, 4.5), (5.5, 4.5)]), BOOK.arrows, random.Random(0))
    reading = read_one(sheet.pixels)
    assert (reading.status, reading.puzzle) == ("review", SUDOKU)
    assert {"r5c4", "r5c5", "r5c6"} <= set(reading.doubts[0].cells)


def test_a_line_that_only_one_view_suspects_is_no_doubt(monkeypatch):
    sheet, gather = printed_sheet(SUDOKU), Evidence.gather

    def misled(*arguments):
        evidence = gather(*arguments)
        evidence.inside("link")[4, 3, 0] = evidence.inside("link")[4, 4, 4] = 4.5
        return evidence

    monkeypatch.setattr(Evidence, "gather", misled)
    assert read_one(sheet.pixels).status == "solved"
    monkeypatch.setattr(Evidence, "seen_both_ways", lambda self: self)
    assert read_one(sheet.pixels).status == "review"


def test_forks_pills_crossings_and_a_line_through_a_circle():
    arrows = [
        ("r1c1", "r1c2 r1c3"),
        ("r1c1", "r1c2 r2c2"),
        ("r4c1 r4c2", "r5c2 r6c2 r7c2"),
        ("r1c6", "r2c7 r3c8"),
        ("r1c7", "r2c6 r3c5"),
        ("r8c4", "r8c5 r8c6 r8c7"),
        ("r8c6", "r7c6"),
    ]
    puzzle = Puzzle.of(9, tuple(Arrow(tuple(circle.split()), tuple(line.split())) for circle, line in arrows))
    assert read_one(draw_page([puzzle]).picture).puzzle == puzzle


def test_an_illegible_photo_is_never_called_solved_wrongly():
    page = draw_page([CALCUDOKU])
    readings = [
        reading for blur in (2, 3, 4, 5) for reading in read_picture(photograph(page, zoom=0.4, blur=blur).picture)
    ]
    assert any(reading.status != "solved" for reading in readings)
    assert all(reading.puzzle == CALCUDOKU for reading in readings if reading.status == "solved")


def test_a_grid_cut_off_by_the_frame_is_not_solved():
    picture = draw_page([SUDOKU]).picture
    assert [reading.status for reading in read_picture(picture[: len(picture) * 2 // 3])] == ["unsupported"]


def test_corners_from_a_person_stand_in_for_the_search():
    shot = photograph(draw_page([CALCUDOKU]))
    assert read_one(shot.picture, grids=[fit_corners(shot.picture, shot.meshes[0].corners + 6)]).puzzle == CALCUDOKU


@pytest.mark.parametrize("puzzle", [SUDOKU, CALCUDOKU], ids=["sudoku", "calcudoku"])
def test_tesseract_reads_a_clean_page(puzzle):
    if not shutil.which("tesseract"):
        pytest.skip("Tesseract is not installed")
    assert read_one(draw_page([puzzle]).picture, ocr="tesseract").puzzle == puzzle


@pytest.mark.parametrize("puzzle", [CALCUDOKU, SUDOKU], ids=["calcudoku", "sudoku"])
def test_a_page_is_freed_without_the_cycle_collector(puzzle):
    """Workers collect seldom, and a page is many megabytes."""
    picture = draw_page([puzzle]).picture
    held = weakref.ref(picture)
    gc.disable()
    try:
        assert read_one(picture).puzzle == puzzle
        del picture
        assert held() is None
    finally:
        gc.enable()


def test_tesseract_is_not_asked_whether_a_picture_is_mirrored(monkeypatch):
    asked = []
    monkeypatch.setattr(pytesseract, "get_tesseract_version", lambda cached: 5)
    monkeypatch.setattr(TesseractReader, "marks", lambda self, crops: asked.append(crops) or [{} for _ in crops])
    assert read_one(draw_page([CALCUDOKU]).picture, ocr="tesseract").status == "review"
    assert len(asked) == 1


def test_debug_writes_a_picture_of_each_stage(tmp_path):
    read_picture(draw_page([CALCUDOKU]).picture, debug=tmp_path / "stages")
    names = sorted(path.stem for path in (tmp_path / "stages").iterdir() if cv2.imread(str(path)).std() > 0)
    assert names == ["1-loaded", "2-meshes", "3-rectified-1", "4-evidence-1", "5-marks-1"]


def test_unclear_marks_are_read_at_other_sizes_and_the_most_legible_counts_most(monkeypatch):
    plus, divide = marks.Mark(9, "+"), marks.Mark(9, "/")
    as_printed, enlarged = [{plus: 0.999}, {divide: 0.7, plus: 0.3}], [{plus: 0.999}, {plus: 0.999, divide: 0.001}]
    looks = iter([as_printed, enlarged, [{divide: 0.4}, {divide: 0.4}]])
    monkeypatch.setattr(marks, "_ranked", lambda steps: next(looks))
    sure, doubtful = marks.read_marks(np.zeros((2, 56, 104), np.uint8))
    assert sure[plus] > 0.99
    assert doubtful[plus] > 0.9


def test_a_close_look_does_not_overrule_ink_that_may_be_a_given():
    page, (cell, *_) = draw_page([SUDOKU]), SUDOKU.givens
    evidence = Evidence.gather(page.picture, page.meshes[0], BuiltinReader())
    empty = next(other for other in SUDOKU.cells if other not in SUDOKU.givens)
    for each in cell, empty:
        evidence.inside("fill")[each.row, each.column] = 0, -5, -9
    vars(evidence)["_second_look"] = {"fill": np.array([0, -9, -9]), "digit": np.zeros(9)}
    inked, blank = (evidence.large("fill")[each.row, each.column, 1] for each in (cell, empty))
    assert inked > -3 > -9 > blank
