import cv2
import numpy as np
import pytest

from drawn_grids import draw_regions, draw_sudoku, paper, write
from puzzlelens_vision.advice import why_no_grid


def sudoku():
    picture = paper()
    draw_sudoku(picture)
    return picture


def crossword():
    picture = paper()
    draw_regions(picture, np.zeros((13, 13)), 40, (90, 90))
    return picture


def far_away():
    picture = paper()
    draw_regions(picture, np.zeros((9, 9)), 11, (300, 300), frame=1, light_ink=0)
    return picture


CAUSES = {
    "too small (60×50 pixels)": lambda: cv2.resize(sudoku(), (60, 50), interpolation=cv2.INTER_AREA),
    "too small to read": far_away,
    "too dark": lambda: sudoku() // 20,
    "blank": paper,
    "blurred": lambda: cv2.GaussianBlur(sudoku(), (0, 0), 20),
    "cut off": lambda: sudoku()[:230],
    "too large": crossword,
}


@pytest.mark.parametrize("cause", CAUSES)
def test_a_measurable_cause_is_named_in_one_sentence(cause):
    sentence = why_no_grid(CAUSES[cause]()).message
    assert sentence.startswith("No puzzle grid was found: ")
    assert cause in sentence
    assert sentence.index(".") == len(sentence) - 1


def test_a_good_picture_of_something_else_gets_no_advice():
    picture = paper()
    for y in range(60, 660, 40):
        write(picture, "A page of plain prose.", (40, y), 22)
    assert why_no_grid(picture).cause == "no-grid"


def test_a_dark_cover_is_a_poor_picture_only_if_it_is_a_picture():
    causes = [why_no_grid(paper() // 20, is_drawn).cause for is_drawn in (False, True)]
    assert causes == ["poor-picture", "no-grid"]
