"""Writing what was asked for, and never over an input or a read-only file."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from puzzlelens.inputs import STANDARD_INPUT, Sheet
from puzzlelens_solver.errors import UsageError

_MAX_STEM_LENGTH = 48  # Characters; at four bytes each, a name with its page number stays within a file system's 255.


class Inputs:
    """The files that a command reads, recognised under any name or link."""

    def __init__(self, names: Iterable[str | Path]) -> None:
        self._files: set[tuple[int, int]] = set()
        for name in names:
            self.add(name)

    def add(self, name: str | Path) -> None:
        if identity := _identity(0 if name == STANDARD_INPUT else name):
            self._files.add(identity)

    def __contains__(self, path: Path) -> bool:
        return _identity(os.path.realpath(path)) in self._files  # As it is resolved for writing.

    def protect(self, output: Path | None) -> None:
        if output is not None and output in self:
            raise UsageError(f"{output} is an input, so it will not be overwritten; choose another name.")


class PageNames:
    """Names in a folder, one for each page, that differ from each other, from every input and from files to keep."""

    def __init__(self, folder: Path, inputs: Inputs, is_kept: Callable[[Path], bool] = lambda path: False) -> None:
        self._folder, self._inputs, self._is_kept = folder, inputs, is_kept
        self._taken: set[str] = set()

    def for_sheet(self, sheet: Sheet, suffix: str = "", prefix: str = "") -> Path:
        # Standard input, an ID or a link has no name that would do for a file.
        own = Path(sheet.source).stem[:_MAX_STEM_LENGTH] if os.path.isfile(sheet.source) else "page"
        stem = prefix + own + ("" if sheet.is_alone else f"-p{sheet.number}")
        path, count = self._folder / f"{stem}{suffix}", 1
        # Compared without case, as macOS and Windows do.
        while path.name.casefold() in self._taken or path in self._inputs or self._is_kept(path):
            self._taken.add(path.name.casefold())
            count += 1
            path = self._folder / f"{stem}-{count}{suffix}"
        self._taken.add(path.name.casefold())
        return path


def buffer_standard_output() -> None:
    """Make every write to standard output either complete or fail.

    With PYTHONUNBUFFERED, Python hands text straight to the system and ignores how much of it was taken. A buffer
    writes the rest, or raises the error. Commands flush after each line, so nothing appears later for it.
    """
    stream = sys.stdout
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.FileIO):
        buffer = io.BufferedWriter(io.FileIO(stream.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True)


def write_output(data: bytes | Iterable[bytes], path: Path | None) -> None:
    """Write to standard output, or to a file that is replaced whole or not at all. `data` may come in pieces."""
    pieces = [data] if isinstance(data, bytes) else data
    if path is None or str(path) == "-":
        _print(pieces)
        return
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must stay what it is.
            _write(path, pieces)
        else:
            _replace(path.resolve(), pieces)
    except OSError as error:
        raise OSError(error.errno, f"it cannot be written ({error.strerror})", str(path)) from error


def _print(pieces: Iterable[bytes]) -> None:
    buffer_standard_output()
    sys.stdout.flush()
    for piece in pieces:
        if piece.startswith(b"%PDF-") and sys.stdout.isatty():
            raise UsageError("A PDF cannot be shown in a terminal; give -o FILE.")
        sys.stdout.buffer.write(piece)
    sys.stdout.buffer.flush()


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    # A rename would go through, and so would a write by the superuser, whatever the file's own mode.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".puzzlelens-{os.getpid()}.part")
    try:
        _write(draft, pieces)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _identity(file: str | Path | int) -> tuple[int, int] | None:
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
