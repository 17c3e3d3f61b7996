"""What the Review page is shown of a collection, and what a worker does with its decisions.

The page names a puzzle or a page by a key such as `puzzle/12`, and sends back the revision that it was shown.
"""

from __future__ import annotations

from pathlib import Path

from puzzlelens.collection import ChangedError, Collection, Stored, StoredPage
from puzzlelens.collection.review import decisions
from puzzlelens.collection.review.pictures import picture_of
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.relations import Relations
from puzzlelens.collection.store.rows import PageRow, PuzzleRow
from puzzlelens.pages import Options, parse_rules
from puzzlelens.results import Json, Point, Result
from puzzlelens.web.reading import data_url, preview, read_at
from puzzlelens_solver.formats.record import one_line


def queue(collection: Collection, everything: bool, since: int | None) -> Json:
    """What needs a look or has been decided, in order. Only the head is sent if the revision is still `since`."""
    # Asked first, so that a run that is said to have ended has nothing more to add.
    head = {"name": one_line(collection.folder.name), "is_running": collection.database.is_being_filled()}
    if collection.revision == since:
        return head
    index = collection.index()
    on_page: dict[int, list[Json]] = {row.id: [] for row in index.pages}
    for page in index.pages:
        if page.status or page.decision == "dismissed":
            on_page[page.id].append(_page_item(page))
    for row in index.puzzles:
        if everything or row.decision or row.is_added or index.relations.needs_a_look(row):
            on_page[row.page_id].append(_puzzle_item(row, index.relations))
    kept = [row for row in index.puzzles if not row.is_discarded]
    return head | {
        "revision": index.revision,
        "items": [item for items in on_page.values() for item in items],
        "puzzles": len(kept),
        "unsupported": sum(row.status == "unsupported" for row in kept),
    }


def show_puzzle(collection: Collection, id: int) -> Json:
    relations = collection.index().relations
    stored, crop = collection.puzzle(id, relations), collection.crop(id)
    picture = {"crop": data_url(crop.jpeg), "crop_margin": crop.margin} if crop else {"crop": None}
    return _puzzle_item(stored.row, relations) | {
        "revision": stored.row.revision,
        "page": f"page/{stored.row.page_id}",
        "can_undo": bool(stored.row.decision or stored.row.is_added),
        "is_misprinted": relations.is_misprinted(stored.row),
        "result": stored.result.to_json() | picture,
    }


def show_page(collection: Collection, id: int) -> Json:
    relations = collection.index().relations
    page = collection.page(id, relations)
    return _page_item(page.row) | {
        "revision": page.revision,
        "content": page.row.content,
        "can_undo": page.row.decision == "dismissed",
        "advice": one_line(page.row.error or page.row.advice or ""),
        "grids": [
            _puzzle_item(stored.row, relations) | {"corners": stored.result.corners}
            for stored in (*page.puzzles, *page.discarded)
        ],
    }


def puzzle_as_shown(collection: Collection, id: int, revision: int) -> Stored:
    stored = collection.puzzle(id)
    if stored.row.revision != revision:
        raise ChangedError(decisions.CHANGED)
    return stored


def page_as_shown(collection: Collection, id: int, revision: str) -> StoredPage:
    page = collection.page(id)
    if page.revision != revision:
        raise ChangedError(decisions.CHANGED)
    return page


# The rest are workers' jobs, since they decode a picture, or solve and grade a puzzle.


def save(folder: Path, id: int, revision: int, correction: Result | None, anyway: bool) -> Json:
    """Accepts or corrects a puzzle. One without a single solution is saved only `anyway`; else its status is told."""
    with Collection.open(folder) as collection:
        stored = puzzle_as_shown(collection, id, revision)
        result = decisions.as_corrected(stored, correction) if correction else decisions.as_accepted(collection, stored)
        if result.needs_a_look and not anyway:
            return {"unsaved": result.status}
        decisions.settle(collection, stored, result)
        return show_puzzle(collection, id)


def show_picture(folder: Path, id: int) -> Json:
    with Collection.open(folder) as collection:
        return preview(picture_of(collection, collection.page(id).row))


def mark(folder: Path, id: int, revision: str, corners: list[Point], size: int | None) -> Json:
    with Collection.open(folder) as collection:
        page = page_as_shown(collection, id, revision)
        picture = picture_of(collection, page.row)
        options = Options(size=size, explain=True, captions=True, rules=parse_rules(page.row.rules))
        result = read_at(picture, corners, options)
        return show_puzzle(collection, decisions.mark(collection, page, result, Crop.of(picture, result)))


def _puzzle_item(row: PuzzleRow, relations: Relations) -> Json:
    place = row.place._replace(source=Path(row.source).name)
    return {
        "key": f"puzzle/{row.id}",
        "source": one_line(row.source),
        "place": one_line(f"{place.source}, page {place.page}" if row.is_discarded else str(place)),
        "status": "misprinted-key" if relations.is_misprinted(row) else row.status,
        "is_added": bool(row.is_added),
        "decision": row.decision,
        "needs_a_look": relations.needs_a_look(row),
    }


def _page_item(row: PageRow) -> Json:
    return {
        "key": f"page/{row.id}",
        "source": one_line(row.source),
        "place": one_line(f"{Path(row.source).name}, page {row.page}"),
        "status": row.status or "page",
        "decision": row.decision,
        "needs_a_look": row.needs_a_look,
    }
