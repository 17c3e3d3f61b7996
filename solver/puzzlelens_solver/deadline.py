"""A time limit that long searches look at as they go."""

from __future__ import annotations

import math
import time
from typing import NamedTuple

from puzzlelens_solver.errors import TimeLimitError


class Deadline(NamedTuple):
    """A moment on the monotonic clock."""

    at: float = math.inf

    @classmethod
    def after(cls, seconds: float | None) -> Deadline:
        return cls() if seconds is None else cls(time.monotonic() + seconds)

    @property
    def seconds_left(self) -> float:
        return self.at - time.monotonic()

    def check(self) -> None:
        if self.seconds_left <= 0:
            raise TimeLimitError("The time limit ran out.")


NEVER = Deadline()
