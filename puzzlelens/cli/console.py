"""How commands speak: results to standard output, messages to standard error, and an exit code."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import click


class Exit(IntEnum):
    """A command returns the highest that applies."""

    OK = 0
    LOOK = 1  # Something needs a person.
    USAGE = 2
    UNREADABLE = 3
    INTERRUPTED = 130  # These two are what a shell reports for the signals.
    CLOSED_PIPE = 141


_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """A user's text, such as a file name or a caption, with nothing left in it that could steer a terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(text: str) -> None:
    # Left to choose the stream, click would send UTF-8 to an ASCII terminal.
    click.echo(text, sys.stdout, color=False if os.environ.get("NO_COLOR") else None)


def complain(message: str) -> None:
    click.echo(plain(message), sys.stderr)


def print_json(value: Mapping[str, Any]) -> None:
    """One line of ASCII, which is the same JSON in every locale."""
    say(json.dumps(value))


def can_show(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True
