"""A printable booklet: the puzzles, then the answers of those that come with one. All of it is vector print."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from puzzlelens_solver.drawing.layout import INK, Label, Patch, Ring, Shape, Stroke, shapes
from puzzlelens_solver.formats import instructions
from puzzlelens_solver.formats.record import KIND_NAMES, Record, describe
from puzzlelens_solver.model import Puzzle

# Lengths are in points, from the page's top left. The margins also suit US Letter paper.
_WIDTH, _HEIGHT = A4
_SIDE_MARGIN, _TOP, _BOTTOM = 54, 92, 100
_GUTTER, _CAPTION_ROOM = 30, 22
_LARGEST_CELL = 64
_SOFT_INK = "#555555"

_SMALL_SIZE = 4  # grids up to this size go six to a page; others two, or one where it is the only one
_ANSWER_LAYOUT = (2, 3)


def _with_minus(face: str) -> str:
    """A standard font in an encoding that reaches its own minus sign; the usual one borrows Symbol's thin one."""
    encoding = pdfmetrics.Encoding("puzzlelens", "WinAnsiEncoding")
    encoding.vector = pdfmetrics.getEncoding("PDFDocEncoding").vector
    pdfmetrics.registerEncoding(encoding)
    font = pdfmetrics.Font(f"puzzlelens-{face}", face, encoding.name)
    font.encName = _CODEC
    pdfmetrics.registerFont(font)
    return str(font.fontName)


_CODEC = "pdfdoc"
_REGULAR, _BOLD = _with_minus("Helvetica"), _with_minus("Helvetica-Bold")


@dataclass(frozen=True)
class _Item:
    number: int
    record: Record


def booklet(records: Sequence[Record]) -> bytes:
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=A4, invariant=True, pageCompression=True)  # the same puzzles give the same bytes
    canvas.setTitle(records[0].title if len(records) == 1 and records[0].title else "Puzzles")
    canvas.setAuthor("")
    canvas.setCreator("puzzlelens")
    items = [_Item(number, record) for number, record in enumerate(records, 1)]
    for is_small, run in groupby(items, key=lambda item: item.record.puzzle.size <= _SMALL_SIZE):
        layout = (1, 1) if len(items) == 1 else (2, 3) if is_small else (1, 2)
        _pages(canvas, list(run), layout, are_answers=False)
    _pages(canvas, [item for item in items if item.record.solution], _ANSWER_LAYOUT, are_answers=True)
    if not items:
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _pages(canvas: Canvas, items: list[_Item], layout: tuple[int, int], are_answers: bool) -> None:
    columns, rows = layout
    across = (_WIDTH - 2 * _SIDE_MARGIN + _GUTTER) / columns
    down = (_HEIGHT - _TOP - _BOTTOM + _GUTTER / 2) / rows
    room = min(across - _GUTTER, down - _GUTTER / 2 - _CAPTION_ROOM)
    for start in range(0, len(items), columns * rows):
        on_page = items[start : start + columns * rows]
        puzzles = [item.record.puzzle for item in on_page]
        kinds = " · ".join(dict.fromkeys(KIND_NAMES[puzzle.kind] for puzzle in puzzles))
        _furniture(canvas, "Answers" if are_answers else kinds, [] if are_answers else puzzles)
        for place, item in enumerate(on_page):
            row, column = divmod(place, columns)
            side = min(room, _LARGEST_CELL * item.record.puzzle.size)
            left = _SIDE_MARGIN + column * across + (across - _GUTTER - side) / 2
            _puzzle(canvas, item, left, _TOP + row * down + _CAPTION_ROOM, side, are_answers)
        canvas.showPage()


def _furniture(canvas: Canvas, heading: str, puzzles: list[Puzzle]) -> None:
    """The running head, the page number, and at the foot the rules that the page's puzzles need."""
    canvas.setFillColor(INK)
    canvas.setFont(_BOLD, 15)
    canvas.drawString(_SIDE_MARGIN, _HEIGHT - 66, heading)
    canvas.setFillColor(_SOFT_INK)
    canvas.setFont(_REGULAR, 9)
    canvas.drawRightString(_WIDTH - _SIDE_MARGIN, _HEIGHT - 66, str(canvas.getPageNumber()))
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.6)
    canvas.line(_SIDE_MARGIN, _HEIGHT - 74, _WIDTH - _SIDE_MARGIN, _HEIGHT - 74)
    canvas.setFont(_REGULAR, 8)
    for index, line in enumerate(simpleSplit(instructions.rules(*puzzles), _REGULAR, 8, _WIDTH - 2 * _SIDE_MARGIN)):
        canvas.drawString(_SIDE_MARGIN, _BOTTOM - 24 - 10.5 * index, line)


def _puzzle(canvas: Canvas, item: _Item, left: float, top: float, side: float, is_answer: bool) -> None:
    record, font_size = item.record, 9 if is_answer else 11
    number, baseline = str(item.number), _HEIGHT - top + 9
    indent = stringWidth(number, _BOLD, font_size) + 0.7 * font_size
    canvas.setFillColor(INK)
    canvas.setFont(_BOLD, font_size)
    canvas.drawString(left, baseline, number)
    canvas.setFont(_REGULAR, font_size)
    title = _shortened(_printable(record.title) or describe(record.puzzle), font_size, side - indent)
    canvas.drawString(left + indent, baseline, title)

    canvas.saveState()
    canvas.translate(left, _HEIGHT - top)
    canvas.scale(side / record.puzzle.size, side / record.puzzle.size)
    for shape in shapes(record.puzzle, record.solution if is_answer else None, record.entries, answer_ink=INK):
        _paint(canvas, shape)
    canvas.restoreState()


def _printable(text: str) -> str:
    """The standard fonts are Western: other letters lose their accents, or become question marks."""
    letters = [c if c.encode(_CODEC, "ignore") else unicodedata.normalize("NFKD", c)[0] for c in text]
    return "".join(letters).encode(_CODEC, "replace").decode(_CODEC)


def _shortened(text: str, font_size: float, room: float) -> str:
    if stringWidth(text, _REGULAR, font_size) <= room:
        return text
    text = text[: int(room)]
    while stringWidth(f"{text}…", _REGULAR, font_size) > room:
        text = text[:-1]
    return f"{text}…"


def _paint(canvas: Canvas, shape: Shape) -> None:
    """The canvas counts in cells from the grid's top left, but its y runs up."""
    match shape:
        case Stroke(points, width, colour, is_round):
            path = canvas.beginPath()
            path.moveTo(points[0][0], -points[0][1])
            for x, y in points[1:]:
                path.lineTo(x, -y)
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(width)
            canvas.setLineCap(1 if is_round else 2)
            canvas.setLineJoin(1 if is_round else 0)
            canvas.drawPath(path)
        case Patch((x, y), side, colour):
            canvas.setFillColor(colour)
            canvas.rect(x, -y - side, side, side, stroke=False, fill=True)
        case Ring((x0, y0), (x1, y1), radius, width, colour, fill):
            left, right, top, bottom = min(x0, x1), max(x0, x1), -y0, -y1
            path = canvas.beginPath()
            path.moveTo(right + radius, top)
            for quarter, (x, y) in enumerate([(right, top), (left, top), (left, bottom), (right, bottom)]):
                path.arcTo(x - radius, y - radius, x + radius, y + radius, 90 * quarter, 90)
            path.close()
            canvas.setStrokeColor(colour)
            canvas.setFillColor(fill)
            canvas.setLineWidth(width)
            canvas.drawPath(path, fill=True)
        case Label((x, y), text, size, colour, is_centred, is_bold):
            canvas.setFillColor(colour)
            canvas.setFont(_BOLD if is_bold else _REGULAR, size)
            (canvas.drawCentredString if is_centred else canvas.drawString)(x, -y, text)
