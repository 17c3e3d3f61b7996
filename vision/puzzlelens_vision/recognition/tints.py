"""The colour behind the print. Tints are compared only across an edge, where the light is the same on both sides."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.groups import groups
from puzzlelens_vision.recognition.evidence import Evidence, Pair

CELL_PIXELS = 20
STRIP = np.s_[2:6, 3:17]  # along a cell's top: clear of the border, and of most of a digit
WHOLE = np.s_[2:18, 2:18]
GROUND = 0.7, 0.93  # the shares of the pixels, from the darkest, between which there is no ink
FAINTEST_STEP = 0.04  # the log ratio, in any primary, from which two grounds differ
NOISES_IN_A_STEP = 4.0
ODDS_FOR_A_DOUBLING = 6.0  # of a step
SAME_TINT = 3.5  # CIEDE2000


@dataclass(frozen=True)
class Tints:
    borders: dict[Pair, float]  # log odds that the ground changes at each inner edge
    steps: dict[Pair, Floats]  # the log ratio, in each primary, of the second cell's ground to the first's
    slopes: dict[Cell, float]  # the log ratio by which a cell's ground changes from one side to another

    def shaded(self, ignored: set[Cell]) -> list[set[Cell]]:
        """The cells of each tint but the palest, which is the paper."""
        borders = {edge: odds for edge, odds in self.borders.items() if ignored.isdisjoint(edge)}
        cells = sorted({cell for edge in borders for cell in edge})
        patches = self._patches(cells, borders)
        grounds = self._grounds(patches, borders) if len(patches) > 1 else {}
        if len(grounds) < 2:
            return []
        from skimage.color import deltaE_ciede2000, rgb2lab  # slow to import, and most grids have no tint

        levels = np.array(list(grounds.values()))
        colours = rgb2lab(np.exp(levels - levels[levels.sum(axis=1).argmax()]).clip(0, 1))
        are_alike = deltaE_ciede2000(colours[:, None], colours[None]) < SAME_TINT
        alike = [(one, other) for one, other in np.argwhere(are_alike).tolist()]
        tints = sorted(groups(range(len(colours)), alike), key=lambda tint: -colours[list(tint), 0].max())
        reached = list(grounds)
        return [{cell for index in tint for cell in reached[index]} for tint in tints[1:]]

    def _patches(self, cells: list[Cell], borders: dict[Pair, float]) -> list[tuple[Cell, ...]]:
        """A printed tint changes at the lines and is flat between them. A shadow changes within the cells too."""
        joins = [edge for edge, odds in borders.items() if odds < 0]
        first_of = {cell: patch[0] for patch in groups(cells, joins) for cell in patch}
        sharpness: dict[Pair, list[float]] = defaultdict(list)
        for one, other in borders:
            if (firsts := (first_of[one], first_of[other]))[0] != firsts[1]:
                step = abs(self.steps[one, other]).max()
                sharpness[min(firsts), max(firsts)].append(step - self.slopes[one] - self.slopes[other])
        return groups(cells, [*joins, *(pair for pair, each in sharpness.items() if median(each) < 0)])

    def _grounds(self, patches: list[tuple[Cell, ...]], borders: dict[Pair, float]) -> dict[tuple[Cell, ...], Floats]:
        """Each patch's ground against the largest one's, by way of its neighbours."""
        patch_of = {cell: patch for patch in patches for cell in patch}
        beside: dict[tuple[Cell, ...], dict[tuple[Cell, ...], list[Floats]]] = defaultdict(lambda: defaultdict(list))
        for one, other in borders:
            beside[patch_of[one]][patch_of[other]].append(self.steps[one, other])
            beside[patch_of[other]][patch_of[one]].append(-self.steps[one, other])
        reached = [max(patches, key=len)]
        grounds: dict[tuple[Cell, ...], Floats] = {reached[0]: np.zeros(3)}
        for patch in reached:
            for neighbour, steps in beside[patch].items():
                if neighbour not in grounds:
                    grounds[neighbour] = grounds[patch] + np.median(steps, axis=0)
                    reached.append(neighbour)
        return grounds


def read_tints(evidence: Evidence) -> Tints:
    tile, size = evidence.mesh.sample(evidence.picture, CELL_PIXELS), evidence.size
    cells = (255 - tile if evidence.is_dark else tile).reshape(size, CELL_PIXELS, size, CELL_PIXELS, 3).swapaxes(1, 2)
    top, right, bottom, left = (_ground(np.rot90(cells, quarters, (2, 3))[:, :, *STRIP]) for quarters in range(4))
    whole = _ground(cells[:, :, *WHOLE])
    steps = {}
    for one, other in evidence.odds_between("heavy"):
        leaving, entering = (right, left) if one.row == other.row else (bottom, top)
        first, second = (one.row, one.column), (other.row, other.column)
        # Print may fill a strip, and light may change from one cell to the next. A tint shows in both.
        near, far = entering[second] - leaving[first], whole[second] - whole[first]
        steps[one, other] = np.where(abs(near) < abs(far), near, far) * (near * far > 0)
    sizes = abs(np.array(list(steps.values()))).max(axis=1)
    # Even where every cage has its own tint, a third of the edges lie within one.
    least = max(FAINTEST_STEP, NOISES_IN_A_STEP * float(np.sort(sizes)[len(sizes) // 4]))
    odds = ODDS_FOR_A_DOUBLING * np.log2(np.maximum(sizes / least, 1 / 4))
    slopes = np.maximum(abs(top - bottom), abs(left - right)).max(axis=-1)
    return Tints(dict(zip(steps, odds.tolist(), strict=True)), steps, evidence.by_cell(slopes))


def _ground(patches: Floats) -> Floats:
    """The log of the colour (size, size, 3) behind the print in a patch of each cell."""
    strips = patches.reshape(*patches.shape[:2], -1, 3).astype(np.float32)
    first, last = (round(share * strips.shape[2]) for share in GROUND)
    chosen = strips.sum(axis=3).argsort(axis=2)[:, :, first:last, None]
    return np.asarray(np.log(np.take_along_axis(strips, chosen, axis=2).mean(axis=2) + 8))
