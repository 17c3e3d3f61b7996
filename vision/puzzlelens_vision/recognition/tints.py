"""The colour behind the print. Tints are compared only across an edge, where the light is the same on both sides."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.groups import Cells, cells_of, ends_of, groups
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.crops import TINT_PIXELS, tint_crops, tint_input
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.remembering import once_a_grid

STRIP = np.s_[2:5, 3:13]  # along a cell's top: clear of the border, and of most of a digit
GROUND = 0.7, 0.93  # the shares of a strip's pixels, from the darkest, between which there is no ink
WORTH_A_LOOK = 0.025  # the log ratio between two grounds, in any primary, from which the network is asked
UNCHANGED = -12.0  # the log odds of the other edges
SURE = 3.0  # log odds
TINTED = 3.0  # for a step as large as the sure ones of the same grid; the network sees one edge at a time
SAME_TINT = 3.5  # see `_differences`


class Tints(NamedTuple):
    borders: dict[CellPair, float]  # log odds that the printed ground changes at each inner edge, not just the light
    steps: dict[CellPair, Floats]  # the log ratio in each primary of the second ground to the first, where it shows

    @property
    def filled_to_the_edge(self) -> set[Cell]:
        """The cells whose ground surely changes at two sides or more. A square inside a cell changes it at none."""
        sides = Counter(cell for edge, odds in self.borders.items() if odds > SURE for cell in edge)
        return {cell for cell, count in sides.items() if count > 1}

    def shaded(self, ignored: set[Cell]) -> list[set[Cell]]:
        """The cells of each tint but the palest, which is the paper."""
        if max(self.borders.values()) < 0:
            return []
        borders = {edge: odds for edge, odds in self.borders.items() if ignored.isdisjoint(edge)}
        cells = cells_of(borders)
        areas = groups(cells, [edge for edge, odds in borders.items() if odds < 0])
        grounds = self._grounds(areas, borders) if len(areas) > 1 else {}
        if len(grounds) < 2:
            return []
        levels = np.array([list(grounds.values())], np.float32)
        on_white = np.exp(levels - levels[0, levels.sum(axis=2).argmax()]).clip(0, 1)
        colours = _lab(on_white)
        alike = [(one, other) for one, other in np.argwhere(_differences(colours) < SAME_TINT).tolist()]
        tints = sorted(groups(range(len(colours)), alike), key=lambda tint: -colours[list(tint), 0].max())
        reached = list(grounds)
        return [{cell for index in tint for cell in reached[index]} for tint in tints[1:]]

    def _grounds(self, areas: list[Cells], borders: dict[CellPair, float]) -> dict[Cells, Floats]:
        """Each area's ground against the largest one's, by way of the surest borders."""
        area_of = {cell: area for area in areas for cell in area}
        steps: dict[tuple[Cells, Cells], list[Floats]] = defaultdict(list)
        sureness: dict[tuple[Cells, Cells], float] = defaultdict(float)
        for edge, odds in borders.items():
            for way in (1, -1) if edge in self.steps else ():
                one, other = edge[::way]
                steps[area_of[one], area_of[other]].append(way * self.steps[edge])
                sureness[area_of[one], area_of[other]] += odds
        surest = sorted(sureness, key=lambda pair: -sureness[pair])
        grounds: dict[Cells, Floats] = {max(areas, key=len): np.zeros(3)}
        while pair := next((pair for pair in surest if pair[0] in grounds and pair[1] not in grounds), None):
            grounds[pair[1]] = grounds[pair[0]] + np.median(steps[pair], axis=0)
        # A shadow's rim may run along one border, so each area is then set against all its neighbours.
        estimates: dict[Cells, list[Floats]] = defaultdict(list)
        for (beside, area), own in steps.items():
            if beside != area and beside in grounds:
                estimates[area] += [grounds[beside] + step for step in own]
        return {area: np.median(own, axis=0) for area, own in estimates.items()}


@once_a_grid
def read_tints(evidence: Evidence) -> Tints:
    view, edges = evidence.reduced(TINT_PIXELS), list(evidence.odds_between("heavy"))
    places = np.array([(one.row, one.column, other.row, other.column) for one, other in edges]).reshape(-1, 2, 2)
    steps = _steps(255 - view if evidence.is_dark else view, places)
    odds, sizes = np.full(len(edges), UNCHANGED), np.abs(steps).max(axis=1)

    def look_at(chosen: Floats) -> None:
        if chosen.any():
            odds[chosen] = networks.run("tints", tint_input(tint_crops(view, places[chosen]))).ravel()

    look_at(has_step := sizes > WORTH_A_LOOK)
    if np.sum(odds > SURE) >= evidence.size:
        # A pale tube or bulb on a tint passes for the ground, and so hides the step.
        look_at(~has_step & evidence.is_on_a_line[*places.T].any(axis=0))
        odds += TINTED * (sizes > np.quantile(sizes[odds > SURE], 0.25) * 0.7)
    borders = _without_gaps(dict(zip(edges, odds.tolist(), strict=True)))
    return Tints(borders, dict(compress(zip(edges, steps, strict=True), has_step | (odds < 0))))


def _steps(view: Picture, places: Floats) -> Floats:
    """The log ratio (count, 3) of the grounds along each edge. `places` has both its cells, by row and column."""
    size, (rows, columns) = len(view) // TINT_PIXELS, places.T
    cells = view.reshape(size, TINT_PIXELS, size, TINT_PIXELS, 3).swapaxes(1, 2)
    steps, is_beside = np.empty((len(places), 3)), rows[0] == rows[1]
    for chosen, turned in (~is_beside, cells), (is_beside, cells.swapaxes(2, 3)):
        before = turned[:, :, ::-1][:, :, *STRIP][rows[0, chosen], columns[0, chosen]]
        steps[chosen] = _ground(turned[:, :, *STRIP][rows[1, chosen], columns[1, chosen]]) - _ground(before)
    return steps


def _without_gaps(borders: dict[CellPair, float]) -> dict[CellPair, float]:
    """A shadow's rim may cancel one edge of a border. No border ends in the open, so two sure ends are joined."""
    if max(borders.values()) <= SURE:
        return borders
    at_corner = defaultdict(list)
    for edge, odds in borders.items():
        for corner in ends_of(edge) if odds > SURE else ():
            at_corner[corner].append(odds)
    gaps = (edge for edge, odds in borders.items() if odds < 0 and all(len(at_corner[c]) == 1 for c in ends_of(edge)))
    return borders | {edge: min(at_corner[corner][0] for corner in ends_of(edge)) for edge in gaps}


def _lab(colours: Floats) -> Floats:
    """From sRGB (1, count, 3) to CIELAB (count, 3). OpenCV's own conversion spends 0.1 s on its tables at first use."""
    linear = np.where(colours > 0.04045, ((colours + 0.055) / 1.055) ** 2.4, colours / 12.92)
    x, y, z = np.cbrt(cv2.cvtColor(linear, cv2.COLOR_RGB2XYZ)[0] / (0.9505, 1, 1.089)).T
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=1)


def _differences(colours: Floats) -> Floats:
    """Between each two CIELAB colours. The eye makes less of a step in a pale tint's lightness, or in a strong hue."""
    steps, chroma = colours[:, None] - colours, np.hypot(*colours[:, 1:].T)
    in_hue = np.linalg.norm(steps[..., 1:], axis=2) / (1 + 0.015 * (chroma[:, None] + chroma))
    return np.asarray(np.hypot(steps[..., 0] / 1.55, in_hue))


def _ground(strips: Floats) -> Floats:
    """The log of the colour (count, 3) behind the print in each strip."""
    pixels = strips.reshape(len(strips), -1, 3)
    count = pixels.shape[1]
    first, last = (round(share * count) for share in GROUND)
    # By brightness, and then by place. Sorting such keys is far quicker than a stable `argsort`.
    keys = pixels @ np.full(3, count) + np.arange(count)
    chosen = pixels[np.arange(len(pixels)), np.sort(keys)[:, first:last].T % count]
    return np.asarray(np.log(chosen.mean(axis=0) + 8))
