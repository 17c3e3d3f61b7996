"""Training one network: draw the examples, train with checkpoints, calibrate, and export."""

from __future__ import annotations

import copy
import math
import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from puzzlelens_vision.arrays import Floats
from training import networks
from training.dataset import Examples, Shard, shard_in
from training.networks import Tensor
from training.optimiser import HAS_BFLOAT16, Optimiser

CHECKPOINT_STEPS = 1000
WARM_UP_STEPS = 150
STEADY_SHARE = 0.45  # of the steps, before the rate falls in a straight line to nothing
DRAWN_BY = 0.3  # of the steps, when the last shard is drawn
SETTLED_BY = 2000  # steps
AVERAGE_EVERY = 10  # steps
HELD_OUT = 0  # the shard that calibrates, and is never trained on
FIRST_WEIGHTS = Path("build/training/first")  # `make weights` takes these from the history
TEMPERATURES = (0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0)

Batch = tuple[tuple[Tensor, ...], Tensor]  # inputs and labels


@dataclass(frozen=True)
class Recipe:
    name: str
    build: Callable[[], Any]  # a module whose last layer gives the logits
    losses: Callable[[Tensor, Tensor], dict[str, Tensor]]
    draw: Callable[[range], Shard]
    examples: Callable[[list[Shard]], Examples]
    free_axes: Mapping[str, dict[int, str]]  # of each input, by its name
    shards: int
    steps: int
    batch: int
    rate: float
    spans: Mapping[str, slice] = field(default_factory=dict)  # the outputs behind each loss, where they are not all
    start: Path | None = None  # an exported network to begin from, in place of random weights
    pages: str = ""  # the name of another network, whose shards it shares
    bits: int = 16  # for each weight in the exported file
    settled: int = 0  # first layers that stop learning after SETTLED_BY steps; they cost most, and soon stop improving


def train(recipe: Recipe, folder: Path) -> Path:
    """Train on one core, going on from the checkpoint in `folder` if there is one. Returns the ONNX file."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)

    def shards(first: int, last: int) -> Examples:
        return recipe.examples(
            [shard_in(folder, recipe.pages or recipe.name, number, recipe.draw) for number in range(first, last + 1)]
        )

    held_out = [_tensors(batch) for batch in shards(HELD_OUT, HELD_OUT).as_read()]
    checkpoint, weights = folder / f"{recipe.name}.pt", folder / f"{recipe.name}.onnx"
    if checkpoint.exists():
        done, network, average, optimiser = torch.load(checkpoint, weights_only=False)
    else:
        done, network = 0, recipe.build().to(memory_format=torch.channels_last)
        if recipe.start:
            networks.load(network, recipe.start, held_out[-1][0][0])
        average, optimiser = copy.deepcopy(network), Optimiser(network)
    for first in range(done + 1, recipe.steps + 1, CHECKPOINT_STEPS):
        last = min(first + CHECKPOINT_STEPS - 1, recipe.steps)
        # Examples are drawn as they are needed, so the first checkpoint does not wait for all of them.
        examples = shards(HELD_OUT + 1, math.ceil(recipe.shards * min(1, last / recipe.steps / DRAWN_BY)))
        network.train()
        if recipe.settled and first > SETTLED_BY:
            network[: recipe.settled].eval().requires_grad_(False)
        for step in range(first, last + 1):
            (pixels, *others), labels = _tensors(examples.batch(np.random.default_rng(step), recipe.batch))
            network.zero_grad()
            with torch.autocast("cpu", enabled=HAS_BFLOAT16):
                logits = network(pixels.contiguous(memory_format=torch.channels_last), *others)
            losses = recipe.losses(logits.float(), labels)
            torch.stack(list(losses.values())).sum().backward()
            optimiser.step(recipe.rate * min(step / WARM_UP_STEPS, 1, (1 - step / recipe.steps) / (1 - STEADY_SHARE)))
            if step % AVERAGE_EVERY == 0:
                _follow(average, network, share=max(0.04, 50 / (step + 40)))
        torch.save((last, network, average, optimiser), unfinished := checkpoint.with_suffix(".part"))
        os.replace(unfinished, checkpoint)
        calibrated, report = _calibrated(average, recipe, held_out)
        example = _tensors(examples.batch(np.random.default_rng(0), 1))[0]
        networks.export(calibrated, example, recipe.free_axes, weights, recipe.bits)
        print(f"{recipe.name} {last}/{recipe.steps}: {report}", flush=True)
    return weights


def _tensors(batch: tuple[Floats, ...]) -> Batch:
    *inputs, labels = map(torch.from_numpy, batch)
    return tuple(inputs), labels


def _follow(average: Any, network: Any, share: float) -> None:
    """A running average of the weights is steadier than the weights, so any checkpoint is fit to use."""
    for mean, now in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
        if mean.is_floating_point():
            mean.lerp_(now, share)


def _calibrated(network: Any, recipe: Recipe, held_out: list[Batch]) -> tuple[Any, str]:
    """A copy whose every output is scaled by the temperature that fits held-out examples best, and the losses then."""
    network = copy.deepcopy(network).eval()
    with torch.no_grad():
        outputs = [(network(*inputs), labels) for inputs, labels in held_out]
        totals: dict[float, Counter[str]] = {temperature: Counter() for temperature in TEMPERATURES}
        for temperature, total in totals.items():
            for logits, labels in outputs:
                total.update(
                    {
                        name: float(loss) / len(outputs)
                        for name, loss in recipe.losses(logits / temperature, labels).items()
                    }
                )
        report, last = [], list(network.children())[-1]
        for name in totals[1.0]:
            loss, temperature = min((total[name], temperature) for temperature, total in totals.items())
            span = recipe.spans.get(name, slice(None))
            last.weight[span] /= temperature
            last.bias[span] /= temperature
            report.append(f"{name} {loss:.4f} (T {temperature})")
    return network, ", ".join(report)
