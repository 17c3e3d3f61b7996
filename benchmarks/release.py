"""CPU time against a release from the history, run in turn on the same files, with Tesseract off the path."""

from __future__ import annotations

import argparse
import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpus import is_corpus
from puzzlelens.workers import ONE_THREAD

ROOT = Path(__file__).parents[1]
RELEASE = "2118519"

# Only the public interface, which both sides have. The first page is read once before, so that imports do not count.
TIMER = """
import contextlib, sys, time, puzzlelens
explain, *files = sys.argv[1:]
def solve(file, pages=None):
    with contextlib.suppress(puzzlelens.InputError):
        puzzlelens.solve(file, pages=pages, explain=explain == "True")
solve(files[0], [1])
start = time.process_time()
for file in files:
    solve(file)
print(time.process_time() - start)
"""


def seconds(tree: Path, files: list[Path], explain: bool) -> float:
    packages = os.pathsep.join(str(tree / folder) for folder in ("", "solver", "vision"))
    settings = os.environ | ONE_THREAD | {"PYTHONPATH": packages, "PATH": ""}
    command = [sys.executable, "-P", "-c", TIMER, str(explain), *map(str, files)]
    return float(subprocess.run(command, env=settings, stdout=subprocess.PIPE, check=True).stdout)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path, help="corpus folders, or files of typed puzzles")
    parser.add_argument("--release", default=RELEASE, help="a commit")
    parser.add_argument("--rounds", type=int, default=3, help="each side's least time of these counts")
    parser.add_argument("--explain", action="store_true", help="explain each puzzle as well")
    options = parser.parse_args(argv)
    archive = subprocess.run(["git", "archive", options.release], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files_of_release:
        files_of_release.extractall(folder, filter="data")
        print(f"{'CPU s':28}{'release':>9}{'now':>9}{'ratio':>7}")
        for path in options.inputs:
            files = sorted((path / "images").iterdir()) if is_corpus(path) else [path]
            rounds = [
                [seconds(tree, files, options.explain) for tree in (Path(folder), ROOT)] for _ in range(options.rounds)
            ]
            then, now = map(min, zip(*rounds, strict=True))
            print(f"{path.name:28}{then:9.2f}{now:9.2f}{now / then:7.2f}", flush=True)


if __name__ == "__main__":
    main()
