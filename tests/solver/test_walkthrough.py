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
from puzzlelens_solver.logic.techniques import TABLES
from puzzlelens_solver.logic.walkthrough import explain
from solver_fixtures import WORKED_EXAMPLE, as_candidates, calcudoku, replay, sudoku

# Arto Inkala's puzzle of 2012, which no chain without branches can open.
BEYOND_LOGIC = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.mark.parametrize("kind", TABLES)
def test_the_steps_place_every_open_cell_once(kind):
    puzzle = generate(kind, 6, "hard")
    walkthrough = explain(puzzle)
    assert replay(puzzle, walkthrough.steps) == as_candidates(puzzle, solutions(puzzle)[0])
    placed = sorted(each.cell for step in walkthrough.steps for each in step.place)
    assert placed == [cell for cell in puzzle.cells if cell not in puzzle.givens]
    assert walkthrough.summary[0] == "Grade: hard, finished by logic alone."
    assert sum(walkthrough.counts.values()) == len(walkthrough.steps)
    assert (walkthrough.opening is not None) == (kind == "calcudoku") == walkthrough.summary[-1].startswith("Opening")


@pytest.mark.parametrize("kind", TABLES)
def test_runs_of_crossing_out_fold_into_one_line(kind):
    puzzle = generate(kind, 6, "easy")
    walkthrough = explain(puzzle)
    assert len(walkthrough.folded) < len(walkthrough.steps)
    assert not any(a.technique == b.technique == "cross-out" for a, b in pairwise(walkthrough.folded))
    assert replay(puzzle, walkthrough.folded) == replay(puzzle, walkthrough.steps)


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
    assert list(data) == ["technique", "text", "place", "remove", "because"]
    assert (data["remove"][0], data["because"][0]) == ({"cell": "r2c3", "digit": 3}, {"cell": "r2c3", "digit": 1})
    assert Step.from_json(data) == step


def test_explaining_keeps_the_deadline():
    with pytest.raises(TimeLimitError):
        explain(calcudoku(WORKED_EXAMPLE), Deadline.after(-1))


def test_the_manual_gives_each_technique_its_grade():
    manual = (Path(__file__).parents[2] / "docs" / "techniques.md").read_text(encoding="utf-8")
    sections = dict(section.split("\n", 1) for section in manual.split("\n## ")[1:])
    for kind, headings in {
        "calcudoku": ["Calcudoku"],
        "sudoku": ["Sudoku"],
        "arrow": ["Sudoku", "Arrow Sudoku"],
    }.items():
        rows = re.findall(r"^\| (`.*?`) \| (\w+) \|", "".join(map(sections.get, headings)), re.MULTILINE)
        documented = {(name, grade) for names, grade in rows for name in re.findall(r"`(.*?)`", names)}
        assert documented == {(row.id, row.grade) for row in TABLES[kind]}
