"""Fits the weights of `verdict`: how much each kind of margin says about a wrong reading.

It reads the simulated pages of `trust`, with more misprints than usual, and weighs those back to their usual share.
Wrong readings with one solution are rare, so the fit is held near what the margins would mean if the networks' odds
were exact. Paste what it prints into `verdict.py`.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import minimize  # type: ignore[import-untyped]

from benchmarks import simulated
from benchmarks.corpus import is_exact
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.findings import Margin
from puzzlelens_vision.pipeline import read_picture
from puzzlelens_vision.verdict import BASE_RISK, FACTS, MAX_ODDS, UNCHECKED_RISK

MISPRINT_EVERY = 3
# A slope of 1, and the log odds of each alternative before the picture is seen.
EXPECTED: dict[Margin, tuple[float, float]] = {
    "rival": (1, 0),
    "misprint": (1, -8),
    "misdrawn": (1, -9),
    "mend": (1, -2),
    "unchecked": (1, 0),
}
LEEWAY = np.array([0.15, 1.0])  # the standard deviations of a slope and of an offset


class Example(NamedTuple):
    findings: list[tuple[Margin, float]]
    is_right: bool
    is_misprint: bool
    is_unique: bool


def examples(seed: int) -> list[Example]:
    cv2.setNumThreads(1)
    case = simulated.trial("trust", seed, MISPRINT_EVERY)
    return [
        Example(
            [(finding.margin, finding.odds) for finding in reading.findings if finding.doubt.cause not in FACTS],
            is_exact(reading.puzzle, case.printed),
            case.is_misprint,
            bool(reading.solution and not reading.open),
        )
        for reading in read_picture(case.picture, timeout=simulated.TIMEOUT)
        if reading.puzzle
    ]


def fit(cases: Sequence[Example]) -> dict[Margin, tuple[float, float]]:
    """The likeliest weights, given the examples."""
    margins, expected = list(EXPECTED), np.array(list(EXPECTED.values()), float)
    rows = [(index, margin, odds) for index, case in enumerate(cases) for margin, odds in case.findings]
    owners, odds = np.array([row[0] for row in rows]), np.array([min(row[2], 100) for row in rows])
    kinds = np.array([margins.index(margin) if margin in EXPECTED else -1 for _, margin, _ in rows])
    is_wrong = np.array([not case.is_right for case in cases])
    bases = np.array([BASE_RISK if case.is_unique else UNCHECKED_RISK for case in cases])
    share = (MISPRINT_EVERY - 1) / (simulated.MISPRINT_EVERY - 1)
    counts = np.array([share if case.is_misprint else 1 for case in cases])

    def loss(flat: Floats) -> float:
        weights = flat.reshape(-1, 2)
        slopes, offsets = np.vstack([weights, (1, 0)])[kinds].T
        risks = bases + np.bincount(owners, np.exp(np.minimum(slopes * odds + offsets, MAX_ODDS)), len(cases))
        surprise = counts @ (np.log1p(risks) - is_wrong * np.log(risks))
        return float(surprise + np.square((weights - expected) / LEEWAY).sum() / 2)

    fitted = minimize(loss, expected.ravel()).x.reshape(-1, 2).round(2).tolist()
    return {margin: (slope, offset) for margin, (slope, offset) in zip(margins, fitted, strict=True)}


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=550)
    parser.add_argument("--seed", type=int, default=21_000_000, help="the first of the seeds")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args(argv)
    with ProcessPoolExecutor(options.jobs) as pool:
        pages = pool.map(examples, range(options.seed, options.seed + options.count), chunksize=10)
        cases = [case for page in pages for case in page]
    for margin, weights in fit(cases).items():
        print(f'    "{margin}": {weights},')


if __name__ == "__main__":
    main()
