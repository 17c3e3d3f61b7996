"""From the inputs of a run to their pages, each with a digest of its content."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from puzzlelens import inputs
from puzzlelens.collection import report
from puzzlelens.collection.run.opener import Opener
from puzzlelens.collection.run.packing import Packed
from puzzlelens.collection.store import database
from puzzlelens.collection.store.files import SourceFile, digest_of, page_digest
from puzzlelens.inputs import STANDARD_INPUT, Sheet
from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats.codecs import native
from puzzlelens_vision import loading
from puzzlelens_vision.loading.files import HEAD_BYTES, Encoded, format_of

# A name never decides how a file is read. It only tells a damaged scan in a folder from an unrelated file.
_OUR_SUFFIX = re.compile(r"\.(jpe?g|jfif|png|gif|bmp|tiff?|webp|hei[cf]|avif|jp2|pdf|sd[km]|ipuz)", re.IGNORECASE)
_CLUTTER = re.compile(
    rf"\..*|__MACOSX|@eaDir|Thumbs\.db|desktop\.ini|{re.escape(database.FILE_NAME)}.*|{report.FILE_NAMES.pattern}"
)
_LONG_TEXT_BYTES = 50_000  # Some hundreds of puzzles, each of which takes about 10 kB once it is parsed.


@dataclass(frozen=True, slots=True)
class InputPage:
    number: int
    typed_digest: str  # Empty for a picture.
    sheet: Packed[Sheet] | Sheet

    @classmethod
    def of(cls, sheet: Sheet) -> InputPage:
        if not sheet.is_typed:
            return cls(sheet.number, "", sheet)
        content = native.write(sheet.record) if sheet.record else str(sheet.error)
        return cls(sheet.number, digest_of(content), Packed(sheet))

    def open(self) -> Sheet:
        return self.sheet.value if isinstance(self.sheet, Packed) else self.sheet


@dataclass(frozen=True)
class Input:
    """A file, or else a puzzle or stream from the command line. One that cannot be opened has `error` and no pages."""

    name: str
    file: SourceFile | None
    digest: str = ""  # Empty if even its bytes could not be had.
    pages: list[InputPage] = field(default_factory=list)
    error: str | None = None
    is_foreign: bool = False  # It was found in a folder, and seems to be neither a picture nor a puzzle.
    given: str = ""  # The word of the command line that led to it: its own name, or a folder's.

    @property
    def path(self) -> str | None:
        return self.file.path if self.file else None

    def digest_of(self, page: InputPage) -> str:
        return page.typed_digest or page_digest(self.digest, page.number)


def discover(words: Iterable[str], opener: Opener) -> Iterator[Input]:
    """Each file once, however many ways it is reached."""
    seen: set[str] = set()
    for word in words:
        for name, is_found in _walk(word, seen) if os.path.isdir(word) else [(word, False)]:
            identity = os.path.realpath(name)
            if identity not in seen:
                seen.add(identity)
                yield replace(_opened(name, is_found, opener), given=word)


def _walk(folder: str, seen: set[str]) -> Iterator[tuple[str, bool]]:
    """The files within, in the order of their pages: `p9` before `p10`. An unlistable folder is given itself."""
    if os.path.realpath(folder) in seen:
        return
    try:
        names = sorted(os.listdir(folder), key=_natural_order)
    except OSError:
        yield folder, False
        return
    seen.add(os.path.realpath(folder))
    for path in (os.path.join(folder, name) for name in names if not _CLUTTER.fullmatch(name)):
        if os.path.isdir(path):
            yield from _walk(path, seen)
        elif os.path.isfile(path) or not os.path.exists(path):  # A broken link is reported; a pipe would block.
            yield path, True


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name.casefold()), name


def _opened(word: str, is_found: bool, opener: Opener) -> Input:
    name = os.fsencode(word).decode(errors="backslashreplace")  # A name in an old encoding must be storable.
    is_file = os.path.isfile(word) and word != STANDARD_INPUT
    if os.path.isdir(word):
        return Input(name, None, error=f"{name} is a folder that cannot be listed.")
    pages, error = [], None
    try:
        if is_file and _is_long_text(word):  # Parsed in a worker, whose memory is given back.
            pages = opener.run(partial(_pages_of, word, name, loading.count_pages), name)
        else:
            pages = _pages_of(word, name, opener.count_pages)
    except InputError as refusal:
        if is_found and not isinstance(refusal, InvalidPuzzleError) and not _seems_ours(Path(word)):
            return Input(name, None, error=str(refusal), is_foreign=True)
        error = str(refusal)
    file = SourceFile.at(word) if is_file else None
    return Input(name, file, file.digest if file else _digest_in_memory(pages), pages, error)


def _pages_of(word: str, name: str, count_pages: Callable[[Encoded, str], int]) -> list[InputPage]:
    return [InputPage.of(sheet) for sheet in inputs.split(inputs.source_of(word), name=name, count_pages=count_pages)]


def _is_long_text(path: str) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        return os.path.getsize(path) > _LONG_TEXT_BYTES and not format_of(file.read(HEAD_BYTES))
    return False


def _seems_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_OUR_SUFFIX.fullmatch(path.suffix) or format_of(file.read(HEAD_BYTES)))
    except OSError:
        return True


def _digest_in_memory(pages: list[InputPage]) -> str:
    if not pages:
        return ""
    typed = "\n".join(native.write(record) for page in pages if (record := page.open().record))
    return digest_of(typed or getattr(pages[0].open().picture, "data", b""))
