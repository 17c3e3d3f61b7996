"""Ranked readings of cage marks and killer totals."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.recognition import networks
from puzzlelens_vision.recognition.channels import ALPHABET
from puzzlelens_vision.recognition.crops import enlarged_marks, mark_input, shrunk_marks

Network = Literal["marks", "totals"]

ONE_LOOK_ENOUGH = 0.97  # the mean probability of a grid's best readings
MAY_BE_A_MARK = 0.02  # the probability of any reading in a crop
ENLARGED = {"marks": (1.3, 12), "totals": (1.7, 8)}  # so many times, about a point so many pixels from the corner
BY_LEGIBILITY = 12  # log odds for a look at which all marks are clear, against one at which none is
ALL_LOOKS = 1.1  # their weight together. They see the same ink, so it is little over 1.
BEAM = 14  # readings
NEGLIGIBLE = 1e-4  # of the best reading's probability


class Mark(NamedTuple):
    target: int | None  # None where there is only an operator
    op: str  # "" where there is only a number

    def __str__(self) -> str:
        return f"{'' if self.target is None else self.target}{self.op}"


Ranked = dict[Mark, float]  # probabilities


def read_marks(crops: Picture, network: Network = "marks", is_low: bool = False) -> list[Ranked]:
    """Readings of one grid's marks. What they leave is the chance of none. `is_low` crops are of the cells' bottom.

    The dots of a small ÷ are finer than the network sees, and a tall total runs into its outline. So unclear marks are
    read at three sizes, and the size at which the whole grid is most legible counts most.
    """
    steps = _steps(network, crops)
    readings = _ranked(steps)
    inked = [index for index, ranked in enumerate(readings) if sum(ranked.values()) > MAY_BE_A_MARK]
    count = sum(sum(readings[index].values()) for index in inked)
    if sum(_chance_of_best(readings[index]) for index in inked) >= ONE_LOOK_ENOUGH * count:
        return readings
    left, right = (half.sum() for half in np.array_split(steps[..., 1:], 2, axis=1))
    resized = enlarged_marks(crops[inked], (is_low, right > 2 * left), *ENLARGED[network]), shrunk_marks(crops[inked])
    looks = [[readings[index] for index in inked], *(_ranked(_steps(network, each)) for each in resized)]
    chances = np.array([[*map(_chance_of_best, look)] for look in looks])
    shares = np.exp(networks.log_softmax(BY_LEGIBILITY * chances.sum(axis=1) / max(count, chances.max(axis=0).sum())))
    for index, *each in zip(inked, *looks, strict=True):
        readings[index] = _pooled(each, shares)
    return readings


def _chance_of_best(ranked: Ranked) -> float:
    return max(ranked.values(), default=0)


def _pooled(looks: Sequence[Ranked], shares: Floats) -> Ranked:
    marks = [*dict.fromkeys(mark for look in looks for mark in look)]
    chances = np.array([[*(look.get(mark, 0) for mark in marks), 1 - sum(look.values())] for look in looks])
    *pooled, _no_mark = np.exp(networks.log_softmax(ALL_LOOKS * shares @ np.log(chances.clip(NEGLIGIBLE)))).tolist()
    return dict(sorted(zip(marks, pooled, strict=True), key=lambda item: -item[1])[:BEAM])


def _steps(network: Network, crops: Picture) -> Floats:
    """The probabilities (count, steps, ALPHABET) of each sign at each step from left to right."""
    return np.asarray(np.exp(networks.log_softmax(networks.run(network, mark_input(crops))[:, :, 0].swapaxes(1, 2))))


def _ranked(steps: Floats) -> list[Ranked]:
    return [rank(spellings(own).items()) for own in steps]


def rank(texts: Iterable[tuple[str, float]]) -> Ranked:
    """The texts that are marks, with the operator on either side. What is no mark keeps its share out of the total."""
    marks: Ranked = defaultdict(float)
    for text, probability in texts:
        # Some programs print a difference with its sign, as in -2−.
        text = text.removeprefix("-") if text.endswith("-") and len(text) > 1 else text
        text = re.sub(r"^/(?=\d*[-+*/]$)", "1", text)  # a mark has one operator, so that is a slanted 1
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
