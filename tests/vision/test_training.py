"""The training examples say what they show. PyTorch is not needed for that."""

import numpy as np
import pytest

from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import CHANNELS, CHOICES, FIRST_FLAG
from puzzlelens_vision.recognition.crops import CELL_PIXELS, MARK_SHAPE, usual_shapes, usual_sides
from puzzlelens_vision.recognition.marks import read_marks
from training import examples, fonts
from training.dataset import _turned
from training.sheet import UNKNOWN, Truth


@pytest.mark.parametrize("seed", range(12))
def test_a_cell_example_has_a_label_for_each_cell(seed):
    tile, labels, *_ = examples.cell_example(seed, fonts.bundled())
    assert tile.shape == (len(labels) * CELL_PIXELS,) * 2 + (3,)
    assert labels.shape[-1] == 2 + CHANNELS - FIRST_FLAG


def test_a_seed_gives_the_same_example_again():
    first, second = (examples.cell_example(5, fonts.bundled())[0] for _ in range(2))
    assert np.array_equal(first, second)


def test_the_shipped_network_agrees_with_most_mark_labels():
    agreed = []
    for seed in range(6):
        crops, texts = examples.mark_examples(10**6 + seed, fonts.bundled())
        assert crops.shape == (len(texts), *MARK_SHAPE)
        agreed += [
            sorted(str(next(iter(ranked), ""))) == sorted(text.strip("?"))
            for ranked, text in zip(read_marks(crops), texts, strict=True)
        ]
    assert np.mean(agreed) > 0.7


def test_the_shipped_network_agrees_with_most_total_labels():
    agreed = []
    for seed in range(8):
        crops, texts = examples.total_examples(10**6 + seed, fonts.bundled())
        readings = (max(ranked, key=ranked.get, default="") for ranked in read_marks(crops, "totals"))
        agreed += [str(reading) == text for reading, text in zip(readings, texts, strict=True) if text]
    assert np.mean(agreed) > 0.6


def test_the_shipped_network_agrees_with_most_shape_labels():
    agreed = []
    for seed in range(4):
        cells, shapes, _ = examples.shape_examples(10**6 + seed, fonts.bundled())
        usual = usual_shapes(cells, np.where(shapes[:, None] == [1, 2], 1, -1))
        logits = networks.run("shapes", np.stack([np.concatenate([cell, usual]) for cell in cells]))
        agreed += [*(logits[:, :, 0, 0].argmax(axis=1) == shapes)]
    assert np.mean(agreed) > 0.9


def test_the_shipped_network_agrees_with_most_outline_labels():
    agreed = []
    for seed in range(4):
        sides, outlined, is_heavy = examples.side_examples(10**6 + seed, fonts.bundled())
        usual = usual_sides(sides, np.where(outlined, 1, -1), is_heavy)[is_heavy.astype(int)]
        agreed += [*((networks.run("outlines", np.concatenate([sides, usual], axis=1)).ravel() > 0) == outlined)]
    assert np.mean(agreed) > 0.9


def test_labels_turn_with_the_picture():
    before, after = Truth(3), Truth(3)
    before.flag("head", (0, 2), toward=(1, 1))
    before.join("heavy", (0, 0), (0, 1))
    before.write((0, 2), 1, 7)
    after.flag("head", (0, 0), toward=(1, 1))
    after.join("heavy", (2, 0), (1, 0))
    _, labels = _turned(np.zeros((5, 5, 3)), np.dstack([before.fill, before.digit, before.flags]), 1)
    assert np.array_equal(labels[..., len(CHOICES) :], after.flags)
    assert labels[1, 1, : len(CHOICES)].tolist() == [1, UNKNOWN, 1]
