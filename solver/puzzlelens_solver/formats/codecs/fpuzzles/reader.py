"""Reads f-puzzles JSON. A key for a rule that we do not know is refused; a drawing is left `unread`."""

from __future__ import annotations

from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.codecs.fpuzzles import clues
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import pad_notes, regions, values
from puzzlelens_solver.formats.support.values import as_number, as_object, as_objects
from puzzlelens_solver.grid import Group
from puzzlelens_solver.model import Cell, Clue, Digits, Json, all_cells

_DRAWINGS = {
    "cage": "drawn cages",
    "line": "drawn lines",
    "text": "text in or around the grid",
    "circle": "drawn circles",
    "rectangle": "drawn rectangles",
}
_NO_RULES = {"size", "grid", "solution", "id", "source", "date", "author", "title", "ruleset", "metadata"}
_PLAYER_SETTINGS = {"highlightconflicts", "disabledlogic", "truecandidatesoptions", "successmessage"}
_FOG = {"fogofwar", "foglight", "foglink", "triggereffect"}  # It hides clues from the player, and changes no rule.
_WHITE = {"#ffffff", "#fff", "none"}


def read(data: Json) -> Record:
    size = values.as_size(data.get("size"))
    rows = values.as_rows(data.get("grid"), size, "The 'grid'")
    cells = {cell: as_object(rows[cell.row][cell.column], f"The cell {cell}") for cell in all_cells(size)}
    drawn = {key: as_objects(data.get(key), f"'{key}'") for key in (*_DRAWINGS, "killercage")}
    notes = pad_notes.notes_in([*drawn["cage"], *drawn["killercage"]], _named_notes(data), data.get("metadata"))
    _check_keys(data, cells)
    for key in ("cage", "killercage"):
        drawn[key] = [item for item in drawn[key] if not pad_notes.is_note(item)]
    drawn["text"] = [item for item in drawn["text"] if not clues.is_display_copy(item, data)]

    groups = _regions(size, cells)
    found = [*clues.read(data | {"killercage": drawn["killercage"]}, size), *_take_drawn(drawn, notes, size)]
    if not found and not regions.puzzle_with(size, groups, (), {}).is_sudoku:
        found += [clues.drawn_cage(cage, values.as_cells(cage["cells"], "A cage")) for cage in drawn.pop("cage")]
    digits = {cell: as_number(it["value"], f"The value at {cell}") for cell, it in cells.items() if it.get("value")}
    givens = {cell: digit for cell, digit in digits.items() if cells[cell].get("given")}
    entries = Digits({cell: digit for cell, digit in digits.items() if cell not in givens})
    record = Record(
        regions.puzzle_with(size, groups, found, givens), entries=entries, unknown=_with_repeats(drawn["killercage"])
    )
    record = pad_notes.with_pencil_marks(record, cells, "centerpencilmarks", "cornerpencilmarks")
    return setter.with_unread(pad_notes.with_notes(record, notes), *_left_over(drawn, cells))


def _named_notes(data: Json) -> Json:
    solution = data.get("solution")
    digits = ",".join(map(str, solution)) if isinstance(solution, list) else solution
    return {"title": data.get("title"), "rules": data.get("ruleset"), "solution": digits}


def _check_keys(data: Json, cells: dict[Cell, Json]) -> None:
    """Rules are flags and lists. A key with text or a number only describes the puzzle."""
    known = {*clues.KEYS, *_DRAWINGS, *_NO_RULES, *_PLAYER_SETTINGS, *_FOG}
    rules = [key for key, value in data.items() if value and key not in known and isinstance(value, bool | list | dict)]
    if any(cell.get("givenpencilmarks") for cell in cells.values()):
        rules.append("givenPencilMarks")
    if rules:
        raise values.unknown_rules(rules)


def _regions(size: int, cells: dict[Cell, Json]) -> list[Group]:
    stated = {cell: data.get("region", clues.usual_region(cell, size)) for cell, data in cells.items()}
    return regions.by_label({c: as_number(at, f"The region of {c}") for c, at in stated.items() if at is not None})


def _take_drawn(drawn: dict[str, list[Json]], notes: dict[str, str], size: int) -> list[Clue]:
    """Takes the drawings that are clues out of their lists. The same signs also decorate other rules."""
    found: list[Clue] = []
    for key in ("text", "circle", "rectangle"):
        signs = [(item, sign) for item in drawn[key] if (sign := clues.drawn_sign(item))]
        is_ours = all(item.get("fromconstraint") == clues.INEQUALITY_TAG for item, _ in signs)
        if signs and (is_ours or setter.mentions("less-than", notes["rules"], notes["title"])):
            found += [sign for _, sign in signs]
            drawn[key] = [item for item in drawn[key] if not clues.drawn_sign(item)]
    if drawn["text"] and (type := setter.outside_type(notes["rules"], notes["title"])):
        numbers = [(item, clues.drawn_number(item, type, size)) for item in drawn["text"]]
        found += [clue for _, clue in numbers if clue]
        drawn["text"] = [item for item, clue in numbers if not clue]
    for item in [item for item in drawn["line"] if item.get("fromconstraint") == clues.DIAGONAL_TAG]:
        found += clues.drawn_diagonals(item)
        drawn["line"].remove(item)
    return found


def _with_repeats(cages: list[Json]) -> tuple[str, ...]:
    repeating = (values.as_cells(cage["cells"], "A cage") for cage in cages if cage.get("unique") is False)
    return tuple(f"the cage at {min(cells)}, in which digits may repeat" for cells in repeating)


def _left_over(drawn: dict[str, list[Json]], cells: dict[Cell, Json]) -> list[str]:
    left = [name for key, name in _DRAWINGS.items() if drawn.get(key)]
    if any(item.get("value") and not clues.has_total(item) for item in drawn["killercage"]):
        left.append("cage marks that are not totals")
    if any(cell.get("carray") or str(cell.get("c") or None).lower() not in _WHITE for cell in cells.values()):
        left.append("cell colours")
    return left
