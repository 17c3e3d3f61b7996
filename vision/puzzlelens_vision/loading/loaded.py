"""What loading gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from puzzlelens_vision.arrays import Picture
    from puzzlelens_vision.text.phrases import Character, Phrase


@dataclass(frozen=True, eq=False)
class Loaded:
    """A decoded page. Each side of `pixels` is `reduction` times shorter than a viewer shows it."""

    pixels: Picture
    reduction: int = 1
    phrases: tuple[Phrase, ...] | None = None  # The text that a PDF paints. A picture has None.
    typed: tuple[Phrase, ...] = ()  # Digits that were typed onto a PDF.
    untyped: Picture | None = None  # The page without those, if there are any.
    characters: tuple[Character, ...] = ()  # Those of a PDF's phrases that may be clues.
    is_drawn: bool = False  # Whether it is a PDF page with no picture on it that could hold a grid.
    # The short lines of a PDF's earlier pages, the nearest page first. They are read only if they are asked for.
    earlier_titles: Callable[[], Iterable[Sequence[str]]] = tuple

    @property
    def printed(self) -> Picture:
        return self.pixels if self.untyped is None else self.untyped
