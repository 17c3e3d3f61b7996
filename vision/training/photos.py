"""Labelled photos of Sudokus in play, which some networks train on beside the drawn pages."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Picture, Place
from puzzlelens_vision.finding import find_grids
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence


class Photo(NamedTuple):
    picture: Picture
    mesh: Mesh
    givens: dict[Place, int]
    entries: dict[Place, int]
    noted: list[Place]


def labelled_photos(folder: Path) -> Iterator[Photo]:
    """`folder` has pictures in images/, and a line for each in labels.jsonl.

    A line has "image", the "givens" of its one of "puzzles", "entries", and the cells with notes in "noted".
    """
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        picture = cv2.imread(str(folder / "images" / label["image"]), cv2.IMREAD_COLOR_RGB)
        if picture is None:
            raise SystemExit(f"{folder / 'images' / label['image']} cannot be read.")
        givens = _by_place(label["puzzles"][0]["givens"])
        for grid in find_grids(picture):
            seen = Evidence.gather(picture, grid.mesh, BuiltinReader())
            read = seen.inside("digit").argmax(axis=-1) + 1
            # A neighbouring puzzle may be in the picture too.
            if seen.size == 9 and np.mean([read[place] == digit for place, digit in givens.items()]) > 0.8:
                yield Photo(picture, seen.mesh, givens, _by_place(label["entries"]), _places(label.get("noted", ())))


def _by_place(digits: Mapping[str, int]) -> dict[Place, int]:
    return dict(zip(_places(digits), digits.values(), strict=True))


def _places(names: Iterable[str]) -> list[Place]:
    return [(cell.row, cell.column) for cell in map(Cell, names)]
