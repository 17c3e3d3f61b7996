"""A picture or PDF that is still encoded, and how its format is told from its first bytes."""

from __future__ import annotations

import io
import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

HEAD_BYTES = 1024  # A PDF's signature may stand anywhere in its first kilobyte.

# Named as Pillow names them. Formats that run code or other programs, such as EPS, are left out on purpose.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(?:avi[fs]|mif1.{4,24}avif)",
    "HEIF": rb"....ftyp(?:he[iv][cxms]|m[is]f1)",
    "JPEG2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "PPM": rb"P[1-6]\s+(?:#[^\n]*\n\s*)*\d+\s+\d+\s",
    "PDF": rb"[^{\[]*%PDF-\d",  # Not inside JSON, where it would be a title.
}


class UnreadableError(Exception):
    """Why a file cannot be read, worded to follow its name: "is cut off"."""


@dataclass(frozen=True)
class Encoded:
    """A file on disk or in memory. One on disk is never read whole, as a book's scans may fill a gigabyte."""

    format: str
    data: Path | bytes = field(repr=False)

    @property
    def is_paged(self) -> bool:
        """The further frames of a GIF, JPEG or HEIC are animation, previews or depth maps, and not pages."""
        return self.format in ("PDF", "TIFF")

    @property
    def size(self) -> int:
        return len(self.data) if isinstance(self.data, bytes) else self.data.stat().st_size

    @property
    def identity(self) -> Hashable:
        """It changes with the file's content, and keeps none of that in memory."""
        return self.size, hash(self.data) if isinstance(self.data, bytes) else (self.data, self.data.stat().st_mtime_ns)

    def open(self) -> BinaryIO:
        return io.BytesIO(self.data) if isinstance(self.data, bytes) else self.data.open("rb")

    def read(self) -> bytes:
        return self.data if isinstance(self.data, bytes) else self.data.read_bytes()


def format_of(head: bytes) -> str | None:
    """The format of the picture or PDF that starts with these bytes, if it is one."""
    return next((name for name, mark in _SIGNATURES.items() if re.match(mark, head[:HEAD_BYTES], re.DOTALL)), None)
