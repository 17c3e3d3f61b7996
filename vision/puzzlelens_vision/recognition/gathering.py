"""Runs the networks that a grid's size, shape and symbols need."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding import FoundGrid
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import EMPTY, PRINTED, SPANS
from puzzlelens_vision.recognition.evidence import Evidence, Reader
from puzzlelens_vision.recognition.fills import SURE
from puzzlelens_vision.recognition.lettered import CONFIRMED, NINE, with_symbols
from puzzlelens_vision.recognition.outside import upright_by_its_margin
from puzzlelens_vision.recognition.overlapping import Overlapping, butterfly_in, gather_overlap
from puzzlelens_vision.recognition.scale import at_its_scale
from puzzlelens_vision.text.characters import by_cell
from puzzlelens_vision.text.phrases import Character


def gather(
    picture: Picture,
    grid: FoundGrid,
    reader: Reader,
    rotation: int | None,
    expected: int,
    is_sized: bool,
    characters: Sequence[Character] = (),
) -> Evidence:
    """`rotation` is the user's, in quarter turns anticlockwise. Without one, the `expected` orientation is tried first.

    `is_sized` is true if the user has given the size. The `characters` are those of a drawn PDF.
    """
    assert grid.cells
    if grid.overlap:
        return gather_overlap(picture, grid.cells, grid.overlap, reader, rotation)
    evidence = Evidence.gather(picture, grid.cells, reader, rotation, expected)
    if grid.flaw:
        return _confirmed_by(characters, evidence)
    if not (is_sized or any(grid.mesh.gap)):
        evidence = at_its_scale(evidence, rotation)
    if butterfly := butterfly_in(evidence):
        return gather_overlap(picture, evidence.mesh, butterfly, reader, 0)
    evidence = _confirmed_by(characters, evidence)
    if rotation is None:
        evidence = upright_by_its_margin(evidence)
    return with_symbols(evidence, is_upright=rotation is not None)


def _confirmed_by(characters: Sequence[Character], evidence: Evidence) -> Evidence:
    """A digit or a blank on which the file's text and the cell network agree is settled: no other network reads it."""
    if not characters or evidence.size > NINE:
        return evidence
    logits = evidence.logits.copy(order="K")
    fills, digits = (logits[1:-1, 1:-1, SPANS[name]] for name in ("fill", "digit"))
    is_printed, is_blank, texts = fills.argmax(axis=-1) == PRINTED, ~evidence.has_digit, digits.argmax(axis=-1) + 1
    is_confirmed = np.zeros_like(is_blank)
    for place, (large, _) in by_cell(evidence.mesh, characters).items():
        is_confirmed[place] = is_printed[place] and [each.text for each in large] == [str(texts[place])]
        is_blank[place] = False
    fills[is_confirmed, PRINTED] += CONFIRMED
    digits[is_confirmed, texts[is_confirmed] - 1] += CONFIRMED
    if is_confirmed.sum() == evidence.has_digit.sum() >= evidence.size:  # so none of its digits is drawn as a shape
        fills[is_blank & (fills[..., EMPTY] - fills[..., PRINTED] > SURE), EMPTY] += CONFIRMED
    return replace(evidence, logits=logits)


def bounds_of(evidence: Evidence) -> Mesh:
    """The mesh that a reading of this evidence has."""
    return evidence.bounds if isinstance(evidence, Overlapping) else evidence.mesh
