"""A grid of cage labels, and the marks that it has been given so far."""

from __future__ import annotations

import re
from collections.abc import Mapping

from puzzlelens_solver.formats.codecs.text.grids import TypedGrid
from puzzlelens_solver.formats.codecs.text.marks import has_sign, in_line
from puzzlelens_solver.formats.codecs.text.rows import CAGE_CELL
from puzzlelens_solver.formats.support.cursor import Line
from puzzlelens_solver.formats.support.values import as_mark, quoted
from puzzlelens_solver.model import Cell, Op

Marked = tuple[Line, tuple[Cell, ...], Op, int]

_LETTERS = 26


class LabelledCages:
    """The cages of a grid of labels, which wait for their marks."""

    def __init__(self, grid: TypedGrid) -> None:
        self.grid = grid
        self.marked: list[Marked] = []
        self.unmarked: dict[str, list[Cell]] = {}
        texts = grid.cells
        are_numbered = all(text.isdigit() or text == "." for text in texts.values()) and _has_repeats(texts)
        # A large grid may go on from z to A.
        self._is_cased = len({text for text in texts.values() if len(text) == 1 and text.isalpha()}) > _LETTERS
        in_grid = []
        for cell, text in texts.items():
            line, match = grid.rows[cell.row].line, CAGE_CELL.fullmatch(text)
            if match is None:
                raise line.error(f"{quoted(text)} is not a cage's letter.")
            if match["label"] or (are_numbered and text != "."):
                self.unmarked.setdefault(self._key(match["label"] or text), []).append(cell)
                in_grid += [(line, match["label"], match["mark"])] if match["mark"] else []
            elif text not in ".0":
                with line.blamed():
                    self.marked.append((line, (cell,), *as_mark(text)))
        self._labels = set(self.unmarked)
        for line, label, mark in in_grid:
            self._mark(line, label, mark)

    def claims(self, line: Line) -> bool:
        """Whether the line is marks, or meant as them. Once every cage has its mark, `No 12` is the next title."""
        if marks := in_line(line):
            return has_sign(line) or any(self._key(label) in self._labels for label, _ in marks)
        start = re.match(r"([a-zA-Z]{1,2}|[0-9]{1,2}(?=[:)]))\W+[0-9]", line.plain)
        return bool(start and self._key(start[1]) in self.unmarked)

    def add(self, line: Line) -> None:
        marks = in_line(line)
        if not marks:
            raise line.error(f"{quoted(line.text)} is not a list of marks such as A 12+.")
        for label, mark in marks:
            if mark.startswith(":") and re.search(rf"\b{label}{mark}", line.plain):
                raise line.error(f"{quoted(label + mark)} may or may not be a division; put a space after the label.")
            self._mark(line, label, mark)

    def check_all_marked(self) -> None:
        for label, cells in self.unmarked.items():
            raise self.grid.rows[cells[0].row].line.error(f"The cage {label} at {cells[0]} has no mark.")

    def _mark(self, line: Line, label: str, text: str) -> None:
        key = self._key(label)
        if key not in self.unmarked:
            raise line.error(f"The cage {key} {'has two marks' if key in self._labels else 'is not in the grid'}.")
        with line.blamed():
            self.marked.append((line, tuple(self.unmarked.pop(key)), *as_mark(text)))

    def _key(self, label: str) -> str:
        return str(int(label[:9])) if label.isdigit() else label if self._is_cased else label.upper()


def _has_repeats(texts: Mapping[Cell, str]) -> bool:
    """Whether a number stands twice in a row, as a given could not."""
    numbers = [(cell.row, text) for cell, text in texts.items() if text not in ".0"]
    return len(set(numbers)) < len(numbers)
