"""A printable booklet: the puzzles, then the answers of those that come with one. All of it is vector print."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from puzzlelens_solver.drawing.layout import bounds, own_rules, shapes
from puzzlelens_solver.formats import instructions
from puzzlelens_solver.formats.record import Record, one_line
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.shapes import COLOURS, Label, Patch, Ring, Shape, Stroke

# Lengths are in points, from the page's top left. The margins also suit US Letter paper.
_WIDTH, _HEIGHT = A4
_SIDE_MARGIN, _TOP, _BOTTOM = 54, 92, 100
_GUTTER, _CAPTION_ROOM = 30, 22
_MAX_CELL = 64
_INK, _SOFT_INK = COLOURS["ink"], "#555555"
_RULES_SIZE, _LEADING = 8, 1.3
_FOOT_ROOM = 58
_SHORT_RULES, _MAX_RULES = 300, 4_000  # characters; short ones keep to the width of their grid

_SMALL_SIDE, _LARGE_SIDE = 4, 10  # cells

PageLayout = tuple[int, int]  # columns and rows of puzzles on a page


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
    caption: str
    record: Record
    is_alone: bool


def booklet(records: Iterable[Record]) -> bytes:
    """Takes the records a page at a time, and keeps only those with answers."""
    records = iter(records)
    first = list(islice(records, 2))
    is_alone = len(first) == 1
    items = _items(chain(first, records), is_alone)
    canvas = Canvas(None, pagesize=A4, invariant=True, pageCompression=True)  # the same puzzles give the same bytes
    canvas.setTitle(first[0].title if is_alone and first[0].title else "Puzzles")
    canvas.setAuthor("")
    canvas.setCreator("puzzlelens")
    answered: list[_Item] = []
    for layout, on_page in _pages(items, are_answers=False):
        _page(canvas, on_page, layout, are_answers=False)
        answered += [item for item in on_page if item.record.solution]
    for layout, on_page in _pages(answered, are_answers=True):
        _page(canvas, on_page, layout, are_answers=True)
    if not first:
        canvas.showPage()
    return bytes(canvas.getpdfdata())


def _items(records: Iterable[Record], is_alone: bool) -> Iterator[_Item]:
    """A title is printed as it is, so that it reads back. One that repeats gets a number, to find its answer by."""
    uses: Counter[str] = Counter()
    for number, record in enumerate(records, 1):
        title = _printable(record.title) or f"{number} {record.puzzle.sized_title}"
        uses[title] += 1
        yield _Item(title if uses[title] == 1 else f"{number} {title}", record, is_alone)


def _pages(items: Iterable[_Item], are_answers: bool) -> Iterator[tuple[PageLayout, list[_Item]]]:
    for layout, run in groupby(items, key=lambda item: _layout(item, are_answers)):
        yield from ((layout, on_page) for on_page in _batches(run, layout[0] * layout[1]))


def _batches(items: Iterator[_Item], count: int) -> Iterator[list[_Item]]:
    while batch := list(islice(items, count)):
        yield batch


def _layout(item: _Item, is_answer: bool) -> PageLayout:
    side = max(item.record.puzzle.grid.height, item.record.puzzle.grid.width)
    if is_answer:
        return (1, 2) if side > _LARGE_SIDE else (2, 3)
    return (1, 1) if item.is_alone or side > _LARGE_SIDE else (1, 2) if side > _SMALL_SIDE else (2, 3)


def _page(canvas: Canvas, items: list[_Item], layout: PageLayout, are_answers: bool) -> None:
    columns, rows = layout
    across = (_WIDTH - 2 * _SIDE_MARGIN + _GUTTER) / columns - _GUTTER
    down = (_HEIGHT - _TOP - _BOTTOM + _GUTTER / 2) / rows
    room = down - _GUTTER / 2 - _CAPTION_ROOM
    puzzles = [item.record.puzzle for item in items]
    kinds = " · ".join(dict.fromkeys(puzzle.title for puzzle in puzzles))
    _header_and_footer(canvas, "Answers" if are_answers else kinds, [] if are_answers else puzzles)
    for place, item in enumerate(items):
        row, column = divmod(place, columns)
        rules = "" if are_answers else own_rules(item.record)
        is_short = len(rules) <= _SHORT_RULES
        lines, font_size = _fitted(rules, min(across, 0.85 * room) if is_short else across, room / 3)
        area = bounds(item.record.puzzle)
        cell = min(across / area.width, (room - len(lines) * font_size * _LEADING) / area.height, _MAX_CELL)
        width, height = cell * area.width, cell * area.height
        left, top = _SIDE_MARGIN + column * (across + _GUTTER), _TOP + row * down + _CAPTION_ROOM
        indent = (across - width) / 2
        _caption(canvas, item.caption, left + indent, _HEIGHT - top + 9, width, 9 if are_answers else 12)
        _grid(canvas, item.record, left + indent - area.left * cell, top - area.top * cell, cell, are_answers)
        fits_under = all(stringWidth(line, _REGULAR, font_size) <= width for line in lines)
        _print(canvas, lines, font_size, left + fits_under * indent, _HEIGHT - top - height - 2 * font_size)
    canvas.showPage()


def _fitted(text: str, width: float, height: float) -> tuple[list[str], float]:
    """The text in lines, with the font size at which they fit."""
    text = _printable(one_line(text if len(text) <= _MAX_RULES else f"{text[:_MAX_RULES]}…"))
    font_size: float = _RULES_SIZE
    while len(lines := simpleSplit(text, _REGULAR, font_size, width)) * font_size * _LEADING > height:
        font_size *= 0.9
    return lines, font_size


def _print(canvas: Canvas, lines: list[str], font_size: float, left: float, baseline: float) -> None:
    canvas.setFillColor(_SOFT_INK)
    canvas.setFont(_REGULAR, font_size)
    for index, line in enumerate(lines):
        canvas.drawString(left, baseline - index * font_size * _LEADING, line)


def _header_and_footer(canvas: Canvas, heading: str, puzzles: list[Puzzle]) -> None:
    """The running head is small, so that it is not read as a puzzle's title. The foot has the page's rules."""
    canvas.setFillColor(_SOFT_INK)
    canvas.setFont(_REGULAR, min(9, (_WIDTH - 2 * _SIDE_MARGIN - _GUTTER) / stringWidth(heading, _REGULAR, 1)))
    canvas.drawString(_SIDE_MARGIN, _HEIGHT - 66, heading)
    canvas.setFont(_REGULAR, 9)
    canvas.drawRightString(_WIDTH - _SIDE_MARGIN, _HEIGHT - 66, str(canvas.getPageNumber()))
    canvas.setStrokeColor(_INK)
    canvas.setLineWidth(0.6)
    canvas.line(_SIDE_MARGIN, _HEIGHT - 74, _WIDTH - _SIDE_MARGIN, _HEIGHT - 74)
    lines, font_size = _fitted(instructions.drawn_rules(*puzzles), _WIDTH - 2 * _SIDE_MARGIN, _FOOT_ROOM)
    _print(canvas, lines, font_size, _SIDE_MARGIN, _BOTTOM - 24)


def _caption(canvas: Canvas, title: str, left: float, baseline: float, width: float, font_size: float) -> None:
    font_size = max(_RULES_SIZE, min(font_size, width / stringWidth(title, _BOLD, 1)))
    canvas.setFillColor(_INK)
    canvas.setFont(_BOLD, font_size)
    canvas.drawString(left, baseline, _shortened(title, font_size, width + 1))


def _grid(canvas: Canvas, record: Record, left: float, top: float, cell: float, is_answer: bool) -> None:
    canvas.saveState()
    canvas.translate(left, _HEIGHT - top)
    canvas.scale(cell, cell)
    solution = record.solution if is_answer else None
    for shape in shapes(record.puzzle, solution, record.entries, candidates=record.candidates, answer_role="ink"):
        _paint(canvas, shape)
    canvas.restoreState()


def _printable(text: str) -> str:
    """The standard fonts are Western: other letters lose their accents, or become question marks."""
    letters = [c if c.encode(_CODEC, "ignore") else unicodedata.normalize("NFKD", c)[0] for c in text]
    return "".join(letters).encode(_CODEC, "replace").decode(_CODEC)


def _shortened(text: str, font_size: float, room: float) -> str:
    if stringWidth(text, _BOLD, font_size) <= room:
        return text
    text = text[: int(room)]
    while stringWidth(f"{text}…", _BOLD, font_size) > room:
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
