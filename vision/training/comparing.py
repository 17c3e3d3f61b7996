"""The shape and outline networks. Each sees a crop beside the usual ones of its grid, which show the style of print."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from torch import nn
from torch.nn import functional

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition import channels
from puzzlelens_vision.recognition.crops import usual_shapes, usual_sides
from training import fonts
from training.dataset import Shard
from training.examples import shape_examples, side_examples
from training.networks import Residual, Tensor, convolution
from training.train import Recipe

LEVELS = 16  # to one unit of the input, which is stored in bytes
SIDES_KEPT = 48  # of a page
PARTS = ("crops", "usual", "which", "labels")  # of a page; `which` is the index in `usual` for each crop


def shape_network() -> Any:
    """A cell, with the grid's usual circle and square, to logits (count, SHAPE_CLASSES, 1, 1)."""
    return nn.Sequential(
        convolution(9, 32, 4, 2),
        convolution(32, 32, 3, 2),
        convolution(32, 48, 3, 2),
        Residual(convolution(48, 48)),
        convolution(48, 64, 3, 2),
        nn.Sequential(nn.Conv2d(64, 64, 3, bias=False), nn.BatchNorm2d(64), nn.ReLU(inplace=True)),
        nn.Conv2d(64, len(channels.SHAPE_CLASSES), 1),
    )


def outline_network() -> Any:
    """A cell's side, with the grid's usual side with an outline and without, to log odds (count, 1, 1, 1)."""
    return nn.Sequential(
        convolution(9, 32, 4, 2),
        convolution(32, 32, 3, (1, 2)),  # an outline's place across the side is what tells it from the grid's line
        convolution(32, 48, 3, 2),
        Residual(convolution(48, 48)),
        nn.AvgPool2d((1, 7)),
        nn.Sequential(nn.Conv2d(48, 96, (7, 1), bias=False), nn.BatchNorm2d(96), nn.ReLU(inplace=True)),
        Residual(convolution(96, 96, 1)),
        nn.Conv2d(96, 1, 1),
    )


def shape_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    return {"shape": functional.cross_entropy(logits[:, :, 0, 0], labels.long())}


def outline_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    return {"outline": functional.binary_cross_entropy_with_logits(logits.flatten(), labels.float())}


def draw_shapes(seeds: range) -> Shard:
    pages = []
    for seed in seeds:
        cells, shapes, has_digit = shape_examples(seed, fonts.with_odd_faces())
        # The cell network picks the clearest shapes. It is less sure of those under digits, and at times it errs.
        odds = np.where(shapes[:, None] == [1, 2], 7 - 3 * has_digit[:, None], -7)
        usual = usual_shapes(cells, np.random.default_rng(seed).normal(odds, 2.5))
        pages.append((_as_bytes(cells), _as_bytes(usual[None]), np.zeros_like(shapes), shapes))
    return _shard_of(pages)


def draw_sides(seeds: range) -> Shard:
    pages = []
    for seed in seeds:
        sides, outlined, is_heavy = side_examples(seed, fonts.installed())
        # The cell network picks the clearest sides. It may overlook most of a faint outline.
        rng = np.random.default_rng(seed)
        odds = rng.normal(np.where(outlined, rng.uniform(-2, 8), -6), 2.5)
        usual, kept = usual_sides(sides, odds, is_heavy), rng.permutation(len(sides))[:SIDES_KEPT]
        pages.append((_as_bytes(sides[kept]), _as_bytes(usual), is_heavy[kept].astype(int), outlined[kept]))
    return _shard_of(pages)


def _shard_of(pages: list[tuple[Picture, Picture, Picture, Picture]]) -> Shard:
    return dict(zip(PARTS, map(np.stack, zip(*pages, strict=True)), strict=True))


def _as_bytes(values: Floats) -> Picture:
    return np.asarray(np.rint(values * LEVELS).clip(-127, 127).astype(np.int8))


def _inputs(crops: Picture) -> Floats:
    return np.asarray(crops * np.float32(1 / LEVELS))


class ComparedSet:
    def __init__(self, shards: Iterable[Shard]) -> None:
        self.pages = [page for shard in shards for page in zip(*(shard[part] for part in PARTS), strict=True)]

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for crops, usual, which, labels in self.pages:
            yield _inputs(np.concatenate([crops, usual[which]], axis=1)), labels.copy()

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        chosen, answers = [], []
        for page in rng.integers(len(self.pages), size=count):
            crops, usual, which, labels = self.pages[page]
            index = rng.integers(len(crops))
            chosen.append(np.concatenate([crops[index], usual[which[index]]]))
            answers.append(labels[index])
        return _inputs(np.stack(chosen)), np.array(answers)


SHAPES = Recipe(
    "shapes",
    shape_network,
    shape_losses,
    draw_shapes,
    ComparedSet,
    free_axes={"pixels": {0: "count"}},
    shards=32,
    steps=12_000,
    batch=96,
    rate=3e-3,
    bits=8,
)
OUTLINES = replace(
    SHAPES, name="outlines", build=outline_network, losses=outline_losses, draw=draw_sides, shards=28, steps=14_000
)
