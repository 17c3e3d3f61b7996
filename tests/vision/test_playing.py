"""Games in progress, drawn here and read through the shipped networks."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.model import Cell, Digits, constraint
from puzzlelens_vision.pipeline import read_picture
from puzzlelens_vision.recognition.channels import HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
from puzzlelens_vision.recognition.fills import by_twins
from puzzlelens_vision.reconcile.play import MOSTLY_RIGHT, _odds_of_right
from training import fonts
from training.apps import app_palette, paint_app
from training.camera import Shot
from training.handwriting import Writer
from training.notes import NoteLayout
from training.palette import Palette
from training.playing import Progress, play
from training.printing import Style, print_puzzle
from training.scenes import photograph
from training.sheet import DrawnSheet, centre

SAMPLES = Path(__file__).parents[2] / "samples"
BOOK = Style.book(fonts.bundled())
REGULAR, BOLD = BOOK.foundry.faces
BLUE, RED, GREY, WHITE = (30, 90, 230), (220, 40, 40), (222, 222, 222), (255, 255, 255)
CALCUDOKU, SUDOKU = (
    puzzle_from_json(json.loads((SAMPLES / f"{name}.json").read_text())) for name in ("calcudoku", "sudoku")
)
PATTERN = NoteLayout("pattern", 0.18, margin=0.2, top=0.2, bottom=0.8)


def answers(puzzle):
    """The right digit for each cell without a given."""
    (solution,) = solutions(puzzle)
    return {cell: solution[cell.row][cell.column] for cell in puzzle.cells if cell not in puzzle.givens}


def every(step, digits):
    return dict(list(digits.items())[::step])


ANSWERS = answers(SUDOKU)
SOME = every(5, ANSWERS)


class Game:
    def __init__(self, puzzle=SUDOKU, style=BOOK, shades=None):
        self.style, self.sheet = style, DrawnSheet(puzzle.size, style.palette.paper, 64, margin=0.6)
        for cell, colour in (shades or {}).items():
            self.sheet.rectangle(cell.column, cell.row, cell.column + 1, cell.row + 1, colour)
        self.truth = print_puzzle(self.sheet, puzzle, style, random.Random(0))

    def type(self, digits, **look):
        for cell, digit in digits.items():
            replace(self.style.digits, **look).draw(self.sheet, str(digit), (cell.row, cell.column))
        return self

    def write(self, digits, writer=None):
        writer = writer or hand()
        for cell, digit in digits.items():
            writer.enter(self.sheet, self.truth, digit, (cell.row, cell.column), below_mark=bool(self.truth.marks))
        return self

    def note(self, candidates, layout=PATTERN):
        for cell, digits in candidates.items():
            for digit, u, v in layout.arrange(sorted(digits)):
                at = cell.column + u, cell.row + v
                self.sheet.text(REGULAR.ink(str(digit)), REGULAR, at, layout.height, (100, 100, 110))
        return self

    def screenshot(self):
        (reading,) = read_picture(self.sheet.pixels)
        return reading

    def photo(self):
        (reading,) = read_picture(photograph(Shot(self.sheet.pixels, (self.sheet.mesh,)), zoom=1, blur=0.6).picture)
        return reading


def hand(colour=(40, 50, 150), **forms):
    """A tidy writer. `one=5` picks the form of the 1, and so on."""
    names = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    habits = tuple(forms.get(name, 0) for name in names)
    return Writer(random.Random(0), BOOK.foundry, "strokes", colour, 0.62, 5, 0.08, habits, shake=0.25)


def outcome(reading):
    return reading.status, reading.puzzle, dict(reading.entries)


def possible(puzzle, cells):
    """What the givens leave in each cell."""
    return {
        cell: set(range(1, puzzle.size + 1))
        - {puzzle.givens.get(other) for house in puzzle.houses if cell in house for other in house}
        for cell in cells
    }


def test_the_sample_screenshot_is_read_whole():
    (reading,) = read_picture(np.asarray(Image.open(SAMPLES / "in-play.png").convert("RGB")))
    assert (reading.status, reading.puzzle) == ("solved", SUDOKU)
    assert reading.entries.items() <= ANSWERS.items()
    assert reading.entries["r1c9"] == 8
    left = possible(replace(SUDOKU, givens={**SUDOKU.givens, **reading.entries}), set(ANSWERS) - set(reading.entries))
    assert {cell: set(digits) for cell, digits in reading.candidates.items()} == {
        cell: digits for cell, digits in left.items() if len(digits) <= 3
    }


@pytest.mark.parametrize(
    "look", [{"colour": BLUE}, {"colour": (135, 135, 135)}, {"face": REGULAR}, {"height": 0.38}], ids=str
)
def test_typed_entries_differ_from_the_givens_in_some_way(look):
    game = Game(style=replace(BOOK, digits=replace(BOOK.digits, face=BOLD))).type(SOME, **look)
    assert outcome(game.screenshot()) == ("solved", SUDOKU, SOME)


def test_a_photographed_screen_still_shows_the_second_ink():
    assert outcome(Game().type(SOME, colour=BLUE).photo()) == ("solved", SUDOKU, SOME)


def test_the_givens_may_be_the_coloured_ones():
    game = Game(style=replace(BOOK, digits=replace(BOOK.digits, colour=BLUE))).type(SOME, colour=(0, 0, 0))
    assert outcome(game.screenshot()) == ("solved", SUDOKU, SOME)


def test_givens_are_known_by_their_ground_under_a_highlighted_row():
    row = {cell: (250, 240, 190) for cell in SUDOKU.cells if cell.row == 0}
    shades = row | {cell: (215, 200, 150) if cell in row else GREY for cell in SUDOKU.givens}
    assert outcome(Game(shades=shades).type(SOME).screenshot()) == ("solved", SUDOKU, SOME)


def test_shaded_boxes_and_a_highlighted_digit_make_no_entries():
    puzzle = replace(SUDOKU, givens={**SUDOKU.givens, **SOME})
    shades = {cell: GREY for cell in puzzle.cells if (cell.row // 3 + cell.column // 3) % 2}
    shades |= {cell: (255, 230, 60) for cell, digit in puzzle.givens.items() if digit == 3}
    assert outcome(Game(puzzle, shades=shades).screenshot()) == ("solved", puzzle, {})


def test_a_dark_theme():
    style = Style.book(BOOK.foundry)
    palette = Palette((25, 28, 35), (235, 235, 235))
    ruling = replace(style.ruling, light_colour=palette.tone(0.3), heavy_colour=palette.tone(0.8))
    style = replace(style, palette=palette, ruling=ruling, digits=replace(style.digits, colour=palette.ink))
    assert outcome(Game(style=style).type(SOME, colour=(110, 170, 255)).screenshot()) == ("solved", SUDOKU, SOME)


def test_a_wrong_entry_in_red_is_no_misprint():
    wrong = {Cell("r5c5"): ANSWERS["r5c5"] % 9 + 1}
    right = {cell: digit for cell, digit in SOME.items() if cell not in wrong}
    reading = Game().type(right, colour=BLUE).type(wrong, colour=RED).screenshot()
    assert (*outcome(reading), reading.unclear) == ("solved", SUDOKU, right | wrong, ())


def test_a_reversed_digit_that_the_puzzle_can_spare_may_be_an_entry():
    cell = next(iter(SOME))
    game = Game(shades={cell: (30, 60, 140)}).type({cell: SOME[cell]}, colour=WHITE)
    reading = game.screenshot()
    assert reading.puzzle == SUDOKU or (reading.status, reading.doubts[0].cells) == ("review", (cell,))


def test_a_finished_game_is_no_answer_key():
    assert outcome(Game().type(ANSWERS, colour=BLUE).screenshot()) == ("solved", SUDOKU, ANSWERS)


def test_a_finished_calcudoku_has_entries_in_its_one_cell_cages_too():
    entries = answers(CALCUDOKU)
    assert any(len(cage.cells) == 1 for cage in CALCUDOKU.cages)
    game = Game(CALCUDOKU).type(entries, colour=BLUE, height=0.42, offset=(0, 0.14))
    assert outcome(game.screenshot()) == ("solved", CALCUDOKU, entries)


@pytest.mark.parametrize(("colour", "status"), [(BLUE, "solved"), ((0, 0, 0), "answer-key")], ids=["app", "key"])
def test_a_full_calcudoku_that_fills_the_picture_is_a_game_if_it_is_in_colour(colour, status):
    assert Game(CALCUDOKU).type(answers(CALCUDOKU), colour=colour, offset=(0, 0.08)).screenshot().status == status


def test_a_small_key_on_a_page_may_have_its_answers_in_colour():
    page = np.full((1700, 1500, 3), 255, np.uint8)
    key = Game().type(ANSWERS, colour=BLUE).sheet.pixels
    page[-len(key) :, : len(key)] = key
    assert [reading.status for reading in read_picture(page)] == ["answer-key"]


@pytest.mark.parametrize("by_hand", [False, True], ids=["typed", "handwritten"])
def test_a_killer_without_givens_has_only_entries(by_hand):
    killer = small_killer()
    entries = every(3, answers(killer))
    game = Game(killer).write(entries) if by_hand else Game(killer).type(entries, colour=BLUE, offset=(0, 0.08))
    assert outcome(game.screenshot()) == ("solved", killer, entries)


@pytest.mark.parametrize("are_right", [True, False], ids=["right", "one wrong"])
def test_coloured_type_in_a_photo_of_a_killer_may_be_its_givens(are_right):
    killer = small_killer()
    digits = every(3, answers(killer))
    if not are_right:
        digits["r2c3"] = digits["r2c3"] % 4 + 1
    reading = Game(killer).type(digits, colour=BLUE, offset=(0, 0.08)).photo()
    assert (reading.status, reading.puzzle.clues) == ("review", killer.clues)
    assert {**reading.puzzle.givens, **reading.entries} == digits


def small_killer():
    cages = {"r1c1 r1c2": 3, "r1c3 r2c3": 4, "r1c4 r2c4 r3c4": 9, "r2c1 r3c1": 5, "r2c2 r3c2 r3c3": 9, "r4c1 r4c2": 7}
    cages["r4c3 r4c4"] = 3
    return SUDOKU.of(4, [constraint("killer", cells.split(), total) for cells, total in cages.items()])


@pytest.mark.parametrize("puzzle", [SUDOKU, CALCUDOKU], ids=["sudoku", "calcudoku"])
def test_handwriting_goes_to_entries(puzzle):
    entries = every(3, answers(puzzle))
    assert outcome(Game(puzzle).write(entries).photo()) == ("solved", puzzle, entries)


def test_wrong_digits_in_a_continental_hand_are_read_as_written():
    entries = Digits({"r1c4": 7, "r5c5": 1, "r8c2": 4})
    assert all(ANSWERS[cell] != digit for cell, digit in entries.items())
    reading = Game().write(entries, hand(one=5, four=3, seven=5)).photo()
    assert (*outcome(reading), reading.unclear) == ("solved", SUDOKU, entries, ())


def test_a_scrawl_is_unclear_and_never_a_mistake():
    game, writer, cells = Game().write(SOME), hand(), [cell for cell in ANSWERS if cell not in SOME][::12]
    for cell in cells:  # two wrong digits, one over the other
        for digit in [digit for digit in (2, 5, 7) if digit != ANSWERS[cell]][:2]:
            writer.put(game.sheet, writer.ink(digit), centre((cell.row, cell.column)), 0.6)
    reading = game.photo()
    assert (reading.status, reading.puzzle) == ("solved", SUDOKU)
    assert SOME.items() <= reading.entries.items() <= ANSWERS.items()
    assert set() < set(reading.unclear) <= set(cells)


def test_a_rubbed_out_digit_is_never_a_mistake():
    game, pencil = Game(), hand((110, 110, 110))
    for cell in every(4, ANSWERS):
        pencil.rub_out(game.sheet, (cell.row, cell.column))
    reading = game.write(SOME, pencil).photo()
    assert (reading.status, reading.puzzle) == ("solved", SUDOKU)
    assert SOME.items() <= reading.entries.items() <= ANSWERS.items()


def test_a_traced_given_stays_a_given_or_is_a_doubt():
    game, pen = Game().write(SOME), hand((20, 20, 30))
    for cell, digit in every(9, SUDOKU.givens).items():
        pen.trace(game.sheet, digit, centre((cell.row, cell.column)), 0.52)
    reading = game.photo()
    assert (reading.status, reading.puzzle) == ("solved", SUDOKU) or reading.status == "review"


@pytest.mark.parametrize("entries", [{}, SOME], ids=["copied", "copied and played in another pen"])
def test_a_puzzle_copied_by_hand(entries):
    game = Game(replace(SUDOKU, givens={})).write(SUDOKU.givens, hand((20, 20, 30))).write(entries, hand(RED))
    reading = game.photo()
    assert (reading.puzzle, dict(reading.entries)) == (SUDOKU, entries)
    # A hand's 6 may be like its 5, but whose digit it is must not be in doubt.
    assert all(doubt.readings and all(map(str.isdigit, doubt.readings)) for doubt in reading.doubts)


@pytest.mark.parametrize(
    "layout",
    [PATTERN, replace(PATTERN, upward=True), replace(PATTERN, manner="rows", margin=0.15, pitch=0.16)],
    ids=["pattern", "calculator", "rows"],
)
def test_candidates_are_neither_entries_nor_killer_totals(layout):
    candidates = possible(SUDOKU, ANSWERS)
    reading = Game().note(candidates, layout).screenshot()
    assert outcome(reading) == ("solved", SUDOKU, {})
    assert ({cell: set(digits) for cell, digits in reading.candidates.items()}, reading.corner_notes) == (
        candidates,
        (),
    )


def test_notes_in_the_corners_are_not_eliminations():
    notes = {cell: sorted(digits)[-2:] for cell, digits in possible(SUDOKU, SOME).items()}
    reading = Game().note(notes, replace(PATTERN, manner="corners")).screenshot()
    assert {cell: sorted(digits) for cell, digits in reading.candidates.items()} == notes
    assert (reading.status, reading.corner_notes) == ("solved", tuple(notes))


def test_candidates_that_lack_the_right_digit_are_read_as_written():
    candidates = possible(SUDOKU, ANSWERS)
    cell = max(candidates, key=lambda cell: len(candidates[cell]))
    candidates[cell].remove(ANSWERS[cell])
    reading = Game().note(candidates).screenshot()
    assert set(reading.candidates[cell]) == candidates[cell]
    assert cell not in (*reading.unclear, *reading.corner_notes)


def test_large_pencil_notes_in_the_corners_of_a_photo_are_read():
    game, pencil = Game(), hand((90, 90, 90))
    notes = {cell: {digit} for cell, digit in SOME.items()}
    for cell, digit in SOME.items():
        pencil.put(game.sheet, pencil.ink(digit), (cell.column + 0.25, cell.row + 0.29), 0.4)
    reading = game.photo()
    assert outcome(reading) == ("solved", SUDOKU, {})
    assert sum(set(reading.candidates.get(cell, ())) == digits for cell, digits in notes.items()) > 0.8 * len(notes)


def test_a_cage_mark_is_not_a_note():
    notes = {cell: sorted({digit, digit % CALCUDOKU.size + 1}) for cell, digit in every(4, answers(CALCUDOKU)).items()}
    reading = Game(CALCUDOKU).note(notes, replace(PATTERN, manner="rows", align=(0.5, 1))).screenshot()
    assert outcome(reading) == ("solved", CALCUDOKU, {})
    assert {cell: sorted(digits) for cell, digits in reading.candidates.items()} == notes


def test_a_plain_page_gets_no_close_look(monkeypatch):
    monkeypatch.delattr("puzzlelens_vision.recognition.closeups.CloseUps.read")
    assert outcome(Game().photo()) == ("solved", SUDOKU, {})


@pytest.mark.parametrize("in_app", [False, True], ids=["paper", "app"])
def test_a_drawn_player_keeps_off_the_givens_and_records_every_note(in_app):
    for seed in range(4):
        rng = random.Random(seed)
        style = Style.random(rng, BOOK.foundry, app_palette(rng))
        sheet = DrawnSheet(9, style.palette.paper, 32)
        style = paint_app(sheet, SUDOKU, style, rng)
        truth = print_puzzle(sheet, SUDOKU, style, rng)
        notes = play(sheet, truth, style, rng, in_app, Progress(0.3, 0.5))
        assert truth.notes == {place: {note.digit for note in written} for place, written in notes.items()}
        assert notes
        assert all(0 < note.u < 1 and 0 < note.v < 1 for written in notes.values() for note in written)
        for cell, digit in SUDOKU.givens.items():
            assert (truth.digit[cell.row + 1, cell.column + 1] + 1, (cell.row, cell.column) in notes) == (digit, False)


def test_one_right_digit_in_another_ink_may_be_a_given_in_a_photo():
    cell, digit = next(iter(ANSWERS.items()))
    reading = Game().type({cell: digit}, colour=BLUE).photo()
    assert (reading.status, [doubt.cells for doubt in reading.doubts]) == ("review", [(cell,)])
    assert {**reading.puzzle.givens, **reading.entries} == {**SUDOKU.givens, cell: digit}


def test_one_neat_digit_among_a_players_is_no_given():
    cell, digit = list(ANSWERS.items())[1]
    reading = Game().write(SOME).type({cell: digit}, colour=BLUE).photo()
    assert (reading.puzzle, dict(reading.entries)) == (SUDOKU, {**SOME, cell: digit})


def test_a_digit_that_is_like_no_print_of_its_grid_is_the_players():
    sheet = Game().write(SOME).sheet
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    commonest = Counter(SUDOKU.givens.values()).most_common()
    written = next(cell for cell, digit in SOME.items() if dict(commonest).get(digit, 0) > 1)
    given = next(cell for cell, digit in SUDOKU.givens.items() if digit == commonest[0][0])
    fills, places = evidence.large("fill"), ([written.row, given.row], [written.column, given.column])
    fills[places] = np.log([1e-6, 0.5, 0.5])
    judged = by_twins(fills, evidence.tile, evidence.digits.argmax(axis=-1), evidence.is_clean)
    assert judged[places].argmax(axis=-1).tolist() == [HANDWRITTEN, PRINTED]


def test_a_photo_whose_digits_all_lie_in_pairs_needs_no_look_at_their_styles(monkeypatch):
    (solution,) = solutions(SUDOKU)
    half = [cell for cell in SUDOKU.cells[:40] if (cell.row + 2 * cell.column) % 5 < 2]
    cells = [*half, *(Cell.at(8 - cell.row, 8 - cell.column) for cell in half)]
    puzzle = replace(SUDOKU, givens={cell: solution[cell.row][cell.column] for cell in cells})
    monkeypatch.delattr(Evidence, "styles")
    assert Game(puzzle).photo().puzzle == puzzle


def test_a_player_who_has_got_many_right_is_trusted_more():
    (solution,) = solutions(SUDOKU)
    right = np.where(np.array(solution)[..., None] == np.arange(1, 10), 0.0, -20)
    careful, careless = (_odds_of_right(digits, [*ANSWERS], solution) for digits in (right, np.roll(right, 1, axis=-1)))
    assert careless == _odds_of_right(right, [], solution) == MOSTLY_RIGHT < careful
