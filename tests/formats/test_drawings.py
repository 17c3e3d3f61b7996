from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pypdfium2
import pytest

import puzzlelens
from puzzlelens_solver import formats
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.drawing import layout, svg
from puzzlelens_solver.formats import Record
from puzzlelens_solver.model import Arrow, Grid, Puzzle
from puzzlelens_solver.shapes import COLOURS, Ring
from random_records import SMALL, any_calcudoku, any_sudoku, any_variant, arrow_sudoku, records

ANSWER = ((1, 2, 3), (2, 3, 1), (3, 1, 2))
MARKS = ["1−", "3÷", "6×", "3", "2"]


def texts_of(document):
    return [element.text for element in ElementTree.fromstring(document).iterfind(".//{*}text")]


def pages_of(given):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(formats.write(given, "pdf").data)]


def test_heavy_lines_run_between_cages_and_nowhere_else():
    walls = [shape.points for shape in layout.shapes(SMALL) if shape.role == "wall"]

    def is_wall(x, y):
        steps = (sorted(step) for points in walls for step in pairwise(points))
        return any(x0 <= x <= x1 and y0 <= y <= y1 for (x0, y0), (x1, y1) in steps)

    assert [[is_wall(x, row + 0.5) for x in (1, 2)] for row in range(3)] == [[False, True], [True, True], [False, True]]
    assert [[is_wall(column + 0.5, y) for y in (1, 2)] for column in range(3)] == [[1, 0], [1, 1], [0, 1]]


def test_a_pill_is_one_ring_however_many_lines_leave_it():
    pill = ("r1c1", "r1c2")
    puzzle = Puzzle(Grid.sudoku(4), clues=(Arrow(pill, ("r2c1",)), Arrow(pill, ("r1c3", "r1c4"))))
    (ring,) = [shape for shape in layout.shapes(puzzle) if isinstance(shape, Ring)]
    assert (ring.first, ring.last) == ((0.5, 0.5), (1.5, 0.5))


def test_svg_shows_marks_then_entries_or_the_solution():
    assert texts_of(svg.draw(SMALL)) == MARKS
    assert texts_of(svg.draw(SMALL, entries={"r1c1": 3})) == [*MARKS, "3"]
    assert texts_of(svg.draw(SMALL, ANSWER, {"r1c1": 3})) == [*MARKS, *"123231312"]
    assert svg.draw(SMALL, highlight=["r1c1", "r2c2"]).count(COLOURS["highlight"]) == 2


def test_a_rule_that_nothing_draws_is_printed_by_its_own_grid_alone():
    plain = Record(Puzzle(Grid.sudoku(4)), "Plain")
    knights = Record(plain.puzzle.with_rules("anti-knight"), "Knights")
    (page,) = pages_of([knights, plain])
    assert page.count("knight's move") == 1
    assert page.index("Knights") < page.index("knight's move") < page.index("Plain")
    assert "knight's move" in " ".join(texts_of(formats.write([knights], "svg").data))
    assert "In my own words" in pages_of([replace(plain, rule_text="In my own words")])[0]


def test_every_shape_of_every_clue_is_painted():
    for record in records(0, any_variant, count=12):
        under, over = record.puzzle.shapes()
        assert {*under, *over} <= set(layout.shapes(record.puzzle))
        paper = any(record.puzzle.margins)
        assert len(ElementTree.fromstring(svg.draw(record.puzzle))) == len(layout.shapes(record.puzzle)) + paper


def test_outside_clues_get_a_margin_and_their_rule_stands_by_the_grid():
    grid = Grid(4)
    clues = (constraint("skyscraper", grid.columns[1], 2), constraint("sandwich", grid.rows[0][::-1], 0))
    puzzle = Puzzle(grid, clues=clues)
    assert ElementTree.fromstring(svg.draw(puzzle)).get("viewBox") == "-3 -63 306 306"
    (page,) = pages_of([Record(puzzle)])
    assert "the sandwich sum 0 right of row 1" in " ".join(page.split())


def test_a_samurai_has_lines_only_where_it_has_cells():
    puzzle = Puzzle(Grid.samurai(4), {"r8c8": 4})
    lines = [shape.points for shape in layout.shapes(puzzle) if shape.role == "grid"]
    assert (len(lines), ((5, 4), (5, 8)) in lines, layout.bounds(puzzle)) == (30, True, (0, 0, 8, 8))


def test_digits_are_drawn_as_the_print_has_them():
    givens, candidates = {"r1c1": 1, "r12c12": 12}, {"r1c2": [11]}
    assert texts_of(svg.draw(Puzzle(Grid.sudoku(12), givens), candidates=candidates)) == ["1", "12", "11"]
    assert texts_of(svg.draw(Puzzle(Grid.sudoku(12, symbols="0123456789AB"), givens), candidates=candidates)) == [
        *"0BA"
    ]


def test_the_title_in_our_pdf_reads_back():
    (page,) = puzzlelens.read(formats.write([Record(SMALL, "Quiet Waters 17")], "pdf").data)
    assert [result.caption for result in page.puzzles] == ["Quiet Waters 17"]


def test_a_title_that_repeats_gets_a_number():
    (page,) = pages_of([Record(SMALL, "Easy")] * 2)
    assert (page.count("Easy"), page.count("2 Easy")) == (2, 1)


def test_candidates_are_drawn_until_the_cell_is_filled():
    assert texts_of(svg.draw(SMALL, entries={"r1c1": 3}, candidates={"r1c1": [1], "r1c2": [1, 2]})) == [*MARKS, *"312"]


def test_a_title_stays_text_in_svg_and_the_answer_stays_out():
    title = '</text><script>alert("&")</script>'
    document = formats.write([Record(SMALL, f"{title}\x00\ud800", solution=ANSWER)], "svg").data
    assert texts_of(document) == [title, *MARKS]


def test_many_puzzles_make_one_svg():
    given = records(0, any_calcudoku, any_sudoku, arrow_sudoku, count=7)
    assert len(ElementTree.fromstring(formats.write(given, "svg").data).findall("{*}g")) == 7


def test_the_pdf_prints_true_signs_and_has_answer_pages_only_for_solutions():
    (page,) = pages_of([Record(SMALL, "Łódź 数 1")])
    assert all(mark in page for mark in MARKS)
    assert "Łódz ? 1" in page
    puzzles, answers = pages_of([Record(SMALL, "Kept back"), Record(SMALL, "Shown", solution=ANSWER)])
    assert "Kept back" in puzzles
    assert [words in answers for words in ("Answers", "Shown", "Kept back")] == [True, True, False]


@pytest.mark.parametrize(("count", "pages"), [(0, 1), (1, 1), (2, 1), (7, 4)])
def test_a_booklet_has_two_large_puzzles_a_page_and_is_the_same_each_time(count, pages):
    given = [replace(record, solution=None, title="x" * 999) for record in records(0, arrow_sudoku, count=count)]
    assert len(pages_of(given)) == pages
    assert formats.write(given, "pdf") == formats.write(given, "pdf")
