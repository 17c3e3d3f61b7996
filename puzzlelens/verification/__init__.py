"""Checking a transcription against print. The picture is read to the end first, so the transcription cannot sway it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence

from puzzlelens.api import chosen_sheets, solve, solve_sheets
from puzzlelens.inputs import Sheet, Source
from puzzlelens.options import DEFAULT_TIMEOUT, Ocr, Options, parse_rules
from puzzlelens.verification.books import compare_pages
from puzzlelens.verification.comparison import Comparison
from puzzlelens.verification.order import is_numbered
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import Kind


def verify(
    picture: Source,
    transcription: Source,
    *,
    kind: Kind | None = None,
    size: int | None = None,
    pages: str | Container[int] | None = None,
    ocr: Ocr = "builtin",
    timeout: float | None = DEFAULT_TIMEOUT,
    rules: str | Iterable[str] = (),
    ordered: bool = False,
) -> list[Comparison]:
    """One comparison for each printed puzzle or answer key, then one for each transcribed puzzle that has no partner.

    The options are those of `solve`, and apply to the picture. With `ordered`, a puzzle that is out of the book's
    order differs. Raises InputError if either input cannot be read.
    """
    sheets = chosen_sheets(picture, pages=pages)
    require_picture(sheets)
    transcribed = solve(transcription, timeout=timeout)
    options = Options(kind, size, ocr, timeout, captions=is_numbered(transcribed), rules=parse_rules(rules))
    return compare_pages(solve_sheets(sheets, options), transcribed, ordered=ordered)


def require_picture(sheets: Sequence[Sheet]) -> None:
    if sheets and sheets[0].picture is None:
        raise UsageError(f"{sheets[0].label} is a typed puzzle. Give the picture first and its transcription second.")
