"""A collection in another format: its pages as JSON, a CSV index, or its puzzles in any format of `formats`."""

from __future__ import annotations

import csv
import io
import json
from dataclasses import replace

from puzzlelens.api import record_of
from puzzlelens.collection.stored import Stored
from puzzlelens.results import Json, Page
from puzzlelens_solver import formats
from puzzlelens_solver.formats.record import one_line

FORMAT_NAMES = (*formats.FORMAT_NAMES, "csv")

Pages = list[tuple[Page, list[Stored]]]

_COLUMNS = (
    *("source", "page", "position", "caption", "kind", "size", "grade", "status", "reviewed"),
    *("duplicate_of", "answer_key", "answer_to", "doubts", "error"),
)
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # The last four are the same signs in full width.


def export(pages: Pages, to: str, *, answers: bool = False) -> formats.Written:
    puzzles = {stored.id: stored for _, on_page in pages for stored in on_page}
    if to == "json":
        lines = [page.to_json() | {"puzzles": [_to_json(s, puzzles) for s in on_page]} for page, on_page in pages]
        return formats.Written("".join(f"{json.dumps(line)}\n" for line in lines).encode())
    if to == "csv":
        return formats.Written(_index(pages, puzzles))
    records, refused = [], []
    for stored in puzzles.values():
        result = stored.result
        if record := record_of(result, stored.place):
            records.append(replace(record, solution=result.solution if answers and result.status == "solved" else None))
        elif result.status != "answer-key":
            refused.append(f"{stored.place}: Its rules are not all known, as its status is {result.status}.")
    written = formats.write(records, to)
    return replace(written, refused=(*refused, *written.refused))


def _related(stored: Stored, puzzles: dict[int, Stored]) -> dict[str, Stored]:
    ids = {"duplicate_of": stored.duplicate_of, "answer_key": stored.answer_key, "answer_to": stored.answer_to}
    return {relation: puzzles[id] for relation, id in ids.items() if id is not None}


def _to_json(stored: Stored, puzzles: dict[int, Stored]) -> Json:
    """The result as `solve` prints it, with what only a collection knows. Ids differ from run to run, places do not."""
    data = stored.result.to_json()
    for relation, other in _related(stored, puzzles).items():
        data[relation] = {"source": other.source, "page": other.page, "position": other.position}
    return data | ({"reviewed": True, "original": stored.original.to_json()} if stored.reviewed else {})


def _index(pages: Pages, puzzles: dict[int, Stored]) -> bytes:
    """A row for each puzzle, and one for each page that failed or has none."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for page, on_page in pages:
        where = {"source": page.source, "page": page.page}
        rows = [where | _row(stored, puzzles) for stored in on_page]
        if page.error or not on_page:
            rows.append(where | {"status": "failed" if page.error else "no-grid", "error": page.error or page.advice})
        writer.writerows({column: _inert(value) for column, value in row.items()} for row in rows)
    content = text.getvalue()
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")  # Without the mark, Excel guesses wrong.


def _row(stored: Stored, puzzles: dict[int, Stored]) -> Json:
    result = stored.result
    return {
        "position": stored.position,
        "caption": result.caption,
        "kind": result.puzzle and result.puzzle.kind,
        "size": result.puzzle.size if result.puzzle else result.solution and len(result.solution),
        "grade": result.grade,
        "status": result.status,
        "reviewed": "corrected" if stored.is_corrected else "accepted" if stored.reviewed else "",
        "doubts": "; ".join(" ".join((*doubt.cells, doubt.message)) for doubt in result.doubts),
        **{relation: other.place for relation, other in _related(stored, puzzles).items()},
    }


def _inert(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula; an apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    text = value if value.isprintable() else one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
