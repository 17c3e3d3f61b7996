"""The table of output formats."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from puzzlelens_solver.drawing import svg
from puzzlelens_solver.errors import ExportError, UsageError
from puzzlelens_solver.formats.codecs import fpuzzles, ipuz, keen, links, native, sdk, sdm, text
from puzzlelens_solver.formats.record import Record, one_line


@dataclass(frozen=True)
class Written:
    """A file's content, and a sentence for each puzzle that was left out because the format would lose a rule."""

    data: bytes
    refused: tuple[str, ...] = ()
    suffix: str = ""
    media_type: str = ""


Writer = Callable[[Sequence[Record]], tuple[bytes, list[str]]]


def _one_by_one(write_one: Callable[[Record], str], between: str = "") -> Writer:
    def write_all(records: Sequence[Record]) -> tuple[bytes, list[str]]:
        texts, refused = [], []
        for number, record in enumerate(records, 1):
            try:
                texts.append(write_one(record) + "\n")
            except ExportError as error:
                name = one_line(record.origin) or f"Puzzle {number}"
                title = "" if record.title in ("", name) else f" ({record.title})"
                refused.append(f"{name}{title}: {error}")
        return between.join(texts).encode(), refused

    return write_all


def _booklet(records: Sequence[Record]) -> bytes:
    from puzzlelens_solver.drawing import pdf

    return pdf.booklet(records)


_TEXT = "text/plain; charset=utf-8"
_FORMATS: dict[str, tuple[Writer, str, str]] = {
    "json": (_one_by_one(native.write), ".json", "application/json"),
    "text": (_one_by_one(text.write, between="\n\n"), ".txt", _TEXT),
    "keen": (_one_by_one(keen.write), ".txt", _TEXT),
    "fpuzzles": (_one_by_one(fpuzzles.write), ".json", "application/json"),
    "sudokupad": (_one_by_one(links.write), ".txt", _TEXT),
    "sdm": (_one_by_one(sdm.write), ".sdm", _TEXT),
    "sdk": (_one_by_one(sdk.write, between="\n"), ".sdk", _TEXT),
    "ipuz": (_one_by_one(ipuz.write), ".ipuz", "application/json"),
    "svg": (lambda records: (svg.sheet(records).encode(), []), ".svg", "image/svg+xml"),
    "pdf": (lambda records: (_booklet(records), []), ".pdf", "application/pdf"),
}
FORMAT_NAMES = tuple(_FORMATS)


def write(records: Iterable[Record], to: str) -> Written:
    if to not in _FORMATS:
        raise UsageError(f"{to!r:.40} is not a format; use one of {', '.join(FORMAT_NAMES)}.")
    writer, suffix, media_type = _FORMATS[to]
    data, refused = writer(list(records))
    return Written(data, tuple(refused), suffix, media_type)
