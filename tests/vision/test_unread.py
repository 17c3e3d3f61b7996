"""Which grids without a puzzle are reported."""

import numpy as np
import pytest

from puzzlelens_vision.finding import Grid
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.unread import is_like_the_puzzles


def square(side):
    return Mesh.from_corners(side * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), 9)


@pytest.mark.parametrize(
    ("side", "flaw", "puzzles", "is_reported"),
    [
        (300, None, 1, True),
        (300, None, 0, False),
        (600, "too-large", 1, False),
        (600, "too-large", 4, True),
        (100, "misshapen", 4, False),
    ],
)
def test_a_grid_is_reported_by_the_puzzles_beside_it(side, flaw, puzzles, is_reported):
    assert is_like_the_puzzles(Grid(square(side), flaw), [square(300)] * puzzles) == is_reported
