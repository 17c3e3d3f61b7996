"""What a cell holds as short text: a letter in either case, or a number of up to three digits."""

from __future__ import annotations

import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import EMPTY

SIDE = 40  # pixels of a crop
CELL_REACH = 1.12  # cells across a crop; a little of the neighbours is left in, for a mesh that is slightly off
INNER = np.s_[:, 6:-6, 6:-6]  # of crops: clear of a cell's borders
MIDDLE = np.s_[:, 21:25, 9:-9]  # of crops: a band that every large symbol crosses, in either case
PAPER, INK = 112, 128  # the grey of paper in a crop, and the levels from there up to full ink
MIN_CONTRAST = 0.35  # of the grid's strong ink; fainter marks stay faint, so that show-through stays recognisable
NOISE = 12  # grey levels; less contrast than this is not stretched
TURNED_SHARE = 0.08  # of the crops that the network learns from
TRAINED_HAND_SHARE, MIN_HAND_SHARE = 0.22, 0.004  # shares of the symbols that are handwritten
EM_ROUNDS = 8

SHAPE = "?"  # anything printed that is no letter or digit
CHARACTERS = string.digits + string.ascii_uppercase + string.ascii_lowercase + SHAPE
LEADING = string.digits + " "  # a digit before the last character, or none
# The network's choices. The text is read from its end: the last character, then the tens and the hundreds.
CHOICES = {"fill": 3, "turn": 4, "last": len(CHARACTERS), "tens": len(LEADING), "hundreds": len(LEADING)}
TEXT = ("last", "tens", "hundreds")
SPANS = {
    name: slice(end - width, end)
    for (name, width), end in zip(CHOICES.items(), np.cumsum(list(CHOICES.values())).tolist(), strict=True)
}
FILL = SPANS["fill"]


@dataclass(frozen=True, eq=False)
class Symbols:
    """Readings of some crops. Every array has a row for each crop."""

    logits: Floats

    def choice(self, name: str) -> Floats:
        """The log probabilities of one of CHOICES."""
        return self._choices[name]

    @cached_property
    def _choices(self) -> dict[str, Floats]:
        return {name: networks.log_softmax(self.logits[:, span]) for name, span in SPANS.items()}

    def chances(self, texts: Sequence[str]) -> Floats:
        """The log probability (crops, texts) of each text, in its own case, supposing that a crop has any."""
        classes = np.array([spell(text) for text in texts]).T
        return np.asarray(sum(self.choice(name)[:, each] for name, each in zip(TEXT, classes, strict=True)))

    @property
    def are_filled(self) -> Floats:
        return np.asarray(self.choice("fill").argmax(axis=1) != EMPTY)

    @cached_property
    def fills(self) -> Floats:
        """The "fill", with the prior of handwriting estimated from these crops, so that unusual type stays print."""
        empty, printed, written = self.choice("fill").T
        odds, share = written - printed - _logit(TRAINED_HAND_SHARE), TRAINED_HAND_SHARE
        for _ in range(EM_ROUNDS if self.are_filled.any() else 0):
            share = float(
                np.clip(np.mean(1 / (1 + np.exp(-odds[self.are_filled] - _logit(share)))), MIN_HAND_SHARE, 0.5)
            )
        ink, odds = np.logaddexp(printed, written), odds + _logit(share)
        return np.stack([empty, ink - np.logaddexp(0, odds), ink - np.logaddexp(0, -odds)], axis=1)

    @property
    def turns(self) -> Floats:
        """The log likelihoods (crops, 4) that the print lies so many quarter turns anticlockwise."""
        return networks.log_softmax(self.choice("turn") - np.log([1 - TURNED_SHARE, *[TURNED_SHARE / 3] * 3]))

    @property
    def best(self) -> Floats:
        """The log probability of each crop's likeliest text."""
        return np.asarray(sum(self.choice(name).max(axis=1) for name in TEXT))

    @property
    def texts(self) -> list[str]:
        """The likeliest text of each crop."""
        best = zip(*(self.choice(name).argmax(axis=1) for name in TEXT), strict=True)
        return [
            (LEADING[hundreds] + LEADING[tens] + CHARACTERS[last]).replace(" ", "") for last, tens, hundreds in best
        ]


def _logit(share: float) -> float:
    return float(np.log(share / (1 - share)))


def spell(text: str) -> tuple[int, int, int]:
    """The text's class in each of the TEXT choices."""
    hundreds, tens, last = list(text.rjust(3))
    return CHARACTERS.index(last), LEADING.index(tens), LEADING.index(hundreds)


def read_symbols(picture: Picture, mesh: Mesh, centres: Floats, reach: float = CELL_REACH) -> Symbols:
    """Read the text at each of the `centres` (u, v), in a square `reach` cells across."""
    return Symbols(networks.run("symbols", ink_input(ink_crops(picture, mesh, centres, reach)))[:, :, 0, 0])


def are_blank_in_the_middle(picture: Picture, mesh: Mesh, centres: Floats) -> Floats:
    ink = np.abs(ink_crops(picture, mesh, centres, CELL_REACH).astype(int) - PAPER)
    return np.asarray(ink[MIDDLE].max(axis=(1, 2)) < ink[INNER].max(axis=(1, 2)) / 4)


def ink_crops(picture: Picture, mesh: Mesh, centres: Floats, reach: float) -> Picture:
    """Crops (count, SIDE, SIDE) as light ink on even grey, whatever their own colours."""
    windows = mesh.sample_windows(picture, centres - reach / 2, (SIDE, SIDE), SIDE / reach, in_grey=True)
    grey = windows.reshape(-1, SIDE, SIDE)
    levels = np.sort(grey[INNER].reshape(len(grey), -1), axis=1, kind="stable").astype(np.float32)
    paper = levels[:, levels.shape[1] // 2]
    # Thin strokes skew the fine detail towards the ink's side, light or dark. A shadow's edge has no skew.
    detail = (grey - cv2.blur(grey.reshape(-1, SIDE), (13, 13)).reshape(grey.shape).astype(np.float32))[INNER]
    is_light_ink = (detail * detail * detail).sum(axis=(1, 2)) > 0
    contrasts = np.maximum(levels[:, -4] - paper, paper - levels[:, 3])
    strong = quantile(np.ptp(grey.reshape(len(grey), -1), axis=1), 0.85)
    gain = np.where(is_light_ink, INK, -INK) / np.maximum(contrasts, max(MIN_CONTRAST * strong, NOISE))
    return np.asarray(np.clip(PAPER + (grey - paper[:, None, None]) * gain[:, None, None], 0, 255), np.uint8)


def ink_input(crops: Picture) -> Floats:
    """Crops as the networks take them: (count, 1, SIDE, SIDE), with paper 0 and ink near 2."""
    return (crops[:, None].astype(np.float32) - PAPER) * np.float32(2 / INK)
