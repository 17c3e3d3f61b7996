"""The style network, its losses and its recipe."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional

from puzzlelens_vision.recognition.styles import FACTS, GROUPS, SPANS
from training.networks import Tensor, convolution
from training.sheet import UNKNOWN
from training.style_examples import StyleSet, draw_games
from training.train import Recipe

WIDTH = 64  # features of a cell
HEAD = 8  # features that are compared within each group
GAIN = 1.5  # on the outputs, which must reach far
ALONE = 0.02  # the weight of a cell itself, among its likes
DIGIT_WEIGHT = 0.25  # of each digit's loss, against 1 for the verdict on the whole grid
HOPELESS = 1.5  # a grid's loss, past which it counts for less and less; some differences are lost to blur or glare


class GroupComparison(nn.Module):  # type: ignore[misc]
    """Tells each cell how many cells of each of its groups are like it, and how it differs from those."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.keys_and_values = nn.Linear(WIDTH + FACTS, 2 * GROUPS * HEAD)
        self.update = nn.Sequential(
            nn.Linear(WIDTH + GROUPS * (HEAD + 1), 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, cells: Tensor, facts: Tensor, groups: Tensor) -> Tensor:
        own = self.norm(cells)
        both = self.keys_and_values(torch.cat([own, facts], 2)).float()
        keys, values = both.reshape(cells.shape[0], -1, GROUPS, 2 * HEAD).transpose(1, 2).split(HEAD, 3)
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for the distances
            squares = (keys * keys).sum(3, keepdim=True) / 2
            ones = squares * 0 + 1
            # One product gives minus half of each squared distance, and another both the sums and their weights.
            nearness = torch.cat([keys, -squares, ones], 3) @ torch.cat([keys, ones, -squares], 3).transpose(2, 3)
            sums = (groups * nearness.exp()) @ torch.cat([values, ones], 3)
        likes = sums[..., HEAD:]
        differences = (sums[..., :HEAD] - likes * values) / (likes + ALONE)
        news = torch.cat([differences, (likes + ALONE).log() / 2], 3).transpose(1, 2).flatten(2)
        return cells + self.update(torch.cat([own, news], 2))


class StyleNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.Sequential(
            convolution(3, 32, 6, 4),
            convolution(32, 48, 3, 2),
            convolution(48, 48, 1),
            nn.Flatten(),
            nn.Linear(48 * 16, WIDTH),
        )
        self.facts = nn.Sequential(nn.Linear(FACTS, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))
        self.comparisons = nn.ModuleList(GroupComparison() for _ in range(3))
        self.norm = nn.LayerNorm(WIDTH)
        self.last = nn.Linear(WIDTH, SPANS["mixed"].stop)

    def forward(self, shapes: Tensor, owners: Tensor, facts: Tensor, groups: Tensor) -> Tensor:
        """Logits (grids, cells, outputs). `owners` (grids * cells, shapes) says in which cell each shape is."""
        cells = self.facts(facts) + (owners @ self.shapes(shapes)).reshape(facts.shape[0], -1, WIDTH) / 2
        for comparison in self.comparisons:
            cells = comparison(cells.float(), facts, groups)
        return self.last(self.norm(cells)) * GAIN


def style_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    """The loss a grid, for each field of `Styles`."""
    styles, given, mixed = (logits[..., span] for span in SPANS.values())
    has_digit, is_given = labels != UNKNOWN, labels == 1
    digits, pairs = has_digit.sum(1), has_digit[:, :, None] & has_digit[:, None] & ~torch.eye(labels.shape[1]).bool()

    def surprise(odds: Tensor, truth: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(odds, truth.float(), reduction="none")

    by_pair = surprise(styles @ styles.transpose(1, 2), labels[:, :, None] == labels[:, None])
    style = DIGIT_WEIGHT * (by_pair * pairs).sum((1, 2)) / digits
    is_mixed = is_given.any(1) & (labels == 0).any(1)
    return {
        "style": HOPELESS * (style / HOPELESS).log1p().mean(),
        "given": ((surprise(given[..., 0], is_given) * has_digit).sum(1) / digits).mean(),
        "mixed": surprise(mixed[..., 0].masked_fill(~has_digit, -100).logsumexp(1), is_mixed).mean(),
    }


def style_recipe(photos: Path | None) -> Recipe:
    """`photos` is a folder of labelled photos of games in progress, to train on beside the drawn ones."""
    return Recipe(
        "styles",
        StyleNetwork,
        style_losses,
        draw_games,
        partial(StyleSet, photos),
        free_axes={
            "shapes": {0: "digits"},
            "owners": {0: "cells", 1: "digits"},
            "facts": {1: "cells"},
            "groups": {2: "cells", 3: "cells"},
        },
        shards=40,
        steps=21_000,
        batch=10,
        rate=3e-3,
        spans=SPANS,
    )
