"""Ink profiles across each edge of a lattice. One of a profile's ridges may be the edge's line.

All here is for the lines that run down; the transposed picture gives those that run across. Lengths are in samples of
the straightened picture, and a ridge's strength is the share of the paper's light that it takes away.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.lattice import cell_side, extended
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.ranks import quantile

CELL = 32
OFFSETS = np.arange(CELL, dtype=np.float32) - CELL // 2
# A line must show in each part of an edge, which digits do not. The ends lie partly under the lines that cross there.
PART_BOUNDS = np.array([2, 8, 13, 19, 24, 30])
WIDEST_LINE = 11
LINE_REACH = 6  # each side of a line's peak, in which its centre is sought
ON_THE_LINE = 1.5  # each side of a fitted line, in which its strength is read

# The paper is taken as a little lighter than it is, so that noise in black parts is not magnified.
DARK_PAPER = 30  # grey levels
DEEPEST_SHADOW = 0.7  # of the mean
SATURATION = 0.12  # of the usual line's strength; a hairline above it counts nearly as much as a heavy stroke beside it
WHOLE_LINE_VOTES = 3  # against 1 for an edge itself and a half for each neighbour, on which ridge is the line
WELL_SUPPORTED = 0.3  # the mean trust along a line at which its sightings count in full
MIN_LEAVING_SLOPE = 0.4  # cells by which an edge nears the picture's rim, if it runs out and not along

_PARTS = np.array(
    [[(start <= sample < end) / (end - start) for sample in range(CELL)] for start, end in pairwise(PART_BOUNDS)],
    np.float32,
)
_SPAN = np.ones((1, WIDEST_LINE), np.uint8)
_TILT = np.ones((1, 3), np.uint8)  # widening ridges by a sample lets the parts of a slightly tilted line agree


def straighten(pyramid: Pyramid, points: Floats) -> Picture:
    """The grey within the lattice and for half a cell around it, at CELL samples a cell."""
    down, across = _blend(points.shape[0]), _blend(points.shape[1])
    return pyramid.sample(extended(points), down, across, cell_side(points) / CELL)


class Sightings(NamedTuple):
    """For each edge (rows, lines), the ridge that is likeliest to be its line."""

    offsets: Floats
    widths: Floats
    trust: Floats  # from 0 to 1


class Profiles(NamedTuple):
    """For each edge (rows, lines), the strength of a ridge at each of OFFSETS from it."""

    unbroken: Floats  # the least along the edge
    average: Floats
    in_view: Floats  # (rows, lines)

    @classmethod
    def of(cls, flat: Picture, depth: Floats) -> Profiles:
        """From the straightened picture, and how many cells each crossing is inside the picture's edge."""
        rows, lines = depth.shape[0] - 1, depth.shape[1]
        cells = flat[CELL // 2 : -CELL // 2].reshape(rows, CELL, -1).astype(np.float32)
        parts = (_PARTS @ cells).reshape(-1, lines * CELL)
        paper = cv2.morphologyEx(parts, cv2.MORPH_CLOSE, _SPAN)
        light = np.maximum(paper, DEEPEST_SHADOW * cv2.mean(paper)[0]) + DARK_PAPER
        ridges = cv2.dilate((paper - parts) / light, _TILT).reshape(rows, -1, lines, CELL)
        average, in_view = ridges.sum(axis=1) / len(_PARTS), np.ones((rows, lines), bool)
        if depth.min() <= 0:  # an edge that leaves the picture is judged by its parts inside
            along = (PART_BOUNDS[1:, None] - 2) / CELL
            inside = depth[:-1, None] * (1 - along) + depth[1:, None] * along > 0
            in_view = inside.sum(axis=1) >= 2  # one alone may hold only the rim of a thick frame
            leaves = in_view & (np.abs(depth[1:] - depth[:-1]) > MIN_LEAVING_SLOPE)
            ridges[~inside & leaves[:, None]] = np.inf
        return cls(ridges.min(axis=1), average, in_view)

    def sight(self, noise: float, reach: float) -> Sightings:
        """The ridges within `reach` cells, the nearer the likelier."""
        ridges, nearness = np.maximum(self.unbroken - 0.7 * noise, 0), _nearness(reach)
        enough = max(noise, SATURATION * quantile((ridges * nearness).max(axis=-1)))
        squares = ridges * ridges
        likely = squares / (squares + enough**2) * nearness
        votes = likely + WHOLE_LINE_VOTES / len(likely) * likely.sum(axis=0)
        votes[1:] += likely[:-1] / 2
        votes[:-1] += likely[1:] / 2
        centres = OFFSETS[votes.argmax(axis=-1)]

        # Inside, two strokes side by side are one border between inset cages. Outside, the second is something else.
        outer = np.s_[:, :: ridges.shape[1] - 1]
        ridges[outer] *= _joined_to(ridges[outer], centres[outer])
        for _ in range(2):  # the second time takes in all of a thick line, or both strokes of a double one
            near = np.abs(OFFSETS - centres[..., None]) <= LINE_REACH
            ink = ridges * near
            core = np.maximum(ink - ink.max(axis=-1, keepdims=True) / 2, 0)
            centres = core @ OFFSETS / (core.sum(axis=-1) + 1e-9)

        trust = (likely * near).max(axis=-1)
        support = np.minimum(trust.sum(axis=0) / (WELL_SUPPORTED * len(trust)), 1)  # so one stroke moves no blank line
        return Sightings(centres, (core > 0).sum(axis=-1), trust * support**2)

    def at(self, offsets: Floats) -> tuple[Floats, Floats]:
        """Each edge's strength at its offset; then, over all edges, the sums of the unbroken ink and of all the ink."""
        near = np.abs(OFFSETS - offsets[..., None].astype(np.float32)) <= ON_THE_LINE
        unbroken, average = (self.unbroken * near).max(axis=-1), (self.average * near).max(axis=-1)
        clutter = np.sort(self.unbroken, axis=-1)[..., CELL // 2]  # in running text there is a line of sorts everywhere
        strengths = np.where(self.in_view, np.maximum(unbroken - clutter, 0), np.nan)
        return strengths, np.array([np.minimum(unbroken, average).sum(), average.sum()])


def _joined_to(ridges: Floats, peaks: Floats) -> Floats:
    """Which samples of each profile are joined to its peak without a dip to half its height."""
    from_peak = OFFSETS - peaks[..., None]
    dips = 2 * ridges < (ridges * (np.abs(from_peak) <= 1)).max(axis=-1, keepdims=True)
    humps = dips.cumsum(axis=-1)
    return np.asarray(~dips & (humps == (dips & (from_peak <= 0)).sum(axis=-1, keepdims=True)))


@cache
def _nearness(reach: float) -> Floats:
    return np.asarray(np.maximum(1 - (OFFSETS / (reach * CELL)) ** 2, 0) ** 2)


@cache
def _blend(lines: int) -> Floats:
    """Weights (samples, lines + 2) that sample half a cell each side of every line, from the extended crossings."""
    places = (np.arange(1, lines + 1)[:, None] + OFFSETS / CELL).reshape(-1, 1)
    return np.asarray(np.maximum(0, 1 - np.abs(places - np.arange(lines + 2))), np.float32)
