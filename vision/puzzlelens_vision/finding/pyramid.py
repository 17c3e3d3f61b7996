"""A picture in grey at every halving of its size, so that each stage looks at no more pixels than it needs."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture

SMALLEST_SIDE = 64  # pixels; halving stops here


@dataclass(frozen=True, eq=False)
class Pyramid:
    """Level k is 2**k times smaller than the picture. Whatever the theme, it is read as dark ink on light paper."""

    levels: tuple[Picture, ...]
    light_ink: bool = False

    @classmethod
    def of(cls, picture: Picture) -> Pyramid:
        levels = [cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture]
        while min(levels[-1].shape) >= SMALLEST_SIDE:
            height, width = (side // 2 for side in levels[-1].shape)
            even = levels[-1][: 2 * height, : 2 * width]  # OpenCV's fast path
            levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        return cls(tuple(levels))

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
        level = min(int(np.log2(max(step * 1.25, 1))), len(self.levels) - 1)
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
