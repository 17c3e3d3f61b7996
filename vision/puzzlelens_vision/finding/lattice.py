"""A lattice of any number of rows and columns: its crossings, and the ink that was found between them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.ranks import quantile

SMALLEST_GRID, USUAL_GRID, LARGEST_GRID = 3, 9, 16  # cells
MIN_DRAWN = 0.35  # of a grid's inner edges; cage borders alone are about half
FULLY_DRAWN = 0.85
MIN_CONTINUITY = 0.6
MIN_DRAWN_PLUS_CONTINUITY = 1.3  # a grid may be sparse or broken, but only text is both
FAINTEST_EDGE = 0.25  # of the strength of the lattice's light lines
SMALLEST_CELL = 8  # pixels
MAX_ASPECT = 1.33  # a cell's length over its width, for it to be taken as square with no other evidence
LONGEST_CELL = 2.2  # times its width, under the steepest perspective
MAX_WIDTH_RATIO = 1.45  # a column's width over its neighbour's, in a book's gutter
LIGHTEST_BORDER = 0.4  # of the heavier ones; a 3×3 with lighter lines is a Calcudoku
SHOW_THROUGH_STRENGTH = 0.4  # of the strength of the printed lines; what shows through from overleaf is fainter


@dataclass(frozen=True, eq=False)
class Lattice:
    """An edge's strength is the share of the paper's light that its line takes away; NaN outside the picture.

    Code that treats both directions alike is written for the lines that run down, and called again on `transposed`.
    """

    points: Floats  # (rows + 1, columns + 1, 2)
    down: Floats  # strengths, (rows, columns + 1)
    across: Floats  # strengths, (rows + 1, columns)
    noise: float  # the strength that blank paper can reach
    continuity: float  # how unbroken its lines were when it was snapped: near 1 for ruled lines, under 0.5 in text
    shift: float = np.inf  # in cells, the most that snapping moved a crossing; unknown for a part of a lattice

    @property
    def shape(self) -> tuple[int, int]:
        return self.down.shape[0], self.across.shape[1]

    @cached_property
    def transposed(self) -> Lattice:
        return Lattice(self.points.swapaxes(0, 1), self.across.T, self.down.T, self.noise, self.continuity)

    def part(self, rows: range, columns: range) -> Lattice:
        top, bottom, left, right = rows.start, rows.stop, columns.start, columns.stop
        return Lattice(
            self.points[top : bottom + 1, left : right + 1],
            self.down[top:bottom, left : right + 1],
            self.across[top : bottom + 1, left:right],
            self.noise,
            self.continuity,
        )

    def strength(self, quantile: float) -> float:
        """A quantile of the strengths of the edges that show: a low one for light lines, a high one for heavy."""
        return float(self._shown[int(quantile * (len(self._shown) - 1))]) if len(self._shown) else self.noise

    @cached_property
    def faintest(self) -> float:
        """The strength above which an edge is drawn: out of the noise, and not far below the light lines."""
        return max(self.noise, FAINTEST_EDGE * self.strength(0.1))

    @cached_property
    def share_drawn(self) -> float:
        """Of the inner edges in view."""
        inner = np.concatenate([self.down[:, 1:-1].ravel(), self.across[1:-1].ravel()])
        return int(np.count_nonzero(inner > self.faintest)) / max(int(np.count_nonzero(~np.isnan(inner))), 1)

    @cached_property
    def is_fully_drawn(self) -> bool:
        """Whether nearly all inner edges are drawn, and no line is missing as a whole."""
        ways = self.down.T[1:-1], self.across[1:-1]
        missing = ((lines <= self.faintest).mean(axis=1) >= 0.5 for lines in ways)
        return self.share_drawn >= FULLY_DRAWN and not any(map(np.any, missing))

    @cached_property
    def has_even_lines(self) -> bool:
        """Whether no inner line is much lighter than the rest, as those within a cage or a box are."""
        inner = np.nan_to_num(np.concatenate([self.down[:, 1:-1], self.across[1:-1]], axis=None))
        return quantile(inner, 0.1) > LIGHTEST_BORDER * quantile(inner, 0.85)

    @cached_property
    def is_ruled(self) -> bool:
        """Whether this is a lattice of printed cells, and not one that growth has read into text or a picture."""
        return (
            self.continuity >= MIN_CONTINUITY
            and self.share_drawn >= MIN_DRAWN
            and self.share_drawn + self.continuity >= MIN_DRAWN_PLUS_CONTINUITY
            and is_sound(self.points)
            and is_square(cell_aspect(self.points), LONGEST_CELL)
            and _is_evenly_spaced(self.points)
            and not self.is_doubled
        )

    @property
    def score(self) -> float:
        """How much ink it explains: its drawn edges, less a little for each blank one, by how bold they are."""
        edges = (self.down.size + self.across.size) * (self.share_drawn - MIN_DRAWN)
        return edges * self.continuity**2 * self.strength(0.85)

    @property
    def is_doubled(self) -> bool:
        """Whether every second line, both ways, is faint or mostly missing. Show-through and arrows make such lines."""
        if any(count % 2 or count < 6 for count in self.shape):
            return False
        lines = np.nan_to_num(self.down), np.nan_to_num(self.across.T)
        ways = [(edges[:, 1::2], edges[:, 2:-1:2]) for edges in lines]
        are_faint = all(odd.max() < SHOW_THROUGH_STRENGTH * even.max() for odd, even in ways)
        drawn = ((np.mean(odd > self.faintest), np.mean(even > self.faintest)) for odd, even in ways)
        return are_faint or all(odd < MIN_DRAWN and even > FULLY_DRAWN for odd, even in drawn)

    @cached_property
    def _shown(self) -> Floats:
        edges = np.concatenate([self.down.ravel(), self.across.ravel()])
        return np.sort(edges[edges > self.noise])


def extended(points: Floats, rows: tuple[int, int] = (1, 1), columns: tuple[int, int] = (1, 1)) -> Floats:
    """The crossings, carried straight on for so many more rows and columns before and after."""
    return _blended(points, _extension(points.shape[0], *rows), _extension(points.shape[1], *columns))


def split(points: Floats, down: int, across: int) -> Floats:
    """The crossings after each cell is cut into so many rows and columns."""
    return _blended(points, _extension(points.shape[0], 0, 0, down), _extension(points.shape[1], 0, 0, across))


def _blended(points: Floats, down: Floats, across: Floats) -> Floats:
    return np.ascontiguousarray((down @ points.transpose(2, 0, 1) @ across.T).transpose(1, 2, 0))


@cache
def _extension(lines: int, before: int, after: int, parts: int = 1) -> Floats:
    """Weights (new lines, lines) that interpolate `parts` times a cell, and extrapolate beyond the ends."""
    places = np.arange(-before * parts, (lines - 1 + after) * parts + 1) / parts
    first = np.clip(places, 0, lines - 2).astype(int)
    share = (places - first)[:, None]
    return np.asarray(np.eye(lines)[first] * (1 - share) + np.eye(lines)[first + 1] * share)


def cell_axes(points: Floats) -> Floats:
    """The mean cell's two sides, as rows: across, then down."""
    rows, columns = points.shape[0] - 1, points.shape[1] - 1
    falling, rising = points[-1, -1] - points[0, 0], points[0, -1] - points[-1, 0]
    return np.array([(falling + rising) / (2 * columns), (falling - rising) / (2 * rows)])


def cell_side(points: Floats) -> float:
    (a, b), (c, d) = cell_axes(points).tolist()
    return float(abs(a * d - b * c) ** 0.5)


def cell_aspect(points: Floats) -> float:
    """The mean cell's width over its height."""
    width, height = np.hypot(*cell_axes(points).T)
    return float(width / height)


def is_square(aspect: float, tolerance: float = MAX_ASPECT) -> bool:
    return 1 / tolerance < aspect < tolerance


def is_sound(points: Floats) -> bool:
    """Whether every cell is the right way round, and none has collapsed."""
    across, down = points[:-1, 1:] - points[:-1, :-1], points[1:, :-1] - points[:-1, :-1]
    areas = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    return bool(areas.mean() >= SMALLEST_CELL**2 and areas.min() > 0.05 * areas.max())


def _is_evenly_spaced(points: Floats) -> bool:
    for lines in (points, points.swapaxes(0, 1)):
        widths = np.linalg.norm(np.diff(lines, axis=1), axis=-1)
        if (widths[:, 1:] > MAX_WIDTH_RATIO * widths[:, :-1]).any() or (
            widths[:, :-1] > MAX_WIDTH_RATIO * widths[:, 1:]
        ).any():
            return False
    return True


def are_within(points: Floats, outline: Floats) -> Floats:
    """Whether each of the (..., 2) points lies in the convex hull of the (..., 2) points of `outline`."""
    hull = cv2.convexHull(outline.reshape(-1, 2).astype(np.float32))[:, 0]
    sides, to_points = np.roll(hull, -1, axis=0) - hull, points[..., None, :] - hull
    return np.asarray((sides[:, 0] * to_points[..., 1] >= sides[:, 1] * to_points[..., 0]).all(axis=-1))
