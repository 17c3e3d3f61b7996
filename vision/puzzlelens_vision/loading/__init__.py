"""From a file, bytes or an image in memory to a picture: upright as a viewer shows it, RGB, and of a bounded size.

Each decoder is imported only when a file needs it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzlelens_solver.errors import InputError
from puzzlelens_vision.loading.files import Encoded, UnreadableError
from puzzlelens_vision.loading.limits import MAX_PAGES, READING_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image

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


def count_pages(file: Encoded, name: str) -> int:
    with _naming(name):
        if file.format == "PDF":
            from puzzlelens_vision.loading import pdf

            count = pdf.count_pages(file)
        elif file.format == "TIFF":
            from puzzlelens_vision.loading import raster

            count = raster.count_pages(file)
        else:
            return 1
        if count > MAX_PAGES:
            raise UnreadableError(f"has more pages than the limit of {MAX_PAGES:,}; split it")
        return count


def load(source: Encoded | Image | Picture, name: str, index: int = 0, budget: int = READING_PIXELS) -> Loaded:
    """Page `index`, counted from 0, reduced by a power of two to at most `budget` pixels.

    A PDF page has no size in pixels of its own, so it is always rendered for reading.
    """
    with _naming(name):
        if isinstance(source, Encoded) and source.format == "PDF":
            from puzzlelens_vision.loading import pdf

            return pdf.render(source, index)
        if isinstance(source, Encoded) and source.format == "JPEG":
            from puzzlelens_vision.loading import jpeg

            if decoded := jpeg.decode(source, budget):
                return Loaded(*decoded)
        from puzzlelens_vision.loading import raster

        if isinstance(source, Encoded):
            return Loaded(*raster.decode(source, index, budget))
        return Loaded(*raster.adopt(source, budget))


def excerpt(file: Encoded, name: str, index: int) -> Encoded:
    """A file in memory whose only page is page `index` of this one."""
    with _naming(name):
        if file.format == "PDF":
            from puzzlelens_vision.loading import pdf

            return Encoded("PDF", pdf.excerpt(file, index))
        if file.format == "TIFF":
            from puzzlelens_vision.loading import raster

            return Encoded("TIFF", raster.excerpt(file, index))
        return Encoded(file.format, file.read())


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise InputError(f"{name} {error}.") from error
    except MemoryError:
        raise InputError(f"{name} is too large for the memory that is free; save it at a smaller size.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}.") from error
