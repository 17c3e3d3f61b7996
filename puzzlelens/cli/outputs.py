"""Writing what was asked for, and never over an input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from puzzlelens.inputs import STANDARD_INPUT, Sheet
from puzzlelens_solver.errors import UsageError

_LONGEST_STEM = 48  # Characters; at four bytes each, a name with its page number stays within a file system's 255.


class Inputs:
    """The files that a command reads, known under whatever name or link they are reached."""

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
    """Names in a folder, one for each page, that differ from each other and from every input."""

    def __init__(self, folder: Path, inputs: Inputs) -> None:
        self._folder, self._inputs = folder, inputs
        self._taken: set[str] = set()

    def for_sheet(self, sheet: Sheet, suffix: str = "", prefix: str = "") -> Path:
        # Standard input, an ID or a link has no name that would do for a file.
        own = Path(sheet.source).stem[:_LONGEST_STEM] if os.path.isfile(sheet.source) else "page"
        stem = prefix + own + ("" if sheet.is_alone else f"-p{sheet.number}")
        path, count = self._folder / f"{stem}{suffix}", 1
        # Compared without case, as macOS and Windows do.
        while path.name.casefold() in self._taken or path in self._inputs:
            self._taken.add(path.name.casefold())
            count += 1
            path = self._folder / f"{stem}-{count}{suffix}"
        self._taken.add(path.name.casefold())
        return path


def write_output(data: bytes, path: Path | None) -> None:
    """Write to standard output, or to a file that is replaced whole or not at all."""
    if path is None or str(path) == "-":
        if data.startswith(b"%PDF") and sys.stdout.isatty():
            raise UsageError("A PDF cannot be shown in a terminal; give -o FILE.")
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must stay what it is.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, f"it cannot be written ({error.strerror})", str(path)) from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".puzzlelens-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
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
