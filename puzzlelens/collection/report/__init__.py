"""The HTML report: each crop beside our redrawing of it, doubtful ones first. It needs no server and loads nothing."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from puzzlelens.collection.report.cards import card
from puzzlelens.collection.report.filters import Filters
from puzzlelens.collection.report.markup import text
from puzzlelens.collection.report.overview import overview
from puzzlelens.collection.store.books import Books
from puzzlelens.collection.store.collection import Collection, Index
from puzzlelens.collection.store.database import CollectionError
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens.collection.summary import summarise

FILE_NAME = "report.html"
FILE_NAMES = re.compile(r"report(?:-([0-9]+))?\.html")
_PUZZLES_A_FILE = 200  # About 12 MB with their crops, which a browser opens at once.
_HERE = Path(__file__).parent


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
        self._collection, self._index = collection, index
        self._summary, self._books = summarise(index, collection.folder), Books(index)
        rows = [row for row in index.puzzles if not row.is_discarded]
        rows.sort(key=lambda row: not index.relations.needs_a_look(row))
        self._rank = {row.id: rank for rank, row in enumerate(rows)}
        self._parts = [rows[start : start + _PUZZLES_A_FILE] for start in range(0, len(rows) or 1, _PUZZLES_A_FILE)]
        self._filters = Filters(self._parts, self._books, index.relations)

    def write(self) -> None:
        folder = self._collection.folder
        draft = folder / ".report.part"
        try:
            for part in range(len(self._parts)):
                with draft.open("w", encoding="utf-8", newline="\n") as file:
                    file.writelines(self._file(part))
                draft.replace(folder / _file_name(part))
        finally:
            draft.unlink(missing_ok=True)
        part = len(self._parts)
        while (outdated := folder / _file_name(part)).exists():
            outdated.unlink()
            part += 1

    def _file(self, part: int) -> Iterator[str]:
        name = text(self._collection.folder.resolve().name)
        style, script = ((_HERE / f"report.{suffix}").read_text("utf-8") for suffix in ("css", "js"))
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
        yield f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{name} · puzzlelens</title>
<style>{style}</style>
<header><h1>{name}</h1><p>{" · ".join([self._summary.headline, *self._summary.remarks])}</p></header>
{overview(self._summary, self._books) if part == 0 else ""}
{self._filters.form(part)}
{self._navigation(part)}
"""
        doubtful = list(filter(self._index.relations.needs_a_look, self._parts[part]))
        yield from self._section("Needs a look", doubtful)
        yield from self._section("Settled", self._parts[part][len(doubtful) :])
        yield f"{self._navigation(part)}\n<script>{script}</script>\n</html>\n"

    def _navigation(self, current: int) -> str:
        links = (
            f'<a href="{_file_name(part)}"{" aria-current=page" * (part == current)}>{part + 1}</a>'
            for part in range(len(self._parts))
        )
        return f"<nav>Part {' '.join(links)}</nav>" if len(self._parts) > 1 else ""

    def _section(self, heading: str, rows: list[PuzzleRow]) -> Iterator[str]:
        if not rows:
            return
        yield f'<section class="group"><h2>{heading}</h2>\n<div class="cards">\n'
        for row in rows:
            attributes = f'id="p{self._rank[row.id] + 1}" data-group="{self._filters.group_of(row)}"'
            for stored in self._collection.puzzles([row.id], self._index.relations):
                yield card(stored, self._collection.crop(row.id), attributes, self._address)
        yield "</div></section>\n"

    def _address(self, row: PuzzleRow) -> str:
        rank = self._rank[row.id]
        return f"{_file_name(rank // _PUZZLES_A_FILE)}#p{rank + 1}"


def _file_name(part: int) -> str:
    return f"report-{part + 1}.html" if part else FILE_NAME
