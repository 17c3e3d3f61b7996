"""How the time to check a book grows with its puzzles. Reading the pages is left out."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from puzzlelens import Cell, Grid, Page, Puzzle, Result, proof
from puzzlelens.proofing.duplicates import fingerprint
from puzzlelens_solver.generator.drafts import draft_sudoku

GIVENS, PER_PAGE, REPEAT_EVERY, RUNS = 30, 4, 100, 3


def book(count: int) -> list[Page]:
    """Numbered puzzles and then their keys. Every hundredth puzzle is an earlier one, transposed and relabelled."""
    rng, grid = Random(1), Grid.sudoku(9)
    _, first = draft_sudoku(rng, 9)
    results: list[Result] = []
    for number in range(1, count + 1):
        labels = [0, *rng.sample(grid.digits, 9)]
        if number % REPEAT_EVERY:
            rows, columns = ([3 * band + line for band in range(3) for line in rng.sample(range(3), 3)] for _ in "rc")
            answer = tuple(tuple(labels[first[row][column]] for column in columns) for row in rows)
            cells = rng.sample(grid.cells, GIVENS)
        else:
            earlier = rng.choice(results)
            assert earlier.puzzle and earlier.solution
            answer = tuple(tuple(labels[digit] for digit in line) for line in zip(*earlier.solution, strict=True))
            cells = [Cell.at(cell.column, cell.row) for cell in earlier.puzzle.givens]
        puzzle = Puzzle(grid, {cell: answer[cell.row][cell.column] for cell in cells})
        results.append(Result("solved", puzzle, answer, number=str(number)))
    results += [replace(result, status="answer-key", puzzle=None) for result in results]
    starts = range(0, len(results), PER_PAGE)
    return [Page("book", page, puzzles=tuple(results[at : at + PER_PAGE])) for page, at in enumerate(starts, 1)]


def _seconds(work: Callable[[], object]) -> float:
    """The least CPU time of several runs."""
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _measured(count: int) -> tuple[float, float]:
    pages = book(count)
    puzzles = [result.puzzle for page in pages for result in page.puzzles if result.puzzle]
    repeats, whole = _seconds(lambda: set(map(fingerprint, puzzles))), _seconds(lambda: proof(pages))
    print(f"{count:7,} puzzles: duplicates {repeats:.2f} s, all checks {whole:.2f} s. {proof(pages).summary}")
    return repeats, whole


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proofing", description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="puzzles in the smaller book")
    count = parser.parse_args(arguments).count
    small, large = _measured(count), _measured(10 * count)
    print(f"Ten times the puzzles: duplicates ×{large[0] / small[0]:.1f}, all checks ×{large[1] / small[1]:.1f}")


if __name__ == "__main__":
    main()
