"""From a grid that was found to its evidence, by the readers that its size, shape and symbols call for."""

from __future__ import annotations

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding import Grid
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.evidence import Evidence, Reader
from puzzlelens_vision.recognition.lettered import with_symbols
from puzzlelens_vision.recognition.outside import upright_by_its_margin
from puzzlelens_vision.recognition.overlapping import Overlapping, butterfly_in, gather_overlap
from puzzlelens_vision.recognition.scale import at_its_scale


def gather(picture: Picture, grid: Grid, reader: Reader, lies: int | None, expected: int, is_sized: bool) -> Evidence:
    """The grid `lies` so many quarter turns anticlockwise, if the user has said so; the `expected` way is tried first.

    It `is_sized` if the user has given its size.
    """
    assert grid.cells
    if grid.overlap:
        return gather_overlap(picture, grid.cells, grid.overlap, reader, lies)
    evidence = Evidence.gather(picture, grid.cells, reader, lies, expected)
    if grid.flaw:
        return evidence
    if not (is_sized or any(grid.mesh.gap)):
        evidence = at_its_scale(evidence, lies)
    if butterfly := butterfly_in(evidence):
        return gather_overlap(picture, evidence.mesh, butterfly, reader, 0)
    if lies is None:
        evidence = upright_by_its_margin(evidence)
    return with_symbols(evidence, keeps_its_way=lies is not None)


def bounds_of(evidence: Evidence) -> Mesh:
    """The mesh that a reading of this evidence has."""
    return evidence.bounds if isinstance(evidence, Overlapping) else evidence.mesh
