"""The ways to split a grid's large digits into givens and entries, by their looks alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.appearance import is_square_on
from puzzlelens_vision.recognition.crops import CELL_PIXELS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.styles import Styles
from puzzlelens_vision.reconcile.digits import filled_cells, print_odds
from puzzlelens_vision.reconcile.looks import Looks

# The style network trains on slighter differences than apps and players show, so its log odds are too cautious.
SLOPE, GIVEN_SLOPE = 4.5, 7.0
ALIKE = 0.25  # two styles are one if they are this share as alike as the digits within the givens' style

# Log odds.
SURE = 9.0  # of print against a hand; more is not believed
MEMBER = 12.0  # that a digit belongs to its class
BY_HAND = 3.0  # against there being handwritten entries
TYPED_IN_A_PHOTO = 22.0  # against typeset entries, where light and focus change a digit's looks too
COPIED = 6.0  # against givens in handwriting
ALL_TYPED = 14.0  # against typeset digits being all a player's, beside what their style says
MAX_COST = 16.0
ONE_STYLE, TWO_STYLES = -8.0, 16.0  # for two styles; between these, a screenshot's digits are measured as well
UNMEASURED, UNMEASURABLE = 12.0, 3.0  # against a split that measuring does not show, in a good and in a faded picture

# Levels of a picture.
FADED = 128  # from its darkest to its lightest
GREY = 4  # between its primaries
WHITE = 250

FEW = 3  # digits
STRAYS = 0.08  # the share of plain print that may look handwritten
USUAL_GIVENS = 0.7  # of the cells, at most
CROWDING = 50.0  # the cost of givens in each further share of the cells


class Split(NamedTuple):
    odds: Mapping[Cell, float]  # for every cell, the log odds that its large digit, if it has one, is a given
    cost: float


Way = tuple[Floats, float]  # the log odds that each large digit is a given, and the cost of that


def splits(evidence: Evidence) -> list[Split]:
    """Cheapest first. The digits are of one style or of two, and either style may be the givens' or the player's."""
    by_print, digits = print_odds(evidence), filled_cells(evidence)
    if not digits:
        return [Split(by_print, 0)]
    printed = np.clip([by_print[cell] for cell in digits], -SURE, SURE)
    ways = _ways(evidence, digits, printed)
    costs = np.array([cost + _cost_as_givens(printed[odds > 0], len(evidence.cells)) for odds, cost in ways])
    found = [
        Split(by_print | dict(zip(digits, odds.tolist(), strict=True)), cost)
        for (odds, _), cost in zip(ways, (costs - costs.min()).tolist(), strict=True)
    ]
    return sorted((split for split in found if split.cost < MAX_COST), key=lambda split: split.cost)


def _ways(evidence: Evidence, digits: Sequence[Cell], printed: Floats) -> list[Way]:
    """`printed` has the log odds that each digit is print, and not by hand."""
    styles, everyone, is_flat = evidence.styles, np.full(len(digits), MEMBER), is_square_on(evidence.mesh)
    typed = 0 if is_flat else TYPED_IN_A_PHOTO
    as_entries = GIVEN_SLOPE * styles.given.mean() + ALL_TYPED + typed / 2 if _is_typeset(printed) else 0
    one_style = [(everyone, max(-as_entries, 0)), (-everyone, max(as_entries, 0))]
    if len(digits) == 1:
        return one_style
    odds = _two_styles(styles, printed)
    apart = _odds_apart(styles, printed, odds > 0, typed)
    if is_flat and apart < TWO_STYLES and _is_finished_killer(evidence, digits):
        return [(-everyone, 0)]  # what differences there are come from the cages' tints
    if apart < ONE_STYLE:
        return one_style
    if is_flat and printed.min() > 0 and (apart < TWO_STYLES or np.abs(odds).min() < SURE / 2):
        return [*_with_measured(evidence, digits, odds, apart), one_style[1]]
    together, parted = max(apart, 0), max(-apart, 0)
    if not _is_typeset(printed[odds > 0]):  # a player may use two pens
        return [(everyone, together), (-everyone, 0), (odds, parted), (-odds, parted)]
    lead = SLOPE * (styles.given[odds > 0].mean() - styles.given[odds < 0].mean())
    two_styles = [(odds, parted + max(-lead, 0)), (-odds, parted + max(lead, 0))]
    return [*two_styles, *((each, together + cost) for each, cost in one_style)]


def _two_styles(styles: Styles, printed: Floats) -> Floats:
    """The log odds that each digit has the style that looks more like the givens', supposing that there are two.

    The styles grow from the two digits that are least alike. Where they differ as print and a hand, that counts too.
    """
    hands = np.maximum(np.minimum(printed[:, None], -printed), 0) / SLOPE
    alike = styles.alike - hands - hands.T
    np.fill_diagonal(alike, np.inf)
    seeds = list(np.unravel_index(alike.argmin(), alike.shape))
    first = alike[seeds[0]] > alike[seeds[1]]
    for _ in range(3):
        own, other = printed[first].mean(), printed[~first].mean()
        odds = SLOPE * (styles.alike[:, first].mean(axis=1) - styles.alike[:, ~first].mean(axis=1))
        odds += np.clip((own - other) / SURE, -1, 1) * (printed - (own + other) / 2)
        odds[seeds] = max(odds[seeds[0]], 1), min(odds[seeds[1]], -1)
        first = odds > 0
    looks = styles.given + printed / SLOPE
    return _by_hand(odds if looks[first].mean() > looks[~first].mean() else -odds, printed)


def _by_hand(odds: Floats, printed: Floats) -> Floats:
    """Where the givens are plainly print and the entries by hand, each digit's own strokes count for more than style.

    A shadow or a smudge may give a digit the wrong style, but does not make a hand's strokes regular.
    """
    if np.mean(printed[odds > 0] < 0) > STRAYS or np.median(printed[odds < 0]) > -BY_HAND:
        return odds
    mixed = np.asarray(printed + np.clip(odds, -BY_HAND, BY_HAND))
    return mixed if mixed.min() < 0 < mixed.max() else odds


def _odds_apart(styles: Styles, printed: Floats, are_givens: Floats, typed: float) -> float:
    """The log odds that the other digits are entries, whether typed or by hand."""
    alike = styles.alike[are_givens].mean(axis=0)
    by_style = SLOPE * (ALIKE * alike[are_givens].mean() - alike[~are_givens].mean())
    if printed[are_givens].mean() < -BY_HAND:  # a puzzle that was copied in one pen, and played in another
        return float(by_style - BY_HAND)
    # A typeface may look like handwriting, but then some of the givens do too. Plain print is seldom a hand's.
    written = -printed[~are_givens].mean()
    by_hand = min(by_style, TWO_STYLES) + min(written, 2 * written, np.quantile(printed[are_givens], 0.2)) - BY_HAND
    by_type = by_style - typed
    if typed and (~are_givens).sum() <= FEW:  # a stain, a patch of light, or a prize square in a second ink
        by_type = min(by_type, -BY_HAND)
        by_hand = by_hand if written > 0 else min(by_hand, -BY_HAND)
    return float(max(by_type, by_hand))


def _with_measured(evidence: Evidence, digits: Sequence[Cell], odds: Floats, apart: float) -> list[Way]:
    """The splits that measuring shows, and the network's own `odds` as a rival if they have other entries."""
    ways = [  # a digit under a highlight may be either
        (np.array([MEMBER * (1 if cell in split.givens else (cell in split.masked) - 1) for cell in digits]), cost)
        for split, cost in Looks(evidence).splits(digits).items()
    ]
    best = min(ways, key=lambda way: way[1])[0]
    if (best < 0).any() and (odds[best < 0] < 0).all():  # the two agree
        ways = [(each, cost + max(apart, 0) * (each is not best)) for each, cost in ways]
    if (best < 0).any():
        against, entries = TWO_STYLES, odds < -SURE / 2
    else:
        against, entries = UNMEASURABLE if _is_faded(evidence.view) else UNMEASURED, odds < 0
    return ways + [(odds, max(against - apart, 0))] * bool((best[entries] > 0).any())


def _is_faded(view: Picture) -> bool:
    """Whether the picture may have lost a difference with its contrast, or with the colours of a tinted board."""
    samples = view[CELL_PIXELS:-CELL_PIXELS:3, CELL_PIXELS:-CELL_PIXELS:3]
    is_white_paper = np.median(samples) > WHITE
    return bool(np.ptp(samples) < FADED or (np.ptp(samples, axis=-1).max() < GREY and not is_white_paper))


def _is_finished_killer(evidence: Evidence, digits: Sequence[Cell]) -> bool:
    return len(digits) == len(evidence.cells) and bool(np.mean(evidence.inside("fence").max(axis=-1) > 0) > 0.5)


def _cost_as_givens(printed: Floats, cells: int) -> float:
    """A puzzle seldom has givens in most of its cells, though an answer key has them in all."""
    share = len(printed) / cells
    crowding = CROWDING * max(share - USUAL_GIVENS, 0) * (share < 0.97)
    return crowding + COPIED * (share > 0 and not _is_typeset(printed))


def _is_typeset(printed: Floats) -> bool:
    return bool(np.quantile(printed, 0.75) > 0)
