"""HTML and XML around a puzzle's words."""

from __future__ import annotations

import html
import re

# Only the tags that style text, so that a rule such as `a<b and c>d` survives.
_LINE_BREAK = re.compile(r"<(?:br|/p|/li|/div)\s*/?>", re.IGNORECASE)
_STYLE = re.compile(
    r"</?(?:[bisup]|em|strong|big|small|su[bp]|span|div|font|a|li|[ou]l)(?:\s+\w+=[^<>]*)?>", re.IGNORECASE
)


def is_tag(line: str) -> bool:
    return re.fullmatch(r"<[?!/]?[a-zA-Z].*>", line) is not None


def plain(text: str) -> str:
    return html.unescape(_STYLE.sub("", _LINE_BREAK.sub("\n", text))).strip()


def escaped(text: str) -> str:
    """The text as HTML, left as it is unless `plain` would change it."""
    return text if plain(text) == text.strip() else html.escape(text, quote=False)
