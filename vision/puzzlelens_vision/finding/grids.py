"""What finding returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from puzzlelens_vision.mesh import Mesh

Flaw = Literal["cut-off", "overlapping", "too-large", "misshapen"]


@dataclass(frozen=True)
class Grid:
    """A square grid; or, with a `flaw`, something that looks like one and cannot be read.

    Of a grid that is cut off, the size and the part of the mesh out of view are guesses.
    """

    mesh: Mesh
    flaw: Flaw | None = None
    is_linked: bool = False  # whether it touches another grid, with which it may share a rule
    is_outline: bool = False  # whether the mesh gives only the place, and follows no lines
    part: Mesh | None = None  # a square of true cells within an outline, if one was found

    @property
    def cells(self) -> Mesh | None:
        """A mesh that follows printed lines."""
        return self.part if self.is_outline else self.mesh

    def scaled(self, factor: float) -> Grid:
        """The grid in the same picture, resized by `factor`."""
        return replace(self, mesh=self.mesh.scaled(factor), part=self.part and self.part.scaled(factor))
