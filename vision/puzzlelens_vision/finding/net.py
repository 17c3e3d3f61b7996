"""An elastic net: lines that pass through where they were sighted, bending as little as they can."""

from __future__ import annotations

from functools import cache, lru_cache

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats

# What a bend of one cell costs, where missing a trusted sighting by one cell costs 1.
LINE_STIFFNESS = 0.12  # lines are straight, though a page curls
SPACING_STIFFNESS = 0.04  # they are parallel and evenly spaced, though not in perspective or in a book's gutter
FAN_STIFFNESS = 1.5  # even there, neighbours change alike
INERTIA = 0.002  # with no evidence, a crossing stays where it was

STRAY = 0.07  # cells from the fitted line at which a sighting counts for half
SOLVED_AT_ONCE = 170  # unknowns; for more, as in a Samurai, it is quicker to pass over the matrix's zeros


def fit_net(places: Floats, sighted: Floats, trust: Floats) -> Floats:
    """New `places` (crossings, lines) across the lines, in cells, given where each edge's middle was `sighted`."""
    fitted = _solve(places, sighted, trust)
    missed = np.abs((fitted[:-1] + fitted[1:]) / 2 - sighted)
    if (missed * trust).max() < STRAY / 3:
        return fitted
    return _solve(places, sighted, trust / (1 + (missed / STRAY) ** 4))


def _solve(places: Floats, sighted: Floats, trust: Floats) -> Floats:
    """Least squares, by the normal equations. An edge's middle is the mean of two crossings that are `lines` apart."""
    count, lines = places.size, places.shape[1]
    matrix, target = _stiffness(*places.shape).copy(), INERTIA * places.reshape(-1, 1)
    weight, pull = trust.ravel() / 4, (trust * sighted).reshape(-1, 1) / 2
    for start in (0, lines, lines * count, lines * count + lines):  # of four diagonals
        matrix.reshape(-1)[start :: count + 1][: count - lines] += weight
    target[:-lines] += pull
    target[lines:] += pull
    return _solve_banded(matrix, target, 2 * lines + 2).reshape(places.shape)


def _solve_banded(matrix: Floats, target: Floats, band: int) -> Floats:
    """By eliminating a `band` of unknowns at a time, each of which meets only the next. Both arrays are overwritten."""
    if len(matrix) <= max(SOLVED_AT_ONCE, 2 * band):
        return cv2.solve(matrix, target, flags=cv2.DECOMP_CHOLESKY)[1]
    first, second = slice(band), slice(band, 2 * band)
    inverse = cv2.invert(matrix[first, first], flags=cv2.DECOMP_CHOLESKY)[1]
    alone, coupling = inverse @ target[first], inverse @ matrix[first, second]
    matrix[second, second] -= matrix[second, first] @ coupling
    target[second] -= matrix[second, first] @ alone
    rest = _solve_banded(matrix[band:, band:], target[band:], band)
    return np.vstack([alone - coupling @ rest[:band], rest])


@lru_cache(maxsize=96)  # that of a Samurai takes two megabytes
def _stiffness(crossings: int, lines: int) -> Floats:
    """The quadratic form of the cost of bending."""
    along, between = _differences(crossings), _differences(lines)
    costs = np.array(  # by the order of the difference along the lines, and between them
        [
            [INERTIA, 0, SPACING_STIFFNESS],
            [0, SPACING_STIFFNESS, FAN_STIFFNESS],
            [LINE_STIFFNESS, FAN_STIFFNESS, 0],
        ]
    )
    form = np.tensordot(along, np.tensordot(costs, between, axes=1), axes=(0, 0))
    return form.swapaxes(1, 2).reshape(crossings * lines, -1)


@cache
def _differences(count: int) -> Floats:
    """The quadratic forms of the sums of squared differences of order 0, 1 and 2."""
    operators = (np.diff(np.eye(count), order, axis=0) for order in range(3))
    return np.array([operator.T @ operator for operator in operators])
