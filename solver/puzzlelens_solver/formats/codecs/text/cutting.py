"""Cuts a run of rows into grids, so that a row too many or too few spoils only the grid that it is in."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from puzzlelens_solver.formats.codecs.text.rows import Row
from puzzlelens_solver.formats.support.cursor import LineError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.model import MIN_SIZE, USUAL_BOX

Chunk = list[Row] | LineError


def unpadded(rows: list[Row], width: int, size: int | None) -> tuple[list[Row], int]:
    """The rows of a table without the empty columns around and between the grid's own, and the grid's size."""
    whole = [row for row in rows if row.width == width]
    used = [column for column in range(width) if any(row.cells[column] for row in whole)]
    while (
        len(used) > MIN_SIZE
        and width > MAX_PLAIN_SIZE
        and _is_label(whole, used[0])
        and width - used[0] > MAX_PLAIN_SIZE
    ):
        used.pop(0)
    if not used:
        return rows, size or width
    highest = max(
        (int(cell) for row in whole for cell in row.cells[used[0] :] if len(cell) == 1 and cell in "123456789"),
        default=0,
    )
    sizes = [n for n in range(min(width, MAX_PLAIN_SIZE), MIN_SIZE - 1, -1) if n >= max(len(used), min(highest, width))]
    sizes.sort(key=lambda n: n not in USUAL_BOX)
    fitting = (n for n in sizes if all(isinstance(piece, list) and len(piece) == n for piece in cut(rows, n)))
    size = size or next(fitting, sizes[0] if sizes else len(used))
    if used[-1] < size <= width:
        kept = list(range(size))
    elif len(used) == size:
        kept = used
    elif width - size <= used[0] and size <= width:
        kept = list(range(width - size, width))
    else:
        kept = list(range(width))
    padding = width - len(kept)
    return [
        replace(
            row,
            cells=tuple(row.cells[column] for column in kept)
            if row.width == width
            else row.cells[: row.width - padding],
        )
        for row in rows
    ], size


def _is_label(rows: list[Row], column: int) -> bool:
    """Whether a column holds each 9×9's ID, or numbers its rows, as no column of a puzzle would."""
    labels = "|".join(row.cells[column] for row in rows[:MAX_PLAIN_SIZE])
    return labels == "1|2|3|4|5|6|7|8|9" or (len(set(labels.split("|"))) == 1 and bool(labels.strip("|0.")))


def cut(rows: list[Row], size: int) -> list[Chunk]:
    """Pieces of `size` rows where that can be done, and otherwise of as near that as the gaps suggest."""
    solid = [row for row in rows if not row.line.is_spacer]
    if len(solid) < len(rows):
        if pieces := _around_spacers(rows, size):
            return pieces
        inner = rows[rows.index(solid[0]) : rows.index(solid[-1]) + 1]
        if len(rows) % size == 0 or (len(solid) % size and len(inner) <= size + 2):
            return _chopped(inner if len(rows) % size else rows, size)
    groups: list[list[Row]] = []
    for block in _blocks(solid, size):
        if groups and abs(len(groups[-1]) + len(block) - size) < abs(len(groups[-1]) - size):
            groups[-1] += block
        else:
            groups.append(block)
    if len(solid) % size == 0 and all(abs(len(group) - size) != 1 for group in groups):
        groups = [solid]
    return [piece for group in groups for piece in _chopped(group, size)]


def _chopped(rows: list[Row], size: int) -> list[Chunk]:
    return [rows] if len(rows) % size else [rows[start : start + size] for start in range(0, len(rows), size)]


def _blocks(rows: list[Row], size: int) -> list[list[Row]]:
    """Split at the widest gaps, and again at narrower ones where a block is still too long for a grid."""
    blocks = [rows]
    gaps = sorted({below.line.number - above.line.number for above, below in pairwise(rows)}, reverse=True)
    for gap in gaps[:-1][:5]:
        blocks = [part for block in blocks for part in (_split(block, gap) if len(block) > size + 1 else [block])]
    return blocks


def _split(rows: list[Row], gap: int) -> list[list[Row]]:
    parts = [[rows[0]]]
    for above, below in pairwise(rows):
        if below.line.number - above.line.number >= gap:
            parts.append([])
        parts[-1].append(below)
    return parts


def _around_spacers(rows: list[Row], size: int) -> list[Chunk]:
    """The grids, if spacers part each from the next. Other spacers are empty rows."""

    def ends_grid(end: int) -> bool:
        if end >= len(rows):
            return end == len(rows)
        return rows[end].line.is_spacer or rows[end].line.number > rows[end - 1].line.number + 1

    pieces: list[Chunk] = []
    start = 0
    while (first := next((at for at in range(start, len(rows)) if not rows[at].line.is_spacer), None)) is not None:
        tops = [top for top in range(max(start, first - size + 1), first + 1) if ends_grid(top + size)]
        if not tops:
            return []
        either = "This empty line may be the grid's first row, or a gap above it; put 0 or . in the empty row."
        pieces.append(rows[tops[0]].line.error(either) if len(tops) > 1 else rows[tops[0] : tops[0] + size])
        start = tops[-1] + size
    return pieces
