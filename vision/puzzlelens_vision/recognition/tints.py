"""The colour behind the print. Tints are compared only across an edge, where the light is the same on both sides."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.groups import groups
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition.appearance import is_square_on
from puzzlelens_vision.recognition.evidence import CellPair, Evidence

TintArea = tuple[Cell, ...]

TINT_PIXELS = 16  # a cell's side
STRIP = np.s_[2:5, 3:13]  # along a cell's top: clear of the border, and of most of a digit
PIECES = 5  # of a strip, so that a shadow may cross it
WHOLE = np.s_[2:14:2, 2:14]
GROUND = 0.7, 0.93  # the shares of the pixels, from the darkest, between which there is no ink
MIDDLE = 0.5, 0.7  # the same for a whole cell, whose digit may be the lighter
FAINTEST_STEP = 0.04  # the log ratio, in any primary, from which two grounds differ
SHADOWED = 0.08  # the log ratio between two sides of one cell
NOISES_IN_A_STEP = 4.0
ODDS_FOR_A_DOUBLING = 6.0  # of a step
SAME_TINT = 3.5  # CIEDE2000


class Tints(NamedTuple):
    borders: dict[CellPair, float]  # log odds that the ground changes at each inner edge
    steps: dict[CellPair, Floats]  # the log ratio, in each primary, of the second cell's ground to the first's
    slopes: dict[CellPair, float]  # the log ratio by which the ground changes the same way within the two cells

    @property
    def are_sharp(self) -> dict[CellPair, bool]:
        """Whether the ground changes far more at each edge than within its two cells."""
        return {edge: abs(step).max() > 2 * self.slopes[edge] + FAINTEST_STEP / 2 for edge, step in self.steps.items()}

    def shaded(self, ignored: set[Cell]) -> list[set[Cell]]:
        """The cells of each tint but the palest, which is the paper."""
        borders = {edge: odds for edge, odds in self.borders.items() if ignored.isdisjoint(edge)}
        cells = sorted({cell for edge in borders for cell in edge})
        patches = groups(cells, [edge for edge, odds in borders.items() if odds < 0])
        grounds = self._grounds(patches, borders) if len(patches) > 1 else {}
        if not any(ground.any() for ground in grounds.values()):
            return []
        from skimage.color import deltaE_ciede2000, rgb2lab  # slow to import, and most grids have no tint

        levels = np.array(list(grounds.values()))
        colours = rgb2lab(np.exp(levels - levels[levels.sum(axis=1).argmax()]).clip(0, 1))
        are_alike = deltaE_ciede2000(colours[:, None], colours[None]) < SAME_TINT
        alike = [(one, other) for one, other in np.argwhere(are_alike).tolist()]
        tints = sorted(groups(range(len(colours)), alike), key=lambda tint: -colours[list(tint), 0].max())
        reached = list(grounds)
        return [{cell for index in tint for cell in reached[index]} for tint in tints[1:]]

    def _grounds(self, patches: list[TintArea], borders: dict[CellPair, float]) -> dict[TintArea, Floats]:
        """Each patch's ground against the largest one's, by way of the borders that are plainest.

        A printed tint changes at the lines and is flat between them. A shadow changes within the cells too.
        """
        patch_of = {cell: patch for patch in patches for cell in patch}
        between: dict[tuple[TintArea, TintArea], list[tuple[CellPair, int]]] = defaultdict(list)
        for one, other in borders:
            between[patch_of[one], patch_of[other]].append(((one, other), 1))
            between[patch_of[other], patch_of[one]].append(((one, other), -1))
        sharpness = {
            pair: quantile([abs(self.steps[edge]).max() - self.slopes[edge] for edge, _ in edges]) * len(edges)
            for pair, edges in between.items()
            if pair[0] != pair[1]
        }
        plainest = sorted(sharpness, key=lambda pair: -abs(sharpness[pair]))
        grounds: dict[TintArea, Floats] = {max(patches, key=len): np.zeros(3)}
        while pair := next((pair for pair in plainest if pair[0] in grounds and pair[1] not in grounds), None):
            step = np.sort([way * self.steps[edge] for edge, way in between[pair]], axis=0)[len(between[pair]) // 2]
            grounds[pair[1]] = grounds[pair[0]] + step * (sharpness[pair] >= 0)
        return grounds


def read_tints(evidence: Evidence) -> Tints:
    tile, size = evidence.reduced(TINT_PIXELS), evidence.size
    cells = (255 - tile if evidence.is_dark else tile).reshape(size, TINT_PIXELS, size, TINT_PIXELS, 3).swapaxes(1, 2)
    views = [view for each in (cells, cells.swapaxes(2, 3)) for view in (each, each[:, :, ::-1])]
    strips = np.array([view[:, :, *STRIP].swapaxes(2, 3) for view in views])  # top, bottom, left, right
    sides = _ground(strips.reshape(4, size, size, -1, 3))
    rises = sides[1::2] - sides[::2]  # downward, and rightward
    slopes = abs(rises).max(axis=(0, -1))
    whole = _ground(cells[:, :, *WHOLE].reshape(size, size, -1, 3), MIDDLE)

    edges = list(evidence.odds_between("heavy"))
    first, second = (tuple(np.array([(edge[end].row, edge[end].column) for edge in edges]).T) for end in (0, 1))
    entering = 2 * (first[0] == second[0])
    before, after = (entering + 1, *first), (entering, *second)
    # Print may fill a strip, and light may change from one cell to the next. A tint shows in both.
    near, far = sides[after] - sides[before], whole[second] - whole[first]
    steps = np.where(abs(near) < abs(far), near, far) * (near * far > 0)
    is_photo = not is_square_on(evidence.mesh)
    if (shadowed := is_photo & (np.maximum(slopes[first], slopes[second]) > SHADOWED)).any():
        leaving, arriving = (
            _ground(strips[at][shadowed].reshape(shadowed.sum(), PIECES, -1, 3)) for at in (before, after)
        )
        steps[shadowed] = np.sort(arriving - leaving, axis=1)[:, PIECES // 2]
    onward = np.sign(steps) * np.array([rises[entering // 2, *cell] for cell in (first, second)])
    odds, across = _odds(steps, is_photo), onward.max(axis=-1).clip(0).sum(axis=0)
    return Tints(
        dict(zip(edges, odds.tolist(), strict=True)),
        dict(zip(edges, steps, strict=True)),
        dict(zip(edges, across.tolist(), strict=True)),
    )


def _odds(steps: Floats, is_photo: bool) -> Floats:
    """That each step is a change of tint. Among colours, a mere change of lightness may be a shadow's edge."""
    sizes, hues = abs(steps).max(axis=1), np.ptp(steps, axis=1)
    # Even where every cage has its own tint, a third of the edges lie within one.
    least = max(FAINTEST_STEP, NOISES_IN_A_STEP * float(np.sort(sizes)[len(sizes) // 4]))
    if is_photo and 2 * np.sum(hues > least) > np.sum(sizes > least):
        sizes = np.where(hues > least, sizes, np.minimum(sizes, 1.1 * least))
    return np.asarray(ODDS_FOR_A_DOUBLING * np.log2(np.maximum(sizes / least, 1 / 4)))


def _ground(pixels: Floats, shares: tuple[float, float] = GROUND) -> Floats:
    """The log of the colour (..., 3) behind the print among some pixels (..., count, 3)."""
    first, last = (round(share * pixels.shape[-2]) for share in shares)
    chosen = pixels.sum(axis=-1, dtype=np.int16).argsort(axis=-1, kind="stable")[..., first:last, None]
    return np.asarray(np.log(np.take_along_axis(pixels, chosen, axis=-2).mean(axis=-2) + 8))
