"""A collection in another format: its pages as JSON, a CSV index, or its puzzles in any format of `formats`."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from puzzlelens.api import record_of
from puzzlelens.collection.export.table import as_csv
from puzzlelens.collection.export.warnings import Warnings
from puzzlelens.collection.store.stored import StoredPage
from puzzlelens.results import Json
from puzzlelens_solver import formats

FORMAT_NAMES = (*formats.FORMAT_NAMES, "csv")

_IN_DOUBT = "The reading is in doubt, which this format cannot say; accept it in `serve`, or name review in --status."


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
        yield as_csv(pages)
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
    data = page.as_page().to_json()
    for position, (stored, result) in enumerate(zip(page.puzzles, data["puzzles"], strict=True), 1):
        if stored.place.position != position:  # A filter has left out an earlier puzzle of the page.
            result["position"] = stored.place.position
    return data | ({"reviewed": True} if page.row.decision else {})
