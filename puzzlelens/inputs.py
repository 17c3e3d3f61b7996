"""Splits any input into sheets: single pages, ready to be read. Its type is detected by content alone."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from puzzlelens_solver.errors import InputError, UsageError
from puzzlelens_solver.model import USUAL_BOX, Puzzle
from puzzlelens_vision import loading
from puzzlelens_vision.loading.files import HEAD_BYTES, Encoded, format_of
from puzzlelens_vision.loading.limits import READING_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

    from puzzlelens_solver.formats import Record
    from puzzlelens_vision.arrays import Picture


class HasJson(Protocol):
    """A puzzle, a result or a page."""

    def to_json(self) -> dict[str, Any]: ...


class _Text(NamedTuple):
    """Typed puzzles, not yet parsed."""

    data: bytes | str


TypedSource: TypeAlias = "HasJson | Mapping[str, Any] | Sequence[Sequence[int | None]]"
Source: TypeAlias = "str | os.PathLike[str] | bytes | IO[bytes] | Image | Picture | TypedSource | Sequence[TypedSource]"

STANDARD_INPUT = "-"
MAX_FILE_BYTES = 2048 * 2**20  # A picture or PDF on disk, which is read a page at a time.
MAX_STREAM_BYTES = 384 * 2**20  # One that arrives through a pipe, which must be held in memory.
# zip, tar, gzip, bzip2, xz, Zstandard, 7-Zip and RAR
_ARCHIVE = re.compile(
    rb"PK\x03\x04|.{257}ustar[\0 ]|\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", re.DOTALL
)
_CHUNK_BYTES = 2**20
_MAX_LABEL = 200  # Characters. A link can run to thousands.


@dataclass(frozen=True, eq=False)
class Sheet:
    """One page of an input, not yet decoded. It can be pickled.

    It holds a picture, a typed puzzle, or the `error` of a typed puzzle that could not be read.
    """

    source: str
    number: int = 1
    picture: Encoded | Image | Picture | None = field(default=None, repr=False)
    record: Record | None = None
    index: int = 0  # Where the page lies in `picture`, from 0.
    is_alone: bool = True  # Whether it is the input's only page.
    error: str | None = None
    title: str = ""  # Of a typed puzzle.

    @property
    def is_typed(self) -> bool:
        return self.picture is None

    @property
    def is_jpeg(self) -> bool:
        """No other picture can be decoded reduced, in less time and memory."""
        return isinstance(self.picture, Encoded) and self.picture.format == "JPEG"

    @property
    def label(self) -> str:
        """What messages call it."""
        return label_of(self.source) if self.is_alone else f"{label_of(self.source)}, page {self.number}"

    def load(self, budget: int = READING_PIXELS) -> loading.Loaded:
        if self.picture is None:
            raise UsageError(f"{self.label} is a typed puzzle, where a picture is needed.")
        return loading.load(self.picture, self.label if self.is_alone else f"{self.label},", self.index, budget)

    def portable(self) -> Sheet:
        """The same sheet for a machine that cannot see our disk: it carries this page's bytes, and no other's."""
        if not isinstance(self.picture, Encoded):
            return self
        return replace(self, picture=loading.excerpt(self.picture, self.label, self.index), index=0)


@dataclass(frozen=True)
class PageRanges(Container[int]):
    """Page numbers as a print dialogue takes them: `1-3,7,10-`."""

    ranges: tuple[range, ...]

    @classmethod
    def parse(cls, text: str) -> PageRanges:
        ranges = []
        for part in text.replace("–", "-").split(","):
            match = re.fullmatch(r"\s*(\d{1,9})?\s*(?:(-)\s*(\d{1,9})?\s*)?", part)
            if match and (match[1] or match[3]):
                first = int(match[1] or 1)
                last = int(match[3] or sys.maxsize - 1) if match[2] else first
                if 1 <= first <= last:
                    ranges.append(range(first, last + 1))
                    continue
            raise UsageError(f"{text!r} is not a choice of pages; write it like 1-3,7,10- and count from 1.")
        return cls(tuple(ranges))

    def __contains__(self, number: object) -> bool:
        return any(number in pages for pages in self.ranges)


def source_of(word: str) -> Source:
    """What a word of the command line stands for."""
    return sys.stdin.buffer if word == STANDARD_INPUT else word


def split(
    source: Source,
    *,
    name: str | None = None,
    pages: str | Container[int] | None = None,
    count_pages: Callable[[Encoded, str], int] = loading.count_pages,
) -> list[Sheet]:
    """The chosen pages of an input, which is called `name` in results. Raises InputError if it cannot be opened."""
    chosen = PageRanges.parse(pages) if isinstance(pages, str) else pages
    name = name or name_of(source)
    label = label_of(name)
    try:
        content = _content(source, label)
        if isinstance(content, _Text | list):
            return _typed_sheets(content, name, chosen)
    except OSError as error:
        raise InputError(f"{label} cannot be read: {error.strerror or error}.") from error
    except MemoryError:
        raise InputError(f"{label} is too large for the memory that is free.") from None
    count = count_pages(content, label) if isinstance(content, Encoded) and content.is_paged else 1
    numbers = (number for number in range(1, count + 1) if chosen is None or number in chosen)
    return [Sheet(name, number, picture=content, index=number - 1, is_alone=count == 1) for number in numbers]


def name_of(source: Source) -> str:
    """The input as given, or its type in angle brackets where it has no name."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "filename", None) or getattr(source, "name", None)
    return name if isinstance(name, str) else f"<{type(source).__name__}>"


def label_of(name: str) -> str:
    if name == STANDARD_INPUT:
        return "Standard input"
    return name if len(name) <= _MAX_LABEL or os.path.lexists(name) else f"{name[:60]}..."


def _typed_sheets(content: _Text | list[Puzzle], name: str, chosen: Container[int] | None) -> list[Sheet]:
    from puzzlelens_solver.formats import Record, scan_chosen

    if isinstance(content, _Text):
        found, total = scan_chosen(content.data, label_of(name), chosen)
    else:
        found = {number: Record(each) for number, each in enumerate(content, 1) if chosen is None or number in chosen}
        total = len(content)
    sheets = []
    for number, item in found.items():
        record, error = (item, None) if isinstance(item, Record) else (None, item.error)
        sheets.append(Sheet(name, number, record=record, is_alone=total == 1, error=error, title=item.title))
    return sheets


def _content(source: Source, label: str) -> Encoded | Image | Picture | _Text | list[Puzzle]:
    if isinstance(source, str) and not source:  # Path would take it for the working folder.
        raise InputError("An input has an empty name.")
    if isinstance(source, str) and not os.path.lexists(source) and _is_a_puzzle_itself(source):
        return _Text(source)
    if isinstance(source, str | os.PathLike):
        return _file_content(Path(source), label)
    if isinstance(source, bytes | bytearray | memoryview):
        return _bytes_content(bytes(source), label)
    if isinstance(source, Mapping) or hasattr(source, "to_json") or _is_grid_of_digits(source):
        return _from_values([source])
    if isinstance(source, Sequence):
        return _from_values(source)
    if hasattr(source, "read"):
        return _bytes_content(_read_all(source, label), label)  # type: ignore[arg-type]
    # Duck typing: importing NumPy and Pillow for `isinstance` would slow every command.
    if hasattr(type(source), "__array_interface__") and (hasattr(source, "dtype") or hasattr(source, "getexif")):
        return source
    raise TypeError(f"Expected a path, bytes, a Pillow image, a NumPy array or a puzzle, not {type(source).__name__}.")


def _is_a_puzzle_itself(text: str) -> bool:
    from puzzlelens_solver import formats

    return "\n" in text or bool(re.match(r'\s*\[?\s*\{\s*"', text)) or formats.looks_like_puzzle(text)


def _file_content(path: Path, label: str) -> Encoded | _Text:
    if path.is_dir():
        raise InputError(f"{label} is a folder; name the files in it, or use digitise.")
    if not path.exists():
        raise InputError(f"{label} cannot be read: no such file.")
    with path.open("rb") as stream:
        if not path.is_file():
            return _bytes_content(_read_all(stream, label), label)
        size, head = path.stat().st_size, stream.read(HEAD_BYTES)
        _check_size(size, MAX_FILE_BYTES, label, "a file")
        if format := _picture_format(head, label):
            return Encoded(format, path.absolute())
        _check_text_size(size, label)
        return _bytes_content(head + stream.read(), label)


def _bytes_content(data: bytes, label: str) -> Encoded | _Text:
    if format := _picture_format(data[:HEAD_BYTES], label):
        return Encoded(format, data)
    if not data:
        raise InputError(f"{label} is empty.")
    _check_text_size(len(data), label)
    return _Text(data)


def _picture_format(head: bytes, label: str) -> str | None:
    """An archive is refused first, as PDFium would open one of the PDFs in it and ignore the others."""
    if _ARCHIVE.match(head):
        raise InputError(f"{label} is an archive; unpack it and give the files in it. Save a spreadsheet as CSV.")
    return format_of(head)


def _from_values(puzzles: Sequence[Any]) -> _Text | list[Puzzle]:
    """Puzzles are taken as they are. Results, pages, grids and JSON objects are read as a file of them would be."""
    if all(isinstance(puzzle, Puzzle) for puzzle in puzzles):
        return list(puzzles)
    return _Text("\n".join(json.dumps(_as_json(puzzle), default=_plain) for puzzle in puzzles))


def _as_json(puzzle: Any) -> object:
    if isinstance(puzzle, Mapping):
        return dict(puzzle)
    if _is_grid_of_digits(puzzle):
        return puzzle
    if type(puzzle).__module__.startswith("puzzlelens") and hasattr(puzzle, "to_json"):
        return puzzle.to_json()
    raise TypeError("Expected a list of puzzles; give pictures and files one at a time.")


def _plain(value: Any) -> object:
    """NumPy's arrays and numbers, and our own mappings, as JSON takes them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"A puzzle cannot hold a {type(value).__name__}.")


def _is_grid_of_digits(source: Any) -> bool:
    """Whether it is rows of single values. An array is a picture unless it has the shape and the digits of a Sudoku."""
    if hasattr(source, "dtype"):
        size = len(source) if source.ndim == 2 else 0
        return size in USUAL_BOX and source.shape == (size, size) and source.dtype.kind in "iu" and source.max() <= size
    if not isinstance(source, list | tuple) or not source:
        return False
    rows = [row.tolist() if hasattr(row, "tolist") and row.ndim == 1 else row for row in source]
    return all(
        isinstance(row, list | tuple) and all(cell is None or isinstance(cell, Real | str) for cell in row)
        for row in rows
    )


def _read_all(stream: IO[bytes], label: str) -> bytes:
    data = bytearray()
    while chunk := stream.read(_CHUNK_BYTES):
        data += chunk.encode() if isinstance(chunk, str) else chunk
        _check_size(len(data), MAX_STREAM_BYTES, label, "a stream")
    return bytes(data)


def _check_text_size(size: int, label: str) -> None:
    from puzzlelens_solver.formats.support.limits import MAX_TEXT_BYTES

    _check_size(size, MAX_TEXT_BYTES, label, "a file that is neither a picture nor a PDF")


def _check_size(size: int, limit: int, label: str, what: str) -> None:
    if size > limit:
        raise InputError(f"{label} is larger than the limit of {limit // 2**20:,} MiB for {what}.")
