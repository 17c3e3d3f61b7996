"""Signs on edges, against a pen's strokes and other blots."""

import pytest

from puzzlelens_solver.model import Arrow, Cell
from puzzlelens_vision.recognition.channels import SIGNS
from puzzlelens_vision.reconcile.clues.signs import sign_questions
from puzzlelens_vision.reconcile.questions import top_clues

EDGES = [(Cell.at(row, 0), Cell.at(row, 1)) for row in range(9)]


def seen(sign, odds, count):
    return {edge: {**dict.fromkeys(SIGNS, 20), "none": odds, sign: 0} for edge in EDGES[:count]}


@pytest.mark.parametrize(
    ("odds", "count", "is_written_in", "read"),
    [(3.5, 2, False, 2), (3.5, 2, True, 0), (3.5, 6, True, 6), (12, 2, True, 2)],
)
def test_only_a_few_weak_signs_beside_handwriting_are_its_strokes(odds, count, is_written_in, read):
    written = {cell for cell, _ in EDGES if is_written_in}
    assert len(top_clues(sign_questions(seen("to first", odds, count), False, written))) == read


@pytest.mark.parametrize(("count", "doubts"), [(1, 0), (2, 2)])
def test_one_unknown_shape_is_a_blot_and_several_are_doubts(count, doubts):
    questions = sign_questions(seen("other", 6, count), False, set())
    assert sum(len(question.answers[0].flaws) for question in questions) == doubts


@pytest.mark.parametrize(("count", "read"), [(2, 0), (4, 4)])
def test_an_arrows_head_is_a_sign_only_among_others(count, read):
    arrows = [Arrow((circle,), (end,)) for circle, end in EDGES[:2]]
    assert len(top_clues(sign_questions(seen("to second", 6, count), False, set(), arrows))) == read


@pytest.mark.parametrize(("lookalikes", "is_there"), [((), True), (("cross", "to first", "other"), False)])
def test_a_lone_mark_that_is_like_any_sign_is_a_blot(lookalikes, is_there):
    signs = {edge: costs | dict.fromkeys(lookalikes, 2) for edge, costs in seen("along", 7, 1).items()}
    (question,) = sign_questions(signs, False, set())
    assert bool(question.seen.clues) == is_there
