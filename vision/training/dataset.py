"""Examples in bulk: drawn once into shards on disk, and dealt out as batches."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.channels import ALPHABET, FIRST_FLAG, FLAGS, SIGNS, SPANS
from puzzlelens_vision.recognition.crops import CELL_PIXELS, MARK_SHAPE, edge_input, mark_input, tile_input
from training import examples, fonts
from training.sheet import UNKNOWN

SHARD = 500  # seeds
WINDOW = 6  # cells a side; a batch is made of windows, so that it can mix grids of every size
TURNED_SHARE = 0.2
LONGEST_MARK = 6

Shard = Mapping[str, Picture]  # the arrays that SHARD seeds give, by name; one of them is "labels"


class Examples(Protocol):
    def as_read(self) -> Iterator[tuple[Floats, ...]]:
        """Batches of inputs and then labels, unchanged, for calibrating."""

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, ...]:
        """A random batch, varied for training."""


def shard_in(folder: Path, name: str, number: int, draw: Callable[[range], Shard]) -> Shard:
    """The shard, mapped from disk. It is drawn first if it is not there yet."""
    home = folder / f"{name}-{number}"
    if not home.exists():
        (unfinished := home.with_suffix(".part")).mkdir(parents=True, exist_ok=True)
        for part, array in draw(range(number * SHARD, (number + 1) * SHARD)).items():
            np.save(unfinished / part, array)
        os.replace(unfinished, home)
    return {file.stem: np.asarray(np.load(file, mmap_mode="r")) for file in home.iterdir()}


def draw_cells(seeds: range) -> Shard:
    """The examples of the cell network and of the tint network, which are of the same pages."""
    pages = [examples.cell_example(seed, fonts.with_odd_faces()) for seed in seeds]
    parts = {name: [getattr(page, name).ravel() for page in pages] for name in examples.CellExample._fields}
    sides = np.array([len(page.labels) for page in pages])
    return {name: np.concatenate(arrays) for name, arrays in parts.items()} | {"sides": sides}


def draw_marks(example: Callable[[int, fonts.Foundry], tuple[Picture, list[str]]], seeds: range) -> Shard:
    crops, texts = zip(*(example(seed, fonts.with_odd_faces(hands=True)) for seed in seeds), strict=True)
    labels = [[ALPHABET.index(sign) for sign in text.ljust(LONGEST_MARK)] for page in texts for text in page]
    return {"pixels": np.concatenate(crops), "labels": np.array(labels)}


def draw_edges(seeds: range) -> Shard:
    crops, labels = zip(*(examples.edge_examples(seed, fonts.installed()) for seed in seeds), strict=True)
    return {"pixels": np.concatenate(crops), "labels": np.concatenate(labels)}


class CellSet:
    def __init__(self, shards: Iterable[Shard]) -> None:
        self.examples: list[tuple[Picture, Picture]] = []
        shares = []
        for shard in shards:
            pixels, labels, sides = shard["pixels"], shard["labels"], shard["sides"]
            ends = np.cumsum(sides**2)
            tiles = np.split(pixels, ends[:-1] * (pixels.size // ends[-1]))
            truths = np.split(labels, ends[:-1] * (labels.size // ends[-1]))
            for tile, truth, side in zip(tiles, truths, sides, strict=True):
                self.examples.append((tile.reshape(side * CELL_PIXELS, -1, 3), truth.reshape(side, side, -1)))
            shares.append(np.minimum(sides, 11))  # large grids have more windows
        self.chances = np.concatenate(shares) / np.concatenate(shares).sum()

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        """Whole upright grids, as the reader sees them, in batches of one size."""
        for side in sorted({len(truth) for _, truth in self.examples}):
            tiles, labels = zip(
                *(_turned(tile, truth, 0) for tile, truth in self.examples if len(truth) == side), strict=True
            )
            for start in range(0, len(tiles) - 7, 8):
                yield tile_input(np.stack(tiles[start : start + 8])), np.stack(labels[start : start + 8])

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        pages = [self.examples[index] for index in rng.choice(len(self.examples), count, p=self.chances)]
        tiles, labels = zip(*(_window(tile, truth, rng) for tile, truth in pages), strict=True)
        inputs = tile_input(np.stack(tiles))
        inputs *= rng.uniform(0.75, 1.25, (count, 1, 1, 1)).astype(np.float32)
        return inputs, np.stack(labels)


def _window(tile: Picture, truth: Picture, rng: np.random.Generator) -> tuple[Picture, Picture]:
    if (short := WINDOW - len(truth)) > 0:
        tile = np.pad(tile, [(0, short * CELL_PIXELS)] * 2 + [(0, 0)], "edge")
        truth = np.pad(truth, [(0, short)] * 2 + [(0, 0)], constant_values=UNKNOWN)
    top, left = rng.integers(len(truth) - WINDOW + 1, size=2)
    side = WINDOW * CELL_PIXELS
    # A pixel's shift keeps the network from learning a hard page by heart.
    y, x = np.clip(np.array([top, left]) * CELL_PIXELS + rng.choice([-1, 0, 0, 1], 2), 0, len(tile) - side)
    tile = tile[y : y + side, x : x + side]
    if rng.random() < 0.5:
        tile = tile[..., rng.permutation(3)]
    quarters = int(rng.integers(1, 4)) if rng.random() < TURNED_SHARE else 0
    return _turned(tile, truth[top : top + WINDOW, left : left + WINDOW], quarters)


def _turned(tile: Picture, truth: Picture, quarters: int) -> tuple[Picture, Picture]:
    """The example turned anticlockwise, its labels with a plane for the turn. Only upright digits are to be read."""
    fill, digit, flags = np.split(np.rot90(truth, quarters).copy(), [1, 2], axis=-1)
    for name, width in FLAGS.items():
        span = np.s_[..., SPANS[name].start - FIRST_FLAG : SPANS[name].stop - FIRST_FLAG]
        flags[span] = np.roll(flags[span], quarters * width // 4, axis=-1)
    if quarters % 2:
        falling, rising = (SPANS[name].start - FIRST_FLAG for name in ("falling", "rising"))
        flags[..., [falling, rising]] = flags[..., [rising, falling]]
    has_print = (digit != UNKNOWN) | (flags[..., SPANS["mark"].start - FIRST_FLAG, None] == 1)
    turn = np.where(has_print, quarters, UNKNOWN).astype(np.uint8)
    return np.rot90(tile, quarters), np.dstack([fill, np.full_like(digit, UNKNOWN) if quarters else digit, turn, flags])


class MarkSet:
    def __init__(self, shards: Iterable[Shard]) -> None:
        self.shards = [(shard["pixels"], shard["labels"]) for shard in shards]

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for crops, labels in self.shards:
            for start in range(0, len(crops), 100):
                yield mark_input(crops[start : start + 100]), labels[start : start + 100].copy()

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        crops, labels = [], []
        for _ in range(count):
            pixels, texts = self.shards[rng.integers(len(self.shards))]
            index = rng.integers(len(texts))
            nudge = np.array(
                [[rng.uniform(0.94, 1.06), 0, rng.uniform(-3, 3)], [0, rng.uniform(0.94, 1.06), rng.uniform(-2, 2)]]
            )
            crops.append(cv2.warpAffine(pixels[index], nudge, MARK_SHAPE[::-1], borderMode=cv2.BORDER_REPLICATE))
            labels.append(texts[index])
        return mark_input(np.stack(crops)), np.stack(labels)


class EdgeSet:
    def __init__(self, shards: Iterable[Shard]) -> None:
        self.shards = [(shard["pixels"], shard["labels"]) for shard in shards]

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for crops, labels in self.shards:
            for start in range(0, len(crops), 200):
                yield edge_input(crops[start : start + 200]), labels[start : start + 200].copy()

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        picks = [self.shards[index] for index in rng.integers(len(self.shards), size=count)]
        pairs = [(pixels[index], labels[index]) for pixels, labels in picks for index in [rng.integers(len(labels))]]
        crops, labels = map(np.stack, zip(*pairs, strict=True))
        # Half are mirrored along the edge, and half across it, which swaps the two cells.
        crops[::2] = crops[::2, :, ::-1]
        crops[: count // 2], labels[: count // 2] = crops[: count // 2, ::-1], labels[: count // 2, [0, 2, 1]]
        swapped = {"to first": "to second", "to second": "to first"}
        labels[: count // 2, 0] = np.array([SIGNS.index(swapped.get(sign, sign)) for sign in SIGNS])[
            labels[: count // 2, 0]
        ]
        return edge_input(crops[..., rng.permutation(3)]), labels
