"""The numbers that stand around a grid, each with the lines of cells that it may refer to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import Cell
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.recognition.alphabets import HEX
from puzzlelens_vision.recognition.channels import EMPTY, HANDWRITTEN, PRINTED, SPANS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.margins import MARGINS, NUMBER_REACH, line_from, read_margin
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.recognition.remembering import once_a_grid
from puzzlelens_vision.recognition.symbols import CHARACTERS, Symbols, read_symbols

WAYS = {"number": 0, "left": -1, "right": 1}  # of MARGINS, for `line_from`
MAX_TOTAL = 256  # a diagonal of sixteen 16s
MAX_READINGS = 6  # of one number
MIN_OUTSIDE_CLUES = 3  # one or two numbers may be the puzzle's own number, or the page's
SUSPECTED = -2.0  # log odds of a number, by the cell network
NEGLIGIBLE = -9.0  # a log probability
CLEAR = -2.5  # the log probability of a blank, below which a number is clearly there
UPRIGHT_NUMBERS = 0.9  # see `_legibility`
LABELS_IN_ORDER = 5  # places of a side that must count up, or down, for its numbers to be labels
MAY_BE_A_LABEL = -3.0  # a log probability
# The symbol network's log odds of a number: their weight, their limit, and what a scrap of other ink may score.
SECOND_OPINION, MAX_OPINION, SCRAP = 0.5, 6.0, 1.5
_TOTALS = [str(total) for total in range(MAX_TOTAL + 1)]


class Number(NamedTuple):
    """What may be printed at one place. All its chances are log probabilities."""

    side: int  # clockwise from the top
    beside: Cell
    nothing: float  # that nothing is printed; a player's sums in the margin are nothing
    kinds: dict[str, float]  # for each of MARGINS but "none"
    lines: dict[str, tuple[Cell, ...]]  # for each of WAYS that leads into the grid
    totals: dict[int, float]  # supposing that something is printed; the likeliest first
    unread: float  # that what is printed is no number
    is_label: bool  # whether its side counts the rows or the columns

    @property
    def is_clear(self) -> bool:
        return self.nothing < CLEAR

    @property
    def has_arrow(self) -> bool:
        return bool(WAYS.get(max(self.kinds, key=self.kinds.__getitem__)))


def numbers_around(evidence: Evidence, is_expected: bool = False) -> list[Number]:
    """The margin is read only if a rule expects numbers there, or the cell network suspects some."""
    return _numbers(evidence) if is_expected or _may_have_numbers(evidence) else []


@once_a_grid
def _may_have_numbers(evidence: Evidence) -> bool:
    is_printed = evidence.logits[..., SPANS["fill"]].argmax(axis=-1) == PRINTED
    givens = np.count_nonzero(is_printed[1:-1, 1:-1])
    suspected = np.count_nonzero(evidence.logits[..., SPANS["outside"]] > SUSPECTED)
    boxed = np.count_nonzero(is_printed) - givens  # to the cell network, those are more cells
    is_bare = givens < evidence.size and evidence.inside("mark").max() < 0
    return bool(is_bare or suspected > 1 or boxed >= MIN_OUTSIDE_CLUES)


def has_clues_around(evidence: Evidence, is_expected: bool = False) -> bool:
    """Whether it clearly has more numbers round it than a caption and a page number would explain."""
    return (
        sum(number.is_clear and not number.is_label for number in numbers_around(evidence, is_expected))
        >= MIN_OUTSIDE_CLUES
    )


def upright_by_its_margin(evidence: Evidence) -> Evidence:
    """A grid with few givens, turned so that the numbers round it are easiest to read."""
    if (evidence.fills.argmax(axis=-1) != EMPTY).sum() >= evidence.size or not has_clues_around(evidence):
        return evidence
    return evidence if _legibility(evidence) > UPRIGHT_NUMBERS else max(map(evidence.turned, range(4)), key=_legibility)


def _legibility(evidence: Evidence) -> float:
    """The mean chance of each number's likeliest reading."""
    return float(np.mean([np.exp(max(each.totals.values())) for each in _numbers(evidence) if each.is_clear] or 0))


@once_a_grid
def _numbers(evidence: Evidence) -> list[Number]:
    size, mesh = evidence.size, _flush(evidence.mesh)
    margin = read_margin(evidence.picture, mesh)
    places = np.argwhere(margin.kinds[..., 1:].max(axis=-1) > NEGLIGIBLE)
    if not len(places):
        return []
    kinds, centres = margin.kinds[tuple(places.T)], margin.centres[tuple(places.T)]
    read = read_symbols(evidence.picture, mesh, centres, NUMBER_REACH)
    totals = _totals(read)
    kinds = _with_second_opinion(kinds, read, totals)
    printed = read.fills[:, PRINTED] - np.logaddexp(read.fills[:, PRINTED], read.fills[:, HANDWRITTEN])
    is_there = kinds[:, 0] < np.log(0.5)
    labelled = [_are_labels(read, is_there & (places[:, 0] == side), places[:, 1] - 1, size) for side in range(4)]
    numbers = []
    for index, (side, column) in enumerate((places - (0, 1)).tolist()):
        chances = dict(zip(MARGINS[1:], (kinds[index, 1:] + printed[index]).tolist(), strict=True))
        lines = {kind: line for kind, way in WAYS.items() if (line := line_from(side, column, way, size))}
        if column < 0:  # a number off a corner refers to no line, unless it has an arrow
            chances = {"right": chances["right"]}
        ranked = {int(total): float(totals[index, total]) for total in np.argsort(-totals[index])[:MAX_READINGS]}
        beside = line_from(side, max(column, 0), 0, size)[0]
        nothing, unread = _log_remainder(list(chances.values())), _log_remainder(totals[index])
        numbers.append(Number(side, beside, nothing, chances, lines, ranked, unread, labelled[side]))
    return numbers


def _with_second_opinion(kinds: Floats, read: Symbols, totals: Floats) -> Floats:
    """The margin network's classes, moved by how sure the symbol network is of a number. Shadows upset it less."""
    is_number = np.logaddexp.reduce(read.choice("fill")[:, PRINTED:], axis=1) + np.logaddexp.reduce(totals, axis=1)
    odds = is_number - np.log((1 - np.exp(is_number)).clip(1e-5))
    shift = SECOND_OPINION * np.clip(odds - SCRAP, -MAX_OPINION, MAX_OPINION)
    return log_softmax(kinds + shift[:, None] * (np.arange(len(MARGINS)) > 0))


def _totals(read: Symbols) -> Floats:
    """The log probability of each number. Alone, a 0 may be read as an O, and a 1 as an I."""
    totals = read.chances(_TOTALS)
    for total, lookalikes in enumerate(("0Oo", "1Il")):
        totals[:, total] = np.logaddexp.reduce(read.chances(lookalikes), axis=1)
    return totals


def _log_remainder(chances: Sequence[float] | Floats) -> float:
    """The log of 1 minus the sum of these probabilities, which are given as logs."""
    return float(np.log(max(1 - np.exp(np.asarray(chances, np.float64)).sum(), 1e-7)))


def _are_labels(read: Symbols, chosen: Floats, columns: Floats, size: int) -> bool:
    """Whether the `chosen` readings, which are those of one side, count its rows or columns either way."""
    chosen = chosen & (columns >= 0)
    if np.count_nonzero(chosen) < min(size, LABELS_IN_ORDER):
        return False
    own, numbers = Symbols(read.logits[chosen]), [str(number) for number in range(size + 1)]
    seen = np.array([text.upper().removeprefix("0") or text for text in own.texts])
    for order in (numbers[1:], numbers[:-1], HEX[:size], HEX[1:][:size], HEX[10:][:size]):
        for way in (1, -1):
            labels = np.array([*order])[::way][columns[chosen]]
            # Small labels are hard to read, and may begin with an r or a c. Their last character is enough.
            ends = [[CHARACTERS.index(end) for end in (label[-1], label[-1].lower())] for label in labels]
            may_fit = np.take_along_axis(own.choice("last"), np.array(ends), axis=1).max(axis=1) > MAY_BE_A_LABEL
            # No clue is a letter, so fewer of those are needed.
            fitting = sum(1 + label.isalpha() for label in labels[seen == labels])
            if fitting >= min(size, LABELS_IN_ORDER) or may_fit.sum() >= max(0.8 * size, LABELS_IN_ORDER):
                return True
    return False


def _flush(mesh: Mesh) -> Mesh:
    """The mesh with its border on the outer cells' own edges, where cells stand apart."""
    if not any(mesh.gap):
        return mesh
    across, down = (np.arange(mesh.size + 1.0).clip(gap / 2, mesh.size - gap / 2) for gap in mesh.gap)
    return Mesh(mesh.to_picture(np.stack(np.meshgrid(across, down), axis=-1)))
