"""Whole simulated pages, for samples, tests and benchmarks."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence

import numpy as np

from puzzlelens_solver.model import Cell, Puzzle
from puzzlelens_vision.mesh import Mesh
from training import camera, fonts
from training.camera import Shot
from training.handwriting import Writer
from training.printing import Style, fill_in, print_puzzle
from training.sheet import DrawnSheet, hue
from training.variants.unknown import DrawMarking

GRID_PIXELS = 900
CAPTION_HEIGHT = 0.045  # of the grid's side


def draw_page(
    puzzles: Sequence[Puzzle],
    seed: int = 0,
    style: Style | None = None,
    *,
    captions: Sequence[str] = (),
    entries: Mapping[Cell, int] | None = None,
    markings: Sequence[DrawMarking] = (),
    columns: int = 2,
) -> Shot:
    """A clean page of puzzles, in rows. The default style needs no installed font. `entries` are handwritten."""
    rng, style = random.Random(seed), style or Style.book(fonts.bundled())
    sheets = []
    for number, puzzle in enumerate(puzzles):
        size = puzzle.size
        sheet = DrawnSheet(size, style.palette.paper, GRID_PIXELS // size, margin=size / 7)
        truth = print_puzzle(sheet, puzzle, style, rng, markings)
        if entries:
            fill_in(sheet, truth, entries, Writer.random(rng, style.palette, style.foundry))
        if number < len(captions):
            face, height = style.foundry.faces[-1], CAPTION_HEIGHT * size
            sheet.text(face.ink(captions[number]), face, (0, -1.3 * height), height, style.palette.ink, align=0)
        sheets.append(sheet)
    side, columns = max(len(sheet.pixels) for sheet in sheets), min(columns, len(sheets))
    page = np.full((math.ceil(len(sheets) / columns) * side, columns * side, 3), style.palette.paper, np.uint8)
    meshes = []
    for number, sheet in enumerate(sheets):
        top, left = number // columns * side, number % columns * side
        page[top : top + len(sheet.pixels), left : left + len(sheet.pixels)] = sheet.pixels
        meshes.append(Mesh(sheet.mesh.points + np.array([left, top])))
    return Shot(page, tuple(meshes))


def photograph(page: Shot, seed: int = 0, *, harshness: float = 0.4, zoom: float = 0.8, blur: float = 0.8) -> Shot:
    """The page on a table, through the simulated camera. `harshness` runs from 0 to 1; `blur` is in pixels."""
    rng = random.Random(seed)
    shot = camera.frame(page, rng, zoom, tilt=0.5 + harshness / 2, border=0.03, table=hue(rng, 0.45, 0.35))
    return Shot(camera.expose(shot.picture, rng, harshness, blur), shot.meshes)
