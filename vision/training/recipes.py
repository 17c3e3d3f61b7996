"""How each shipped network is made."""

from __future__ import annotations

from functools import partial

from puzzlelens_vision.recognition.channels import SPANS
from training import dataset, examples, networks
from training.train import Recipe

CELLS = Recipe(
    "cells",
    networks.cell_network,
    networks.cell_losses,
    dataset.draw_cells,
    dataset.CellSet,
    free_axes={2: "height", 3: "width"},
    shards=86,
    steps=25_000,
    batch=12,
    rate=3e-3,
    spans=SPANS,
)
MARKS = Recipe(
    "marks",
    networks.mark_network,
    networks.mark_losses,
    partial(dataset.draw_marks, examples.mark_examples),
    dataset.MarkSet,
    free_axes={0: "count"},
    shards=40,
    steps=20_000,
    batch=48,
    rate=3e-3,
)
RECIPES = {recipe.name: recipe for recipe in (CELLS, MARKS)}
