"""How to read a page, whichever way the user asked for it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from puzzlelens_solver.clues import WRITTEN_RULES, rule_names
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import KINDS, MAX_SIZE, MIN_SIZE, Kind

Ocr = Literal["builtin", "tesseract"]
OCRS: tuple[Ocr, ...] = get_args(Ocr)
ROTATIONS = (0, 90, 180, 270)
# After the written rules: what shading means, and what the numbers around a grid mean.
RULES = (*WRITTEN_RULES, "even", "odd", "extra-region", "diagonal", "skyscraper", "sandwich", "x-sum")
DEFAULT_TIMEOUT = 30.0  # Seconds a puzzle. Published puzzles take well under one.


@dataclass(frozen=True)
class Options:
    """How to read a page. `kind` and `size` steer the reading of pictures; a typed puzzle states its own."""

    kind: Kind | None = None
    size: int | None = None
    ocr: Ocr = "builtin"
    timeout: float | None = DEFAULT_TIMEOUT
    explain: bool = False
    captions: bool = False
    strict: bool = False  # Whether a reading that the rules had to settle needs a look.
    rotate: int | None = None  # Degrees clockwise that set the picture upright.
    debug: Path | None = None  # A folder for the pictures of this page's stages.
    rules: frozenset[str] = frozenset()  # Of RULES, to be added to each Sudoku. See `parse_rules`.

    def __post_init__(self) -> None:
        if self.kind not in (None, *KINDS):
            raise UsageError(f"The kind {self.kind!r} is not one of {', '.join(KINDS)}.")
        if self.size is not None and not MIN_SIZE <= self.size <= MAX_SIZE:
            raise UsageError(f"The size is {self.size}; the limit is {MIN_SIZE} to {MAX_SIZE}.")
        if self.rotate not in (None, *ROTATIONS):
            raise UsageError(f"The rotation {self.rotate!r} is not one of {', '.join(map(str, ROTATIONS))} degrees.")
        if self.ocr not in OCRS:
            raise UsageError(f"The reader {self.ocr!r} is not one of {', '.join(OCRS)}.")
        if self.timeout is not None and not self.timeout > 0:
            raise UsageError("The time limit must be more than 0 seconds.")
        object.__setattr__(self, "rules", parse_rules(self.rules))


def parse_rules(rules: str | Iterable[str] | None) -> frozenset[str]:
    """Names of RULES, from a list of them or from text such as "anti-knight, all-dots-given"."""
    return frozenset(rule_names(rules or (), RULES))
