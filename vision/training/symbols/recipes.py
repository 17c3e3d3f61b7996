"""The networks that read symbols and margins, their losses and their recipes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import cv2
import numpy as np
from torch import nn
from torch.nn import functional

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition import margins, symbols
from puzzlelens_vision.recognition.symbols import SIDE, ink_input
from training import fonts
from training.dataset import Shard
from training.networks import Residual, Tensor, convolution
from training.sheet import UNKNOWN
from training.symbols.cells import cell_examples
from training.symbols.futoshiki import gap_examples
from training.symbols.outside import margin_examples, number_examples
from training.train import FIRST_WEIGHTS, Recipe

Scrap = Callable[[int, fonts.Foundry], tuple[Picture, Floats]]
OFFSET_WEIGHT = 2
INVERTED_SHARE = 0.03  # now and then a crop's ink is taken for its paper


def _network(widths: Sequence[int], outputs: int) -> Any:
    """A crop to logits (count, outputs, 1, 1)."""
    first, second, third, fourth, last = widths
    return nn.Sequential(
        convolution(1, first, 4, 2),
        convolution(first, second, 3, 2),
        Residual(convolution(second, second)),
        convolution(second, third, 3, 2),
        Residual(convolution(third, third)),
        convolution(third, fourth, 3, 2),
        nn.Sequential(nn.Conv2d(fourth, last, 3, bias=False), nn.BatchNorm2d(last), nn.ReLU(inplace=True)),
        nn.Conv2d(last, outputs, 1),
    )


def _choice_losses(spans: dict[str, slice], logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    return {
        name: functional.cross_entropy(logits[:, span, 0, 0], label.long(), ignore_index=UNKNOWN, reduction="sum")
        / len(labels)
        for (name, span), label in zip(spans.items(), labels.T, strict=False)
    }


def margin_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    losses = _choice_losses({name: margins.SPANS[name] for name in ("margin", "gap")}, logits, labels)
    is_number = ~labels[:, 2].isnan()
    offsets = logits[is_number, margins.SPANS["offset"], 0, 0]
    misses = functional.smooth_l1_loss(offsets, labels[is_number, 2:], beta=0.1, reduction="sum")
    return losses | {"offset": OFFSET_WEIGHT * misses / len(labels)}


def _draw(scraps: Sequence[Scrap], seeds: range) -> Shard:
    crops, labels = zip(*(scraps[seed % len(scraps)](seed, fonts.installed()) for seed in seeds), strict=True)
    return {"pixels": np.concatenate(crops), "labels": np.concatenate(labels)}


class CropSet:
    """`vary` changes a batch's crops and labels in place."""

    def __init__(self, vary: Callable[[np.random.Generator, Picture, Floats], None], shards: Iterable[Shard]) -> None:
        self.vary = vary
        self.crops, self.labels = map(np.concatenate, zip(*((s["pixels"], s["labels"]) for s in shards), strict=True))

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for start in range(0, len(self.crops) // 2, 200):
            yield ink_input(self.crops[start : start + 200]), self.labels[start : start + 200]

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        picks = rng.integers(len(self.crops), size=count)
        crops, labels = self.crops[picks], self.labels[picks]
        self.vary(rng, crops, labels)
        gains = rng.uniform(0.85, 1.15, count) * np.where(rng.random(count) < INVERTED_SHARE, -1, 1)
        return ink_input(crops) * gains.astype(np.float32)[:, None, None, None], labels


def _nudge(rng: np.random.Generator, crops: Picture, _labels: Floats) -> None:
    """Stretch, slant and move half of the crops. The rest stay sharp, as clean print is."""
    for crop in crops[::2]:
        linear = np.eye(2) + rng.normal(0, [[0.05, 0.04], [0.02, 0.05]])
        shift = (np.eye(2) - linear).sum(axis=1) * SIDE / 2 + rng.normal(0, 1.2, 2)
        crop[:] = cv2.warpAffine(crop, np.c_[linear, shift], (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE)


def _mirror(_rng: np.random.Generator, crops: Picture, labels: Floats) -> None:
    """Swap left and right in half of the crops, and top and bottom in half of the gaps."""
    half = len(crops) // 2
    crops[:half] = crops[:half, :, ::-1]
    for plane, names, pair in ((0, margins.MARGINS, ("left", "right")), (1, margins.GAPS, ("<", ">"))):
        one, other = map(names.index, pair)
        classes = labels[:half, plane]
        labels[:half, plane] = np.where(np.isin(classes, (one, other)), one + other - classes, classes)
    labels[:half, 2] *= -1
    gaps = np.flatnonzero(labels[:, 0] == UNKNOWN)[::2]
    crops[gaps] = crops[gaps, ::-1]


SYMBOLS = Recipe(
    "symbols",
    partial(_network, (16, 32, 64, 96, 160), symbols.SPANS["hundreds"].stop),
    partial(_choice_losses, symbols.SPANS),
    partial(_draw, [cell_examples] * 3 + [number_examples]),
    partial(CropSet, _nudge),
    free_axes={"pixels": {0: "count"}},
    shards=14,
    steps=6000,
    batch=128,
    rate=5e-3,
    spans=symbols.SPANS,
)
MARGINS = Recipe(
    "margins",
    partial(_network, (16, 16, 32, 48, 96), margins.SPANS["offset"].stop),
    margin_losses,
    partial(_draw, [margin_examples] * 3 + [gap_examples] * 2),
    partial(CropSet, _mirror),
    free_axes={"pixels": {0: "count"}},
    shards=12,
    steps=11_000,
    batch=96,
    rate=4e-3,
    spans=margins.SPANS,
    start=FIRST_WEIGHTS / "margins.onnx",
)
