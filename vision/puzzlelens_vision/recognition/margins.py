"""What is printed beside cells: numbers and arrows in a grid's margin, and signs in the gap between two cells."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.symbols import ink_crops, ink_input

# A crop of the margin is turned to have the grid below it. An arrow then points down and to the left or the right.
MARGINS = ("none", "number", "left", "right", "several")
# A crop of a gap has the first cell on its left.
GAPS = ("none", "<", ">", "other")
SPANS = {
    "margin": slice(0, len(MARGINS)),
    "gap": slice(len(MARGINS), len(MARGINS) + len(GAPS)),
    "offset": slice(len(MARGINS) + len(GAPS), len(MARGINS) + len(GAPS) + 2),  # of a number from the crop's centre
}
MARGIN_REACH = 1.8  # cells across a crop
MARGIN_DEPTH = 0.7  # cells from the border out to a crop's centre
NUMBER_REACH = 1.25  # cells across the crop in which a number is then read
GAP_REACH = 0.9
CLEAR = 3.0  # log odds of a sign
SURELY_EMPTY = 7.0  # log odds of no sign, from which a gap gets no second view

Gaps = Mapping[tuple[Cell, Cell], Mapping[str, float]]  # the cost of each of GAPS between two cells
NO_SIGN = {sign: math.inf if sign != "none" else 0 for sign in GAPS}


class MarginReading(NamedTuple):
    """What is printed at each place round a grid, clockwise from the top left corner: size + 1 places to a side."""

    kinds: Floats  # log probabilities (4, size + 1, MARGINS)
    centres: Floats  # (4, size + 1, 2): the (u, v) of its number, if it has one


def read_margin(picture: Picture, mesh: Mesh) -> MarginReading:
    logits = _logits(margin_crops(picture, mesh)).reshape(4, mesh.size + 1, -1)
    turned = margin_centres(mesh.size) + logits[..., SPANS["offset"]]
    centres = np.stack([unturned(points, side, mesh.size) for side, points in enumerate(turned)])
    return MarginReading(networks.log_softmax(logits[..., SPANS["margin"]]), centres)


def read_gaps(picture: Picture, mesh: Mesh) -> Gaps:
    """For every two neighbours, each pair in reading order."""
    across = [((row, column - 1), (row, column)) for row in range(mesh.size) for column in range(1, mesh.size)]
    edges = [(Cell.at(*one[::way]), Cell.at(*other[::way])) for way in (1, -1) for one, other in across]
    # Each gap is also seen upside down, which swaps the two signs. The two views seldom err alike.
    crops, swapped = gap_crops(picture, Mesh(mesh.points)), [GAPS.index(sign) for sign in ("none", ">", "<", "other")]
    logits = _logits(crops)[:, SPANS["gap"]]
    if (unsure := logits[:, 0] - logits[:, 1:].max(axis=1) < SURELY_EMPTY).any():
        logits[unsure] = (logits[unsure] + _logits(crops[unsure, ::-1, ::-1])[:, SPANS["gap"]][:, swapped]) / 2
    costs = (logits.max(axis=1, keepdims=True) - logits).tolist()
    return {edge: dict(zip(GAPS, each, strict=True)) for edge, each in zip(edges, costs, strict=True)}


def is_futoshiki(gaps: Gaps) -> bool:
    """Whether the grid clearly has inequalities, and more of them than of other signs."""
    plain = [costs for costs in gaps.values() if costs["none"] > CLEAR]
    return 2 * sum(costs["other"] > 0 for costs in plain) > len(plain)


def _logits(crops: Picture) -> Floats:
    return networks.run("margins", ink_input(crops))[:, :, 0, 0]


@cache
def line_from(side: int, column: int, way: int, size: int) -> tuple[Cell, ...]:
    """The cells that a clue refers to, from above a column of the grid as turned to have that side on top.

    The `way` is 0 for straight down, and -1 or 1 for a diagonal to the left or the right.
    """
    turned = [(column + way * step + 0.5, step - 0.5) for step in range(1, size + 1) if 0 <= column + way * step < size]
    return tuple(Cell.at(int(v), int(u)) for u, v in unturned(np.array(turned).reshape(-1, 2), side, size))


def margin_centres(size: int) -> Floats:
    """The centres (u, v) of the crops above a grid, from the one off its top left corner."""
    return np.stack([np.arange(-1, size) + 0.5, np.full(size + 1, -MARGIN_DEPTH)], axis=1)


def margin_crops(picture: Picture, mesh: Mesh) -> Picture:
    """The margin's crops, clockwise from the top left corner: size + 1 to a side."""
    centres = margin_centres(mesh.size)
    around = np.concatenate([unturned(centres, side, mesh.size) for side in range(4)])
    sides = np.split(ink_crops(picture, mesh, around, MARGIN_REACH), 4)
    return np.concatenate([np.rot90(crops, side, axes=(1, 2)) for side, crops in enumerate(sides)])


def unturned(points: Floats, side: int, size: int) -> Floats:
    """Points (u, v) of the grid as turned to have that side on top, in the upright grid. Sides count clockwise."""
    for _ in range(side):
        points = np.stack([size - points[..., 1], points[..., 0]], axis=-1)
    return points


def gap_crops(picture: Picture, mesh: Mesh) -> Picture:
    """The crops between neighbours in a row, row by row; then between those in a column, column by column."""
    across = np.array([(column, row + 0.5) for row in range(mesh.size) for column in range(1, mesh.size)])
    crops = ink_crops(picture, mesh, np.concatenate([across, across[:, ::-1]]), GAP_REACH)
    return np.concatenate([crops[: len(across)], crops[len(across) :].swapaxes(1, 2)])
