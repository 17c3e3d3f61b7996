"""The ways to split a grid's large digits into givens and entries, by their looks alone."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.styles import Styles
from puzzlelens_vision.reconcile.digits import filled_cells, print_odds
from puzzlelens_vision.reconcile.questions import cost_of
from puzzlelens_vision.reconcile.search import MAX_RIVALS

# The style network trains on far harder boards than apps and books show, so its log odds are too cautious.
SLOPE = 3.0

CAGED = 3.0  # log odds against two classes in a Killer, which seldom has givens and often has tints
TYPED_IN_A_PHOTO = 1.5  # log odds against two classes in a photo whose digits are all typeset
ALL_TYPESET = 6.0  # log odds that one class of typeset digits are givens, beside what their style says
IN_COLOUR = -0.7  # log odds, before SLOPE, that a class which a screen shows in colour is the givens
COLOURED = 40.0  # levels of chroma
SAME_GROUND = 5.0  # levels
SHARED_GROUND = 0.1  # the mean likeness of the two classes' grounds, from which they have one ground
NEAREST = 4  # cells
OWN_GROUND = 0.75  # the share of the cells on the grounds nearest the givens' that must be givens too

MEMBER = 12.0  # log odds that a digit belongs to a grid's only class
UNSURE = 1.0  # the same, for one whose looks a highlight has changed
ODD_ONE_OUT = 0.5  # of a digit's shortfall in likeness, which counts against it again
PLAINLY = 4.0  # log odds of print against handwriting
MAX_COST = 16.0
USUAL_GIVENS = 0.52  # of the cells, at most
ALL_GIVENS = 0.7  # of the cells, at most, where there is one class, as in an app that shows no difference
CROWDING = 50.0  # the cost of givens in each further share of the cells


class Split(NamedTuple):
    odds: Mapping[Cell, float]  # for every cell, the log odds that its large digit, if it has one, is a given
    cost: float


def splits(evidence: Evidence, crowding: float = CROWDING) -> list[Split]:
    """Cheapest first. `crowding` is 0 for a grid that may be an answer key."""
    by_print, digits = print_odds(evidence), filled_cells(evidence)
    if not digits:
        return [Split(by_print, 0)]
    printed, is_photo = np.array([by_print[cell] for cell in digits]), not evidence.mesh.is_level
    if is_photo and printed.min() > PLAINLY and share_paired(digits, digits, evidence.size) == 1:
        return [Split(by_print | dict.fromkeys(digits, MEMBER), 0)]
    styles = evidence.styles._replace(
        mixed=evidence.styles.mixed - CAGED * evidence.is_outlined,
        is_reversed=evidence.styles.is_reversed & (not is_photo),  # in a photo, that is a shadow's doing
    )

    def crowded(odds: Floats) -> float:
        usual = ALL_GIVENS if odds.min() > 0 else USUAL_GIVENS
        return crowding * max(float(np.sum(odds > 0)) / len(evidence.cells) - usual, 0)

    ways = [(odds, cost + crowded(odds)) for odds, cost in _ways(styles, printed, is_photo)]
    least = min(cost for _, cost in ways)
    found = [Split(by_print | dict(zip(digits, odds.tolist(), strict=True)), cost - least) for odds, cost in ways]
    return sorted((split for split in found if split.cost < MAX_COST), key=lambda split: split.cost)


def opposite(cell: Cell, size: int) -> Cell:
    return Cell.at(size - 1 - cell.row, size - 1 - cell.column)


def share_paired(givens: Collection[Cell], partners: Collection[Cell], size: int) -> float:
    """The share that lie opposite a partner, as a setter's givens do. It is 0 if they are unusually few or many."""
    is_usual = 2 * size <= len(givens) <= USUAL_GIVENS * size**2
    return sum(opposite(cell, size) in partners for cell in givens) / len(givens) if is_usual else 0


def _ways(styles: Styles, printed: Floats, is_photo: bool) -> Iterator[tuple[Floats, float]]:
    """The log odds that each digit is a given, and their cost. There is one class or two, either way round."""
    everyone, mixed = np.full(len(styles.given), MEMBER), styles.mixed
    if styles.is_reversed.sum() == 1:  # the chosen cell, where an app hides the class of the digit just entered
        everyone[styles.is_reversed] = UNSURE
    if len(everyone) > 1:
        odds = _two_classes(styles.alike)
        lead = float(styles.given[odds > 0].mean() - styles.given[odds < 0].mean()) / 2
        lead += _by_colour(styles.chromas[odds > 0], is_photo) - _by_colour(styles.chromas[odds < 0], is_photo)
        mixed -= float(styles.alike[odds > 0][:, odds < 0].mean())
        if is_photo and printed.min() > 0:  # uneven light parts print in two more often than a screen is photographed
            mixed = min(mixed, mixed / SLOPE) - TYPED_IN_A_PHOTO
        for sign in 1, -1:
            members = sign * SLOPE * _by_likeness(odds)
            # Between print and a hand, a digit's strokes count as much as its style, which a shadow may change.
            is_by_hand = _are_print_and_hand(members, printed, is_photo)
            members = printed + members / SLOPE if is_by_hand else _by_ground(members, styles)
            # A vague split has many variations, each of them a rival, and they share its chance.
            vagueness = min(float(np.logaddexp(0, -np.abs(members)).sum()), math.log(MAX_RIVALS))
            yield members, SLOPE * (cost_of(True, mixed) + cost_of(sign > 0, lead)) + vagueness
    by_colour = _by_colour(styles.chromas, is_photo)
    as_givens = SLOPE * (float(styles.given.mean()) + by_colour)
    as_givens += ALL_TYPESET * bool(np.median(printed) > 0 and not by_colour)
    for sign in 1, -1:
        yield sign * everyone, SLOPE * cost_of(False, mixed) + cost_of(sign > 0, as_givens)


def _by_colour(chromas: Floats, is_photo: bool) -> float:
    return IN_COLOUR * bool(not is_photo and np.median(chromas) > COLOURED)


def _by_likeness(odds: Floats) -> Floats:
    """A digit that fits its class far worse than the rest do may be of a third, such as entries beside a cursor."""
    usual = np.where(odds > 0, np.median(odds[odds > 0]), -np.median(odds[odds < 0]))
    shortfall = np.maximum(usual - np.abs(odds), 0)
    return np.asarray(np.sign(odds) * np.maximum(np.abs(odds) - ODD_ONE_OUT * shortfall, np.abs(odds) / SLOPE))


def _by_ground(odds: Floats, styles: Styles) -> Floats:
    """Where the givens have a ground of their own, digits on one ground are of one class, which evens out noise."""
    distances = np.abs(styles.grounds[:, None] - np.vstack([styles.grounds, styles.blanks])).max(axis=2)
    likeness = np.exp(-np.square(distances[:, : len(odds)] / SAME_GROUND))
    across = np.outer(np.maximum(odds, 0), np.maximum(-odds, 0))  # how surely two digits are a given and an entry
    if np.average(likeness, weights=across) > SHARED_GROUND:  # bold digits darken their own ground a little
        return odds
    np.fill_diagonal(distances, np.inf)
    nearest = distances <= np.sort(distances, axis=1)[:, :NEAREST].max(axis=1, keepdims=True)
    beside_givens = (nearest[:, : len(odds)] & (odds > 0)).sum(axis=1) / nearest.sum(axis=1)
    if beside_givens[odds > 0].mean() < OWN_GROUND or beside_givens[odds < 0].mean() > 1 - OWN_GROUND:
        return odds
    pooled = likeness @ odds / np.sqrt(likeness.sum(axis=1)) + MEMBER * (2 * beside_givens - 1)
    # A highlight may give a digit the ground of an empty cell, and then it may be of either class.
    pooled = np.where(beside_givens < 0.5, np.minimum(pooled, UNSURE), pooled)
    return np.where(styles.is_reversed, odds, pooled)


def _are_print_and_hand(odds: Floats, printed: Floats, is_photo: bool) -> bool:
    """Whether the givens are plainly print, and the entries written. On a screen, a few odd glyphs may look so."""
    written = np.quantile(printed[odds < 0], 0 if is_photo else 0.5)
    return bool(np.quantile(printed[odds > 0], 0.1) >= PLAINLY and written < -PLAINLY)


def _two_classes(alike: Floats) -> Floats:
    """The log odds that each digit is of the first class. The two grow from the digits that are least alike."""
    seeds = list(np.unravel_index(np.where(np.eye(len(alike)), np.inf, alike).argmin(), alike.shape))
    odds = alike[seeds[0]] - alike[seeds[1]]
    for _ in range(3):
        odds[seeds] = max(odds[seeds[0]], 1), min(odds[seeds[1]], -1)
        odds = (alike[:, odds > 0].mean(axis=1) - alike[:, odds <= 0].mean(axis=1)) / 2
    odds[seeds] = max(odds[seeds[0]], 1), min(odds[seeds[1]], -1)
    return np.asarray(odds)
