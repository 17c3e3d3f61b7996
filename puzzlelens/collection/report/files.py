"""The report's files. A user's own file may have such a name, and is never replaced or deleted."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from puzzlelens.collection.store.database import CollectionError

FILE_NAME = "report.html"
FILE_NAMES = re.compile(r"report(?:-([0-9]+))?\.html")


def free_names(folder: Path) -> Iterator[str]:
    """The names that the report's parts may take, in order."""
    if not _is_free(path := folder / FILE_NAME):
        why = "is read-only" if path.is_file() and _is_ours(path) else "is not the collection's report"
        raise CollectionError(f"{path} {why}, so it was not replaced. The puzzles are saved; move it to get a report.")
    yield FILE_NAME
    yield from (name for name in map("report-{}.html".format, count(2)) if _is_free(folder / name))


def write(path: Path, pieces: Iterable[str]) -> None:
    """Replaces the file whole, or not at all."""
    draft = path.with_name(".report.part")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_others(folder: Path, names: list[str]) -> None:
    """Removes the parts that a longer report left."""
    for path in folder.iterdir():
        if FILE_NAMES.fullmatch(path.name) and path.name not in names and _is_free(path):
            path.unlink()


def _is_free(path: Path) -> bool:
    if not os.path.lexists(path):
        return True
    return path.is_file() and bool(path.stat().st_mode & stat.S_IWUSR) and _is_ours(path)


def _is_ours(path: Path) -> bool:
    """A later part links to itself by name, which tells it from a copy of the report that a user has kept."""
    mark = "· puzzlelens</title>" if path.name == FILE_NAME else f'<a href="{path.name}" aria-current=page>'
    with path.open(encoding="utf-8", errors="replace") as file:
        return any(mark in line for line in file)
