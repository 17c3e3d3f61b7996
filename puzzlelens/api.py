"""Solving and reading whole inputs."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens.inputs import Sheet, Source, label_of, name_of, split
from puzzlelens.options import DEFAULT_TIMEOUT, Ocr, Options, parse_rules
from puzzlelens.pages import solve_sheet
from puzzlelens.results import Page, Pages, Result
from puzzlelens_solver.errors import ExportError, InputError, UsageError
from puzzlelens_solver.model import Kind, Puzzle

if TYPE_CHECKING:
    from puzzlelens_solver.formats import Record

Writable = Puzzle | Result | Page


def solve(
    source: Source,
    *,
    kind: Kind | None = None,
    size: int | None = None,
    pages: str | Container[int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float | None = DEFAULT_TIMEOUT,
    explain: bool = False,
    captions: bool = False,
    strict: bool = False,
    rotate: int | None = None,
    rules: str | Iterable[str] = (),
) -> list[Page]:
    """Read and solve every puzzle of a picture, a PDF, a puzzle file, a Keen ID or a link.

    `source` is a path, bytes, a binary file, a Pillow image, an RGB NumPy array, a Puzzle, or the ID or link itself.
    `pages` is text such as "1-3,7" or any container of page numbers. `timeout` is seconds for each puzzle.
    With `strict`, a reading that has `repairs` is `review`, not `solved`. `rotate` is the degrees clockwise that
    set the picture upright, for a grid whose print does not show it. `rules` names written rules that the Sudokus
    have, such as "anti-knight".

    Raises InputError if no page can be read. Among pages that can, one that cannot comes back with its `error`.
    """
    options = Options(kind, size, ocr, timeout, explain, captions, strict, rotate, rules=parse_rules(rules))
    return Pages(solve_sheets(chosen_sheets(source, pages=pages), options))


def read(
    source: Source,
    *,
    kind: Kind | None = None,
    size: int | None = None,
    pages: str | Container[int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float | None = DEFAULT_TIMEOUT,
    captions: bool = True,
    strict: bool = False,
    rotate: int | None = None,
    rules: str | Iterable[str] = (),
) -> list[Page]:
    """As `solve`, with no spoilers: `solution` is None, but for an answer key, where it is what is printed."""
    solved = solve(
        source,
        kind=kind,
        size=size,
        pages=pages,
        ocr=ocr,
        timeout=timeout,
        captions=captions,
        strict=strict,
        rotate=rotate,
        rules=rules,
    )
    return Pages(replace(page, puzzles=tuple(map(_without_solution, page.puzzles))) for page in solved)


def write(puzzles: Writable | Iterable[Writable], to: str = "json") -> bytes:
    """Puzzles in one of the formats of `puzzlelens read --to`. Raises ExportError if it would lose a rule.

    Results and pages are written as `puzzlelens read` writes them: with captions and entries, and without answer keys.
    """
    from puzzlelens_solver import formats

    written = formats.write(list(_records_in(puzzles)), to)
    if written.refused:
        raise ExportError(written.refused[0])
    return written.data


def chosen_sheets(source: Source, *, name: str | None = None, pages: str | Container[int] | None = None) -> list[Sheet]:
    """As `split`, for a caller to whom no page at all is an error."""
    if sheets := split(source, name=name, pages=pages):
        return sheets
    lack = "holds no puzzle" if pages is None else "has none of the pages that were asked for"
    raise InputError(f"{label_of(name or name_of(source))} {lack}.")


def solve_sheets(sheets: Iterable[Sheet], options: Options) -> list[Page]:
    return unless_all_failed([solve_sheet(sheet, options) for sheet in sheets])


def unless_all_failed(pages: list[Page]) -> list[Page]:
    if all(page.error for page in pages):
        raise InputError(pages[0].error)
    return pages


def record_of(result: Result, origin: str) -> Record | None:
    """What to write of a result, without its answer. An unsupported grid's clues are only a part of its rules."""
    from puzzlelens_solver.formats import Record

    if result.puzzle is None or result.status in ("unsupported", "answer-key"):
        return None
    return Record(
        result.puzzle,
        result.caption,
        result.entries,
        origin=origin,
        candidates=result.candidates,
        corner_notes=result.corner_notes,
        rule_text=result.rule_text,
    )


def _records_in(item: object, origin: str = "") -> Iterator[Record]:
    from puzzlelens_solver.formats import Record

    if isinstance(item, Puzzle):
        yield Record(item)
    elif isinstance(item, Result):
        if record := record_of(item, origin):
            yield record
        elif item.status != "answer-key":
            why = " ".join(doubt.message for doubt in item.doubts)
            raise ExportError(
                f"{origin or 'A result'} has no whole puzzle to write; it is {item.status}. {why}".strip()
            )
    elif isinstance(item, Page):
        if item.error:
            raise ExportError(item.error)
        for position, result in enumerate(item.puzzles, 1):
            yield from _records_in(result, f"{label_of(item.source)}, page {item.page}, puzzle {position}")
    elif isinstance(item, Iterable) and not isinstance(item, str | bytes | Mapping):
        for each in item:
            yield from _records_in(each)
    else:
        raise UsageError(f"write takes puzzles, results or pages, not {type(item).__name__}; pass it to read first.")


def _without_solution(result: Result) -> Result:
    return result if result.status == "answer-key" else replace(result, solution=None)
