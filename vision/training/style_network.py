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
ALONE = 0.02  # the weight of a cell itself, among its likes
GIVEN_WEIGHT = 0.5  # against 1 for the pairs


class Comparison(nn.Module):  # type: ignore[misc]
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
        both = (
            self.keys_and_values(torch.cat([own, facts], 2))
            .reshape(cells.shape[0], -1, GROUPS, 2 * HEAD)
            .transpose(1, 2)
        )
        keys, values = both[..., :HEAD], both[..., HEAD:]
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
        self.comparisons = nn.ModuleList(Comparison() for _ in range(3))
        self.last = nn.Linear(WIDTH, SPANS["given"].stop)

    def forward(self, shapes: Tensor, owners: Tensor, facts: Tensor, groups: Tensor) -> Tensor:
        """Logits (grids, cells, outputs). `owners` (grids * cells, shapes) says in which cell each shape is."""
        cells = self.facts(facts) + (owners @ self.shapes(shapes)).reshape(facts.shape[0], -1, WIDTH) / 2
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for the distances
            for comparison in self.comparisons:
                cells = comparison(cells.float(), facts, groups)
            return self.last(cells)


def style_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    """Of each pair of digits, and of each digit, with every grid counting alike."""
    styles, counts = logits[..., SPANS["style"]], (labels != UNKNOWN).float()
    are_alike, pairs = labels[:, :, None] == labels[:, None], counts[:, :, None] * counts[:, None]
    pairs = pairs * (1 - torch.eye(labels.shape[1]))
    each = functional.binary_cross_entropy_with_logits(
        styles @ styles.transpose(1, 2), are_alike.float(), reduction="none"
    )
    given = functional.binary_cross_entropy_with_logits(
        logits[..., SPANS["given"].start], (labels == 1).float(), reduction="none"
    )
    digits = counts.sum(1)
    return {
        "style": ((each * pairs).sum((1, 2)) / digits**2).mean(),
        "given": GIVEN_WEIGHT * ((given * counts).sum(1) / digits).mean(),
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
        shards=17,
        steps=7000,
        batch=8,
        rate=3e-3,
        spans=SPANS,
    )
