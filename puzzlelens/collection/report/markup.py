"""Users' text stays text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from puzzlelens_solver.formats.record import one_line


def text(plain: str) -> str:
    return escape(one_line(plain))


def items(markup: Iterable[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in markup)
    return f"<ul>{listed}</ul>" if listed else ""
