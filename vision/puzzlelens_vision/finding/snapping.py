"""Snaps a lattice onto the printed lines near it.

The picture is straightened through the lattice, each edge looks to either side for a ridge of ink, and an elastic net
is fitted to what the edges saw. Functions deal with the lines that run down; the transpose gives those across.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import Lattice, cell_axes, cell_side, extended
from puzzlelens_vision.finding.pyramid import Pyramid

CELL = 32  # samples a cell, in the straightened picture
# A line must show in each part of an edge, which digits do not. The ends lie partly under the lines that cross there.
PART_BOUNDS = np.array([2, 8, 13, 19, 24, 30])  # samples
PARTS = len(PART_BOUNDS) - 1
WIDEST_LINE = 11  # samples
ORDINARY_LINE = 6  # samples; the width at which a heavy line appears
LINE_REACH = 6  # samples each side of a line's peak in which its centre is sought
OFFSETS = np.arange(CELL, dtype=np.float32) - CELL // 2

# A line's strength is the share of the paper's light that it takes away.
FAINTEST_LINE = 0.003
NOISE_MARGIN = 2.5  # times the median strength of all places, on a line or not
CLUTTER_MARGIN = 1.0  # times the median strength beside an edge
DARK_PAPER = 30  # grey levels added to the paper, so that noise in black parts is not magnified

# What a bend of one cell costs, where missing a line by one cell costs 1.
LINE_STIFFNESS = 0.25  # lines are straight
SPACING_STIFFNESS = 0.04  # they are evenly spaced, though not in a book's gutter
FAN_STIFFNESS = 1.5  # neighbouring lines turn alike
INERTIA = 0.002  # with no evidence, a crossing stays where it was
WELL_SUPPORTED = 0.3  # the mean trust along a line at which its sightings count in full
STRAY = 0.07  # cells from the fitted line at which a sighting counts for half


def snap(pyramid: Pyramid, points: Floats, reach: float) -> Lattice:
    """The lattice on the printed lines that lie within `reach` cells of these crossings."""
    flat, depth = straighten(pyramid, points), pyramid.depth_inside(points) / cell_side(points)
    down, across = _Profiles.of(flat, depth), _Profiles.of(flat.T, depth.T)
    everywhere = np.concatenate([side.unbroken[side.in_view, ::3] for side in (down, across)])
    noise = FAINTEST_LINE + NOISE_MARGIN * _median(everywhere.ravel())

    # In the mean cell's frame, lines that run down fix the first coordinate and lines across fix the second.
    axes = cell_axes(points)
    knots = extended(points) @ np.linalg.inv(axes)
    u, moved_down = _fit_lines(knots[1:-1, :, 0], down.unbroken, noise, reach)
    v, moved_across = _fit_lines(knots[:, 1:-1, 1].T, across.unbroken, noise, reach)
    (strengths_down, ink_down), (strengths_across, ink_across) = down.at(moved_down), across.at(moved_across)
    unbroken, any_ink = ink_down + ink_across
    fitted = np.stack([u, v.T], axis=-1) @ axes
    return Lattice(fitted, strengths_down, strengths_across.T, noise, float(unbroken / (any_ink + 1e-9)))


def straighten(pyramid: Pyramid, points: Floats) -> Floats:
    """The grey within the lattice and for half a cell around it, at CELL samples a cell."""
    down, across = _blend(points.shape[0]), _blend(points.shape[1])
    return pyramid.sample(extended(points), down, across, cell_side(points) / CELL).astype(np.float32)


@dataclass(frozen=True)
class _Profiles:
    """For each edge (rows, lines), the strength of the ink at each of OFFSETS from it."""

    unbroken: Floats  # the least along the edge
    average: Floats
    in_view: Floats

    @classmethod
    def of(cls, flat: Floats, depth: Floats) -> _Profiles:
        rows, lines = depth.shape[0] - 1, depth.shape[1]
        parts = _pooling(rows) @ flat
        paper = cv2.morphologyEx(parts, cv2.MORPH_CLOSE, np.ones((1, WIDEST_LINE), np.uint8))
        # Widening by a sample lets the parts of a slightly tilted line agree.
        ridges = cv2.dilate((paper - parts) / (paper + DARK_PAPER), np.ones((1, 3), np.uint8))
        ridges = ridges.reshape(rows, PARTS, lines, CELL)
        average, in_view = ridges.sum(axis=1) / PARTS, np.ones((rows, lines), bool)
        if depth.min() <= 0:  # an edge that leaves the picture is judged by its parts inside
            along = (PART_BOUNDS[1:, None] - 2) / CELL
            inside = depth[:-1, None] * (1 - along) + depth[1:, None] * along > 0
            in_view = inside.sum(axis=1) >= 2  # the first alone may hold only the edge of a thick frame
            heads_out = np.abs(np.diff(depth, axis=0)) > 0.4
            ridges[~inside & (in_view & heads_out)[:, None]] = np.inf
        return cls(ridges.min(axis=1), average, in_view)

    def at(self, offsets: Floats) -> tuple[Floats, Floats]:
        """Each edge's strength at its offset, and the total of the unbroken ink and of all the ink there."""
        near = np.abs(OFFSETS - offsets[..., None]) <= 1.5
        unbroken, average = (self.unbroken * near).max(axis=-1), (self.average * near).max(axis=-1)
        clutter = np.sort(self.unbroken, axis=-1)[..., CELL // 2]  # in running text there is a line of sorts everywhere
        strengths = np.where(self.in_view, np.maximum(unbroken - CLUTTER_MARGIN * clutter, 0), np.nan)
        return strengths, np.array([np.minimum(unbroken, average).sum(), average.sum()])


def _fit_lines(places: Floats, profiles: Floats, noise: float, reach: float) -> tuple[Floats, Floats]:
    """New places (rows + 1, lines) for the crossings, and how many samples that moves each edge.

    `places` has one more line on each side, which gives the outer cells' widths.
    """
    middles = (places[:-1] + places[1:]) / 2
    sample = (middles[:, 2:] - middles[:, :-2]) / (2 * CELL)
    middles, places = middles[:, 1:-1], places[:, 1:-1]
    offsets, widths, trust = _sight_lines(profiles, noise, reach)
    if middles.shape[1] > 3:
        # A very thick frame, or a dark surround, grows outwards: within it, the border is where the cells' pitch says.
        outer, slack = [0, -1], np.maximum(widths[:, [0, -1]] - ORDINARY_LINE, 0) / 2
        expected = (2 * middles[:, [1, -2]] - middles[:, [2, -3]] - middles[:, outer]) / sample[:, outer]
        offsets[:, outer] = np.clip(expected, offsets[:, outer] - slack, offsets[:, outer] + slack)
    sighted = (middles + offsets * sample).ravel()

    halfway, stiffness = _elastic_net(*places.shape)
    weights = trust.ravel()
    for _ in range(2):
        weighted = halfway.T * weights
        fitted = np.linalg.solve(weighted @ halfway + stiffness, weighted @ sighted + INERTIA * places.ravel())
        missed = np.abs(halfway @ fitted - sighted)
        if (missed * weights).max() < STRAY / 3:
            break
        weights = weights / (1 + (missed / STRAY) ** 4)

    return fitted.reshape(places.shape), ((halfway @ fitted).reshape(middles.shape) - middles) / sample


def _sight_lines(profiles: Floats, noise: float, reach: float) -> tuple[Floats, Floats, Floats]:
    """For each edge, the likeliest line: its offset and its width in samples, and the trust in it from 0 to 1."""
    nearness = np.maximum(1 - (OFFSETS / (reach * CELL)) ** 2, 0) ** 2
    profiles = np.maximum(profiles - 0.7 * noise, 0)
    # Saturating makes a hairline count nearly as much as a heavy stroke beside it; its neighbours along then decide.
    level = max(noise, 0.12 * _median((profiles * nearness).max(axis=-1).ravel()))
    lines = profiles**2 / (profiles**2 + level**2) * nearness
    votes = lines + 3 * lines.mean(axis=0)
    votes[1:] += 0.5 * lines[:-1]
    votes[:-1] += 0.5 * lines[1:]
    peaks = votes.argmax(axis=-1)
    # Inside, two strokes side by side are one border between inset cages. Outside, the second is something else.
    profiles[:, [0, -1]] *= _hump(profiles[:, [0, -1]], peaks[:, [0, -1]])
    centres = OFFSETS[peaks]
    for _ in range(2):  # the second time takes in all of a thick line, or both strokes of a double one
        near = np.abs(OFFSETS - centres[..., None]) <= LINE_REACH
        ink = profiles * near
        core = np.maximum(ink - 0.5 * ink.max(axis=-1, keepdims=True), 0)
        centres = core @ OFFSETS / (core.sum(axis=-1) + 1e-9)
    trust = (lines * near).max(axis=-1)
    support = np.minimum(trust.mean(axis=0) / WELL_SUPPORTED, 1)  # one stray stroke must not move an undrawn line
    return centres, (core > 0).sum(axis=-1), trust * support**2


def _hump(profiles: Floats, peaks: Floats) -> Floats:
    """Which samples of each profile are joined to its peak without a dip."""
    height = (profiles * (np.abs(np.arange(CELL) - peaks[..., None]) <= 1)).max(axis=-1, keepdims=True)
    dips = profiles < 0.5 * height
    humps = np.cumsum(dips, axis=-1)
    return np.asarray(~dips & (humps == np.take_along_axis(humps, peaks[..., None], axis=-1)))


def _median(values: Floats) -> float:
    """Several times quicker than NumPy's on small arrays, and 0 for none."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2]) if len(values) else 0.0


@cache
def _blend(lines: int) -> Floats:
    """Weights (samples, lines + 2) that sample half a cell each side of every line, from the extended crossings."""
    places = (np.arange(1, lines + 1)[:, None] + OFFSETS / CELL).reshape(-1, 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places - np.arange(lines + 2))), np.float32)


@cache
def _pooling(rows: int) -> Floats:
    """Weights (rows * PARTS, samples) that average along each part of each edge."""
    bounds = CELL * np.arange(rows)[:, None] + CELL // 2 + PART_BOUNDS
    starts, ends, samples = bounds[:, :-1].reshape(-1, 1), bounds[:, 1:].reshape(-1, 1), np.arange((rows + 1) * CELL)
    return np.asarray(((samples >= starts) & (samples < ends)) / (ends - starts), np.float32)


@cache
def _elastic_net(crossings: int, lines: int) -> tuple[Floats, Floats]:
    """The matrix that takes crossings to the middles of edges, and the quadratic form of the cost of bending."""
    along, between = np.eye(crossings), np.eye(lines)

    def bending(order_along: int, order_between: int) -> Floats:
        first, second = np.diff(along, order_along, axis=0), np.diff(between, order_between, axis=0)
        return np.kron(first.T @ first, second.T @ second)

    stiffness = (
        LINE_STIFFNESS * bending(2, 0)
        + SPACING_STIFFNESS * (bending(0, 2) + bending(1, 1))
        + FAN_STIFFNESS * (bending(1, 2) + bending(2, 1))
        + INERTIA * bending(0, 0)
    )
    return np.kron((along[:-1] + along[1:]) / 2, between), stiffness
