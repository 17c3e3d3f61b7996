"""A lattice of any number of rows and columns, and how it is snapped onto the printed lines near it.

Both directions are treated alike: each function here deals with the lines that run down, and is called again on the
transpose for those that run across.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.pyramid import Pyramid

CELL = 32  # samples a cell, in the straightened picture
PARTS = 4  # of an edge; a line must show in each, which digits and marks do not
END_GAP = 2  # samples left out at each end of an edge, where another line crosses
WIDEST_LINE = 11  # samples
LINE_REACH = 6  # samples each side of a line's peak in which its centre is sought
OFFSETS = np.arange(CELL, dtype=np.float32) - CELL // 2

# A line's strength is the share of the paper's light that it takes away.
FAINTEST_LINE = 0.006
FAINTEST_EDGE = 0.25  # of the strength of the lattice's light lines
NOISE_MARGIN = 3.0  # times the median strength of all places, on a line or not
CLUTTER_MARGIN = 2.0  # times the median strength beside an edge
DARK_PAPER = 30  # grey levels added to the paper, so that noise in black parts is not magnified

# What a bend of one cell costs, where missing a line by one cell costs 1.
LINE_STIFFNESS = 0.25  # lines are straight
SPACING_STIFFNESS = 0.01  # they are evenly spaced, though not in a book's gutter
FAN_STIFFNESS = 0.5  # neighbouring lines turn alike
INERTIA = 0.002  # with no evidence, a crossing stays where it was
STRAY = 0.07  # cells from the fitted line at which a sighting counts for half


@dataclass(frozen=True, eq=False)
class Lattice:
    """Crossings, and the strength of the ink on each edge between them; NaN for an edge outside the picture."""

    points: Floats  # (rows + 1, columns + 1, 2)
    down: Floats  # (rows, columns + 1)
    across: Floats  # (rows + 1, columns)
    noise: float  # the strength that blank paper can reach

    @property
    def shape(self) -> tuple[int, int]:
        return self.down.shape[0], self.across.shape[1]

    @property
    def transposed(self) -> Lattice:
        return Lattice(self.points.swapaxes(0, 1), self.across.T, self.down.T, self.noise)

    def part(self, rows: range, columns: range) -> Lattice:
        top, bottom, left, right = rows.start, rows.stop, columns.start, columns.stop
        return Lattice(
            self.points[top : bottom + 1, left : right + 1],
            self.down[top:bottom, left : right + 1],
            self.across[top : bottom + 1, left:right],
            self.noise,
        )

    def is_drawn(self, strengths: Floats) -> Floats:
        """Which of these strengths stand out of the noise, and are not much fainter than this lattice's light lines."""
        return strengths > max(self.noise, FAINTEST_EDGE * self.strength(0.1))

    @cached_property
    def share_drawn(self) -> float:
        """Of the inner edges in view."""
        inner = np.concatenate([self.down[:, 1:-1].ravel(), self.across[1:-1].ravel()])
        return int(np.count_nonzero(self.is_drawn(inner))) / max(int(np.count_nonzero(~np.isnan(inner))), 1)

    def strength(self, quantile: float) -> float:
        """A quantile of the strengths of the edges that show: a low one for light lines, a high one for heavy."""
        shown = self._shown
        return float(shown[int(quantile * (len(shown) - 1))]) if len(shown) else self.noise

    @cached_property
    def _shown(self) -> Floats:
        edges = np.concatenate([self.down.ravel(), self.across.ravel()])
        return np.sort(edges[edges > self.noise])


def extended(points: Floats, rows: tuple[int, int] = (1, 1), columns: tuple[int, int] = (1, 1)) -> Floats:
    """The crossings, carried straight on for so many more rows and columns before and after."""
    for before, after in (rows, columns):
        earlier = [points[0] + step * (points[0] - points[1]) for step in range(before, 0, -1)]
        later = [points[-1] + step * (points[-1] - points[-2]) for step in range(1, after + 1)]
        points = np.array([*earlier, *points, *later]).swapaxes(0, 1)
    return points


def cell_axes(points: Floats) -> Floats:
    """The mean cell's two sides, as rows: across, then down."""
    rows, columns = points.shape[0] - 1, points.shape[1] - 1
    across, down = (points[:, -1] - points[:, 0]).mean(axis=0), (points[-1] - points[0]).mean(axis=0)
    return np.array([across / columns, down / rows])


def cell_side(points: Floats) -> float:
    return float(np.sqrt(abs(np.linalg.det(cell_axes(points)))))


def snap(pyramid: Pyramid, points: Floats, reach: float) -> Lattice:
    """The lattice on the printed lines that lie within `reach` cells of these crossings."""
    axes = cell_axes(points)
    side = cell_side(points)
    knots = extended(points)
    flat = pyramid.sample(knots, _blend(len(points)), _blend(points.shape[1]), side / CELL).astype(np.float32)
    depth = pyramid.depth_inside(points)
    down, down_seen = _profiles(flat, depth)
    across, across_seen = _profiles(flat.T, depth.T)
    everywhere = np.concatenate([down[down_seen, ::3], across[across_seen, ::3]]).ravel()
    noise = FAINTEST_LINE + NOISE_MARGIN * _median(everywhere)

    # In the mean cell's frame, lines that run down fix the first coordinate and lines across fix the second.
    u, v = np.moveaxis(knots @ np.linalg.inv(axes), -1, 0)
    u, down = _fit_lines(u[1:-1], down, noise, reach)
    v, across = _fit_lines(v.T[1:-1], across, noise, reach)
    down[~down_seen], across[~across_seen] = np.nan, np.nan
    return Lattice(np.stack([u, v.T], axis=-1) @ axes, down, across.T, noise)


def _profiles(flat: Floats, depth: Floats) -> tuple[Floats, Floats]:
    """For each edge, the strength of a line at each of OFFSETS from it, and whether the edge is in the picture."""
    rows, lines = depth.shape[0] - 1, depth.shape[1]
    parts = _pooling(rows) @ flat
    paper = cv2.morphologyEx(parts, cv2.MORPH_CLOSE, np.ones((1, WIDEST_LINE), np.uint8))
    # Widening by a sample lets the parts of a slightly tilted line agree.
    ridges = cv2.dilate((paper - parts) / (paper + DARK_PAPER), np.ones((1, 3), np.uint8))
    ridges = ridges.reshape(rows, PARTS, lines, CELL)
    if depth.min() > 0:
        return ridges.min(axis=1), np.ones((rows, lines), bool)
    along = (np.arange(PARTS)[:, None] + 0.7) / PARTS
    inside = depth[:-1, None] * (1 - along) + depth[1:, None] * along > 0
    seen = inside.any(axis=1)
    ridges[~inside & seen[:, None]] = np.inf
    return ridges.min(axis=1), seen


def _fit_lines(places: Floats, profiles: Floats, noise: float, reach: float) -> tuple[Floats, Floats]:
    """New places (rows + 1, lines) for the crossings, and the strength of each edge there.

    `places` has one more line on each side, which gives the outer cells' widths.
    """
    middles = (places[:-1] + places[1:]) / 2
    sample = (middles[:, 2:] - middles[:, :-2]) / (2 * CELL)
    middles, places = middles[:, 1:-1], places[:, 1:-1]
    offsets, trust = _sight_lines(profiles, noise, reach)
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

    moved = ((halfway @ fitted).reshape(middles.shape) - middles) / sample
    on_line = (profiles * (np.abs(OFFSETS - moved[..., None]) <= 1.5)).max(axis=-1)
    clutter = np.sort(profiles, axis=-1)[..., CELL // 2]  # in running text there is a line of sorts everywhere
    return fitted.reshape(places.shape), np.maximum(on_line - CLUTTER_MARGIN * clutter, 0)


def _sight_lines(profiles: Floats, noise: float, reach: float) -> tuple[Floats, Floats]:
    """For each edge, the offset in samples of the centre of the likeliest line, and the trust in it from 0 to 1."""
    nearness = np.maximum(1 - (OFFSETS / (reach * CELL)) ** 2, 0)
    profiles = np.maximum(profiles - 0.7 * noise, 0)
    # Saturating makes a hairline count nearly as much as a heavy stroke beside it; its neighbours along then decide.
    level = max(noise, 0.25 * _median((profiles * nearness).max(axis=-1).ravel()))
    lines = profiles**2 / (profiles**2 + level**2) * nearness
    votes = lines + lines.mean(axis=0)
    votes[1:] += 0.5 * lines[:-1]
    votes[:-1] += 0.5 * lines[1:]
    centres = OFFSETS[votes.argmax(axis=-1)]
    for _ in range(2):  # the second time takes in all of a thick line, or both strokes of a double one
        near = np.abs(OFFSETS - centres[..., None]) <= LINE_REACH
        ink = profiles * near
        core = np.maximum(ink - 0.5 * ink.max(axis=-1, keepdims=True), 0)
        centres = core @ OFFSETS / (core.sum(axis=-1) + 1e-9)
    return centres, (lines * near).max(axis=-1)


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
    length = (CELL - 2 * END_GAP) // PARTS
    starts = (CELL * np.arange(rows)[:, None] + CELL // 2 + END_GAP + length * np.arange(PARTS)).reshape(-1, 1)
    samples = np.arange((rows + 1) * CELL)
    return np.asarray(((samples >= starts) & (samples < starts + length)) / length, np.float32)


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
