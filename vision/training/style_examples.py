"""Examples for the style network: whole games, drawn or from labelled photos, as they reach us."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.crops import CELL_PIXELS
from puzzlelens_vision.recognition.styles import NO_DIGIT, style_inputs
from training import camera, fonts
from training.dataset import SHARD, Shard
from training.photos import labelled_photos
from training.sheet import UNKNOWN, DrawnSheet, spread
from training.style_games import SIZE, app_game, paper_game

DIGIT, IS_GIVEN = range(2)  # a cell's label
PHOTO_SHARE = 0.07  # of the grids in a batch
HELD_OUT_BATCH = 10
# Training begins on differences down to the invisible, and ends mostly on those that real apps show.
FIRST_ORDINARY = 14  # shard
ORDINARY_WEIGHT = 4  # against 1 for an earlier shard


def drawn_game(seed: int, foundry: fonts.Foundry) -> tuple[Picture, Picture]:
    """One grid at CELL_PIXELS a cell, and its labels (SIZE, SIZE, 2)."""
    rng = random.Random(f"styles {seed}")
    is_ordinary = seed >= FIRST_ORDINARY * SHARD
    in_app = rng.random() < (0.9 if is_ordinary else 0.7)
    sheet, game = app_game(rng, foundry, is_ordinary) if in_app else paper_game(rng, foundry)
    labels = np.full((SIZE, SIZE, 2), NO_DIGIT, np.int8)
    for place, digit in game.digits.items():
        labels[place] = digit, place in game.givens
    return _captured(sheet, rng, is_photo=rng.random() < (0.1 if in_app else 0.8)), labels


def _captured(sheet: DrawnSheet, rng: random.Random, is_photo: bool) -> Picture:
    cell_pixels = spread(rng, 17, 34) if rng.random() < 0.3 else spread(rng, 34, 60)
    if is_photo:
        shot = camera.frame(
            camera.Shot(sheet.pixels, (sheet.mesh,)), rng, cell_pixels / sheet.cell_pixels, rng.random()
        )
        picture, mesh = shot.picture, shot.meshes[0]
        picture = camera.expose(picture, rng, rng.triangular(0, 1, 0.4), cell_pixels * rng.triangular(0, 0.04, 0.005))
    else:
        side = round(len(sheet.pixels) * cell_pixels / sheet.cell_pixels)
        way = rng.choice([cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_LINEAR]) if cell_pixels > 30 else cv2.INTER_AREA
        picture = camera.pass_on(cv2.resize(sheet.pixels, (side, side), interpolation=way), rng)
        mesh = sheet.mesh.scaled(side / len(sheet.pixels))
    error = np.random.default_rng(rng.getrandbits(32)).normal(size=mesh.points.shape)
    return Mesh(mesh.points + error * cell_pixels * rng.choice([0.002, 0.008, 0.02])).sample(picture, CELL_PIXELS)


def draw_games(seeds: range) -> Shard:
    views, labels = zip(*(drawn_game(seed, fonts.installed()) for seed in seeds), strict=True)
    return {"pixels": np.stack(views), "labels": np.stack(labels)}


@cache
def photographed_games(folder: Path) -> Shard:
    views, labels = [], []
    for photo in labelled_photos(folder):
        views.append(photo.mesh.sample(photo.picture, CELL_PIXELS))
        labels.append(np.full((SIZE, SIZE, 2), NO_DIGIT, np.int8))
        for place, digit in (photo.givens | photo.entries).items():
            labels[-1][place] = digit, place in photo.givens
    return {"pixels": np.stack(views), "labels": np.stack(labels)}


class StyleSet:
    def __init__(self, photos: Path | None, shards: Iterable[Shard]) -> None:
        self.photos, self.shards = photos, list(shards)
        self.shards += self.shards[FIRST_ORDINARY - 1 :] * (ORDINARY_WEIGHT - 1)

    def as_read(self) -> Iterator[tuple[Floats, ...]]:
        for shard in self.shards:
            games = list(zip(shard["pixels"], shard["labels"], strict=True))
            for start in range(0, len(games), HELD_OUT_BATCH):
                yield _batch(games[start : start + HELD_OUT_BATCH])

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, ...]:
        side, games = rng.choice([SIZE] * 7 + [6, 6, 4]), list[tuple[Picture, Picture]]()
        while len(games) < count:
            is_photo = self.photos and rng.random() < PHOTO_SHARE
            shard = photographed_games(self.photos) if is_photo else self.shards[rng.integers(len(self.shards))]
            index = rng.integers(len(shard["labels"]))
            view, labels = _varied(shard["pixels"][index], shard["labels"][index], side, rng)
            if (labels[..., DIGIT] != NO_DIGIT).any():
                games.append((view, labels))
        return _batch(games)


def _varied(view: Picture, labels: Picture, side: int, rng: np.random.Generator) -> tuple[Picture, Picture]:
    """A part of the grid, earlier in the game, and in other colours."""
    top, left = rng.integers(SIZE - side + 1, size=2)
    view = view[top * CELL_PIXELS :, left * CELL_PIXELS :][: side * CELL_PIXELS, : side * CELL_PIXELS]
    labels = labels[top : top + side, left : left + side].copy()
    kept = rng.choice([1, 1, 1, 0.4, 0.15, 0.05, 0.02])
    labels[(labels[..., IS_GIVEN] == 0) & (rng.random((side, side)) > kept)] = NO_DIGIT
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.4 else np.arange(3)]
    saturation = rng.choice([1, 1, 1, 1, 1, rng.uniform(0.4, 1), rng.uniform(0.4, 1), 0])
    mixing = saturation * mixing + (1 - saturation) * np.array([0.299, 0.587, 0.114]) @ mixing
    gain = rng.choice([1, 1, rng.uniform(0.7, 1)])
    lift = rng.uniform(0, 255 * (1 - gain))
    if rng.random() < 0.1:
        gain, lift = -gain, 255 - lift
    return cv2.transform(view, np.column_stack([gain * mixing, np.full(3, lift)])), labels


def _batch(games: list[tuple[Picture, Picture]]) -> tuple[Floats, ...]:
    """The network's four inputs, and whether each cell has a given."""
    shapes, facts, groups = zip(*(style_inputs(view, labels[..., DIGIT]) for view, labels in games), strict=True)
    is_given = np.stack([labels[..., IS_GIVEN].ravel() for _, labels in games])
    cells = np.flatnonzero(is_given != NO_DIGIT)
    owners = np.zeros((is_given.size, len(cells)), np.float32)
    owners[cells, np.arange(len(cells))] = 1
    wanted = np.where(is_given == NO_DIGIT, UNKNOWN, is_given.astype(int)).astype(np.uint8)
    return np.concatenate(shapes), owners, np.stack(facts), np.stack(groups), wanted
