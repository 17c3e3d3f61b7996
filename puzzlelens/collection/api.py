"""Collections in Python: making one, and reading it."""

from __future__ import annotations

import logging
import os
from collections.abc import Container, Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from puzzlelens.collection.export.selection import Selection
from puzzlelens.collection.export.table import rows_of
from puzzlelens.collection.run import DEFAULT_TIMEOUT, RunSettings, run
from puzzlelens.collection.store.collection import Collection
from puzzlelens.collection.store.stored import StoredPage
from puzzlelens.collection.summary import Summary
from puzzlelens.inputs import PageRanges
from puzzlelens.options import parse_rules
from puzzlelens.results import Json, Pages


class CollectedPages(Pages):
    """A list of pages, whose results are `CollectedResult`s."""

    def __init__(self, pages: Iterable[StoredPage]) -> None:
        self._stored = list(pages)
        super().__init__(page.as_page() for page in self._stored)

    def rows(self) -> list[Json]:
        """The rows of `export --to csv` as dictionaries, which `pandas.DataFrame` takes."""
        return [row for page in self._stored for row in rows_of(page)]


def digitise(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    folder: str | os.PathLike[str],
    *,
    pages: str | Container[int] | None = None,
    rules: str | Iterable[str] | None = None,
    again: bool = False,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    scheduler: str | None = None,
) -> Summary:
    """Read folders, pictures, PDFs and puzzle files into the collection in `folder`, as the command does.

    Call it again to resume. An input or a page that cannot be read does not stop the run: it is logged as a
    warning, and is among the summary's `failures`. `timeout` is seconds for each page.
    """
    words = [os.fspath(input) for input in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    chosen = PageRanges.parse(pages) if isinstance(pages, str) else pages
    settings = RunSettings(chosen, parse_rules(rules), again, jobs, timeout, scheduler)
    status = run(words, Path(folder), settings, lambda plan: nullcontext(_log))
    _log(0, status.unopened + status.unread_text)
    return replace(status.summary, failures=list(dict.fromkeys(status.unopened + status.summary.failures)))


def read_collection(
    folder: str | os.PathLike[str],
    *,
    status: str | Iterable[str] | None = None,
    kind: str | Iterable[str] | None = None,
    grade: str | Iterable[str] | None = None,
    source: str | Iterable[str] | None = None,
    number: int | str | Iterable[int | str] | None = None,
    printed_grade: str | Iterable[str] | None = None,
    duplicates: bool = True,
) -> CollectedPages:
    """A collection's pages as `solve` gives them, with grades, keys, duplicates and the decisions made in review.

    The keywords are the filters of the command `export`. Raises InputError if `folder` is no collection.
    """
    selection = Selection.parse(
        status=status,
        kind=kind,
        grade=grade,
        source=source,
        number=number,
        printed_grade=printed_grade,
        duplicates=duplicates,
    )
    with Collection.open(folder) as collection:
        return CollectedPages(selection.pages(collection))


def _log(pages_done: int, messages: list[str]) -> None:
    for message in messages:
        logging.getLogger("puzzlelens").warning("%s", message)
