"""The table of output formats. Each names the clue types that it holds, and the rest are refused here."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from puzzlelens_solver.clues import TYPES
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.formats.codecs import fpuzzles, ipuz, keen, links, native, sdk, sdm, solo, text
from puzzlelens_solver.formats.record import Record, one_line
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.model import Puzzle


@dataclass(frozen=True)
class Written:
    """A file's content, and a sentence for each puzzle that was left out because the format would lose a rule."""

    data: bytes
    refused: tuple[str, ...] = ()
    suffix: str = ""
    media_type: str = ""


@dataclass(frozen=True)
class LeftOut:
    """A puzzle that was left out. `message` names it and the clue; `cause` names neither, for counting."""

    origin: str
    message: str
    cause: str


@dataclass(frozen=True)
class _Codec:
    """A format that writes each puzzle by itself. `check` refuses what it cannot hold even of its own `types`."""

    called: str
    suffix: str
    write: Callable[[Record], str]
    types: Collection[str]
    check: Callable[[Puzzle], object] = lambda puzzle: None
    between: str = ""
    holds_overlaps: bool = False

    def require(self, puzzle: Puzzle) -> None:
        if puzzle.grid.is_overlapping and not self.holds_overlaps:
            raise CannotHoldError("overlapping grids")
        for clue in puzzle.clues:
            if clue.type not in self.types:
                raise CannotHoldError(clue.name(), clue.family if clue.cells else "")
        self.check(puzzle)


@dataclass(frozen=True)
class _Drawing:
    """A format that lays out many puzzles together, from the shapes and the rule that every clue has."""

    suffix: str
    draw: Callable[[Iterable[Record]], bytes]


def _booklet(records: Iterable[Record]) -> bytes:
    from puzzlelens_solver.drawing import pdf

    return pdf.booklet(records)


_FORMATS: dict[str, _Codec | _Drawing] = {
    "json": _Codec("JSON", ".json", native.write, TYPES, holds_overlaps=True),
    "text": _Codec("Text", ".txt", text.write, TYPES, between="\n\n", holds_overlaps=True),
    "keen": _Codec("A Keen ID", ".txt", keen.write, {"cage"}, keen.check),
    "solo": _Codec("A Solo ID", ".txt", solo.write, solo.TYPES, solo.check),
    "fpuzzles": _Codec("f-puzzles", ".json", fpuzzles.write, fpuzzles.TYPES, fpuzzles.check),
    "sudokupad": _Codec("A SudokuPad link", ".txt", links.write, fpuzzles.TYPES, fpuzzles.check),
    "sdm": _Codec("A Sudoku line", ".sdm", sdm.write, (), sdm.check),
    "sdk": _Codec("An .sdk file", ".sdk", sdk.write, (), sdk.check, between="\n"),
    "ipuz": _Codec("ipuz", ".ipuz", ipuz.write, ipuz.TYPES, ipuz.check),
    "svg": _Drawing(".svg", lambda records: svg.sheet(list(records)).encode()),
    "pdf": _Drawing(".pdf", _booklet),
}
_MEDIA_TYPES = {
    ".json": "application/json",
    ".ipuz": "application/json",
    ".svg": "image/svg+xml",
    ".pdf": "application/pdf",
}
FORMAT_NAMES = tuple(_FORMATS)


def write(records: Iterable[Record], to: str) -> Written:
    pieces = list(write_pieces(records, to))
    data = b"".join(piece for piece in pieces if isinstance(piece, bytes))
    refused = tuple(piece.message for piece in pieces if isinstance(piece, LeftOut))
    suffix = _FORMATS[to].suffix
    return Written(data, refused, suffix, _MEDIA_TYPES.get(suffix, "text/plain; charset=utf-8"))


def write_pieces(records: Iterable[Record], to: str) -> Iterator[bytes | LeftOut]:
    """The file a puzzle at a time, taking the records as it goes. SVG and PDF come as one piece, at the end."""
    if to not in _FORMATS:
        raise UsageError(f"{to!r:.40} is not a format; use one of {', '.join(FORMAT_NAMES)}.")
    return _pieces(records, _FORMATS[to])


def able_to_hold(puzzle: Puzzle) -> tuple[str, ...]:
    """The names of the formats that keep every rule of the puzzle."""
    return tuple(name for name, format in _FORMATS.items() if _holds(format, puzzle))


def _holds(format: _Codec | _Drawing, puzzle: Puzzle) -> bool:
    try:
        if isinstance(format, _Codec):
            format.require(puzzle)
    except CannotHoldError:
        return False
    return True


def _pieces(records: Iterable[Record], format: _Codec | _Drawing) -> Iterator[bytes | LeftOut]:
    if isinstance(format, _Drawing):
        yield format.draw(records)
        return
    before = ""
    for number, record in enumerate(records, 1):
        try:
            format.require(record.puzzle)
        except CannotHoldError as error:
            origin = one_line(record.origin) or f"Puzzle {number}"
            title = "" if record.title in ("", origin) else f" ({record.title})"
            cannot = f"{format.called} cannot hold"
            yield LeftOut(origin, f"{origin}{title}: {cannot} {error.what}.", f"{cannot} {error.kind}.")
        else:
            yield f"{before}{format.write(record)}\n".encode()
            before = format.between
