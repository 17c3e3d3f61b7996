"""One deduction, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from puzzlelens_solver.logic.titles import TITLES
from puzzlelens_solver.model import Cell

Grade = Literal["easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = get_args(Grade)

MAX_TEXT = 300  # characters in a step's sentence

CROSS_OUT = "cross-out"
SEARCH = "search"  # not a technique: it marks digits that were found by trial


@dataclass(frozen=True, order=True)
class Candidate:
    cell: Cell
    digit: int


@dataclass(frozen=True)
class Step:
    """`place` takes the other candidates from its own cells, and from no others. `because` are the step's reason."""

    technique: str
    text: str
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    because: tuple[Candidate, ...] = ()

    @property
    def title(self) -> str:
        """The technique's name for a player, such as `Too large for the arrow`."""
        return TITLES.get(self.technique, self.technique)

    def to_json(self) -> dict[str, Any]:
        lists = {"place": self.place, "remove": self.remove, "because": self.because}
        return {"technique": self.technique, "title": self.title, "text": self.text} | {
            key: [{"cell": str(each.cell), "digit": each.digit} for each in candidates]
            for key, candidates in lists.items()
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Step:
        place, remove, because = (
            tuple(Candidate(Cell(each["cell"]), each["digit"]) for each in data[key])
            for key in ("place", "remove", "because")
        )
        return cls(data["technique"], data["text"], place, remove, because)
