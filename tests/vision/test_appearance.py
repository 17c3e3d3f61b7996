"""Telling a screenshot's grid from a photo's."""

import pytest

from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.appearance import is_square_on

UPRIGHT = [(0, 0), (450, 0), (450, 450), (0, 450)]


def test_a_grid_is_square_on_though_a_chosen_cell_pulls_its_corner_aside():
    mesh = Mesh.from_corners(UPRIGHT, 9)
    mesh.points[-1, 0] += (6, -8)
    assert is_square_on(mesh)


@pytest.mark.parametrize("size", [3, 4, 9])
def test_a_grid_in_slight_perspective_is_not_square_on(size):
    assert not is_square_on(Mesh.from_corners([(12, 0), (438, 0), *UPRIGHT[2:]], size))


def test_a_page_that_curls_at_three_borders_is_not_square_on():
    mesh = Mesh.from_corners(UPRIGHT, 9)
    mesh.points[-1, 0] += (6, -8)
    mesh.points[0, -1] += (0, 3)
    assert not is_square_on(mesh)
