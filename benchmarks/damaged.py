"""Reading labelled pictures after damage, which must give neither a wrong answer nor blame.

The damage is done by a Python file of your own, whose `DAMAGES` maps a name to a function. That takes a BGR picture,
the grid's corners, its size and a NumPy generator, and returns a new picture.

With `--only whatsapp,greyscale,compressed,washed_out` and screenshots of games, it measures whether givens are still
told from entries in a picture that was passed on.
"""

from __future__ import annotations

import argparse
import runpy
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np

import puzzlelens
from benchmarks import corpus
from puzzlelens import inputs
from puzzlelens_vision.arrays import Floats, Picture

Damage = Callable[[Picture, Floats, int, np.random.Generator], Picture]

COLUMNS = ("pictures", "solved", "review", "blamed", "other", "trusted", "wrongly solved")


def measure(label: corpus.Label, damages: Mapping[str, Damage], seed: int) -> Iterator[tuple[str, Counter[str]]]:
    """`blamed` is `no-solution` or `many-solutions`, which say that the print was clearly read."""
    picture = inputs.split(label.picture)[label.page - 1].load().pixels
    corners = np.array(puzzlelens.solve(picture)[0].puzzles[0].corners, np.float32)
    for name, damage in damages.items():
        rng = np.random.default_rng([seed, *f"{label.picture.name} {name}".encode()])
        damaged = damage(np.ascontiguousarray(picture[..., ::-1]), corners, label.puzzles[0].size, rng)
        results = puzzlelens.solve(np.ascontiguousarray(damaged[..., ::-1]))[0].puzzles
        statuses = {
            "blamed" if result.status.endswith(("-solution", "-solutions")) else result.status for result in results
        }
        is_wrong = any(
            result.status == "solved" and not any(corpus.is_exact(result.puzzle, each) for each in label.puzzles)
            for result in results
        )
        outcome = next((status for status in ("blamed", "solved", "review") if status in statuses), "other")
        if is_wrong or outcome == "blamed":
            print(f"{label.picture.name} with {name} is {'wrongly solved' if is_wrong else outcome}.", flush=True)
        is_trusted = outcome == "solved" and not is_wrong
        yield name, Counter({"pictures": 1, outcome: 1, "trusted": is_trusted, "wrongly solved": is_wrong})


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("damages", help="the Python file")
    parser.add_argument("folders", nargs="+", type=Path, help="corpus folders with one puzzle in each picture")
    parser.add_argument("--only", default="thumb,pen,glare", help="the names of the damages to do")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(argv)
    offered = runpy.run_path(options.damages)["DAMAGES"]
    damages = {name: offered[name] for name in options.only.split(",")}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for label in (label for folder in options.folders for label in corpus.labels(folder)):
        for name, tally in measure(label, damages, options.seed):
            tallies[name].update(tally)
    tallies["all"] = sum(tallies.values(), Counter())
    print(f"{'':12}" + "".join(f"{column:>16}" for column in COLUMNS))
    for name, tally in tallies.items():
        print(f"{name:12}" + "".join(f"{tally[column]:16d}" for column in COLUMNS))


if __name__ == "__main__":
    main()
