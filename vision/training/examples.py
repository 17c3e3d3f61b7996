"""One training example from one seed: a grid drawn, photographed and cropped just as the reader crops it."""

from __future__ import annotations

import random
from dataclasses import replace

import cv2
import numpy as np

from puzzlelens_solver.generator.drafts import draft_arrow, draft_calcudoku, draft_sudoku
from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import FIRST_FLAG, SPANS
from puzzlelens_vision.recognition.crops import grid_tile, mark_crops
from training import camera, clutter, variants
from training.arrows import place_of, tangle
from training.fonts import Foundry
from training.handwriting import Writer
from training.lettering import MarkStyle
from training.printing import Style, fill_in, print_puzzle, regions_of
from training.rules import fence, rule
from training.sheet import UNKNOWN, Sheet, Truth, spread


def cell_example(seed: int, foundry: Foundry) -> tuple[Picture, Picture]:
    """A tile, and for each of its cells the fill, the digit and the flags."""
    rng = random.Random(f"cells {seed}")
    style = Style.random(rng, foundry)
    puzzle, solution = _random_puzzle(rng)
    sheet = Sheet(puzzle.size, style.palette.paper, cell_pixels=rng.randint(72, 90))
    has_labels, has_variant = rng.random() < 0.05, puzzle.kind != "calcudoku" and rng.random() < 0.25
    if rng.random() < 0.35:
        clutter.show_through(sheet, style.palette, foundry, rng)
    marking = [rng.choice(variants.UNDER_THE_DIGITS)] if has_variant else []
    if not has_labels and variants.outside_clues not in marking:
        if rng.random() < 0.15:
            clutter.backdrop(sheet, style.palette, rng)
        elif rng.random() < 0.7:
            clutter.surround(sheet, style.palette, foundry, rng)
    if rng.random() < 0.01:
        truth = _print_prose(sheet, style, rng)
    else:
        is_jigsaw = puzzle.kind == "sudoku" and rng.random() < 0.2
        regions = regions_of(draft_calcudoku(rng, puzzle.size)[0]) // rng.randint(1, 3) if is_jigsaw else None
        truth = print_puzzle(sheet, puzzle, style, rng, marking, regions)
        if has_labels and not marking:
            clutter.label_edges(sheet, truth, style.palette, foundry, rng)
        if puzzle.kind == "sudoku" and rng.random() < 0.06:
            variants.symbols(sheet, truth, style.palette, foundry, rng)
        elif rng.random() < (0.5 if puzzle.kind == "sudoku" else 0.25 if puzzle.cages else 0.12):
            _play(sheet, truth, puzzle, solution, style, rng)
    if rng.random() < 0.35:
        clutter.soil(sheet, style.palette, rng)
    finest = 0.55 * style.marks.height if puzzle.cages else 0.15 if puzzle.arrows else 0.7 * style.digits.height
    picture, mesh = _photograph(sheet, rng, spread(rng, min(max(18, 3.4 / finest), 50), 64), finest)
    truth.fill[[0, -1]] = truth.fill[:, [0, -1]] = UNKNOWN
    return grid_tile(picture, mesh)[0], np.dstack([truth.fill, truth.digit, truth.flags])


def mark_examples(seed: int, foundry: Foundry) -> tuple[Picture, list[str]]:
    """Crops of a small grid with a mark in nearly every cell, and what each says."""
    rng = random.Random(f"marks {seed}")
    style = Style.random(rng, foundry)
    puzzle, solution = draft_calcudoku(rng, 4)
    sheet, truth = Sheet(4, style.palette.paper, cell_pixels=rng.randint(110, 140), margin=0.25), Truth(4)
    if rng.random() < 0.2:
        clutter.show_through(sheet, style.palette, foundry, rng)
    print_puzzle(sheet, replace(puzzle, cages=()), style, rng, regions=regions_of(puzzle) * (not style.fenced))
    if style.fenced:
        fence(sheet, truth, regions_of(puzzle), style.palette, rng)
    marks = style.marks
    for place in np.ndindex(4, 4):
        if place[1] == 0 and rng.random() < 0.5:  # more typefaces for each photograph
            marks = replace(
                MarkStyle.random(rng, style.palette, foundry, style.ruling.heavy),
                height=marks.height,
                inset=marks.inset,
            )
        if rng.random() < 0.95:
            marks.draw(sheet, truth, *_random_mark(rng), (place[0], place[1]), backed=style.fenced)
    if rng.random() < 0.2:
        _play(sheet, truth, puzzle, solution, style, rng)
    if rng.random() < 0.2:
        clutter.soil(sheet, style.palette, rng)
    cell_pixels = min(spread(rng, 6.5, 26) / marks.height, 120)
    picture, mesh = _photograph(sheet, rng, cell_pixels, marks.height)
    places = [(row, column) for row in range(4) for column in range(4)]
    crops = mark_crops(picture, mesh, [place[::-1] for place in places], style.palette.is_dark)
    return crops, [truth.marks.get(place, "") for place in places]


def _random_puzzle(rng: random.Random) -> tuple[Puzzle, Solution]:
    kind = rng.choices(["calcudoku", "sudoku", "arrow", "tangle"], [22, 30, 16, 32])[0]
    if kind == "calcudoku":
        return draft_calcudoku(rng, rng.choice([3, 4, 4, 5, 6, 6, 7, 8, 9]), hide_operators=rng.random() < 0.12)
    size = rng.choice([9, 9, 9, 9, 6, 4] if kind == "sudoku" else [9, 9, 9, 6])
    puzzle, solution = draft_arrow(rng, size) if kind == "arrow" else draft_sudoku(rng, size)
    share = rng.choice([0.25, 0.3, 0.35, 0.4, 0.5, 1] if kind == "sudoku" else [0, 0.1, 0.15, 0.2, 0.3, 0.3, 0.45, 0.9])
    # Digits at random, so that the network reads each one and never infers it from its row.
    givens = {cell: rng.randint(1, 9 if size == 9 else size) for cell in puzzle.cells if rng.random() < share}
    if kind == "tangle":
        puzzle = replace(puzzle, kind="arrow", arrows=tuple(tangle(rng, size)))
    return replace(puzzle, givens=givens), solution


def _random_mark(rng: random.Random) -> tuple[str, str]:
    """Any number with any operator: what is likely is for the rules to say, not the network."""
    figures = rng.choices([0, 1, 2, 3, 4, 5], [2, 40, 36, 15, 6, 1])[0]
    number = str(rng.randint(10 ** (figures - 1), 10**figures - 1)) if figures else ""
    if figures == 2 and rng.random() < 0.4:
        number = str(rng.randint(10, 21))
    shares = [25, 20, 17, 25, 12 * bool(figures), 1] if figures <= 1 else [36, 5, 40, 5, 13, 1]
    return number, rng.choices(["+", "-", "*", "/", "", "?"], shares)[0]


def _play(sheet: Sheet, truth: Truth, puzzle: Puzzle, solution: Solution, style: Style, rng: random.Random) -> None:
    """A player has been at the grid, with a pen or in an app."""
    share, noted = rng.choice([0.08, 0.3, 0.6, 1]), rng.choice([0, 0, 0.1, 0.5])
    open_cells = [cell for cell in puzzle.cells if cell not in puzzle.givens]
    entries = {cell: solution[cell.row][cell.column] for cell in open_cells if rng.random() < share}
    notes = [cell for cell in open_cells if rng.random() < noted * (0.2 if cell in entries else 1)]
    if rng.random() < (0.5 if puzzle.cages else 0.08):
        _play_in_app(sheet, truth, entries, [cell for cell in notes if cell not in entries], style, rng)
        return
    writer = Writer.random(rng, style.palette, style.foundry)
    fill_in(sheet, truth, {cell: rng.randint(1, 9) for cell in entries}, writer)
    for cell in notes:
        writer.note_candidates(sheet, place_of(cell), below_mark=bool(truth.marks))
    for _ in range(rng.choice([0, 0, 1, 3])):
        writer.doodle(sheet)


def _play_in_app(
    sheet: Sheet, truth: Truth, entries: dict[Cell, int], notes: list[Cell], style: Style, rng: random.Random
) -> None:
    digits = replace(style.digits, colour=rng.choice([style.palette.accent(rng), style.digits.colour]), halo=False)
    if truth.marks:
        digits = replace(digits, height=min(digits.height, 0.5), offset=(0, rng.uniform(0.02, 0.16)))
    for cell, digit in entries.items():
        digits.give(sheet, truth, digit, place_of(cell))
    small = replace(digits, height=rng.uniform(0.11, 0.19), offset=(0, rng.choice([0.05, 0.3])))
    for cell in notes:
        small.draw(sheet, "".join(sorted(rng.sample("123456789", rng.randint(1, 4)))), place_of(cell))


def _print_prose(sheet: Sheet, style: Style, rng: random.Random) -> Truth:
    """Text or a table where the finder thought there was a grid."""
    truth, face, height = Truth(sheet.size), style.foundry.pick(rng), spread(rng, 0.15, 0.6)
    is_table = rng.random() < 0.4
    if is_table:
        rule(sheet, truth, np.zeros((sheet.size, sheet.size)), style.ruling, rng)
        truth.flags[1:-1, 1:-1, SPANS["symbol"].start - FIRST_FLAG] = 1
    for v in np.arange(0.5, sheet.size, 1 if is_table else 1.8 * height):
        sheet.text(
            face.ink(clutter.prose(rng, round(sheet.size / height / 3))), face, (0, v), height, style.palette.ink, 0
        )
    return truth


def _photograph(sheet: Sheet, rng: random.Random, cell_pixels: float, finest: float) -> tuple[Picture, Mesh]:
    """The sheet as a photo or a screenshot, with a mesh as imperfect as a found one.

    Blur is bounded by `finest`, the size in cells of the least thing that must stay more or less legible.
    """
    is_photo = rng.random() < 0.7
    page = camera.Shot(sheet.pixels, (sheet.mesh,))
    shot = camera.frame(page, rng, cell_pixels / sheet.cell_pixels, rng.random() * is_photo)
    picture, points = shot.picture, shot.meshes[0].points
    if is_photo:
        picture = camera.expose(picture, rng, rng.random() ** 0.7, cell_pixels * finest * rng.triangular(0, 0.19, 0.05))
    elif rng.random() < 0.4:
        picture = camera.compress(picture, rng.randint(35, 95))
    if rng.random() < 0.12:
        picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if not is_photo and rng.random() < 0.25 and not np.ptp(sheet.pixels[: sheet.cell_pixels : 4, ::4, 1]):
        low = np.maximum(np.rint(points[0, 0]).astype(int) - rng.randint(0, 2), 0)  # cropped to the frame
        high = np.rint(points[-1, -1]).astype(int) + rng.randint(1, 3)
        picture, points = picture[low[1] : high[1], low[0] : high[0]], points - low
    error = np.random.default_rng(rng.getrandbits(32))
    sigma = cell_pixels * rng.choice([0.004, 0.01, 0.015, 0.028])
    return picture, Mesh(points + error.normal(0, sigma, points.shape) + error.normal(0, sigma, 2))
