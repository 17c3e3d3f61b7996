"""Lists, counts and capitals, for the sentences that users read."""

from __future__ import annotations

from collections.abc import Iterable


def series(items: Iterable[object], word: str = "and") -> str:
    """`1, 2 and 3`."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    """The text as the start of a sentence. A cell's name keeps its small r."""
    return text if text[1:2].isdigit() else text[0].upper() + text[1:]
