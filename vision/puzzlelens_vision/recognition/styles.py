"""Which of a grid's large digits share a style, and which style looks like the givens'.

The style network sees each digit's shape and the colours of every cell. It compares each digit with the others, so it
can tell a ground that only givens have from a highlight or a cage's tint.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.crops import CELL_PIXELS

SPANS = {"style": slice(0, 8), "given": slice(8, 9)}  # of the network's output for each cell
FACTS = 32  # numbers that describe a cell
GROUPS = 8  # sets of cells with which a cell is compared
NO_DIGIT = -1
MIDDLE = np.s_[:, 5:-4, 7:-7]  # of cells: where a large digit lies
LUMA_AND_CHROMA = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32)


@dataclass(frozen=True, eq=False)
class Styles:
    """Log odds for a grid's large digits, in reading order."""

    alike: Floats  # (count, count): that two are both givens, or both entries
    given: Floats  # (count,): that a digit is a given

    @classmethod
    def read(cls, view: Picture, digits: Floats) -> Styles:
        """`view` is the grid alone in its own colours. `digits` (size, size) has each cell's digit, or NO_DIGIT."""
        shapes, facts, groups = style_inputs(view, digits)
        has_digit = digits.ravel() != NO_DIGIT
        owners = np.eye(digits.size, dtype=np.float32)[:, has_digit]
        logits = networks.run_whole("styles", shapes=shapes, owners=owners, facts=facts[None], groups=groups[None])[
            0, has_digit
        ]
        styles = logits[:, SPANS["style"]]
        return cls(styles @ styles.T, logits[:, SPANS["given"].start])


def style_inputs(view: Picture, digits: Floats) -> tuple[Floats, Floats, Floats]:
    """Each digit's shape (count, 3, side, side), each cell's facts (cells, FACTS), and the groups of cells."""
    rows, columns = digits.shape
    cells = view.reshape(rows, CELL_PIXELS, columns, CELL_PIXELS, 3).swapaxes(1, 2)
    cells, digits = cells.reshape(-1, CELL_PIXELS, CELL_PIXELS, 3), digits.ravel()
    has_digit = digits != NO_DIGIT
    grounds, corners = (
        _median_colours(part) for part in (cells[:, 5:-4:2, 5:-4:2], cells[:, [3, 4, -5, -4]][:, :, [3, 4, -5, -4]])
    )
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
    facts[has_digit, 10:] = digit_facts
    return shapes, facts, _groups(digits, columns)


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
        (colours - (128, 0, 0)) / (100, 40, 40),
        _magnified((colours - np.median(colours, axis=0)) / contrast, 0.04),
        _magnified(hues - np.median(hues, axis=0), 0.05),
        _magnified(builds - np.median(builds, axis=0), 0.08),
        _magnified(builds - is_twin @ builds / is_twin.sum(axis=1, keepdims=True), 0.04),
        np.median(builds, axis=0)[[1, 3]] - np.full((len(digits), 2), (3.7, 2.6)),
        _magnified(hues, 0.1),
    ]
    shapes = np.clip(steps * (2 * polarity / peaks)[..., None, None], -3, 3)
    return shapes, contrast, np.hstack(facts)


def _groups(digits: Floats, columns: int) -> Floats:
    """Whether (GROUPS, cells, cells) one cell is in each of another's groups."""
    down, across = (np.abs(line[:, None] - line) for line in np.divmod(np.arange(len(digits)), columns))
    has_digit = np.broadcast_to(digits != NO_DIGIT, down.shape)
    groups = [has_digit, has_digit, has_digit, ~has_digit, digits[:, None] == digits, down == 0, across == 0]
    return np.asarray(np.stack([*groups, np.maximum(down, across) == 1]) & (down + across > 0), np.float32)


def _median_colours(patches: Picture) -> Floats:
    samples = np.sort(patches.reshape(len(patches), -1, 3), axis=1, kind="stable")
    return np.asarray(samples[:, samples.shape[1] // 2] @ LUMA_AND_CHROMA.T)


def _magnified(differences: Floats, slight: float) -> Floats:
    """On a scale where a `slight` difference shows, and a large one does not drown it."""
    return np.asarray(np.arcsinh(differences / slight) / 2)
