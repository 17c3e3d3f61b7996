"""Checking a book from Python."""

from __future__ import annotations

import os
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path

from puzzlelens.api import chosen_sheets
from puzzlelens.collection import is_collection
from puzzlelens.collection.api import read_collection
from puzzlelens.inputs import PageRanges, Source, name_of
from puzzlelens.options import DEFAULT_TIMEOUT, Ocr, Options, parse_rules
from puzzlelens.pages import solve_sheet
from puzzlelens.proofing.checks import check
from puzzlelens.proofing.findings import Proof
from puzzlelens.results import Page, Result
from puzzlelens_solver.errors import InputError
from puzzlelens_solver.model import Kind, Puzzle


def proof(
    *inputs: Source | Iterable[Source],
    kind: Kind | None = None,
    size: int | None = None,
    pages: str | Container[int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float | None = DEFAULT_TIMEOUT,
    rules: str | Iterable[str] = (),
) -> Proof:
    """The faults of one book: its solutions, keys, repeats, grades and numbers.

    Each input is whatever `solve` takes or returns, a collection's folder, or a list of those. The options are those of
    `solve`. An input that cannot be read is an `unsure` finding. Raises InputError if no grid is found at all.
    """
    options = Options(kind, size, ocr, timeout, captions=True, rules=parse_rules(rules))
    chosen = PageRanges.parse(pages) if isinstance(pages, str) else pages
    return check([page for source in inputs for page in _pages_of(source, chosen, options)], timeout)


def collection_pages(folder: str | os.PathLike[str], chosen: Container[int] | None) -> list[Page]:
    return [page for page in read_collection(folder) if chosen is None or page.page in chosen]


def _pages_of(source: Source | Iterable[Source], chosen: Container[int] | None, options: Options) -> Iterator[Page]:
    if isinstance(source, Page):
        yield source
    elif isinstance(source, str | os.PathLike) and is_collection(Path(source)):
        yield from collection_pages(source, chosen)
    elif isinstance(source, Iterator) and not hasattr(source, "read"):
        yield from _pages_of(list(source), chosen, options)
    elif isinstance(source, list | tuple) and not all(isinstance(each, Puzzle | Result | Mapping) for each in source):
        for each in source:
            yield from _pages_of(each, chosen, options)
    else:
        try:
            sheets = chosen_sheets(source, pages=chosen)  # type: ignore[arg-type]
        except InputError as error:
            yield Page(name_of(source), error=str(error))  # type: ignore[arg-type]
        else:
            yield from (solve_sheet(sheet, options) for sheet in sheets)
