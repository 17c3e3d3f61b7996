"""The close-up network, its losses and its recipe."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from puzzlelens_vision.recognition.closeups import MARK_ROWS, SPANS, SPOTS
from training.closeup_examples import DIGIT, FILL, FIRST_NOTE, HAS_MARK, NOTES_KNOWN, CloseUpSet, draw_close_ups
from training.networks import Residual, Tensor, convolution
from training.sheet import UNKNOWN
from training.train import FIRST_WEIGHTS, Recipe

NOTES_WEIGHT = 0.4  # nine yes-or-nos, against 1 for a choice
PLACES_WEIGHT = 0.5  # of that
RARE_NOTE = -6.0  # log odds at each spot, to begin with


def close_up_network() -> Any:
    """A crop to logits for 7×7 spots. The last residual block sums up the whole cell and tells every spot."""
    network = nn.Sequential(
        convolution(3, 16, 4, 2),
        convolution(16, 32, 3, 2),
        Residual(convolution(32, 32)),
        convolution(32, 64, 3, 2),
        Residual(convolution(64, 64)),
        Residual(
            convolution(64, 88, 3, 2), convolution(88, 104, 3, 2), convolution(104, 104, 2), convolution(104, 64, 1)
        ),
        convolution(64, 96, 1),
        nn.Conv2d(96, SPANS["notes"].stop, 1),
    )
    nn.init.constant_(network[-1].bias[SPANS["notes"]], RARE_NOTE)
    return network


def close_up_losses(logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    losses = {
        name: functional.cross_entropy(
            logits[:, SPANS[name]].mean((2, 3)), labels[:, plane].long(), ignore_index=UNKNOWN, reduction="sum"
        )
        for name, plane in (("fill", FILL), ("digit", DIGIT))
    }
    is_mark = (labels[:, HAS_MARK, None] == 1) & (torch.arange(len(SPOTS)) < MARK_ROWS)
    spots = logits[:, SPANS["notes"]].masked_fill(is_mark[:, None, :, None], -30).flatten(2)
    places = labels[:, FIRST_NOTE:].reshape(-1, 9, 2)
    is_noted = ~places[..., 0].isnan()
    there = functional.binary_cross_entropy_with_logits(spots.logsumexp(2), is_noted.float(), reduction="none")
    # A note's place is shared among the four spots around it.
    middles = torch.from_numpy(SPOTS).float()
    near = (1 - (places.nan_to_num(9)[..., None] - middles).abs() / (middles[1] - middles[0])).clamp(min=0)
    shares = ((near[:, :, 1] * ~is_mark[:, None])[..., None] * near[:, :, 0, None]).flatten(2)
    where = (torch.xlogy(shares, shares) - shares * spots.log_softmax(2)).sum(2)
    losses["notes"] = NOTES_WEIGHT * ((there + PLACES_WEIGHT * where).sum(1) * labels[:, NOTES_KNOWN]).sum()
    return {name: loss / len(labels) for name, loss in losses.items()}


def close_up_recipe(photos: Path | None) -> Recipe:
    """`photos` is a folder of labelled photos of games in progress, to train on beside the drawn ones."""
    return Recipe(
        "closeups",
        close_up_network,
        close_up_losses,
        draw_close_ups,
        partial(CloseUpSet, photos),
        free_axes={"pixels": {0: "count"}},
        shards=14,
        steps=12_000,
        batch=64,
        rate=9e-4,
        spans=SPANS,
        start=FIRST_WEIGHTS / "closeups.onnx",
    )
