"""Whole pages: many grids, grids that are cut off, things that are not grids, and the limit on their number."""

import itertools
import time

import cv2
import numpy as np
import pytest

import puzzlelens
from drawn_grids import bend, crossings, draw_calcudoku, draw_regions, draw_sudoku, error, paper, write
from puzzlelens_vision.finding import find_grids, search
from puzzlelens_vision.finding.growth import grow


def assert_all_found(picture, truths):
    grids = find_grids(picture)
    assert [grid.flaw for grid in grids] == [None] * len(truths)
    assert all(min(error(grid.mesh, points) for grid in grids) < 0.06 for points in truths)


def test_twelve_grids_of_mixed_sizes():
    picture = paper(1200, 1600)
    origins = [(x, y) for y in range(50, 1500, 380) for x in range(50, 1100, 380)]
    sizes = [3, 4, 5, 6, 7, 8, 9, 4, 6, 9, 5, 7]
    truths = [
        draw_calcudoku(picture, size, 315 // size, origin, seed=seed, heavy=3, frame=3)
        for seed, (size, origin) in enumerate(zip(sizes, origins, strict=True))
    ]
    assert_all_found(picture, truths)


def test_a_small_answer_grid_beside_its_puzzle():
    picture = paper(900, 700)
    answer = draw_sudoku(picture, 9, 20, (680, 440), filled=1, heavy=3, frame=3)
    assert_all_found(picture, [draw_sudoku(picture), answer])


def test_a_small_grid_of_few_cages_beside_a_large_one():
    picture = paper(900, 700)
    small = draw_regions(
        picture, np.array([[0, 0, 1], [2, 3, 1], [2, 3, 4]]), 55, (690, 440), light=0, heavy=3, frame=3
    )
    assert_all_found(picture, [draw_sudoku(picture), small])


def test_a_headline_beside_a_grid_is_not_searched_for_cells(monkeypatch):
    picture, seeds = paper(700, 800), []
    truth = draw_sudoku(picture)
    for left in 80, 330:
        draw_regions(picture, np.arange(4).reshape(1, 4), 50, (left, 700), heavy=3, frame=3)
    monkeypatch.setattr(search, "grow", lambda pyramid, tile: seeds.append(tile) or grow(pyramid, tile))
    assert_all_found(picture, [truth])
    assert not seeds


def test_small_grids_on_a_large_page_get_a_closer_look():
    picture = paper(2400, 2000)
    assert_all_found(picture, [draw_sudoku(picture, 9, 24, (x, 300), filled=1, heavy=3, frame=3) for x in (300, 900)])


@pytest.mark.parametrize("gap", [18, 30, 60])
def test_neighbours_in_line_with_each_other_stay_apart(gap):
    picture = paper(1300, 700)
    assert_all_found(picture, [draw_sudoku(picture), draw_sudoku(picture, origin=(620 + gap, 80), seed=1)])


def test_a_keypad_ruled_onto_the_frame_is_left_out():
    picture = paper(700, 800)
    draw_regions(picture, np.zeros((1, 6)), 90, (80, 620), frame=3)
    assert_all_found(picture, [draw_calcudoku(picture)])


@pytest.mark.parametrize(
    ("rows", "columns"),
    [(9.9, 8.6), (9.9, 6.5), (6, 9.9), (7.5, 7.5), (6.15, 6.15), (6.2, 6.9), (8, 8), (7.1, 7.2)],
)
@pytest.mark.parametrize("quarters", [0, 2])
def test_a_grid_that_runs_out_of_the_picture_is_never_a_smaller_one(rows, columns, quarters):
    picture = paper()
    draw_sudoku(picture)
    part = np.rot90(picture[: int(80 + 60 * rows), : int(80 + 60 * columns)], quarters)
    assert [grid.flaw for grid in find_grids(np.ascontiguousarray(part))] == ["cut-off"]


def test_a_sliver_of_the_facing_page_gives_nothing():
    picture = paper(1300, 700)
    draw_calcudoku(picture)
    points = draw_calcudoku(picture, origin=(720, 80), seed=1)
    assert_all_found(picture[:, 480:], [points - (480, 0)])


@pytest.mark.parametrize("regions", [np.zeros(shape) for shape in [(10, 13), (15, 11), (5, 8), (4, 5), (2, 2)]])
def test_tables_that_are_too_large_too_small_or_oblong_are_no_grids(regions):
    picture = paper()
    draw_regions(picture, regions, 40, (50, 50), frame=1, light_ink=0)
    assert all(grid.flaw for grid in find_grids(picture))


@pytest.mark.parametrize("size", [10, 12, 16])
def test_a_large_sudoku_with_faint_lines_is_never_taken_for_its_boxes(size):
    picture = paper()
    assert_all_found(picture, [draw_sudoku(picture, size, 600 // size, (50, 50), heavy=3, light_ink=235)])


def test_a_grid_that_is_too_large_is_reported_whole_with_its_place():
    picture = paper()
    points = draw_regions(picture, np.zeros((20, 20)), 30, (50, 50))
    [grid] = find_grids(picture)
    assert grid.flaw == "too-large"
    np.testing.assert_allclose(grid.mesh.corners, points[[0, 0, -1, -1], [0, -1, -1, 0]], atol=4)


def test_a_small_oblong_of_cells_is_reported_as_misshapen():
    picture = paper()
    draw_regions(picture, np.zeros((4, 5)), 80, (100, 100))
    assert [grid.flaw for grid in find_grids(picture)] == ["misshapen"]


def test_a_honeycomb_beside_a_puzzle_is_reported():
    picture = paper(1300, 700)
    draw_sudoku(picture)
    corners = 35 * np.array([(np.sin(angle), np.cos(angle)) for angle in np.arange(6) * np.pi / 3])
    for row, column in np.ndindex(8, 8):
        centre = (760 + 60.6 * (column + row % 2 / 2), 150 + 52.5 * row)
        cv2.polylines(picture, [np.int32(corners + centre)], True, (0, 0, 0), 2)
    assert [grid.flaw for grid in find_grids(picture)] == [None, "misshapen"]


@pytest.mark.parametrize(
    "origins", [[(0, 0), (6, 6)], [(0, 0), (6, 0)], [(0, 0), (12, 0), (6, 6), (0, 12), (12, 12)]], ids=len
)
def test_grids_that_share_boxes_have_one_mesh_on_a_bent_page(origins):
    picture, cells = paper(900, 900), np.zeros(np.max(origins, axis=0)[::-1] + 9, bool)
    for left, top in origins:
        draw_sudoku(picture, 9, 36, (70 + 36 * left, 50 + 36 * top), heavy=3, frame=3)
        cells[top : top + 9, left : left + 9] = True
    picture, points = bend(picture, crossings(*cells.shape, 36, (70, 50)), lift=0.02, squeeze=0.02)
    [grid] = find_grids(picture)
    assert grid.flaw is None
    assert np.array_equal(grid.overlap.cells, cells)
    assert np.abs(grid.mesh.points - points)[:-1, :-1][cells].max() < 3


def test_boxes_that_stand_apart_are_a_grid_though_uneven_and_one_is_broken():
    picture, rng = paper(), np.random.default_rng(0)
    centres = crossings(4, 4, 110, (130, 130)) + rng.integers(-5, 6, (5, 5, 2))
    for x, y in centres.reshape(-1, 2).astype(int):
        cv2.rectangle(picture, (x - 33, y - 33), (x + 33, y + 33), (0, 0, 0), 2)
    picture[340:360, 300:330] = 255
    [grid] = find_grids(picture)
    assert np.abs(grid.mesh.to_picture(crossings(4, 4, 1, 0.5)) - centres).max() < 8
    assert grid.mesh.gap == pytest.approx((0.4, 0.4), abs=0.03)


def test_boxes_for_outside_clues_are_no_cells():
    picture = paper()
    draw_regions(picture, np.zeros((7, 5)), 80, (150, 70), frame=1)
    draw_regions(picture, np.zeros((5, 7)), 80, (70, 150), frame=1)
    assert_all_found(picture, [draw_regions(picture, np.zeros((5, 5)), 80, (150, 150))])


@pytest.mark.parametrize("gap", [0, 6])
def test_two_sudokus_that_touch_are_both_found_and_linked(gap):
    picture = paper(1300, 700)
    truths = [draw_sudoku(picture), draw_sudoku(picture, origin=(620 + gap, 80), seed=1)]
    grids = find_grids(picture)
    assert [(grid.flaw, grid.is_linked) for grid in grids] == [(None, True)] * 2
    assert all(min(error(grid.mesh, points) for grid in grids) < 0.12 for points in truths)


def test_small_grids_across_a_gutter_are_both_found():
    picture = paper(1300, 700)
    assert_all_found(picture, [draw_calcudoku(picture, 3, 170, (x, 80), light_ink=60) for x in (100, 660)])


def test_graph_paper_noise_and_text_give_nothing():
    graph, text = paper(), paper()
    graph[::14] = graph[:, ::14] = 150
    for y in range(30, 680, 22):
        write(text, "Hold the BOOK flat, and add 808 to 1100 [HHH]", (10, y), 16)
    noise = np.random.default_rng(0).integers(0, 256, (700, 700, 3), np.uint8)
    assert [find_grids(picture) for picture in (graph, text, noise)] == [[], [], []]


@pytest.mark.parametrize("shape", [(1, 1), (1, 500), (500, 2), (40, 40)])
@pytest.mark.parametrize("shade", [0, 255])
def test_blank_pictures_of_any_shape_give_nothing(shape, shade):
    assert find_grids(paper(*shape, shade)) == []


def test_a_table_of_oblong_cells_is_not_grown_again_from_each_of_them(monkeypatch):
    picture, seeds = paper(800, 1100), []
    for line in range(10):
        cv2.line(picture, (100, 100 + 45 * line), (910, 100 + 45 * line), (0, 0, 0), 2)
        cv2.line(picture, (100 + 90 * line, 100), (100 + 90 * line, 505), (0, 0, 0), 2)
    monkeypatch.setattr(search, "grow", lambda ink, tile: seeds.append(ink) or grow(ink, tile))
    assert all(grid.flaw for grid in find_grids(picture))
    assert len(seeds) == len(set(seeds)) > 0  # one for each kind of ink


def test_too_many_grids_is_a_count_and_never_a_matter_of_time(monkeypatch):
    picture = paper(600, 600)
    for x, y in np.ndindex(2, 2):
        draw_sudoku(picture, 4, 55, (30 + 290 * x, 30 + 290 * y), heavy=3, frame=3)
    hours = itertools.count(step=3600)
    monkeypatch.setattr(time, "monotonic", lambda: next(hours))
    assert len(puzzlelens.solve(picture)[0].puzzles) == len(find_grids(picture)) == 4
    monkeypatch.setattr(search, "MAX_GRIDS", 3)
    with pytest.raises(puzzlelens.InputError, match="has more grids than the limit"):
        puzzlelens.solve(picture)


@pytest.mark.parametrize("seed", range(4))
def test_a_thumb_on_a_corner_does_not_make_the_outer_cells_a_rim_of_clues(seed):
    picture = paper(600, 600)
    draw_calcudoku(picture, 4, 100, (100, 100), seed=seed)
    cv2.line(picture, (0, 190), (140, 145), (120, 120, 120), 125)
    assert [grid.size for grid in find_grids(cv2.GaussianBlur(picture, (0, 0), 1))] == [4]
