"""PDF pages, rendered one at a time at a resolution that suits each."""

from __future__ import annotations

import ctypes
import io
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.loading import pdf_text
from puzzlelens_vision.loading.files import Encoded, UnreadableError
from puzzlelens_vision.loading.limits import READING_PIXELS, check_pixels
from puzzlelens_vision.text.phrases import Phrase

_USUAL_SCALE = 200 / 72  # Pixels a point. At 200 dpi the smallest cage marks in books are about 15 pixels high.
_LEAST_SIDE = 1200  # Pixels for the longer side of a tiny page, such as one cropped to a single grid.
_GREATEST_SIDE = 30_000  # OpenCV's warps count pixels in 16 bits.
_LARGE_IMAGE = 0.02  # The share of a page from which an image may hold a grid, rather than a logo.
_OBJECTS_LOOKED_AT = 2000  # A page with more is a drawing, not a scan.
_TAIL_BYTES = 65_536  # Mailers and signing tools append to a PDF, so its end mark need not come last.
_PLACED = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM)  # The objects that draw nothing of their own.
_PDFIUM = threading.RLock()  # It is not thread-safe, even across documents.


def count_pages(file: Encoded) -> int:
    with _opened(file) as document:
        return len(document)


def render(file: Encoded, index: int) -> tuple[Picture, tuple[Phrase, ...], tuple[Phrase, ...], Picture | None]:
    """The page as a viewer shows it, its text, the digits typed onto it, and the page without those, if any."""
    with _opened(file) as document:
        document.init_forms()
        with closing(document[index]) as page:
            scale = _scale(page)
            pixels = _drawn(page, scale)
            phrases, typed = pdf_text.phrases(page, pixels), pdf_text.hide_typed(page, pixels)
            return pixels, phrases, typed, _drawn(page, scale) if typed else None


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
    # PDFium would open what is left of a cut-off file, and its missing pages would go unnoticed.
    with file.open() as stream:
        stream.seek(max(0, file.size - _TAIL_BYTES))
        if b"%%EOF" not in stream.read():
            raise UnreadableError("is cut off")
    try:
        with _PDFIUM, file.open() as stream, closing(pdfium.PdfDocument(stream)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("is encrypted; save a copy without the password") from error
        raise UnreadableError("is damaged or has no pages") from error


def _scale(page: pdfium.PdfPage) -> float:
    """Pixels a point: a scan's own resolution, or the usual one for a drawn page; always within the budget."""
    width, height = page.get_size()
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise UnreadableError("has a page of no size")
    objects = list(islice(_objects(page, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject), _OBJECTS_LOOKED_AT))
    images = [(item, area) for kind, item, area in objects if kind == raw.FPDF_PAGEOBJ_IMAGE]
    scales = [_image_scale(image, area, _LARGE_IMAGE * width * height) for image, area in images]
    is_drawn = any(kind not in _PLACED for kind, _, _ in objects)
    if is_drawn or not min(scales, default=0):
        scales += [_USUAL_SCALE, _LEAST_SIDE / max(width, height)]
    return float(min(max(scales), math.sqrt(READING_PIXELS / (width * height)), _GREATEST_SIDE / max(width, height)))


def _objects(
    holder: object, count: Callable[..., int], get: Callable[..., object], area: float = 1
) -> Iterator[tuple[int, object, float]]:
    """The kind and handle of all that a page or a form holds, and the square points that an image of those covers.

    `PdfPage.get_objects` wraps each one, which takes half as long as rendering the page.
    """
    for item in (get(holder, index) for index in range(count(holder))):
        kind, own = raw.FPDFPageObj_GetType(item), area
        if kind in _PLACED:
            raw.FPDFPageObj_GetMatrix(item, matrix := raw.FS_MATRIX())
            own *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        yield kind, item, own
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, own)


def _image_scale(image: object, area: float, least_area: float) -> float:
    """The image's own pixels a point, or 0 for one that covers fewer square points than `least_area`."""
    raw.FPDFImageObj_GetImagePixelSize(image, columns := ctypes.c_uint(), rows := ctypes.c_uint())
    check_pixels(max(1, columns.value), max(1, rows.value))
    return math.sqrt(columns.value * rows.value / area) if area >= least_area else 0
