"""Ranked readings of cage marks."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.sight import networks
from puzzlelens_vision.sight.channels import ALPHABET
from puzzlelens_vision.sight.crops import mark_input

BEAM = 14  # readings
NEGLIGIBLE = 2e-5  # of the best reading's probability


class Mark(NamedTuple):
    target: int | None  # None where there is only an operator
    op: str  # "" where there is only a number

    def __str__(self) -> str:
        return f"{'' if self.target is None else self.target}{self.op}"


Ranked = dict[Mark, float]  # probabilities


def read_marks(crops: Picture) -> list[Ranked]:
    logits = networks.run("marks", mark_input(crops))[:, :, 0].transpose(0, 2, 1)
    return [rank(spellings(steps).items()) for steps in np.exp(networks.log_softmax(logits))]


def rank(texts: Iterable[tuple[str, float]]) -> Ranked:
    """The texts that are marks, with the operator on either side. What is no mark keeps its share out of the total."""
    marks: Ranked = defaultdict(float)
    for text, probability in texts:
        if text and (parts := re.fullmatch(r"([-+*/]?)(0|[1-9]\d*|)([-+*/?]?)", text)) and not (parts[1] and parts[3]):
            marks[Mark(int(parts[2]) if parts[2] else None, (parts[1] or parts[3]).strip("?"))] += probability
    return dict(sorted(marks.items(), key=lambda item: -item[1]))


def spellings(steps: Floats) -> dict[str, float]:
    """The likeliest texts, by CTC prefix search over probabilities of shape (steps, ALPHABET)."""
    # For each text so far: the probability of having ended in a blank, and in its last sign.
    beam: dict[str, list[float]] = {"": [1.0, 0.0]}
    was_blank = True
    for step, is_blank in zip(steps.tolist(), (steps[:, 1:].max(axis=1) < NEGLIGIBLE).tolist(), strict=True):
        if is_blank and was_blank:
            continue
        was_blank = is_blank
        signs = [(sign, chance) for sign, chance in zip(ALPHABET[1:], step[1:], strict=True) if chance >= NEGLIGIBLE]
        grown: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (blank, signed) in beam.items():
            grown[text][0] += (blank + signed) * step[0]
            for sign, chance in signs:
                if text.endswith(sign):
                    grown[text][1] += signed * chance
                    grown[text + sign][1] += blank * chance
                else:
                    grown[text + sign][1] += (blank + signed) * chance
        best = sorted(grown.items(), key=lambda item: -sum(item[1]))[:BEAM]
        beam = {text: ends for text, ends in best if sum(ends) > NEGLIGIBLE * sum(best[0][1])}
    return {text: math.fsum(ends) for text, ends in beam.items()}
