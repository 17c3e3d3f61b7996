"""The static HTML report: each crop beside our redrawing of it, doubtful ones first. It loads and runs nothing."""

from __future__ import annotations

import base64
import math
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from puzzlelens.collection.database import CollectionError
from puzzlelens.collection.store import Collection
from puzzlelens.collection.stored import Stored
from puzzlelens.collection.summary import Summary, summarise
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.formats.record import describe, one_line
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.outcome import Doubt, Repair
from puzzlelens_solver.wording import count

FILE_NAME = "report.html"
FILE_NAMES = re.compile(r"report(?:-([0-9]+))?\.html")
_PUZZLES_A_FILE = 200  # About 8 MB with their crops, which a browser opens at once.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def refresh(collection: Collection) -> Path:
    """Writes the report, unless it already shows the collection as it is."""
    path = collection.folder / FILE_NAME
    ((revision, reported),) = collection.database.rows("SELECT current, reported FROM revisions")
    if revision != reported or not path.exists():
        try:
            _Report(collection).write()
        except OSError as error:
            message = f"{path} cannot be written: {error.strerror}. The puzzles are saved; run the same command again."
            raise CollectionError(message) from error
        with collection.database.transaction(writes=True) as connection:
            connection.execute("UPDATE revisions SET reported = ?", (revision,))
    return path


class _Report:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._summary = summarise(collection.database)
        self._puzzles = sorted(collection.puzzles(), key=lambda stored: not stored.needs_a_look)
        self._rank = {stored.id: rank for rank, stored in enumerate(self._puzzles)}
        self._files = max(1, math.ceil(len(self._puzzles) / _PUZZLES_A_FILE))

    def write(self) -> None:
        folder = self._collection.folder
        draft = folder / ".report.part"
        try:
            for index in range(self._files):
                draft.write_text(self._file(index), "utf-8")
                draft.replace(folder / _file_name(index))
        finally:
            draft.unlink(missing_ok=True)
        index = self._files
        while (outdated := folder / _file_name(index)).exists():
            outdated.unlink()
            index += 1

    def _file(self, index: int) -> str:
        puzzles = self._puzzles[index * _PUZZLES_A_FILE : (index + 1) * _PUZZLES_A_FILE]
        doubtful = [stored for stored in puzzles if stored.needs_a_look]
        name = _text(self._collection.folder.resolve().name)
        style = Path(__file__).with_name("report.css").read_text("utf-8")
        return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{name} · puzzlelens</title>
<style>{style}</style>
<header><h1>{name}</h1><p>{" · ".join([self._summary.headline, *self._summary.remarks])}</p></header>
{_overview(self._summary) if index == 0 else ""}
{self._navigation(index)}
{self._section("Needs a look", doubtful)}
{self._section("Settled", puzzles[len(doubtful) :])}
{self._navigation(index)}
</html>
"""

    def _navigation(self, current: int) -> str:
        links = (
            f"<b>{index + 1}</b>" if index == current else f'<a href="{_file_name(index)}">{index + 1}</a>'
            for index in range(self._files)
        )
        return f"<nav>Part {' '.join(links)}</nav>" if self._files > 1 else ""

    def _section(self, heading: str, puzzles: list[Stored]) -> str:
        cards = "\n".join(map(self._card, puzzles))
        return f'<h2>{heading}</h2>\n<section class="cards">\n{cards}\n</section>' if puzzles else ""

    def _card(self, stored: Stored) -> str:
        result = stored.result
        facts = [describe(result.puzzle) if result.puzzle else "", result.grade or ""]
        facts.append("corrected" if stored.is_corrected else "accepted" if stored.reviewed else "")
        notes = [f"<b>{' '.join(doubt.cells)}</b> {_text(doubt.message)}" for doubt in result.doubts]
        notes += [
            f"<b>{' '.join(repair.cells)}</b> looked like {_text(repair.seen)}; taken as {_text(repair.taken)}"
            for repair in result.repairs
        ]
        related = {"Duplicate of": stored.duplicate_of, "Answer key:": stored.answer_key, "Solves": stored.answer_to}
        notes += [f"{relation} {self._link(id)}" for relation, id in related.items() if id in self._rank and id]
        tone = "doubtful" if stored.needs_a_look else "settled"
        return f"""<article id="p{self._rank[stored.id] + 1}" class="{tone}">
<h3><span class="status">{result.status}</span> {_text(result.caption or stored.place)}</h3>
<p>{" · ".join(filter(None, [_text(stored.place) if result.caption else "", *facts]))}</p>
<div class="pair">{self._crop(stored)}{_redrawing(stored)}</div>
{_items(notes)}</article>"""

    def _crop(self, stored: Stored) -> str:
        jpeg = self._collection.crop(stored.id)
        if jpeg is None:
            return '<div class="blank">Typed, so there is no picture</div>'
        return f'<img alt="The grid as printed" src="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}">'

    def _link(self, id: int) -> str:
        rank = self._rank[id]
        return f'<a href="{_file_name(rank // _PUZZLES_A_FILE)}#p{rank + 1}">{_text(self._puzzles[rank].place)}</a>'


def _overview(summary: Summary) -> str:
    tables = "".join(
        f"<table><caption>{heading}</caption>"
        + "".join(f"<tr><th>{name}</th><td>{number:,}</td></tr>" for name, number in counts.items())
        + "</table>"
        for heading, counts in summary.counts.items()
        if counts
    )
    parts = [f'<section class="counts">{tables}</section>']
    if summary.failures:
        heading = f"{count(len(summary.failures), 'page')} could not be read"
        parts.append(f'<details class="failures" open><summary>{heading}</summary>')
        parts.append(f"{_items(map(_text, summary.failures))}</details>")
    if summary.without_grid:
        parts.append(f"<details><summary>{count(len(summary.without_grid), 'page')} with no grid</summary>")
        parts.append(f"{_items(_text(f'{place}: {advice}') for place, advice in summary.without_grid)}</details>")
    return "\n".join(parts)


def _redrawing(stored: Stored) -> str:
    result = stored.result
    notes: list[Doubt | Repair] = [*result.doubts, *result.repairs]
    marked = [cell for note in notes for cell in note.cells]
    key = result.solution if result.status == "answer-key" else None
    puzzle = result.puzzle or (Puzzle("calcudoku", len(key)) if key else None)  # With no clues: a bare grid.
    return svg.draw(puzzle, key, result.entries, marked) if puzzle else '<div class="blank">Not redrawn</div>'


def _items(items: Iterable[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f"<ul>{listed}</ul>" if listed else ""


def _text(text: str) -> str:
    return escape(one_line(text))


def _file_name(index: int) -> str:
    return f"report-{index + 1}.html" if index else FILE_NAME
