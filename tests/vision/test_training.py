"""The training examples say what they show. PyTorch is not needed for that."""

import numpy as np
import pytest

from puzzlelens_vision.recognition.channels import CHANNELS, CHOICES, FIRST_FLAG
from puzzlelens_vision.recognition.crops import CELL_PIXELS, MARK_SHAPE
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
