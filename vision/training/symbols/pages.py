"""Whole simulated pages of large Sudokus, overlaps, Futoshiki and outside clues, for samples, tests and benchmarks."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.model import Cell, Grid, Puzzle
from puzzlelens_vision.arrays import Colour
from puzzlelens_vision.recognition.margins import line_from
from training.camera import Shot
from training.fonts import Foundry
from training.handwriting import Writer
from training.palette import PLAIN, Palette, random_palette
from training.scenes import CAPTION_HEIGHT, GRID_PIXELS
from training.sheet import DrawnSheet, centre, spread
from training.symbols import scraps
from training.symbols.futoshiki import FutoshikiStyle
from training.symbols.outside import OutsideStyle
from training.symbols.scraps import Position, Type

SMALLEST_CELL = 64  # pixels


@dataclass(frozen=True)
class PageStyle:
    """One publisher's. Lengths are in cells."""

    foundry: Foundry
    palette: Palette
    type: Type
    futoshiki: FutoshikiStyle
    outside: OutsideStyle
    light: float = 0.02
    heavy: float = 0.07
    shared: Colour | None = None  # the tint of the cells that two grids share
    is_lower_case: bool = False

    @classmethod
    def book(cls, foundry: Foundry) -> PageStyle:
        """Plain black print."""
        style = Type(foundry.faces[0], PLAIN.ink, 0.5)
        return cls(foundry, PLAIN, style, FutoshikiStyle(PLAIN), OutsideStyle(replace(style, height=0.42), None))

    @classmethod
    def random(cls, rng: random.Random, foundry: Foundry) -> PageStyle:
        palette = random_palette(rng)
        return cls(
            foundry,
            palette,
            Type.random(rng, palette, foundry),
            FutoshikiStyle.random(rng, palette, foundry),
            OutsideStyle.random(rng, palette, foundry),
            light=(light := spread(rng, 0.012, 0.035)),
            heavy=light * rng.uniform(2.5, 4),
            shared=palette.tint(rng) if rng.random() < 0.4 else None,
            is_lower_case=rng.random() < 0.25,
        )


def draw_page(
    puzzle: Puzzle, style: PageStyle, seed: int = 0, caption: str = "", entries: Mapping[Cell, int] | None = None
) -> Shot:
    """A clean page with one puzzle. `entries` are handwritten."""
    rng, grid = random.Random(seed), puzzle.grid
    side, margin = max(grid.height, grid.width), 1.7 if any(puzzle.margins) else 0.3
    sheet = DrawnSheet(side, style.palette.paper, max(GRID_PIXELS // side, SMALLEST_CELL), margin + side / 9)
    centres, room = _draw_cells(sheet, puzzle, style, rng)
    for clue in puzzle.clues:
        if isinstance(clue, OutsideClue):
            style.outside.draw(sheet, str(clue.total), *_place_of(clue, grid.size))
        else:
            style.futoshiki.draw_sign(sheet, *(centres[cell] for cell in clue.cells))
    digits = replace(style.type, height=style.type.height * room)
    for cell, digit in puzzle.givens.items():
        digits.draw(sheet, grid.symbol(digit).lower() if style.is_lower_case else grid.symbol(digit), centres[cell])
    writer = Writer.random(rng, style.palette, style.foundry)
    for cell, digit in (entries or {}).items():
        scraps.write(writer, sheet, grid.symbol(digit), centres[cell], writer.height * room)
    if caption:
        face, height = style.foundry.faces[-1], CAPTION_HEIGHT * side
        sheet.text(face.ink(caption), face, (0, -margin - height), height, style.palette.ink, align=0)
    return Shot(sheet.pixels, (sheet.mesh.part(range(grid.height), range(grid.width)),))


def _draw_cells(
    sheet: DrawnSheet, puzzle: Puzzle, style: PageStyle, rng: random.Random
) -> tuple[dict[Cell, Position], float]:
    """Returns each cell's centre, and the share of a step that is a cell's side."""
    if style.futoshiki.gap and any(clue.type == "less-than" for clue in puzzle.clues):
        centres = style.futoshiki.draw_cells(sheet, rng)
        return {Cell.at(*place): at for place, at in centres.items()}, 1 - style.futoshiki.gap
    _rule(sheet, puzzle.grid, style)
    return {cell: centre((cell.row, cell.column)) for cell in puzzle.cells}, 1


def _rule(sheet: DrawnSheet, grid: Grid, style: PageStyle) -> None:
    def outline(first: Cell, last: Cell) -> np.ndarray[tuple[int, int], np.dtype[np.int64]]:
        left, top, right, bottom = first.column, first.row, last.column + 1, last.row + 1
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])

    for box, count in Counter(box for square in grid.squares for box in square.boxes).items():
        if count > 1 and style.shared:
            sheet.polygon(outline(box[0], box[-1]), style.shared)
    for line in (*grid.rows, *grid.columns):
        sheet.line(outline(line[0], line[-1]), style.light, style.palette.tone(0.75), closed=True)
    for box in grid.boxes or [grid.cells]:
        sheet.line(outline(box[0], box[-1]), style.heavy, style.palette.ink, closed=True)


def _place_of(clue: OutsideClue, size: int) -> tuple[int, int, int]:
    """The side, column and way from which the clue's cells run."""
    ways = (1, -1) if clue.type == "little-killer" else (0,)
    places = ((side, column, way) for way in ways for side in range(4) for column in range(-1, size))
    return next(place for place in places if line_from(*place, size) == clue.cells)
