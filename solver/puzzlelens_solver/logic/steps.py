"""One deduction, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from puzzlelens_solver.logic.titles import TITLES
from puzzlelens_solver.model import Cell
from puzzlelens_solver.wording import count, series

Grade = Literal["easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = get_args(Grade)

MAX_TEXT = 300  # characters in a step's sentence
MAX_NAMED = 5  # houses, clues or cells that are named in saying where to look

CROSS_OUT = "cross-out"
SEARCH = "search"  # not a technique: it marks digits that were found by trial


@dataclass(frozen=True, order=True)
class Candidate:
    cell: Cell
    digit: int


class Subject(NamedTuple):
    """A house or a clue that a step speaks of. A clue's cells are in its own order."""

    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Step:
    """`place` takes the other candidates from its own cells, and from no others. `because` are the step's reason.

    `houses` and `clues` are those that its sentence speaks of.
    """

    technique: str
    text: str
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    because: tuple[Candidate, ...] = ()
    houses: tuple[Subject, ...] = ()
    clues: tuple[Subject, ...] = ()

    @property
    def title(self) -> str:
        """The technique's name for a player, such as `Too large for the arrow`."""
        return TITLES.get(self.technique, self.technique)

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """All that the step uses. A picture of it needs no others."""
        return tuple(sorted({*self.place, *self.remove, *self.because}))

    @property
    def about(self) -> tuple[Cell, ...]:
        """The cells of its houses and clues. If it speaks of none, the cells of its reason."""
        cells = {cell for subject in (*self.houses, *self.clues) for cell in subject.cells}
        return tuple(sorted(cells or {each.cell for each in self.because or self.place}))

    @property
    def look(self) -> str:
        """A sentence that says where the step is to be found, and not what it is."""
        houses, clues = ([subject.name for subject in subjects] for subjects in (self.houses, self.clues))
        kinds = {"house": houses, "clue": clues} if houses or clues else {"cell": list(self.about)}
        places = [
            name
            for noun, names in kinds.items()
            for name in (names if len(names) <= MAX_NAMED else [f"the {count(len(names), f'marked {noun}')}"])
        ]
        return f"Look at {series(places or ['the grid'])}."

    def to_json(self) -> dict[str, Any]:
        lists = {"place": self.place, "remove": self.remove, "because": self.because}
        return {
            "technique": self.technique,
            "title": self.title,
            "text": self.text,
            **{
                key: [{"cell": str(each.cell), "digit": each.digit} for each in candidates]
                for key, candidates in lists.items()
            },
            "about": list(map(str, self.about)),
            "look": self.look,
            **{
                key: [{"name": name, "cells": list(map(str, cells))} for name, cells in subjects]
                for key, subjects in (("houses", self.houses), ("clues", self.clues))
            },
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Step:
        place, remove, because = (
            tuple(Candidate(Cell(each["cell"]), each["digit"]) for each in data[key])
            for key in ("place", "remove", "because")
        )
        houses, clues = (
            tuple(Subject(each["name"], tuple(map(Cell, each["cells"]))) for each in data.get(key, ()))
            for key in ("houses", "clues")
        )
        return cls(data["technique"], data["text"], place, remove, because, houses, clues)
