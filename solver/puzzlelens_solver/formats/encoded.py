"""Puzzles that programs wrote, each whole in one piece: JSON, XML, links and game IDs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats.codecs import (
    fpuzzles,
    ipuz,
    keen,
    links,
    native,
    opensudoku,
    scl,
    sdm,
    solo,
    sudokuwiki,
    towers,
    unequal,
)
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support import json_values
from puzzlelens_solver.formats.support.cursor import Cursor, Line, LineError
from puzzlelens_solver.formats.support.limits import MAX_LINE_CHARACTERS, check_count
from puzzlelens_solver.formats.support.values import as_object, as_text
from puzzlelens_solver.model import Json

RecordReader = Callable[[], Record]  # Reading is put off, so that a puzzle that is not asked for costs little.
# A line's number, and its puzzle; None for JSON that holds none.
FoundPuzzle = tuple[int, RecordReader | LineError | None]

# A bracket may also open a title, such as `[Puzzle]`. An ipuz file may be wrapped as JSONP.
_JSON = re.compile(r"\s*(ipuz\()?(?=\{|\[\s*[\[{\]\"])")
_AFTER_JSON = re.compile(r"[ \t]*(\);?|,)?")
_ROWS = re.compile(r"\[\s*(?:\[\s*)+(?:[0-9.'N]|nan)")  # as Python prints them, which need not be JSON
_NEXT_VALUE = {"{": re.compile(r"\n(?=[^\s\"}\]])"), "[": re.compile(r"\n(?=[^\s\"{}\[\]0-9])")}
_GRID_KEYS = ("puzzle", "board", "grid", "givens", "sudoku", "quiz", "mission")

_AFTER_LABEL = r"(?:^|(?<=[\s,;:|(<\"]))"
_LINK = re.compile(rf"{_AFTER_LABEL}(?:{links.LOOKS_LIKE.pattern})", re.IGNORECASE)
_IDS: tuple[tuple[re.Pattern[str], re.Pattern[str], Callable[[str], Record]], ...] = (
    # What starts a line has a looser pattern than what follows a label, so that a damaged ID gets its own error.
    (solo.LOOKS_LIKE, re.compile(rf"{_AFTER_LABEL}[0-9]+(?:x[0-9]+|[xk]*j)[a-z]*:\w{{8}}"), solo.read),
    (keen.LOOKS_LIKE, re.compile(rf"{_AFTER_LABEL}[0-9][a-z]*:[_a-y]\w*,[amsd][0-9]"), keen.read),
    *((game.LOOKS_LIKE, re.compile(_AFTER_LABEL + game.LOOKS_LIKE.pattern), game.read) for game in (unequal, towers)),
    (re.compile(r"S9B\w{40}"), re.compile(rf"{_AFTER_LABEL}S9B\w{{40}}"), sudokuwiki.read),
)


def take(cursor: Cursor, line: Line) -> Iterator[FoundPuzzle] | None:
    """The puzzles of the JSON value, XML document, link or ID at the cursor. None if it is none of those."""
    if opening := _JSON.match(cursor.text, line.start):
        return _take_json(cursor, line, opening.end())
    if document := opensudoku.DOCUMENT.match(cursor.text, line.start):
        cursor.move_to(document.end())
        return _games(document[1], line)
    if (code := _code_in(line.text)) is None:
        return None
    cursor.pass_line(line)
    return iter([(line.number, partial(_labelled, line.text, *code))])


def _games(document: str, line: Line) -> Iterator[FoundPuzzle]:
    try:
        games = opensudoku.games_in(document, line.number)
    except LineError as fault:
        return iter([(line.number, fault)])
    return ((number, partial(opensudoku.read, data)) for number, data in games)


def _code_in(text: str) -> tuple[int, Callable[[str], Record]] | None:
    """Where a link or an ID starts, and its reader. After a label, a link to an ordinary page is only a source."""
    start = text[:MAX_LINE_CHARACTERS]
    if ":" not in start and "/" not in start and "#" not in start and not re.search("N4|S9B", start):
        return None
    if link := _LINK.search(start):
        is_source = link.start() > 0 and not links.may_hold_puzzle(text[link.start() :])
        return None if is_source or sdm.starts(text) else (link.start(), links.read)
    for at_start, after_label, read in _IDS if len(text) == len(start) else ():
        if found := at_start.match(text) or after_label.search(text):
            return found.start(), read
    return None


def _labelled(text: str, start: int, read: Callable[[str], Record]) -> Record:
    """The words before the code, or else after it, are its title. A code may have commas, and a link spaces."""
    rest = text[start:]
    endings = (re.search(r'[\s">|]|\)(?!\S)|$', rest), re.search(r'[\s">|,;]|$', rest), re.search(r'"|$', rest))
    errors = []
    for end in dict.fromkeys(ending.start() for ending in endings if ending):
        try:
            record = read(rest[:end])
        except InputError as error:
            errors.append(error)
        else:
            title = (text[:start].strip(' \t,;:|"<([]-') or rest[end:].strip(' \t,;:|">()#-')).replace('"', "")
            return record if record.title else replace(record, title=title)
    raise errors[0]


def _take_json(cursor: Cursor, line: Line, start: int) -> Iterator[FoundPuzzle] | None:
    try:
        with line.blamed():
            value, end = json_values.decode_at(cursor.text, start)
    except LineError as fault:
        if _ROWS.match(cursor.text, start):
            return None
        following = _NEXT_VALUE[cursor.text[start]].search(cursor.text, start)
        cursor.move_to(following.start() if following else len(cursor.text))
        if fault.number > cursor.line_number:  # The decoder ran on into the next puzzle.
            fault = LineError(cursor.line_number, "The JSON is not valid: it is cut short.")
        return iter([(line.number, fault)])
    return _items(cursor, start, value, end)


def _items(cursor: Cursor, start: int, value: Any, end: int) -> Iterator[FoundPuzzle]:
    """One at a time, so that a limit is met before the work on all the rest is done."""
    is_list = isinstance(value, list) and not _is_grid(value)
    check_count(len(value) if is_list else 1)
    if value == []:
        yield cursor.line_number, None
    for offset, item in (
        zip(json_values.items_at(cursor.text, start), value, strict=True) if is_list else [(start, value)]
    ):
        cursor.move_to(offset)
        yield from ((cursor.line_number, found) for found in _read_value(item, Line("", cursor.line_number, offset)))
    closing = _AFTER_JSON.match(cursor.text, end)
    cursor.move_to(closing.end() if closing else end)


def _read_value(value: object, line: Line) -> Iterator[RecordReader | LineError | None]:
    try:
        with line.blamed():
            parts = native.parts_of(as_object(value, "The puzzle")) if isinstance(value, dict) else []
            readers = [] if parts else [_reader_of(value)]
    except LineError as fault:
        yield fault
        return
    yield from readers
    for part in parts:
        yield from _read_value(part, line)


def _reader_of(value: object) -> RecordReader | None:
    if isinstance(value, str) and (code := _code_in(value)):
        return partial(_labelled, value, *code)
    if _is_grid(value):
        return partial(sdm.read_rows, value)
    data = as_object(value, "The puzzle")
    if isinstance(data.get("kind"), list):
        return partial(ipuz.read, data)
    if "kind" not in data:
        if key := next((key for key in _GRID_KEYS if _is_grid(data.get(key))), None):
            return partial(_bare_grid, data, key)
        if "grid" in data:
            return partial(fpuzzles.read, data)
        if isinstance(data.get("cells"), list) and "regions" in data:
            return partial(scl.read, data)
    return partial(native.read, data) if native.has_puzzle(data) else None


def _bare_grid(data: Json, key: str) -> Record:
    """An object with a Sudoku as rows or as a line. Its other keys are held to the rules of our own JSON."""
    puzzle = native.puzzle_to_json(sdm.read_rows(data[key]).puzzle)
    solution = [list(text)] if (text := as_text(data.get("solution"))) else data.get("solution")
    others = {name: value for name, value in data.items() if name not in (key, "size", "clues")}
    return native.read(puzzle | others | {"solution": solution})


def _is_grid(value: object) -> bool:
    """Whether it is a Sudoku as one line, as a list of its rows' lines, or as rows of single values."""
    if isinstance(value, str):
        return sdm.looks_like(value[:MAX_LINE_CHARACTERS])
    if not isinstance(value, list) or not value:
        return False
    are_lines = all(isinstance(row, str) and len(row) == len(value) <= 9 for row in value)
    return are_lines or all(
        isinstance(row, list) and row and not any(isinstance(it, list | dict) for it in row) for row in value
    )
