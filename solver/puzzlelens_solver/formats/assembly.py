"""Goes through a text and decides which puzzle each line belongs to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile

from puzzlelens_solver.formats import encoded
from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.codecs.text import clue_lines, grids, headings, large, marks
from puzzlelens_solver.formats.codecs.text.clues import ClueList
from puzzlelens_solver.formats.codecs.text.draft import TextDraft
from puzzlelens_solver.formats.codecs.text.grids import Content, TypedGrid
from puzzlelens_solver.formats.codecs.text.headings import Section
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions
from puzzlelens_solver.formats.support.cursor import Cursor, Line, LineError, ProseError
from puzzlelens_solver.formats.support.limits import MAX_LINE_CHARACTERS, MAX_PLAIN_SIZE, MAX_TITLE_LINES
from puzzlelens_solver.formats.support.values import quoted
from puzzlelens_solver.model import MAX_SIZE

_CONTENTS: dict[Section | None, Content] = {
    "candidates": "candidates",
    "corner notes": "candidates",
    "regions": "labels",
}
_CODE = re.compile(r"(?=\S*[0-9]\S*[0-9]\S*[0-9])[^\s/\\]{30,}")  # too long for a word or a name


def drafts(cursor: Cursor) -> Iterator[TextDraft | None]:
    """Each puzzle once it is complete, and None for each JSON value that holds none."""
    assembly = _Assembly(cursor)
    while line := cursor.peek():
        yield from assembly.take(line)
    yield from assembly.end()


class _Assembly:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._draft: TextDraft | None = None  # the puzzle that is still open
        self._end = 0  # the number of its last line
        self._words: list[Line] = []  # the lines since then, which are its rules or the next puzzle's title
        self._heading: TextDraft | None = None  # the last puzzle whose title may head several
        self._columns: list[str] = []  # the names of the columns, if the file is a table

    def take(self, line: Line) -> Iterator[TextDraft | None]:
        """Takes at least this line, and gives the puzzles that it ends."""
        if sdm.is_bare(line.raw):
            yield from self._add_sudoku_line(line)
        elif not line.raw.startswith("{") and (line.is_comment or headings.section_named(line)):
            self._hold(line)
        elif (whole := encoded.take(self._cursor, line)) is not None:
            yield from self._add_whole(line, whole, is_closed=True)
        elif len(line.text) > MAX_LINE_CHARACTERS and not sdm.starts(line.text):
            too_long = f"The line is too long; the limit is {MAX_LINE_CHARACTERS:,} characters."
            yield from self._refuse(line, ProseError(line.number, too_long))
        elif sdm.has_puzzle(line.raw) and not headings.is_marked_rule(line):
            yield from self._add_sudoku_line(line)
        elif self._add_marks(line, are_awaited=True):
            pass
        elif headings.has_options(line):
            self._hold(line)
        elif typed := self._take_large_grid(line):
            yield from self._add_grid(typed)
        elif found := grids.may_start(line) and self._take_grids():
            for grid in found:
                yield from self._add_grid(grid)
        elif line.is_spacer:
            # Only the last few can be the empty top rows of a grid.
            spacers = list(takewhile(lambda ahead: ahead.is_spacer, self._cursor.ahead()))
            self._cursor.pass_line(spacers[max(0, len(spacers) - MAX_PLAIN_SIZE)])
        elif headings.is_report(line):
            self._cursor.pass_line(line)
        elif columns := headings.columns_in(line):
            self._columns = columns
            self._cursor.pass_line(line)
        elif not headings.is_marked_rule(line) and sdm.looks_like(line.plain, line.fields):
            yield from self._add_sudoku_line(line)
        elif self._add_marks(line, are_awaited=False):
            pass
        elif listed := clue_lines.take(self._cursor, clue_lines.type_named(self._words[-1]) if self._words else ""):
            yield from self._add_clues(listed)
        elif grids.is_stray_row(line):
            yield from self._refuse(line, line.error("This row is not part of a grid."))
        elif _CODE.fullmatch(line.text):
            unknown = f"{quoted(line.text)} looks like a puzzle, but is in no format that puzzlelens knows."
            yield from self._refuse(line, ProseError(line.number, unknown))
        else:
            self._hold(line)

    def end(self) -> Iterator[TextDraft]:
        header = headings.header_in(self._words)
        if header.line and (header.size or header.fault):
            yield from self._begin(header.line)
            self._fail(header.line.error(f"No puzzle follows {quoted(header.line.text)}."))
        if self._draft:
            self._draft.below += self._words
            yield self._draft

    def _hold(self, line: Line) -> None:
        if len(self._words) == MAX_TITLE_LINES:
            raise ProseError(line.number, f"No puzzle has started yet; the limit is {MAX_TITLE_LINES} lines of title.")
        self._words.append(line)
        self._cursor.pass_line(line)

    def _begin(self, line: Line, *, is_titled: bool = True) -> Iterator[TextDraft]:
        """Ends the open puzzle, and starts one at this line."""
        own, fault = self._rules_below(line)
        if self._draft:
            self._draft.below += own
            self._draft.fault = self._draft.fault or fault
            yield self._draft
        above = self._words[len(own) :]
        header = headings.header_in(above)
        inherited = None if header.size else self._heading
        self._draft = TextDraft(line, above if is_titled else (), header, inherited, fault=fault)
        if header.box or not header.has_boxes or any(map(headings.names_rules, above)):
            self._heading = TextDraft(line, above, header)
        elif header.size:
            self._heading = None
        self._words, self._end = [], max(line.number, self._cursor.line_number)

    def _rules_below(self, start: Line) -> tuple[list[Line], LineError | None]:
        """The rules that belong to the open puzzle and not to the one at `start`; or else why that is not clear."""
        rules = list(takewhile(headings.is_rule, self._words)) if self._draft else []
        if not rules or not self._draft:
            return [], None
        following = self._words[len(rules)] if len(self._words) > len(rules) else start
        before, after = rules[0].number - self._end, following.number - rules[-1].number
        if before != after:
            return rules if before < after else [], None
        if following is start and any(map(headings.is_rule, self._draft.above)):
            return [], None
        if following is not start or headings.is_marked_rule(rules[0]):
            return rules, None
        either = "may be a rule of the puzzle above or of the one below; put a blank line on its other side."
        return [], rules[0].error(f"{quoted(rules[0].text)} {either}")

    def _open(self, heading: bool = False) -> TextDraft | None:
        """The open puzzle, unless a title has come since. With `heading`, the last line is ignored."""
        words = self._words[:-1] if heading else self._words
        is_continued = all(line.is_comment or headings.is_rule(line) for line in words)
        return self._draft if is_continued else None

    def _continue(self, draft: TextDraft, heading: bool = False) -> None:
        draft.below += self._words[:-1] if heading else self._words
        self._words, self._end = [], self._cursor.line_number

    def _fail(self, fault: LineError) -> None:
        assert self._draft
        self._draft.fault = self._draft.fault or fault

    def _refuse(self, line: Line, fault: LineError) -> Iterator[TextDraft]:
        self._cursor.pass_line(line)
        yield from self._begin(line)
        self._fail(fault)

    @property
    def _section(self) -> Section | None:
        return headings.section_named(self._words[-1]) if self._words else None

    def _add_whole(
        self, line: Line, found: Iterator[encoded.FoundPuzzle], is_closed: bool
    ) -> Iterator[TextDraft | None]:
        """A title that stands above several puzzles is none of theirs."""
        first = list(islice(found, 2))
        for part in (first, found):
            for number, item in part:
                if item is None:
                    yield None
                    continue
                yield from self._begin(Line("", number, line.start), is_titled=len(first) == 1)
                assert self._draft
                if isinstance(item, LineError):
                    self._fail(item)
                else:
                    self._draft.read = partial(_with_title_column, item, line, self._columns)
                    self._draft.is_closed = is_closed
        self._end = self._cursor.line_number

    def _add_sudoku_line(self, line: Line) -> Iterator[TextDraft | None]:
        """It is read at once only if it may be the open puzzle's solution or entries."""
        if sdm.has_puzzle(line.raw) and not (self._section or headings.may_name_entries(line)):
            self._cursor.pass_line(line)
            yield from self._add_whole(line, iter([(line.number, partial(_read_line, line))]), is_closed=False)
            return
        wrapped = _wrapped(self._cursor) if len(line.plain) not in sdm.LENGTHS else []
        self._cursor.pass_line(wrapped[-1] if wrapped else line)
        try:
            with line.blamed():
                record = sdm.read("".join(part.plain for part in wrapped)) if wrapped else _read_line(line)
        except LineError as fault:
            yield from self._begin(line)
            self._fail(fault)
            return
        heading = self._section
        section = heading or (headings.section_named(Line(record.title, 0, 0)) if record.title else None)
        draft, digits = self._open(heading is not None), record.puzzle.givens
        is_entries = section == "entries" and draft and draft.size == record.puzzle.size and not draft.has(section)
        if draft and (
            is_entries or ((section == "solution" or not (section or record.title)) and draft.is_answered_by(digits))
        ):
            draft.digits[section or "solution"] = digits
            self._continue(draft, heading is not None)
        else:
            yield from self._add_whole(line, iter([(line.number, lambda: record)]), is_closed=False)

    def _take_large_grid(self, line: Line) -> TypedGrid | None:
        """Its layout is in the header above it, or else is that of the open puzzle."""
        section = self._section
        content: Content = "labels" if section == "cages" else _CONTENTS.get(section, "digits")
        width = len(large.cells_in(line, content))
        if not width or line.is_spacer:
            return None
        header, draft = headings.header_in(self._words), self._open(heading=section is not None)
        if header.fault:
            return large.refuse(self._cursor, header.fault, content) if width > MAX_PLAIN_SIZE else None
        content = "labels" if header.kind == "calcudoku" and not section else content
        layout = draft.layout if draft else header.layout
        if layout and (large.fits_top_row(width, layout) or (header.size and width >= MAX_PLAIN_SIZE)):
            return large.take(self._cursor, layout, content, is_first=not (draft and section and draft.has("givens")))
        return large.take_square(self._cursor, line) if not header.size and section in (None, "givens") else None

    def _take_grids(self) -> list[TypedGrid]:
        section = self._section
        draft = self._open(heading=True) if section else None
        if draft and section and not draft.has(section):
            return grids.take(self._cursor, draft.size, _CONTENTS.get(section))
        header = headings.header_in(self._words)
        return grids.take(self._cursor, header.size, "labels" if header.kind == "calcudoku" else _CONTENTS.get(section))

    def _add_grid(self, grid: TypedGrid) -> Iterator[TextDraft]:
        heading = self._section
        draft = self._open(heading is not None)
        if draft and (section := self._part_of(draft, grid, heading)):
            self._continue(draft, heading is not None)
        else:
            yield from self._begin(grid.line)
            draft = self._draft
            assert draft
            is_regions = heading == "regions" or (
                draft.is_sudoku and draft.header.kind != "killer" and _are_regions(grid)
            )
            section = "regions" if is_regions else "cages" if grid.content == "labels" else "givens"
        draft.add_grid(section, grid)
        self._end = grid.rows[-1].line.number if grid.rows else self._cursor.line_number

    def _part_of(self, draft: TextDraft, grid: TypedGrid, heading: Section | None) -> Section | None:
        """What the grid is to the open puzzle, unless it starts the next."""
        if heading == "solution" and re.search("[0-9]", self._words[-1].text):
            return heading if not grid.fault and draft.givens and draft.is_answered_by(grid.digits) else None
        if heading:
            is_new = draft.is_closed and heading in ("givens", "regions", "cages")
            is_next_title = self._words[-1].plain.lower().strip("[]: ") == "puzzle"
            return None if draft.has(heading) or is_new or is_next_title else heading
        if grid.fault or draft.is_closed or grid.size != (draft.size or draft.header.size or grid.size):
            return None
        if grid.content == "labels":
            if draft.is_sudoku and _are_regions(grid) and not draft.has("regions"):
                return "regions"
            return "cages" if draft.header.kind == "killer" and not draft.has("cages") else None
        if draft.is_answered_by(grid.digits):
            return "solution"
        return "givens" if draft.is_sudoku and not draft.has("givens") and not draft.fault else None

    def _add_marks(self, line: Line, are_awaited: bool) -> bool:
        """While a grid has unmarked cages, a line is tried as marks first; otherwise it is tried last."""
        has_heading = bool(self._words) and (self._section is not None or bool(clue_lines.type_named(self._words[-1])))
        draft = self._open(has_heading) if self._draft and self._draft.has("cages") and not line.is_spacer else None
        if draft is None or are_awaited != bool(draft.cages and draft.cages.unmarked and not draft.fault):
            return False
        found = marks.in_line(line)
        if not (
            draft.cages.claims(line) if draft.cages else found and (marks.has_sign(line) or found[0][0].lower() != "no")
        ):
            return False
        if draft.cages and not draft.fault:
            with draft.keeping_faults(line):
                draft.cages.add(line)
        self._cursor.pass_line(line)
        self._continue(draft, has_heading)
        return True

    def _add_clues(self, listed: Sequence[clue_lines.ClueLine]) -> Iterator[TextDraft]:
        last = self._words[-1] if self._words else None
        has_heading = bool(last and (self._section or clue_lines.type_named(last) or re.fullmatch(r"\D*:", last.text)))
        draft = self._open(has_heading)
        if draft and _takes(draft, listed):
            self._continue(draft, has_heading)
        else:
            yield from self._begin(listed[0].line)
        assert self._draft
        self._draft.clue_lines += listed


def _read_line(line: Line) -> Record:
    return sdm.read(line.plain, line.fields)


def _with_title_column(read: encoded.RecordReader, line: Line, columns: Sequence[str]) -> Record:
    record = read()
    if not columns or len(columns) != len(line.fields):
        return record
    row = dict(zip(columns, line.fields, strict=True))
    return replace(record, title=row.get("title") or row.get("name") or record.title)


def _wrapped(cursor: Cursor) -> list[Line]:
    """The lines at the cursor, if they are one line of 81 cells that was broken."""
    lines = list(takewhile(lambda line: re.fullmatch("[0-9.]{9,}", line.plain), islice(cursor.ahead(), 3)))
    return next((lines[:count] for count in (2, 3) if sum(len(line.plain) for line in lines[:count]) == 81), [])


def _are_regions(grid: TypedGrid) -> bool:
    sizes = set(map(len, regions.by_label(grid.cells))) if grid.content == "labels" else set()
    return sizes == {grid.size}


def _takes(draft: TextDraft, listed: Sequence[clue_lines.ClueLine]) -> bool:
    """Whether the clues are the open puzzle's. A list of cages can also be a puzzle by itself."""
    places = {place for line in listed if line.is_cage for place in line.places}
    if draft.is_closed or not places:
        return not draft.is_closed
    if draft.has("cages"):
        return bool(draft.cages and not draft.cages.marked and not draft.cages.unmarked)
    if any(line.is_cage and not places.isdisjoint(line.places) for line in draft.clue_lines[-(MAX_SIZE**2) :]):
        return False
    return not draft.has("givens") or draft.header.kind == "calcudoku" or ClueList(listed).are_sums
