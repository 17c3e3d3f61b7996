"""`digitise` on a generated book: is every page accounted for, how does it scale, and what does a rerun cost?

    python -m benchmarks.digitising [--pages 1000]

Run it on an idle machine: the speed-up is a ratio of wall times.
"""

from __future__ import annotations

import argparse
import contextlib
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import psutil

import puzzlelens
from puzzlelens_solver import formats
from puzzlelens_solver.generator import generate
from puzzlelens_solver.model import Kind, Puzzle

PUZZLES_A_PAGE = 2
SHAPES: tuple[tuple[Kind, int], ...] = (("calcudoku", 6), ("sudoku", 9), ("calcudoku", 6), ("arrow", 9))
DISTINCT_PUZZLES = 48  # They repeat through the book; each page is read all the same.
SAMPLING_SECONDS = 0.25


@dataclass(frozen=True)
class Run:
    seconds: float
    worker_megabytes: float
    parent_megabytes: float


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=1000)
    pages = parser.parse_args(argv).pages
    few = max(2, pages // 10)
    count = min(DISTINCT_PUZZLES, PUZZLES_A_PAGE * pages)
    distinct = [generate(kind, size, seed=seed) for seed, (kind, size) in zip(range(count), cycle(SHAPES))]
    puzzles = list(islice(cycle(distinct), PUZZLES_A_PAGE * pages))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        book, booklet = folder / "book.pdf", folder / "booklet.pdf"
        print_book(puzzles, book)
        print_book(puzzles[: PUZZLES_A_PAGE * few], booklet)
        short = digitise(booklet, folder / "short", jobs=2)
        one, two = digitise(book, folder / "one", jobs=1), digitise(book, folder / "two", jobs=2)
        rerun = digitise(book, folder / "two", jobs=2)
        accounted, exact = check(folder / "two", puzzles)

    print(f"Pages accounted for: {accounted:,} of {pages:,}; puzzles solved as printed: {exact:,} of {len(puzzles):,}")
    print(f"One worker: {one.seconds:.1f} s; two: {two.seconds:.1f} s, {one.seconds / two.seconds:.2f}× as fast")
    for process, long_run, short_run in (
        ("a worker", two.worker_megabytes, short.worker_megabytes),
        ("the parent", two.parent_megabytes, short.parent_megabytes),
    ):
        print(f"Peak memory of {process}: {long_run:.0f} MB, {long_run / short_run - 1:+.0%} on that for {few} pages")
    print(f"A rerun with nothing to do: {rerun.seconds:.2f} s, {rerun.seconds / two.seconds:.1%} of the first run")


def print_book(puzzles: list[Puzzle], path: Path) -> None:
    records = [formats.Record(puzzle, f"Puzzle {number}") for number, puzzle in enumerate(puzzles, 1)]
    path.write_bytes(formats.write(records, "pdf").data)


def digitise(book: Path, collection: Path, jobs: int) -> Run:
    command = [sys.executable, "-m", "puzzlelens", "digitise", str(book), "-o", str(collection), "--jobs", str(jobs)]
    start, worker, parent = time.monotonic(), 0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error, OSError):  # Any of them may end while we look.
                parent = max(parent, peak_bytes(process))
                worker = max([worker, *map(peak_bytes, process.children())])
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(SAMPLING_SECONDS)
    return Run(time.monotonic() - start, worker / 1e6, parent / 1e6)


def peak_bytes(process: psutil.Process) -> int:
    """Linux keeps the true peak of resident memory; elsewhere the samples must do."""
    status = Path(f"/proc/{process.pid}/status")
    lines = status.read_text().splitlines() if sys.platform == "linux" else []
    return next((int(line.split()[1]) * 1024 for line in lines if "VmHWM" in line), int(process.memory_info().rss))


def check(folder: Path, puzzles: list[Puzzle]) -> tuple[int, int]:
    """How many pages were read, and how many puzzles are `solved` and are the ones printed in their place."""
    pages = puzzlelens.read_collection(folder)
    exact = sum(
        result.status == "solved" and result.puzzle == printed
        for page in pages
        for result, printed in zip(page.puzzles, puzzles[PUZZLES_A_PAGE * (page.page - 1) :], strict=False)
    )
    return sum(page.error is None for page in pages), exact


if __name__ == "__main__":
    main()
