"""Variants, unknown markings and hidden cells, on pages drawn here, through the shipped networks."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

import puzzlelens
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.model import Arrow, Cell, Puzzle
from puzzlelens_vision import orientation
from puzzlelens_vision.finding import find_grids
from puzzlelens_vision.finding.mosaics import find_mosaic
from puzzlelens_vision.findings import Draft
from puzzlelens_vision.pipeline import read_picture
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import CHANNELS, SPANS
from puzzlelens_vision.recognition.crops import CELL_PIXELS, MARK_SHAPE, enlarged_marks
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
from puzzlelens_vision.recognition.lettered import foreign_symbols
from puzzlelens_vision.recognition.scale import at_its_scale
from puzzlelens_vision.recognition.tints import read_tints
from puzzlelens_vision.reconcile.clues import killers
from puzzlelens_vision.reconcile.clues.arrows import arrow_questions
from puzzlelens_vision.reconcile.clues.diagonals import long_diagonals
from puzzlelens_vision.reconcile.clues.shading import interpret
from puzzlelens_vision.reconcile.givens import _may_be_givens
from puzzlelens_vision.reconcile.guesses import with_guess
from puzzlelens_vision.reconcile.hidden import hidden_findings
from puzzlelens_vision.reconcile.kinds import Regions, assumed_boxes, regions_of
from puzzlelens_vision.reconcile.lines import sort_lines
from puzzlelens_vision.reconcile.questions import top_clues
from puzzlelens_vision.text.layout import Passage
from puzzlelens_vision.text.rules import GridText
from training import fonts
from training.camera import Shot
from training.palette import Palette
from training.printing import Style, print_puzzle
from training.rules import Fence, Ruling, numbered, tint_regions
from training.scenes import draw_page, photograph
from training.sheet import DrawnSheet, capsule
from training.variants import unknown
from training.variants.killer import KillerStyle
from training.variants.parity import ParityStyle
from training.variants.signs import SignStyle

BOOK = Style.book(fonts.bundled())
SUDOKU = generate("sudoku", 9, "easy", seed=1)
GREY = (205, 205, 205)


@cache
def variant(types, size=6):
    return generate("variant", size, seed=1, types=types)


def read(picture, **options):
    (result,) = puzzlelens.solve(picture, **options)[0].puzzles
    return result


def read_drawn(puzzle, style=BOOK, markings=(), **options):
    return read(photograph(draw_page([puzzle], 1, style, markings=markings), 1).picture, **options)


def restyled(family, **changes):
    return replace(BOOK, variants=tuple(replace(s, **changes) if isinstance(s, family) else s for s in BOOK.variants))


def printed(puzzle, shaded=(), paper=(255, 255, 255)):
    sheet = DrawnSheet(puzzle.size, paper, 72)
    for cell in shaded:
        sheet.rectangle(cell.column, cell.row, cell.column + 1, cell.row + 1, GREY)
    print_puzzle(sheet, puzzle, BOOK, random.Random(0))
    return sheet


def without(puzzle, name):
    return puzzle.with_clues(clue for clue in puzzle.clues if clue.type != name)


def steps(puzzle):
    """The same for every way of cutting a forked thermometer into lines."""
    rises = {
        pair for clue in puzzle.clues if clue.type == "thermo" for pair in zip(clue.cells, clue.cells[1:], strict=False)
    }
    return without(puzzle, "thermo"), rises


@pytest.mark.parametrize(
    "types",
    ["killer", "region", "thermo", "diagonal", "less-than", "white-dot,black-dot", "xv", "even,odd", "killer,diagonal"],
)
def test_each_family_is_read(types):
    result = read_drawn(variant(types))
    assert (result.status, result.puzzle) == ("solved", variant(types))


@pytest.mark.parametrize(
    "changes",
    [
        {"fence": Fence((30, 30, 30), gap=0)},
        {"fence": Fence((30, 30, 30), dash=0.005, gap=0.05, width=0.03)},
        {"fence": None, "is_tinted": True},
    ],
    ids=["solid", "dotted", "tinted"],
)
def test_killer_cages_in_other_styles(changes):
    assert read_drawn(variant("killer"), restyled(KillerStyle, **changes)).puzzle == variant("killer")


@pytest.mark.parametrize("corner", [(1, 1), (0, 1)], ids=["bottom right", "top right"])
def test_totals_in_another_corner(corner):
    plain = KillerStyle.plain(BOOK.palette, BOOK.foundry)
    style = restyled(KillerStyle, totals=replace(plain.totals, corner=corner))
    assert read_drawn(variant("killer"), style).puzzle == variant("killer")


def test_a_given_does_not_stop_a_killer_from_being_turned_back():
    plain = KillerStyle.plain(BOOK.palette, BOOK.foundry)
    style = restyled(KillerStyle, totals=replace(plain.totals, corner=(1, 1)))
    puzzle = replace(variant("killer"), givens={Cell("r1c1"): solutions(variant("killer"))[0][0][0]})
    result = read_drawn(puzzle, style)
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_a_killer_with_clear_totals_is_not_tried_turned(monkeypatch):
    first, *others = variant("killer").clues
    misprinted = variant("killer").with_clues([constraint("killer", first.cells, first.total + 1), *others])
    turns, turned = [], Evidence.turned
    monkeypatch.setattr(Evidence, "turned", lambda self, quarters: turns.append(quarters) or turned(self, quarters))
    result = read_drawn(misprinted)
    assert (result.status, result.puzzle, turns) == ("no-solution", misprinted, [0])


def test_a_killer_whose_boxes_are_lost_does_not_pass_for_a_calcudoku():
    puzzle = generate("variant", 6, seed=5_000_010, types="killer")
    style = replace(BOOK, ruling=replace(BOOK.ruling, heavy=BOOK.ruling.light, heavy_colour=BOOK.ruling.light_colour))
    result = read_drawn(puzzle, style)
    assert (result.status, result.puzzle, result.doubts[0].cause) == ("review", puzzle, "unclear-kind")
    assert read_drawn(puzzle, style, kind="sudoku").puzzle == puzzle


def test_a_calcudoku_that_was_turned_by_its_marks_is_turned_back(monkeypatch):
    puzzle = generate("calcudoku", 6, seed=1)
    monkeypatch.setattr(Evidence, "turn_odds", np.array([0, 0, 0, 1]))
    result = read_drawn(puzzle)
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_tinted_cages_that_leave_cells_out():
    puzzle = variant("killer,diagonal")
    assert sum(len(clue.cells) for clue in puzzle.clues if clue.type == "killer") < 30
    page = draw_page([puzzle], 1, restyled(KillerStyle, fence=None, is_tinted=True))
    result = read(photograph(page, 1, harshness=0).picture)
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_cages_that_leave_cells_out_or_have_no_total():
    cages = [("r1c1 r1c2 r2c1", 14), ("r4c4 r4c5 r5c5", None), ("r8c7 r9c7", 9)]
    puzzle = Puzzle.of(9, [constraint("killer", cells.split(), total) for cells, total in cages], {"r6c2": 4})
    assert read_drawn(puzzle).puzzle == puzzle


def test_a_few_digits_are_not_taken_for_their_mirror_image(monkeypatch):
    clashing = Puzzle.of(6, [], {"r1c1": 2, "r1c5": 2, "r4c3": 5})
    monkeypatch.setattr(orientation, "_illegibility", lambda evidence, _: 0 if evidence.mesh.is_mirrored else 1)
    picture = photograph(draw_page([clashing], 1, BOOK), 2).picture
    result = read(picture)
    assert (result.puzzle, result.notes) == (clashing, ())


def test_a_wrong_total_is_a_misprint():
    first, *others = variant("killer").clues
    misprint = variant("killer").with_clues([constraint("killer", first.cells, first.total + 1), *others])
    result = read_drawn(misprint)
    assert (result.status, result.puzzle) == ("no-solution", misprint)


@pytest.mark.parametrize("puzzle", [variant("region"), generate("calcudoku", 5, seed=1)], ids=["regions", "cages"])
def test_tints_stand_in_for_heavy_borders(puzzle):
    result = read_drawn(puzzle, replace(BOOK, tinted=True))
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_thermometers_that_fork_cross_and_merge():
    paths = ["r1c1 r1c2 r1c3", "r1c1 r1c2 r2c2", "r4c1 r4c2 r4c3", "r3c2 r4c2 r5c2", "r1c6 r2c7 r3c7", "r1c8 r2c7 r3c7"]
    puzzle = Puzzle.of(9, [constraint("thermo", path.split()) for path in paths], {"r9c9": 7, "r8c2": 4})
    assert steps(read_drawn(puzzle).puzzle) == steps(puzzle)


def test_a_border_bent_into_an_inequality():
    style = restyled(SignStyle, chevron="bent", shift=0.5, half_span=0.16, depth=0.16)
    assert read_drawn(variant("less-than"), style).puzzle == variant("less-than")


def test_hollow_squares_and_circles():
    style = restyled(ParityStyle, fill=None, rim=(90, 90, 90))
    assert read_drawn(variant("even,odd"), style).puzzle == variant("even,odd")


def test_shaded_patches_of_a_house_s_size_are_extra_regions():
    result = read_drawn(variant("extra-region", 9))
    assert (result.status, result.puzzle) == ("solved", variant("extra-region", 9))


def test_shaded_diagonals():
    puzzle = variant("diagonal")
    result = read(printed(without(puzzle, "diagonal"), [cell for clue in puzzle.clues for cell in clue.cells]).pixels)
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_shading_that_may_be_even_or_odd_is_a_guess_until_the_rule_is_given():
    puzzle = variant("even", 9)
    picture = printed(without(puzzle, "even"), [clue.cells[0] for clue in puzzle.clues]).pixels
    guessed, told = read(picture), read(picture, rules="even")
    assert (guessed.status, guessed.puzzle, told.status, told.puzzle) == ("review", puzzle, "solved", puzzle)
    assert (guessed.doubts[0].cause, guessed.doubts[0].rule) == ("guessed-rule", "even")


def test_a_written_rule_is_a_guess_until_it_is_given():
    puzzle = variant("anti-knight", 9)
    guessed, told = read_drawn(puzzle), read_drawn(puzzle, rules="anti-knight")
    assert (guessed.status, guessed.puzzle, told.status, told.puzzle) == ("review", puzzle, "solved", puzzle)


@pytest.mark.parametrize(
    "shaded",
    [
        [cell for cell in SUDOKU.cells if (cell.row // 3 + cell.column // 3) % 2],
        list(SUDOKU.givens),
        [cell for cell in SUDOKU.cells if cell.row == 3 or cell.column == 7],
        [Cell("r1c5"), Cell("r5c2"), Cell("r8c8")],
    ],
    ids=["boxes", "givens", "highlight", "prize"],
)
def test_shading_that_is_decoration(shaded):
    result = read(printed(SUDOKU, shaded).pixels)
    assert (result.status, result.puzzle) == ("solved", SUDOKU)


def test_a_shadow_across_shaded_boxes_is_no_tint():
    boxes = {cell for cell in SUDOKU.cells if (cell.row // 3 + cell.column // 3) % 2 == 0}
    sheet = printed(SUDOKU, boxes)
    sheet.polygon([(-2, 2.6), (2.4, 3.3), (4.7, 5.5), (1.5, 6.4), (-2, 5.7)], (0, 0, 0), opacity=0.3)
    shot = photograph(Shot(sheet.pixels, (sheet.mesh,)), zoom=1)
    assert read_tints(Evidence.gather(shot.picture, shot.meshes[0], BuiltinReader())).shaded(set()) == [boxes]


def test_a_killer_may_have_solid_cages_and_no_boxes():
    killer = variant("killer", 9)
    sheet = DrawnSheet(9, (255, 255, 255), 72)
    unlined = replace(restyled(KillerStyle, fence=None), ruling=replace(BOOK.ruling, heavy=0.04, light=0))
    print_puzzle(sheet, killer, unlined, random.Random(0), regions=numbered([cage.cells for cage in killer.clues], 9))
    result = read(sheet.pixels)
    assert (result.status, result.puzzle) == ("solved", killer)


def test_a_calcudoku_may_have_colours_and_no_lines():
    puzzle, sheet = generate("calcudoku", 5, seed=1), DrawnSheet(5, (255, 255, 255), 80)
    tint_regions(sheet, numbered([cage.cells for cage in puzzle.cages], 5), BOOK.palette, random.Random(1))
    print_puzzle(sheet, puzzle, replace(BOOK, ruling=replace(BOOK.ruling, light=0, heavy=0, frame=0)), random.Random(0))
    mesh = find_mosaic(sheet.pixels)
    assert mesh.size == 5
    assert np.abs(mesh.corners - sheet.mesh.corners).max() < 3
    assert read(sheet.pixels).puzzle == puzzle


def test_digits_of_straight_bars_are_no_letters():
    sheet = DrawnSheet(9, (255, 255, 255), 72)
    square = replace(BOOK, digits=replace(BOOK.digits, face=fonts.SquareFace(BOOK.digits.face.path, 3)))
    print_puzzle(sheet, SUDOKU, square, random.Random(0))
    result = read(sheet.pixels)
    assert (result.status, result.puzzle) == ("solved", SUDOKU)


def test_a_shaded_box_is_whole_though_circles_hide_some_of_its_ground():
    boxes = {cell for cell in SUDOKU.cells if (cell.row // 3 + cell.column // 3) % 2}
    circles = {Cell("r2c5"), Cell("r5c2")}
    assert not interpret([boxes - circles], SUDOKU, (), ()).is_decoration
    assert interpret([boxes - circles], SUDOKU, (), (), covered=circles).is_decoration


def test_nine_scattered_cells_of_one_tint_are_an_extra_region():
    centres = {cell for cell in SUDOKU.cells if cell.row % 3 == cell.column % 3 == 1}
    assert interpret([centres], SUDOKU, (), ()).clues == (constraint("extra-region", centres),)


def test_under_a_title_that_speaks_of_shading_a_few_shaded_cells_are_no_decoration():
    (solution,) = solutions(SUDOKU)
    even = [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens and solution[cell.row][cell.column] % 2 == 0]
    rules = GridText.of(Passage("Odd-Even Sudoku")).rules
    (reading,) = read_picture(printed(SUDOKU, even[::9]).pixels, rules=rules)
    assert (reading.status, reading.doubts[0].rule, len(reading.puzzle.clues)) == ("review", "even", len(even[::9]))


def test_a_nine_by_nine_without_box_lines_is_a_sudoku_if_its_digits_fit_the_boxes():
    style = replace(BOOK, ruling=replace(BOOK.ruling, light=BOOK.ruling.heavy, light_colour=BOOK.ruling.heavy_colour))
    puzzle = replace(SUDOKU, givens=dict([*SUDOKU.givens.items()][6:]))
    result = read(draw_page([puzzle], 1, style).picture)
    assert (result.status, result.puzzle, bool(result.open)) == ("many-solutions", puzzle, True)


def test_several_solutions_in_a_blurred_copy_are_put_down_to_the_copy():
    page = draw_page([replace(SUDOKU, givens=dict([*SUDOKU.givens.items()][6:]))], 1, BOOK)
    result = read(photograph(page, 2, zoom=0.45, blur=2.6).picture)
    causes = {doubt.cause for doubt in result.doubts}
    assert (result.status, causes & {"poor-copy", "missing-rule", "open-cells"}) == ("review", {"poor-copy"})
    assert result.open


def test_other_shading_is_an_unknown_rule():
    shaded = [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens][::4]
    needy = replace(SUDOKU, givens=dict([*SUDOKU.givens.items()][:12]))
    result = read(printed(needy, shaded).pixels)
    assert (result.status, result.puzzle, result.partial) == ("unsupported", None, needy)
    assert result.doubts[0].cells == tuple(shaded)


def test_a_puzzle_that_needs_no_rule_for_its_shading_is_answered_with_a_doubt():
    shaded = [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens][::4]
    result = read(printed(SUDOKU, shaded).pixels)
    assert (result.status, result.puzzle, result.solution) == ("review", SUDOKU, solutions(SUDOKU)[0])
    assert [(doubt.cause, doubt.cells) for doubt in result.doubts] == [("unknown-marking", tuple(shaded))]


@pytest.mark.parametrize("marking", dict.fromkeys(unknown.MARKINGS))
def test_unknown_markings_leave_the_givens_in_partial(marking):
    result = read_drawn(SUDOKU, markings=[marking])
    assert (result.status, result.solution, result.partial.givens) == ("unsupported", None, SUDOKU.givens)


def test_marks_at_crossings_are_not_taken_for_the_round_corners_of_small_boxes():
    def ringed(sheet, truth, palette, foundry, rng):
        for crossing in (1, 1), (3, 1), (1, 3):
            SignStyle.plain(palette, foundry).draw_shape(sheet, capsule(crossing, crossing, 0.25), False)

    result = read_drawn(generate("sudoku", 4, seed=1), markings=[ringed])
    assert result.status != "solved"
    assert "marks at the corners" in result.doubts[0].message


def test_faint_small_shapes_are_read_under_digits_too():
    puzzle = variant("even,odd", 9)
    (solution,) = solutions(puzzle)
    shaped = {cell: solution[cell.row][cell.column] for clue in puzzle.clues[::3] for cell in clue.cells}
    puzzle = replace(puzzle, givens={**puzzle.givens, **shaped})
    style = restyled(ParityStyle, fill=None, rim=BOOK.palette.tone(0.3), rim_width=0.014, half_side=0.3, radius=0.31)
    assert read_drawn(puzzle, replace(style, digits=replace(style.digits, halo=True))).puzzle == puzzle


@pytest.mark.parametrize("seed", [2, 4])
def test_the_gaps_round_shapes_on_dark_paper_are_no_smaller_grid(seed):
    puzzle, palette = generate("variant", 9, seed=5, types="even,odd"), Palette((10, 10, 10), (230, 230, 230))
    ruling = Ruling(0.025, 0.025, 0.025, palette.ink, palette.ink)
    shapes, digits = ParityStyle(None, palette.ink, 0.04, 0.33, 0.36), replace(BOOK.digits, colour=palette.ink)
    style = replace(BOOK, palette=palette, ruling=ruling, digits=digits, variants=(shapes,))
    photo = photograph(draw_page([puzzle], 1, style), seed, harshness=0.15)
    assert [grid.size for grid in find_grids(photo.picture)] == [9]


def spare_given():
    """A Sudoku that has one solution even without its given in r5c8."""
    assert "r5c8" not in SUDOKU.givens
    return replace(SUDOKU, givens={**SUDOKU.givens, "r5c8": solutions(SUDOKU)[0][4][7]})


@pytest.mark.parametrize(
    ("end", "radius", "colour"),
    [((7.5, 4.5), 0.4, (30, 30, 40)), ((11, 5), 0.7, (225, 170, 140)), ((11, 7), 0.3, (200, 40, 40))],
    ids=["blot", "finger", "pen"],
)
def test_a_hidden_cell_is_a_doubt_even_if_the_rest_solves(end, radius, colour):
    sheet = printed(spare_given())
    sheet.polygon(capsule((7.5, 4.5), end, radius), colour)
    result = read(sheet.pixels)
    assert result.status == "review"
    assert "r5c8" in result.doubts[0].cells


def test_glare_is_named():
    sheet = printed(spare_given(), paper=(215, 215, 210))
    rows, columns = np.indices(sheet.pixels.shape[:2]) / sheet.cell_pixels - sheet.margin
    glow = np.minimum(2 * np.exp(-((rows - 4.5) ** 2 + (columns - 7.5) ** 2) / 0.3), 1)[..., None]
    result = read((sheet.pixels * (1 - glow) + 255 * glow).astype(np.uint8))
    assert (result.status, result.doubts[0].cause, result.doubts[0].cells) == ("review", "glare", ("r5c8",))


def test_a_white_cell_that_is_selected_on_a_photographed_screen_is_no_glare():
    sheet = DrawnSheet(9, (200, 205, 215), 72)
    sheet.rectangle(7, 4, 8, 5, (255, 255, 255))
    print_puzzle(sheet, SUDOKU, BOOK, random.Random(0))
    turned = Image.fromarray(sheet.pixels).rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor=sheet.paper)
    assert read(turned).status == "solved"


def test_a_faint_given_is_read_or_doubted():
    sheet = printed(spare_given())
    sheet.polygon(capsule((7.5, 4.5), (7.5, 4.5), 0.42), sheet.paper, 0.75)
    result = read(sheet.pixels)
    assert result.puzzle == spare_given() or result.status == "review"


def test_a_total_whose_outline_does_not_close_is_a_doubt_even_if_the_rest_solves():
    (solution,) = solutions(SUDOKU)
    cage = next(
        (cell, Cell.at(cell.row, cell.column + 1))
        for cell in SUDOKU.cells
        if cell.row > 0 and 0 < cell.column < 7 and not {cell, Cell.at(cell.row, cell.column + 1)} & {*SUDOKU.givens}
    )
    sheet = printed(SUDOKU.with_clues([constraint("killer", cage, sum(solution[c.row][c.column] for c in cage))]))
    last = cage[-1]
    sheet.rectangle(last.column + 0.03, last.row + 0.03, last.column + 0.97, last.row + 0.97, sheet.paper)
    result = read(sheet.pixels)
    assert result.status == "review"
    assert any(cage[0] in doubt.cells for doubt in result.doubts)


def test_givens_in_the_colour_of_the_lines_are_no_entries_even_if_the_dots_need_none():
    green, dots = (20, 160, 60), variant("white-dot,black-dot")
    (solution,) = solutions(dots)
    puzzle = replace(dots, givens={**dots.givens, **{Cell.at(row, row): solution[row][row] for row in range(4)}})
    sheet = printed(puzzle)
    in_green = 255 - (255 - sheet.pixels.astype(float)) * (1 - np.array(green) / 255)
    turned = Image.fromarray(in_green.astype(np.uint8)).rotate(4, Image.Resampling.BICUBIC, True, fillcolor="white")
    result = read(turned)
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_large_bold_totals_beside_heavy_dashes():
    plain = KillerStyle.plain(BOOK.palette, BOOK.foundry)
    totals = replace(plain.totals, face=BOOK.foundry.faces[1], height=0.3)
    style = restyled(KillerStyle, totals=totals, fence=Fence((0, 0, 0), inset=0.1, width=0.04))
    assert read_drawn(variant("killer"), style).puzzle == variant("killer")


def test_a_grid_with_only_diagonals_is_not_searched_for_a_missing_rule():
    bare = Puzzle.of(9, [constraint("diagonal", cells) for cells in long_diagonals(SUDOKU.grid)])
    draft = Draft(bare, tuple(solutions(bare)))
    assert with_guess(None, draft, budget=None) is draft


def test_heavy_arrows_are_no_shading():
    puzzle, black = generate("arrow", 6, seed=1), (0, 0, 0)
    arrows = replace(BOOK.arrows, colour=black, circle_colour=black, width=0.13, circle_width=0.14, radius=0.36)
    assert read_drawn(puzzle, replace(BOOK, arrows=arrows)).puzzle == puzzle


def test_hollow_squares_are_no_letters():
    sheet, blanks = printed(SUDOKU), [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens][::5]
    for cell in blanks:
        corners = np.add([(0.22, 0.22), (0.78, 0.22), (0.78, 0.78), (0.22, 0.78)], (cell.column, cell.row))
        sheet.line(corners, 0.04, (0, 0, 0), closed=True)
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    for cell in blanks:
        evidence.inside("fill")[cell.row, cell.column] = 0, -2, -9  # as in a photo, where they are less plain
    assert foreign_symbols(evidence) == {}


@pytest.mark.parametrize("size", [4, 6])
def test_a_photo_of_tinted_cages_in_a_bare_frame(size):
    puzzle = generate("calcudoku", size, seed=2)
    page = draw_page([puzzle], 1, replace(BOOK, tinted=True, ruling=replace(BOOK.ruling, light=0)))
    result = read(photograph(page, 1, harshness=0.1).picture)
    assert (result.status, result.puzzle) == ("solved", puzzle)


def test_an_empty_frame_is_no_grid():
    sheet = DrawnSheet(6, (255, 255, 255), 100)
    sheet.line([(0, 0), (6, 0), (6, 6), (0, 6)], 0.05, (0, 0, 0), closed=True)
    assert puzzlelens.solve(photograph(Shot(sheet.pixels, ()), 1).picture)[0].puzzles == ()


def test_a_frameless_killer_keeps_its_outer_cells_whole():
    plain = KillerStyle.plain(BOOK.palette, BOOK.foundry)
    style = restyled(KillerStyle, fence=replace(plain.fence, gap=0, inset=0.09))
    page = draw_page([variant("killer")], 1, replace(style, ruling=replace(BOOK.ruling, frame=0)))
    (grid,) = find_grids(page.picture)
    assert np.abs(grid.mesh.points - page.meshes[0].points).max() < 0.04 * grid.mesh.cell_pixels


def test_half_a_six_by_six_bears_out_boxes_that_are_not_drawn():
    puzzle = generate("sudoku", 6, seed=1)
    (solution,) = solutions(puzzle)
    half = replace(puzzle, givens={**{c: solution[c.row][c.column] for c in puzzle.cells[::2]}, **puzzle.givens})
    unboxed = Regions({}, None, are_cages=False, are_drawn=False)
    causes = [[each.doubt.cause for each in assumed_boxes(Draft(p, (solution,)), unboxed)] for p in (puzzle, half)]
    assert causes == [["unclear-kind"], []]


@pytest.mark.parametrize(("odds", "flaws"), [(2, 0), (8, 1)])
def test_one_stray_piece_of_line_is_a_doubt_only_if_it_is_like_the_arrows(odds, flaws):
    sheet = printed(generate("arrow", 6, seed=1))
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    shafts = sort_lines(evidence).shafts
    lined = {cell for pair, chance in shafts.items() if chance > 0 for cell in pair}
    stray = next(pair for pair in evidence.odds_between("link") if lined.isdisjoint(pair))
    questions = arrow_questions(evidence, {pair: min(chance, 9) for pair, chance in shafts.items()} | {stray: odds})
    assert sum(len(question.answers[0].flaws) for question in questions) == flaws


def test_tints_with_totals_are_no_decoration_though_no_cage_was_read(monkeypatch):
    puzzle = variant("killer,diagonal")
    (solution,) = solutions(puzzle)
    given = replace(
        puzzle, givens={cell: solution[cell.row][cell.column] for cell in puzzle.cells[::3] + puzzle.cells[1::3]}
    )
    page = draw_page([given], 1, restyled(KillerStyle, fence=None, is_tinted=True))
    monkeypatch.setattr(killers, "killer_questions", lambda *_: [])
    assert read(page.picture).status != "solved"


def test_a_small_total_is_enlarged_about_its_own_corner():
    crop = np.zeros((1, *MARK_SHAPE), np.uint8)
    crop[0, -16:-8, -20:-8] = 255
    assert enlarged_marks(crop, corner=(True, True), zoom=1.3, inset=12).sum() == pytest.approx(
        1.3**2 * crop.sum(), rel=0.1
    )


@pytest.mark.parametrize("digit", [1, 4, 7])
def test_a_small_given_on_a_filled_arrowhead_is_read(digit):
    puzzle = generate("arrow", 9, seed=1)
    head = next(arrow.line[-1] for arrow in puzzle.arrows if arrow.line[-1] not in puzzle.givens)
    arrows, digits = (
        replace(BOOK.arrows, head="filled", head_length=0.35, head_angle=0.45),
        replace(BOOK.digits, height=0.36),
    )
    page = draw_page(
        [replace(puzzle, givens={**puzzle.givens, head: digit})], 1, replace(BOOK, arrows=arrows, digits=digits)
    )
    assert read(photograph(page, 1).picture).puzzle.givens[head] == digit


def test_boxes_may_be_told_by_alternate_tints_alone():
    sheet = DrawnSheet(9, (255, 255, 255), 72)
    for cell in SUDOKU.cells:
        if (cell.row // 3 + cell.column // 3) % 2 == 0:
            sheet.rectangle(cell.column, cell.row, cell.column + 1, cell.row + 1, GREY)
    print_puzzle(sheet, SUDOKU, BOOK, random.Random(0), regions=np.zeros((9, 9)))
    assert regions_of(Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader()))[1:4] == ((3, 3), False, True)


@pytest.mark.parametrize(("has_print", "doubts"), [(False, 1), (True, 0)])
def test_a_dark_disc_is_a_blot_unless_another_has_print_on_it(has_print, doubts):
    sheet, empty = printed(SUDOKU), [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens]
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    for cell in empty[0], empty[-1]:
        evidence.inside("disc")[cell.row, cell.column] = 9
        evidence.tile[(cell.row + 1) * CELL_PIXELS :, (cell.column + 1) * CELL_PIXELS :][8:24, 8:24] = 0
    evidence.inside("notes")[empty[0].row, empty[0].column] = 9 if has_print else -9
    assert len(hidden_findings(evidence)) == doubts


def test_an_app_s_discs_do_not_excuse_a_blot():
    sheet, empty = printed(SUDOKU), [cell for cell in SUDOKU.cells if cell not in SUDOKU.givens]
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    for cell in empty[0], empty[-1]:
        evidence.tile[(cell.row + 1) * CELL_PIXELS :, (cell.column + 1) * CELL_PIXELS :][8:24, 8:24] = 0
    for flag in "disc", "notes":
        evidence.inside(flag)[empty[0].row, empty[0].column] = 9
    assert [finding.doubt.cells for finding in hidden_findings(evidence)] == [(empty[-1],)]


@pytest.mark.parametrize("is_cage", [False, True])
def test_cells_that_cages_wall_off_are_a_cage_only_if_its_outline_runs_along_the_frame(is_cage):
    walled = Cell.at(0, 0), Cell.at(1, 0)
    walls = [constraint("killer", cells, 9) for cells in (["r1c2", "r2c2"], ["r3c1", "r3c2"])]
    sheet = printed(Puzzle.of(6, [*walls, *[constraint("killer", walled)] * is_cage]))
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader(), 0)
    fences = evidence.odds_toward("fence")
    fences |= {(one, other): 3 for one, other in fences if one in walled and other not in walled}
    clues = top_clues(killers.killer_questions(evidence, fences, read_tints(evidence)))
    assert {*clues} == {*walls, *[constraint("killer", walled)] * is_cage}


def test_an_arrow_may_run_straight_along_a_whole_row():
    arrow = Arrow((Cell("r8c9"),), (*(Cell.at(8, column) for column in reversed(range(9))), Cell("r8c1")))
    sheet = printed(Puzzle.of(9, [arrow]))
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    assert top_clues(arrow_questions(evidence, sort_lines(evidence).shafts)) == [arrow]


@pytest.mark.parametrize("are_on_arrows", [True, False])
def test_entries_that_all_lie_on_arrows_may_be_givens(are_on_arrows):
    puzzle = generate("arrow", 9, seed=1)
    sheet, lined = printed(puzzle), {cell for arrow in puzzle.arrows for cell in arrow.cells}
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    given, *clear = (cell for cell in puzzle.cells if cell not in lined)
    entries = [arrow.line[-1] for arrow in puzzle.arrows[:2]] if are_on_arrows else clear[:2]
    assert _may_be_givens(entries, replace(puzzle, givens={given: 1}), evidence) == are_on_arrows


def test_a_faint_piece_of_a_tube_gains_nothing_from_the_clear_ones():
    sheet = printed(Puzzle.of(6, [constraint("thermo", ["r2c1", "r2c2", "r2c3", "r2c4", "r2c5"])]))
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    evidence.inside("link")[1, :4, 0] = evidence.inside("link")[1, 1:5, 4] = 8, 8, 8, 3
    tubes = sort_lines(evidence).tubes
    assert (tubes["r2c4", "r2c5"], tubes["r2c2", "r2c3"] > 8) == (3, True)


@pytest.mark.parametrize(("clearest", "is_a_cell", "is_kept"), [(2, True, False), (9, True, True), (9, False, False)])
def test_a_faint_marking_counts_only_in_a_grid_that_has_a_clear_one(clearest, is_a_cell, is_kept, monkeypatch):
    logits, cells = np.full((11, 11, CHANNELS), -9, np.float32), np.ones((9, 9), bool)
    logits[1, 1, SPANS["square"]], logits[5, 5, SPANS["disc"]], cells[4, 4] = 2, clearest, is_a_cell
    monkeypatch.setattr(networks, "run", lambda name, inputs: logits.transpose(2, 0, 1)[None])
    sheet = printed(SUDOKU)
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader(), rotation=0, cells=cells)
    assert (evidence.odds("square")["r1c1"] > 0) == is_kept


def test_an_arrow_that_meets_a_thermometer_may_run_on_along_it():
    arrow = Arrow((Cell("r2c1"),), (Cell("r2c2"), Cell("r2c3")))
    sheet = printed(Puzzle.of(6, [arrow, constraint("thermo", ["r2c5", "r2c4", "r2c3"])]))
    lines = sort_lines(Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader(), 0))
    assert -2 < lines.shafts["r2c3", "r2c4"] < 0 < lines.tubes["r2c3", "r2c4"]


def test_arrows_may_end_in_the_circles_of_others():
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    arrows = [
        Arrow((Cell.at(at, at),), tuple(Cell.at(at + far * down, at + far * right) for far in (1, 2)))
        for at in (2, 4, 6)
        for down, right in steps
        if at == 4 or (down + right) * (at - 4) > 0
    ]
    sheet = printed(Puzzle.of(9, arrows))
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader(), 0)
    # The circles hide those heads, so only the solution can tell which way the lines run.
    for question in arrow_questions(evidence, sort_lines(evidence).shafts):
        cells = {cell for arrow in question.answers[0].clues for cell in arrow.cells}
        assert {arrow for arrow in arrows if cells.issuperset(arrow.cells)} in [each.clues for each in question.answers]


def test_clear_marks_keep_a_bare_three_by_three_from_passing_for_a_sudoku_s_boxes():
    sheet = printed(generate("calcudoku", 3, seed=1))
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader(), 0)
    evidence.inside("inside")[:] = evidence.through(sheet.mesh.divided(3), True).inside("inside").mean() - 1
    assert at_its_scale(evidence, 0).size == 3
