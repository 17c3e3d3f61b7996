"""From the inputs of a run to their pages, each with a digest of its content."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from puzzlelens import inputs
from puzzlelens.collection import database, report
from puzzlelens.collection.opener import Opener
from puzzlelens.inputs import STANDARD_INPUT, Sheet
from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats.codecs import native
from puzzlelens_vision.loading.files import HEAD_BYTES, format_of

# A name never decides how a file is read. It only tells a damaged scan in a folder from a letter that lies beside it.
_OUR_SUFFIX = re.compile(r"\.(jpe?g|jfif|png|gif|bmp|tiff?|webp|hei[cf]|avif|jp2|pdf|sd[km]|ipuz)", re.IGNORECASE)
_CLUTTER = re.compile(
    rf"\..*|__MACOSX|@eaDir|Thumbs\.db|desktop\.ini|{re.escape(database.FILE_NAME)}.*|{report.FILE_NAMES.pattern}"
)


@dataclass(frozen=True)
class Input:
    """A file, or else a puzzle or stream from the command line. One that cannot be opened has `error` and no sheets."""

    name: str
    path: Path | None
    digest: str = ""  # Empty if even its bytes could not be had.
    sheets: list[Sheet] = field(default_factory=list)
    error: str | None = None
    is_foreign: bool = False  # It lay in a folder, and does not seem meant for us.
    given: str = ""  # The word of the command line that led to it: its own name, or a folder's.

    def digest_of(self, sheet: Sheet) -> str:
        content = native.write(sheet.record) if sheet.record else f"{self.digest} {sheet.number}"
        return hashlib.sha256(content.encode()).hexdigest()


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
    """The files within, in the order of their pages: `p9` before `p10`. A folder that cannot be listed stands alone."""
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
    path = Path(word) if os.path.isfile(word) and word != STANDARD_INPUT else None
    if os.path.isdir(word):
        return Input(name, None, error=f"{name} is a folder that cannot be listed.")
    try:
        sheets = inputs.split(inputs.source_of(word), name=name, count_pages=opener.count_pages)
    except InputError as error:
        is_foreign = is_found and not isinstance(error, InvalidPuzzleError) and not _seems_ours(Path(word))
        return Input(name, path, _digest(path) if path and not is_foreign else "", [], str(error), is_foreign)
    return Input(name, path, _digest(path) if path else _digest_in_memory(sheets), sheets)


def _seems_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return bool(_OUR_SUFFIX.fullmatch(path.suffix) or format_of(file.read(HEAD_BYTES)))
    except OSError:
        return True


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def _digest_in_memory(sheets: list[Sheet]) -> str:
    typed = "\n".join(native.write(sheet.record) for sheet in sheets if sheet.record)
    return hashlib.sha256(typed.encode() or getattr(sheets[0].picture, "data", b"")).hexdigest()
