"""Pairing keys with puzzles, and telling repeats, as `proof` and collections both do."""

from dataclasses import replace
from random import Random

import pytest

from app_puzzles import CALCUDOKU
from puzzlelens import Cell, Constraint, Grid, Puzzle
from puzzlelens.proofing.duplicates import fingerprint, transformation
from puzzlelens.proofing.keys import PrintedGrid, pair_keys
from puzzlelens_solver.generator.drafts import draft_sudoku

SIX = draft_sudoku(Random(1), 6)[0]


def turned(puzzle):
    """A quarter clockwise."""

    def moved(cell):
        return Cell.at(cell.column, puzzle.size - 1 - cell.row)

    grid = replace(puzzle.grid, box=puzzle.box and puzzle.box[::-1])
    clues = [replace(clue, cells=tuple(map(moved, clue.cells))) for clue in puzzle.clues]
    return Puzzle(grid, {moved(cell): digit for cell, digit in puzzle.givens.items()}, clues)


def relabelled(puzzle):
    return replace(puzzle, givens={cell: digit % puzzle.size + 1 for cell, digit in puzzle.givens.items()})


def test_a_disguised_puzzle_is_known_and_its_disguise_is_named():
    knights = SIX.with_rules("anti-knight")
    for original, copy, words in [
        (SIX, SIX, ""),
        (SIX, turned(SIX), "turned a quarter clockwise"),
        (knights, relabelled(knights), "with its digits relabelled"),
        (SIX, relabelled(turned(turned(SIX))), "turned upside down and with its digits relabelled"),
        (CALCUDOKU, turned(CALCUDOKU), "turned a quarter clockwise"),
    ]:
        assert (fingerprint(copy), transformation(copy, original)) == (fingerprint(original), words)


def test_other_puzzles_have_other_fingerprints():
    up, down = (SIX.with_clues([Constraint.of("thermo", cells)]) for cells in (["r1c1", "r1c2"], ["r1c2", "r1c1"]))
    fewer = replace(SIX, givens=dict(list(SIX.givens.items())[1:]))
    puzzles = [SIX, fewer, up, down, relabelled(up), replace(SIX, grid=Grid(6)), SIX.with_rules("anti-king")]
    assert len(set(map(fingerprint, puzzles))) == len(puzzles)
    assert fingerprint(Puzzle(Grid.samurai(), {"r1c1": 1})) is None


def answer(seed):
    return "".join(Random(seed).choices("123456789", k=81))


def puzzle(seed, number="", source="book"):
    """An odd seed gives one with several solutions."""
    givens = answer(seed)[:30].ljust(81, ".") if seed % 2 else ""
    return PrintedGrid(source, 1, False, str(number), givens, "" if givens else answer(seed))


def key(seed, number="", source="book"):
    return PrintedGrid(source, 9, True, str(number), "", answer(seed))


def faults(grids):
    pairing = pair_keys(grids)
    return {pairing.puzzle_of[wrong]: pairing.solves.get(wrong) for wrong in pairing.wrong}, pairing.missing


@pytest.mark.parametrize("source", ["book", "answers"])
def test_a_key_belongs_to_its_number_in_its_own_section(source):
    puzzles = [puzzle(seed, seed % 6 + 1) for seed in range(12)]
    seeds = {0: 0, 1: 2, 2: 1, 3: 3, 4: 4, 6: 99, 7: 7, 8: 8, 9: 9, 10: 10, 11: 98}
    keys = [key(seed, place % 6 + 1, source) for place, seed in seeds.items()]
    assert faults(puzzles + keys) == ({1: 2, 2: 1, 6: None, 11: None}, [5])


def test_a_key_does_not_go_to_the_same_number_in_another_book():
    other = [puzzle(20 + number, number, "other") for number in range(1, 9)]
    assert faults([*other, puzzle(0, 1), puzzle(2, 2), key(0, 1), key(2, 2), key(50, 3)]) == ({}, [])


def test_a_key_under_a_number_that_is_taken():
    puzzles = [puzzle(seed, seed) for seed in range(1, 6)]
    assert faults([*puzzles, key(1, 1), key(2, 4), key(3, 3), key(4, 4), key(5, 5)]) == ({3: 1}, [1])


def test_unnumbered_keys_go_by_their_digits_and_then_by_their_order():
    misprinted = key(4)._replace(solution=answer(4)[:80] + "G")
    grids = [*map(puzzle, range(6)), key(1), key(0), key(2), key(77), misprinted]
    assert faults(grids) == ({3: None, 4: None}, [5])
    assert pair_keys(grids).wrong[10] == [80]


def test_one_worked_example_is_no_set_of_keys():
    assert faults([key(0), *map(puzzle, range(12))]) == ({}, [])
