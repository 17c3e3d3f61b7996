"""Which way round a grid's print is easiest to read. The cell network's first guess is nearly always right."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import itemgetter

import numpy as np

from puzzlelens_vision.recognition.channels import ROUND
from puzzlelens_vision.recognition.crops import LOWER_CORNERS
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.marks import Network

HARD_TO_READ = 0.025  # see `_illegibility`; clear print has under 0.01, and its mirror image over 0.03
FAR_EASIER = 3  # times
PLAINLY_UPRIGHT = 6.0  # log odds, by the large digits
UPRIGHT_MARKS = 0.95  # see `_legibility`; marks that lie sideways have about 0.5, and upside down up to 0.9
MIN_SAMPLE = 9  # marks; a few may all be 6s and 9s, which are as clear upside down
CLEARER = 0.1  # by as much, for a turn to count; blurred marks are unclear every way


def clearer_view(evidence: Evidence, networks: Sequence[Network], may_turn: bool, may_mirror: bool) -> Evidence | None:
    """The grid turned or mirrored, if its print is far easier to read that way, by the best of the `networks`."""
    network = max(networks, key=partial(_legibility, evidence)) if len(networks) > 1 else networks[0]
    turned = _turned(evidence, network) if may_turn else None
    return (_mirrored(evidence, network, may_turn) if may_mirror else None) or turned


def _turned(evidence: Evidence, network: Network) -> Evidence | None:
    """To the cell network, marks in any corner but the top left look like those of a turned grid."""
    is_telling = ~np.isin(evidence.inside("digit").argmax(axis=-1) + 1, ROUND)
    upright, *others = evidence.turn_votes(evidence.has_digit & is_telling)
    if upright - max(others) > PLAINLY_UPRIGHT or not (evidence.is_outlined or evidence.inside("mark").max() > 0):
        return None
    legibility = partial(_legibility, network=network)
    if (unturned := legibility(evidence)) > UPRIGHT_MARKS:
        return None
    best, turned = max(((legibility(each), each) for each in map(evidence.turned, (2, 3, 1))), key=itemgetter(0))
    return turned if best > unturned + CLEARER or FAR_EASIER * (1 - best) < 1 - unturned else None


def _mirrored(evidence: Evidence, network: Network, may_turn: bool) -> Evidence | None:
    """A selfie camera swaps left and right. A few digits may be easier to read by chance: a 2 is much like a 5."""
    if (doubt := _illegibility(evidence, network)) < HARD_TO_READ:
        return None
    swapped = evidence.through(evidence.mesh.mirrored(), is_upright=not may_turn)
    count = len(_digit_chances(swapped)) + (swapped.inside("mark") > 0).sum()
    is_easier = _illegibility(swapped, network) <= min(doubt / FAR_EASIER, HARD_TO_READ)
    return swapped if is_easier and count >= evidence.size else None


def _legibility(evidence: Evidence, network: Network) -> float:
    """The mean chance of the best reading of a few marks, at the top of their cells or at the bottom."""
    return max(float(np.mean(_mark_chances(evidence, network, lowered) or 0)) for lowered in (0, LOWER_CORNERS))


def _illegibility(evidence: Evidence, network: Network) -> float:
    """The mean chance that a digit is misread; or a mark, where there are few digits. With neither, it is 1.

    The networks are used whichever reader was chosen, since Tesseract gives no probabilities.
    """
    chances = _digit_chances(evidence)
    if len(chances) < evidence.size:
        chances += _mark_chances(evidence, network)
    return 1 - float(np.mean(chances or 0))


def _digit_chances(evidence: Evidence) -> list[float]:
    return [*np.exp(evidence.large("digit").max(axis=-1))[evidence.has_digit].tolist()]


def _mark_chances(evidence: Evidence, network: Network, lowered: float = 0) -> list[float]:
    odds, sample = evidence.odds("mark"), evidence.likeliest_marked(max(evidence.size, MIN_SAMPLE))
    cells = [cell for cell in sample if odds[cell] > 0 or evidence.is_outlined]
    readings = evidence.read_with(network, cells, lowered) if cells else []
    # A border alone may pass for a minus.
    return [max((chance for mark, chance in ranked.items() if mark.target), default=0) for ranked in readings]
