import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from drawn_grids import draw_calcudoku, paper, spoil, turn
from puzzlelens_vision.loading import Loaded
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text import captions, ocr
from puzzlelens_vision.text.phrases import Phrase
from puzzlelens_vision.text.surroundings import Facts, Surroundings


def facts_of(picture, *meshes):
    text = Surroundings(Loaded(picture), meshes)
    return [text.facts(index) for index in range(len(meshes))]


def read_caption(picture, mesh):
    (facts,) = facts_of(picture, mesh)
    assert not facts.text_error
    return facts.caption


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


@pytest.mark.parametrize("degrees", [0, 12, 185])
def test_a_number_in_white_on_a_black_block_in_a_dim_photo(degrees):
    picture, mesh = page_with(("Difficult", (440, 130), 44, 0))
    picture[120:190, 630:720] = 0
    picture, points = turn(printed(picture, ("97", (648, 128), 46, 255)), mesh.points, degrees, slant=0.15)
    assert read_caption(spoil(picture, blur=0.8, noise=2), Mesh(points)) == "Difficult 97"


def test_a_caption_below_and_one_in_a_dark_theme():
    picture, mesh = page_with(("Puzzle 12", (380, 780), 26, 0))
    assert read_caption(picture, mesh) == read_caption(~picture, mesh) == "Puzzle 12"


def test_each_grid_gets_only_its_own_caption_from_one_call(monkeypatch):
    picture, calls, run = paper(1000, 1150), [], subprocess.run
    origins = [(60, 100), (540, 100), (60, 600), (540, 600)]
    meshes = [Mesh(draw_calcudoku(picture, 4, 100, origin)) for origin in origins]
    titles = {"Easy 21": (60, 55), "Easy 22": (540, 55), "Hard 24": (540, 555), "Kakuro 25": (60, 1020)}
    monkeypatch.setattr(subprocess, "run", lambda *command, **how: calls.append(command) or run(*command, **how))
    found = facts_of(printed(picture, *((title, place, 28, 0) for title, place in titles.items())), *meshes)
    assert [facts.caption for facts in found] == ["Easy 21", "Easy 22", "", "Hard 24"]
    assert (found[3], len(calls)) == (Facts("Hard 24", "24", "Hard"), 1)


@pytest.mark.parametrize("labels", ["123456", "ABCDEF"])
def test_edge_labels_are_passed_over(labels):
    row = [(label, (215 + 90 * column, 175), 34, 0) for column, label in enumerate(labels)]
    assert read_caption(*page_with(*row)) == ""
    assert read_caption(*page_with(*row, ("Medium 40", (180, 110), 30, 0))) == "Medium 40"


def test_prose_small_print_and_buttons_are_no_caption():
    prose = ("Fill in the grid so that every row and every column holds each digit", (180, 180), 17, 0)
    buttons = ("New Game   Undo", (180, 110), 30, 0)
    assert read_caption(*page_with(buttons, prose, ("www.example.org", (520, 775), 20, 0))) == ""


def test_a_stamp_in_a_scans_own_text_does_not_hide_its_title():
    picture, mesh = page_with(("Liar Sudoku", (180, 150), 36, 0), ("Withdrawn", (180, 80), 20, 0))
    stamp = Phrase("Withdrawn", ((178, 80), (290, 80), (290, 106), (178, 106)))
    assert Surroundings(Loaded(picture, phrases=(stamp,)), [mesh]).passage(0).title == "Liar Sudoku"


def test_the_caption_of_grids_that_overlap_in_an_oblong():
    picture, mesh = page_with(("Twins 5", (180, 150), 30, 0))
    assert read_caption(picture, Mesh(mesh.points[:5])) == "Twins 5"


def test_an_outside_clue_is_no_puzzles_number():
    picture, mesh = page_with(("20", (300, 175), 34, 0))
    text = Surroundings(Loaded(picture), [mesh])
    assert (text.facts(0).number, text.facts(0, has_outside_clues=True)) == ("20", Facts())


def test_a_title_is_parted_from_the_running_head():
    page = page_with(("Sudoku #7", (180, 150), 44, 0), ("Evil puzzles, Book 3", (540, 172), 18, 0))
    assert facts_of(*page) == [Facts("Sudoku #7", "7", "Evil")]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "is not installed; install it"),
        ("exit 1", "failed;"),
        ("echo nonsense", "failed;"),
        ("exec sleep 9", "took"),
    ],
)
def test_what_is_wrong_with_tesseract_is_said_with_its_remedy(script, cause, monkeypatch, tmp_path):
    program = tmp_path / "tesseract"
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    monkeypatch.setattr(ocr, "PROGRAM", str(program))
    monkeypatch.setattr(ocr, "TIME_LIMIT", 0.1 if cause == "took" else 20)
    (facts,) = facts_of(*page_with(("Easy 1", (180, 150), 30, 0)))
    assert (facts.caption, facts.text_error) == ("", ocr.tesseract_error())
    assert f"because Tesseract {cause}" in facts.text_error
    assert facts_of(*page_with()) == [Facts()]  # there was nothing to miss


def test_a_fault_in_a_caption_is_reported_and_not_raised(monkeypatch):
    monkeypatch.setattr(captions, "_ink", lambda *_: 1 / 0)
    assert "(ZeroDivisionError)" in facts_of(*page_with(("Easy 1", (180, 150), 30, 0)))[0].text_error


def test_a_thin_slanting_bar_is_no_block_of_print():
    picture, mesh = page_with(("Easy 1", (180, 170), 30, 0))
    page = Image.fromarray(picture)
    ImageDraw.Draw(page).line((500, 80, 560, 140), "black", 5)
    assert read_caption(np.array(page), mesh) == "Easy 1"


def test_a_grid_that_fills_the_picture_has_no_caption():
    picture = paper(541, 541)
    assert read_caption(picture, Mesh(draw_calcudoku(picture, origin=(0, 0)))) == ""
