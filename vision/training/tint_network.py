"""The tint network, its examples and its recipe. It trains on the cell network's pages."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from torch import nn
from torch.nn import functional

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition.crops import TINT_PIXELS, tint_crops, tint_input
from training.dataset import Shard, draw_cells
from training.networks import Tensor, convolution
from training.rules import inner_edges
from training.train import Recipe

FAINTEST = 7  # levels, in any primary, from which two grounds differ
CHANGED_SHARE = 0.2  # of a batch; in real grids the share is about as large


def tint_network() -> Any:
    """A crop of the two cells along an edge to the log odds (count, 1, 1, 1) that their grounds differ."""
    return nn.Sequential(
        convolution(3, 16, 4, 2),
        convolution(16, 32, 3, 2),
        convolution(32, 48, 3, 2),
        nn.Sequential(nn.Conv2d(48, 64, (4, 3), bias=False), nn.BatchNorm2d(64), nn.ReLU(inplace=True)),
        nn.Conv2d(64, 1, 1),
    )


def tint_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    return {"tint": functional.binary_cross_entropy_with_logits(logits.flatten(), labels.float())}


class TintSet:
    def __init__(self, shards: Iterable[Shard]) -> None:
        crops, labels = zip(*(page for shard in shards for page in _pages(shard)), strict=True)
        self.crops, self.labels = np.concatenate(crops), np.concatenate(labels)
        self.changed, self.unchanged = np.flatnonzero(self.labels), np.flatnonzero(~self.labels)

    def as_read(self) -> Iterator[tuple[Floats, Picture]]:
        for seed in range(30):
            yield self.batch(np.random.default_rng(seed), 400)

    def batch(self, rng: np.random.Generator, count: int) -> tuple[Floats, Picture]:
        changed = round(CHANGED_SHARE * count)
        picks = np.concatenate([rng.choice(self.changed, changed), rng.choice(self.unchanged, count - changed)])
        crops = self.crops[picks][..., rng.permutation(3)]
        crops[::2], crops[::3] = crops[::2, :, ::-1], crops[::3, ::-1]
        return tint_input(crops), self.labels[picks]


def _pages(shard: Shard) -> Iterator[tuple[Picture, Picture]]:
    """Of each page, the crops of the edges whose answer is known, and whether the ground changes there."""
    sizes = shard["sides"] - 2
    ends = 3 * np.cumsum(sizes**2)[:-1]
    views, grounds = np.split(shard["colours"], ends * TINT_PIXELS**2), np.split(shard["tints"], ends)
    for size, view, ground in zip(sizes, views, grounds, strict=True):
        edges = np.array(list(inner_edges(size)))
        pairs = ground.reshape(size, size, 3)[edges[..., 0], edges[..., 1]]
        steps = np.ptp(pairs, axis=1).max(axis=1)
        # A third of the plain edges are enough.
        is_kept = (pairs.min(axis=(1, 2)) >= 0) & ((steps >= FAINTEST) | (steps + np.arange(len(steps)) % 3 == 0))
        yield tint_crops(view.reshape(size * TINT_PIXELS, -1, 3), edges[is_kept]), steps[is_kept] > 0


TINTS = Recipe(
    "tints",
    tint_network,
    tint_losses,
    draw_cells,
    TintSet,
    free_axes={"pixels": {0: "count"}},
    shards=32,
    steps=14_000,
    batch=192,
    rate=3e-3,
    pages="cells",
)
