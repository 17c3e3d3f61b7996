"""Grids that overlap, as one square of evidence in which the places that are no cells are blank."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.finding.grids import Overlap
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import EMPTY, SPANS
from puzzlelens_vision.recognition.evidence import CellPair, Evidence, Reader
from puzzlelens_vision.recognition.themes import without_tiles

NEVER = -30.0  # log odds
BUTTERFLY, PART, BOX = 12, 9, 3  # four 9×9 grids fill a square of 12


@dataclass(frozen=True, eq=False)
class Overlapping(Evidence):
    """Its mesh is the bounding rectangle, extended to a square downwards or to the right."""

    overlap: Overlap = field(kw_only=True)

    @property
    def bounds(self) -> Mesh:
        """The mesh of the bounding rectangle."""
        return self.mesh.part(*map(range, self.overlap.cells.shape))

    @property
    def digit_count(self) -> int:
        return self.overlap.size

    def odds_toward(self, name: str) -> dict[CellPair, float]:
        return self._between_cells(super().odds_toward(name))

    def odds_between(self, name: str) -> dict[CellPair, float]:
        return self._between_cells(super().odds_between(name))

    def _between_cells(self, odds: dict[CellPair, float]) -> dict[CellPair, float]:
        return {pair: each for pair, each in odds.items() if self._real_cells.issuperset(pair)}

    @cached_property
    def _real_cells(self) -> frozenset[Cell]:
        return frozenset(Cell.at(row, column) for row, column in np.argwhere(self.overlap.cells).tolist())

    def through(self, mesh: Mesh, is_upright: bool) -> Evidence:
        """Unchanged: it is not known which places of another mesh are cells."""
        return self

    def closely(self, name: str) -> Floats:
        chances = super().closely(name)
        if name == "fill":
            chances[~_squared(self.overlap.cells)] = np.where(np.arange(chances.shape[-1]) == EMPTY, 0, NEVER)
        return chances


def gather_overlap(picture: Picture, mesh: Mesh, overlap: Overlap, reader: Reader, rotation: int | None) -> Overlapping:
    """The evidence, upright. `rotation` is the print's, in quarter turns anticlockwise; None detects it."""
    mesh, overlap = mesh.turned(-(rotation or 0)), overlap._replace(cells=np.rot90(overlap.cells, -(rotation or 0)))
    square, cells = mesh.part(range(mesh.size), range(mesh.size)), _squared(overlap.cells)
    seen = Evidence.gather(picture, square, reader, rotation=0, cells=cells)
    logits, is_blank = seen.logits, ~np.pad(cells, 1)
    outside = logits[is_blank, SPANS["outside"]]
    logits[is_blank] = np.where(np.arange(logits.shape[-1]) == SPANS["fill"].start + EMPTY, 0, NEVER)
    logits[is_blank, SPANS["outside"]] = outside
    are_empty = (logits[..., SPANS["fill"]].argmax(axis=-1) == EMPTY) & ~is_blank
    logits = without_tiles(logits, are_empty[1:-1, 1:-1])
    evidence = Overlapping(picture, square, reader, seen.view, seen.tile, seen.is_dark, logits, overlap=overlap)
    quarters = int(evidence.turn_odds.argmax()) if rotation is None else 0
    return gather_overlap(picture, mesh, overlap, reader, quarters) if quarters else evidence


def butterfly_in(evidence: Evidence) -> Overlap | None:
    """Lines alone cannot tell a 12×12 from four 9×9 grids. Its boxes can: they are 3×3."""
    if evidence.size != BUTTERFLY:
        return None
    right, _, _, below = np.moveaxis(evidence.inside("heavy"), -1, 0)
    heavy = np.median([right.T[:-1], below[:-1]], axis=2) > 0
    has_square_boxes = (heavy == (np.arange(1, BUTTERFLY) % BOX == 0)).all()
    return Overlap(PART, np.ones((BUTTERFLY, BUTTERFLY), bool)) if has_square_boxes else None


def _squared(cells: Floats) -> Floats:
    return np.pad(cells, [(0, max(cells.shape) - count) for count in cells.shape])
