"""The rules of honesty, on questions written out by hand."""

import math

import numpy as np
import pytest

from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.exact.search import solutions_and_work
from puzzlelens_solver.model import Cage, Cell, Grid, Puzzle
from puzzlelens_solver.outcome import Doubt, Repair
from puzzlelens_vision.groups import groups
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import ALPHABET
from puzzlelens_vision.recognition.marks import Mark, rank, spellings
from puzzlelens_vision.reconcile import search, weighing
from puzzlelens_vision.reconcile.characters import Characters
from puzzlelens_vision.reconcile.questions import (
    MAX_REPAIR_COST,
    PLAUSIBLE,
    RIVAL,
    Answer,
    Given,
    Hypothesis,
    Interpretation,
    Question,
)
from puzzlelens_vision.reconcile.weighing import decide, diagnosed
from puzzlelens_vision.verdict import verdict

BLANK = Puzzle(Grid(3))
PRINTED = {"r1c1 r1c2": "1-", "r1c3 r2c3": "3/", "r2c1 r3c1 r3c2": "6*", "r2c2": "3=", "r3c3": "2="}
SOLUTION = ((1, 2, 3), (2, 3, 1), (3, 1, 2))


@pytest.fixture(autouse=True)
def as_if_of_the_usual_size(monkeypatch):
    monkeypatch.setattr(weighing, "USUAL_CLUES", len(PRINTED))


def questions(doubtful):
    """`doubtful` gives the cost of each reading of some cages; the rest are clear."""
    return [
        Question.of(
            Answer(frozenset([Cage(tuple(cells.split()), mark[-1], int(mark[:-1]))]), cost)
            for mark, cost in doubtful.get(cells, {printed: 0}).items()
        )
        for cells, printed in PRINTED.items()
    ]


def read(*hypotheses, deadline=NEVER, strict=False):
    draft = decide([Interpretation(BLANK, hypothesis) for hypothesis in hypotheses], search.Budget(deadline))
    return verdict(diagnosed(draft, deadline), Mesh.from_corners([(0, 0), (3, 0), (3, 3), (0, 3)], 3), strict)


def decided(doubtful, *others, **options):
    return read(Hypothesis(questions=(*questions(doubtful), *others)), **options)


@pytest.fixture
def sizes(monkeypatch):
    """The count of cages in each call of the solver."""
    sizes = []

    def counted(puzzle, *others):
        sizes.append(len(puzzle.cages))
        return solutions_and_work(puzzle, *others)

    monkeypatch.setattr(search, "solutions_and_work", counted)
    return sizes


def test_a_cheap_repair_is_found_without_leaving_out_the_clearer_clues(sizes):
    nearly_clear = {cells: {mark: 0, f"{9 - int(mark[0])}+": 8} for cells, mark in PRINTED.items()}
    assert decided(nearly_clear | {"r1c1 r1c2": {"9+": 0, "1-": 1}}).solution == SOLUTION
    assert min(sizes) == len(PRINTED) - 1


def test_a_dear_repair_is_tried_without_searching_the_other_doubts_again(sizes):
    decided({cells: {mark: 0, f"{9 - int(mark[0])}+": 3} for cells, mark in PRINTED.items()})
    # Each branch has every cage; only the path of the top answers has fewer.
    assert sum(size < len(PRINTED) for size in sizes) <= len(PRINTED)


@pytest.mark.parametrize("calls", [1, 2, 3, 4])
def test_a_search_stops_solving_when_its_work_is_spent_and_says_so(monkeypatch, calls):
    asked = []

    def laborious(puzzle, *others):
        asked.append(puzzle)
        return solutions_and_work(puzzle, *others)[0], search.MAX_WORK // calls + 1

    monkeypatch.setattr(search, "solutions_and_work", laborious)
    reading = decided({cells: {mark: 0, f"{9 - int(mark[0])}+": 1} for cells, mark in PRINTED.items()})
    assert (len(asked), reading.status) == (calls, "review")


def test_a_search_whose_work_is_spent_still_offers_the_repair_that_a_known_solution_bears_out(monkeypatch):
    def laborious(puzzle, *others):
        found = solutions_and_work(puzzle, *others)[0]
        return found, search.MAX_WORK + 1 if len(found) == 1 else 0

    monkeypatch.setattr(search, "solutions_and_work", laborious)
    # The 3/ leaves one solution, which spends the work. The 3+ then goes untried, though it is cheaper than the 6*.
    doubtful = {"r1c3 r2c3": {"3/": 0, "3+": 0.5}, "r3c3": {"2=": 0, "1=": 0.3}}
    reading = decided(doubtful | {"r2c1 r3c1 r3c2": {"8*": 0, "5*": 0.1, "6*": 1}})
    assert (reading.status, reading.solution) == ("review", SOLUTION)
    assert reading.repairs == (Repair(("r2c1",), "8*", "6*"),)


def test_a_clear_reading_is_solved():
    reading = decided({})
    assert (reading.status, reading.solution, reading.repairs, reading.doubts) == ("solved", SOLUTION, (), ())


def test_logic_chooses_among_plausible_readings_and_says_so():
    reading = decided({"r1c3 r2c3": {"3+": 0, "3/": 1}})
    assert (reading.status, reading.repairs) == ("solved", (Repair(("r1c3",), "3+", "3/"),))


def test_the_same_repair_needs_a_person_in_a_puzzle_with_few_clues(monkeypatch):
    monkeypatch.undo()
    assert decided({"r1c3 r2c3": {"3+": 0, "3/": 1}}).status == "review"


def test_several_repairs_are_found_together():
    reading = decided({"r1c3 r2c3": {"3+": 0, "3/": 1}, "r2c1 r3c1 r3c2": {"8*": 0, "5*": 1, "6*": 2}})
    assert (reading.status, reading.solution, len(reading.repairs)) == ("solved", SOLUTION, 2)


@pytest.mark.parametrize(("seen", "status"), [("7=", "review"), ("8=", "solved")])
def test_a_confusion_that_recurs_is_the_typefaces_and_no_misprint(monkeypatch, seen, status):
    monkeypatch.setattr(weighing, "HABIT", 2)  # this small puzzle has only two 3s
    assert decided({"r1c3 r2c3": {"8/": 0, "3/": 3}, "r2c2": {seen: 0, "3=": 3}}).status == status


def test_a_grid_of_repairs_is_guesswork():
    reading = decided({"r1c1 r1c2": {"7-": 0, "1-": 1}, "r1c3 r2c3": {"8/": 0, "3/": 1}, "r2c2": {"9=": 0, "3=": 1}})
    assert (reading.status, reading.solution, len(reading.doubts)) == ("review", SOLUTION, 3)


def test_a_dear_repair_needs_a_person():
    reading = decided({"r1c3 r2c3": {"3+": 0, "3/": MAX_REPAIR_COST - 1}})
    doubt = Doubt(("r1c3",), "r1c3 may be 3÷ or 3+.", "unclear-clue", ("3/", "3+"))
    assert (reading.status, reading.solution, reading.doubts) == ("review", SOLUTION, (doubt,))


def test_clear_print_is_not_mended():
    reading = decided({"r1c3 r2c3": {"3+": 0, "3/": PLAUSIBLE}})
    assert (reading.status, reading.repairs) == ("no-solution", ())
    assert Cage(("r1c3", "r2c3"), "+", 3) in reading.puzzle.cages


@pytest.mark.parametrize(("cost", "status"), [(RIVAL - 0.5, "review"), (RIVAL + 0.5, "solved")])
def test_a_close_runner_up_that_also_solves_needs_a_person(cost, status):
    reading = decided({"r2c1 r3c1 r3c2": {"6*": 0, "6+": cost}})
    assert reading.status == status
    assert [doubt.readings for doubt in reading.doubts] == [("6*", "6+")] * (status == "review")


def test_a_close_runner_up_that_cannot_solve_is_no_doubt():
    assert decided({"r2c1 r3c1 r3c2": {"6*": 0, "8*": 0.1}}).status == "solved"


def test_an_unclear_contradiction_is_not_called_a_misprint():
    assert decided({"r2c1 r3c1 r3c2": {"8*": 0, "5*": 0.5}}).status == "review"


def test_print_that_is_not_accounted_for_needs_a_person():
    flaw = Doubt(("r1c1",), "A circle at r1c1 has no line.", "illegible-clue")
    reading = decided({}, Question.of([Answer(frozenset(), 0, (flaw,))]))
    assert (reading.status, reading.doubts) == ("review", (flaw,))


def test_the_reading_survives_the_time_limit():
    reading = decided({}, deadline=Deadline(0))
    assert (reading.status, len(reading.puzzle.cages)) == ("timeout", 5)


def test_groups_keep_their_order():
    assert groups("abcde", [("e", "b"), ("a", "d")]) == [("a", "d"), ("b", "e"), ("c",)]


def test_spellings_sum_over_alignments_and_keep_doubled_figures():
    def step(**chances):
        return [chances.get({" ": "blank", "1": "one", "+": "plus"}.get(sign, ""), 0) for sign in ALPHABET]

    texts = spellings(
        np.array([step(one=1), step(one=0.7, blank=0.3), step(one=1), step(plus=0.5, blank=0.5), step(plus=1)])
    )
    assert texts == pytest.approx({"1+": 0.7, "11+": 0.3})


def test_an_operator_may_stand_on_either_side():
    assert [*map(str, rank([("/5*", 0.9), ("/5", 0.1)]))] == ["15*", "5/"]
    ranked = rank([("+12", 0.3), ("12+", 0.3), ("1+2", 0.2), ("+1+", 0.1), ("12?", 0.1)])
    assert ranked.keys() == {Mark(12, "+"), Mark(12, "")}
    assert math.isclose(ranked[Mark(12, "+")], 0.6)


def test_hypotheses_that_both_solve_are_rivals_and_one_that_does_not_gives_way():
    sound, other = (questions({"r2c1 r3c1 r3c2": {mark: 0}}) for mark in ("6*", "6+"))
    broken = questions({"r1c3 r2c3": {"3+": 0}})
    tied = read(Hypothesis(0, questions=tuple(sound)), Hypothesis(1, questions=tuple(other)))
    assert (tied.status, [doubt.readings for doubt in tied.doubts]) == ("review", [("6*", "6+")])
    settled = read(Hypothesis(0, questions=tuple(broken)), Hypothesis(0, questions=tuple(sound)))
    assert (settled.status, settled.solution) == ("solved", SOLUTION)


def test_all_the_searches_of_a_grid_share_one_budget(monkeypatch):
    monkeypatch.setattr(search, "MAX_SOLVER_CALLS", 2)
    budget = search.Budget(NEVER)
    clues = [frozenset(question.answers[0].clues) for question in questions({})]
    assert [budget.solve(BLANK, each) is None for each in (*clues[:3], clues[0])] == [False, False, True, False]


def test_several_solutions_leave_the_open_cells_named_even_under_a_doubt():
    flaw = Doubt(("r1c1",), "", "hidden-cell")
    reading = read(Hypothesis(questions=(*questions({})[3:4], Question.of([Answer(frozenset(), 0, (flaw,))]))))
    assert (reading.status, reading.doubts, len(reading.open)) == ("review", (flaw,), 8)


def test_a_pdfs_text_settles_a_mark_and_is_doubted_where_clear_pixels_differ():
    marks = {Cell(cells[:4]): Mark(int(mark[:-1]), mark[-1].strip("=")) for cells, mark in PRINTED.items()}

    def weighed(doubtful):
        return read(
            Characters(marks=marks).with_marks(Interpretation(BLANK, Hypothesis(0, (), questions(doubtful))))[1]
        )

    settled, disputed = (weighed({"r2c1 r3c1 r3c2": costs}) for costs in ({"6+": 0, "6*": 1}, {"6+": 0}))
    assert (settled.status, settled.repairs, settled.puzzle) == ("solved", (), decided({}).puzzle)
    assert (disputed.status, disputed.doubts[0].cells[0]) == ("review", "r2c1")


def test_two_like_repairs_are_a_typefaces_habit_only_in_operators():
    def repairs(seen, taken, count):
        return [Repair((Cell.at(row, 0),), seen, taken) for row in range(count)]

    cases = [repairs("3/", "3+", 2), repairs("11+", "13+", 2), repairs("11+", "13+", 3)]
    assert [len(weighing._one_offs(each)) for each in cases] == [0, 2, 0]


@pytest.mark.parametrize(("support", "status"), [(0, "review"), (5, "solved")])
def test_a_rival_with_several_solutions_does_not_share_the_support_for_one(support, status):
    givens = [Given(Cell("r1c1"), 1), Given(Cell("r2c2"), 3)]
    rival = Answer(frozenset(givens[:1]), 0.2)
    question = Question.of([Answer(frozenset(givens), 0), rival])
    assert read(Hypothesis(questions=(question,), support=support)).status == status
