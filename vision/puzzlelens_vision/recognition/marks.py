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
from puzzlelens_vision.recognition.crops import enlarged_marks, mark_height, mark_input, shrunk_marks

SMALL, TALL = 0.19, 0.26  # a mark's height, in cells
SURE = 0.99  # the probability from which a small mark needs no second look
EACH_LOOK = 0.55  # the weight of each of two looks. They see the same ink, so they add up to little over 1.
BEAM = 14  # readings
NEGLIGIBLE = 1e-4  # of the best reading's probability


class Mark(NamedTuple):
    target: int | None  # None where there is only an operator
    op: str  # "" where there is only a number

    def __str__(self) -> str:
        return f"{'' if self.target is None else self.target}{self.op}"


Ranked = dict[Mark, float]  # probabilities


def read_marks(crops: Picture, network: str = "marks", is_low: bool = False) -> list[Ranked]:
    """Readings of one grid's marks. `is_low` is for crops of the bottom of the cells."""
    steps = _steps(network, crops)
    left, right = (half.sum() for half in np.array_split(steps[..., 1:], 2, axis=1))
    is_right = bool(right > 2 * left)
    as_printed, height = _ranked(steps), mark_height(crops[..., ::-1] if is_right else crops)
    if height <= SMALL:
        return _also_enlarged(as_printed, crops, network, (is_low, is_right))
    return _also_shrunk(as_printed, crops, network) if height > TALL and network == "totals" else as_printed


def _also_enlarged(as_printed: list[Ranked], crops: Picture, network: str, corner: tuple[bool, bool]) -> list[Ranked]:
    """The dots of a small ÷ are finer than the network sees, so a doubtful mark gets a second look."""
    doubtful = [index for index, ranked in enumerate(as_printed) if 0 < max(ranked.values(), default=0) < SURE]
    if not doubtful:
        return as_printed
    closer = dict(zip(doubtful, _ranked(_steps(network, enlarged_marks(crops[doubtful], corner))), strict=True))
    return [_pooled(ranked, closer[index]) if index in closer else ranked for index, ranked in enumerate(as_printed)]


def _pooled(one: Ranked, other: Ranked) -> Ranked:
    marks = [*(one | other)]
    chances = np.array([[*(look.get(mark, 0) for mark in marks), 1 - sum(look.values())] for look in (one, other)])
    *pooled, _no_mark = np.exp(networks.log_softmax(EACH_LOOK * np.log(chances.clip(NEGLIGIBLE)).sum(axis=0))).tolist()
    return dict(sorted(zip(marks, pooled, strict=True), key=lambda item: -item[1])[:BEAM])


def _also_shrunk(as_printed: list[Ranked], crops: Picture, network: str) -> list[Ranked]:
    """A tall total runs into its outline, and is often clearer at a smaller size."""
    tries = as_printed, _ranked(_steps(network, shrunk_marks(crops)))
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


def read_totals(crops: Picture, is_low: bool) -> list[dict[int, float]]:
    """The probabilities of a killer total in each crop. What they leave is the chance that there is none."""
    readings = read_marks(crops, "totals", is_low)
    return [
        {mark.target: chance for mark, chance in ranked.items() if mark.target and not mark.op} for ranked in readings
    ]


def _steps(network: str, crops: Picture) -> Floats:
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
