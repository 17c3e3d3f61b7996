"""Where a player's small notes go in a cell: in a pattern, in rows or in the corners."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

# The order in which corners and then sides are filled, as steps from the middle.
CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0))
BELOW_A_MARK = 0.42  # cells from the top, where a cage's mark has ended


class Note(NamedTuple):
    """A small digit, and its middle in cells from its cell's top left."""

    digit: int
    u: float
    v: float


@dataclass(frozen=True)
class NoteLayout:
    """Lengths are in cells. The notes' middles stay between `margin` and the sides, and between `top` and `bottom`."""

    manner: Literal["pattern", "rows", "corners"]
    height: float
    margin: float
    top: float
    bottom: float
    columns: int = 3  # of a pattern
    upward: bool = False  # a pattern has 1 at its foot, as a calculator has
    turn: int = 0  # quarters by which the order of the corners is turned
    pitch: float = 0.15  # from one digit of a row to the next
    align: tuple[float, float] = (0.5, 0.5)  # where rows lie, from left to right and from top to bottom

    @classmethod
    def random(cls, rng: random.Random, size: int, height: float, by_hand: bool, below_mark: bool) -> NoteLayout:
        manner: Literal["pattern", "rows", "corners"]
        manner = rng.choices(("pattern", "rows", "corners"), (2, 6, 2) if by_hand else (6, 3, 1))[0]
        if below_mark and manner != "rows":
            height = min(height, rng.uniform(0.12, 0.17))
        edge = height / 2 + rng.uniform(0.03, 0.13)
        if manner == "pattern":
            edge = min(edge, 0.5 - 1.1 * height)
        top = rng.uniform(0.8, 1) * BELOW_A_MARK + height / 2 if below_mark else edge
        return cls(
            manner,
            height,
            margin=edge + rng.uniform(-0.04, 0.04) + below_mark * rng.uniform(0, 0.08),
            top=top,
            bottom=max(1 - edge, min(top + 2.1 * height, 0.97 - height / 2)) if below_mark else 1 - edge,
            columns=2 if size == 4 and rng.random() < 0.6 else 3,
            upward=rng.random() < 0.1,
            pitch=height * (rng.uniform(0.72, 0.9) if rng.random() < 0.65 else rng.uniform(0.9, 1.4)),
            align=(rng.choice([0, 0, 0.5, 0.5, 0.5, 1]), rng.choice([0, 0, 0.5, 0.5, 1])),
        )

    def arrange(self, digits: Sequence[int]) -> list[Note]:
        """The digits' places. Those that a cell has no room for are left out."""
        if self.manner == "rows":
            return self._in_rows(digits)
        if self.manner == "corners":
            turned = [complex(*corner) * 1j**self.turn for corner in CORNERS]
            steps = [((corner.real + 1) / 2, (corner.imag + 1) / 2) for corner in turned]
        else:
            last = self.columns - 1
            slots = [divmod(digit - 1, self.columns) for digit in digits]
            steps = [(column / last, abs(self.upward - row / last)) for row, column in slots]
        return [
            Note(digit, self.margin + across * (1 - 2 * self.margin), self.top + down * (self.bottom - self.top))
            for digit, (across, down) in zip(digits, steps, strict=False)
        ]

    def _in_rows(self, digits: Sequence[int]) -> list[Note]:
        width, depth, leading = 1 - 2 * self.margin, self.bottom - self.top, 1.3 * self.height
        longest = 1 + math.floor(width / self.pitch)
        rows = [digits[start : start + longest] for start in range(0, len(digits), longest)]
        rows = rows[: 1 + math.floor(depth / leading)]
        top = self.top + self.align[1] * (depth - leading * (len(rows) - 1))
        return [
            Note(digit, self.margin + self.align[0] * (width - self.pitch * (len(row) - 1)) + self.pitch * step, v)
            for row, v in zip(rows, (top + leading * line for line in range(len(rows))), strict=True)
            for step, digit in enumerate(row)
        ]
