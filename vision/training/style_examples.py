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
from training.dataset import Shard
from training.photos import labelled_photos
from training.sheet import UNKNOWN, DrawnSheet, spread
from training.style_boards import SIZE
from training.style_games import BY_HAND, ODD_TYPE, TYPESET, app_game, paper_game

DIGIT, IS_GIVEN, LETTERING = range(3)  # a cell's label
PHOTO_SHARE = 0.03  # of the grids in a batch
HELD_OUT_BATCH = 10


def drawn_game(seed: int, foundry: fonts.Foundry) -> tuple[Picture, Picture]:
    """One grid at CELL_PIXELS a cell, and its labels (SIZE, SIZE, 3)."""
    rng = random.Random(f"styles {seed}")
    in_app = rng.random() < 0.8
    sheet, game, letterings = (app_game if in_app else paper_game)(rng, foundry)
    labels = np.full((SIZE, SIZE, 3), NO_DIGIT, np.int8)
    for place, digit in game.digits.items():
        labels[place] = digit, place in game.givens, letterings[place]
    return _captured(sheet, rng, is_photo=rng.random() < (0.05 if in_app else 0.85)), labels


def _captured(sheet: DrawnSheet, rng: random.Random, is_photo: bool) -> Picture:
    cell_pixels = spread(rng, 20, 34) if rng.random() < 0.25 else spread(rng, 34, 60)
    if is_photo:
        shot = camera.frame(
            camera.Shot(sheet.pixels, (sheet.mesh,)), rng, cell_pixels / sheet.cell_pixels, rng.random()
        )
        picture, mesh = shot.picture, shot.meshes[0]
        if rng.random() < 0.4:
            picture = _unevenly_sharp(picture, cell_pixels, rng)
        picture = camera.expose(picture, rng, rng.triangular(0, 1, 0.3), cell_pixels * rng.triangular(0, 0.04, 0.005))
    else:
        side = round(len(sheet.pixels) * cell_pixels / sheet.cell_pixels)
        way = rng.choice([cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_LINEAR]) if cell_pixels > 30 else cv2.INTER_AREA
        picture = camera.pass_on(cv2.resize(sheet.pixels, (side, side), interpolation=way), rng)
        mesh = sheet.mesh.scaled(side / len(sheet.pixels))
    error = np.random.default_rng(rng.getrandbits(32)).normal(size=mesh.points.shape)
    return Mesh(mesh.points + error * cell_pixels * rng.choice([0.002, 0.005, 0.01, 0.022])).sample(
        picture, CELL_PIXELS
    )


def _unevenly_sharp(picture: Picture, cell_pixels: float, rng: random.Random) -> Picture:
    """Part of the page is out of focus, or lightly inked."""
    knots = np.array([[rng.choice([0, rng.random()]) for _ in range(3)] for _ in range(3)], np.float32)
    share = cv2.resize(knots, picture.shape[1::-1])
    soft = cv2.GaussianBlur(picture, (0, 0), cell_pixels * rng.uniform(0.01, 0.06))
    fading = rng.choice([0, rng.uniform(0, 0.6)])
    return cv2.blendLinear(cv2.addWeighted(soft, 1 - fading, soft, 0, fading * 240), picture, share, 1 - share)


def draw_games(seeds: range) -> Shard:
    views, labels = zip(*(drawn_game(seed, fonts.installed()) for seed in seeds), strict=True)
    return {"pixels": np.stack(views), "labels": np.stack(labels)}


@cache
def photographed_games(folder: Path) -> Shard:
    views, labels = [], []
    for photo in labelled_photos(folder):
        views.append(photo.mesh.sample(photo.picture, CELL_PIXELS))
        labels.append(np.full((SIZE, SIZE, 3), NO_DIGIT, np.int8))
        for place, digit in (photo.givens | photo.entries).items():
            labels[-1][place] = digit, place in photo.givens, TYPESET if place in photo.givens else BY_HAND
    return {"pixels": np.stack(views), "labels": np.stack(labels)}


class StyleSet:
    def __init__(self, photos: Path | None, shards: Iterable[Shard]) -> None:
        self.photos, self.shards = photos, list(shards)

    def as_read(self) -> Iterator[tuple[Floats, ...]]:
        for shard in self.shards:
            games = list(zip(shard["pixels"], shard["labels"], strict=True))
            for start in range(0, len(games), HELD_OUT_BATCH):
                yield _batch(games[start : start + HELD_OUT_BATCH], np.random.default_rng(start))

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, ...]:
        side, games = rng.choice([SIZE] * 8 + [6, 4]), list[tuple[Picture, Picture]]()
        while len(games) < count:
            is_photo = self.photos and rng.random() < PHOTO_SHARE
            shard = photographed_games(self.photos) if is_photo else self.shards[rng.integers(len(self.shards))]
            index = rng.integers(len(shard["labels"]))
            view, labels = _varied(shard["pixels"][index], shard["labels"][index], side, rng)
            if (labels[..., DIGIT] != NO_DIGIT).any():
                games.append((view, labels))
        return _batch(games, rng)


def _varied(view: Picture, labels: Picture, side: int, rng: np.random.Generator) -> tuple[Picture, Picture]:
    """A part of the grid, earlier in the game, and in other colours."""
    top, left = rng.choice(range(0, SIZE - side + 1, 3), size=2)
    view = view[top * CELL_PIXELS :, left * CELL_PIXELS :][: side * CELL_PIXELS, : side * CELL_PIXELS]
    labels = labels[top : top + side, left : left + side].copy()
    kept = rng.choice([1] * 7 + [0.4, 0.15, 0.05, 0])
    labels[(labels[..., IS_GIVEN] == 0) & (rng.random((side, side)) > kept)] = NO_DIGIT
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.2 else np.arange(3)]
    saturation = rng.choice([1] * 10 + [rng.uniform(0.5, 1)] * 3 + [0])
    mixing = saturation * mixing + (1 - saturation) * np.array([0.299, 0.587, 0.114]) @ mixing
    gain = rng.choice([1, 1, rng.uniform(0.7, 1)])
    lift = rng.uniform(0, 255 * (1 - gain))
    if rng.random() < 0.06:
        gain, lift = -gain, 255 - lift
    return cv2.transform(view, np.column_stack([gain * mixing, np.full(3, lift)])), labels


def _print_odds(labels: Picture, rng: np.random.Generator) -> Floats:
    """The log odds of print that the other networks might give each digit. Running them would double the training."""
    shape, letterings = labels.shape[:2], labels[..., LETTERING]
    is_poor, strays = rng.random() < 0.2, rng.choice([0, 0, 0.01, 0.04])
    typeset = rng.normal(11 - is_poor * rng.uniform(0, 6), 2 + is_poor * rng.uniform(0, 2), shape)
    # In an odd typeface, every copy of some digits looks handwritten.
    by_digit = np.where(rng.random(SIZE + 1) < rng.uniform(0, 0.8), rng.uniform(-8, 3, SIZE + 1), 10)
    odd = rng.normal(by_digit[labels[..., DIGIT]], 1.8)
    written = rng.normal(rng.uniform(-7, 0) if rng.random() < 0.15 else rng.uniform(-11, -7), 2.3, shape)
    odds = np.select([letterings == BY_HAND, (letterings == ODD_TYPE) | (rng.random() < 0.03)], [written, odd], typeset)
    return np.asarray(np.where(rng.random(shape) < strays, rng.uniform(-6, 6, shape), odds))


def _batch(games: list[tuple[Picture, Picture]], rng: np.random.Generator) -> tuple[Floats, ...]:
    """The network's four inputs, and whether each cell has a given."""
    inputs = (style_inputs(view, labels[..., DIGIT], _print_odds(labels, rng)) for view, labels in games)
    shapes, facts, groups = zip(*inputs, strict=True)
    is_given = np.stack([labels[..., IS_GIVEN].ravel() for _, labels in games])
    cells = np.flatnonzero(is_given != NO_DIGIT)
    owners = np.zeros((is_given.size, len(cells)), np.float32)
    owners[cells, np.arange(len(cells))] = 1
    wanted = np.where(is_given == NO_DIGIT, UNKNOWN, is_given.astype(int)).astype(np.uint8)
    return np.concatenate(shapes), owners, np.stack(facts), np.stack(groups), wanted
