"""The page's markup: index.html, with each view's own file put in its place."""

from __future__ import annotations

import re
from pathlib import Path

STATIC = Path(__file__).parent / "static"

_INCLUDE = re.compile(r"<!-- include (\S+) -->")


def joined(name: str = "index.html") -> str:
    """A file of `STATIC`, with every `<!-- include NAME -->` replaced by the file that it names."""
    return _INCLUDE.sub(lambda include: joined(include[1]), (STATIC / name).read_text(encoding="utf-8"))
