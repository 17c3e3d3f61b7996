"""Notes by cell are eliminations; notes by digit are not."""

from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic.hints import cross_out, hint, mistakes
from puzzlelens_solver.logic.notes import eliminations
from puzzlelens_solver.model import Notes
from solver_fixtures import WORKED_EXAMPLE, calcudoku, sudoku

PUZZLE = sudoku("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
FULL = cross_out(PUZZLE, {})
(SOLUTION,) = solutions(PUZZLE)


def digit_of(cell):
    return SOLUTION[cell.row][cell.column]


def snyder(boxes):
    """Each digit, where it has two places in a box."""
    notes = {}
    for box in boxes:
        for digit in range(1, 10):
            places = [cell for cell in box if digit in FULL.get(cell, ())]
            for cell in places if len(places) == 2 else ():
                notes.setdefault(cell, []).append(digit)
    return notes


def test_full_candidates_are_eliminations_even_with_a_slip():
    assert eliminations(PUZZLE, {}, FULL) == Notes(FULL)
    for cell in (cell for cell in FULL if len(FULL[cell]) > 1):
        slipped = FULL | {cell: [digit for digit in FULL[cell] if digit != digit_of(cell)]}
        assert eliminations(PUZZLE, {}, slipped) == Notes(slipped)


def test_so_are_the_candidates_of_a_few_cells():
    assert eliminations(PUZZLE, {}, {"r1c3": [1, 2]}) == Notes({"r1c3": [1, 2]})
    pairs = {cell: digits for cell, digits in FULL.items() if len(digits) == 2}
    assert eliminations(PUZZLE, {}, pairs) == Notes(pairs)
    cage = {"r6c5": [5, 6], "r6c6": [5, 6]}
    assert eliminations(calcudoku(WORKED_EXAMPLE), {}, cage) == Notes(cage)


def test_each_cell_whose_notes_leave_out_its_digit_is_a_mistake_however_many_there_are():
    notes = {}
    for cell in (cell for cell in FULL if len(FULL[cell]) > 1):
        notes[cell] = [digit for digit in FULL[cell] if digit != digit_of(cell)]
        assert mistakes(PUZZLE, {}, candidates=eliminations(PUZZLE, {}, notes)) == tuple(notes)


def test_a_digit_noted_in_its_two_places_in_a_box_rules_nothing_out():
    notes = snyder(PUZZLE.houses[18:])
    assert any(digit_of(cell) not in digits for cell, digits in notes.items())
    assert not eliminations(PUZZLE, {}, notes)
    assert not eliminations(PUZZLE, {}, snyder(PUZZLE.houses[:9]))
    assert not eliminations(PUZZLE, {}, snyder(PUZZLE.houses[20:21]))


def test_one_box_may_be_noted_by_digit_among_full_candidates():
    box = PUZZLE.houses[20]
    by_digit = snyder([box])
    others = {cell: digits for cell, digits in FULL.items() if cell not in box}
    assert any(digit_of(cell) not in digits for cell, digits in by_digit.items())
    assert eliminations(PUZZLE, {}, others | by_digit) == Notes(others)


def test_corner_notes_and_notes_under_an_entry_are_left_out():
    assert list(eliminations(PUZZLE, {"r1c4": 6}, FULL, partial=["r1c3"])) == list(FULL)[2:]


def test_what_a_wrong_entry_crossed_out_is_put_back():
    entries = {"r1c3": 2}
    found = hint(PUZZLE, entries, candidates=cross_out(PUZZLE, entries))
    assert found.warnings[0] == "r1c3 is not 2."
    assert found.candidates == FULL
