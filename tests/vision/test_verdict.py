"""The one verdict, on drafts written out by hand."""

import ast
import random
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

import puzzlelens_vision
from app_puzzles import FOUR_ANSWER, SUDOKU
from puzzlelens import pictures
from puzzlelens_solver.outcome import Cause, Doubt, Repair, Status
from puzzlelens_vision.findings import Draft, Finding, Margin
from puzzlelens_vision.reconcile.hidden import against_a_solution
from puzzlelens_vision.verdict import FACTS, verdict

VISION = Path(puzzlelens_vision.__file__).parent
READER = [file for file in (*VISION.rglob("*.py"), Path(pictures.__file__)) if file.parent.name != "overlay"]
SOUND = Draft(SUDOKU, (FOUR_ANSWER,))


def calls(tree, name):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name]


def test_one_function_sets_a_pictures_status():
    def sets_a_status(node):
        is_named = isinstance(node, ast.Constant) and node.value in get_args(Status)
        return is_named or node in calls(node, "Reading")[:1] or (node in replacing and has_status(node))

    def has_status(call):
        return any(keyword.arg == "status" for keyword in call.keywords)

    setters = set()
    for file in READER:
        if any(word in (source := file.read_text(encoding="utf-8")) for word in ("status", "Reading(", "solved")):
            for statement in ast.parse(source).body:
                replacing = calls(statement, "replace")
                # Others may ask what a status is.
                asked = {
                    part for node in ast.walk(statement) if isinstance(node, ast.Compare) for part in ast.walk(node)
                }
                if any(sets_a_status(node) for node in ast.walk(statement) if node not in asked):
                    setters.add((file.name, getattr(statement, "name", "")))
    assert setters == {("verdict.py", "verdict")}


def test_every_doubt_about_a_picture_has_a_cause():
    sources = {file.name: text for file in READER if "Doubt(" in (text := file.read_text(encoding="utf-8"))}
    made = [(name, call) for name, source in sources.items() for call in calls(ast.parse(source), "Doubt")]
    assert len(made) > 20
    assert [(name, call.lineno) for name, call in made if len(call.args) + len(call.keywords) < 3] == []


def test_a_draft_that_was_never_searched_is_not_solved():
    assert verdict(Draft(SUDOKU), None).status == "review"


@pytest.mark.parametrize("cause", [cause for cause in get_args(Cause) if cause not in FACTS])
def test_no_certain_finding_leaves_a_puzzle_solved(cause):
    doubt = Doubt((), "", cause)
    reading = verdict(SOUND.adding([Finding(doubt)]), None)
    assert (reading.status != "solved", reading.doubts) == (True, (doubt,))


def test_small_risks_add_up():
    findings = [Finding(Doubt((cell,), "", "unclear-clue"), -7) for cell in SUDOKU.cells]
    one, many = (verdict(SOUND.adding(some), None) for some in (findings[:1], findings))
    assert (one.status, one.doubts, many.status, bool(many.doubts)) == ("solved", (), "review", True)


def test_a_further_finding_never_raises_the_confidence_and_the_likeliest_doubt_comes_first():
    rng, draft, confidence = random.Random(0), SOUND, 1
    for number in range(40):
        doubt = Doubt((), str(number), "unclear-clue")
        draft = draft.adding([Finding(doubt, rng.uniform(-12, -1), rng.choice(get_args(Margin)))])
        assert 0 < verdict(draft, None).confidence <= confidence
        confidence = verdict(draft, None).confidence
    hidden = Doubt((), "", "hidden-cell")
    assert verdict(draft.adding([Finding(hidden)]), None).doubts[0] == hidden


def test_a_suspected_marking_is_a_doubt_and_a_sure_one_sets_the_puzzle_aside():
    doubt = Doubt((), "", "unknown-marking")
    suspected, sure = (verdict(SOUND.adding([Finding(doubt, odds)]), None) for odds in (0, 5))
    assert (suspected.status, suspected.puzzle) == ("review", SUDOKU)
    assert (sure.status, sure.puzzle, sure.solution, sure.partial) == ("unsupported", None, None, SUDOKU)


def test_strict_allows_no_repair():
    repaired = Draft(SUDOKU, (FOUR_ANSWER,), repairs=(Repair(("r1c1",), "7", "1"),))
    assert [verdict(repaired, None, strict).status for strict in (False, True)] == ["solved", "review"]


@pytest.mark.parametrize(("odds", "count", "status"), [(1, 1, "solved"), (4, 1, "review"), (1, 2, "review")])
def test_a_faint_sight_of_a_finger_is_a_shadow_only_on_a_puzzle_with_one_solution(odds, count, status):
    draft = replace(SOUND, solutions=SOUND.solutions * count)
    hidden = Finding(Doubt((), "Something hides r1c1.", "hidden-cell"), odds)
    assert verdict(draft.adding(against_a_solution([hidden], draft)), None).status == status
