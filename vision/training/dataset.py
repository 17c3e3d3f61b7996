"""Examples in bulk: drawn once into shards on disk, and dealt out as batches."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.channels import ALPHABET, FIRST_FLAG, FLAGS, SPANS
from puzzlelens_vision.recognition.crops import CELL_PIXELS, mark_input, tile_input
from training import examples, fonts
from training.sheet import UNKNOWN

SHARD = 500  # seeds
WINDOW = 6  # cells a side; a batch is made of windows, so that it can mix grids of every size
TURNED_SHARE = 0.2
LONGEST_MARK = 6


def draw_shards(folder: Path, network: str, shards: Iterable[int]) -> None:
    """Draw the shards that are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for shard in shards:
        if not (folder / f"{network}-{shard}-labels.npy").exists():
            _draw_shard(folder, network, shard)
            print(f"{network}: drew shard {shard}", flush=True)


def _draw_shard(folder: Path, network: str, shard: int) -> None:
    seeds, foundry = range(shard * SHARD, (shard + 1) * SHARD), fonts.installed()
    if network == "cells":
        tiles, truths = zip(*(examples.cell_example(seed, foundry) for seed in seeds), strict=True)
        np.save(folder / f"cells-{shard}-sides.npy", [len(truth) for truth in truths])
        pixels, labels = (np.concatenate([array.ravel() for array in arrays]) for arrays in (tiles, truths))
    else:
        crops, texts = zip(*(examples.mark_examples(seed, foundry) for seed in seeds), strict=True)
        pixels = np.concatenate(crops)
        labels = np.array(
            [[ALPHABET.index(sign) for sign in text.ljust(LONGEST_MARK)] for page in texts for text in page]
        )
    np.save(folder / f"{network}-{shard}-pixels.npy", pixels)
    # The labels come last and at once, so that they vouch for the shard.
    np.save(unfinished := folder / f"{network}-{shard}.npy", labels)
    os.replace(unfinished, folder / f"{network}-{shard}-labels.npy")


def _load(folder: Path, network: str, shard: int, part: str) -> Picture:
    return np.asarray(np.load(folder / f"{network}-{shard}-{part}.npy", mmap_mode="r"))


class CellSet:
    def __init__(self, folder: Path, shards: Iterable[int]) -> None:
        self.examples: list[tuple[Picture, Picture]] = []
        for shard in shards:
            pixels, labels, sides = (_load(folder, "cells", shard, part) for part in ("pixels", "labels", "sides"))
            ends = np.cumsum(sides**2)
            tiles = np.split(pixels, ends[:-1] * (pixels.size // ends[-1]))
            truths = np.split(labels, ends[:-1] * (labels.size // ends[-1]))
            for tile, truth, side in zip(tiles, truths, sides, strict=True):
                self.examples.append((tile.reshape(side * CELL_PIXELS, -1, 3), truth.reshape(side, side, -1)))

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        """Whole upright grids, as the reader sees them, in batches of one size."""
        for side in sorted({len(truth) for _, truth in self.examples}):
            tiles, labels = zip(
                *(_turned(tile, truth, 0) for tile, truth in self.examples if len(truth) == side), strict=True
            )
            for start in range(0, len(tiles) - 7, 8):
                yield tile_input(np.stack(tiles[start : start + 8])), np.stack(labels[start : start + 8])

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        tiles, labels = zip(*(self._window(rng) for _ in range(count)), strict=True)
        inputs = tile_input(np.stack(tiles))
        inputs *= rng.uniform(0.75, 1.25, (count, 1, 1, 1)).astype(np.float32)
        return inputs, np.stack(labels)

    def _window(self, rng: np.random.Generator) -> tuple[Picture, Picture]:
        while True:  # large grids have more windows
            tile, truth = self.examples[rng.integers(len(self.examples))]
            if rng.random() < len(truth) / 11:
                break
        if (short := WINDOW - len(truth)) > 0:
            tile = np.pad(tile, [(0, short * CELL_PIXELS)] * 2 + [(0, 0)], "edge")
            truth = np.pad(truth, [(0, short)] * 2 + [(0, 0)], constant_values=UNKNOWN)
        top, left = rng.integers(len(truth) - WINDOW + 1, size=2)
        tile = tile[top * CELL_PIXELS :, left * CELL_PIXELS :][: WINDOW * CELL_PIXELS, : WINDOW * CELL_PIXELS]
        if rng.random() < 0.25:
            tile = tile[..., rng.permutation(3)]
        quarters = int(rng.integers(1, 4)) if rng.random() < TURNED_SHARE else 0
        return _turned(tile, truth[top : top + WINDOW, left : left + WINDOW], quarters)


def _turned(tile: Picture, truth: Picture, quarters: int) -> tuple[Picture, Picture]:
    """The example turned anticlockwise, its labels with a plane for the turn. Only upright digits are to be read."""
    fill, digit, flags = np.split(np.rot90(truth, quarters).copy(), [1, 2], axis=-1)
    for name, width in FLAGS.items():
        span = np.s_[..., SPANS[name].start - FIRST_FLAG : SPANS[name].stop - FIRST_FLAG]
        flags[span] = np.roll(flags[span], quarters * width // 4, axis=-1)
    has_print = (digit != UNKNOWN) | (flags[..., SPANS["mark"].start - FIRST_FLAG, None] == 1)
    turn = np.where(has_print, quarters, UNKNOWN).astype(np.uint8)
    return np.rot90(tile, quarters), np.dstack([fill, np.full_like(digit, UNKNOWN) if quarters else digit, turn, flags])


class MarkSet:
    def __init__(self, folder: Path, shards: Iterable[int]) -> None:
        self.shards = [
            (_load(folder, "marks", shard, "pixels"), _load(folder, "marks", shard, "labels")) for shard in shards
        ]

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for crops, labels in self.shards:
            for start in range(0, len(crops) // 2, 100):
                yield mark_input(crops[start : start + 100]), labels[start : start + 100].copy()

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        crops, labels = [], []
        for _ in range(count):
            pixels, texts = self.shards[rng.integers(len(self.shards))]
            index = rng.integers(len(texts))
            nudge = np.array(
                [[rng.uniform(0.94, 1.06), 0, rng.uniform(-3, 3)], [0, rng.uniform(0.94, 1.06), rng.uniform(-2, 2)]]
            )
            crops.append(cv2.warpAffine(pixels[index], nudge, pixels.shape[:0:-1], borderMode=cv2.BORDER_REPLICATE))
            labels.append(texts[index])
        return mark_input(np.stack(crops)), np.stack(labels)
