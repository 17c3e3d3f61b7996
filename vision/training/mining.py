"""Hard example mining. A network learns little from easy examples, or from hopeless ones.

A crop is kept with a chance that grows with the starting network's loss on it, and then counts for those that were
dropped. Hopeless crops are told by their pixels alone. So neither choice changes what the probabilities mean.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import torch

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.crops import mark_input
from puzzlelens_vision.recognition.marks import spellings
from puzzlelens_vision.recognition.networks import BATCH, log_softmax
from training.dataset import Shard
from training.networks import Tensor
from training.train import Recipe

HARD = 0.3  # the loss from which every example is kept
MAX_WEIGHT = 12  # an easy example may become hard as the network changes
LEGIBLE = 0.6  # the chance of the best reading, under which fewer and fewer crops are kept
MIN_KEPT = 0.12  # of the hopeless ones, so that the network still knows when it cannot read


def _logits(network: cv2.dnn.Net, inputs: Floats) -> Floats:
    network.setInput(inputs)
    return np.array(network.forward())


def mined(recipe: Recipe) -> Recipe:
    """The recipe's losses must be for each example. Its labels gain a last column, the weight."""
    return replace(recipe, draw=partial(_hard_examples, recipe), losses=partial(_weighted_losses, recipe))


def _hard_examples(recipe: Recipe, seeds: range) -> Shard:
    shard, network = recipe.draw(seeds), cv2.dnn.readNetFromONNX(str(recipe.start))
    pixels, labels = shard["pixels"], shard["labels"]
    batches = np.array_split(pixels, len(pixels) // BATCH)
    logits = np.concatenate([_logits(network, mark_input(crops)) for crops in batches])
    losses = recipe.losses(torch.tensor(logits), torch.tensor(labels))["mark"].numpy()
    weights = np.rint(np.sqrt(HARD / losses.clip(HARD / MAX_WEIGHT**2, HARD))).astype(labels.dtype)
    best = np.array([max(spellings(steps).values()) for steps in np.exp(log_softmax(logits[:, :, 0].swapaxes(1, 2)))])
    chances = np.square(best / LEGIBLE).clip(MIN_KEPT, 1) / weights
    kept = np.random.default_rng(seeds.start).random(len(labels)) < chances
    return {"pixels": pixels[kept], "labels": np.column_stack([labels, weights])[kept]}


def _weighted_losses(recipe: Recipe, logits: Tensor, labels: Tensor) -> dict[str, Tensor]:
    shares = labels[:, -1] / labels[:, -1].sum()
    return {name: losses @ shares for name, losses in recipe.losses(logits, labels[:, :-1]).items()}
