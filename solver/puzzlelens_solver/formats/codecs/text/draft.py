"""The parts of one typed puzzle, gathered as they come. Its first fault is kept, and spoils no other puzzle."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import prose, setter
from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.codecs.text import headings
from puzzlelens_solver.formats.codecs.text.clue_lines import ClueLine
from puzzlelens_solver.formats.codecs.text.clues import ClueList
from puzzlelens_solver.formats.codecs.text.grids import Grid
from puzzlelens_solver.formats.codecs.text.headings import Header, Section
from puzzlelens_solver.formats.codecs.text.marks import LabelledCages, Marked
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions, values
from puzzlelens_solver.formats.support.cursor import Line, LineError
from puzzlelens_solver.model import MIN_SIZE, Box, Cage, Cell, Clue, Digits, Notes, Puzzle

_LEAST_AGREEMENT = 0.8  # of the givens, with a full grid that is their solution; a transcription may have slips


@dataclass
class Draft:
    line: Line
    above: Sequence[Line] = ()
    header: Header = field(default_factory=Header)
    inherited: Draft | None = None  # an earlier puzzle, whose heading may be that of this one too
    below: list[Line] = field(default_factory=list)
    base: Record | None = None  # a puzzle that came whole, as JSON, a link, an ID or a line of digits
    is_closed: bool = False  # whether it takes no further clues
    size: int | None = None
    digits: dict[Section, Mapping[Cell, int]] = field(default_factory=dict)
    grids: dict[Section, Grid] = field(default_factory=dict)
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

    @property
    def givens(self) -> Mapping[Cell, int] | None:
        return self.base.puzzle.givens if self.base else self.digits.get("givens")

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
        if not self.size or len(digits) != self.size**2 or len(givens) == len(digits) or self.has("solution"):
            return False
        has_clues = bool(self.cages or self.clue_lines or (self.base and self.base.puzzle.clues))
        agreeing = sum(digits[cell] == digit for cell, digit in givens.items())
        return agreeing >= _LEAST_AGREEMENT * len(givens) and (has_clues or bool(givens))

    def add_grid(self, section: Section, grid: Grid) -> None:
        self.grids[section] = grid
        with self.keeping_faults(grid.line):
            if grid.fault:
                raise grid.fault
            self.size = self.size or grid.size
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

    def record(self) -> Record:
        """Raises a LineError for its first fault."""
        if fault := self.header.fault or self.fault:
            raise fault
        with self.line.blamed():
            is_extended = self.grids or self.clue_lines or (self.header.box and not self.is_closed)
            record = self._extended() if is_extended or not self.base else self.base
            if entries := self.digits.get("entries"):
                played = {cell: digit for cell, digit in entries.items() if cell not in record.puzzle.givens}
                record = replace(record, entries=Digits(played))
            if self.above or self.below or self.inherited:
                record = self._with_words(record)
            return (
                setter.with_solution(record, self.digits["solution"].values()) if "solution" in self.digits else record
            )

    def _extended(self) -> Record:
        listed = ClueList(self.clue_lines)
        record = self.base or Record(Puzzle("calcudoku", MIN_SIZE))
        placed = list(self._clues(listed))
        reach = max((max(cell.row, cell.column) + 1 for _, clue in placed for cell in clue.cells), default=0)
        size = self.size or self.header.size or max(reach, MIN_SIZE)
        _check_places(placed, size)
        clues = values.few([*record.puzzle.clues, *(clue for _, clue in placed)], "The list of clues")
        if (
            not self.size
            and not self.header.size
            and not any(line.is_cage or line.type == "killer" for line in self.clue_lines)
        ):
            raise InvalidPuzzleError(
                "These clues have no grid; put them under one, or under a line such as Sudoku 9x9."
            )
        givens, notes = dict(self.givens or {}), [*record.notes, *listed.notes]
        if self._is_killer(listed):
            givens |= _listed_givens(self.clue_lines, clues)
            clues = [clue for clue in clues if not _listed_givens(self.clue_lines, [clue])]
            puzzle = Puzzle.of(size, clues, givens, self._box(size, notes))
        else:
            single = [Cage((cell,), "=", digit) for cell, digit in givens.items()] if self._has_only_digits else []
            cages = Puzzle("calcudoku", size, self.header.box, {} if single else givens)
            puzzle = cages.with_clues([*clues, *single])
        return self._with_candidates(replace(record, puzzle=puzzle, notes=tuple(notes)))

    @property
    def _has_only_digits(self) -> bool:
        """Under a Calcudoku's header, the digits of its first grid are cages of one cell."""
        return next(iter(self.grids), None) == "givens" and not self.cages and not self.clue_lines

    def _is_killer(self, listed: ClueList) -> bool:
        """Whether any cages are a Killer Sudoku's."""
        if self.base:
            return self.base.puzzle.kind != "calcudoku"
        are_sums = listed.are_sums and all(op in "+=?" for _, _, op, _ in (self.cages.marked if self.cages else ()))
        inherits = bool(self.inherited and self.inherited.header.kind == "killer" and not self.header.kind)
        is_only_hard = self.header.kind == "killer" and not are_sums  # the word is also a grade
        return (self.is_sudoku and not is_only_hard) or (inherits and are_sums)

    def _clues(self, listed: ClueList) -> Iterator[tuple[Line, Clue]]:
        marked: list[Marked] = []
        if self.cages:
            marked += self.cages.marked
        if grid := self.grids.get("regions"):
            labels = {cell: label.lower() for cell, label in grid.cells.items()}
            yield from ((grid.line, constraint("region", cells)) for cells in regions.by_label(labels))
        for line in values.few(self.clue_lines, "The list of clues"):
            with line.line.blamed():
                if line.fault:
                    raise line.fault
                if line.is_cage:
                    marked.append((line.line, listed.cells(line), *listed.mark(line)))
                else:
                    yield from ((line.line, clue) for clue in listed.clues(line, self.header.kind == "arrow"))
        is_killer = self._is_killer(listed)
        for where, cells, op, target in marked:
            with where.blamed():
                if is_killer and op not in "+=?":
                    raise values.unknown_rules([f"{op} cages together with boxes"])
                yield where, constraint("killer", cells, target) if is_killer else Cage(cells, op, target)
        if self.cages:
            self.cages.check_all_marked()

    def _box(self, size: int, notes: list[str]) -> Box | None:
        stated = self.header.box or (self.base.puzzle.box if self.base and self.is_closed else None)
        shown = self.grids["givens"].unusual_box if "givens" in self.grids else None
        earlier = self.inherited.header.box if self.inherited else None
        if stated or not (box := shown or (earlier if earlier and earlier[0] * earlier[1] == size else None)):
            return stated
        source = "the frame" if shown else "a header above"
        notes.append(f"The boxes were taken as {box[0]} rows by {box[1]} columns, from {source}.")
        return box

    def _with_candidates(self, record: Record) -> Record:
        noted: dict[Cell, list[int]] = {}
        for section, grid in self.grids.items():
            is_all = section in ("candidates", "corner notes")
            if is_all or grid.content == "candidates":
                texts = {cell: text for cell, text in grid.cells.items() if is_all or len(text) > 1}
                noted |= {
                    cell: [int(d) for d in text if d in "123456789"]
                    for cell, text in texts.items()
                    if text.strip(sdm.BLANKS)
                }
        if not noted:
            return record
        corner = self.grids.get("corner notes")
        corner_notes = tuple(cell for cell, text in corner.cells.items() if text.strip(sdm.BLANKS)) if corner else ()
        is_position = "givens" in self.grids and self.grids["givens"].content == "candidates"
        candidates = Notes({cell: digits for cell, digits in noted.items() if cell not in record.puzzle.givens})
        notes = (*record.notes, *[sdm.SINGLES_NOTE] * is_position)
        return replace(record, candidates=candidates, corner_notes=corner_notes, notes=notes)

    def _with_words(self, record: Record) -> Record:
        """With its title and its rules. Words under it that may be a further rule are `unread`."""
        rules = [headings.rule_in(line) for line in (*self.above, *self.below) if headings.is_rule(line)]
        names = [text for text in rules if text and prose.is_only_names(text)]
        for text in (*names, "\n".join(text for text in rules if text not in names).strip()):
            record = setter.with_prose(record, text)
        for line in self.above:
            if not headings.is_rule(line):
                record = setter.with_title(record, line.text.lstrip("#/ "), adds_rules=not line.is_comment)
        for line in self.inherited.above if self.inherited and not self.is_closed else ():
            record = setter.with_title(record, line.text, adds_rules=False) if names_rules(line) else record
        unread = [setter.quote(line.text) for line in self.below if headings.may_be_rule(line)]
        title = record.title or headings.title_in(self.above, record.puzzle.title)
        return replace(setter.with_unread(record, *unread), title=title)


def names_rules(line: Line) -> bool:
    """Whether a line above one puzzle may head those after it too, as `Sudoku X` may."""
    stated = prose.read_title(line.plain)
    return not line.is_comment and bool((stated.types | stated.likely) - {"cage", "arrow"} or stated.unknown)


def _listed_givens(lines: Sequence[ClueLine], clues: Sequence[Clue]) -> dict[Cell, int]:
    """In a Sudoku, lines such as `r1c1 = 5` are givens, unless there are larger cages too."""
    if not lines or any(line.type == "killer" or (line.is_cage and len(line.places) > 1) for line in lines):
        return {}
    return {
        clue.cells[0]: getattr(clue, "total", 0) for clue in clues if clue.type == "killer" and len(clue.cells) == 1
    }


def _check_places(placed: Sequence[tuple[Line, Clue]], size: int) -> None:
    """As the puzzle itself does, but with the line."""
    caged: set[Cell] = set()
    for line, clue in placed:
        for cell in clue.cells:
            if max(cell.row, cell.column) >= size:
                raise line.error(f"{cell} is outside a {size}×{size} grid.")
            if clue.type == "cage" and cell in caged:
                raise line.error(f"{cell} is in two cages.")
        caged.update(clue.cells if clue.type == "cage" else ())
