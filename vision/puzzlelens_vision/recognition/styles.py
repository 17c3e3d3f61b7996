"""Which of a grid's large digits are givens and which a player's, by their looks.

The style network sees each digit's shape and the colours of every cell. It compares each digit with the others, so it
can tell a ground that only givens have from a highlight or a cage's tint.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_solver.model import USUAL_BOX
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.crops import CELL_PIXELS

SPANS = {"style": slice(0, 8), "given": slice(8, 9), "mixed": slice(9, 10)}  # of the network's output for each digit
FACTS = 34  # numbers that describe a cell
POLARITY = 11  # the fact that is 1 for a light digit, and -1 for a dark one
CHROMA, CHROMA_UNIT = slice(13, 15), 40  # the facts that hold the ink's chroma, and their unit in levels
GROUPS = 8  # sets of cells with which a cell is compared
SURE_OF_PRINT = 9.0  # log odds of print against handwriting; more is not believed
NO_DIGIT = -1
MIDDLE = np.s_[:, 5:-4, 7:-7]  # of cells: where a large digit lies
GROUND = np.s_[:, 5:-4:2, 5:-4:2]  # of cells: where its colour is sampled
LUMA_AND_CHROMA = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32)


class Styles(NamedTuple):
    """Log odds about a grid's large digits, in reading order."""

    alike: Floats  # (count, count): that two are both givens, or both entries
    given: Floats  # (count,): that a digit is a given
    mixed: float  # that there are both givens and entries
    grounds: Floats  # (count, 3): the colour behind each digit, in luma and chroma
    blanks: Floats  # the same for the empty cells
    chromas: Floats  # (count,): how strongly each digit's ink is coloured
    is_reversed: Floats  # (count,): whether a digit is light on dark among dark on light, or the reverse

    @classmethod
    def read(cls, view: Picture, digits: Floats, printed: Floats) -> Styles:
        """`view` is the grid alone in its own colours. `digits` (size, size) has each cell's digit, or NO_DIGIT.

        `printed` has the log odds that each digit is print and not handwriting.
        """
        shapes, facts, groups = style_inputs(view, digits, printed)
        has_digit = digits.ravel() != NO_DIGIT
        owners = np.eye(digits.size, dtype=np.float32)[:, has_digit]
        logits = networks.run_whole("styles", shapes=shapes, owners=owners, facts=facts[None], groups=groups[None])
        styles, given, mixed = (logits[0, has_digit, span] for span in SPANS.values())
        # One digit that stands out is enough to make a grid mixed.
        is_mixed = float(np.logaddexp.reduce(mixed[:, 0]))
        grounds = _median_colours(_cells(view)[GROUND])
        is_reversed = facts[has_digit, POLARITY] * facts[:, POLARITY].sum() < 0
        chromas = CHROMA_UNIT * np.hypot(*facts[has_digit, CHROMA].T)
        alike = styles @ styles.T
        return cls(alike, given[:, 0], is_mixed, grounds[has_digit], grounds[~has_digit], chromas, is_reversed)


def style_inputs(view: Picture, digits: Floats, printed: Floats) -> tuple[Floats, Floats, Floats]:
    """Each digit's shape (count, 3, side, side), each cell's facts (cells, FACTS), and the groups of cells."""
    columns, cells, digits = len(digits), _cells(view), digits.ravel()
    has_digit = digits != NO_DIGIT
    grounds, corners = _median_colours(cells[GROUND]), _median_colours(cells[:, [3, 4, -5, -4]][:, :, [3, 4, -5, -4]])
    pixels = cv2.transform(cells[has_digit].reshape(-1, CELL_PIXELS, 3).astype(np.float32), LUMA_AND_CHROMA)
    steps = pixels.reshape(-1, CELL_PIXELS, CELL_PIXELS, 3).transpose(0, 3, 1, 2) - grounds[has_digit, :, None, None]
    shapes, contrast, digit_facts = _digit_facts(np.ascontiguousarray(steps), grounds[has_digit], digits[has_digit])
    usual = np.median(grounds, axis=0)
    facts = np.zeros((len(digits), FACTS), np.float32)
    facts[:, :3], facts[:, 3:6] = (
        _magnified((grounds - usual) / contrast, 0.015),
        _magnified((corners - grounds) / contrast, 0.03),
    )
    facts[:, 6:10] = *(usual - (128, 0, 0)) / 100, np.log(contrast / 150)
    printed = np.clip(printed.ravel()[has_digit], -SURE_OF_PRINT, SURE_OF_PRINT) / 4
    facts[has_digit, 10:] = np.column_stack([digit_facts, printed, printed - printed.max()])
    return shapes, facts, _groups(digits, columns)


def _cells(view: Picture) -> Picture:
    size = len(view) // CELL_PIXELS
    return view.reshape(size, CELL_PIXELS, size, CELL_PIXELS, 3).swapaxes(1, 2).reshape(-1, CELL_PIXELS, CELL_PIXELS, 3)


def _digit_facts(steps: Floats, grounds: Floats, digits: Floats) -> tuple[Floats, float, Floats]:
    """The digits' shapes, their usual contrast, and how each differs from the rest in ink, weight and height.

    `steps` (count, 3, side, side) lead from each digit's ground to its pixels, in luma and chroma.
    """
    middles = np.ascontiguousarray(steps[:, :, *MIDDLE[1:]]).reshape(len(steps), 3, -1)
    luma = middles[:, 0]
    polarity = np.where((luma * luma * luma).sum(axis=1, keepdims=True) > 0, np.float32(1), np.float32(-1))
    depths = np.maximum(polarity * luma, 0)
    peaks = np.maximum(np.sort(depths, axis=1)[:, -3:-2], 4)
    cover = np.minimum(depths / peaks, 1)
    cores = np.square(np.square(cover))
    inks = (middles @ cores[..., None])[..., 0] / (cores.sum(axis=1, keepdims=True) + 0.01)
    contrast = float(np.median(peaks))
    # JPEG smears a stroke's colour, but keeps its sum.
    hues = middles[:, 1:].sum(axis=2) / (depths.sum(axis=1, keepdims=True) + contrast)
    heights = np.clip(2 * cover.reshape(*steps[:, 0][MIDDLE].shape).max(axis=2) - 0.4, 0, 1).sum(axis=1)
    weights = np.maximum(cover - 0.1, 0).sum(axis=1)
    builds = np.log(np.column_stack([peaks, weights + 1, weights * peaks[:, 0] + 1, heights + 1]))
    is_twin = digits[:, None] == digits
    colours = grounds + inks
    facts = [
        np.ones_like(peaks),
        polarity,
        (colours - (128, 0, 0)) / (100, CHROMA_UNIT, CHROMA_UNIT),
        _magnified((colours - np.median(colours, axis=0)) / contrast, 0.04),
        _magnified(hues - np.median(hues, axis=0), 0.05),
        _magnified(builds - np.median(builds, axis=0), 0.08),
        _magnified(builds - is_twin @ builds / is_twin.sum(axis=1, keepdims=True), 0.04),
        np.median(builds, axis=0)[[1, 3]] - np.full((len(digits), 2), (3.7, 2.6)),
        _magnified(hues, 0.1),
    ]
    shapes = np.clip(steps * (2 * polarity / peaks)[..., None, None], -3, 3)
    return shapes, contrast, np.hstack(facts)


def _groups(digits: Floats, size: int) -> Floats:
    """Whether (GROUPS, cells, cells) one cell is in each of another's groups."""
    has_digit = np.broadcast_to(digits != NO_DIGIT, (size**2,) * 2)
    groups = np.stack([has_digit, has_digit, ~has_digit, digits[:, None] == digits, *_groups_by_place(size)])
    return np.asarray(groups & ~np.eye(size**2, dtype=bool), np.float32)


@cache
def _groups_by_place(size: int) -> tuple[Floats, ...]:
    """A cell's row, its column, its box and its neighbours."""
    places = np.divmod(np.arange(size**2), size)
    down, across = (np.abs(line[:, None] - line) for line in places)
    bands, stacks = (line // side for line, side in zip(places, USUAL_BOX.get(size, (3, 3)), strict=True))
    return (
        down == 0,
        across == 0,
        (bands[:, None] == bands) & (stacks[:, None] == stacks),
        np.maximum(down, across) == 1,
    )


def _median_colours(patches: Picture) -> Floats:
    samples = np.sort(patches.reshape(len(patches), -1, 3), axis=1, kind="stable")
    return np.asarray(samples[:, samples.shape[1] // 2] @ LUMA_AND_CHROMA.T)


def _magnified(differences: Floats, slight: float) -> Floats:
    """On a scale where a `slight` difference shows, and a large one does not drown it."""
    return np.asarray(np.arcsinh(differences / slight) / 2)
