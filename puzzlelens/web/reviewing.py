"""What the Review page is shown of a collection, and what a worker does with its decisions.

The page names a puzzle or a page by a key such as `puzzle/12`, and sends back the revision that it was shown.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from urllib.parse import quote

from puzzlelens.collection import ChangedError, Collection, Stored, StoredPage
from puzzlelens.collection.export.selection import Selection
from puzzlelens.collection.redrawing import redrawing
from puzzlelens.collection.review import bulk, decisions
from puzzlelens.collection.review.pictures import picture_of
from puzzlelens.collection.review.queue import ReviewGroup, groups, item_of
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.relations import MISPRINTED_KEY, Relations
from puzzlelens.collection.store.rows import PageRow, PuzzleRow
from puzzlelens.options import Options, parse_rules
from puzzlelens.results import Json, Point, Result
from puzzlelens.web.reading import data_url, preview, read_at
from puzzlelens_solver.formats.record import one_line
from puzzlelens_solver.model import Solution

_MAX_AT_ONCE = 200  # Of a group: as many as a part of the report has.


def queue(collection: Collection, everything: bool, find: str, since: int | None) -> Json:
    """The groups and their items, in order. Only the head is sent if the revision is still `since`.

    `find` chooses among all the puzzles by number or printed grade.
    """
    # Asked first, so that a run that is said to have ended has nothing more to add.
    head = {"name": one_line(collection.folder.name), "is_running": collection.database.is_being_filled()}
    if collection.revision == since:
        return head
    index = collection.index()
    listed = groups(index)
    entries = [entry for group in listed for entry in group.entries]
    if find.strip():
        by_number, by_grade = Selection.parse(number=find), Selection.parse(printed_grade=find)
        shown = groups(index, lambda row: by_number.takes(row) or by_grade.takes(row), pages=False)
    else:
        shown = groups(index, lambda row: True) if everything else listed
    kept = [row for row in index.puzzles if not row.is_discarded]
    return head | {
        "revision": index.revision,
        "groups": list(map(_group, listed)),
        "items": [
            _item(entry.row, index.relations) | {"book": group.book, "cause": group.cause}
            for group in shown
            for entry in group.entries
        ],
        "waiting": sum(entry.waits for entry in entries),
        "decided": sum(not entry.is_open for entry in entries),
        "puzzles": len(kept),
        "unsupported": sum(row.status == "unsupported" for row in kept),
    }


def show_group(collection: Collection, book: str, cause: str) -> Json:
    """What a decision on the group would apply to, with crops."""
    index = collection.index()
    entries = (entry for group in groups(index) if group[:2] == (book, cause) for entry in group.entries)
    rows = [entry.row for entry in entries if entry.is_open]
    pages = collection.pages((row.id for row in rows if isinstance(row, PageRow)), index.relations)
    puzzles = collection.puzzles((row.id for row in rows if isinstance(row, PuzzleRow)), index.relations)
    cards = chain(
        # A failed page may have the puzzles of an earlier run, which must not be discarded unseen.
        (_page_card(page, index.relations) for page in pages if all(each.row.earlier for each in page.puzzles)),
        (_puzzle_card(stored, collection.crop(stored.id), index.relations) for stored in puzzles),
    )
    return {"items": list(islice(cards, _MAX_AT_ONCE)), "open": len(rows)}


def show_puzzle(collection: Collection, id: int) -> Json:
    relations = collection.index().relations
    stored, crop = collection.puzzle(id, relations), collection.crop(id)
    picture = {"crop": data_url(crop.jpeg), "crop_margin": crop.margin} if crop else {"crop": None}
    return _item(stored.row, relations) | {
        "revision": stored.row.revision,
        "page": f"page/{stored.row.page_id}",
        "can_undo": bool(stored.row.decision or stored.row.is_added),
        "may_be_misread": stored.trouble == MISPRINTED_KEY and bool(stored.answer_to and stored.answer_to.solution),
        "result": stored.result.to_json() | picture,
    }


def show_page(collection: Collection, id: int) -> Json:
    relations = collection.index().relations
    page = collection.page(id, relations)
    return _item(page.row, relations) | {
        "revision": page.revision,
        "content": page.row.content,
        "can_undo": page.row.decision == "dismissed",
        "advice": one_line(page.row.error or page.row.advice or ""),
        "grids": [
            _item(stored.row, relations) | {"corners": stored.result.corners}
            for stored in (*page.puzzles, *page.discarded)
        ],
    }


def puzzles_as_shown(collection: Collection, revisions: Mapping[int, int]) -> list[Stored]:
    """`revisions` is by id."""
    puzzles = list(collection.puzzles(revisions, collection.index().relations))
    if {stored.id: stored.row.revision for stored in puzzles} != revisions:
        raise ChangedError(decisions.CHANGED)
    return puzzles


def pages_as_shown(collection: Collection, revisions: Mapping[int, str]) -> list[StoredPage]:
    pages = list(collection.pages(revisions, collection.index().relations))
    if {page.row.id: page.revision for page in pages} != revisions:
        raise ChangedError(decisions.CHANGED)
    return pages


# The rest are workers' jobs, since they decode a picture, or solve and grade a puzzle.


def save(folder: Path, id: int, revision: int, correction: Result | Solution | None, facts: Json, anyway: bool) -> Json:
    """Accepts or corrects a puzzle or a key. `facts` has its number and printed grade, where they were corrected.

    A puzzle without a single solution is saved only `anyway`; else its status is told.
    """
    with Collection.open(folder) as collection:
        (stored,) = puzzles_as_shown(collection, {id: revision})
        if correction is None:
            result = decisions.as_accepted(collection, stored)
        elif isinstance(correction, Result):
            result = decisions.as_corrected(stored, correction)
        else:
            result = decisions.as_corrected_key(collection, stored, correction)
        if result.needs_a_look and not anyway:
            return {"unsaved": result.status}
        decisions.settle(collection, stored, replace(result, **facts))
        return show_puzzle(collection, id)


def accept_all(folder: Path, revisions: Mapping[int, int]) -> Json:
    with Collection.open(folder) as collection:
        results = bulk.accept(collection, puzzles_as_shown(collection, revisions))
    return {"faulty": sum(result.needs_a_look for result in results)}


def show_picture(folder: Path, id: int) -> Json:
    with Collection.open(folder) as collection:
        return preview(picture_of(collection, collection.page(id).row))


def mark(folder: Path, id: int, revision: str, corners: list[Point], size: int | None) -> Json:
    with Collection.open(folder) as collection:
        (page,) = pages_as_shown(collection, {id: revision})
        picture = picture_of(collection, page.row)
        options = Options(size=size, explain=True, captions=True, rules=parse_rules(page.row.rules))
        result = read_at(picture, corners, options)
        return show_puzzle(collection, decisions.mark(collection, page, result, Crop.of(picture, result)))


def _group(group: ReviewGroup) -> Json:
    return {
        "book": group.book,
        "cause": group.cause,
        "total": len(group.entries),
        "open": sum(entry.is_open for entry in group.entries),
        "waiting": sum(entry.waits for entry in group.entries),
        "batch": group.batch,
    }


def _puzzle_card(stored: Stored, crop: Crop | None, relations: Relations) -> Json:
    drawing = redrawing(stored.result)
    return _item(stored.row, relations) | {
        "revision": stored.row.revision,
        "crop": crop and data_url(crop.jpeg),
        "drawing": drawing and f"data:image/svg+xml,{quote(drawing)}",
        "remarks": [doubt.message for doubt in stored.result.doubts],
    }


def _page_card(page: StoredPage, relations: Relations) -> Json:
    remark = one_line(page.row.error or page.row.advice or "")
    return _item(page.row, relations) | {"revision": page.revision, "remarks": [remark]}


def _item(row: PageRow | PuzzleRow, relations: Relations) -> Json:
    entry, place = item_of(row, relations), f"{Path(row.source).name}, page {row.page}"
    item = {"source": one_line(row.source), "decision": row.decision, "is_open": entry.is_open, "waits": entry.waits}
    if isinstance(row, PageRow):
        return item | {"key": f"page/{row.id}", "place": one_line(place), "status": row.status or "page"}
    return item | {
        "key": f"puzzle/{row.id}",
        "place": one_line(place if row.is_discarded else f"{place}, puzzle {row.position}"),
        "status": "wrong-key" if relations.is_wrong(row) else row.status,
        "number": row.number,
        "earlier": row.earlier,
    }
