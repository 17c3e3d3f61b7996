"""Writes the plain text form."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from itertools import groupby, product

from puzzlelens_solver.formats.record import Record, describe, one_line
from puzzlelens_solver.formats.support.limits import MAX_LINE_CHARACTERS
from puzzlelens_solver.model import USUAL_BOX, Cell, Constraint, Puzzle

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"  # without I, O and X, which pass for 1, 0 and ×
_LABELS = [*_LETTERS, *map("".join, product(_LETTERS, repeat=2))]


def write(record: Record) -> str:
    puzzle = record.puzzle
    lines = [f"# {record.title}"] if record.title else []
    lines.append(_header(puzzle))
    if puzzle.cages:
        lines += _cages(puzzle)
        lines += ["", "Givens", *_grid(puzzle, puzzle.givens)] if puzzle.givens else []
    else:
        lines += _grid(puzzle, puzzle.givens)
    if puzzle.regions:
        labels = {cell: label for label, cells in zip(_LABELS, puzzle.regions, strict=False) for cell in cells}
        lines += ["", "Regions", *_grid(puzzle, labels)]
    listed = [
        *(f"{' '.join(arrow.circle)} = {' + '.join(arrow.line)}" for arrow in puzzle.arrows),
        *(_constraint(clue) for clue in puzzle.constraints if clue.cells and clue.type != "region"),
        *_rules(record),
    ]
    lines += ["", *listed] if listed else []
    noted = {cell: "".join(map(str, digits)) for cell, digits in record.candidates.items()}
    played: dict[str, Mapping[Cell, object]] = {
        "Entries": record.entries,
        "Candidates": {cell: digits for cell, digits in noted.items() if cell not in record.corner_notes},
        "Corner notes": {cell: noted[cell] for cell in record.corner_notes},
    }
    for heading, contents in played.items():
        lines += ["", heading, *_grid(puzzle, contents)] if contents else []
    return "\n".join(lines)


def _constraint(clue: Constraint) -> str:
    return f"{clue.type}{'' if clue.total is None else f' {clue.total}'}: {' '.join(clue.cells)}"


def _rules(record: Record) -> list[str]:
    """The written rules by name, and then the setter's words."""
    names = ", ".join(clue.type for clue in record.puzzle.constraints if not clue.cells)
    paragraphs = (textwrap.wrap(one_line(line), MAX_LINE_CHARACTERS // 2) for line in record.rule_text.splitlines())
    return [f"Rules: {line}" for line in filter(None, (names, *(line for lines in paragraphs for line in lines)))]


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
