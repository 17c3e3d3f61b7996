"""Judging each place of a grid against the others."""

from puzzlelens_vision.reconcile.contrast import contrasted
from puzzlelens_vision.reconcile.questions import RIVAL


def surer(*odds):
    return list(contrasted(dict(enumerate(odds))).values())


def test_two_sorts_with_nothing_between_leave_no_rival():
    odds = surer(4, 4.5, 9, -3.5, -4, -8)
    assert min(odds[:3]) > RIVAL
    assert max(odds[3:]) < -RIVAL


def test_a_place_like_neither_sort_stays_in_doubt():
    assert 0 < surer(1.5, 9, 9, 9, -9, -9, -9)[0] < RIVAL


def test_sorts_that_run_into_each_other_gain_next_to_nothing():
    assert surer(0.25, 2, 4, -0.25, -2, -4)[1:3] == [2.25, 4.25]


def test_a_clue_or_two_have_nothing_to_be_compared_with():
    assert surer(4, 4, -4, -4, -4) == [4, 4, -4, -4, -4]
