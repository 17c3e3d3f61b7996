"""From bytes, however an editor saved them, to text."""

from __future__ import annotations

import codecs
import re

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats.support.limits import MAX_LINES, MAX_TEXT_BYTES

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")  # left by joining files, by web pages and by DOS
_SNIFFED_BYTES = 4096


def decode(data: bytes | str) -> str:
    """The text, with `\\n` ending its lines."""
    if isinstance(data, bytes):
        encoding = _encoding(data[:_SNIFFED_BYTES])
        _check_is_text(data[:_SNIFFED_BYTES].decode(encoding, "replace"))
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"The text is too long; the limit is {MAX_TEXT_BYTES // 2**20} MiB.")
    text = data if isinstance(data, str) else _decoded(data, encoding)
    _check_is_text(text)
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"The text has too many lines; the limit is {MAX_LINES:,}.")
    if not text or text.isspace():
        raise InputError("It is empty.")
    return text


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Puzzles are mostly ASCII, so in UTF-16 with no mark most high bytes are zero.
    for high_bytes, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return "utf-8"


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        # Windows' "ANSI" has ×, ÷ and the dash, so puzzles do get saved in it.
        return data.decode("cp1252" if encoding == "utf-8" else encoding, "replace")


def _check_is_text(text: str) -> None:
    if _BINARY.search(text):
        raise InputError("It is not a picture, a PDF or a puzzle file.")
