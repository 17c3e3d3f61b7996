"""How f-puzzles holds each type of clue, for reading and for writing. A new type is one row of `_KEYS` or `_FLAGS`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import dropwhile, groupby
from typing import NamedTuple

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.clues.outside import OutsideClue
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.support import regions, signs, values
from puzzlelens_solver.formats.support.values import as_cell, as_cells, as_list, as_objects, quoted, within_limit
from puzzlelens_solver.model import Arrow, Cage, Cell, Clue, Constraint, Grid, Json, Puzzle, all_cells

# f-puzzles has no key for these, so they go as drawings, tagged in the way that its user scripts tag theirs.
INEQUALITY_TAG, DIAGONAL_TAG = "Inequality", "Diagonal"

_DIAGONALS = ("diagonal-", "diagonal+")  # falling to the right, and rising
_XV_TOTALS = {"V": 5, "X": 10}
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


class _Key(NamedTuple):
    """The key of a list, and how an item of it is read and written. A drawing has no `read`.

    SudokuPad shows nothing for a key that comes from a user script, so its number also goes as text, with a `tag`.
    """

    name: str
    read: Callable[[Json, int], Iterable[Clue]] | None
    write: Callable[[Constraint, Grid], Json]
    tag: str = ""


def read(data: Json, size: int) -> Iterator[Clue]:
    for item in as_objects(data.get("arrow"), "'arrow'"):
        yield from _arrows(item)
    for key in _KEYS.values():
        if key.read:
            yield from (
                clue for item in as_objects(data.get(key.name), f"'{key.name}'") for clue in key.read(item, size)
            )
    yield from (line for key, line in zip(_DIAGONALS, regions.diagonals(size), strict=True) if data.get(key))
    yield from _fortress(data, "maximum", size)
    yield from _fortress(data, "minimum", size)
    flags = {key for key in FLAG_KEYS if data.get(key)}
    yield from written_rules(flags, {str(name).lower() for name in as_list(data.get("negative") or None, "'negative'")})


def write(puzzle: Puzzle) -> Iterator[tuple[str, object]]:
    """Each key with an item for its list, or with True if it is a flag."""
    for circle, arrows in groupby(puzzle.arrows, key=lambda arrow: arrow.circle):
        yield "arrow", {"cells": _names(circle), "lines": [_names((arrow.start, *arrow.line)) for arrow in arrows]}
    for cage in puzzle.cages:
        yield "cage", {"cells": _names(cage.cells), "value": cage.printed_mark, "style": "box", "unique": False}
    long_diagonals = dict(zip(regions.diagonals(puzzle.size), _DIAGONALS, strict=True))
    for clue in puzzle.constraints:
        if clue in long_diagonals:
            yield long_diagonals[clue], True
        elif clue.type in _FLAGS:
            flags, negative = _FLAGS[clue.type]
            yield from ((flag, True) for flag in flags)
            yield from (("negative", name) for name in negative)
        elif key := _KEYS.get(clue.type):
            item = key.write(clue, puzzle.grid)
            yield key.name, item
            if key.tag:
                yield "text", {"cells": [item["cell"]], "value": item["value"]} | _text_look(key.tag)


def usual_region(cell: Cell, size: int) -> int:
    height = max(side for side in range(1, math.isqrt(size) + 1) if size % side == 0)
    return cell.row // height * height + cell.column // (size // height)


def is_display_copy(item: Json, data: Json) -> bool:
    """Whether a piece of text only shows a clue that the file has under its own key."""
    keys = (key.name for key in _KEYS.values() if key.tag and key.tag == item.get("fromconstraint"))
    return any([clue.get("cell")] == item.get("cells") for key in keys for clue in as_objects(data.get(key), key))


def drawn_number(item: Json, type: str, size: int) -> Clue | None:
    """The outside clue that a piece of text shows, if it is a number at the end of a row or a column."""
    places = item.get("cells")
    try:
        is_alone = isinstance(places, list) and len(places) == 1
        return _read_outside(type, item | {"cell": places[0]}, size)[0] if places and is_alone else None
    except InvalidPuzzleError:
        return None


def drawn_cage(item: Json, cells: tuple[Cell, ...]) -> Cage:
    if cells and not isinstance(item.get("value"), str | int):
        raise InvalidPuzzleError(f"The cage at {min(cells)} has no mark.")
    if item.get("unique"):
        raise values.unknown_rules(["cage without repeats"])
    return Cage(cells, *values.as_mark(str(item.get("value"))))


def drawn_sign(item: Json) -> Clue | None:
    """The inequality that a piece of text shows, if it is a sign between two neighbours."""
    try:
        cells = _cells(item)
    except InvalidPuzzleError:  # Text may stand outside the grid.
        return None
    return signs.inequality(cells, item.get("value"), item.get("angle"))


def drawn_diagonals(item: Json) -> Iterator[Clue]:
    return (constraint("diagonal", path) for path in _paths(item))


def has_total(item: Json) -> bool:
    """Whether a killer cage's value is a number. Others, such as `<10`, are explained in the rules."""
    text = str(item.get("value")).strip()
    return text.isascii() and text.isdigit() and bool(text.strip("0"))


def _cells(item: Json) -> tuple[Cell, ...]:
    return as_cells(item.get("cells"), "A clue's 'cells'")


def _paths(item: Json) -> list[tuple[Cell, ...]]:
    return [
        as_cells(path, "A line") for path in within_limit(as_list(item.get("lines"), "A clue's 'lines'"), "'lines'")
    ]


def _arrows(item: Json) -> Iterable[Clue]:
    circle, paths = _cells(item), _paths(item)
    where = f"The circle at {circle[0]}" if circle else "An arrow"
    if not paths:
        raise InvalidPuzzleError(f"{where} has no line.")
    if any(not path or path[0] not in circle for path in paths):
        raise InvalidPuzzleError(f"{where} has a line that does not start in it.")
    return [Arrow(circle, tuple(dropwhile(circle.__contains__, path))) for path in paths]


def _read_killer(item: Json, size: int) -> Iterator[Clue]:
    if (cells := _cells(item)) and item.get("unique") is not False:
        yield constraint("killer", cells, values.as_number(item["value"], "A total") if has_total(item) else None)


def _read_dot(type: str, relation: str, usual: int, item: Json, size: int) -> Iterator[Clue]:
    if str(value := item.get("value") or usual).strip() != str(usual):
        raise values.unknown_rules([f"dot with the {relation} {value}"])
    yield constraint(type, _cells(item))


def _read_xv(item: Json, size: int) -> Iterator[Clue]:
    letter = str(item.get("value") or "").strip().upper()
    if letter not in _XV_TOTALS:
        raise values.unknown_rules([f"xv marked {letter}" if letter else "xv with no letter"])
    yield constraint("xv", _cells(item), _XV_TOTALS[letter])


def _fortress(data: Json, key: str, size: int) -> Iterator[Clue]:
    """A maximum is greater than each neighbour that is not one too."""
    marked = {as_cell(item.get("cell")) for item in as_objects(data.get(key), f"'{key}'")}
    for cell in marked:
        for other in all_cells(size):
            if cell.borders(other) and other not in marked:
                yield constraint("less-than", (other, cell) if key == "maximum" else (cell, other))


def written_rules(flags: set[str], negative: set[str]) -> Iterator[Clue]:
    negative = negative - {"foglight"}
    for rule, (its_flags, its_negative) in _FLAGS.items():
        if its_flags <= flags and its_negative <= negative:
            flags, negative = flags - its_flags, negative - its_negative
            yield constraint(rule)
    if negative:
        raise values.unknown_rules(f"negative {name}" for name in sorted(negative))


def _read_cell(type: str, item: Json, size: int) -> list[Clue]:
    return [constraint(type, [as_cell(item.get("cell"))])]


def _read_outside(type: str, item: Json, size: int) -> list[Clue]:
    """It stands in row or column 0, or just past the last."""
    name = item.get("cell")
    place = re.fullmatch("R([0-9]{1,2})C([0-9]{1,2})", str(name).upper())
    step = _DIRECTIONS.get(str(item.get("direction")).upper())
    cells = regions.line_from(size, int(place[1]) - 1, int(place[2]) - 1, step) if place else ()
    if not cells:
        raise InvalidPuzzleError(f"The outside clue at {quoted(name)} does not point into the grid from its edge.")
    return [constraint(type, cells, values.as_number(item.get("value"), f"The outside clue at {quoted(name)}"))]


def _names(cells: Iterable[Cell]) -> list[str]:
    return [cell.upper() for cell in cells]


def _text_look(tag: str) -> Json:
    return {"fontC": "#000000", "size": 0.6, "fromConstraint": tag}


def _write_cell(clue: Constraint, grid: Grid) -> Json:
    return {"cell": clue.cells[0].upper()}


def _write_cells(clue: Constraint, grid: Grid) -> Json:
    return {"cells": _names(clue.cells)} | ({} if clue.total is None else {"value": clue.sign or str(clue.total)})


def _write_line(clue: Constraint, grid: Grid) -> Json:
    return {"lines": [_names(clue.cells)]}


def _write_short_diagonal(clue: Constraint, grid: Grid) -> Json:
    return _write_line(clue, grid) | {"outlineC": "#34BBE6", "width": 0.08, "fromConstraint": DIAGONAL_TAG}


def _write_sign(clue: Constraint, grid: Grid) -> Json:
    first, second = sorted(clue.cells)
    sign = {"value": "<" if clue.cells[0] == first else ">", "angle": 0 if first.row == second.row else 90}
    return {"cells": _names((first, second))} | sign | _text_look(INEQUALITY_TAG)


def _write_outside(clue: Constraint, grid: Grid) -> Json:
    assert isinstance(clue, OutsideClue)
    step, first = clue.direction(grid), clue.cells[0]
    item: Json = {"cell": f"R{first.row + 1 - step[0]}C{first.column + 1 - step[1]}", "value": str(clue.total)}
    directions = {each: name for name, each in _DIRECTIONS.items()}
    return item | {"cells": _names(clue.cells), "direction": directions[step]} if step in directions else item


_KEYS = {
    "killer": _Key("killercage", _read_killer, _write_cells),
    "extra-region": _Key("extraregion", lambda item, _: [constraint("extra-region", _cells(item))], _write_cells),
    "diagonal": _Key("line", None, _write_short_diagonal),
    "thermo": _Key(
        "thermometer", lambda item, _: [constraint("thermo", path) for path in _paths(item) if path[1:]], _write_line
    ),
    "less-than": _Key("text", None, _write_sign),
    "white-dot": _Key("difference", partial(_read_dot, "white-dot", "difference", 1), _write_cells),
    "black-dot": _Key("ratio", partial(_read_dot, "black-dot", "ratio", 2), _write_cells),
    "xv": _Key("xv", _read_xv, _write_cells),
    "even": _Key("even", partial(_read_cell, "even"), _write_cell),
    "odd": _Key("odd", partial(_read_cell, "odd"), _write_cell),
    "skyscraper": _Key("skyscraper", partial(_read_outside, "skyscraper"), _write_outside, tag="Skyscraper"),
    "sandwich": _Key("sandwichsum", partial(_read_outside, "sandwich"), _write_outside),
    "x-sum": _Key("xsum", partial(_read_outside, "x-sum"), _write_outside, tag="X Sum"),
    "little-killer": _Key("littlekillersum", partial(_read_outside, "little-killer"), _write_outside),
}
# Each written rule, with the flags that state it and what it adds to the list `negative`.
_FLAGS: dict[str, tuple[set[str], set[str]]] = {
    "all-dots-given": ({"nonconsecutive"}, {"ratio"}),
    "non-consecutive": ({"nonconsecutive"}, set()),
    "all-xv-given": (set(), {"xv"}),
    "anti-knight": ({"antiknight"}, set()),
    "anti-king": ({"antiking"}, set()),
}
FLAG_KEYS = {key for flags, _ in _FLAGS.values() for key in flags}
KEYS = {"arrow", *(key.name for key in _KEYS.values()), *_DIAGONALS, *FLAG_KEYS, "maximum", "minimum", "negative"}
TYPES = {"cage", "arrow", "region", *_KEYS, *_FLAGS}
