"""Reading large Sudokus, overlaps, Futoshiki and outside clues in simulated photos. It needs the training fonts.

`figures` counts the readings of each family, in styles drawn as for training but from seeds that it never used. Every
tenth puzzle has a misprint, and every fifth is partly played. `cost` compares the CPU time of a photo with a 9×9's.
"""

from __future__ import annotations

import argparse
import random
import statistics
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
from PIL import Image

import puzzlelens
from benchmarks.corpus import is_exact
from benchmarks.speed import timed
from puzzlelens import Puzzle
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Grid
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.reconcile.clues.outside import MEANINGS
from training import fonts, scenes
from training.printing import Style
from training.symbols.pages import PageStyle, draw_page
from training.symbols.puzzles import FAMILIES, puzzle_of, unique_puzzle

COLUMNS = ("puzzles", "exact", "trusted", "wrongly solved")
PHOTO_SIDE = 2400  # pixels
TIMEOUT = 20  # seconds a puzzle


def trial(family: str, seed: int) -> tuple[Puzzle, bool, Picture]:
    """What is printed, whether that has a misprint, and its photo."""
    rng, puzzle = random.Random(f"benchmark {family} {seed}"), puzzle_of(family, seed)
    (answer,) = solutions(puzzle, 1)
    played = [cell for cell in puzzle.cells if cell not in puzzle.givens and rng.random() < 0.3 * (seed % 5 == 1)]
    entries = {cell: answer[cell.row][cell.column] for cell in played}
    if is_misprint := seed % 10 == 0 and not puzzle.cages:
        cell = rng.choice(puzzle.cells)
        wrong = ({**puzzle.givens, cell: digit} for digit in rng.sample(puzzle.grid.digits, puzzle.size))
        changed = (replace(puzzle, givens=givens) for givens in wrong)
        puzzle = next((each for each in changed if not solutions(each, 1)), puzzle)
        is_misprint = not solutions(puzzle, 1)
    if puzzle.cages:
        page = scenes.draw_page([puzzle], seed, Style.random(rng, fonts.installed()))
    else:
        page = draw_page(puzzle, PageStyle.random(rng, fonts.installed()), seed, entries=entries)
    decay = rng.uniform(0, 0.4)
    shot = scenes.photograph(
        page, seed, harshness=0.1 + 1.2 * decay, zoom=0.95 - 0.55 * decay, blur=0.5 + 2.5 * decay**2
    )
    return puzzle, is_misprint, shot.picture


def measure(family: str, seed: int) -> Counter[str]:
    printed, is_misprint, picture = trial(family, seed)
    results = puzzlelens.solve(picture, timeout=TIMEOUT, rules=[family] * (family in MEANINGS))[0].puzzles
    exact = [result for result in results if is_exact(result.puzzle, printed)]
    trusted = any(result.status == ("no-solution" if is_misprint else "solved") for result in exact)
    if wrong := sum(result.status == "solved" and result not in exact for result in results):
        print(f"Seed {seed} ({family}) is wrongly solved.", flush=True)
    return Counter(dict(zip(COLUMNS, (1, bool(exact), trusted, wrong), strict=True)))


def figures(seeds: range) -> None:
    print(f"{'':20}" + "".join(f"{column:>16}" for column in COLUMNS))
    for family in FAMILIES:
        tally = sum((measure(family, seed) for seed in seeds), Counter[str]())
        print(f"{family:20}" + "".join(f"{tally[column]:16d}" for column in COLUMNS), flush=True)


def cost(seeds: range) -> None:
    """Each photo is a JPEG of the same size, and is read after a first one has loaded the networks."""
    style, usual = PageStyle.book(fonts.installed()), 0.0
    for name, grid, share in (
        ("9×9", Grid.sudoku(9), 0.3),
        ("16×16", Grid.sudoku(16), 0.46),
        ("Samurai", Grid.samurai(), 0.3),
    ):
        seconds: list[float] = []
        for seed in seeds:
            page = draw_page(unique_puzzle(random.Random(seed), grid, None, share), style, seed)
            shot = scenes.photograph(page, seed, zoom=PHOTO_SIDE / len(page.picture))
            with tempfile.TemporaryDirectory() as folder:
                Image.fromarray(shot.picture).save(path := Path(folder) / "photo.jpg", quality=85)
                seconds += [timed(puzzlelens.solve, path) for _ in range(1 + (not seconds))][-1:]
        usual = usual or statistics.median(seconds)
        print(f"{name:10}{statistics.median(seconds):6.2f} CPU s{statistics.median(seconds) / usual:6.1f} times")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", choices=("figures", "cost"))
    parser.add_argument("--count", type=int, default=20, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=9_000_000, help="the first of the seeds")
    options = parser.parse_args(argv)
    cv2.setNumThreads(1)
    (figures if options.suite == "figures" else cost)(range(options.seed, options.seed + options.count))


if __name__ == "__main__":
    main()
