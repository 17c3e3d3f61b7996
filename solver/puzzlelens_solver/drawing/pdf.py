"""A printable booklet: the puzzles, then the answers of those that come with one. All of it is vector print."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream, PDFZCompress
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from puzzlelens_solver.drawing.layout import COLOURS, own_rules, shapes
from puzzlelens_solver.formats import instructions
from puzzlelens_solver.formats.record import Record, describe, one_line
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.shapes import Label, Patch, Ring, Shape, Stroke

# Lengths are in points, from the page's top left. The margins also suit US Letter paper.
_WIDTH, _HEIGHT = A4
_SIDE_MARGIN, _TOP, _BOTTOM = 54, 92, 100
_GUTTER, _CAPTION_ROOM = 30, 22
_LARGEST_CELL = 64
_INK, _SOFT_INK = COLOURS["ink"], "#555555"
_RULES_SIZE, _LEADING = 8, 1.3
_FOOT_ROOM = 58
_SHORT_RULES, _LONGEST_RULES = 300, 4_000  # characters; short ones keep to the width of their grid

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


def booklet(records: Iterable[Record]) -> bytes:
    """Takes the records a page at a time, and keeps only those with answers."""
    items = (_Item(number, record) for number, record in enumerate(records, 1))
    first = list(islice(items, 2))
    canvas = Canvas(None, pagesize=A4, invariant=True, pageCompression=True)  # the same puzzles give the same bytes
    canvas.setTitle(first[0].record.title if len(first) == 1 and first[0].record.title else "Puzzles")
    canvas.setAuthor("")
    canvas.setCreator("puzzlelens")
    answered: list[_Item] = []
    for is_small, run in groupby(chain(first, items), key=lambda item: item.record.puzzle.size <= _SMALL_SIZE):
        layout = (1, 1) if len(first) == 1 else (2, 3) if is_small else (1, 2)
        for on_page in _by_page(run, layout):
            _page(canvas, on_page, layout, are_answers=False)
            answered += [item for item in on_page if item.record.solution]
    for on_page in _by_page(iter(answered), _ANSWER_LAYOUT):
        _page(canvas, on_page, _ANSWER_LAYOUT, are_answers=True)
    if not first:
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def _by_page(items: Iterator[_Item], layout: tuple[int, int]) -> Iterator[list[_Item]]:
    while on_page := list(islice(items, layout[0] * layout[1])):
        yield on_page


def _page(canvas: Canvas, items: list[_Item], layout: tuple[int, int], are_answers: bool) -> None:
    columns, rows = layout
    across = (_WIDTH - 2 * _SIDE_MARGIN + _GUTTER) / columns - _GUTTER
    down = (_HEIGHT - _TOP - _BOTTOM + _GUTTER / 2) / rows
    room = down - _GUTTER / 2 - _CAPTION_ROOM
    puzzles = [item.record.puzzle for item in items]
    kinds = " · ".join(dict.fromkeys(puzzle.title for puzzle in puzzles))
    _furniture(canvas, "Answers" if are_answers else kinds, [] if are_answers else puzzles)
    for place, item in enumerate(items):
        row, column = divmod(place, columns)
        rules = "" if are_answers else own_rules(item.record)
        is_short = len(rules) <= _SHORT_RULES
        lines, font_size = _fitted(rules, min(across, 0.85 * room) if is_short else across, room / 3)
        side = min(across, room - len(lines) * font_size * _LEADING, _LARGEST_CELL * item.record.puzzle.size)
        left, top = _SIDE_MARGIN + column * (across + _GUTTER), _TOP + row * down + _CAPTION_ROOM
        _puzzle(canvas, item, left + (across - side) / 2, top, side, are_answers)
        fits_under = all(stringWidth(line, _REGULAR, font_size) <= side for line in lines)
        _print(canvas, lines, font_size, left + fits_under * (across - side) / 2, _HEIGHT - top - side - 2 * font_size)
    _finish_page(canvas)


def _finish_page(canvas: Canvas) -> None:
    """ReportLab compresses pages only when it saves, so a thick book would hold them all at full size."""
    canvas.showPage()
    page = canvas._doc.Pages.pages[-1]
    deflated = PDFDictionary({"Filter": PDFName("FlateDecode")})
    page.Contents, page.stream = PDFStream(deflated, PDFZCompress.encode(page.stream)), None
    page.check_format(canvas._doc)
    page.Resources = canvas._doc.Pages.pages[0].Resources  # the same two fonts


def _fitted(text: str, width: float, height: float) -> tuple[list[str], float]:
    """The text in lines, with the font size at which they fit."""
    text = _printable(one_line(text if len(text) <= _LONGEST_RULES else f"{text[:_LONGEST_RULES]}…"))
    font_size: float = _RULES_SIZE
    while len(lines := simpleSplit(text, _REGULAR, font_size, width)) * font_size * _LEADING > height:
        font_size *= 0.9
    return lines, font_size


def _print(canvas: Canvas, lines: list[str], font_size: float, left: float, baseline: float) -> None:
    canvas.setFillColor(_SOFT_INK)
    canvas.setFont(_REGULAR, font_size)
    for index, line in enumerate(lines):
        canvas.drawString(left, baseline - index * font_size * _LEADING, line)


def _furniture(canvas: Canvas, heading: str, puzzles: list[Puzzle]) -> None:
    """The running head, the page number, and at the foot the rules that the page's puzzles need."""
    canvas.setFillColor(_INK)
    canvas.setFont(_BOLD, min(15, (_WIDTH - 2 * _SIDE_MARGIN - _GUTTER) / stringWidth(heading, _BOLD, 1)))
    canvas.drawString(_SIDE_MARGIN, _HEIGHT - 66, heading)
    canvas.setFillColor(_SOFT_INK)
    canvas.setFont(_REGULAR, 9)
    canvas.drawRightString(_WIDTH - _SIDE_MARGIN, _HEIGHT - 66, str(canvas.getPageNumber()))
    canvas.setStrokeColor(_INK)
    canvas.setLineWidth(0.6)
    canvas.line(_SIDE_MARGIN, _HEIGHT - 74, _WIDTH - _SIDE_MARGIN, _HEIGHT - 74)
    lines, font_size = _fitted(instructions.drawn_rules(*puzzles), _WIDTH - 2 * _SIDE_MARGIN, _FOOT_ROOM)
    _print(canvas, lines, font_size, _SIDE_MARGIN, _BOTTOM - 24)


def _puzzle(canvas: Canvas, item: _Item, left: float, top: float, side: float, is_answer: bool) -> None:
    record, font_size = item.record, 9 if is_answer else 11
    number, baseline = str(item.number), _HEIGHT - top + 9
    indent = stringWidth(number, _BOLD, font_size) + 0.7 * font_size
    canvas.setFillColor(_INK)
    canvas.setFont(_BOLD, font_size)
    canvas.drawString(left, baseline, number)
    canvas.setFont(_REGULAR, font_size)
    title = _shortened(_printable(record.title) or describe(record.puzzle), font_size, side - indent)
    canvas.drawString(left + indent, baseline, title)

    canvas.saveState()
    canvas.translate(left, _HEIGHT - top)
    canvas.scale(side / record.puzzle.size, side / record.puzzle.size)
    solution = record.solution if is_answer else None
    for shape in shapes(record.puzzle, solution, record.entries, candidates=record.candidates, answer_role="ink"):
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
    colour = COLOURS[shape.role]
    match shape:
        case Stroke(points, width, _, is_round, dash):
            path = canvas.beginPath()
            path.moveTo(points[0][0], -points[0][1])
            for x, y in points[1:]:
                path.lineTo(x, -y)
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(width)
            canvas.setLineCap(0 if dash else 1 if is_round else 2)
            canvas.setLineJoin(1 if is_round else 0)
            canvas.setDash([dash, dash] if dash else [])
            canvas.drawPath(path)
        case Patch((x, y), side, _):
            canvas.setFillColor(colour)
            canvas.rect(x, -y - side, side, side, stroke=False, fill=True)
        case Ring((x0, y0), (x1, y1), radius, width, _, fill):
            left, right, top, bottom = min(x0, x1), max(x0, x1), -y0, -y1
            path = canvas.beginPath()
            path.moveTo(right + radius, top)
            for quarter, (x, y) in enumerate([(right, top), (left, top), (left, bottom), (right, bottom)]):
                path.arcTo(x - radius, y - radius, x + radius, y + radius, 90 * quarter, 90)
            path.close()
            canvas.setStrokeColor(colour)
            canvas.setFillColor(COLOURS[fill or "paper"])
            canvas.setLineWidth(width)
            canvas.setDash([])
            canvas.drawPath(path, stroke=width > 0, fill=fill is not None)
        case Label((x, y), text, size, _, is_centred, is_bold):
            canvas.setFillColor(colour)
            canvas.setFont(_BOLD if is_bold else _REGULAR, size)
            (canvas.drawCentredString if is_centred else canvas.drawString)(x, -y, text)
