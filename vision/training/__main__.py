"""Retrain the shipped weights: `make weights`. One network trains on each core."""

from __future__ import annotations

import argparse
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from puzzlelens_vision.recognition.networks import WEIGHTS
from training.recipes import recipes
from training.train import train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--only", choices=recipes(), help="train one network, not all")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for examples and checkpoints")
    parser.add_argument("--photos", type=Path, help="labelled photos of games in progress, to train on too")
    arguments = parser.parse_args()
    chosen = [recipe for name, recipe in recipes(arguments.photos).items() if arguments.only in (None, name)]
    with ProcessPoolExecutor() as pool:
        for weights in pool.map(partial(train, folder=arguments.work), chosen):
            print(f"Wrote {shutil.copy(weights, WEIGHTS)}")


if __name__ == "__main__":
    main()
