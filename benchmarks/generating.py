"""How long it takes to generate puzzles, by default 9×9 Arrow Sudokus, that the hints can finish."""

from __future__ import annotations

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator import generate
from puzzlelens_solver.logic.steps import GRADES, Grade
from puzzlelens_solver.logic.walkthrough import explain
from puzzlelens_solver.model import KINDS, Kind, Puzzle


def make_and_check(
    kind: Kind, size: int | None, types: str, grade: Grade | None, seed: int
) -> tuple[Puzzle, Grade, float]:
    """The puzzle, its grade, and the CPU seconds that generating took."""
    start = time.process_time()
    puzzle = generate(kind, size, grade, seed, types=types)
    seconds = time.process_time() - start
    walkthrough = explain(puzzle)
    if not walkthrough.by_logic or len(solutions(puzzle)) != 1:
        raise SystemExit(f"Seed {seed} gives a puzzle that the hints cannot finish.")
    return puzzle, walkthrough.grade, seconds


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--kind", choices=KINDS, help="arrow, or sudoku if --with is given")
    parser.add_argument("--size", type=int)
    parser.add_argument("--grade", choices=GRADES)
    parser.add_argument("--with", dest="types", default="", help="such as killer,thermo")
    options = parser.parse_args(argv)
    kind: Kind = options.kind or ("sudoku" if options.types else "arrow")
    make = partial(make_and_check, kind, options.size, options.types, options.grade)
    start = time.monotonic()
    with ProcessPoolExecutor(options.jobs) as pool:
        made = list(pool.map(make, range(options.count)))
    puzzles, grades, seconds = zip(*made, strict=True)
    print(f"{len(set(puzzles))} different puzzles: {', '.join(f'{n} {grade}' for grade, n in Counter(grades).items())}")
    print(f"{time.monotonic() - start:.0f} s on {options.jobs} workers, checking included")
    print(f"{sum(seconds) / len(made):.2f} CPU s a puzzle; the slowest took {max(seconds):.1f}")


if __name__ == "__main__":
    main()
