"""Writes the plain text form."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby, product

from puzzlelens_solver.formats.record import Record, describe
from puzzlelens_solver.model import USUAL_BOX, Cell, Puzzle

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"  # without I, O and X, which pass for 1, 0 and ×
_LABELS = [*_LETTERS, *map("".join, product(_LETTERS, repeat=2))]


def write(record: Record) -> str:
    puzzle = record.puzzle
    lines = [f"# {record.title}"] if record.title else []
    lines.append(_header(puzzle))
    if puzzle.kind == "calcudoku":
        lines += _cages(puzzle)
        lines += ["", "Givens", *_grid(puzzle, puzzle.givens)] if puzzle.givens else []
    else:
        lines += _grid(puzzle, puzzle.givens)
    if puzzle.arrows:
        lines += ["", *(f"{' '.join(arrow.circle)} = {' + '.join(arrow.line)}" for arrow in puzzle.arrows)]
    if record.entries:
        lines += ["", "Entries", *_grid(puzzle, record.entries)]
    return "\n".join(lines)


def _header(puzzle: Puzzle) -> str:
    if puzzle.box and puzzle.box != USUAL_BOX[puzzle.size]:
        return f"{describe(puzzle)}, boxes {puzzle.box[0]}×{puzzle.box[1]}"
    return describe(puzzle)


def _cages(puzzle: Puzzle) -> list[str]:
    """The grid of letters, then a line of marks for each row in which cages start, as the eye meets them in print."""
    labelled = list(zip(_LABELS, puzzle.cages, strict=False))
    grid = _grid(puzzle, {cell: label for label, cage in labelled for cell in cage.cells})
    marks = [
        "   ".join(f"{label} {cage.mark}{'?' if cage.op == '?' else ''}" for label, cage in row)
        for _, row in groupby(labelled, key=lambda pair: pair[1].cells[0].row)
    ]
    return [*grid, "", *marks] if marks else grid


def _grid(puzzle: Puzzle, contents: Mapping[Cell, object]) -> list[str]:
    box_height, box_width = puzzle.box or (puzzle.size, puzzle.size)
    width = max((len(str(content)) for content in contents.values()), default=1)
    lines = []
    for row in range(puzzle.size):
        if row and row % box_height == 0:
            lines.append("")
        cells = [str(contents.get(Cell.at(row, column), ".")).ljust(width) for column in range(puzzle.size)]
        boxes = [" ".join(cells[left : left + box_width]) for left in range(0, puzzle.size, box_width)]
        lines.append("   ".join(boxes).rstrip())
    return lines
