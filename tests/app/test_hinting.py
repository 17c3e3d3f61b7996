"""Hints from a player's candidates, and from marks that could not be read."""

from dataclasses import replace

import pytest

import puzzlelens
from puzzlelens.cli.hint import _checked
from puzzlelens.hinting import hint_for
from puzzlelens_solver.model import Digits, Notes

SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"  # r1c3 is 4, r1c4 is 6
CORNERS = ((0, 0), (9, 0), (9, 9), (0, 9))


def photographed(**marks):
    return replace(puzzlelens.solve(SUDOKU)[0].puzzles[0], corners=CORNERS, **marks)


def hinted(result, entries=None):
    return hint_for(result, entries, most_effective=False, check=False, timeout=None)


def test_a_hint_starts_from_the_candidates(run):
    assert puzzlelens.hint(SUDOKU, candidates={"r1c3": [4]}).step.text == "Only 4 is left for r1c3."
    assert "Only 4 is left for r1c3. [Last digit for a cell]" in run("hint", SUDOKU, "--candidates", "r1c3=4").out
    assert hinted(photographed(candidates=Notes({"r1c3": [2, 4]}))).candidates["r1c3"] == (2, 4)


def test_candidates_that_leave_out_the_right_digit_are_named_and_not_used(run):
    ran = run("hint", SUDOKU, "--candidates", "r1c3=12, r1c4=2,6", "--json")
    assert (ran.code, ran.lines[0]["mistakes"], ran.lines[0]["wrong_candidates"]) == (1, [], {"r1c3": [1, 2]})
    assert "leave out the right digit in r1c3 (1 2)." in run("hint", SUDOKU, "--candidates", "r1c3=12", "--check").out
    assert puzzlelens.hint(SUDOKU, candidates={"r1c3": [1, 2]}).candidates["r1c3"] == (1, 2, 4)


def test_corner_notes_rule_nothing_out():
    hint = hinted(photographed(candidates=Notes({"r1c3": [1]}), corner_notes=("r1c3",)))
    assert (hint.wrong_candidates, hint.partial_notes, hint.candidates["r1c3"]) == ((), ("r1c3",), (1, 2, 4))


def test_an_unclear_cell_is_never_a_mistake():
    plain = puzzlelens.hint(SUDOKU).step.place[0].cell
    result = photographed(entries=Digits({"r1c3": 1}), candidates=Notes({"r1c4": [2]}), unclear=("r1c3", "r1c4", plain))
    hint = hinted(result)
    assert (hint.mistakes, hint.wrong_candidates, hint.to_json()["unclear"]) == ((), (), ["r1c3", "r1c4", plain])
    assert hint.step.place[0].cell != plain
    assert next(_checked(hint, result)).startswith("Could not read r1c3, r1c4")
    assert hinted(result, {"r1c3": 4}).unclear == ("r1c4", plain)


def test_a_mistake_says_which_digit_was_read():
    result = photographed(entries=Digits({"r1c3": 1}))
    hint = hinted(result, {"r1c4": 2})
    assert next(_checked(hint, result)) == "Wrong entries: r1c3 (read as 1), r1c4 (2)."
    assert hint.to_json()["wrong_entries"] == {"r1c3": 1, "r1c4": 2}


@pytest.mark.parametrize("candidates", [{"r1c3": [0]}, {"r1c3": [10]}, {"r1c3": "12"}, {"r1c3": 4}])
def test_candidates_that_do_not_fit_are_refused(candidates):
    with pytest.raises(puzzlelens.UsageError, match="candidates"):
        puzzlelens.hint(SUDOKU, candidates=candidates)


def test_a_variant_is_generated_explained_and_hinted(run):
    made = run("generate", "--with", "killer,thermo", "--size", "6", "--seed", "1").out.encode()
    assert puzzlelens.solve(made)[0].puzzles[0].puzzle == puzzlelens.generate(size=6, seed=1, with_="killer,thermo")[0]
    assert "finished by logic alone" in run("solve", "-", "--explain", stdin=made).out
    assert run("hint", "-", "--json", stdin=made).lines[0]["step"]["title"]


def test_marks_are_typed_and_told_in_the_symbols_of_the_print(run, tmp_path):
    top = [[(3 * (row % 4) + row // 4 + column) % 12 + 1 for column in range(12)] for row in range(12)]
    givens = {f"r{r + 1}c{c + 1}": top[r][c] for r in range(12) for c in range(12) if r != 11}
    for symbols, twelve, wrong in ("", "12", "10/11"), ("0123456789AB", "b", "9a"):
        puzzle = puzzlelens.Puzzle(puzzlelens.Grid.sudoku(12, (4, 3), symbols=symbols), givens)
        (tmp_path / "large.json").write_bytes(puzzlelens.write(puzzle))
        ran = run("hint", "large.json", "--entries", f"r12c10={twelve}", "--candidates", f"r12c1={wrong}", "--json")
        assert (ran.lines[0]["wrong_entries"], ran.lines[0]["wrong_candidates"]) == (
            {"r12c10": 12},
            {"r12c1": [10, 11]},
        )
        told = run("hint", "large.json", "--entries", f"r12c10={twelve}", "--check").out
        assert f"r12c10 ({twelve.upper()})" in told
    assert run("hint", "large.json", "--entries", "r12c1=Z").code == 2
