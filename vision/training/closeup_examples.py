"""Examples for the close-up network: single cells of games in progress, drawn or from labelled photos."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from puzzlelens_solver.generator.drafts import draft_calcudoku
from puzzlelens_solver.model import Puzzle
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.closeups import CLOSE_UP_PIXELS, SIDE, cell_crops, close_up_input, ink_crops
from training import camera, clutter, fonts
from training.apps import app_palette, paint_app
from training.arrows import tangle
from training.dataset import Shard
from training.photos import labelled_photos
from training.playing import Progress, play
from training.printing import Style, print_puzzle
from training.rules import Fence
from training.sheet import UNKNOWN, DrawnSheet, spread
from training.variants import scatter

# A cell's label: these four, then (u, v) for each of nine notes, which is NaN where the digit is not noted.
FILL, DIGIT, HAS_MARK, NOTES_KNOWN, FIRST_NOTE = range(5)
SIZE = 6  # small grids, for more hands and themes to a second of drawing
PHOTO_SHARE = 0.1  # of a batch


def _blank_labels(size: int) -> Floats:
    labels = np.full((size, size, FIRST_NOTE + 18), np.nan, np.float32)
    labels[..., :FIRST_NOTE] = EMPTY, UNKNOWN, False, True
    return labels


def _random_puzzle(rng: random.Random) -> Puzzle:
    """Without givens. Some have the lines and shapes that crowd a digit, or pass for one."""
    kind = rng.choices(["sudoku", "calcudoku", "killer", "arrow", "variant"], [56, 12, 8, 17, 7])[0]
    if kind == "calcudoku":
        return replace(draft_calcudoku(rng, SIZE)[0], givens={})
    if kind == "sudoku":
        return Puzzle.of(SIZE, [])
    return Puzzle.of(SIZE, {"killer": scatter.killers, "arrow": tangle, "variant": scatter.scatter}[kind](rng, SIZE))


def drawn_cells(seed: int, foundry: fonts.Foundry) -> tuple[Picture, Floats]:
    """The cells of one drawn game, and their labels."""
    rng = random.Random(f"closeups {seed}")
    in_app = rng.random() < 0.42
    style = Style.random(rng, foundry, app_palette(rng) if in_app else None)
    puzzle = _random_puzzle(rng)
    is_crowded = not puzzle.cages and any(clue.type != "killer" for clue in puzzle.clues)
    share = 0.03 if puzzle.cages else 0.4 if is_crowded else 0.17
    givens = {cell: rng.randint(1, 9) for cell in puzzle.cells if rng.random() < share}
    sheet = DrawnSheet(SIZE, style.palette.paper, cell_pixels=rng.randint(84, 108), margin=0.25)
    style = replace(style, fence=Fence.random(rng, style.palette) if rng.random() < 0.3 else None)
    if in_app:
        style = paint_app(sheet, replace(puzzle, givens=dict.fromkeys(givens, 1)), style, rng)
    elif rng.random() < 0.35:
        clutter.show_through(sheet, style.palette, foundry, rng)
    truth = print_puzzle(sheet, puzzle, style, rng)
    for cell, digit in givens.items():
        if (cell.row, cell.column) not in truth.marks:
            style.digits.give(sheet, truth, digit, (cell.row, cell.column))
    progress = Progress(0.15, 0.9, highest=9) if in_app else Progress(0.65, 0.55, highest=9)
    if not in_app and rng.random() < 0.35:
        progress = Progress(0.35, 0.8, highest=9, has_corner_notes=True)
    notes = {} if is_crowded and rng.random() < 0.75 else play(sheet, truth, style, rng, in_app, progress)
    if not in_app and rng.random() < 0.3:
        clutter.soil(sheet, style.palette, rng)
    picture, mesh = _capture(sheet, rng, is_photo=rng.random() < (0.15 if in_app else 0.88))

    labels = _blank_labels(SIZE)
    labels[..., FILL], labels[..., DIGIT] = truth.fill[1:-1, 1:-1], truth.digit[1:-1, 1:-1]
    for place in truth.marks:
        labels[place][HAS_MARK] = True
    for place, written in notes.items():
        for digit, u, v in written:
            labels[place][FIRST_NOTE:].reshape(9, 2)[digit - 1] = u, v
    return ink_crops(cell_crops(picture, mesh))[0], labels.reshape(SIZE * SIZE, -1)


def _capture(sheet: DrawnSheet, rng: random.Random, is_photo: bool) -> tuple[Picture, Mesh]:
    """A photo or a screenshot. It is gentler than the cell network's, since pencil and small notes are soon lost."""
    cell_pixels = spread(rng, 20, 40) if rng.random() < (0.08 if is_photo else 0.2) else spread(rng, 40, 90)
    page = camera.Shot(sheet.pixels, (sheet.mesh,))
    shot = camera.frame(page, rng, cell_pixels / sheet.cell_pixels, rng.random() * is_photo)
    picture, points = shot.picture, shot.meshes[0].points
    if is_photo:
        picture = camera.expose(picture, rng, rng.triangular(0, 0.9, 0.3), cell_pixels * rng.triangular(0, 0.03, 0.005))
    elif rng.random() < 0.4:
        picture = camera.compress(picture, rng.randint(50, 95))
    error = np.random.default_rng(rng.getrandbits(32))
    return picture, Mesh(points + error.normal(0, cell_pixels * rng.choice([0.004, 0.01, 0.025]), points.shape))


def draw_close_ups(seeds: range) -> Shard:
    crops, labels = zip(*(drawn_cells(seed, fonts.with_odd_faces()) for seed in seeds), strict=True)
    return {"pixels": np.concatenate(crops), "labels": np.concatenate(labels)}


@cache
def photographed_cells(folder: Path) -> Shard:
    crops, labels = [], []
    for photo in labelled_photos(folder):
        wanted = _blank_labels(9)
        for fill, digits in (PRINTED, photo.givens), (HANDWRITTEN, photo.entries):
            for place, digit in digits.items():
                wanted[place][[FILL, DIGIT]] = fill, digit - 1
        for place in photo.noted:
            wanted[place][NOTES_KNOWN] = False
        crops.append(ink_crops(cell_crops(photo.picture, photo.mesh))[0])
        labels.append(wanted.reshape(81, -1))
    return {"pixels": np.concatenate(crops), "labels": np.concatenate(labels)}


class CloseUpSet:
    def __init__(self, photos: Path | None, shards: Iterable[Shard]) -> None:
        self.photos, self.shards = photos, list(shards)

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for shard in self.shards:
            crops, labels = shard["pixels"][::4], shard["labels"][::4]
            for start in range(0, len(crops), 100):
                yield close_up_input(crops[start : start + 100]), labels[start : start + 100].copy()

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        crops, labels = [], []
        for _ in range(count):
            shard, boldness = self.shards[rng.integers(len(self.shards))], 1
            if self.photos and rng.random() < PHOTO_SHARE:
                shard, boldness = photographed_cells(self.photos), 2  # there are few, so they are varied more
            index = rng.integers(len(shard["labels"]))
            crop, label = _nudged(shard["pixels"][index], shard["labels"][index], rng, boldness)
            crops.append(crop)
            labels.append(label)
        inputs = close_up_input(np.stack(crops))
        inputs[:, 0] *= rng.uniform(0.8, 1.2, (count, 1, 1)).astype(np.float32)
        return inputs, np.stack(labels)


def _nudged(crop: Picture, label: Floats, rng: np.random.Generator, boldness: float) -> tuple[Picture, Floats]:
    linear, shift = np.eye(2) + rng.normal(0, 0.03 * boldness, (2, 2)), rng.normal(0, 0.022 * boldness, 2)
    middle = np.full(2, (SIDE - 1) / 2)
    warp = np.column_stack([linear, middle - linear @ middle + shift * CLOSE_UP_PIXELS])
    label = label.copy()
    label[FIRST_NOTE:] = ((label[FIRST_NOTE:].reshape(9, 2) - 0.5) @ linear.T + 0.5 + shift).ravel()
    return cv2.warpAffine(crop, warp, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE), label
