"""A puzzle's number and grade, from its caption, the page's head or the section's title."""

import io

import pytest
from reportlab.pdfgen.canvas import Canvas

from puzzlelens_vision import loading
from puzzlelens_vision.loading.files import Encoded
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.numbering import first_grade, number_in
from puzzlelens_vision.text.surroundings import Facts, Surroundings

SIDE = 120  # points
PLACES = [(left, top) for top in (90, 250) for left in (60, 240)]


@pytest.mark.parametrize(
    ("line", "number", "grade"),
    [
        ("Sudoku #12", "12", ""),
        ("Super fiendish No 9,598", "9,598", "Super fiendish"),
        ("Puzzle 7 - Very Easy", "7", "Very Easy"),
        ("N°31 (moyen)", "31", "moyen"),
        ("84 Medium", "84", "Medium"),
        ("B4. Arrow Sudoku", "B4", ""),
        ("Sudoku 9x9 - 15 - Normal", "15", "Normal"),
        ("Level 3 Sudoku 21", "21", "Level 3"),
        ("Difficulty: Spicy", "", "Spicy"),
        ("Tough 58, 20 minutes", "58", "Tough"),
        ("Hard Sudoku by A. Setter, Volume 2, Book 14", "", "Hard"),
        ("Saturday, 3 April 2021", "", ""),
        ("200 Easy to Hard Puzzles", "", ""),
        ("Search 9 Sudoku", "", ""),
        ("The Great Big Book of Grids 2024", "", ""),
        ("Page 12", "", ""),
        ("Normal rules", "", ""),
    ],
)
def test_what_a_line_says(line, number, grade):
    assert (number_in(line), first_grade([line])) == (number, grade)


def facts_on(*pages, places=PLACES):
    """Of the grids on the last page. Each page is a list of (text, left, baseline from the top, font size)."""
    data = io.BytesIO()
    canvas = Canvas(data, (432, 432))
    for texts in pages:
        for text, left, baseline, size in texts:
            canvas.setFont("Helvetica", size)
            canvas.drawString(left, 432 - baseline, text)
        canvas.showPage()
    canvas.save()
    page, scale = loading.load(Encoded("PDF", data.getvalue()), "book", len(pages) - 1), 1200 / 432
    outlines = [[(x, y), (x + SIDE, y), (x + SIDE, y + SIDE), (x, y + SIDE)] for x, y in places]
    text = Surroundings(page, [Mesh.from_corners(each, 9).scaled(scale) for each in outlines], skip=range(4))
    return [text.facts(index) for index in range(len(places))]


def captions(pattern, offset=-6):
    return [(pattern.format(number), left, top + offset, 9) for number, (left, top) in enumerate(PLACES, 1)]


@pytest.mark.parametrize("pattern", ["Puzzle {}", "{}"])
@pytest.mark.parametrize("offset", [-18, SIDE + 22])
def test_numbers_midway_between_grids_go_to_the_side_that_the_page_uses(pattern, offset):
    head = [("Hard Sudoku", 60, 30, 14), ("17", 380, 30, 9)]
    assert [facts[1:3] for facts in facts_on(head + captions(pattern, offset))] == [(n, "Hard") for n in "1234"]


def test_a_page_number_is_no_puzzles():
    assert {facts.number for facts in facts_on([("Sudoku", 60, 50, 14), ("17", 380, 50, 9), ("17", 120, 415, 9)])} == {
        ""
    }


def test_a_title_that_shares_its_line_with_the_running_head():
    texts = [("Sudoku #3", 60, 80, 16), ("Evil Sudoku Puzzles by Somebody, Volume 1, Book 9", 180, 80, 7)]
    assert facts_on(texts, places=PLACES[:1]) == [Facts("Sudoku #3", "3", "Evil")]


def test_a_numbered_title_is_preferred_to_the_head_of_the_page():
    texts = [("Sudoku", 60, 60, 15), ("1", 380, 60, 9), ("2  Quiet Bay 41", 60, 84, 9)]
    assert facts_on(texts, places=PLACES[:1]) == [Facts("Quiet Bay 41", "2")]


@pytest.mark.parametrize(
    ("earlier", "pattern", "grade"),
    [
        (["Part 1: Easy", "Puzzle 9", "Medium Puzzles", "Puzzle 0"], "Puzzle {}", "Medium"),
        (["Medium Puzzles", "Answers on page 40"], "Puzzle {}", "Medium"),
        (["Medium Puzzles"], "Solution {}", ""),
        (["Medium Puzzles", "Answers"], "#{}", ""),
        (["Medium Solutions", "Solution 9"], "Solution {}", "Medium"),
        (["From Easy to Hard"], "Puzzle {}", ""),
        (["Hard Puzzles", "Puzzle 9 - Easy"], "Puzzle {}", ""),
    ],
)
def test_the_grade_of_a_section_holds_until_the_next(earlier, pattern, grade):
    pages = [[(title, 60, 60, 14)] for title in earlier]
    assert {facts.printed_grade for facts in facts_on(*pages, captions(pattern))} == {grade}
