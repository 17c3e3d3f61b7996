"""The digits that someone has typed onto a PDF page."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable
from itertools import islice

import pypdfium2 as pdfium
from pypdfium2 import raw

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.loading.pdf_text import Placing
from puzzlelens_vision.text.phrases import Phrase

_MAX_ANNOTATIONS = 2000
_DIGITS = re.compile(r"[\s,]*(?:[1-9][\s,]*){1,9}")


def hide_typed(page: pdfium.PdfPage, pixels: Picture) -> tuple[Phrase, ...]:
    """The digits in text annotations and in form fields that can be edited. They are left out of later renderings.

    So are empty fields, whose boxes would pass for clues.
    """
    typed, placing = [], Placing(page, pixels)
    for index in islice(range(raw.FPDFPage_GetAnnotCount(page)), _MAX_ANNOTATIONS):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        flags, rect = raw.FPDFAnnot_GetFlags(annotation), raw.FS_RECTF()
        text = _typed_text(page, annotation)
        if text is not None and (not text or _DIGITS.fullmatch(text)) and not flags & raw.FPDF_ANNOT_FLAG_HIDDEN:
            raw.FPDFAnnot_GetRect(annotation, rect)
            typed.append(placing.phrase(text, (rect.left, rect.bottom, rect.right, rect.top)))
            raw.FPDFAnnot_SetFlags(annotation, flags | raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)
    return tuple(typed)


def _typed_text(page: pdfium.PdfPage, annotation: object) -> str | None:
    subtype, form = raw.FPDFAnnot_GetSubtype(annotation), page.formenv
    if subtype == raw.FPDF_ANNOT_FREETEXT:
        return _string(lambda *buffer: raw.FPDFAnnot_GetStringValue(annotation, b"Contents", *buffer))
    if subtype != raw.FPDF_ANNOT_WIDGET or not form:
        return None
    is_locked = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_READONLY
    is_text = raw.FPDFAnnot_GetFormFieldType(form, annotation) in (
        raw.FPDF_FORMFIELD_TEXTFIELD,
        raw.FPDF_FORMFIELD_COMBOBOX,
    )
    if is_locked or not is_text:
        return None
    return _string(lambda *buffer: raw.FPDFAnnot_GetFormFieldValue(form, annotation, *buffer))


def _string(fill: Callable[..., int]) -> str:
    """A short string from one of PDFium's getters, which write nothing where the buffer is too small."""
    buffer = (ctypes.c_ushort * 64)()
    fill(buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "ignore").partition("\0")[0]
