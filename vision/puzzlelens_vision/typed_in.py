"""Digits that a player has typed into a PDF, as form fields or annotations. They need no recognising."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_solver.model import Cell, Digits, Notes
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.text.phrases import Phrase


def digits_in(mesh: Mesh, typed: Sequence[Phrase]) -> dict[Cell, list[int]]:
    """The digits that were typed in each cell."""
    square = mesh.size * np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    flatten = cv2.getPerspectiveTransform(mesh.corners.astype(np.float32), square)
    digits: dict[Cell, list[int]] = {}
    for phrase in typed:
        u, v = cv2.perspectiveTransform(np.array([phrase.corners], np.float32), flatten)[0].mean(axis=0)
        if 0 <= u < mesh.size and 0 <= v < mesh.size:
            digits.setdefault(Cell.at(int(v), int(u)), []).extend(map(int, re.findall(f"[1-{mesh.size}]", phrase.text)))
    return digits


def with_typed(reading: Reading, digits: dict[Cell, list[int]]) -> Reading:
    """One digit in an open cell is an entry, and several are candidates."""
    puzzle = reading.puzzle or reading.partial
    typed = {cell: own for cell, own in digits.items() if own and not (puzzle and cell in puzzle.givens)}
    entries = {cell: own[0] for cell, own in typed.items() if len(own) == 1}
    candidates = {cell: sorted(set(own)) for cell, own in typed.items() if len(own) > 1}
    return replace(
        reading, entries=Digits({**reading.entries, **entries}), candidates=Notes({**reading.candidates, **candidates})
    )
