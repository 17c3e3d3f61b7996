"""The whole picture of a stored page. A collection keeps only crops, so it comes from the file that was read."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from puzzlelens import inputs
from puzzlelens.collection.store.collection import Collection
from puzzlelens.collection.store.files import SourceFile, Stamp, page_digest, stamp_of
from puzzlelens.collection.store.rows import PageRow
from puzzlelens.collection.store.sources import Sources
from puzzlelens_solver.errors import InputError

if TYPE_CHECKING:
    from puzzlelens_vision.loading import Loaded


def picture_of(collection: Collection, page: PageRow) -> Loaded:
    """Raises InputError, with what to do about it, if the page has no picture or its file is not at hand."""
    sources = Sources(collection.database)
    for path in sources.likely_paths(page.source_id):
        file = _digested(path, stamp_of(path))
        if page_digest(file.digest, page.page) == page.content:
            with file.unchanged(page.source):
                for sheet in inputs.split(path, name=page.source, pages=[page.page]):
                    return sheet.load()
    if page_digest(sources.digest(page.source_id), page.page) != page.content:
        raise InputError("There is no picture of this page: it was typed, or its file has changed since it was read.")
    raise InputError(
        f"The page cannot be shown, as {page.source} is not where it was, or has changed. "
        "Run `digitise` on the file where it is now."
    )


@lru_cache(maxsize=8)
def _digested(path: str, stamp: Stamp) -> SourceFile:
    """Cached, so that a large book is hashed once and not for each page."""
    return SourceFile.at(path)
