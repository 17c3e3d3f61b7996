"""The recipe: draw the examples, train with checkpoints, calibrate, and export."""

from __future__ import annotations

import copy
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from puzzlelens_vision.recognition.channels import SPANS
from training import networks
from training.dataset import CellSet, MarkSet, draw_shards
from training.networks import Tensor
from training.optimiser import Optimiser

CHECKPOINT_STEPS = 1000
WARM_UP_STEPS = 150
STEADY_SHARE = 0.45  # of the steps, before the rate falls in a straight line to nothing
AVERAGE_EVERY = 10  # steps
HELD_OUT = 0  # the shard that calibrates, and is never trained on
TEMPERATURES = (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0)


@dataclass(frozen=True)
class Recipe:
    name: str
    build: Callable[[], Any]
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]]
    examples: type[CellSet] | type[MarkSet]
    free_axes: dict[int, str]
    shards: int
    steps: int
    batch: int
    rate: float


RECIPES = {
    "cells": Recipe(
        "cells", networks.cell_network, networks.cell_losses, CellSet, {2: "height", 3: "width"}, 86, 25_000, 12, 3e-3
    ),
    "marks": Recipe("marks", networks.mark_network, networks.mark_losses, MarkSet, {0: "count"}, 40, 20_000, 48, 3e-3),
}


def train(recipe: Recipe, folder: Path) -> Path:
    """Train on one core, going on from the checkpoint in `folder` if there is one. Returns the ONNX file."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    draw_shards(folder, recipe.name, range(recipe.shards + 1))
    examples = recipe.examples(folder, range(HELD_OUT + 1, recipe.shards + 1))
    held_out = [tuple(map(torch.from_numpy, batch)) for batch in recipe.examples(folder, [HELD_OUT]).as_read()]
    checkpoint, weights = folder / f"{recipe.name}.pt", folder / f"{recipe.name}.onnx"
    if checkpoint.exists():
        done, network, average, optimiser = torch.load(checkpoint, weights_only=False)
    else:
        done, network = 0, recipe.build().to(memory_format=torch.channels_last)
        average, optimiser = copy.deepcopy(network), Optimiser(network)
    for step in range(done + 1, recipe.steps + 1):
        inputs, labels = map(torch.from_numpy, examples.batch(np.random.default_rng(step), recipe.batch))
        network.zero_grad()
        sum(recipe.losses(network(inputs.contiguous(memory_format=torch.channels_last)), labels).values()).backward()  # type: ignore[attr-defined]
        optimiser.step(recipe.rate * min(step / WARM_UP_STEPS, 1, (1 - step / recipe.steps) / (1 - STEADY_SHARE)))
        if step % AVERAGE_EVERY == 0:
            _follow(average, network, share=max(0.04, 50 / (step + 40)))
        if step % CHECKPOINT_STEPS == 0 or step == recipe.steps:
            torch.save((step, network, average, optimiser), unfinished := checkpoint.with_suffix(".part"))
            os.replace(unfinished, checkpoint)
            calibrated, report = _calibrated(average, recipe, held_out)
            networks.export(calibrated, inputs[:1], recipe.free_axes, weights)
            print(f"{recipe.name} {step}/{recipe.steps}: {report}", flush=True)
    return weights


def _follow(average: Any, network: Any, share: float) -> None:
    """A running average of the weights is steadier than the weights, so any checkpoint is fit to use."""
    for mean, now in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
        if mean.is_floating_point():
            mean.lerp_(now, share)


def _calibrated(network: Any, recipe: Recipe, held_out: list[tuple[Tensor, ...]]) -> tuple[Any, str]:
    """A copy whose every output is scaled by the temperature that fits held-out examples best, and the losses then."""
    network = copy.deepcopy(network).eval()
    with torch.no_grad():
        outputs = [(network(inputs), labels) for inputs, labels in held_out]
        totals: dict[float, Counter[str]] = {temperature: Counter() for temperature in TEMPERATURES}
        for temperature, total in totals.items():
            for logits, labels in outputs:
                total.update(
                    {
                        name: float(loss) / len(outputs)
                        for name, loss in recipe.losses(logits / temperature, labels).items()
                    }
                )
        report = []
        for name in totals[1.0]:
            loss, temperature = min((total[name], temperature) for temperature, total in totals.items())
            span = SPANS[name] if recipe.name == "cells" else slice(None)
            network[-1].weight[span] /= temperature
            network[-1].bias[span] /= temperature
            report.append(f"{name} {loss:.4f} (T {temperature})")
    return network, ", ".join(report)
