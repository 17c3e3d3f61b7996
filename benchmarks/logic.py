"""How many typed puzzles logic finishes, how they are graded, and how long explaining takes."""

from __future__ import annotations

import argparse
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.proving import corpus_files
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.logic.walkthrough import explain


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of typed puzzles")
    parser.add_argument("--count", type=int, help="take only this many from each file")
    options = parser.parse_args(argv)
    seconds, longest = defaultdict(list), 0
    print(f"{'file':16}{'by logic':>10}" + "".join(f"{grade:>8}" for grade in GRADES))
    for name, puzzles in corpus_files(options.folder, options.count):
        walkthroughs = []
        for puzzle in puzzles:
            start = time.process_time()
            walkthroughs.append(explain(puzzle))
            seconds[puzzle.size, puzzle.kind].append(time.process_time() - start)
        finished = f"{sum(each.by_logic for each in walkthroughs)}/{len(puzzles)}"
        grades = Counter(each.grade for each in walkthroughs)
        print(f"{name:16}{finished:>10}" + "".join(f"{grades[grade]:8}" for grade in GRADES))
        longest = max(longest, *(len(step.text) for each in walkthroughs for step in each.steps))
    print(f"\nThe longest sentence has {longest} characters.")
    print(f"\n{'explaining':16}{'puzzles':>10}{'median CPU ms':>16}{'worst':>8}")
    for (size, kind), times in sorted(seconds.items()):
        median, worst = statistics.median(times) * 1000, max(times) * 1000
        print(f"{f'{size}×{size} {kind}':16}{len(times):10}{median:16.0f}{worst:8.0f}")


if __name__ == "__main__":
    main()
