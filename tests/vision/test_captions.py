import os
import shutil

import numpy as np
import pytesseract
import pytest
from PIL import Image, ImageDraw, ImageFont

from drawn_grids import draw_calcudoku, paper, spoil, turn
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.captions import read_caption

needs_tesseract = pytest.mark.skipif(
    shutil.which("tesseract") is None and "CI" not in os.environ, reason="Tesseract is not installed"
)


def printed(picture, *texts):
    """The picture with each (text, position, size, shade) on it."""
    page = Image.fromarray(picture)
    for text, position, size, shade in texts:
        ImageDraw.Draw(page).text(position, text, (shade,) * 3, ImageFont.load_default(size))
    return np.array(page)


def page_with(*texts):
    picture = paper(900, 900)
    points = draw_calcudoku(picture, origin=(180, 220))
    return printed(picture, *texts), Mesh(points)


@needs_tesseract
@pytest.mark.parametrize("degrees", [0, 12, 185])
def test_a_number_in_white_on_a_black_block_in_a_dim_photo(degrees):
    picture, mesh = page_with(("Difficult", (440, 130), 44, 0))
    picture[120:190, 630:720] = 0
    picture, points = turn(printed(picture, ("97", (648, 128), 46, 255)), mesh.points, degrees, slant=0.15)
    assert read_caption(spoil(picture, blur=0.8, noise=2), Mesh(points)) == "Difficult 97"


@needs_tesseract
def test_a_caption_below_and_one_in_a_dark_theme():
    picture, mesh = page_with(("Puzzle 12", (380, 780), 26, 0))
    assert read_caption(picture, mesh) == read_caption(~picture, mesh) == "Puzzle 12"


@needs_tesseract
def test_each_grid_gets_only_its_own_caption():
    picture = paper(1000, 1050)
    origins = [(60, 100), (540, 100), (60, 600), (540, 600)]
    meshes = [Mesh(draw_calcudoku(picture, 4, 100, origin)) for origin in origins]
    picture = printed(
        picture, ("Easy 21", (60, 55), 28, 0), ("Easy 22", (540, 55), 28, 0), ("Hard 24", (540, 555), 28, 0)
    )
    captions = [read_caption(picture, mesh, [other for other in meshes if other is not mesh]) for mesh in meshes]
    assert captions == ["Easy 21", "Easy 22", "", "Hard 24"]


@needs_tesseract
@pytest.mark.parametrize("labels", ["123456", "ABCDEF"])
def test_edge_labels_are_passed_over(labels):
    row = [(label, (215 + 90 * column, 175), 34, 0) for column, label in enumerate(labels)]
    assert read_caption(*page_with(*row)) == ""
    assert read_caption(*page_with(*row, ("Medium 40", (180, 110), 30, 0))) == "Medium 40"


@needs_tesseract
def test_prose_and_small_print_are_no_caption():
    prose = ("Fill in the grid so that every row and every column holds each digit", (180, 180), 17, 0)
    assert read_caption(*page_with(prose, ("www.example.org", (520, 775), 20, 0))) == ""


@needs_tesseract
def test_tesseract_is_called_once_with_a_time_limit_and_may_fail(monkeypatch):
    calls = []

    def too_slow(*_, timeout, **__):
        calls.append((timeout > 0, os.environ["OMP_THREAD_LIMIT"]))
        raise RuntimeError("Tesseract process timeout")

    monkeypatch.delenv("OMP_THREAD_LIMIT", raising=False)
    monkeypatch.setattr(pytesseract, "image_to_data", too_slow)
    assert read_caption(*page_with(("Easy 1", (180, 150), 30, 0), ("Page 4", (180, 780), 30, 0))) == ""
    assert calls == [(True, "1")]


def test_without_tesseract_there_is_no_caption(monkeypatch):
    monkeypatch.setattr(pytesseract.pytesseract, "tesseract_cmd", "no-such-program")
    assert read_caption(*page_with(("Easy 1", (180, 150), 30, 0))) == ""


def test_a_grid_that_fills_the_picture_has_no_caption():
    picture = paper(541, 541)
    assert read_caption(picture, Mesh(draw_calcudoku(picture, origin=(0, 0)))) == ""
