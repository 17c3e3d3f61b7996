"""The parts of one typed puzzle, gathered as they come. Its first fault is kept, and spoils no other puzzle."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from puzzlelens_solver.formats.codecs.text.clue_lines import ClueLine
from puzzlelens_solver.formats.codecs.text.grids import TypedGrid
from puzzlelens_solver.formats.codecs.text.headings import Header, Section
from puzzlelens_solver.formats.codecs.text.labelled import LabelledCages
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.cursor import Line, LineError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.model import Cell, Grid

_MIN_AGREEMENT = 0.8  # of the givens, with a full grid that is their solution; a transcription may have typos


@dataclass
class TextDraft:
    line: Line
    above: Sequence[Line] = ()
    header: Header = field(default_factory=Header)
    inherited: TextDraft | None = None  # an earlier puzzle, whose heading may be that of this one too
    below: list[Line] = field(default_factory=list)
    read: Callable[[], Record] | None = None  # of a puzzle that came whole, as JSON, a link, an ID or a line of digits
    is_closed: bool = False  # whether it takes no further clues
    digits: dict[Section, Mapping[Cell, int]] = field(default_factory=dict)
    grids: dict[Section, TypedGrid] = field(default_factory=dict)
    cages: LabelledCages | None = None
    clue_lines: list[ClueLine] = field(default_factory=list)
    fault: LineError | None = None

    @contextmanager
    def keeping_faults(self, line: Line) -> Iterator[None]:
        try:
            with line.blamed():
                yield
        except LineError as fault:
            self.fault = self.fault or fault

    @cached_property
    def base(self) -> Record | None:
        """The puzzle that came whole. It is read when first needed, which may give the draft its fault."""
        with self.keeping_faults(self.line):
            return self.read() if self.read else None
        return None

    @property
    def size(self) -> int | None:
        sizes = (grid.size for grid in self.grids.values() if not grid.fault)
        return self.base.puzzle.size if self.base else next(sizes, None)

    @property
    def givens(self) -> Mapping[Cell, int] | None:
        return self.base.puzzle.givens if self.base else self.digits.get("givens")

    @property
    def layout(self) -> Grid | None:
        """Its cells and symbols, if its grids are those that `large` reads."""
        if self.base:
            grid = self.base.puzzle.grid
            return grid if grid.size > MAX_PLAIN_SIZE or grid.is_overlapping or grid.symbols else None
        layouts = [grid.layout for grid in self.grids.values() if grid.layout]
        return layouts[-1] if layouts else None if self.grids else self.header.layout

    @property
    def is_sudoku(self) -> bool:
        if self.header.kind:
            return self.header.kind != "calcudoku"
        has_sudoku_clues = "regions" in self.grids or any(not line.is_cage for line in self.clue_lines)
        return bool(self.base) or next(iter(self.grids), None) == "givens" or has_sudoku_clues

    def has(self, section: Section) -> bool:
        return section in self.grids or section in self.digits or (section == "givens" and self.base is not None)

    def is_answered_by(self, digits: Mapping[Cell, int]) -> bool:
        """Whether a grid that follows it is its solution, and no puzzle."""
        givens = self.givens or {}
        cells = len(self.layout.cells) if self.layout else (self.size or 0) ** 2
        if not cells or len(digits) != cells or len(givens) == len(digits) or self.has("solution"):
            return False
        has_clues = bool(self.cages or self.clue_lines or (self.base and self.base.puzzle.clues))
        agreeing = sum(digits.get(cell) == digit for cell, digit in givens.items())
        return agreeing >= _MIN_AGREEMENT * len(givens) and (has_clues or bool(givens))

    def add_grid(self, section: Section, grid: TypedGrid) -> None:
        self.grids[section] = grid
        with self.keeping_faults(grid.line):
            if grid.fault:
                raise grid.fault
            if grid.size != self.size:
                raise grid.line.error(
                    f"This grid is {grid.size}×{grid.size}, but its puzzle is {self.size}×{self.size}."
                )
            if section == "cages":
                self.cages = LabelledCages(grid)
            elif section in ("givens", "entries", "solution"):
                if grid.content == "labels":
                    raise grid.line.error(f"The {section} should be digits and blanks.")
                self.digits[section] = grid.digits
