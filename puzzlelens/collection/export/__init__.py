"""A collection in another format: its pages as JSON, a CSV index, or its puzzles in any format of `formats`."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from puzzlelens.api import record_of
from puzzlelens.collection.export.warnings import Warnings
from puzzlelens.collection.store.stored import Stored, StoredPage
from puzzlelens.results import Json
from puzzlelens_solver import formats
from puzzlelens_solver.formats.record import one_line

FORMAT_NAMES = (*formats.FORMAT_NAMES, "csv")

_COLUMNS = (
    *("source", "page", "position", "caption", "kind", "size", "grade", "status", "reviewed"),
    *("duplicate_of", "answer_key", "answer_to", "doubts", "error", "rule_text", "number", "printed_grade", "earlier"),
)
_IN_DOUBT = "The reading is in doubt, which this format cannot say; accept it in `serve`, or name review in --status."
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # The last four are the same signs in full width.


def export(
    pages: Iterable[StoredPage], to: str, warnings: Warnings, *, answers: bool = False, doubtful: bool = False
) -> Iterator[bytes]:
    """The file, piece by piece. `warnings` is complete once the last has been taken.

    Only JSON and CSV can mark a doubt, so the others take `review` readings only if `doubtful` is set.
    """
    pages = map(warnings.noting, pages)
    if to == "json":
        yield from (f"{json.dumps(_page_json(page))}\n".encode() for page in pages)
    elif to == "csv":
        yield _index(pages)
    else:
        for piece in formats.write_pieces(_records(pages, warnings, answers, doubtful), to):
            if isinstance(piece, bytes):
                yield piece
            else:
                warnings.left_out(piece.origin, piece.message, piece.cause)


def _records(
    pages: Iterable[StoredPage], warnings: Warnings, answers: bool, doubtful: bool
) -> Iterator[formats.Record]:
    for stored in (stored for page in pages for stored in page.puzzles):
        result, place = stored.result, str(stored.place)
        if result.status == "review" and not (doubtful or stored.review):
            warnings.left_out(place, f"{place}: {_IN_DOUBT}", _IN_DOUBT)
        elif record := record_of(result, place):
            yield replace(record, solution=result.solution if answers and result.status == "solved" else None)
        elif result.status != "answer-key":
            cause = f"The rules are not all known, as the status is {result.status}."
            warnings.left_out(place, f"{place}: {cause}", cause)


def _page_json(page: StoredPage) -> Json:
    puzzles = [_puzzle_json(stored, position) for position, stored in enumerate(page.puzzles, 1)]
    data = replace(page.as_page(), puzzles=()).to_json() | {"puzzles": puzzles}
    return data | ({"reviewed": True} if page.row.decision else {})


def _puzzle_json(stored: Stored, position: int) -> Json:
    """The result as `solve` prints it, with what only a collection knows. Ids differ from run to run, places do not."""
    data = stored.result.to_json() | {relation: row.place._asdict() for relation, row in stored.relations.items()}
    if stored.place.position != position:  # A filter has left out an earlier puzzle of the page.
        data["position"] = stored.place.position
    if stored.row.earlier:
        data["earlier"] = stored.row.earlier
    if stored.review:
        data |= {"reviewed": True, "original": stored.original.to_json()}
    return data


def _index(pages: Iterable[StoredPage]) -> bytes:
    """A row for each puzzle, and one for each page that failed or has none."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for page in pages:
        row, lines = page.row, list(map(_puzzle_line, page.puzzles))
        if row.status or not lines:
            reviewed = "discarded" if row.decision or page.discarded else ""
            lines.append({"status": row.status or "no-grid", "reviewed": reviewed, "error": row.error or row.advice})
        for line in lines:
            line |= {"source": row.source, "page": row.page}
            writer.writerow({column: _inert(value) for column, value in line.items()})
    content = text.getvalue()
    return content.encode("utf-8" if content.isascii() else "utf-8-sig")  # Without the mark, Excel guesses wrong.


def _puzzle_line(stored: Stored) -> Json:
    result = stored.result
    printed = result.puzzle or result.partial
    return {
        "position": stored.place.position,
        "caption": result.caption,
        "kind": result.puzzle and result.puzzle.kind,
        "size": printed.size if printed else result.solution and len(result.solution),
        "grade": result.grade,
        "status": result.status,
        "reviewed": stored.review,
        "doubts": "; ".join(" ".join((*doubt.cells, doubt.message)) for doubt in result.doubts),
        "rule_text": result.rule_text,
        "number": result.number,
        "printed_grade": result.printed_grade,
        "earlier": stored.row.earlier,
        **{relation: str(row.place) for relation, row in stored.relations.items()},
    }


def _inert(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula; an apostrophe keeps it text."""
    if not isinstance(value, str):
        return value
    text = value if value.isprintable() else one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
