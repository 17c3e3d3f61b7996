"""What a PDF page holds beside its pixels: its text, and the digits that someone has typed onto it."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.text.phrases import WORD_GAP, Phrase

Box = tuple[float, float, float, float]  # left, bottom, right and top, in points

_MOST_CHARACTERS = 30_000  # A page of a newspaper has about as many.
_MOST_ANNOTATIONS = 2000
_HYPHEN = "\x02\ufffe"  # PDFium's marks for a hyphen at the end of a line, after which it puts no line break.
_LINE = re.compile(rf"[^\r\n{_HYPHEN}]+[{_HYPHEN}]?")
_NOT_A_TITLE = re.compile(r"[\W\d]*\d\W+\d+\W+\d[\W\d]*")  # such as the digits of a grid's row
_DIGITS = re.compile(r"[\s,]*(?:[1-9][\s,]*){1,9}")
_LEAST_CONTRAST = 30  # Grey levels within the box of a word that can be seen.


def phrases(page: pdfium.PdfPage, pixels: Picture) -> tuple[Phrase, ...]:
    """The text that can be seen in the page's `pixels`. A page pasted into another brings hidden text with it."""
    found = []
    with closing(page.get_textpage()) as layer:
        count = min(layer.count_chars(), _MOST_CHARACTERS)
        text = "".join(chr(min(raw.FPDFText_GetUnicode(layer, index), 0x10FFFF)) for index in range(count))
        for line in _LINE.finditer(text):
            if _NOT_A_TITLE.fullmatch(line[0]):
                continue
            for words in _runs(layer, line):
                if all(_is_seen(pixels, _corners(page, pixels, box)) for word, box in words if len(word) > 2):
                    spelled = re.sub(f"[{_HYPHEN}]", "-", " ".join(word for word, _ in words))
                    corners = _corners(page, pixels, _around(*(box for _, box in words)))
                    found.append(Phrase("".join(filter(str.isprintable, spelled)), corners))
    return tuple(phrase for phrase in found if phrase.text)


def hide_typed(page: pdfium.PdfPage, pixels: Picture) -> tuple[Phrase, ...]:
    """The digits in text annotations and in form fields that can be edited. They are left out of later renderings.

    So are empty fields, whose boxes would pass for clues.
    """
    typed = []
    for index in islice(range(raw.FPDFPage_GetAnnotCount(page)), _MOST_ANNOTATIONS):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        flags, rect = raw.FPDFAnnot_GetFlags(annotation), raw.FS_RECTF()
        text = _typed_text(page, annotation)
        if text is not None and (not text or _DIGITS.fullmatch(text)) and not flags & raw.FPDF_ANNOT_FLAG_HIDDEN:
            raw.FPDFAnnot_GetRect(annotation, rect)
            typed.append(Phrase(text, _corners(page, pixels, (rect.left, rect.bottom, rect.right, rect.top))))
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


def _runs(layer: pdfium.PdfTextPage, line: re.Match[str]) -> Iterator[list[tuple[str, Box]]]:
    """A line's words, parted where they lie far apart. The line may run in any direction."""
    run: list[tuple[str, Box]] = []
    for word in re.finditer(r"\S+", line[0]):
        first, last = (layer.get_charbox(line.start() + at, loose=True) for at in (word.start(), word.end() - 1))
        if run:
            before = run[-1][1]
            gap = max(first[0] - before[2], before[0] - first[2], first[1] - before[3], before[1] - first[3])
            if gap > WORD_GAP * max(first[2] - first[0], first[3] - first[1]):
                yield run
                run = []
        run.append((word[0], _around(first, last)))
    if run:
        yield run


def _around(*boxes: Box) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _corners(page: pdfium.PdfPage, pixels: Picture, box: Box) -> tuple[tuple[int, int], ...]:
    """In the picture, where the page is cropped and turned as a viewer shows it."""
    x, y, ends = ctypes.c_int(), ctypes.c_int(), []
    for point in (box[:2], box[2:]):
        raw.FPDF_PageToDevice(page, 0, 0, pixels.shape[1], pixels.shape[0], 0, *point, x, y)
        ends.append((x.value, y.value))
    (left, right), (top, bottom) = map(sorted, zip(*ends, strict=True))
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _is_seen(pixels: Picture, corners: tuple[tuple[int, int], ...]) -> bool:
    (left, top), _, (right, bottom), _ = corners
    patch = pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    return bool(patch.size and np.ptp(patch) >= _LEAST_CONTRAST)
