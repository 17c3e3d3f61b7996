"""What the readers of clues work from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from puzzlelens_solver.model import Puzzle
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.tints import Tints, read_tints
from puzzlelens_vision.reconcile.characters import Characters
from puzzlelens_vision.reconcile.kinds import Layout, Regions
from puzzlelens_vision.reconcile.lines import Lines, sort_lines


@dataclass(frozen=True, eq=False)
class Print:
    """A grid's evidence, taken as one layout. What several readers need is worked out once, and only if asked for."""

    evidence: Evidence
    characters: Characters
    regions: Regions
    layout: Layout
    rules: frozenset[str]  # from the user and from the text: written rules, and what shading means

    @property
    def blank(self) -> Puzzle:
        return self.layout.blank

    @property
    def tints(self) -> Tints:
        return read_tints(self.evidence)

    @cached_property
    def lines(self) -> Lines:
        return sort_lines(self.evidence)
