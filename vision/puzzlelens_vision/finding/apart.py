"""Grids whose cells stand apart, as in most Futoshiki: boxes of one size at regular steps, with no lines to follow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Place
from puzzlelens_vision.finding.figures import Figure
from puzzlelens_vision.finding.grids import FoundGrid
from puzzlelens_vision.finding.lattice import SMALLEST_GRID, USUAL_GRID, cell_axes, extended, is_sound
from puzzlelens_vision.finding.proposals import upright
from puzzlelens_vision.finding.pyramid import Pyramid
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.ranks import quantile

MIN_FILL = 0.72  # of the smallest rectangle around a box; a circle fills 0.79
MAX_ASPECT = 1.6  # of a box, in perspective
MAX_SIDE_RATIO = 1.25  # between neighbouring boxes
STEPS = (1.17, 2.6)  # from one box to the next, in sides
MAX_OFFSET = 0.26  # steps by which a box may be off its place
MAX_SLANT = 0.4  # the cosine of the angle between a row and a column
MIN_SEEN = 0.7  # of a grid's boxes; handwriting cuts some in two, and faint ones leak
MAX_JOINED = 45  # holes of one figure
MAX_SHARE_JOINED = 0.8  # of the boxes; if more are one figure, they are cells between thick lines
MAX_BOXES = 1500  # on a page; more are a texture
MAX_GLYPH = 0.35  # of its cell's area
OUTLINE = 0.06  # what the outline adds to the side of a box's inside, as a share


def grids_apart(pyramid: Pyramid, figures: Sequence[Figure]) -> Iterator[FoundGrid]:
    """The grids among the holes of these figures. Signs may join a few boxes, but only lines join all."""
    holes = [
        (owner, hole)
        for owner, figure in enumerate(figures)
        if len(figure.holes) <= MAX_JOINED
        for hole in figure.holes
        if not _is_glyph(hole, figure)
    ]
    boxes = np.array([(*box, owner) for owner, hole in holes[:MAX_BOXES] if (box := _box(hole))])
    if len(boxes) < MIN_SEEN * SMALLEST_GRID**2:
        return
    centres, sides, owners = (
        figures[0].in_picture(boxes[:, :2]),
        boxes[:, 2] * figures[0].scale,
        boxes[:, 3].astype(int),
    )
    are_alike = np.abs(np.log(sides / sides[:, None])) < np.log(MAX_SIDE_RATIO)
    is_free = are_alike.sum(axis=1) >= MIN_SEEN * SMALLEST_GRID**2
    for seed in np.argsort(-sides):
        if not is_free[seed]:
            continue
        places = _spread(centres, are_alike & is_free, seed, sides[seed])
        if len(places) >= MIN_SEEN * SMALLEST_GRID**2:
            is_free[list(places.values())] = False
            is_ruled = np.bincount(owners[list(places.values())]).max() > MAX_SHARE_JOINED * len(places)
            if not is_ruled and (grid := _grid(pyramid, places, centres, sides)):
                yield grid


def _is_glyph(hole: Floats, figure: Figure) -> bool:
    """In a dark theme each cell is a figure, and its digits are holes. A box's outline is nearly all hole."""
    return len(figure.holes) <= 2 and cv2.contourArea(cv2.convexHull(hole)) * figure.scale**2 < MAX_GLYPH * figure.area


def _box(hole: Floats) -> tuple[float, float, float] | None:
    """The centre and the side of a hole that is square, rounded or round."""
    hull = cv2.convexHull(hole)
    (x, y), (width, height), _ = cv2.minAreaRect(hull)
    is_box = cv2.contourArea(hull) >= MIN_FILL * width * height and max(width, height) < MAX_ASPECT * min(width, height)
    return (x, y, (width * height) ** 0.5) if is_box else None


def _spread(centres: Floats, may_follow: Floats, seed: int, side: float) -> dict[Place, int]:
    """The box at each place, found neighbour by neighbour. Each step is expected to be like the last one that way."""
    steps = _first_steps(centres[may_follow[seed]] - centres[seed], side)
    if steps is None:
        return {}
    places, waiting = {(0, 0): seed}, [((0, 0), steps)]
    for (row, column), steps in waiting:
        here = places[row, column]
        others = np.flatnonzero(may_follow[here])
        offsets = (centres[others] - centres[here]) @ np.linalg.inv(steps)
        for move in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            place, misses = (row + move[0], column + move[1]), np.hypot(*(offsets - move).T)
            if (
                place not in places
                and misses.min() < MAX_OFFSET
                and (box := others[misses.argmin()]) not in places.values()
            ):
                places[place], onward = box, steps.copy()
                onward[abs(move[1])] = (onward[abs(move[1])] + sum(move) * (centres[box] - centres[here])) / 2
                waiting.append((place, onward))
    return places


def _first_steps(offsets: Floats, side: float) -> Floats | None:
    """A step down and a step across, from the offsets of the boxes around one. None unless there are gaps both ways."""
    lengths = np.hypot(*offsets.T)
    offsets, lengths = offsets[np.argsort(lengths)[1:]], np.sort(lengths)[1:]
    if not len(lengths) or lengths[0] < STEPS[0] * side:
        return None
    are_perpendicular = (np.abs(offsets @ offsets[0]) < MAX_SLANT * lengths * lengths[0]) & (lengths < STEPS[1] * side)
    if not are_perpendicular.any():
        return None
    steps = offsets[[are_perpendicular.argmax(), 0]]
    return np.asarray(steps * [[1 if np.linalg.det(steps) < 0 else -1], [1]])


def _grid(pyramid: Pyramid, places: dict[Place, int], centres: Floats, sides: Floats) -> FoundGrid | None:
    at = np.array(list(places)) - np.min(list(places), axis=0)
    boxes = np.full(at.max(axis=0) + 1, -1)
    boxes[tuple(at.T)] = list(places.values())
    # A stray box may lie in line with the grid.
    rows, columns = (np.flatnonzero(counts > counts.max() / 2) for counts in ((boxes >= 0).sum(1), (boxes >= 0).sum(0)))
    boxes = boxes[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if min(boxes.shape) < SMALLEST_GRID or np.mean(boxes >= 0) < MIN_SEEN:
        return None
    points = _crossings(np.where(boxes[..., None] >= 0, centres[boxes], np.nan))
    if points is None or not is_sound(points):
        return None
    across, down = 1 - (1 + OUTLINE) * quantile(sides[boxes[boxes >= 0]]) / np.hypot(*cell_axes(points).T)
    mesh = upright(Mesh(points, (float(across), float(down))))
    if boxes.shape[0] == boxes.shape[1] <= USUAL_GRID:
        return FoundGrid(mesh)
    if pyramid.depth_inside(extended(points)).min() < 0 and abs(boxes.shape[0] - boxes.shape[1]) <= 2:
        return FoundGrid(Mesh(mesh.part(range(mesh.size), range(mesh.size)).points, mesh.gap), "cut-off")
    return None


def _crossings(centres: Floats) -> Floats | None:
    """Crossings between the boxes' centres (rows, columns, 2), of which some are NaN."""
    is_seen = ~np.isnan(centres[..., 0])
    lattice = np.stack(list(np.indices(is_seen.shape)[::-1]), axis=-1).astype(np.float64)
    homography, _ = cv2.findHomography(lattice[is_seen], centres[is_seen])
    if homography is None:
        return None
    flat = cv2.perspectiveTransform(lattice, homography)
    # Give a missing box its neighbours' mean offset from the flat grid.
    offsets = np.nan_to_num(centres - flat)
    nearby = cv2.blur(offsets, (3, 3)) / np.maximum(cv2.blur(is_seen.astype(float), (3, 3)), 1e-9)[..., None]
    centres = flat + np.where(is_seen[..., None], offsets, nearby)
    points = _middles(extended(centres))
    for _ in range(3):  # averaging smooths away an uneven step, and this puts most of it back
        points += _middles(np.pad(centres - _middles(points), ((1, 1), (1, 1), (0, 0)), "edge"))
    return points


def _middles(points: Floats) -> Floats:
    return np.asarray((points[:-1, :-1] + points[1:, :-1] + points[:-1, 1:] + points[1:, 1:]) / 4)
