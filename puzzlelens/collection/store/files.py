"""Files are identified by a digest of their content, and checked for changes while they are read."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from puzzlelens_solver.errors import InputError

Stamp = tuple[int, ...]  # Differs after a file is written to, renamed or replaced.


class FileChangedError(InputError):
    """A file no longer holds what it did."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: str
    digest: str  # Empty if the file cannot be read.
    stamp: Stamp = ()

    @classmethod
    def at(cls, path: str | Path) -> SourceFile:
        path = os.fspath(Path(path).absolute())
        stamp = stamp_of(path)
        try:
            with open(path, "rb") as file:
                return cls(path, hashlib.file_digest(file, "sha256").hexdigest(), stamp)
        except OSError:
            return cls(path, "")

    @contextmanager
    def unchanged(self, label: str) -> Iterator[None]:
        """Raises FileChangedError unless the file has this digest from the block's start to its end.

        A book may fill a gigabyte, so it is digested again only if its stamp differs.
        """
        now = self if stamp_of(self.path) == self.stamp else SourceFile.at(self.path)
        changed = FileChangedError(f"{label} was changed or moved during the run; run the same command again.")
        if now.digest != self.digest:
            raise changed
        yield
        if stamp_of(self.path) != now.stamp:
            raise changed


def digest_of(content: str | bytes) -> str:
    return hashlib.sha256(content.encode(errors="replace") if isinstance(content, str) else content).hexdigest()


def page_digest(file_digest: str, number: int) -> str:
    return digest_of(f"{file_digest} {number}")


def stamp_of(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return (0,)
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
