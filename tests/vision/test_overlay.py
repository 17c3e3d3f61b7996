"""What is drawn lands in the right cells, in colours that stand apart, and nowhere else."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

import puzzlelens
from app_puzzles import ARROW, CALCUDOKU, FOUR_ANSWER, KEEN_ANSWER, SUDOKU
from puzzlelens import Candidate, Cell, Doubt, Grid, Hint, Puzzle, Result, Step, overlays
from puzzlelens.cli.overlay_files import SUFFIXES
from puzzlelens_solver.clues import CONSTRAINTS
from puzzlelens_solver.logic.steps import Subject
from puzzlelens_solver.model import Digits, Notes
from puzzlelens_vision.loading import Loaded
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.overlay import answers, clues, lettering
from puzzlelens_vision.overlay.canvas import Canvas
from puzzlelens_vision.overlay.hints import draw_hint
from variant_examples import EVERY_TYPE, variant

CELL = 60


def bent(size):
    """A grid in perspective whose middle sags by half a cell, as at a book's spine."""
    points = Mesh.from_corners([(60, 50), (520, 80), (560, 500), (30, 470)], size).points.copy()
    points[..., 1] += 230 / size * np.sin(np.linspace(0, np.pi, size + 1))
    return Mesh(points)


def paper(level=255):
    return np.full((620, 600, 3), level, np.uint8)


def changed(picture, mesh, level=255):
    """Where there is ink, straightened: shape (rows, CELL, columns, CELL)."""
    ink = np.abs(mesh.sample(picture, CELL).astype(int) - level).max(axis=-1) > 60
    return ink.reshape(mesh.size, CELL, mesh.size, CELL)


def cells_of(ink):
    return {Cell.at(row, column) for row, column in np.argwhere(ink[:, 8:-8, :, 8:-8].any(axis=(1, 3))).tolist()}


def drawn(puzzle, solution, picture=None, entries=None):
    canvas = Canvas(paper() if picture is None else picture, bent(puzzle.size))
    answers.draw_answer(canvas, puzzle, Result("solved", puzzle, solution).answer, entries or {})
    return canvas


def test_each_open_cell_gets_its_own_digit_through_the_bend():
    canvas = drawn(SUDOKU, FOUR_ANSWER)
    ink = changed(canvas.picture, canvas.mesh)
    assert cells_of(ink) == set(SUDOKU.cells) - set(SUDOKU.givens)
    flat = Canvas(paper(), Mesh.from_corners([(50, 50), (550, 50), (550, 550), (50, 550)], 4))
    for digit, cell in enumerate(SUDOKU.houses[0], 1):
        answers.draw_digit(flat, SUDOKU, cell, digit, (0, 0, 0))
    models = changed(flat.picture, flat.mesh)[0, 8:-8, :, 8:-8]
    for cell in cells_of(ink):
        unlike = (models != ink[cell.row, 8:-8, cell.column, None, 8:-8]).mean(axis=(0, 2))
        assert unlike.argmin() + 1 == FOUR_ANSWER[cell.row][cell.column]
        assert unlike.min() < 0.04


def test_the_marks_stay_clear_and_edges_are_smooth():
    canvas = drawn(CALCUDOKU, KEEN_ANSWER)
    ink = changed(canvas.picture, canvas.mesh)
    assert len(cells_of(ink)) == 9
    assert not ink[:, : CELL * 2 // 5].any()
    assert len(np.unique(canvas.picture[..., 0])) > 8


def test_a_large_printed_number_is_not_written_over():
    canvas = Canvas(paper(), bent(3))
    canvas.text("3", (1.5, 1.5), 0.5, (0, 0, 0))
    before = canvas.picture.copy()
    after = drawn(CALCUDOKU, KEEN_ANSWER, canvas.picture).picture
    assert set(CALCUDOKU.cells) - cells_of(changed(cv2.absdiff(before, after), canvas.mesh, 0)) == {"r2c2"}


def test_notes_stay_legible_beside_a_small_answer():
    canvas = Canvas(paper(), bent(4))
    for digit, place in zip("123", [(1.22, 0.22), (1.5, 0.5), (1.78, 0.78)], strict=True):
        canvas.text(digit, place, 0.2, (0, 0, 0))
    result = Result("solved", SUDOKU, FOUR_ANSWER, mesh=bent(4).points.tolist(), candidates=Notes({"r1c2": (1, 2, 3)}))
    after = overlays.draw_answers(Loaded(canvas.picture), [result])
    is_note = canvas.picture.max(axis=-1) < 100
    assert (after[is_note] == canvas.picture[is_note]).all()
    assert "r1c2" in cells_of(changed(cv2.absdiff(after, canvas.picture), bent(4), 0))


@pytest.mark.parametrize(
    ("status", "unclear", "is_struck"),
    [("solved", (), True), ("solved", ("r1c3",), False), ("review", (), False), ("many-solutions", (), False)],
)
def test_an_entry_is_struck_out_only_if_it_is_certainly_wrong(status, unclear, is_struck):
    result = Result(status, SUDOKU, FOUR_ANSWER, entries=Digits({"r1c3": 1}), mesh=bent(4).points.tolist())
    picture = overlays.draw_answers(Loaded(paper()), [replace(result, unclear=tuple(map(Cell, unclear)))])
    assert (picture == Canvas(paper(), bent(4)).palette.wrong).all(axis=-1).any() == is_struck


@pytest.mark.parametrize(
    "name", [name for name, each in CONSTRAINTS.items() if each.geometry not in ("none", "outside")]
)
def test_every_type_of_clue_is_traced_at_its_cells(name):
    puzzle, clue = next((each, clue) for each in EVERY_TYPE for clue in each.constraints if clue.type == name)
    canvas = Canvas(paper(), bent(puzzle.size))
    clues.trace(canvas, clue.shapes(puzzle), (200, 0, 0))
    flat = canvas.mesh.sample(canvas.picture, CELL).reshape(puzzle.size, CELL, puzzle.size, CELL, 3)
    touched = {Cell.at(*place) for place in np.argwhere((flat < 235).any(axis=(1, 3, 4))).tolist()}
    assert touched >= set(clue.cells)
    assert all(any(max(abs(a.row - b.row), abs(a.column - b.column)) <= 1 for b in clue.cells) for a in touched)


def test_overlay_takes_what_solve_hint_and_verify_give():
    (page,) = pages = puzzlelens.solve(SUDOKU)
    answer = puzzlelens.overlay(SUDOKU, page)
    assert puzzlelens.overlay(SUDOKU, pages) == puzzlelens.overlay(SUDOKU, page.puzzles[0]) == answer
    assert puzzlelens.overlay(SUDOKU, puzzlelens.hint(SUDOKU)) != answer
    comparison = puzzlelens.Comparison("match", printed=page.puzzles[0], transcribed=page.puzzles[0])
    assert puzzlelens.overlay(SUDOKU, [comparison]).size == answer.size


def test_overlay_says_what_it_cannot_draw():
    book = [SUDOKU, CALCUDOKU]
    pages = puzzlelens.solve(book)
    assert puzzlelens.overlay(book, pages, number=2) == puzzlelens.overlay(book, pages[1])
    for wrong in (pages, pages[0].puzzles, [], SUDOKU, None):
        with pytest.raises(puzzlelens.UsageError):
            puzzlelens.overlay(book, wrong)


def test_a_right_entry_stands_and_a_wrong_one_is_struck_out():
    canvas = drawn(SUDOKU, FOUR_ANSWER, entries={"r1c2": 2, "r1c3": 1})
    assert "r1c2" not in cells_of(changed(canvas.picture, canvas.mesh))
    assert tuple(canvas.mesh.sample(canvas.picture, CELL)[CELL // 2, 5 * CELL // 2]) == canvas.palette.wrong


@pytest.mark.parametrize(
    ("ground", "ink"),
    [
        ((255, 255, 255), (0, 0, 0)),
        ((95, 75, 50), (25, 22, 18)),
        ((25, 28, 35), (230, 230, 230)),
        ((255, 255, 255), (20, 50, 200)),
        ((20, 20, 20), (100, 200, 255)),
    ],
)
def test_the_answers_colour_stands_apart_from_paper_and_print(ground, ink):
    picture, mesh = paper(ground), bent(4)
    answers.frame_cells(Canvas(picture, mesh), SUDOKU.cells[::3], ink)
    colours = np.array([[Canvas(picture, mesh).palette.answer, ground, ink]], np.float32) / 255
    answer, *others = cv2.cvtColor(colours, cv2.COLOR_RGB2Lab)[0]
    assert min(np.linalg.norm(answer - other) for other in others) > 40


def test_a_traced_arrow_is_one_unbroken_piece_in_the_chosen_colour():
    result = Result("review", replace(ARROW, clues=ARROW.arrows[1:]), mesh=bent(4).points.tolist())
    picture = overlays.draw_answers(Loaded(paper()), [result], "#0a0")
    assert cv2.connectedComponents((picture == (0, 170, 0)).all(axis=-1).astype(np.uint8))[0] - 1 == 1
    assert cells_of(changed(picture, bent(4))) == {"r4c1", "r4c2", "r3c2"}


def test_doubts_are_marked_and_the_photo_itself_is_not_changed():
    photo = Loaded(paper())
    result = Result("no-solution", SUDOKU, doubts=(Doubt((Cell("r2c3"),), ""),), mesh=bent(4).points.tolist())
    edges = changed(overlays.draw_answers(photo, [result]), bent(4))[:, 20:40, :, 2]
    assert np.argwhere(edges.all(axis=1)).tolist() == [[1, 2]]
    assert (photo.pixels == 255).all()


def test_reasons_and_removals_differ_in_colour_and_in_shape():
    canvas, one, other = Canvas(paper(), bent(4)), Cell("r1c2"), Cell("r3c3")
    step = Step("naked-pair", "", (), (Candidate(other, 2),), (Candidate(one, 2),))
    draw_hint(canvas, SUDOKU, replace(step, clues=(Subject("", ()),)), {})
    flat = canvas.mesh.sample(canvas.picture, CELL)
    assert (flat[:CELL] == canvas.palette.reason).all(axis=-1).any()
    assert (np.abs(flat[2 * CELL :].astype(int) - canvas.palette.wrong) < 30).all(axis=-1).any()
    ink = changed(canvas.picture, canvas.mesh)
    reason, removal = ink[0, :, 1], ink[2, :, 2]
    assert (reason != removal).sum() > 0.3 * reason.sum()


def test_a_hint_shades_its_house_outlines_its_clue_and_draws_no_other_candidates():
    canvas, row, cage = Canvas(paper(), bent(4)), SUDOKU.houses[0], (Cell("r3c2"), Cell("r3c3"))
    subjects = {"houses": (Subject("row 1", row),), "clues": (Subject("the cage", cage),)}
    draw_hint(canvas, SUDOKU, Step("innies", "", remove=(Candidate(Cell("r4c4"), 2),), **subjects), {})
    flat = canvas.mesh.sample(canvas.picture, CELL)
    assert (flat[CELL // 2, 5:-5, 2] < 200).all() and (flat[CELL * 3 // 2] == 255).all()
    is_pen = (np.abs(flat[CELL * 5 // 2].astype(int) - canvas.palette.answer) < 60).all(axis=-1)
    assert set(np.rint(np.flatnonzero(is_pen) / CELL)) == {1, 3}
    assert cells_of(changed(canvas.picture, canvas.mesh)) == {*row, "r4c4"}


@pytest.mark.parametrize(("bottom", "grows"), [(420, False), (615, True)])
def test_the_sentence_goes_beside_the_grid_and_the_picture_grows_only_if_it_must(bottom, grows):
    result = Result("solved", SUDOKU, corners=((90, 5), (500, 5), (500, bottom), (90, bottom)))
    picture = overlays.draw_hints(Loaded(paper()), [Hint(result, note="The puzzle is finished. " * 3)])
    assert (len(picture) > 620) == grows
    assert (picture[:bottom] == 255).all() and (picture[bottom:] < 60).sum() > 3000


def test_open_cells_are_marked_and_get_no_digit():
    result = Result("many-solutions", SUDOKU, FOUR_ANSWER, mesh=bent(4).points.tolist(), open=(Cell("r4c4"),))
    ink = changed(overlays.draw_answers(Loaded(paper()), [result]), bent(4))
    assert ink[3, 20:40, 3, 2].all() and not ink[3, 15:45, 3, 15:45].any() and ink[3, 15:45, 2, 15:45].any()


def test_a_typed_puzzle_is_printed_with_its_outside_clues_and_its_gaps():
    canvas = clues.printed(variant("sandwich 0 r2c1 r2c2 r2c3 r2c4", 4), {})
    margin = (canvas.mesh.sample(canvas.picture, CELL, margin=1)[:, : CELL - 10] < 100).any(axis=(1, 2))
    assert set(np.flatnonzero(margin) // CELL) == {2}
    canvas = clues.printed(Puzzle(Grid.sudoku(4, origins=("r1c1", "r1c3")), {"r4c6": 1}), {})
    assert canvas.mesh.shape == (4, 6)
    assert (canvas.mesh.sample(canvas.picture, CELL)[-45:-15, -45:-15] < 100).any()


def test_a_grid_that_runs_off_the_picture_is_drawn_as_far_as_it_goes():
    result = Result("review", SUDOKU, FOUR_ANSWER, corners=((-150, -150), (750, -150), (750, 750), (-150, 750)))
    assert (overlays.draw_answers(Loaded(paper()), [result]) != 255).any()


def test_every_character_of_a_mark_has_its_own_shape():
    shapes = {np.concatenate(lettering.outlines(character)[0]).tobytes() for character in "0123456789+−×÷"}
    assert len(shapes) == 14


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_files_keep_the_colours(suffix):
    picture = paper((200, 100, 20))
    image = Image.open(io.BytesIO(overlays.encode(picture, suffix.upper())))
    assert np.abs(np.asarray(image.convert("RGB"), int) - picture).max() < 4
    assert tuple(picture[0, 0]) == (200, 100, 20)
