"""An operator is judged against the others of its grid."""

import math

import pytest

from puzzlelens_solver.model import Cell
from puzzlelens_vision.recognition.marks import Mark
from puzzlelens_vision.reconcile.clues.operators import compared

DOUBTED = Cell("r9c9")


def reading(odds):
    """`odds` are the log odds of ÷ against +."""
    chance = 1 / (1 + math.exp(-odds))
    return {Mark(4, "/"): chance, Mark(4, "+"): 1 - chance}


def judged(doubted, sums, quotients):
    """The reading of one more mark, which its cage allows only as a sum."""
    examples = [*((odds, "+") for odds in sums), *((odds, "/") for odds in quotients)]
    readings = {Cell.at(0, column): reading(odds) for column, (odds, _) in enumerate(examples)}
    operators = {cell: op for cell, (_, op) in zip(readings, examples, strict=True)}
    return compared(readings | {DOUBTED: doubted}, operators | {DOUBTED: "+"})[DOUBTED]


def test_where_every_plus_leans_towards_division_it_is_a_plus():
    ranked = judged(reading(1), sums=[0, 1, 2], quotients=[7, 8, 8])
    assert next(iter(ranked)) == Mark(4, "+")
    assert ranked[Mark(4, "+")] > 0.9


def test_a_misprint_that_is_like_the_other_divisions_is_one():
    ranked = judged(reading(-1), sums=[-9, -9, -8], quotients=[-1, 0, 1])
    assert next(iter(ranked)) == Mark(4, "/")
    assert ranked[Mark(4, "/")] > 0.85


@pytest.mark.parametrize(("sums", "quotients"), [([-9, -9], []), ([], [5, 6]), ([-5, -5], [5, 5])])
def test_nothing_changes_without_a_bias_that_both_operators_show(sums, quotients):
    assert judged(reading(1), sums, quotients) == pytest.approx(reading(1))


def test_the_figures_and_a_reading_with_no_operator_keep_their_chances():
    doubted = {Mark(4, "/"): 0.4, Mark(4, "+"): 0.2, Mark(9, "+"): 0.1, Mark(4, ""): 0.1}
    ranked = judged(doubted, sums=[0, 1, 2], quotients=[7, 8, 8])
    assert ranked[Mark(4, "")] == 0.1
    assert ranked[Mark(4, "+")] / ranked[Mark(9, "+")] == pytest.approx(2)
    assert sum(ranked.values()) == pytest.approx(0.8)
