"""Colours that stand apart from the paper and from what is printed or written on it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from puzzlelens_vision.arrays import Colour, Picture

# In order of liking. Red comes in neither list, as it means a mistake.
_ON_LIGHT: tuple[Colour, ...] = ((0, 62, 214), (176, 0, 150), (0, 112, 60))
_ON_DARK: tuple[Colour, ...] = ((40, 195, 255), (255, 232, 80), (255, 140, 235))
_DARK_PAPER = 100  # Grey level. A dim photo of white paper can be darker, so its print must also be the lighter.
_SAME_HUE = np.cos(np.radians(40))
_COLOURED = 22  # Lab units of chroma from which ink is no longer grey.
_IN_USE = 0.002  # The share of the grid that must have a hue before it counts: about three pen-written digits.


@dataclass(frozen=True)
class OverlayPalette:
    """The defaults are for light paper."""

    paper: Colour
    answer: Colour
    faint: Colour = (35, 65, 140)
    doubt: Colour = (230, 110, 0)
    reason: Colour = (0, 140, 50)
    wrong: Colour = (215, 15, 25)
    shade: Colour = (255, 200, 0)  # Over the houses that a hint is about.
    on_colour: Colour = (255, 255, 255)  # For text on a patch of any of the others.

    @classmethod
    def for_grid(cls, grid: Picture) -> OverlayPalette:
        """`grid` is a small RGB picture of the grid alone."""
        red, green, blue = (int(level) for level in np.median(grid.reshape(-1, 3), axis=0))
        darkest, usual, lightest = np.percentile(cv2.cvtColor(grid, cv2.COLOR_RGB2GRAY), (2, 50, 98))
        if usual < _DARK_PAPER and lightest - usual > usual - darkest:
            return cls(
                paper=(red, green, blue),
                answer=_least_used(_ON_DARK, grid),
                faint=(160, 190, 240),
                doubt=(255, 170, 40),
                reason=(70, 225, 110),
                wrong=(255, 95, 95),
                on_colour=(0, 0, 0),
            )
        # Lamplight tints black ink too, so ink's colour is judged with the paper made white.
        balanced = np.clip(grid * (255 / np.maximum(1, (red, green, blue))), 0, 255).astype(np.uint8)
        # A halo brighter than the paper keeps our ink legible on a dim photo.
        return cls(((red + 255) // 2, (green + 255) // 2, (blue + 255) // 2), _least_used(_ON_LIGHT, balanced))


def _least_used(colours: tuple[Colour, ...], grid: Picture) -> Colour:
    tints = _tints(grid)
    chroma = np.linalg.norm(tints, axis=1)
    hues = tints[chroma > _COLOURED] / chroma[chroma > _COLOURED, None]

    def use(colour: Colour) -> float:
        own = _tints(np.array([[colour]], np.uint8))[0]
        return max(_IN_USE, float(np.count_nonzero(hues @ (own / np.linalg.norm(own)) > _SAME_HUE)) / len(tints))

    return min(colours, key=use)


def _tints(pixels: Picture) -> Picture:
    """Shape (pixels, 2): the a and b of Lab, which are 0 for grey."""
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab).reshape(-1, 3)[:, 1:].astype(np.float32) - 128
