"""Collections in Python: making one, and reading it."""

from __future__ import annotations

import logging
import os
from collections.abc import Container, Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from puzzlelens.collection.export.selection import Selection
from puzzlelens.collection.run import DEFAULT_TIMEOUT, Settings, run
from puzzlelens.collection.store.collection import Collection
from puzzlelens.collection.summary import Summary
from puzzlelens.inputs import PageRanges
from puzzlelens.pages import parse_rules
from puzzlelens.results import Page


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

    Call it again to resume. An input or a page that cannot be read fails alone: it is logged as a warning, and is
    among the summary's `failures`. `timeout` is seconds for each page.
    """
    words = [os.fspath(input) for input in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    chosen = PageRanges.parse(pages) if isinstance(pages, str) else pages
    settings = Settings(chosen, parse_rules(rules), again, jobs, timeout, scheduler)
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
    duplicates: bool = True,
) -> list[Page]:
    """A collection's pages as `solve` gives them, with grades and with the decisions made in review.

    The keywords are the filters of the command `export`. Raises InputError if `folder` is no collection.
    """
    selection = Selection.parse(status=status, kind=kind, grade=grade, source=source, duplicates=duplicates)
    with Collection.open(folder) as collection:
        return [page.as_page() for page in selection.pages(collection)]


def _log(pages_done: int, messages: list[str]) -> None:
    for message in messages:
        logging.getLogger("puzzlelens").warning("%s", message)
