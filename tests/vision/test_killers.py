"""Killer cages whose outlines or totals are hard to see."""

import random
from dataclasses import replace

import pytest

import puzzlelens
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_vision.recognition.edges import read_edges
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence
from puzzlelens_vision.recognition.tints import read_tints
from puzzlelens_vision.reconcile.clues.killers import killer_questions
from puzzlelens_vision.reconcile.layouts import best_shift
from puzzlelens_vision.reconcile.questions import top_clues
from training import fonts
from training.printing import Style, print_puzzle
from training.scenes import draw_page
from training.sheet import DrawnSheet
from training.variants.killer import KillerStyle

BOOK = Style.book(fonts.bundled())


def printed(puzzle):
    sheet = DrawnSheet(puzzle.size, BOOK.palette.paper, 96)
    print_puzzle(sheet, puzzle, BOOK, random.Random(0))
    return sheet


@pytest.mark.parametrize("types", ["killer", "killer,diagonal"])
def test_outlines_that_all_look_unlikely_are_found_by_their_totals(types):
    puzzle = generate("variant", 6, seed=1, types=types)
    sheet = printed(puzzle)
    evidence = Evidence.gather(sheet.pixels, sheet.mesh, BuiltinReader())
    faint = {side: -2.0 if odds > 0 else -9.0 for side, odds in read_edges(evidence).fences.items()}
    cages = top_clues(killer_questions(evidence, faint, read_tints(evidence)))
    assert set(cages) == {clue for clue in puzzle.clues if clue.type == "killer"}


def test_borders_are_shifted_only_for_fewer_faults_and_then_to_the_middle_of_what_does_best():
    edge = ("r1c1", "r1c2")
    assert best_shift({edge: -1}, lambda borders: 1) == 0
    assert best_shift({edge: -1}, lambda borders: int(borders[edge] < 0)) == 3


def test_a_total_that_is_half_hidden_is_offered_for_review():
    puzzle = generate("variant", 6, seed=1, types="killer")
    cage = next(clue for clue in puzzle.clues if clue.total > 10)
    sheet, (row, column) = printed(puzzle), (cage.cells[0].row, cage.cells[0].column)
    sheet.rectangle(column + 0.2, row + 0.03, column + 0.5, row + 0.3, BOOK.palette.tone(0.4))
    (result,) = puzzlelens.solve(sheet.pixels)[0].puzzles
    assert result.puzzle == puzzle
    assert cage.cells[0] in {cell for each in (*result.doubts, *result.repairs) for cell in each.cells}


def test_a_six_and_a_nine_do_not_tell_which_way_is_up():
    puzzle = generate("variant", 9, seed=1, types="killer")
    (solution,) = solutions(puzzle)
    sixes = [cell for cell in puzzle.cells if solution[cell.row][cell.column] == 6][:4]
    puzzle = replace(puzzle, givens=dict.fromkeys(sixes, 6))
    plain = KillerStyle.plain(BOOK.palette, BOOK.foundry)
    style = replace(BOOK, variants=(replace(plain, totals=replace(plain.totals, corner=(1, 1))),))
    (result,) = puzzlelens.solve(draw_page([puzzle], 1, style).picture)[0].puzzles
    assert result.puzzle == puzzle
