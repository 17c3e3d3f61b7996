"""From the gathered parts of a typed puzzle to its record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import prose, setter
from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.codecs.text import headings
from puzzlelens_solver.formats.codecs.text.clues import ClueList
from puzzlelens_solver.formats.codecs.text.draft import TextDraft
from puzzlelens_solver.formats.codecs.text.grids import TypedGrid
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import regions, values
from puzzlelens_solver.formats.support.cursor import Line
from puzzlelens_solver.model import MIN_SIZE, USUAL_BOX, Box, Cage, Cell, Clue, Constraint, Digits, Grid, Notes, Puzzle

Placed = tuple[Line, Clue]


def record_of(draft: TextDraft) -> Record:
    """Raises a LineError for the draft's first fault."""
    base = draft.base
    if fault := draft.header.fault or draft.fault:
        raise fault
    with draft.line.blamed():
        changes_boxes = (draft.header.box or not draft.header.has_boxes) and not draft.is_closed
        adds_nothing = not (draft.grids or draft.clue_lines or changes_boxes)
        record = base if base and adds_nothing else _with_candidates(_with_clues(draft), draft)
        if entries := draft.digits.get("entries"):
            played = {cell: digit for cell, digit in entries.items() if cell not in record.puzzle.givens}
            record = replace(record, entries=Digits(played))
        if draft.above or draft.below or draft.inherited:
            record = _with_words(record, draft)
        solution = draft.digits.get("solution")
        return setter.with_solution(record, solution.values()) if solution else record


def _with_clues(draft: TextDraft) -> Record:
    listed = ClueList(values.within_limit(draft.clue_lines, "The list of clues"))
    is_sudoku = _is_sudoku(draft, listed)
    placed = list(_clues(draft, listed, is_sudoku))
    size = draft.size or draft.header.size or _size_of(placed)
    layout = draft.layout or Grid(size)
    _check_places(placed, layout)
    clues = [*(draft.base.puzzle.clues if draft.base else ()), *(clue for _, clue in placed)]
    puzzle, notes = _sudoku(draft, layout, clues) if is_sudoku else (_calcudoku(draft, layout, clues), [])
    record = replace(draft.base, puzzle=puzzle) if draft.base else Record(puzzle)
    return replace(record, notes=(*record.notes, *listed.notes, *notes))


def _is_sudoku(draft: TextDraft, listed: ClueList) -> bool:
    """`Killer` in a title is also a grade, so it counts only above cages that are all sums."""
    if draft.base:
        return not draft.base.puzzle.cages
    are_sums = listed.are_sums and all(op in "+=?" for _, _, op, _ in (draft.cages.marked if draft.cages else ()))
    if draft.header.kind == "killer":
        return are_sums
    inherits = draft.inherited is not None and draft.inherited.header.kind == "killer" and not draft.header.kind
    return draft.is_sudoku or (inherits and are_sums)


def _clues(draft: TextDraft, listed: ClueList, is_sudoku: bool) -> Iterator[Placed]:
    marked = list(draft.cages.marked) if draft.cages else []
    if grid := draft.grids.get("regions"):
        labels = {cell: label.lower() for cell, label in grid.cells.items()}
        yield from ((grid.line, constraint("region", cells)) for cells in regions.by_label(labels))
    for typed in listed.lines:
        with typed.line.blamed():
            if typed.fault:
                raise typed.fault
            if typed.is_cage:
                marked.append((typed.line, listed.cells(typed), *listed.mark(typed)))
            else:
                yield from ((typed.line, clue) for clue in listed.clues(typed, draft.header.kind == "arrow"))
    for line, cells, op, target in marked:
        with line.blamed():
            if is_sudoku and op not in "+=?":
                raise values.unknown_rules([f"{op} cages together with boxes"])
            yield line, constraint("killer", cells, target) if is_sudoku else Cage(cells, op, target)
    if draft.cages:
        draft.cages.check_all_marked()


def _size_of(placed: Sequence[Placed]) -> int:
    """Cages cover their grid, so they show its size. Other clues do not."""
    if not any(clue.type in ("cage", "killer") for _, clue in placed):
        raise InvalidPuzzleError("These clues have no grid; put them under one, or under a line such as Sudoku 9x9.")
    return max(MIN_SIZE, *(max(cell.row, cell.column) + 1 for _, clue in placed for cell in clue.cells))


def _check_places(placed: Sequence[Placed], layout: Grid) -> None:
    """As the puzzle itself does, but with the line."""
    caged: set[Cell] = set()
    for line, clue in placed:
        for cell in clue.cells:
            if cell not in layout:
                where = "the puzzle's grids" if layout.is_overlapping else f"a {layout.size}×{layout.size} grid"
                raise line.error(f"{cell} is outside {where}.")
            if clue.type == "cage" and cell in caged:
                raise line.error(f"{cell} is in two cages.")
        if clue.geometry == "outside" and (misfit := clue.misfit(layout)):
            raise line.error(f"The {clue.noun} at {clue.cells[0]} {misfit}.")
        caged.update(clue.cells if clue.type == "cage" else ())


def _calcudoku(draft: TextDraft, layout: Grid, clues: list[Clue]) -> Puzzle:
    """A grid of only digits, under a Calcudoku's header, has cages of one cell."""
    givens = draft.givens or {}
    if next(iter(draft.grids), None) == "givens" and not clues:
        givens, clues = {}, [Cage((cell,), "=", digit) for cell, digit in givens.items()]
    return Puzzle(replace(layout, box=draft.header.box), givens).with_clues(clues)


def _sudoku(draft: TextDraft, layout: Grid, clues: list[Clue]) -> tuple[Puzzle, list[str]]:
    """The puzzle, and notes on it. Lines such as `r1c1 = 5` are givens, unless there are larger cages too."""
    givens = dict(draft.givens or {})
    cages = [clue for clue in clues if isinstance(clue, Constraint) and clue.type == "killer"]
    is_listed = any(line.is_cage for line in draft.clue_lines) and not any(
        line.type for line in draft.clue_lines if line.number
    )
    if is_listed and all(len(cage.cells) == 1 and cage.total and cage.cells[0] not in givens for cage in cages):
        givens |= {cage.cells[0]: cage.total or 0 for cage in cages}
        clues = [clue for clue in clues if clue not in cages]
    grid, notes = _grid(draft, layout, has_regions=any(clue.type == "region" for clue in clues))
    return Puzzle(grid, givens, tuple(clues)), notes


def _grid(draft: TextDraft, layout: Grid, has_regions: bool) -> tuple[Grid, list[str]]:
    """The layout with its boxes, and a note if the puzzle itself does not state them."""
    if draft.base and draft.is_closed:
        return draft.base.puzzle.grid, []
    if has_regions or not draft.header.has_boxes:
        return replace(layout, box=None), []
    names_sudoku = any("doku" in line.plain.lower() for line in draft.above)
    if draft.inherited and not draft.inherited.header.has_boxes and not (names_sudoku or draft.header.box):
        return replace(layout, box=None), ["It was taken to have no boxes, from a header above."]
    size, (box, source) = layout.size, _box(draft, layout.size)
    if size not in USUAL_BOX and not box:
        raise InvalidPuzzleError(
            f"A {size}×{size} Sudoku cannot be cut into boxes; if it has none, head it Latin square {size}x{size}."
        )
    notes = [f"The boxes were taken as {box[0]} rows by {box[1]} columns, from {source}."] if box and source else []
    return Grid.sudoku(size, box or layout.box, layout.origins, layout.symbols), notes


def _box(draft: TextDraft, size: int) -> tuple[Box | None, str]:
    """The shape of the boxes, and where it was taken from unless the puzzle states it."""
    if draft.header.box:
        return draft.header.box, ""
    if "givens" in draft.grids and not draft.layout and (shown := draft.grids["givens"].unusual_box):
        return shown, "the frame"
    earlier = draft.inherited.header.box if draft.inherited else None
    return (earlier, "a header above") if earlier and earlier[0] * earlier[1] == size else (None, "")


def _with_candidates(record: Record, draft: TextDraft) -> Record:
    """From grids of candidates alone, and from positions, in which a cell with one digit is filled."""
    positions = [grid for part, grid in draft.grids.items() if part in ("givens", "entries")]
    in_positions = {cell: digits for grid in positions for cell, digits in _noted(grid).items() if len(digits) > 1}
    corner = _noted(draft.grids.get("corner notes"))
    noted = {**in_positions, **_noted(draft.grids.get("candidates")), **corner}
    if not noted:
        return record
    candidates = Notes({cell: digits for cell, digits in noted.items() if cell not in record.puzzle.givens})
    is_assumed = "givens" in draft.grids and draft.grids["givens"].content == "candidates"
    notes = (*record.notes, sdm.SINGLES_NOTE) if is_assumed else record.notes
    return replace(record, candidates=candidates, corner_notes=tuple(corner), notes=notes)


def _noted(grid: TypedGrid | None) -> Notes:
    return grid.candidates if grid and grid.content == "candidates" else Notes()


def _with_words(record: Record, draft: TextDraft) -> Record:
    """With its title and its rules. Words under it that may be a further rule are `unread`."""
    rules = [headings.rule_in(line) for line in (*draft.above, *draft.below) if headings.is_rule(line)]
    names = [text for text in rules if prose.is_only_names(text)]
    for text in (*names, "\n".join(text for text in rules if text not in names).strip()):
        record = setter.with_prose(record, text)
    for line in draft.above:
        if not headings.is_rule(line):
            title = headings.without_options(line.text.lstrip("#/ "))
            record = setter.with_title(record, title, adds_rules=not line.is_comment)
    if draft.inherited and not draft.is_closed:
        for line in filter(headings.names_rules, draft.inherited.above):
            record = setter.with_title(record, headings.without_options(line.text), adds_rules=False)
    unread = [setter.quote(line.text) for line in draft.below if headings.may_be_rule(line)]
    title = record.title or headings.title_in(draft.above, record.puzzle.title)
    return replace(setter.with_unread(record, *unread), title=title)
