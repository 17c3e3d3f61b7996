"""What finding returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.finding.lattice import are_within
from puzzlelens_vision.mesh import Mesh

Flaw = Literal["cut-off", "overlapping", "too-large", "misshapen"]


class Overlap(NamedTuple):
    """Grids of one size that share boxes."""

    size: int
    cells: Floats  # whether there is a cell at each place (rows, columns) of the mesh


@dataclass(frozen=True, eq=False)
class FoundGrid:
    """A square grid, or several that overlap; or, with a `flaw`, something that looks like one and cannot be read.

    Of a grid that is cut off, the size and the part of the mesh out of view are guesses.
    """

    mesh: Mesh
    flaw: Flaw | None = None
    is_linked: bool = False  # whether it touches another grid, with which it may share a rule
    is_outline: bool = False  # whether the mesh gives only the place, and follows no lines
    part: Mesh | None = None  # a square of true cells within an outline, if one was found
    overlap: Overlap | None = None  # where the mesh covers the bounding rectangle of several grids

    @property
    def size(self) -> int:
        """Cells along a side; of each one, where grids overlap."""
        return self.overlap.size if self.overlap else self.mesh.size

    @property
    def cells(self) -> Mesh | None:
        """A mesh that follows printed lines."""
        return self.part if self.is_outline else self.mesh

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.mesh.corners.astype(np.float32)))

    def meets(self, other: FoundGrid) -> bool:
        """Whether the middle of either lies within the other."""
        one, two = self.mesh.corners, other.mesh.corners
        return bool(are_within(one.mean(axis=0), two) or are_within(two.mean(axis=0), one))

    def scaled(self, factor: float) -> FoundGrid:
        """The grid in the same picture, resized by `factor`."""
        return replace(self, mesh=self.mesh.scaled(factor), part=self.part and self.part.scaled(factor))
