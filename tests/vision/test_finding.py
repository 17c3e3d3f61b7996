"""One grid at a time: its size and its crossings, whatever the style and the camera."""

import cv2
import numpy as np
import pytest

from drawn_boards import STYLES as THEMES
from drawn_boards import draw_board
from drawn_grids import bend, crossings, draw_calcudoku, draw_sudoku, error, paper, spoil, stroke, turn, write
from puzzlelens_vision.finding import find_grids, fit_corners
from puzzlelens_vision.finding.lattice import Lattice

CLOSE = 0.05  # cells


def assert_found(picture, points, within=CLOSE):
    [grid] = find_grids(picture)
    assert (grid.mesh.size, grid.flaw) == (len(points) - 1, None)
    assert error(grid.mesh, points) < within
    return grid.mesh


@pytest.mark.parametrize("size", range(3, 10))
def test_every_size_of_calcudoku(size):
    picture = paper()
    points = draw_calcudoku(picture, size, 540 // size, seed=size)
    np.testing.assert_allclose(assert_found(picture, points).points, points, atol=2)


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("light_ink", [0, 235])
def test_a_box_is_taken_neither_for_a_cell_nor_for_the_grid(size, light_ink):
    picture = paper()
    assert_found(picture, draw_sudoku(picture, size, 540 // size, light_ink=light_ink))


@pytest.mark.parametrize("size", [4, 6, 9])
def test_digits_show_the_cells_where_only_boxes_are_drawn(size):
    picture = paper()
    assert_found(picture, draw_sudoku(picture, size, 540 // size, light=0, filled=0.6))


def test_six_boxes_whose_few_digits_keep_to_the_same_places():
    picture = paper()
    points = draw_sudoku(picture, 6, 90, light=0, filled=0)
    for row, column in (0, 0), (0, 1), (1, 2), (2, 0), (2, 4), (3, 5), (4, 1), (4, 3), (5, 5):
        write(picture, "5", points[row, column] + (27, 68), 45)
    assert_found(picture, points)


def test_four_boxes_whose_light_lines_show_are_not_the_whole_grid():
    picture = paper()
    picture[80:621, 80:260] = picture[440:621, 80:621] = 215
    assert_found(picture, draw_sudoku(picture, light_ink=215))


def test_a_full_three_by_three_is_not_taken_for_boxes():
    picture = paper()
    points = draw_calcudoku(picture, 3, 150, light=5, light_ink=0)
    for corner in points[:-1, :-1].reshape(-1, 2):
        write(picture, "2", np.add(corner, (45, 120)), 75)
    assert_found(picture, points)


STYLES = {
    "hairlines": {"heavy": 1, "frame": 1, "light_ink": 200},
    "nearly invisible lines": {"light_ink": 248},
    "only cages": {"light": 0},
    "dotted": {"dash": 2},
    "dashed": {"dash": 7},
    "very thick": {"heavy": 13, "frame": 23},
    "no frame": {"frame": 0},
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(3))
def test_styles_of_ruling(style, seed):
    picture = paper()
    assert_found(picture, draw_calcudoku(picture, seed=seed, **STYLES[style]), within=0.07)


def test_a_dark_theme():
    picture = paper()
    points = draw_sudoku(picture)
    assert_found(~picture, points)


def test_coloured_lines_and_shaded_cells():
    picture = paper()
    for x, y in crossings(8, 8, 60, (80, 80)).reshape(-1, 2)[::2].astype(int):
        picture[y : y + 60, x : x + 60] = (250, 200, 120)
    assert_found(picture, draw_sudoku(picture, light_ink=(70, 130, 230)))


@pytest.mark.parametrize("surround", [0, 120])
def test_an_app_whose_grid_has_a_surround_for_a_border(surround):
    picture = paper(shade=surround)
    picture[80:621, 80:621] = 255
    assert_found(picture, draw_calcudoku(picture, frame=0, heavy=3, light_ink=210))


def test_a_frame_that_grows_outwards_does_not_stretch_the_outer_cells():
    picture = paper()
    picture[56:645, 56:645] = 0
    picture[80:621, 80:621] = 255
    assert_found(picture, draw_calcudoku(picture), within=0.1)


def test_cells_with_gaps_between_them():
    picture, points = paper(shade=150), crossings(9, 9, 60, (80, 80))
    for x, y in points[:-1, :-1].reshape(-1, 2).astype(int):
        picture[y + 4 : y + 57, x + 4 : x + 57] = 255
    assert_found(picture, points)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("seed", [1, 7, 10])
def test_boards_in_random_themes(theme, seed):
    # An inset outline, or a bent border, lies a tenth of a cell from the true one.
    assert_found(*draw_board(theme, seed), within=0.2 if theme in ("inset", "notched") else 0.13)


def test_shapes_in_place_of_cells():
    picture = paper()
    points = draw_sudoku(picture, light=0, filled=0.5)
    for index, (x, y) in enumerate(points[:-1, :-1].reshape(-1, 2).astype(int).tolist()):
        if index % 3:
            cv2.circle(picture, (x + 30, y + 30), 24, (120, 120, 120), 1)
        else:
            cv2.rectangle(picture, (x + 7, y + 7), (x + 53, y + 53), (120, 120, 120), 1)
    assert_found(picture, points, within=0.15)


def test_arrows_and_killer_dashes_do_not_double_the_size():
    picture = paper()
    points = draw_sudoku(picture, 4, 130, filled=0)
    centres = points[:-1, :-1] + 65
    for start, end in [(centres[0, 0], centres[0, 3]), (centres[0, 1], centres[3, 1]), (centres[2, 0], centres[2, 3])]:
        stroke(picture, start, end, 5, 100)
        cv2.circle(picture, start.astype(int).tolist(), 50, (100, 100, 100), 3)
    for line in points[:-1]:
        stroke(picture, line[0] + 14, np.add(line[-1], (-14, 14)), 1, 0, dash=5)
    assert_found(picture, points)


@pytest.mark.parametrize("offset", [(45, 45), (90, 90), (45, 0), (25, -70)])
@pytest.mark.parametrize("size", [3, 4, 6])
def test_show_through_adds_no_lines(offset, size):
    picture = paper()
    draw_calcudoku(picture, size, 90, np.add((75, 75), offset) - 10, seed=1, ink=225, light_ink=240)
    assert_found(picture, draw_calcudoku(picture, size, 90, (65, 65)))


@pytest.mark.parametrize("height", [25, 60, 75])
def test_a_banner_a_page_rule_and_text_are_left_out(height):
    picture = paper(700, 800)
    points = draw_sudoku(picture, origin=(80, 120))
    cv2.rectangle(picture, (80, 120 - height), (620, 120), (0, 0, 0), 3)
    write(picture, "SUDOKU", (100, 114), 14)
    stroke(picture, (638, 10), (638, 790), 3, 0)
    for y in range(682, 790, 15):
        write(picture, "Fill in the grid so that every row holds all the digits", (80, y), 10)
    assert_found(picture, points)


@pytest.mark.parametrize("degrees", [0, 20, 44, 80, 170, 250])
def test_any_rotation_in_perspective_gives_the_most_upright_unmirrored_mesh(degrees):
    picture = paper()
    mesh = assert_found(*turn(picture, draw_calcudoku(picture, 7, 75), degrees, slant=0.5, zoom=0.7))
    top_left, top_right, bottom_right, bottom_left = mesh.corners
    across, down = top_right - top_left + bottom_right - bottom_left, bottom_left - top_left + bottom_right - top_right
    assert across[0] > 0.6 * np.hypot(*across)
    assert down[1] > 0.6 * np.hypot(*down)


@pytest.mark.parametrize(("lift", "within"), [(0.05, CLOSE), (0.12, 0.08)])
def test_the_mesh_follows_a_page_into_its_gutter(lift, within):
    picture = paper(760, 860)
    assert_found(*bend(picture, draw_calcudoku(picture, 9, 66, (20, 50)), lift=lift, squeeze=0.06), within=within)


@pytest.mark.parametrize("seed", range(3))
def test_a_dim_blurred_noisy_photo_with_a_hard_shadow(seed):
    picture = paper()
    picture, points = turn(picture, draw_calcudoku(picture, 8, 68, seed=seed), 7, slant=0.2, zoom=0.9)
    assert_found(spoil(picture, blur=2, noise=4, seed=seed), points)


@pytest.mark.parametrize("margin", [-3, 0, 2, 12])
@pytest.mark.parametrize("draw", [draw_sudoku, draw_calcudoku])
def test_a_grid_that_fills_the_picture(margin, draw):
    picture, start = paper(), 80 - margin
    points = draw(picture)
    assert_found(picture[start : 621 + margin, start : 621 + margin], points - start, within=0.08)


@pytest.mark.parametrize("side", [160, 3500])
def test_tiny_and_huge_pictures(side):
    picture = paper(560, 560)
    points = draw_sudoku(picture, origin=(10, 10))
    resized = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
    assert_found(resized, (points + 0.5) * side / 560 - 0.5)


@pytest.mark.parametrize("size", [None, 6])
def test_rough_corners_snap_to_the_grid_and_keep_their_order(size):
    picture = paper(760, 760)
    picture, points = bend(picture, draw_calcudoku(picture), lift=0.02, squeeze=0.02)
    sideways = np.rot90(points)
    rough = sideways[[0, 0, -1, -1], [0, -1, -1, 0]] + [(9, -7), (-8, 6), (5, 10), (-10, -4)]
    np.testing.assert_allclose(fit_corners(picture, rough, size).mesh.points, sideways, atol=4)


@pytest.mark.parametrize("draw", [draw_sudoku, draw_calcudoku])
@pytest.mark.parametrize("seed", range(2))
def test_rough_corners_give_the_size_at_a_low_angle(draw, seed):
    picture = paper()
    points = draw(picture)
    seen = np.float32([(420, 200), (800, 215), (1150, 470), (60, 450)])
    view = cv2.getPerspectiveTransform(np.float32(points[[0, 0, -1, -1], [0, -1, -1, 0]]), seen)
    picture = cv2.warpPerspective(cv2.GaussianBlur(picture, (0, 0), 1), view, (1200, 600), borderValue=(90, 90, 90))
    rough = seen + np.random.default_rng(seed).uniform(-7, 7, (4, 2))
    assert error(fit_corners(picture, rough).mesh, cv2.perspectiveTransform(points, view)) < 0.12


def test_corners_on_blank_paper_need_a_size():
    corners = [(100, 100), (500, 100), (500, 500), (100, 500)]
    assert fit_corners(paper(), corners) is None
    np.testing.assert_allclose(
        fit_corners(paper(), corners, 4).mesh.points, crossings(4, 4, 100, (100, 100)), atol=0.01
    )


@pytest.mark.parametrize("corners", [[(100, 100), (500, 500), (500, 100), (100, 500)], [(100, 100)] * 4])
def test_corners_that_enclose_nothing_give_no_grid(corners):
    assert fit_corners(paper(), corners, 4) is None


@pytest.mark.parametrize(("drawn", "is_doubled"), [(2, True), (7, False)])
def test_a_few_arrows_through_the_middles_of_cells_are_no_lines(drawn, is_doubled):
    down = np.ones((12, 13))
    down[drawn:, 1::2] = 0
    assert Lattice(np.zeros((13, 13, 2)), down, down.T, noise=0.01, continuity=1).is_doubled == is_doubled
