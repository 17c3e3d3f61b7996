"""The HTML in which a notebook shows results."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape


def figure(svg: str | None, heading: str, sentences: Iterable[str]) -> str:
    return (
        '<figure style="display: inline-block; vertical-align: top; max-width: 36em; margin: 0 1em 1em 0">'
        f"{svg or ''}<figcaption><b>{escape(heading)}</b>"
        f"{''.join(f'<br>{escape(sentence)}' for sentence in sentences)}</figcaption></figure>"
    )


def section(heading: str, figures: Iterable[str] = ()) -> str:
    return f"<div><p>{escape(heading)}</p>{''.join(figures)}</div>"
