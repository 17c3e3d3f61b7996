"""From a file, bytes or an image in memory to a picture: upright as a viewer shows it, RGB, and of a bounded size.

Each decoder is imported only when a file needs it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from puzzlelens_solver.errors import InputError
from puzzlelens_vision.loading.files import Encoded, UnreadableError
from puzzlelens_vision.loading.limits import MAX_PAGES, READING_PIXELS
from puzzlelens_vision.loading.loaded import Loaded as Loaded

if TYPE_CHECKING:
    from PIL.Image import Image

    from puzzlelens_vision.arrays import Picture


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
