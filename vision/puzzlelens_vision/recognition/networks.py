"""The shipped networks, run by OpenCV."""

from __future__ import annotations

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from puzzlelens_vision.arrays import Floats

WEIGHTS = Path(__file__).parent.parent / "weights"
BATCH = 16  # crops; more would not stay in the processor's cache

_running = threading.Lock()  # a network holds its input between two calls


def run(name: str, inputs: Floats) -> Floats:
    outputs = []
    with _running:
        network = _load(name)
        for batch in np.array_split(inputs, -(-len(inputs) // BATCH)):
            network.setInput(batch)
            outputs.append(np.array(network.forward()))
    return np.concatenate(outputs)


def run_whole(name: str, **inputs: Floats) -> Floats:
    """For a network with several inputs, which are not cut into batches."""
    with _running:
        network = _load(name)
        for key, values in inputs.items():
            network.setInput(values, key)
        return np.array(network.forward())


def load_common() -> None:
    """Load the networks that most pictures need. OpenCV packs the weights at the first run, so each reads a blank."""
    for name, colours in ("cells", 3), ("marks", 1):
        run(name, np.zeros((1, colours, 64, 64), np.float32))


@cache
def _load(name: str) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path that Python can.
    return cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS / f"{name}.onnx", np.uint8))


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
