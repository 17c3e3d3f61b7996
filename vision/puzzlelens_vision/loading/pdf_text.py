"""The text that a PDF page paints. A scan's hidden layer of recognised text is often wrong, and is left out."""

from __future__ import annotations

import ctypes
import math
import re
from collections.abc import Container, Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.text.phrases import WORD_GAP, Character, Phrase

Rect = tuple[float, float, float, float]  # left, bottom, right and top, in points

_MAX_CHARACTERS = 30_000  # A page of a newspaper has about as many.
_HYPHEN = "\x02\ufffe"  # PDFium's marks for a hyphen at the end of a line, after which it puts no line break.
_LINE = re.compile(rf"[^\r\n{_HYPHEN}]+[{_HYPHEN}]?")
_WORD = re.compile(r"\S+")
_PROSE = re.compile(r"[^\W\d]{2}")  # Never a clue, so its characters are not listed.
_TITLE = re.compile(r"[^a-z\s]\S*(?: \S+){,5}(?<![.,;!?])")
_MIN_CONTRAST = 30  # Grey levels within the box of a word that can be seen.
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


class _WordPart(NamedTuple):
    """The part of a word that one text object paints."""

    span: range
    box: Rect


def read(
    page: pdfium.PdfPage, pixels: Picture, covered: Container[int]
) -> tuple[tuple[Phrase, ...], tuple[Character, ...]]:
    """The phrases and characters that can be seen in `pixels`. `covered` has the addresses of text under a scan."""
    with closing(page.get_textpage()) as text_page:
        layer = _TextLayer(page, text_page, pixels, covered)
        lines = [list(layer.pieces(line)) for line in _LINE.finditer(layer.text)]
        phrases = [layer.phrase(run) for line in lines for run in layer.runs(line)]
        characters = [character for line in lines for piece in line for character in layer.characters(piece)]
    return tuple(filter(None, phrases)), tuple(characters)


def titles(document: pdfium.PdfDocument, index: int) -> tuple[str, ...]:
    """The lines of a page that look like titles, without their places. A damaged page has none."""
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as layer:
            lines = layer.get_text_range(0, min(layer.count_chars(), _MAX_CHARACTERS)).splitlines()
    except pdfium.PdfiumError:
        return ()
    return tuple(line for line in map(str.strip, lines) if _TITLE.fullmatch(line) and re.search("[A-Z]", line))


def address_of(item: object) -> int:
    return ctypes.addressof(item.contents) if item else 0  # type: ignore[attr-defined]


class Placing:
    """From a page's points to the pixels of its picture, where it is cropped and turned as a viewer shows it."""

    def __init__(self, page: pdfium.PdfPage, pixels: Picture) -> None:
        def point_at(column: int, row: int) -> tuple[float, float, float]:
            x, y = ctypes.c_double(), ctypes.c_double()
            raw.FPDF_DeviceToPage(page, 0, 0, pixels.shape[1], pixels.shape[0], 0, column, row, x, y)
            return x.value, y.value, 1

        known = [(0, 0), (pixels.shape[1], 0), (0, pixels.shape[0])]
        self._matrix = np.linalg.solve([point_at(*pixel) for pixel in known], known).T.tolist()
        self.scale = float(pixels.shape[1] / page.get_width())

    def bounds(self, box: Rect) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        (a, b, c), (d, e, f) = self._matrix
        x0, x1 = round(a * box[0] + b * box[1] + c), round(a * box[2] + b * box[3] + c)
        y0, y1 = round(d * box[0] + e * box[1] + f), round(d * box[2] + e * box[3] + f)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    def phrase(self, text: str, box: Rect) -> Phrase:
        left, top, right, bottom = self.bounds(box)
        return Phrase(text, ((left, top), (right, top), (right, bottom), (left, bottom)))


class _TextLayer:
    def __init__(self, page: pdfium.PdfPage, text: pdfium.PdfTextPage, pixels: Picture, covered: Container[int]):
        self._placing, self._text, self._pixels, self._covered = Placing(page, pixels), text, pixels, covered
        count = min(text.count_chars(), _MAX_CHARACTERS)
        self.text = "".join(chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF)) for index in range(count))

    def pieces(self, line: re.Match[str]) -> Iterator[_WordPart]:
        """PDFium runs a caption and the grid's first digit into one word, so words are parted by their objects."""
        for word in _WORD.finditer(self.text, *line.span()):
            for address, indexes in groupby(range(*word.span()), lambda index: address_of(self._object(index))):
                first, *rest = indexes
                span = range(first, first + len(rest) + 1)
                is_painted = raw.FPDFTextObj_GetTextRenderMode(self._object(first)) not in _UNPAINTED
                if is_painted and address not in self._covered:
                    yield _WordPart(
                        span, _around(*(self._text.get_charbox(at, loose=True) for at in {first, span[-1]}))
                    )

    def runs(self, line: list[_WordPart]) -> list[list[_WordPart]]:
        """A line's pieces, parted where they lie far apart. The line may run across or down."""
        runs = [line[:1]] if line else []
        for piece in line[1:]:
            before, box = runs[-1][-1].box, piece.box
            gaps = [max(box[axis] - before[axis + 2], before[axis] - box[axis + 2]) for axis in (0, 1)]
            along = round(abs(math.sin(raw.FPDFText_GetCharAngle(self._text, piece.span[0]))))
            height = box[3 - along] - box[1 - along]
            if gaps[along] > WORD_GAP * height or gaps[1 - along] > 0:
                runs.append([])
            runs[-1].append(piece)
        return runs

    def phrase(self, run: list[_WordPart]) -> Phrase | None:
        """None if it is covered. A page that was pasted into another brings such text with it."""
        whole = _around(*(piece.box for piece in run))
        words = [piece.box for piece in run if len(piece.span) > 2] or [whole]
        if not all(_has_ink(self._patch(*self._placing.bounds(word))) for word in words):
            return None
        spelled = re.sub(f"[{_HYPHEN}]", "-", " ".join(self.text[run[0].span.start : run[-1].span.stop].split()))
        text = "".join(filter(str.isprintable, spelled))
        return self._placing.phrase(text, whole) if text else None

    def characters(self, piece: _WordPart) -> Iterator[Character]:
        if _PROSE.search(self.text, piece.span.start, piece.span.stop):
            return
        font, size, colour, is_sideways = self._style(piece.span[0])
        for index in piece.span:
            box = self._text.get_charbox(index)
            left, top, right, bottom = self._placing.bounds(box)
            patch = self._patch(left - 2, top - 2, right + 2, bottom + 2)
            if _has_ink(patch) and _stands_out(colour, patch):
                height = self._placing.scale * (box[2] - box[0] if is_sideways else box[3] - box[1])
                yield Character(self.text[index], ((left + right) / 2, (top + bottom) / 2), height, font, size, colour)

    def _object(self, index: int) -> object:
        return raw.FPDFText_GetTextObject(self._text, index)

    def _style(self, index: int) -> tuple[str, float, tuple[int, int, int], bool]:
        """The font, its size, the colour, and whether the text runs up or down the page."""
        raw.FPDFText_GetFontInfo(self._text, index, name := ctypes.create_string_buffer(128), len(name), None)
        raw.FPDFText_GetMatrix(self._text, index, matrix := raw.FS_MATRIX())
        size = raw.FPDFText_GetFontSize(self._text, index) * math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
        red, green, blue, alpha = ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint()
        raw.FPDFText_GetFillColor(self._text, index, red, green, blue, alpha)
        font, colour = name.value.decode("latin-1"), (red.value, green.value, blue.value)
        return font, round(size * self._placing.scale, 1), colour, abs(matrix.b) > abs(matrix.a)

    def _patch(self, left: int, top: int, right: int, bottom: int) -> Picture:
        return self._pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]


def _has_ink(patch: Picture) -> bool:
    ranges = (cv2.minMaxLoc(cv2.extractChannel(patch, channel)) for channel in range(3))
    return bool(patch.size) and any(high - low >= _MIN_CONTRAST for low, high, _, _ in ranges)


def _stands_out(colour: tuple[int, int, int], patch: Picture) -> bool:
    """From the paper at the patch's corners. Some books hide the answers in the grid as white text."""
    paper = patch[0, 0].tolist() + patch[-1, -1].tolist()
    return any(abs(own - other) >= _MIN_CONTRAST for own, other in zip(colour * 2, paper, strict=True))


def _around(*boxes: Rect) -> Rect:
    if len(boxes) == 1:
        return boxes[0]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)
