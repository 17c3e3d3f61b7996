"""A picture in grey at every halving of its size, so that each stage looks at no more pixels than it needs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture

SMALLEST_SIDE = 64  # pixels; halving stops here
# A change of colour as a grey. It saturates, so that a border between two tints is not lost beside a digit.
_FAINT_AS_BOLD = (255 * 32 / (32 + np.arange(256))).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Pyramid:
    """Level k is 2**k times smaller than the picture. Whatever the theme, it is read as dark ink on light paper."""

    levels: tuple[Picture, ...]
    light_ink: bool = False
    shows_edges: bool = False
    finest: int = 0  # the levels under this one give only their size

    @classmethod
    def of(cls, picture: Picture) -> Pyramid:
        levels = [cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture]
        while min(levels[-1].shape) >= SMALLEST_SIDE:
            levels.append(_halved(levels[-1]))
        return cls(tuple(levels))

    def of_edges(self, picture: Picture, finest: int) -> Pyramid:
        """The same picture with every change of colour as ink.

        That shows a line which is darker than some cells and lighter than others, and tiles with no line between them.
        """
        for _ in range(finest):
            picture = _halved(picture)
        change = cv2.morphologyEx(
            cv2.blur(picture, (2, 2)), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8), anchor=(0, 0)
        )
        change = reduce(cv2.max, cv2.split(change))
        edges = Pyramid.of(cv2.LUT(change, _FAINT_AS_BOLD))
        return Pyramid((*self.levels[:finest], *edges.levels), shows_edges=True, finest=finest)

    def inverted(self) -> Pyramid:
        return replace(self, light_ink=not self.light_ink)

    def level_within(self, pixels: float) -> int:
        """The finest level that has at most so many pixels."""
        return next((k for k, level in enumerate(self.levels) if level.size <= pixels), len(self.levels) - 1)

    def grey(self, level: int) -> Picture:
        return cv2.bitwise_not(self.levels[level]) if self.light_ink else self.levels[level]

    def sample(self, knots: Floats, down: Floats, across: Floats, step: float) -> Picture:
        """The grey at the points `down @ knots @ across.T`, which lie about `step` pixels apart.

        Beyond the picture lies blank paper, so that a border along its edge is still a line.
        """
        level = min(int(np.log2(max(step * 1.25, 2**self.finest))), len(self.levels) - 1)
        knots = ((knots + 0.5) / 2**level - 0.5).astype(np.float32)
        x, y = (down @ knots[..., axis] @ across.T for axis in (0, 1))
        paper = 0 if self.light_ink else 255
        grey = cv2.remap(self.levels[level], x, y, cv2.INTER_LINEAR, borderValue=(paper,))
        return cv2.bitwise_not(grey) if self.light_ink else grey

    def depth_inside(self, points: Floats) -> Floats:
        """How many pixels each of the (..., 2) points is from the picture's edge; negative outside it."""
        height, width = self.levels[0].shape
        x, y = points[..., 0] + 0.5, points[..., 1] + 0.5
        return np.asarray(np.minimum(np.minimum(x, width - x), np.minimum(y, height - y)))


def _halved(picture: Picture) -> Picture:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    even = picture[: 2 * height, : 2 * width]  # OpenCV's fast path
    return cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
