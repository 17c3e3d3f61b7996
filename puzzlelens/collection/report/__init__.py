"""The HTML report: each crop beside our redrawing of it, doubtful ones first. It needs no server and loads nothing."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from puzzlelens.collection.redrawing import redrawing
from puzzlelens.collection.report import files
from puzzlelens.collection.report.files import FILE_NAME, FILE_NAMES
from puzzlelens.collection.report.filters import Filters
from puzzlelens.collection.store.books import COLUMNS, Books
from puzzlelens.collection.store.collection import Collection, Index
from puzzlelens.collection.store.database import CollectionError
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens.collection.summary import summarise
from puzzlelens.results import Json

__all__ = ["FILE_NAME", "FILE_NAMES", "refresh"]

_PUZZLES_PER_FILE = 200  # About 12 MB with their crops, which a browser opens at once.
_SCRIPT = Path(__file__).with_name("templates") / "report.js"


def refresh(collection: Collection, index: Index | None = None) -> None:
    """Writes the report, unless it already shows the collection as it is. `index` saves making one."""
    path = collection.folder / FILE_NAME
    ((revision, reported),) = collection.database.rows("SELECT current, reported FROM revisions")
    if revision == reported and path.exists():
        return
    index = index or collection.index()
    try:
        _Report(collection, index).write()
    except OSError as error:
        message = f"{path} cannot be written: {error.strerror}. The puzzles are saved; run the same command again."
        raise CollectionError(message) from error
    with collection.database.transaction(writes=True) as connection:
        connection.execute("UPDATE revisions SET reported = ?", (index.revision,))


class _Report:
    def __init__(self, collection: Collection, index: Index) -> None:
        self._collection, self._index, self._books = collection, index, Books(index)
        rows = [row for row in index.puzzles if not row.is_discarded]
        rows.sort(key=lambda row: not index.relations.needs_a_look(row))
        self._rank = {row.id: rank for rank, row in enumerate(rows)}
        self._parts = [rows[start : start + _PUZZLES_PER_FILE] for start in range(0, len(rows) or 1, _PUZZLES_PER_FILE)]
        self._names = list(islice(files.free_names(collection.folder), len(self._parts)))
        self._filters = Filters(self._parts, self._books, index.relations)

    def write(self) -> None:
        from puzzlelens.templating import environment

        folder, script = self._collection.folder, _SCRIPT.read_text("utf-8")
        template = environment(__name__).get_template(
            "report.html",
            globals={
                "name": folder.resolve().name,
                "summary": summarise(self._index, folder),
                "books": self._books.counts,
                "columns": COLUMNS,
                "filters": self._filters,
                "file_names": self._names,
                "address": self._address,
                "script": script,
                "script_digest": _base64(hashlib.sha256(script.encode()).digest()),
            },
        )
        for part, (name, rows) in enumerate(zip(self._names, self._parts, strict=True)):
            doubtful = list(filter(self._index.relations.needs_a_look, rows))
            sections = {"Needs a look": doubtful, "Settled": rows[len(doubtful) :]}
            cards = {heading: self._cards(rows) for heading, rows in sections.items() if rows}
            files.write(folder / name, template.generate(part=part, sections=cards))
        files.remove_others(folder, self._names)

    def _cards(self, rows: list[PuzzleRow]) -> Iterator[Json]:
        for row in rows:
            for stored in self._collection.puzzles([row.id], self._index.relations):
                crop = self._collection.crop(row.id)
                yield {
                    "stored": stored,
                    "anchor": self._anchor(row),
                    "group": self._filters.group_of(row),
                    "jpeg": crop and _base64(crop.jpeg),
                    "drawing": redrawing(stored.result),
                }

    def _anchor(self, row: PuzzleRow) -> str:
        return f"p{self._rank[row.id] + 1}"

    def _address(self, row: PuzzleRow) -> str:
        return f"{self._names[self._rank[row.id] // _PUZZLES_PER_FILE]}#{self._anchor(row)}"


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
