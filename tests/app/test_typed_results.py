"""What a typed file holds beside its clues reaches the result, and a rule that is not known prevents a verdict."""

import json
from pathlib import Path

import numpy as np
import pytest

import puzzlelens
from app_puzzles import CALCUDOKU, KEEN
from puzzlelens import solve, write

ANSWER = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
UNKNOWN = "No two even digits share an edge"


def fpuzzle(givens, **keys):
    cells = [{"value": digit, "given": True} if digit else {} for digit in [*givens, *[0] * 16][:16]]
    return {"size": 4, "grid": [cells[start : start + 4] for start in range(0, 16, 4)]} | keys


def result_of(source):
    ((result,),) = [page.puzzles for page in solve(source)]
    return result


@pytest.mark.parametrize(
    ("givens", "keys", "failure"),
    [
        ([1], {}, "have more than one solution"),
        ([1, 1], {}, "have no solution"),
        (ANSWER[:15], {"solution": ANSWER[::-1][1:] + ANSWER[-1:]}, "do not fit the file's own solution"),
    ],
)
def test_clues_that_fail_beside_a_rule_that_is_not_known_get_no_verdict(givens, keys, failure):
    result = result_of(fpuzzle(givens, ruleset=f"Normal sudoku rules apply. {UNKNOWN}.", **keys))
    (doubt,) = result.doubts
    assert (result.status, result.puzzle, result.solution) == ("unsupported", None, None)
    assert len(result.partial.givens) == len(givens)
    assert failure in doubt.message
    assert UNKNOWN in doubt.message


@pytest.mark.parametrize(("givens", "status"), [([1], "many-solutions"), ([1, 1], "no-solution")])
def test_rules_that_are_all_known_leave_the_verdict(givens, status):
    assert result_of(fpuzzle(givens, ruleset="Normal sudoku rules apply.")).status == status


def test_clues_that_settle_the_puzzle_are_solved_and_the_setters_words_are_kept(run):
    data = fpuzzle(ANSWER[:15], ruleset=UNKNOWN)
    result = result_of(data)
    assert (result.status, UNKNOWN in result.notes[0]) == ("solved", True)
    assert run("read", "-", "--to", "fpuzzles", stdin=json.dumps(data).encode()).lines[0]["ruleset"] == UNKNOWN


def test_typed_candidates_reach_the_result():
    result = result_of("12 12 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n")
    assert (result.status, result.candidates, result.entries) == ("solved", {"r1c1": (1, 2), "r1c2": (1, 2)}, {})


def test_a_refused_puzzle_is_an_error_for_its_own_page(run):
    Path("three.txt").write_text(f"{KEEN}\n{json.dumps(fpuzzle([], quadruple=[{}]))}\n{KEEN}\n")
    ran = run("solve", "three.txt", "--json")
    assert [(page["page"], len(page["puzzles"])) for page in ran.lines] == [(1, 1), (2, 0), (3, 1)]
    assert (ran.code, ran.err) == (3, ran.lines[1]["error"] + "\n")
    assert ran.err.startswith("three.txt, line 2: ")
    assert run("read", "three.txt", "--to", "keen").out == f"{KEEN}\n" * 2


@pytest.mark.parametrize("kind", [list, np.array, lambda rows: list(np.array(rows, np.uint8))])
def test_rows_of_digits_are_a_sudoku(kind):
    result = result_of(kind([[0, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]))
    assert (result.status, len(result.puzzle.givens)) == ("solved", 14)


def test_ragged_rows_get_our_own_error():
    with pytest.raises(puzzlelens.InputError, match="4 rows of 4 cells"):
        solve([[1, 2, 3, 4], [0, 0, 0], [0] * 4, [0] * 4])


def test_results_and_pages_are_sources():
    (page,) = solve(write(CALCUDOKU))
    assert [result_of(source).puzzle for source in (page, [page], page.puzzles, page.puzzles[0])] == [CALCUDOKU] * 4
