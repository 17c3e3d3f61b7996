"""Reads the lists of clues in an f-puzzles file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import dropwhile

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.codecs.fpuzzles.keys import DIAGONALS, FLAGS, XV_TOTALS
from puzzlelens_solver.formats.support import regions, signs, values
from puzzlelens_solver.formats.support.values import Json, as_cell, as_cells, as_list, as_objects, few
from puzzlelens_solver.model import Arrow, Cage, Cell, Clue, all_cells


def keyed_clues(data: Json, size: int) -> Iterator[Clue]:
    for key, read in _READERS.items():
        for item in as_objects(data.get(key), f"'{key}'"):
            yield from read(item)
    yield from (line for key, line in zip(DIAGONALS, regions.diagonals(size), strict=True) if data.get(key))
    yield from _fortress(data, "maximum", size)
    yield from _fortress(data, "minimum", size)
    flags = {key for key in FLAG_KEYS if data.get(key)}
    yield from written_rules(flags, {str(name).lower() for name in as_list(data.get("negative") or None, "'negative'")})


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
    return [as_cells(path, "A line") for path in few(as_list(item.get("lines"), "A clue's 'lines'"), "'lines'")]


def _arrows(item: Json) -> Iterable[Clue]:
    circle, paths = _cells(item), _paths(item)
    where = f"The circle at {circle[0]}" if circle else "An arrow"
    if not paths:
        raise InvalidPuzzleError(f"{where} has no line.")
    if any(not path or path[0] not in circle for path in paths):
        raise InvalidPuzzleError(f"{where} has a line that does not start in it.")
    return [Arrow(circle, tuple(dropwhile(circle.__contains__, path))) for path in paths]


def _killer(item: Json) -> Iterator[Clue]:
    if cells := _cells(item):
        yield constraint("killer", cells, values.as_number(item["value"], "A total") if has_total(item) else None)


def _dot(type: str, relation: str, usual: int, item: Json) -> Iterator[Clue]:
    if str(value := item.get("value") or usual).strip() != str(usual):
        raise values.unknown_rules([f"dot with the {relation} {value}"])
    yield constraint(type, _cells(item))


def _xv(item: Json) -> Iterator[Clue]:
    letter = str(item.get("value") or "").strip().upper()
    if letter not in XV_TOTALS:
        raise values.unknown_rules([f"xv marked {letter}" if letter else "xv with no letter"])
    yield constraint("xv", _cells(item), XV_TOTALS[letter])


def _fortress(data: Json, key: str, size: int) -> Iterator[Clue]:
    """A maximum is greater than each neighbour that is not one too."""
    marked = {as_cell(item.get("cell")) for item in as_objects(data.get(key), f"'{key}'")}
    for cell in marked:
        for other in all_cells(size):
            if cell.borders(other) and other not in marked:
                yield constraint("less-than", (other, cell) if key == "maximum" else (cell, other))


def written_rules(flags: set[str], negative: set[str]) -> Iterator[Clue]:
    negative = negative - {"foglight"}
    for rule, (its_flags, its_negative) in FLAGS.items():
        if its_flags <= flags and its_negative <= negative:
            flags, negative = flags - its_flags, negative - its_negative
            yield constraint(rule)
    if negative:
        raise values.unknown_rules(f"negative {name}" for name in sorted(negative))


_READERS: dict[str, Callable[[Json], Iterable[Clue]]] = {
    "arrow": _arrows,
    "killercage": _killer,
    "extraregion": lambda item: [constraint("extra-region", _cells(item))],
    "thermometer": lambda item: [constraint("thermo", path) for path in _paths(item) if len(path) > 1],
    "difference": partial(_dot, "white-dot", "difference", 1),
    "ratio": partial(_dot, "black-dot", "ratio", 2),
    "xv": _xv,
    "even": lambda item: [constraint("even", [as_cell(item.get("cell"))])],
    "odd": lambda item: [constraint("odd", [as_cell(item.get("cell"))])],
}
FLAG_KEYS = {key for flags, _ in FLAGS.values() for key in flags}
KEYS = {*_READERS, *DIAGONALS, *FLAG_KEYS, "maximum", "minimum", "negative"}
