"""The crop that stands beside our reading."""

import base64
from types import SimpleNamespace

import cv2
import numpy as np

from puzzlelens.results import Result
from puzzlelens.web.reading import shown
from puzzlelens_solver.model import Grid, Puzzle


def test_the_crop_keeps_what_is_printed_between_cells_that_stand_apart():
    pixels = np.full((300, 300, 3), 255, np.uint8)
    pixels[40:60, 92:108] = 0  # a sign between the first two cells
    mesh = tuple(tuple((100 * column, 100 * row) for column in range(4)) for row in range(4))
    result = Result("many-solutions", Puzzle(Grid(3)), mesh=mesh, gap=(0.4, 0.4))
    address = shown(result, SimpleNamespace(pixels=pixels, reduction=1))["crop"]
    crop = cv2.imdecode(np.frombuffer(base64.b64decode(address.split(",")[1]), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert crop[len(crop) // 6, len(crop) // 3] < 50
