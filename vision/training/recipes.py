"""How each shipped network is made."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from puzzlelens_vision.recognition.channels import EDGE_SPANS, SPANS
from training import dataset, examples, networks
from training.closeup_network import close_up_recipe
from training.comparing import OUTLINES, SHAPES
from training.mining import mined
from training.style_network import style_recipe
from training.symbols.recipes import MARGINS, SYMBOLS
from training.tint_network import TINTS
from training.train import FIRST_WEIGHTS, Recipe

CELLS = Recipe(
    "cells",
    networks.cell_network,
    networks.cell_losses,
    dataset.draw_cells,
    dataset.CellSet,
    free_axes={"pixels": {2: "height", 3: "width"}},
    shards=48,
    steps=10_000,
    batch=24,
    rate=5e-4,
    spans=SPANS,
    settled=3,
    start=FIRST_WEIGHTS / "cells.onnx",
)
MARKS = Recipe(
    "marks",
    networks.mark_network,
    networks.mark_losses,
    partial(dataset.draw_marks, examples.mark_examples),
    dataset.MarkSet,
    free_axes={"pixels": {0: "count"}},
    shards=72,
    steps=28_000,
    batch=48,
    rate=8e-4,
    start=FIRST_WEIGHTS / "marks.onnx",
)
TOTALS = replace(
    MARKS,
    name="totals",
    build=networks.total_network,
    draw=partial(dataset.draw_marks, examples.total_examples),
    shards=72,
    steps=36_000,
    rate=1.3e-3,
    bits=8,
    start=FIRST_WEIGHTS / "totals.onnx",
)
EDGES = Recipe(
    "edges",
    networks.edge_network,
    networks.edge_losses,
    dataset.draw_edges,
    dataset.EdgeSet,
    free_axes={"pixels": {0: "count"}},
    shards=36,
    steps=22_000,
    batch=96,
    rate=1.2e-3,
    start=FIRST_WEIGHTS / "edges.onnx",
    spans=EDGE_SPANS,
)


def recipes(photos: Path | None = None) -> dict[str, Recipe]:
    """`photos` is a folder of labelled photos of games in progress, for the networks that read those."""
    of_games = (recipe(photos) for recipe in (close_up_recipe, style_recipe))
    every = (CELLS, mined(MARKS), mined(TOTALS), EDGES, SYMBOLS, MARGINS, *of_games, TINTS, SHAPES, OUTLINES)
    return {recipe.name: recipe for recipe in every}
