"""PDF pages, rendered one at a time at a resolution that suits each."""

from __future__ import annotations

import ctypes
import io
import math
import mmap
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.loading import pdf_forms, pdf_text
from puzzlelens_vision.loading.files import Encoded, UnreadableError
from puzzlelens_vision.loading.limits import READING_PIXELS, check_pixels
from puzzlelens_vision.loading.loaded import Loaded

_USUAL_SCALE = 200 / 72  # Pixels a point. At 200 dpi the smallest cage marks in books are about 15 pixels high.
_LAYERED_SCALE = 300 / 72  # A scan in layers has coarse colour, and a fine mask whose size PDFium does not tell.
_MIN_SIDE = 1200  # Pixels for the longer side of a tiny page, such as one cropped to a single grid.
_GREATEST_SIDE = 30_000  # OpenCV's warps count pixels in 16 bits.
_LARGE_IMAGE = 0.02  # The share of a page from which an image may hold a grid, rather than a logo.
_SCANNED = 0.5  # The share of a page from which an image is a scan of it.
_OBJECTS_LOOKED_AT = 20_000  # A page with more is a drawing, not a scan.
_LONGEST_SECTION = 250  # Pages.
_PLACED = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)  # The objects that draw nothing of their own.
_PDFIUM = threading.RLock()  # It is not thread-safe, even across documents.


class _Object(NamedTuple):
    kind: int
    handle: object
    share: float  # Of the page, that an image covers.


def count_pages(file: Encoded) -> int:
    with _opened(file) as document:
        return len(document)


def render(file: Encoded, index: int) -> Loaded:
    """The page as a viewer shows it."""
    with _opened(file) as document:
        document.init_forms()
        with closing(document[index]) as page:
            objects = _objects_of(page)
            scale = _scale(page, objects)
            pixels = _drawn(page, scale)
            phrases, characters = pdf_text.read(page, pixels, _under_a_scan(objects))
            typed = pdf_forms.hide_typed(page, pixels)
            is_drawn = all(each.share < _LARGE_IMAGE for each in objects)
            untyped = _drawn(page, scale) if typed else None
    return Loaded(pixels, 1, phrases, typed, untyped, characters, is_drawn, partial(_earlier_titles, file, index))


def _earlier_titles(file: Encoded, index: int) -> list[tuple[str, ...]]:
    titles = _titles_by_page(file.identity)
    pages = range(index)[::-1][:_LONGEST_SECTION]
    if unread := [each for each in pages if each not in titles]:
        with _opened(file) as document:
            titles |= {each: pdf_text.titles(document, each) for each in unread}
    return [titles[each] for each in pages]


@lru_cache(maxsize=4)
def _titles_by_page(identity: Hashable) -> dict[int, tuple[str, ...]]:
    """Kept, since every page of a book asks about those before it."""
    return {}


def _drawn(page: pdfium.PdfPage, scale: float) -> Picture:
    # Whole pixels by rounding, so that a scan comes out with exactly the pixels that it holds.
    columns, rows = (max(1, round(side * scale)) for side in page.get_size())
    pixels = np.full((rows, columns, 3), 255, np.uint8)
    bitmap = raw.FPDFBitmap_CreateEx(columns, rows, raw.FPDFBitmap_BGR, pixels.ctypes.data, 3 * columns)
    where = (0, 0, columns, rows, 0, raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER)
    raw.FPDF_RenderPageBitmap(bitmap, page, *where)
    if page.formenv:
        raw.FPDF_RemoveFormFieldHighlight(page.formenv)
        raw.FPDF_FFLDraw(page.formenv, bitmap, page, *where)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels


def excerpt(file: Encoded, index: int) -> bytes:
    with _opened(file) as document, closing(pdfium.PdfDocument.new()) as single, io.BytesIO() as copy:
        single.import_pages(document, [index])
        single.save(copy)
        return copy.getvalue()


@contextmanager
def _opened(file: Encoded) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM, file.open() as stream, closing(pdfium.PdfDocument(stream)) as document:
            # PDFium also opens the first part of a file that was saved for the web, with the other pages blank.
            if not raw.FPDF_DocumentHasValidCrossReferenceTable(document) and _ends_early(file):
                raise UnreadableError("is cut off")
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("is encrypted; save a copy without the password") from error
        raise UnreadableError("is damaged or cut off") from error


def _ends_early(file: Encoded) -> bool:
    with file.open() as stream:
        data = file.data if isinstance(file.data, bytes) else mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        return data.rfind(b"endobj") > max(data.rfind(b"trailer"), data.rfind(b"startxref"))


def _scale(page: pdfium.PdfPage, objects: Sequence[_Object]) -> float:
    """Pixels a point: a scan's own resolution, or the usual one for a drawn page; always within the budget."""
    width, height = page.get_size()
    images = [each for each in objects if each.kind == raw.FPDF_PAGEOBJ_IMAGE]
    scales = [_image_scale(image, width * height) for image in images]
    if len(images) < len(objects) or not min(scales, default=0):
        scales += [_USUAL_SCALE, _MIN_SIDE / max(width, height)]
    if len(images) > 1 and max(image.share for image in images) > _SCANNED:
        scales.append(_LAYERED_SCALE)
    return float(min(max(scales), math.sqrt(READING_PIXELS / (width * height)), _GREATEST_SIDE / max(width, height)))


def _image_scale(image: _Object, page_area: float) -> float:
    """The image's own pixels a point, or 0 for one that is too small to hold a grid."""
    raw.FPDFImageObj_GetImagePixelSize(image.handle, columns := ctypes.c_uint(), rows := ctypes.c_uint())
    check_pixels(max(1, columns.value), max(1, rows.value))
    return math.sqrt(columns.value * rows.value / (image.share * page_area)) if image.share >= _LARGE_IMAGE else 0


def _under_a_scan(objects: Sequence[_Object]) -> set[int]:
    """Some scanners paint the text that they have recognised, and then the scan over it."""
    last = max((order for order, each in enumerate(objects) if each.share > _SCANNED), default=0)
    return {pdf_text.address_of(each.handle) for each in objects[:last]}


def _objects_of(page: pdfium.PdfPage) -> list[_Object]:
    """In the order in which they are painted."""
    width, height = page.get_size()
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise UnreadableError("has a page of no size")
    objects = _objects(page, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, 1 / (width * height))
    return list(islice(objects, _OBJECTS_LOOKED_AT))


def _objects(holder: object, count: Callable[..., int], get: Callable[..., object], unit: float) -> Iterator[_Object]:
    """All that a page or a form holds. `unit` is the share of the page that its unit square covers.

    `PdfPage.get_objects` wraps each one, which takes half as long as rendering the page.
    """
    for item in (get(holder, index) for index in range(count(holder))):
        kind, share = raw.FPDFPageObj_GetType(item), 0.0
        if kind in _PLACED:
            raw.FPDFPageObj_GetMatrix(item, matrix := raw.FS_MATRIX())
            share = unit * abs(matrix.a * matrix.d - matrix.b * matrix.c)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, share)
        else:
            yield _Object(kind, item, share)
