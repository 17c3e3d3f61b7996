"""Text with its place."""

from __future__ import annotations

from typing import NamedTuple

WORD_GAP = 1.5  # heights of a line; a wider gap parts two phrases


class TesseractError(Exception):
    """One sentence, with the remedy."""


class Phrase(NamedTuple):
    """Words that follow each other on one line, and the corners of a box around them in the picture."""

    text: str
    corners: tuple[tuple[float, float], ...]


class Character(NamedTuple):
    """One that a PDF paints. Lengths are in the picture's pixels. A badly made font can make `text` wrong."""

    text: str
    centre: tuple[float, float]
    height: float  # of its own ink
    font: str
    size: float  # of its font
    colour: tuple[int, int, int]
