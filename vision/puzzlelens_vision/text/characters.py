"""Which of a PDF's characters stand in which cell."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.finding.lattice import are_within
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.phrases import Character

CENTRAL = 0.2  # cells above or below the middle, within which a character is a large digit and not a mark


class CellText(NamedTuple):
    """The characters of one cell, from the left."""

    large: list[Character]
    small: list[Character]


def by_grid(meshes: Sequence[Mesh], characters: Sequence[Character]) -> list[list[Character]]:
    """The characters inside each mesh, in the order in which they are painted."""
    centres = np.array([each.centre for each in characters]).reshape(-1, 2)
    insides = (np.flatnonzero(are_within(centres, mesh.corners)).tolist() for mesh in meshes)
    return [[characters[index] for index in inside] for inside in insides]


def by_cell(mesh: Mesh, characters: Sequence[Character]) -> dict[tuple[int, int], CellText]:
    """By row and column, counted from 0."""
    if not characters:
        return {}
    rows, columns = mesh.shape
    flat = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], np.float32)
    flatten = cv2.getPerspectiveTransform(mesh.corners.astype(np.float32), flat)
    places = cv2.perspectiveTransform(np.array([[each.centre for each in characters]], np.float32), flatten)[0]
    inside = np.flatnonzero(((places >= 0) & (places < (columns, rows))).all(axis=1))
    inside = inside[np.argsort(places[inside, 0])]
    cells: dict[tuple[int, int], CellText] = defaultdict(lambda: CellText([], []))
    for index, (u, v) in zip(inside.tolist(), places[inside].tolist(), strict=True):
        large, small = cells[int(v), int(u)]
        (large if abs(v % 1 - 0.5) < CENTRAL else small).append(characters[index])
    return dict(cells)
