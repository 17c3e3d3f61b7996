"""Puzzles as SVG: plain shapes and text, with no ids, styles or scripts, so that any number can share a page."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from puzzlelens_solver.drawing.layout import bounds, own_rules, shapes
from puzzlelens_solver.formats.record import Record, one_line
from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.shapes import COLOURS, Label, Patch, Ring, Shape, Stroke

_CELL = 60  # pixels
_MARGIN = 0.05  # cells; room for the outer half of the frame
_SHEET_MARGIN, _TITLE_SIZE = 0.5, 0.32  # cells
_SHEET_COLUMNS = 2
_RULES_SIZE, _RULES_LEADING, _LETTERS_PER_CELL = 0.22, 0.3, 8.5


def draw(
    puzzle: Puzzle,
    solution: Solution | None = None,
    entries: Mapping[Cell, int] | None = None,
    highlight: Iterable[Cell] = (),
    candidates: Mapping[Cell, Iterable[int]] | None = None,
) -> str:
    """One grid, edge to edge."""
    body = [_element(shape) for shape in shapes(puzzle, solution, entries, highlight, candidates)]
    left, top, width, height = bounds(puzzle)
    if any(puzzle.margins):  # Outside clues must be legible on a dark page too.
        place = f'x="{_px(left)}" y="{_px(top)}" width="{_px(width)}" height="{_px(height)}"'
        body.insert(0, f'<rect {place} fill="{COLOURS["paper"]}"/>')
    return _document(puzzle.sized_title, body, left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN)


def sheet(records: Sequence[Record]) -> str:
    """The puzzles, unsolved, in rows on one white sheet, each under its title and over its own rules."""
    areas = [bounds(record.puzzle) for record in records]
    widest, tallest = max((area.width for area in areas), default=0), max((area.height for area in areas), default=0)
    headroom = 2 * _TITLE_SIZE if any(record.title for record in records) else 0
    rules = [textwrap.wrap(one_line(own_rules(record)), int(widest * _LETTERS_PER_CELL)) for record in records]
    footroom = _RULES_LEADING * max(map(len, rules), default=0)
    across, down = widest + 2 * _SHEET_MARGIN, tallest + 2 * _SHEET_MARGIN + headroom + footroom
    width, height = across * min(len(records), _SHEET_COLUMNS), down * math.ceil(len(records) / _SHEET_COLUMNS)
    body = [f'<rect width="{_px(width)}" height="{_px(height)}" fill="{COLOURS["paper"]}"/>']
    for index, (record, area) in enumerate(zip(records, areas, strict=True)):
        row, column = divmod(index, _SHEET_COLUMNS)
        x, y = column * across + _SHEET_MARGIN - area.left, row * down + _SHEET_MARGIN + headroom - area.top
        title = Label(
            (area.left, area.top - _TITLE_SIZE), record.title, _TITLE_SIZE, "ink", is_centred=False, is_bold=True
        )
        drawn = [
            *([title] if record.title else []),
            *shapes(record.puzzle, entries=record.entries, candidates=record.candidates),
        ]
        for number, line in enumerate(rules[index], 1):
            baseline = area.top + area.height + _RULES_SIZE / 2 + number * _RULES_LEADING
            drawn.append(Label((area.left, baseline), line, _RULES_SIZE, "ink", is_centred=False))
        body += [f'<g transform="translate({_px(x)} {_px(y)})">', *map(_element, drawn), "</g>"]
    name = records[0].puzzle.sized_title if len(records) == 1 else f"{len(records)} puzzles"
    return _document(name, body, 0, 0, width, height) + "\n"


def _document(name: str, body: list[str], left: float, top: float, width: float, height: float) -> str:
    across, down = _px(width), _px(height)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_px(left)} {_px(top)} {across} {down}" width="{across}" '
        f'height="{down}" role="img" aria-label="{name}" font-family="Helvetica, Arial, sans-serif" '
        'stroke-linecap="square">'
    )
    return "\n".join([opening, *body, "</svg>"])


def _element(shape: Shape) -> str:
    colour = COLOURS[shape.role]
    match shape:
        case Stroke(points, width, _, is_round, dash):
            path = "L".join(f"{_px(x)} {_px(y)}" for x, y in points)
            ends = ' stroke-linecap="round" stroke-linejoin="round"' if is_round else ""
            ends = f' stroke-linecap="butt" stroke-dasharray="{_px(dash)}"' if dash else ends
            return f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="{_px(width)}"{ends}/>'
        case Patch((x, y), side, _):
            return f'<rect x="{_px(x)}" y="{_px(y)}" width="{_px(side)}" height="{_px(side)}" fill="{colour}"/>'
        case Ring((x0, y0), (x1, y1), radius, width, _, fill):
            return (
                f'<rect x="{_px(min(x0, x1) - radius)}" y="{_px(y0 - radius)}" '
                f'width="{_px(abs(x1 - x0) + 2 * radius)}" height="{_px(y1 - y0 + 2 * radius)}" rx="{_px(radius)}" '
                f'fill="{COLOURS[fill] if fill else "none"}" stroke="{colour}" stroke-width="{_px(width)}"/>'
            )
        case Label((x, y), text, size, _, is_centred, is_bold):
            style = ' text-anchor="middle"' * is_centred + ' font-weight="bold"' * is_bold
            place = f'x="{_px(x)}" y="{_px(y)}"'
            return f'<text {place} font-size="{_px(size)}" fill="{colour}"{style}>{escape(text)}</text>'


def _px(cells: float) -> str:
    return f"{cells * _CELL:.1f}".removesuffix(".0")
