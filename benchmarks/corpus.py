"""Labelled pictures: a folder with `images/` and a `labels.jsonl` that lists each picture's puzzles."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from puzzlelens import Puzzle
from puzzlelens.verification.differences import between_puzzles
from puzzlelens_solver.formats.codecs.native import puzzle_from_json


@dataclass(frozen=True)
class Label:
    picture: Path
    page: int
    puzzles: tuple[Puzzle, ...]


def is_corpus(folder: Path) -> bool:
    return (folder / "labels.jsonl").exists()


def labels(folder: Path) -> Iterator[Label]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        yield Label(
            folder / "images" / label["image"], label.get("page", 1), tuple(map(puzzle_from_json, label["puzzles"]))
        )


def is_exact(read: Puzzle | None, printed: Puzzle) -> bool:
    return read is not None and not between_puzzles(read, printed)
