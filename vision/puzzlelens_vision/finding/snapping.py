"""Snaps a lattice onto the printed lines near it: each edge picks a ridge of ink, and a net is fitted to them all."""

from __future__ import annotations

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import Lattice, cell_axes, cell_side, extended
from puzzlelens_vision.finding.net import fit_net
from puzzlelens_vision.finding.profiles import CELL, Profiles, Sightings, straighten
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.ranks import quantile

# How far a line is sought from where it was expected, in cells.
FAR = 0.38  # from a guess; half a cell away there are arrows and digits
NEAR = 0.18  # from lines already found
SMALL_SHIFT = NEAR / 2  # lines that moved no further have been found, and need no second snap

FAINTEST_LINE = 0.003  # of the paper's light: about one grey level
NOISE_MARGIN = 2.5  # times the median strength of all places, on a line or not
ORDINARY_LINE = 6  # samples; the width at which a heavy line appears


def snap(pyramid: Pyramid, points: Floats, reach: float = FAR) -> Lattice:
    side = cell_side(points)
    flat, depth = straighten(pyramid, points), pyramid.depth_inside(points) / side
    down, across = Profiles.of(flat, depth), Profiles.of(cv2.transpose(flat), depth.T)
    everywhere = np.concatenate([way.unbroken[way.in_view, ::3] for way in (down, across)])
    noise = FAINTEST_LINE + NOISE_MARGIN * quantile(everywhere)

    # In the mean cell's frame, lines that run down fix the first coordinate and lines across fix the second.
    axes = cell_axes(points)
    knots = extended(points) @ cv2.invert(axes)[1]
    u, moved_down = _fit_lines(knots[1:-1, :, 0], down.sight(noise, reach))
    v, moved_across = _fit_lines(knots[:, 1:-1, 1].T, across.sight(noise, reach))
    (strengths_down, ink_down), (strengths_across, ink_across) = down.at(moved_down), across.at(moved_across)
    unbroken, any_ink = ink_down + ink_across
    fitted = np.stack([u, v.T], axis=-1) @ axes
    continuity, shift = float(unbroken / (any_ink + 1e-9)), float(np.abs(fitted - points).max()) / side
    return Lattice(fitted, strengths_down, strengths_across.T, noise, continuity, shift)


def _fit_lines(places: Floats, seen: Sightings) -> tuple[Floats, Floats]:
    """New places (rows + 1, lines) for the crossings, and how many samples that moves each edge.

    `places` has one more line on each side, which gives the outer cells' widths.
    """
    middles = (places[:-1] + places[1:]) / 2
    sample, middles = (middles[:, 2:] - middles[:, :-2]) / (2 * CELL), middles[:, 1:-1]
    sighted = middles + seen.offsets * sample
    if sighted.shape[1] > 3:
        # A very thick frame, or a dark surround, grows outwards: within it, the border is where the cells' pitch says.
        for outer, inner, next_inner in ((0, 1, 2), (-1, -2, -3)):
            slack = np.maximum(seen.widths[:, outer] - ORDINARY_LINE, 0) / (2 * CELL)
            expected = 2 * middles[:, inner] - middles[:, next_inner]
            sighted[:, outer] += np.maximum(np.minimum(expected - sighted[:, outer], slack), -slack)
    fitted = fit_net(places[:, 1:-1], sighted, seen.trust)
    return fitted, ((fitted[:-1] + fitted[1:]) / 2 - middles) / sample
