"""Which of a PDF's characters stand in which cell."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.phrases import Character


def by_cell(mesh: Mesh, characters: Sequence[Character]) -> dict[tuple[int, int], list[Character]]:
    """By row and column, counted from 0. Each cell's characters come from the left."""
    if not characters:
        return {}
    rows, columns = mesh.shape
    flat = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]], np.float32)
    flatten = cv2.getPerspectiveTransform(mesh.corners.astype(np.float32), flat)
    places = cv2.perspectiveTransform(np.array([[each.centre for each in characters]], np.float32), flatten)[0]
    inside = np.flatnonzero(((places >= 0) & (places < (columns, rows))).all(axis=1))
    cells: dict[tuple[int, int], list[Character]] = {}
    for index in inside[np.argsort(places[inside, 0])]:
        cells.setdefault((int(places[index, 1]), int(places[index, 0])), []).append(characters[index])
    return cells
