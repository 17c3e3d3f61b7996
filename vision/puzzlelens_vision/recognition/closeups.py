"""A close look at single cells, for what a player puts there: the large digit, and small notes with their places."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import EMPTY

SIDE = 56  # pixels of a crop
CLOSE_UP_PIXELS = 53  # a little of the neighbours is left in, for a mesh that is slightly off
RIM = (SIDE - CLOSE_UP_PIXELS) / 2 / CLOSE_UP_PIXELS
INNER = np.s_[:, 7:-7, 7:-7]  # of crops: clear of the borders
PAPER, INK = 96, 128  # the grey of paper in a crop, and the levels from there up to full ink
DARKEST_PAPER = 60  # contrast is measured against the paper, but darker paper would magnify noise
FAINTEST = 0.28  # of the grid's strongest ink; fainter marks stay faint, so that rubbed-out ones can be told

# The network's output for each of 7×7 spots of a cell. The large digit is the mean over them.
SPOTS = (np.arange(7) + 0.5) / 7 * (1 + 2 * RIM) - RIM  # their middles, in cells
SPANS = {"fill": slice(0, 3), "digit": slice(3, 12), "notes": slice(12, 21)}
BLANK_SPOT = -12.0  # log odds of anything, at each spot of a blank cell
MARK_ROWS = 2  # of spots; in a cell with a cage's mark, the small digits there are not notes


class CloseUps(NamedTuple):
    """What each cell of a grid shows. Every array begins with the axes (size, size)."""

    large: dict[str, Floats]  # log probabilities of each "fill", and of each "digit" supposing that there is one
    spots: Floats  # log odds (9, 7, 7) of each small digit at each spot
    contrasts: Floats  # of the strongest ink with the paper, from 0 to 1

    @classmethod
    def read(cls, crops: Picture, is_blank: Floats) -> CloseUps:
        """`crops` are a grid's `cell_crops`. The network is not asked about a cell that surely `is_blank`."""
        size, (inks, contrasts) = len(is_blank), ink_crops(crops)
        logits = np.full((size, size, SPANS["notes"].stop, len(SPOTS), len(SPOTS)), BLANK_SPOT, np.float32)
        logits[:, :, EMPTY] = 0
        if not is_blank.all():
            logits[~is_blank] = networks.run("closeups", close_up_input(inks[~is_blank.ravel()]))
        return cls(_large(logits), logits[:, :, SPANS["notes"]], contrasts.reshape(size, size))

    def notes(self, row: int, column: int, below_mark: bool) -> tuple[Floats, Floats]:
        """The log odds (9,) that each digit is noted in a cell, and where (9, 2) it then is, as (u, v)."""
        first = MARK_ROWS * below_mark
        spots = self.spots[row, column, :, first:]
        odds = np.logaddexp.reduce(spots.reshape(9, -1), axis=1)
        shares = np.exp(spots - odds[:, None, None])
        return odds, np.stack([shares.sum(axis=1) @ SPOTS, shares.sum(axis=2) @ SPOTS[first:]], axis=1)


def read_large(picture: Picture, mesh: Mesh, places: Floats, clearest: Floats) -> dict[str, Floats]:
    """The log probabilities of the "fill" and the "digit" at a few places (count, 2), each a row and a column.

    The places of the grid's `clearest` digits show how deep its ink is.
    """
    inks, _ = ink_crops(_crops_at(picture, mesh, np.concatenate([places, clearest])))
    return _large(networks.run("closeups", close_up_input(inks[: len(places)])))


def _large(logits: Floats) -> dict[str, Floats]:
    return {
        name: networks.log_softmax(logits[..., SPANS[name], :, :].mean(axis=(-2, -1))) for name in ("fill", "digit")
    }


def cell_crops(picture: Picture, mesh: Mesh) -> Picture:
    """Every cell (size * size, SIDE, SIDE) in grey, in reading order."""
    return _crops_at(picture, mesh, np.indices((mesh.size, mesh.size)).reshape(2, -1).T)


def _crops_at(picture: Picture, mesh: Mesh, places: Floats) -> Picture:
    windows = mesh.sample_windows(picture, places[:, ::-1] - RIM, (SIDE, SIDE), CLOSE_UP_PIXELS, in_grey=True)
    return windows.reshape(-1, SIDE, SIDE)


def ink_crops(grey: Picture) -> tuple[Picture, Floats]:
    """A grid's crops as light ink on even grey, whatever their own shades; and each one's true contrast."""
    levels = np.sort(grey[INNER].reshape(len(grey), -1), axis=1, kind="stable").astype(np.float32)
    darkest, paper, lightest = levels[:, 8], levels[:, levels.shape[1] // 2], levels[:, -9]
    is_light_ink = np.sum((levels[:, ::4] - paper[:, None]) ** 3, axis=1) > 0
    reach = np.where(is_light_ink, np.maximum(255 - paper, DARKEST_PAPER), -np.maximum(paper, DARKEST_PAPER))
    contrasts = (np.where(is_light_ink, lightest, darkest) - paper) / reach
    floor = FAINTEST * max(float(np.sort(contrasts)[-1 - len(contrasts) // 12]), FAINTEST)
    gain = INK / (reach * np.maximum(contrasts, floor))
    return np.asarray(np.clip(PAPER + (grey - paper[:, None, None]) * gain[:, None, None], 0, 255), np.uint8), contrasts


def close_up_input(inks: Picture) -> Floats:
    """(count, 3, SIDE, SIDE): the ink, and each pixel's place, since in a pattern a note's place tells its digit."""
    inputs = np.empty((len(inks), 3, SIDE, SIDE), np.float32)
    inputs[:, 0] = (inks.astype(np.float32) - PAPER) * (2 / INK)
    inputs[:, 1:] = np.indices((SIDE, SIDE)) / (SIDE - 1) - 0.5
    return inputs
