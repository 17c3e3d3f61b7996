import cv2
import numpy as np
import pytest

from drawn_grids import bend, crossings, draw_regions, paper
from puzzlelens_vision.mesh import Mesh

CORNERS = [(100, 80), (520, 120), (560, 600), (60, 540)]


def test_a_mesh_from_corners_keeps_them_and_is_in_perspective():
    mesh = Mesh.from_corners([(100, 0), (200, 0), (300, 300), (0, 300)], 4)
    assert mesh.size == 4
    np.testing.assert_allclose(mesh.corners, [(100, 0), (200, 0), (300, 300), (0, 300)], atol=1e-3)
    np.testing.assert_allclose(mesh.points[2, 2], (150, 75), atol=1e-3)  # where the diagonals cross


def test_grid_points_map_into_cells_and_carry_on_beyond_the_border():
    mesh = Mesh(crossings(3, 3, 50, (10, 20)))
    assert mesh.cell_pixels == 50
    np.testing.assert_allclose(mesh.to_picture([(0.5, 2.5), (3, 3), (-1, 4)]), [(35, 145), (160, 170), (-40, 220)])


@pytest.mark.parametrize("quarters", range(4))
def test_turning_the_mesh_turns_its_sample(quarters):
    picture = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 256, (700, 700), np.uint8), (0, 0), 2)
    mesh = Mesh.from_corners(CORNERS, 5)
    expected = np.rot90(mesh.sample(picture, 80), quarters)
    np.testing.assert_allclose(mesh.turned(quarters).sample(picture, 80), expected, atol=1)


def test_scaling_keeps_pixel_centres_in_place():
    np.testing.assert_allclose(Mesh(crossings(3, 3, 10, (0.5, 0.5))).scaled(0.5).points, crossings(3, 3, 5, (0, 0)))


def test_a_sample_straightens_a_bent_page():
    picture = paper()
    picture, points = bend(picture, draw_regions(picture, np.zeros((9, 9)), 60, (60, 40), light=5, light_ink=0))
    flat = Mesh(points).sample(picture, 40)
    assert flat.shape == (360, 360, 3)
    assert max(flat[40::40].max(), flat[:, 40::40].max()) < 128
    assert flat[20::40, 20::40].min() == 255


def test_shrinking_skips_no_hairline():
    picture = paper(1300, 1300)
    for x in range(100, 1200, 101):
        picture[:, x] = 0
    row = Mesh(crossings(3, 3, 400, (50, 50))).sample(picture, 40)[60, :, 0]
    assert all(row[(x - 50) // 10 - 1 : (x - 50) // 10 + 2].min() < 245 for x in range(100, 1200, 101))


def test_a_margin_outside_the_picture_repeats_its_edge():
    picture = paper(90, 90, shade=70)
    flat = Mesh(crossings(3, 3, 30, (0, 0))).sample(picture, 30, margin=1)
    assert flat.shape == (150, 150, 3)
    assert (flat == 70).all()


def test_an_oblong_mesh_samples_and_turns_as_a_rectangle():
    mesh = Mesh.from_corners([(0, 0), (60, 0), (60, 40), (0, 40)], (2, 3))
    assert (mesh.shape, mesh.turned(1).shape) == ((2, 3), (3, 2))
    assert mesh.sample(np.zeros((40, 60), np.uint8), 8, margin=1).shape == (32, 40)
    np.testing.assert_allclose(mesh.to_picture([(3.5, 0.5)]), [(70, 10)], atol=1e-3)


def test_sampling_closes_the_gaps_between_cells_that_stand_apart():
    picture = np.zeros((120, 120), np.uint8)
    for top, left in np.ndindex(3, 3):
        picture[40 * top + 8 : 40 * top + 33, 40 * left + 3 : 40 * left + 38] = 200
    mesh = Mesh(Mesh.from_corners([(0, 0), (120, 0), (120, 120), (0, 120)], 3).points, gap=(0.2, 0.45))
    assert mesh.sample(picture, 32).min() == mesh.turned(1).sample(picture, 32).min() == 200
    assert mesh.sample_windows(picture, np.array([(1.0, 2.0)]), (32, 32), 32).min() == 200
