"""Fails if a change makes the reader crash on a corpus, trust fewer of its puzzles, or call more wrong ones solved.

The counts to keep are in `counts.json`, beside this file. After a gain, record them again with --record.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.corpus import is_corpus

COUNTS = Path(__file__).with_name("counts.json")
COMMAND = [sys.executable, "-m", "puzzlelens"]
WITH_CAPTIONS = ("apps", "pages")
TRAINED_ON = ("filled-train",)

Counts = dict[str, int]


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    # Otherwise a crash would only be that page's `error`.
    settings = os.environ | {"PUZZLELENS_TRACEBACK": "1"}
    return subprocess.run(command, capture_output=True, text=True, env=settings, check=False)


def score(scorer: Path, folder: Path) -> tuple[Counts, list[str]]:
    """The folder's counts, and what crashed."""
    done = run([sys.executable, str(scorer), str(folder), "--faults", "--command", shlex.join(COMMAND)])
    print(done.stdout, end="", flush=True)
    totals = re.search(r"^  all .* trusted +(\d+) +silent (\d+)", done.stdout, re.MULTILINE)
    if totals is None or "the command failed" in done.stdout:
        return {}, [f"{folder.name}: the reader or the scorer crashed. {done.stderr[-400:]}"]
    return {"trusted": int(totals[1]), "silent": int(totals[2])}, caption_faults(folder)


def caption_faults(folder: Path) -> list[str]:
    if folder.name not in WITH_CAPTIONS:
        return []
    done = run([*COMMAND, "solve", "--json", "--captions", *map(str, sorted((folder / "images").iterdir()))])
    has_crashed = done.returncode > 1 or "Traceback" in done.stderr
    return [f"{folder.name}: reading with captions failed. {done.stderr[-400:]}"] if has_crashed else []


def losses(name: str, now: Counts, kept: Counts) -> list[str]:
    is_worse = now["trusted"] < kept["trusted"] or now["silent"] > kept["silent"]
    return [f"{name}: {now}, but it has had {kept}."] if is_worse else []


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of corpus folders")
    parser.add_argument("scorer", type=Path, help="the script that scores one of them")
    parser.add_argument("--record", action="store_true", help="write the counts, instead of checking them")
    options = parser.parse_args(argv)
    folders = [path for path in sorted(options.corpus.iterdir()) if is_corpus(path) and path.name not in TRAINED_ON]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        scored = list(pool.map(partial(score, options.scorer), folders))
    faults = [fault for _, crashes in scored for fault in crashes]
    counts = {folder.name: own for folder, (own, _) in zip(folders, scored, strict=True) if own}
    if options.record and not faults:
        rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(own)}" for name, own in counts.items())
        COUNTS.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
    kept = json.loads(COUNTS.read_text(encoding="utf-8"))
    faults += [loss for name in counts if name in kept for loss in losses(name, counts[name], kept[name])]
    if faults:
        sys.exit("\n".join(faults))
    print(f"No folder of {len(counts)} has crashed or fallen.")


if __name__ == "__main__":
    main()
