"""What the networks are shown."""

import cv2
import numpy as np
import pytest

from puzzlelens_vision.recognition.crops import CELL_PIXELS, grid_tile


@pytest.mark.parametrize("is_dark", [False, True])
def test_a_grey_grid_gives_the_tile_that_it_would_in_colour(is_dark):
    side = 6 * CELL_PIXELS
    grey = np.tile(np.linspace(150, 240, side).astype(np.uint8), (side, 1))
    grey[::CELL_PIXELS] = grey[:, ::CELL_PIXELS] = 30
    view = cv2.merge([255 - grey if is_dark else grey] * 3)
    coloured = view.copy()
    coloured[0, 0] = (200, 0, 0)
    (tile, was_dark), (in_colour, _) = grid_tile(view), grid_tile(coloured)
    assert was_dark == is_dark
    assert np.array_equal(tile[1:], in_colour[1:])
