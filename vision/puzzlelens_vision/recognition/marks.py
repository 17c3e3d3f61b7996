"""Ranked readings of cage marks and killer totals."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import ALPHABET
from puzzlelens_vision.recognition.crops import mark_height, mark_input, shrunk_marks

TALL = 0.26  # cells
BEAM = 14  # readings
NEGLIGIBLE = 1e-4  # of the best reading's probability


class Mark(NamedTuple):
    target: int | None  # None where there is only an operator
    op: str  # "" where there is only a number

    def __str__(self) -> str:
        return f"{'' if self.target is None else self.target}{self.op}"


Ranked = dict[Mark, float]  # probabilities


def read_marks(crops: Picture, network: str = "marks") -> list[Ranked]:
    """Readings of one grid's marks. Tall ones outgrow what the network sees at once, and are tried smaller too."""
    as_printed = _read(network, crops)
    if mark_height(crops) <= TALL:
        return as_printed
    tries = as_printed, _read(network, shrunk_marks(crops))
    # The size at which the whole grid is more legible counts for more.
    legibility = [sum(max(ranked.values(), default=0) for ranked in readings) for readings in tries]
    shares = np.exp(networks.log_softmax(np.array(legibility))).tolist()
    return [
        rank(
            (str(mark), share * chance)
            for ranked, share in zip(both, shares, strict=True)
            for mark, chance in ranked.items()
        )
        for both in zip(*tries, strict=True)
    ]


def read_totals(crops: Picture) -> list[dict[int, float]]:
    """The probabilities of a killer total in each crop. What they leave is the chance that there is none."""
    readings = read_marks(crops, "totals")
    return [
        {mark.target: chance for mark, chance in ranked.items() if mark.target and not mark.op} for ranked in readings
    ]


def _read(network: str, crops: Picture) -> list[Ranked]:
    logits = networks.run(network, mark_input(crops))[:, :, 0].transpose(0, 2, 1)
    return [rank(spellings(steps).items()) for steps in np.exp(networks.log_softmax(logits))]


def rank(texts: Iterable[tuple[str, float]]) -> Ranked:
    """The texts that are marks, with the operator on either side. What is no mark keeps its share out of the total."""
    marks: Ranked = defaultdict(float)
    for text, probability in texts:
        # Some programs print a difference with its sign, as in -2−.
        text = text.removeprefix("-") if text.endswith("-") and len(text) > 1 else text
        if text and (parts := re.fullmatch(r"([-+*/]?)(0|[1-9]\d*|)([-+*/?]?)", text)) and not (parts[1] and parts[3]):
            marks[Mark(int(parts[2]) if parts[2] else None, (parts[1] or parts[3]).strip("?"))] += probability
    return dict(sorted(marks.items(), key=lambda item: -item[1]))


def spellings(steps: Floats) -> dict[str, float]:
    """The likeliest texts, by CTC prefix search over probabilities of shape (steps, ALPHABET)."""
    # For each text so far, likeliest first: its probability, and the part of that which ends in its last sign.
    beam = [(1.0, "", 0.0)]
    is_news = steps[:, 1:].max(axis=1) >= NEGLIGIBLE
    is_news[1:] |= is_news[:-1].copy()  # a run of blanks does what one does
    for blank, *chances in steps[is_news].tolist():
        signs = sorted(zip(chances, ALPHABET[1:], strict=True), reverse=True)
        least = NEGLIGIBLE * beam[0][0]
        grown: dict[str, float] = defaultdict(float)
        for total, text, signed in beam:
            for chance, sign in signs:
                if total * chance < least:
                    break
                held = signed if text.endswith(sign) else 0  # a sign held over two steps is one sign
                if held:
                    grown[text] += held * chance
                grown[text + sign] += (total - held) * chance
        totals = {text: total * blank for total, text, _ in beam}
        ends = [(totals.pop(text, 0) + signed, text, signed) for text, signed in grown.items()]
        beam = sorted([*ends, *((total, text, 0.0) for text, total in totals.items())], reverse=True)[:BEAM]
    return {text: total for total, text, _ in beam if total > NEGLIGIBLE * beam[0][0]}
