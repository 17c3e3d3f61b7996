"""The peak memory of `digitise` and `export` themselves, without their workers, as a collection grows tenfold.

    python -m benchmarks.collection_memory [--puzzles 10000] [--formats json,csv,text,pdf] [--files]

The puzzles are typed and all different. They come in one file, or with --files in a file each. Linux only.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from pathlib import Path

from puzzlelens_solver import formats
from puzzlelens_solver.generator import generate

# Runs the command, and has the kernel's record of this one process printed as it ends.
MEASURED = """import sys
from puzzlelens.cli import main
try:
    main()
finally:
    print(open("/proc/self/status").read(), file=sys.stderr)"""


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--puzzles", type=int, default=10_000)
    parser.add_argument("--formats", default="json,csv,text,pdf")
    parser.add_argument("--files", action="store_true")
    options = parser.parse_args(argv)
    counts = options.puzzles // 10, options.puzzles
    few, many = (measure(count, options.formats.split(","), options.files) for count in counts)
    print(f"{'Peak memory, MB':20}{counts[0]:>8,}{counts[1]:>8,}")
    for command in few:
        print(f"{command:20}{few[command]:8.0f}{many[command]:8.0f}{many[command] / few[command]:8.2f}×")


def measure(count: int, names: list[str], in_many_files: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        typed, collection = Path(name, "typed"), f"{name}/collection"
        typed.mkdir()
        records = list(islice(sudokus(), count))
        for number, in_file in enumerate([[record] for record in records] if in_many_files else [records]):
            (typed / f"{number}.txt").write_bytes(formats.write(in_file, "text").data)
        digitise = ["digitise", str(typed), "-o", collection, "--jobs", "1"]
        commands = {"digitise": digitise, "digitise, rerun": digitise}
        commands |= {f"export --to {to}": ["export", collection, "--to", to] for to in names}
        return {command: peak_megabytes(arguments) for command, arguments in commands.items()}


def sudokus() -> Iterator[formats.Record]:
    """One easy 9×9, with its digits renamed in every way."""
    puzzle = generate("sudoku", 9, "easy", seed=1)
    for number, digits in enumerate(permutations(range(1, 10)), 1):
        givens = {cell: digits[digit - 1] for cell, digit in puzzle.givens.items()}
        yield formats.Record(replace(puzzle, givens=givens), f"Puzzle {number}")


def peak_megabytes(arguments: list[str]) -> float:
    command = [sys.executable, "-c", MEASURED, *arguments]
    said = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=True).stderr
    return int(re.findall(r"VmHWM:\s*(\d+)", said)[-1]) * 1024 / 1e6


if __name__ == "__main__":
    main()
