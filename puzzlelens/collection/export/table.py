"""A collection as a table: a row for each puzzle, and one for each page that failed or has none."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator

from puzzlelens.collection.store.stored import Stored, StoredPage
from puzzlelens.results import Json
from puzzlelens_solver.formats.record import one_line

_COLUMNS = (
    *("source", "page", "position", "caption", "kind", "size", "grade", "status", "reviewed"),
    *("duplicate_of", "answer_key", "answer_to", "doubts", "error", "rule_text"),
    *("number", "printed_grade", "cause", "confidence", "earlier"),
)
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # The last four are the same signs in full width.


def rows_of(page: StoredPage) -> Iterator[Json]:
    """Each has every column, with None where it has nothing to say."""
    row, lines = page.row, list(map(_puzzle_line, page.puzzles))
    if row.status or not lines:
        reviewed = "discarded" if row.decision or page.discarded else ""
        error, cause = row.error or row.advice, row.advice and row.cause
        lines.append({"status": row.status or "no-grid", "reviewed": reviewed, "error": error, "cause": cause})
    for line in lines:
        line |= {"source": row.source, "page": row.page}
        yield {column: None if line.get(column) == "" else line.get(column) for column in _COLUMNS}


def as_csv(pages: Iterable[StoredPage]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_formula_safe, row.values()) for page in pages for row in rows_of(page))
    content = text.getvalue()
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")  # Without a BOM, Excel misreads it.


def _puzzle_line(stored: Stored) -> Json:
    result = stored.result
    return {
        "position": stored.place.position,
        "kind": result.puzzle and result.puzzle.kind,
        "size": result.drawn and result.drawn.size,
        "reviewed": stored.review,
        "doubts": "; ".join(" ".join((*doubt.cells, doubt.message)) for doubt in result.doubts),
        "cause": result.doubts[0].cause if result.doubts else None,
        "earlier": stored.row.earlier,
        **{column: getattr(result, column) for column in ("caption", "number", "printed_grade", "rule_text")},
        **{column: getattr(result, column) for column in ("status", "grade", "confidence")},
        **{relation: str(row.place) for relation, row in stored.relations.items()},
    }


def _formula_safe(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula; an apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    text = value if value.isprintable() else one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
