"""Pages as people have them: PDFs with text, forms and annotations, and pictures that were saved oddly."""

import io
import os
import shutil
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps
from reportlab.lib.colors import lightgrey
from reportlab.pdfgen.canvas import Canvas

import puzzlelens
from puzzlelens import Cell, Grid, Puzzle, inputs, pages
from puzzlelens.options import Options
from puzzlelens_solver import formats
from puzzlelens_solver.generator import generate
from puzzlelens_vision import drafting
from puzzlelens_vision.recognition import networks

SAMPLES = Path(__file__).parents[2] / "samples"
SIDE, LEFT, TOP = 40, 120, 640  # points
KNIGHT = "Cells that are a knight's move apart must not contain the same digit."
needs_tesseract = pytest.mark.skipif(
    not shutil.which("tesseract") and "CI" not in os.environ, reason="Tesseract is not installed"
)


@pytest.fixture(scope="module")
def knights():
    """A 6×6 that has one solution under the anti-knight rule, and several without it."""
    (puzzle,) = puzzlelens.generate(size=6, with_="anti-knight", seed=1)
    assert only(Puzzle(Grid.sudoku(6, puzzle.box), puzzle.givens)).status == "many-solutions"
    return puzzle


@pytest.fixture(scope="module")
def plain():
    return only(SAMPLES / "sudoku.json")


def only(source, **options):
    (page,) = puzzlelens.solve(source, **options)
    (result,) = page.puzzles
    return result


def corner(cell):
    return LEFT + SIDE * cell.column, TOP - SIDE * (cell.row + 1)


def document(puzzle, title="", rules="", *, has_givens=True, extra=None):
    data = io.BytesIO()
    page = Canvas(data, (595, 842))
    for at in range(puzzle.size + 1):
        page.setLineWidth(0.6 if at % puzzle.box[0] else 2.2)
        page.line(LEFT, TOP - SIDE * at, LEFT + SIDE * puzzle.size, TOP - SIDE * at)
        page.setLineWidth(0.6 if at % puzzle.box[1] else 2.2)
        page.line(LEFT + SIDE * at, TOP, LEFT + SIDE * at, TOP - SIDE * puzzle.size)
    page.setFont("Helvetica", 26)
    for cell, digit in puzzle.givens.items() if has_givens else ():
        page.drawCentredString(corner(cell)[0] + SIDE / 2, corner(cell)[1] + 11, str(digit))
    page.setFont("Helvetica-Bold", 18)
    page.drawString(LEFT, TOP + 50, title)
    page.setFont("Helvetica", 11)
    page.drawString(LEFT, TOP + 25, rules)
    if extra:
        extra(page)
    page.save()
    return data.getvalue()


def photographed(pdf):
    return (
        pypdfium2.PdfDocument(pdf)[0]
        .render(2)
        .to_pil()
        .crop((150, 230, 1150, 1150))
        .rotate(3, Image.BICUBIC, fillcolor="white")
    )


def test_a_rule_in_a_pdfs_text_is_applied_and_kept(knights):
    result = only(document(knights, "Gallop", KNIGHT), captions=True)
    assert (result.status, result.puzzle, result.caption, result.rule_text) == ("solved", knights, "Gallop", KNIGHT)
    assert "text beside the grid" in result.notes[0]


@pytest.mark.parametrize(
    "kinds",
    [
        [("calcudoku", 6, 6, ()), ("arrow", 9, 7, ())],  # the footer has the rules of both
        [("sudoku", 9, 100, "anti-knight"), ("sudoku", 6, 2, ())],  # the rule stands just over the second one's title
        [("arrow", 9, 23, ()), ("arrow", 9, 27, ())],  # heads stop short of digits, and look like signs
    ],
)
def test_our_own_booklet_reads_back(kinds):
    puzzles = [generate(kind, size, seed=seed, types=types) for kind, size, seed, types in kinds]
    (page,) = puzzlelens.solve(formats.write([formats.Record(puzzle, "Easy") for puzzle in puzzles], "pdf").data)
    assert [(result.status, result.puzzle) for result in page.puzzles] == [("solved", puzzle) for puzzle in puzzles]


def test_text_that_is_covered_is_not_read(knights):
    def cover(page):
        page.setFillGray(1)
        page.rect(0, TOP + 10, 595, 100, stroke=0, fill=1)

    result = only(document(knights, "Liar Sudoku", extra=cover), captions=True)
    assert (result.status, result.caption) == ("review", "")
    assert (result.doubts[0].cause, result.doubts[0].rule) == ("guessed-rule", "anti-knight")


def test_a_title_of_another_variant_keeps_the_givens_aside(plain):
    result = only(document(plain.puzzle, "Liar Sudoku"))
    assert (result.status, result.puzzle, result.solution, result.partial) == ("unsupported", None, None, plain.puzzle)


def test_the_rules_option_serves_pictures_and_typed_puzzles(knights):
    for source in document(knights), Puzzle(Grid.sudoku(6, knights.box), knights.givens):
        result = only(source, rules="anti-knight")
        assert (result.status, result.puzzle) == ("solved", knights)


@needs_tesseract
def test_a_photos_text_is_read_where_the_grid_alone_does_not_solve(knights):
    result = only(photographed(document(knights, "Gallop", KNIGHT)))
    assert (result.status, result.puzzle) == ("solved", knights)


def test_a_photo_that_solves_under_a_plain_title_is_spared_the_reading_of_its_prose(plain, monkeypatch):
    monkeypatch.setattr("puzzlelens_vision.text.ocr.read_phrases", lambda *_: pytest.fail("The whole page was read"))
    assert only(photographed(document(plain.puzzle, "Easy 4"))).status == "solved"


@needs_tesseract
def test_a_photos_title_is_read_though_the_grid_solves_without_it(plain):
    result = only(photographed(document(plain.puzzle, "Anti-Knight Sudoku")))
    assert (result.status, result.puzzle) == ("no-solution", plain.puzzle.with_rules("anti-knight"))


def reprinted(puzzle, texts, font="Helvetica"):
    """The puzzle's page, with these texts in place of some givens, or in empty cells."""

    def add(page):
        page.setFont(font, 26)
        for cell, text in texts.items():
            page.drawCentredString(corner(cell)[0] + SIDE / 2, corner(cell)[1] + 11, str(text))

    givens = {cell: digit for cell, digit in puzzle.givens.items() if cell not in texts}
    return document(Puzzle(puzzle.grid, givens), extra=add)


@pytest.mark.parametrize(("text", "font"), [("B", "Helvetica"), ("0", "Times-Roman")])
def test_a_character_that_is_no_digit_of_the_grid_is_a_misprint(plain, text, font):
    cell = next(cell for cell, digit in plain.puzzle.givens.items() if digit == 8)
    result = only(reprinted(plain.puzzle, {cell: text}, font))
    assert (result.status, [(doubt.cause, doubt.cells) for doubt in result.doubts]) == (
        "review",
        [("misprint", (cell,))],
    )


def test_digits_on_which_text_and_pixels_agree_are_read_by_one_network(plain, monkeypatch):
    used, load = set(), networks._load
    monkeypatch.setattr(networks, "_load", lambda name: used.add(name) or load(name))
    assert only(document(plain.puzzle, "Easy 1")).puzzle == plain.puzzle
    assert used == {"cells"}


def test_digits_from_zero_are_the_grids_symbols(plain):
    result = only(reprinted(plain.puzzle, {cell: digit - 1 for cell, digit in plain.puzzle.givens.items()}))
    assert (result.status, result.puzzle.symbols, result.puzzle.givens) == ("solved", "012345678", plain.puzzle.givens)


def test_a_grid_of_hints_is_no_puzzle(plain):
    empty = [cell for cell in plain.puzzle.cells if cell not in plain.puzzle.givens]
    result = only(reprinted(Puzzle(plain.puzzle.grid), {cell: number for number, cell in enumerate(empty, 1)}))
    assert (result.status, [doubt.cause for doubt in result.doubts]) == ("unsupported", ["not-a-puzzle"])


def test_a_spare_digit_in_another_font_may_be_the_players(plain):
    cell = next(cell for cell in plain.puzzle.cells if cell not in plain.puzzle.givens)
    result = only(reprinted(plain.puzzle, {cell: plain.solution[cell.row][cell.column]}, "Courier"))
    assert (result.status, result.doubts[0].cause, result.doubts[0].cells) == ("review", "given-or-entry", (cell,))


def fields(digits, fill=None, **style):
    def add(page):
        for name, text in digits.items():
            x, y = corner(Cell(name))
            size = {"width": SIDE - 12, "height": SIDE - 4, "fontSize": 26, "borderWidth": 0}
            page.acroForm.textfield(name=name, value=str(text), x=x + 10, y=y + 2, fillColor=fill, **size, **style)

    return add


def test_the_empty_fields_of_a_form_are_no_even_cells(plain):
    blanks = dict.fromkeys([cell for cell in plain.puzzle.cells if cell not in plain.puzzle.givens][::3], "")
    result = only(document(plain.puzzle, extra=fields(blanks, fill=lightgrey)))
    assert (result.status, result.puzzle, dict(result.entries)) == ("solved", plain.puzzle, {})


def annotations(digits):
    def add(page):
        for name, text in digits.items():
            x, y = corner(Cell(name))
            page.freeTextAnnotation(str(text), "/Helv 24 Tf 0 g", Rect=(x + 8, y + 4, x + SIDE - 4, y + SIDE - 4))

    return add


@pytest.mark.parametrize("typed", [fields, annotations])
def test_digits_typed_onto_a_pdf_are_the_players(plain, typed):
    first, second = [cell for cell in plain.puzzle.cells if cell not in plain.puzzle.givens][:2]
    wrong = plain.solution[first.row][first.column] % 9 + 1
    result = only(document(plain.puzzle, extra=typed({first: wrong, second: "3 5"})))
    assert (result.status, result.puzzle) == ("solved", plain.puzzle)
    assert (dict(result.entries), dict(result.candidates)) == ({first: wrong}, {second: (3, 5)})


@pytest.mark.parametrize("flags", ["", "readOnly"])
def test_a_puzzle_that_is_all_form_fields_is_read(plain, flags):
    result = only(document(plain.puzzle, has_givens=False, extra=fields(plain.puzzle.givens, fieldFlags=flags)))
    assert (result.status, result.puzzle, dict(result.entries)) == ("solved", plain.puzzle, {})


@pytest.mark.parametrize("kind", ["sudoku", "calcudoku", "arrow"])
def test_a_mirrored_photo_is_read_and_said_to_be_so(kind):
    result = only(ImageOps.mirror(Image.open(SAMPLES / f"{kind}.jpg")))
    assert (result.status, result.puzzle) == ("solved", only(SAMPLES / f"{kind}.json").puzzle)
    assert result.notes == (drafting.MIRRORED,)


def test_a_stated_rotation_is_kept_when_the_mirror_image_is_tried(plain):
    sideways = ImageOps.mirror(Image.open(SAMPLES / "sudoku.jpg")).transpose(Image.Transpose.ROTATE_90)
    assert only(sideways, rotate=90).puzzle == plain.puzzle
    assert [result for result in puzzlelens.solve(sideways, rotate=270)[0].puzzles if not result.needs_a_look] == []


@pytest.mark.parametrize("format", ["TIFF", "PNG", "JPEG"])
def test_pixels_that_are_not_square_are_stretched(format):
    data = io.BytesIO()
    Image.new("L", (200, 49), "white").save(data, format, dpi=(204, 98))
    assert inputs.split(data.getvalue())[0].load().pixels.shape == (102, 200, 3)


@pytest.mark.parametrize(("ink", "ground"), [(255, 0), (20, 255)])
def test_ink_on_transparency_stands_out(ink, ground):
    pixels = np.zeros((60, 60, 4), np.uint8)
    pixels[30] = (ink, ink, ink, 255)
    loaded = inputs.split(Image.fromarray(pixels))[0].load().pixels
    assert (loaded[30, 30, 0], loaded[5, 5, 0]) == (ink, ground)


@pytest.mark.parametrize(("zoom", "reduction"), [(3.0, 2), (1.0, 1)])
def test_a_large_photo_is_decoded_in_full_only_for_small_cells(plain, zoom, reduction):
    photo, desk, data = Image.open(SAMPLES / "sudoku.jpg"), Image.new("RGB", (3000, 3600), "grey"), io.BytesIO()
    desk.paste(photo.resize([round(side * zoom) for side in photo.size]))
    desk.save(data, "JPEG")
    page, picture = pages.solve_sheet_with_picture(inputs.split(data.getvalue())[0], Options())
    assert (picture.reduction, page.puzzles[0].puzzle) == (reduction, plain.puzzle)
    assert np.abs(np.subtract(page.puzzles[0].corners, np.multiply(only(photo).corners, zoom))).max() < 8


def test_a_grid_that_is_too_large_is_reported_beside_a_puzzle(plain):
    def giant(page):
        page.setFont("Helvetica", 8)
        for at in range(21):
            page.setLineWidth(0.5 if at % 4 else 1.5)
            page.line(LEFT, 20 + 12 * at, LEFT + 240, 20 + 12 * at)
            page.setLineWidth(0.5 if at % 5 else 1.5)
            page.line(LEFT + 12 * at, 20, LEFT + 12 * at, 260)
        for index in range(0, 400, 3):
            page.drawCentredString(LEFT + 6 + 12 * (index % 20), 23 + 12 * (index // 20), str(index % 19 + 1))

    (page,) = puzzlelens.solve(document(plain.puzzle, extra=giant))
    assert [result.status for result in page.puzzles] == ["solved", "unsupported"]
    assert page.puzzles[1].doubts[0].cause == "unknown-grid"
    assert np.abs(np.subtract(page.puzzles[1].corners[0], np.multiply((LEFT, 842 - 260), 200 / 72))).max() < 8
