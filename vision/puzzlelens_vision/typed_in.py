"""Digits that a player has typed into a PDF, as form fields or annotations. They need no recognising."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_solver.model import Cell, Digits, Grid, Notes
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.text.phrases import Phrase


def _digits_in(mesh: Mesh, grid: Grid, typed: Sequence[Phrase]) -> dict[Cell, list[int]]:
    """The digits that were typed in each cell."""
    flat = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * mesh.shape[::-1]
    flatten = cv2.getPerspectiveTransform(mesh.corners.astype(np.float32), flat.astype(np.float32))
    symbol = r"\d+" if len(grid.symbol(grid.size)) > 1 else r"\w"
    digits: dict[Cell, list[int]] = {}
    for phrase in typed:
        u, v = np.floor(cv2.perspectiveTransform(np.array([phrase.corners], np.float32), flatten)[0].mean(axis=0))
        if cell := grid.at(int(v), int(u)):
            digits.setdefault(cell, []).extend(filter(None, map(grid.digit, re.findall(symbol, phrase.text))))
    return digits


def with_typed(reading: Reading, phrases: Sequence[Phrase]) -> Reading:
    """One digit in an open cell is an entry, and several are candidates."""
    if (puzzle := reading.puzzle or reading.partial) is None:
        return reading
    digits = _digits_in(reading.mesh, puzzle.grid, phrases)
    typed = {cell: own for cell, own in digits.items() if own and cell not in puzzle.givens}
    entries = {cell: own[0] for cell, own in typed.items() if len(own) == 1}
    candidates = {cell: sorted(set(own)) for cell, own in typed.items() if len(own) > 1}
    return replace(
        reading, entries=Digits({**reading.entries, **entries}), candidates=Notes({**reading.candidates, **candidates})
    )
