"""Reads a SudokuPad puzzle. What a drawing means is a guess until the rules confirm it."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import instructions, setter
from puzzlelens_solver.formats.codecs.fpuzzles.clues import FLAG_KEYS, drawn_cage, written_rules
from puzzlelens_solver.formats.codecs.scl.drawings import clues_drawn
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import pad_notes, regions, values
from puzzlelens_solver.formats.support.values import as_list, as_number, as_object, as_objects, within_limit
from puzzlelens_solver.model import MAX_SIZE, Cell, Clue, Json, all_cells


def read(data: Json) -> Record:
    size = values.as_size(len(as_list(data.get("cells"), "The grid")))
    rows = values.as_rows(data["cells"], size, "The grid")
    cells = {cell: as_object(rows[cell.row][cell.column] or {}, f"The cell {cell}") for cell in all_cells(size)}
    givens = {cell: as_number(it["value"], f"The value at {cell}") for cell, it in cells.items() if it.get("value")}
    cages = as_objects(data.get("cages"), "'cages'")
    notes = pad_notes.notes_in(cages, data, data.get("metadata"))
    groups = [_cells(region) for region in within_limit(as_list(data.get("regions"), "'regions'"), "'regions'")]

    cages = [cage for cage in cages if not pad_notes.is_note(cage) and (cage.get("unique") or not cage.get("hidden"))]
    # A hidden cage only makes the app check digits, which the regions and the drawn clues account for.
    shown = [cage for cage in cages if not cage.get("hidden")]
    is_calcudoku = not any(groups) and all(cage.get("unique") is False and cage.get("value") for cage in shown)
    caged = [drawn_cage(cage, _cells(cage["cells"])) if is_calcudoku else _cage(cage) for cage in shown]
    drawn, is_left_over = clues_drawn(data, size, setter.outside_type(notes["rules"], notes["title"]))
    guessed = [*filter(None, caged), *drawn]
    record = Record(regions.puzzle_with(size, filter(None, groups), [*guessed, *_flags(data)], givens))
    record = pad_notes.with_notes(pad_notes.with_pencil_marks(record, cells, "centremarks", "pencilmarks"), notes)
    types = {clue.type for clue in guessed}
    is_sure = all(setter.mentions(type, notes["rules"], notes["title"]) for type in types) or instructions.are_for(
        record.puzzle, notes["rules"]
    )
    if is_left_over or None in caged or len(caged) < len(cages) or not is_sure:
        return setter.with_unread(record, "drawings")
    return record


def _cells(value: object) -> tuple[Cell, ...]:
    """Pairs of a row and a column, from 0."""
    pairs = [
        [as_number(n, "A coordinate") for n in as_list(pair, "A cell")]
        for pair in within_limit(as_list(value, "Cells"), "Cells")
    ]
    if any(len(pair) != 2 or max(pair) >= MAX_SIZE for pair in pairs):
        raise InvalidPuzzleError("A cell should be a row and a column of the grid.")
    return tuple(Cell.at(row, column) for row, column in pairs)


def _cage(cage: Json) -> Clue | None:
    cells, total = _cells(cage["cells"]), str(cage.get("value") or "").strip()
    if cage.get("style") == "extraregion":
        return constraint("extra-region", cells)
    if cage.get("unique") is False or (total and not (total.isascii() and total.isdigit() and total.strip("0"))):
        return None
    return constraint("killer", cells, as_number(total, "A total") if total else None)


def _flags(data: Json) -> Iterator[Clue]:
    """They are those of f-puzzles, with `anti` before each name of its list `negative`."""
    metadata = data.get("metadata")
    names = {str(name).lower() for name in as_list(data.get("global"), "'global'")}
    names |= {name for name in FLAG_KEYS if isinstance(metadata, dict) and metadata.get(name) is True}
    if others := sorted(name for name in names - FLAG_KEYS if not name.startswith("anti")):
        raise values.unknown_rules(others)
    return written_rules(names & FLAG_KEYS, {name.removeprefix("anti") for name in names - FLAG_KEYS})
