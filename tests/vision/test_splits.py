"""Givens against entries, by their looks alone."""

import json
import random
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.model import constraint
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
from puzzlelens_vision.recognition.styles import Styles
from puzzlelens_vision.reconcile.clues.parity import are_plates
from puzzlelens_vision.reconcile.questions import RIVAL
from puzzlelens_vision.reconcile.splits import _by_ground, _ways, splits
from training import camera, fonts
from training.palette import Palette
from training.printing import Style, print_puzzle
from training.sheet import DrawnSheet

BOOK = Style.book(fonts.bundled())
SUDOKU = puzzle_from_json(json.loads((Path(__file__).parents[2] / "samples/sudoku.json").read_text()))
OPEN = [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens]
DAMAGES = {
    "grey": lambda picture: cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB),
    "compressed": lambda picture: camera.compress(picture, 30),
    "washed out": lambda picture: camera.compress(cv2.convertScaleAbs(picture, alpha=0.3, beta=140), 80),
}


def board(palette=BOOK.palette, entries=None, puzzle=SUDOKU):
    """`entries` is the colour in which every fourth open cell is filled."""
    ruling = replace(BOOK.ruling, light_colour=palette.tone(0.4), heavy_colour=palette.ink)
    style = replace(BOOK, palette=palette, ruling=ruling, digits=replace(BOOK.digits, colour=palette.ink))
    sheet = DrawnSheet(9, palette.paper, 48, margin=0.6)
    print_puzzle(sheet, puzzle, style, random.Random(0))
    for number, cell in enumerate(OPEN[::4] if entries else ()):
        replace(style.digits, colour=entries).draw(sheet, str(number % 9 + 1), (cell.row, cell.column))
    return sheet


def seen(picture, mesh):
    return Evidence.gather(picture, mesh, BuiltinReader(), rotation=0)


def likeliest_givens(evidence):
    odds = splits(evidence)[0].odds
    return {cell for cell in (*SUDOKU.givens, *OPEN[::4]) if odds[cell] > 0}


@pytest.mark.parametrize(
    ("palette", "entries"),
    [
        (Palette((20, 20, 24), (255, 255, 255)), (175, 175, 175)),
        (Palette((255, 255, 255), (100, 100, 100)), (95, 150, 105)),
    ],
    ids=["grey against white", "pale green against grey"],
)
def test_a_slight_difference_of_ink_parts_the_entries(palette, entries):
    sheet = board(palette, entries)
    assert likeliest_givens(seen(sheet.pixels, sheet.mesh)) == {*SUDOKU.givens}


@pytest.mark.parametrize("damage", DAMAGES)
def test_entries_are_still_told_in_a_picture_that_was_passed_on(damage):
    sheet = board(entries=(40, 100, 220))
    assert likeliest_givens(seen(DAMAGES[damage](sheet.pixels), sheet.mesh)) == {*SUDOKU.givens}


def test_digits_of_one_style_are_all_givens_and_no_other_split_is_near():
    sheet = board()
    best, *others = splits(seen(sheet.pixels, sheet.mesh))
    assert min(best.odds[cell] for cell in SUDOKU.givens) > 5
    assert all(other.cost > 8 for other in others)


def on(grounds, blanks):
    return Styles(None, None, 0, grounds.astype(float), blanks.astype(float), None, False)


def test_digits_on_one_ground_are_of_one_class_and_one_on_a_highlight_is_in_doubt():
    grey, white, blue = (215, 0, 0), (255, 0, 0), (180, 30, -20)
    grounds, blanks = np.array([grey] * 20 + [white] * 10 + [blue]), np.array([white] * 20 + [blue] * 5)
    odds = np.array([3.0] * 19 + [-0.5] + [0.5] + [-3.0] * 9 + [7.0])
    pooled = _by_ground(odds, on(grounds, blanks))
    assert (pooled[:20].min() > 8, pooled[20:30].max() < -8, pooled[30] <= 1) == (True, True, True)


def test_the_ground_says_nothing_where_ink_parts_the_digits():
    white, odds = np.full((30, 3), (255, 0, 0)), np.array([9.0] * 20 + [-9.0] * 10)
    assert _by_ground(odds, on(white, white)).tolist() == odds.tolist()


@pytest.mark.parametrize(("step", "expected"), [(1, True), (2, False)], ids=["every given", "the odd givens"])
def test_discs_under_even_and_odd_digits_alike_are_decoration(step, expected):
    discs = [constraint("odd", [cell]) for cell, digit in SUDOKU.givens.items() if digit in range(1, 10, step)]
    sheet = board(puzzle=SUDOKU.with_clues(discs))
    assert are_plates(seen(sheet.pixels, sheet.mesh), "disc") == expected


def test_a_close_look_in_grey_leaves_a_digit_that_was_seen_in_colour_in_doubt(monkeypatch):
    sheet, cell = board(), next(iter(SUDOKU.givens))
    evidence = seen(sheet.pixels, sheet.mesh)
    evidence.inside("fill")[cell.row, cell.column] = 0, 1, -9
    blank = {"fill": np.array([0, -20, -20]), "digit": np.zeros(9)}
    monkeypatch.setattr("puzzlelens_vision.recognition.evidence.read_large", lambda *_: blank)
    empty, printed, _ = evidence.large("fill")[cell.row, cell.column]
    assert 0 < empty - printed < RIVAL


@pytest.mark.parametrize(("is_photo", "is_sure"), [(False, False), (True, True)])
def test_only_a_screen_hides_the_class_of_one_light_digit(is_photo, is_sure):
    sheet = board()
    shot = camera.frame(camera.Shot(sheet.pixels, (sheet.mesh,)), random.Random(1), 1, 0.6 * is_photo)
    evidence = seen(shot.picture, shot.meshes[0])
    evidence.styles.is_reversed[0] = True
    assert (splits(evidence)[0].odds[min(SUDOKU.givens)] > RIVAL) == is_sure


def test_handwriting_stays_apart_from_bold_givens_that_darken_their_own_ground():
    is_given = np.arange(40) < 30
    signs, grounds = np.where(is_given, 1.0, -1.0), np.where(is_given[:, None], (198.0, 0, 0), (200.0, 0, 0))
    blanks, chromas, is_reversed = np.full((20, 3), (200.0, 0, 0)), np.zeros(40), np.zeros(40, bool)
    styles = Styles(4 * np.outer(signs, signs), 3 * signs, 8, grounds, blanks, chromas, is_reversed)
    odds, _ = min(_ways(styles, 8 * signs, is_photo=True), key=lambda way: way[1])
    assert (odds > 0).tolist() == is_given.tolist()
