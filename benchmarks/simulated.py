"""Reading simulated photos of new puzzles, in styles drawn as for training but from seeds that it never used.

`trust` runs from clean to illegible, with a misprint in every tenth puzzle, and counts those wrongly called solved.
`arrows` is legible photos of Arrow Sudokus, and `variants` of each family of variants. All need the training fonts.
"""

from __future__ import annotations

import argparse
import json
import random
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2

import puzzlelens
from benchmarks.corpus import is_exact
from puzzlelens import Puzzle
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.model import Kind, Op
from puzzlelens_vision.arrays import Picture
from training import fonts, scenes
from training.printing import Style

SIZES: dict[Kind, tuple[int, ...]] = {
    "calcudoku": (3, 4, 4, 5, 6, 6, 6, 7, 8, 9),
    "sudoku": (4, 6, 9, 9, 9),
    "arrow": (6, 9, 9),
}
FAMILIES = (
    "killer",
    "region",
    "thermo",
    "diagonal",
    "extra-region",
    "less-than",
    "white-dot,black-dot",
    "xv",
    "even,odd",
    "killer,thermo",
)
COUNTS = {"trust": 2000, "arrows": 200, "variants": 200}
BANDS = ("clean", "fair", "poor", "bad", "illegible")
MISPRINT_EVERY = 10  # puzzles of `trust`
CONFIDENCES = (0, 0.5, 0.85, 0.99, 0.999)  # the lower ends of the bands
TIMEOUT = 20  # seconds a puzzle


@dataclass(frozen=True)
class Trial:
    band: str  # how legible it is; or for a variant, its family
    printed: Puzzle
    is_misprint: bool
    picture: Picture


def trial(suite: str, seed: int, misprint_every: int = MISPRINT_EVERY) -> Trial:
    rng = random.Random(f"benchmark {suite} {seed}")
    kind: Kind = "arrow" if suite == "arrows" else rng.choice(["calcudoku", "calcudoku", "sudoku", "sudoku", "arrow"])
    family = FAMILIES[seed % len(FAMILIES)] if suite == "variants" else ""
    puzzle = generate(
        "variant" if family else kind, rng.choice(SIZES["arrow" if family else kind]), seed=seed, types=family or ()
    )
    is_misprint = suite == "trust" and seed % misprint_every == 0
    printed = misprinted(puzzle, rng) if is_misprint else puzzle
    style = Style.random(rng, fonts.installed())
    page = scenes.draw_page([printed], seed, style)
    decay = rng.uniform(0, 1 if suite == "trust" else 0.4)
    # At its worst, a 9×9 grid's cell is 30 pixels wide and blurred over 3 of them.
    shot = scenes.photograph(
        page, seed, harshness=min(1, 0.1 + 1.2 * decay), zoom=0.85 - 0.55 * decay, blur=0.5 + 2.5 * decay**2
    )
    return Trial(family or BANDS[int(decay * len(BANDS))], printed, is_misprint, shot.picture)


def misprinted(puzzle: Puzzle, rng: random.Random) -> Puzzle:
    """The puzzle with one figure or operator wrong, so that it has no solution."""
    operators: list[Op] = ["+", "-", "*", "/"]
    while True:
        if puzzle.cages:
            cage = rng.choice(puzzle.cages)
            figures = list(str(cage.target))
            figures[rng.randrange(len(figures))] = rng.choice("123456789")
            wrong = (
                replace(cage, op=rng.choice(operators))
                if rng.random() < 0.4
                else replace(cage, target=int("".join(figures)))
            )
            changed = replace(puzzle, clues=tuple(wrong if other is cage else other for other in puzzle.cages))
        else:
            cell = rng.choice(list(puzzle.givens) or puzzle.cells)
            changed = replace(puzzle, givens={**puzzle.givens, cell: rng.randint(1, puzzle.size)})
        if not solutions(changed, 1):
            return changed


def save(suite: str, folder: Path, seed: int) -> str:
    """Writes the picture into a corpus folder, and returns its label."""
    cv2.setNumThreads(1)
    case = trial(suite, seed)
    cv2.imwrite(str(folder / "images" / f"{seed}.png"), cv2.cvtColor(case.picture, cv2.COLOR_RGB2BGR))
    label = {"image": f"{seed}.png", "capture": case.band, "solutions": "none" if case.is_misprint else "unique"}
    return json.dumps(label | {"puzzles": [case.printed.to_json()]}) + "\n"


def measure(suite: str, seed: int) -> tuple[str, Counter[str]]:
    cv2.setNumThreads(1)
    case = trial(suite, seed)
    results = puzzlelens.solve(case.picture, timeout=TIMEOUT)[0].puzzles
    exact = [result for result in results if is_exact(result.puzzle, case.printed)]
    by_confidence = Counter(
        f"{'right' if result in exact else 'wrong'} {band_of(result.confidence)}"
        for result in results
        if result.puzzle and result.confidence is not None
    )
    return case.band, by_confidence + Counter(
        {
            "puzzles": 1,
            "exact": bool(exact),
            "trusted": any(result.status == ("no-solution" if case.is_misprint else "solved") for result in exact),
            "unsupported": any(result.status == "unsupported" for result in results),
            "exact partial": any(is_exact(result.partial, case.printed) for result in results),
            "wrongly solved": sum(result.status == "solved" and result not in exact for result in results),
        }
    )


def band_of(confidence: float) -> float:
    return max(low for low in CONFIDENCES if low <= confidence)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", choices=COUNTS)
    parser.add_argument("--count", type=int, help="2,000 for trust and 200 for the others, unless given")
    parser.add_argument("--seed", type=int, default=8_000_000, help="the first of the seeds")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--save", type=Path, help="only write the pages, as a corpus folder that any version can read")
    options = parser.parse_args(argv)
    seeds = range(options.seed, options.seed + (options.count or COUNTS[options.suite]))
    if options.save:
        (options.save / "images").mkdir(parents=True)
        with ProcessPoolExecutor(options.jobs) as pool:
            labels = pool.map(partial(save, options.suite, options.save), seeds, chunksize=10)
            (options.save / "labels.jsonl").write_text("".join(labels), encoding="utf-8")
        return
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, (band, tally) in zip(
            seeds, pool.map(partial(measure, options.suite), seeds, chunksize=10), strict=True
        ):
            tallies[band].update(tally)
            tallies["all"].update(tally)
            if tally["wrongly solved"]:
                print(f"Seed {seed} ({band}) is wrongly solved.", flush=True)
    columns = ("puzzles", "exact", "trusted", "unsupported", "exact partial", "wrongly solved")
    print(f"{'':20}" + "".join(f"{column:>16}" for column in columns))
    for band in (*(band for band in (*BANDS, *FAMILIES) if band in tallies), "all"):
        print(f"{band:20}" + "".join(f"{tallies[band][column]:16d}" for column in columns))
    print(f"\n{'confidence from':20}{'readings':>16}{'right':>16}")
    for low in CONFIDENCES:
        right, wrong = (tallies["all"][f"{word} {low}"] for word in ("right", "wrong"))
        print(f"{low:<20}{right + wrong:16d}{right:16d}")


if __name__ == "__main__":
    main()
