"""Making the standard streams safe to use, however the command was started."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys

from puzzlelens.cli.outputs import buffer_standard_output

_ASCII_STAND_INS = {"×": "x", "÷": "/", "−": "-", "–": "-", "’": "'", "→": "->", "…": "...", "≤": "<=", "≥": ">="}


def prepare_streams() -> None:
    """Replace any stream that is closed, and show a stand-in for each character that an encoding lacks."""
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.FileIO(_null_device(), "r"))
    if sys.stdout is None:
        _null_device()
        sys.stdout = io.TextIOWrapper(_ClosedOutput(), write_through=True)
    else:
        buffer_standard_output()
    if sys.stderr is None:
        sys.stderr = io.TextIOWrapper(io.FileIO(_null_device(), "w"))
    codecs.register_error("puzzlelens", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="puzzlelens")


class _ClosedOutput(io.BytesIO):
    """Fails when it is written to, so that a command which writes only files still works."""

    def write(self, data: object, /) -> int:
        if not data:
            return 0
        raise OSError(errno.EBADF, "standard output is closed, so the result cannot be written")


def _null_device() -> int:
    """It takes the lowest free number, which is the closed stream's. Otherwise the next file opened would."""
    number = os.open(os.devnull, os.O_RDWR)
    os.set_inheritable(number, True)
    return number


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _ASCII_STAND_INS.get(character) or character.encode("unicode_escape").decode(), error.start + 1
