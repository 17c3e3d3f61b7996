"""What the server tells Play, where a browser cannot reach the edge cases."""

import pytest

import puzzlelens
from puzzlelens.web.layout import layout_of
from puzzlelens.web.new_puzzles import PRESETS
from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Puzzle
from web_support import KEEN_ID

SMALL = puzzlelens.read(KEEN_ID)[0].puzzles[0].to_json()["puzzle"]  # Its rows are 123, 231 and 312.


def ask(site, route, **body):
    return site.client.post(f"/page/{route}", json=body).json()


def removed_from_r1c1(walk):
    return [each for step in walk["steps"] for each in step["remove"] if each["cell"] == "r1c1"]


def test_a_wrong_entry_does_not_accuse_the_automatic_candidates_that_it_crosses_out(site):
    assert ask(site, "check", puzzle=SMALL, entries={"r1c1": 2}, struck={"r1c2": [3]})["mistakes"] == ["r1c1"]
    assert ask(site, "check", puzzle=SMALL, struck={"r1c2": [2]})["mistakes"] == ["r1c2"]


def test_a_walkthrough_starts_from_what_was_struck_and_takes_no_corner_notes_for_eliminations(site):
    marks = {"struck": {"r1c1": [2, 3]}, "candidates": {"r3c3": [1]}, "corner_notes": ["r3c3"]}
    walk = ask(site, "walkthrough", puzzle=SMALL, **marks)
    assert (walk["mistakes"], walk["partial"]) == ([], ["r3c3"])
    assert removed_from_r1c1(ask(site, "walkthrough", puzzle=SMALL)) and not removed_from_r1c1(walk)


@pytest.mark.parametrize("kind", PRESETS)
def test_the_smallest_puzzle_on_offer_can_be_made(site, kind):
    offer = ask(site, "offer", kind=kind)
    assert bool(offer["types"]) == (kind in ("sudoku", "arrow")) and str(PRESETS[kind].usual_size) in offer["grades"]
    size, grades = next(iter(offer["grades"].items()))
    puzzle = ask(site, "generate", kind=kind, size=size, grade=grades[0])["puzzle"]
    assert (puzzle["kind"], puzzle["size"]) == (PRESETS[kind].kind, int(size))


def test_a_layout_groups_the_cells_that_must_differ_and_no_others():
    clues = [constraint("killer", ["r2c2", "r2c3", "r3c3"]), constraint("white-dot", ["r4c2", "r4c3"])]
    groups = layout_of(Puzzle.of(4, clues))["groups"]
    assert ["r1c1", "r1c2", "r2c1", "r2c2"] in groups and groups[12:] == [["r2c2", "r2c3", "r3c3"]]
