import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.logic.techniques import TECHNIQUES
from puzzlelens_solver.logic.titles import TITLES
from puzzlelens_solver.logic.walkthrough import explain, fold
from solver_fixtures import KINDS, WORKED_EXAMPLE, as_candidates, calcudoku, replay, sudoku

# Arto Inkala's puzzle of 2012, which no chain without branches can open.
BEYOND_LOGIC = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.mark.parametrize("kind", KINDS)
def test_the_steps_place_every_open_cell_once(kind):
    puzzle = generate(kind, 6, "hard")
    walkthrough = explain(puzzle)
    assert replay(puzzle, walkthrough.steps) == as_candidates(puzzle, solutions(puzzle)[0])
    placed = sorted(each.cell for step in walkthrough.steps for each in step.place)
    assert placed == [cell for cell in puzzle.cells if cell not in puzzle.givens]
    assert walkthrough.summary[0] == "Grade: hard, finished by logic alone."
    assert sum(walkthrough.counts.values()) == len(walkthrough.steps)
    assert (walkthrough.opening is not None) == (kind == "calcudoku") == walkthrough.summary[-1].startswith("Opening")


@pytest.mark.parametrize("kind", KINDS)
def test_runs_of_crossing_out_fold_into_one_line(kind):
    puzzle = generate(kind, 6, "easy")
    steps = explain(puzzle).steps
    folded = fold(puzzle, steps)
    assert len(folded) < len(steps)
    assert not any(a.technique == b.technique == "cross-out" and not a.place + b.place for a, b in pairwise(folded))
    assert replay(puzzle, folded) == replay(puzzle, steps)
    assert "are ruled out in the rest of their rows" in next(step for step in folded if step not in steps).text


def test_a_walkthrough_starts_from_the_players_right_marks():
    puzzle = sudoku("1..." + "..12" + ".1.3" + "4...")
    walkthrough = explain(puzzle, entries={"r1c2": 2, "r2c1": 4}, candidates={"r1c3": [3]})
    assert (walkthrough.candidates["r1c3"], walkthrough.candidates["r2c1"]) == ((3,), (3,))
    placed = sorted(each.cell for step in walkthrough.steps for each in step.place)
    assert placed == list(walkthrough.candidates) and "r1c2" not in placed and walkthrough.by_logic


def test_search_owns_up_to_finishing_the_grid():
    puzzle = sudoku(BEYOND_LOGIC)
    walkthrough = explain(puzzle)
    assert (walkthrough.by_logic, walkthrough.grade, walkthrough.steps[-1].technique) == (False, "expert", "search")
    assert "trial" in walkthrough.steps[-1].text and "Logic ran out" in walkthrough.summary[0]
    assert replay(puzzle, walkthrough.steps) == as_candidates(puzzle, solutions(puzzle)[0])


def test_a_contradictory_puzzle_has_no_steps():
    walkthrough = explain(calcudoku("3+ r1c1 r1c2; 4+ r1c3 r1c4"))
    assert (walkthrough.steps, walkthrough.by_logic) == ((), False)


def test_a_step_as_json():
    step = explain(calcudoku(WORKED_EXAMPLE)).steps[6]
    data = json.loads(json.dumps(step.to_json()))
    assert list(data) == [
        "technique",
        "title",
        "text",
        "place",
        "remove",
        "because",
        "about",
        "look",
        "houses",
        "clues",
    ]
    assert (data["remove"][0], data["because"][0]) == ({"cell": "r2c3", "digit": 3}, {"cell": "r2c3", "digit": 1})
    assert Step.from_json(data) == step


def test_explaining_keeps_the_deadline():
    with pytest.raises(TimeLimitError):
        explain(calcudoku(WORKED_EXAMPLE), Deadline.after(-1))


def test_the_manual_gives_each_technique_its_title_and_grade():
    manual = (Path(__file__).parents[2] / "docs" / "techniques.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"^\| ([^|]+) \| `([\w-]+)` \| (easy|medium|hard|expert) \|", manual, re.MULTILINE))
    assert documented == {(TITLES[row.id], row.id, row.grade) for row in TECHNIQUES}
    assert set(TITLES) == {"search", *(row.id for row in TECHNIQUES)}
