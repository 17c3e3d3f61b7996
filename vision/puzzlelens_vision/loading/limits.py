"""How large a picture may be. Each limit is well above what a camera or a scanner makes."""

from puzzlelens_vision.loading.files import UnreadableError

MAX_PIXELS = 250_000_000  # The largest phone cameras make 200 million.
MAX_PAGES = 10_000
MAX_GRIDS = 500  # On one page. A page of answers has a few dozen.
# Finer pictures are read at a half or a quarter of their size. This many pixels is an A4 page at 400 dpi.
READING_PIXELS = 17_000_000
# A phone's photo is first read at a half of its size, which takes a third of the time and is enough for most grids.
QUICK_PIXELS = 7_000_000
TOO_MANY_PIXELS = f"has more pixels than the limit of {MAX_PIXELS // 10**6} megapixels"


class TooManyGridsError(Exception):
    """A page has more than MAX_GRIDS."""


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise UnreadableError(TOO_MANY_PIXELS)
    if width < 1 or height < 1:
        raise UnreadableError("has no pixels")


def is_stretched(across: float, down: float) -> bool:
    """Whether pixels of these densities are to be made square. A greater difference is a mistake in the header."""
    return min(across, down) > 0 and 1.05 < max(across, down) / min(across, down) < 2.5


def reduction_for(width: int, height: int, budget: int) -> int:
    """The least power of two by which to divide each side."""
    check_pixels(width, height)
    reduction = 1
    while width * height > budget * reduction**2:
        reduction *= 2
    return reduction
