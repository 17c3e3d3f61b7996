"""Killer cages whose outlines or totals are hard to see."""

import random
from dataclasses import replace

import pytest

import puzzlelens
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.model import Cell
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.recognition import marks
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
from puzzlelens_vision.recognition.marks import Mark
from puzzlelens_vision.recognition.outlines import read_outlines
from puzzlelens_vision.recognition.tints import read_tints
from puzzlelens_vision.reconcile.clues import killers
from puzzlelens_vision.reconcile.foreign import _in_blocks, _stray_outlines
from puzzlelens_vision.reconcile.layouts import best_shift, layout_questions
from puzzlelens_vision.reconcile.questions import Answer, top_clues
from training import fonts
from training.printing import Style, print_puzzle
from training.rules import Fence, inner_edges
from training.scenes import draw_page, photograph
from training.sheet import DrawnSheet
from training.variants.killer import KillerStyle
from training.variants.thermo import ThermoStyle

BOOK = Style.book(fonts.bundled())
PLAIN = KillerStyle.plain(BOOK.palette, BOOK.foundry)


def printed(puzzle):
    sheet = DrawnSheet(puzzle.size, BOOK.palette.paper, 96)
    print_puzzle(sheet, puzzle, BOOK, random.Random(0))
    return sheet


@pytest.mark.parametrize("types", ["killer", "killer,diagonal"])
def test_outlines_that_all_look_unlikely_are_found_by_their_totals(types):
    puzzle = generate("variant", 6, seed=1, types=types)
    sheet = printed(puzzle)
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    faint = {side: -2.0 if odds > 0 else -9.0 for side, odds in read_outlines(evidence).items()}
    cages = top_clues(killers.killer_questions(evidence, faint, read_tints(evidence)))
    assert set(cages) == {clue for clue in puzzle.clues if clue.type == "killer"}


def test_borders_are_shifted_only_for_fewer_faults_and_then_to_the_middle_of_what_does_best():
    edge = ("r1c1", "r1c2")
    assert best_shift({edge: -1}, lambda borders: 1) == 0
    assert best_shift({edge: -1}, lambda borders: int(borders[edge] < 0)) == 3


def test_an_unclear_total_may_be_one_that_was_not_read_and_is_offered_for_review(monkeypatch):
    puzzle = generate("variant", 6, seed=1, types="killer")
    cage = next(clue for clue in puzzle.clues if [each.total for each in puzzle.clues].count(clue.total) == 1)
    read_marks, half_hidden = marks.read_marks, {Mark(1, ""): 0.4, Mark(2, ""): 0.2}

    def misread(*arguments, **options):
        readings = read_marks(*arguments, **options)
        return [half_hidden if each.get(Mark(cage.total, ""), 0) > 0.5 else each for each in readings]

    monkeypatch.setattr(marks, "read_marks", misread)
    (result,) = puzzlelens.solve(printed(puzzle).pixels)[0].puzzles
    assert (result.status, result.puzzle) == ("review", puzzle)


def test_a_six_and_a_nine_do_not_tell_which_way_is_up():
    puzzle = generate("variant", 9, seed=1, types="killer")
    (solution,) = solutions(puzzle)
    sixes = [cell for cell in puzzle.cells if solution[cell.row][cell.column] == 6][:4]
    puzzle = replace(puzzle, givens=dict.fromkeys(sixes, 6))
    style = replace(BOOK, variants=(replace(PLAIN, totals=replace(PLAIN.totals, corner=(1, 1))),))
    (result,) = puzzlelens.solve(draw_page([puzzle], 1, style).picture)[0].puzzles
    assert result.puzzle == puzzle


class OneMarkEach:
    """Cages of three cells have a mark, and the space between them has none."""

    def answers(self, cage):
        flaws = () if len(cage) == 3 or len(cage) > 6 else (Doubt(cage, "Two marks.", "illegible-clue"),)
        return [Answer(frozenset([cage]), 20 * len(flaws), flaws)]

    def floor(self, cage):
        return 0


def test_a_cut_of_two_faint_borders_is_found_among_many_other_doubts():
    left, right = ([Cell.at(row, column) for row in range(3)] for column in (0, 1))
    edges = [tuple(Cell.at(*place) for place in edge) for edge in inner_edges(9)]
    borders = {
        (a, b): 9 if (a in left + right) != (b in left + right) else -9 if a in left + right else -1 for a, b in edges
    }
    borders |= {(left[0], right[0]): -4, (left[1], right[1]): -4, (left[2], right[2]): 1}
    cages = top_clues(layout_questions(borders, left + right, OneMarkEach()))
    assert {tuple(left), tuple(right)} <= set(cages)


@pytest.mark.parametrize(("cells", "count"), [("r1c1 r1c2 r2c1 r2c2 r3c1", 4), ("r1c1 r1c2 r2c2 r3c2", 0)])
def test_an_outline_may_ring_a_crossing_only_where_four_cells_of_its_cage_meet(cells, count):
    assert len(_in_blocks([*map(Cell, cells.split())])) == count


def read(puzzle, *variants, style=BOOK, harshness=0.4):
    """From a simulated photo, with these in place of the plain styles of their families."""
    changed = {type(variant): variant for variant in variants}
    style = replace(style, variants=tuple(changed.get(type(each), each) for each in style.variants))
    (result,) = puzzlelens.solve(photograph(draw_page([puzzle], 1, style), 1, harshness=harshness).picture)[0].puzzles
    return result


def test_red_totals_on_green_are_read():
    puzzle = generate("variant", 6, seed=1, types="killer")
    totals = replace(PLAIN.totals, colour=(230, 60, 60), backing=(130, 200, 130), height=0.22, clearing=0.06)
    assert read(puzzle, replace(PLAIN, totals=totals), harshness=0.15).puzzle == puzzle


def test_a_killer_with_badges_and_no_boxes_is_not_taken_for_a_calcudoku():
    puzzle = generate("variant", 9, seed=1, types="killer")
    totals = replace(
        PLAIN.totals, colour=BOOK.palette.paper, backing=BOOK.palette.ink, is_badge=True, inset=(0.15, 0.1)
    )
    thin = replace(BOOK.ruling, heavy=BOOK.ruling.light, heavy_colour=BOOK.ruling.light_colour)
    assert read(puzzle, replace(PLAIN, totals=totals), style=replace(BOOK, ruling=thin)).puzzle == puzzle


def test_faint_outlines_beside_the_lines_are_told_by_the_clearest_ones():
    puzzle = generate("variant", 9, seed=1, types="killer,thermo")
    fence = Fence(BOOK.palette.tone(0.6), inset=0.05, width=0.014, dash=0.03, gap=0.04)
    assert read(puzzle, replace(PLAIN, fence=fence)).puzzle == puzzle


def test_tints_are_seen_under_white_thermometers():
    puzzle = generate("variant", 6, seed=2, types="killer,thermo")
    white = ThermoStyle(BOOK.palette.paper, width=0.3, radius=0.36, rim=BOOK.palette.ink)
    assert read(puzzle, replace(PLAIN, fence=None, is_tinted=True), white, harshness=0.15).puzzle == puzzle


def test_pieces_of_outline_away_from_every_cage_are_a_doubt():
    puzzle = generate("variant", 9, seed=1, types="killer,thermo")
    cage = next(clue for clue in puzzle.clues if clue.type == "killer" and len(clue.cells) > 2)
    sheet = printed(puzzle)
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    assert _stray_outlines(evidence, puzzle.clues).odds < 0
    stray = _stray_outlines(evidence, [clue for clue in puzzle.clues if clue != cage])
    assert set(stray.cells) <= set(cage.cells)
    assert (stray.odds, stray.finding.is_refusal) == (0, False)


def test_a_total_that_a_given_half_hides_is_not_blamed_on_the_printer(monkeypatch):
    puzzle = generate("variant", 6, seed=1, types="killer")
    totals = [clue.total for clue in puzzle.clues]
    cage = next(clue for clue in puzzle.clues if 9 < clue.total < 20 and totals.count(clue.total) == 1)
    first = cage.cells[0]
    puzzle = replace(puzzle, givens={**puzzle.givens, first: solutions(puzzle)[0][first.row][first.column]})
    read_marks = marks.read_marks

    def misread(*arguments, **options):
        readings = read_marks(*arguments, **options)
        return [{Mark(1, ""): 0.999} if each.get(Mark(cage.total, ""), 0) > 0.5 else each for each in readings]

    monkeypatch.setattr(marks, "read_marks", misread)
    (result,) = puzzlelens.solve(printed(puzzle).pixels)[0].puzzles
    assert (result.status, result.puzzle) == ("review", puzzle)
