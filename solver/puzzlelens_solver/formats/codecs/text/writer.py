"""Writes the plain text form."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from itertools import groupby, product

from puzzlelens_solver.formats.record import Record, one_line
from puzzlelens_solver.formats.support.limits import MAX_LINE_CHARACTERS
from puzzlelens_solver.model import USUAL_BOX, Cell, Constraint, Puzzle

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZ"  # without I, O and X, which look like 1, 0 and ×
_LABELS = [*_LETTERS, *map("".join, product(_LETTERS, repeat=2))]


def write(record: Record) -> str:
    puzzle = record.puzzle
    lines = [f"# {record.title}"] if record.title else []
    lines.append(_header(puzzle))
    if puzzle.cages:
        lines += _cages(puzzle)
        lines += ["", "Givens", *_grid(puzzle, _symbols(puzzle, puzzle.givens))] if puzzle.givens else []
    else:
        lines += _grid(puzzle, _symbols(puzzle, puzzle.givens))
    if puzzle.regions:
        labels = {cell: label for label, cells in zip(_LABELS, puzzle.regions, strict=False) for cell in cells}
        lines += ["", "Regions", *_grid(puzzle, labels)]
    listed = [
        *(f"{' '.join(arrow.circle)} = {' + '.join(arrow.line)}" for arrow in puzzle.arrows),
        *(_constraint(clue) for clue in puzzle.constraints if clue.cells and clue.type != "region"),
        *_rules(record),
    ]
    lines += ["", *listed] if listed else []
    between = "/" if len(puzzle.grid.symbol(puzzle.size)) > 1 else ""
    noted = {cell: between.join(map(puzzle.grid.symbol, digits)) for cell, digits in record.candidates.items()}
    played: dict[str, Mapping[Cell, str]] = {
        "Entries": _symbols(puzzle, record.entries),
        "Candidates": {cell: digits for cell, digits in noted.items() if cell not in record.corner_notes},
        "Corner notes": {cell: noted[cell] for cell in record.corner_notes},
    }
    for heading, contents in played.items():
        lines += ["", heading, *_grid(puzzle, contents)] if contents else []
    return "\n".join(lines)


def _symbols(puzzle: Puzzle, digits: Mapping[Cell, int]) -> dict[Cell, str]:
    return {cell: puzzle.grid.symbol(digit) for cell, digit in digits.items()}


def _constraint(clue: Constraint) -> str:
    """An outside clue goes by the two ends of its line."""
    cells = dict.fromkeys((clue.cells[0], clue.cells[-1])) if clue.geometry == "outside" else clue.cells
    return f"{clue.type}{'' if clue.total is None else f' {clue.total}'}: {' '.join(cells)}"


def _rules(record: Record) -> list[str]:
    """The written rules by name, and then the setter's words."""
    names = ", ".join(clue.type for clue in record.puzzle.constraints if not clue.cells)
    paragraphs = (textwrap.wrap(one_line(line), MAX_LINE_CHARACTERS // 2) for line in record.rule_text.splitlines())
    return [f"Rules: {line}" for line in filter(None, (names, *(line for lines in paragraphs for line in lines)))]


def _header(puzzle: Puzzle) -> str:
    grid = puzzle.grid
    options = {
        f"boxes {'×'.join(map(str, grid.box or ()))}": grid.box and grid.box != USUAL_BOX[grid.size],
        "no boxes": not (puzzle.is_sudoku or puzzle.cages),
        f"symbols {grid.symbols}": grid.symbols,
        f"grids {' '.join(grid.origins)}": grid.is_overlapping and not grid.is_samurai,
    }
    return ", ".join([puzzle.sized_title, *(option for option, is_needed in options.items() if is_needed)])


def _cages(puzzle: Puzzle) -> list[str]:
    """The grid of letters, then a line of marks for each row in which cages start, as the eye meets them in print."""
    labelled = list(zip(_LABELS, puzzle.cages, strict=False))
    grid = _grid(puzzle, {cell: label for label, cage in labelled for cell in cage.cells})
    marks = [
        "   ".join(f"{label} {cage.mark}{'?' if cage.op == '?' else ''}" for label, cage in row)
        for _, row in groupby(labelled, key=lambda pair: pair[1].cells[0].row)
    ]
    return [*grid, "", *marks] if marks else grid


def _grid(puzzle: Puzzle, contents: Mapping[Cell, str]) -> list[str]:
    grid = puzzle.grid
    box_height, box_width = grid.box or (grid.size, grid.size)
    width = max(map(len, contents.values()), default=1)
    lines = []
    for row in range(grid.height):
        if row and row % box_height == 0:
            lines.append("")
        places = (grid.at(row, column) for column in range(grid.width))
        cells = [(contents.get(cell, ".") if cell else "").ljust(width) for cell in places]
        boxes = [" ".join(cells[left : left + box_width]) for left in range(0, grid.width, box_width)]
        lines.append("   ".join(boxes).rstrip())
    return lines
