"""The speed benchmarks on any corpus folders: labelled pictures, or typed puzzles."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from puzzlelens.workers import ONE_THREAD


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="a corpus folder, or a folder of them")
    roots = parser.parse_args().folders
    # As in the command, and before NumPy starts its pool.
    os.environ.update(ONE_THREAD)
    from benchmarks import corpus, logic, proving, speed

    for root in roots:
        inner = sorted(path for path in root.iterdir() if path.is_dir())
        for folder in inner if any(map(corpus.is_corpus, inner)) else [root]:
            for benchmark in (speed,) if corpus.is_corpus(folder) else (proving, logic):
                benchmark.main([str(folder)])


if __name__ == "__main__":
    main()
