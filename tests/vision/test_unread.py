"""Which grids without a puzzle are reported."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from puzzlelens_vision.contents import holds_numbers
from puzzlelens_vision.finding import FoundGrid
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.pipeline import read_picture
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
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
    assert is_like_the_puzzles(FoundGrid(square(side), flaw), [square(300)] * puzzles) == is_reported


@pytest.mark.parametrize(
    ("texts", "causes"),
    [
        (["", "17", "", "23", "", "", "31"], ["unknown-grid"]),
        (["1", "3", "3", "2", "5"], ["unknown-grid"]),
        ("THEREAREMANYWORDSHERE", []),
    ],
    ids=["Hidato", "Hitori", "word search"],
)
def test_a_number_puzzle_of_another_type_leaves_a_result(texts, causes):
    picture = Image.new("RGB", (520, 520), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(36)
    for index in range(36):
        left, top = 50 + 70 * (index % 6), 50 + 70 * (index // 6)
        pen.rectangle((left, top, left + 70, top + 70), outline="black")
        pen.text((left + 35, top + 35), texts[index % len(texts)], "black", font, anchor="mm")
    readings = read_picture(np.array(picture))
    assert [(reading.status, reading.doubts[0].cause) for reading in readings] == [("unsupported", c) for c in causes]


@pytest.mark.parametrize("has_sums", [True, False], ids=["Kakuro", "crossword"])
def test_small_numbers_make_a_number_puzzle_only_in_blocked_cells(has_sums):
    picture = Image.new("RGB", (590, 590), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(22)
    for row, column in np.ndindex(7, 7):
        left, top, is_blocked = 50 + 70 * column, 50 + 70 * row, not row * column or (row + 2 * column) % 5 == 0
        pen.rectangle((left, top, left + 70, top + 70), "black" if is_blocked else None, "grey")
        if is_blocked and has_sums:
            pen.line((left, top, left + 70, top + 70), "white", 2)
        if is_blocked == has_sums and (row + column) % 3:
            place, colour = (left + 4 + 34 * has_sums, top + 6), "white" if is_blocked else "black"
            pen.text(place, str(10 + 4 * row + column), colour, font)
    mesh = Mesh.from_corners([(50, 50), (540, 50), (540, 540), (50, 540)], 7)
    assert holds_numbers(Evidence.gather(np.array(picture), mesh, BuiltinReader(), 0)) == has_sums
