"""Tells the formats apart by content. One file may hold many puzzles, in any mixture of formats."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats.codecs import fpuzzles, ipuz, keen, links, native, sdk, sdm, text
from puzzlelens_solver.formats.record import Record, Unreadable
from puzzlelens_solver.formats.support import json_values
from puzzlelens_solver.formats.support.cursor import Cursor, Line, LineError
from puzzlelens_solver.formats.support.decoding import decode
from puzzlelens_solver.formats.support.limits import MAX_BLANKS, MAX_LINE_CHARACTERS, MAX_PUZZLES, MAX_TITLE_LINES
from puzzlelens_solver.formats.support.values import as_object, quoted

# A bracket may also open a title, such as `[Puzzle]`. An ipuz file may be wrapped as JSONP.
_JSON = re.compile(r"\s*(ipuz\()?(?=\{|\[\s*[\[{\]])")
_AFTER_JSON = re.compile(r"[ \t]*(\);?|,)?")
_ONE_LINE_PUZZLE = re.compile(rf'^(?:{sdm.CELL}{{81}}|[3-9]:[_a-y]|\{{"|https://)', re.MULTILINE)
_NO_PUZZLE = "It is not a picture or a PDF, and holds no puzzle in a format that puzzlelens knows."

Find = tuple[int, Record | None]  # A line's number, and its puzzle; None for a JSON value that holds none.


class _ProseError(LineError):
    """More text than any title has."""


def parse(data: bytes | str, name: str) -> list[Record]:
    """Every puzzle of a file or text. There is at least one, or else an error that starts with `name`.

    That is an `InvalidPuzzleError` for a faulty puzzle, and a plain `InputError` for what is no puzzle at all.
    """
    records: list[Record] = []
    blanks = 0
    try:
        content = decode(data)
        json_values.check_amount(content)
        _check_count(sum(1 for _ in _ONE_LINE_PUZZLE.finditer(content)))  # so that the refusal need not wait for them
        for number, record in _records(Cursor(content)):
            if record:
                _check_count(len(records) + 1)
                records.append(replace(record, origin=f"{name}, line {number}"))
            elif (blanks := blanks + 1) > MAX_BLANKS:
                raise InputError(f"The JSON has too many pages and values with no puzzle; the limit is {MAX_BLANKS:,}.")
        if not records:
            raise InputError(_NO_PUZZLE)
    except LineError as error:
        is_foreign = isinstance(error, _ProseError) and not records
        raise (InputError if is_foreign else InvalidPuzzleError)(f"{name}, line {error.number}: {error}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return records


def scan(data: bytes | str, name: str) -> list[Record | Unreadable]:
    return list(parse(data, name))


def looks_like_puzzle(word: str) -> bool:
    """Whether a word of the command line is itself a puzzle, or meant as one, and not the name of a file."""
    word = word.strip()
    is_sudoku = re.fullmatch(f"{sdm.CELL}{{16}}|{sdm.CELL}{{36}}|{sdm.CELL}{{70,90}}", word)
    return bool(is_sudoku or keen.LOOKS_LIKE.fullmatch(word) or links.LOOKS_LIKE.match(word) or word.startswith('{"'))


def _check_count(puzzles: int) -> None:
    if puzzles > MAX_PUZZLES:
        raise InputError(f"It holds too many puzzles; the limit is {MAX_PUZZLES:,}.")


def _records(cursor: Cursor) -> Iterator[Find]:
    """Each puzzle with the number of its first line. The lines before a puzzle are its title and header."""
    above: list[Line] = []
    header, found_any = None, False
    while line := cursor.peek():
        with line.blamed():
            found = _take_encoded(cursor, line)
            if found is None and text.starts_puzzle(cursor, header):
                found = [(line.number, text.read(cursor, header))]
            if found is None:
                header = _pass_title(cursor, line, above) or header
                continue
        yield from _titled(iter(found), _title(above))
        above, header, found_any = [], None, True
    if header or found_any:
        for line in above:
            if line.text and not line.is_comment:
                raise line.error(f"{quoted(line.text)} is not part of a puzzle, and no puzzle follows it.")


def _titled(found: Iterator[Find], title: str) -> Iterable[Find]:
    """A title that stands above several puzzles is none of theirs."""
    match first := list(islice(found, 2)):
        case [(number, Record(title="") as record)] if title:
            return [(number, replace(record, title=title))]
    return chain(first, found)


def _take_encoded(cursor: Cursor, line: Line) -> Iterable[Find] | None:
    """The puzzles of the JSON value, link, Keen ID or Sudoku line at the cursor. None if it is none of those."""
    if line.is_comment:
        return None
    if opening := _JSON.match(cursor.text, line.start):
        return _take_json(cursor, opening.end(), *json_values.decode_at(cursor.text, opening.end()))
    if links.LOOKS_LIKE.match(line.text):
        record = links.read(line.text)
    elif len(line.text) > MAX_LINE_CHARACTERS:
        raise _ProseError(line.number, f"The line is too long; the limit is {MAX_LINE_CHARACTERS:,} characters.")
    elif keen.LOOKS_LIKE.match(line.text):
        record = keen.read(line.text)
    elif sdm.looks_like(line.text):
        record = sdm.read(line.text)
    else:
        return None
    cursor.pass_line(line)
    return [(line.number, record)]


def _take_json(cursor: Cursor, start: int, value: Any, end: int) -> Iterator[Find]:
    """One at a time, so that a limit is met before the work on all the rest is done."""
    items = zip(json_values.items_at(cursor.text, start), value, strict=True) if isinstance(value, list) else None
    _check_count(len(value) if items else 1)
    if value == []:
        yield cursor.line_number, None
    for offset, item in items or [(start, value)]:
        cursor.move_to(offset)
        with Line("", cursor.line_number, offset).blamed():
            yield from ((cursor.line_number, record) for record in _read_object(item))
    closing = _AFTER_JSON.match(cursor.text, end)
    cursor.move_to(closing.end() if closing else end)


def _read_object(value: object) -> Iterable[Record | None]:
    data = as_object(value, "The puzzle")
    if isinstance(data.get("kind"), list):
        return [ipuz.read(data)]
    if "grid" in data and "kind" not in data:
        return [fpuzzles.read(data)]
    return native.read(data)


def _pass_title(cursor: Cursor, line: Line, above: list[Line]) -> text.Header | None:
    """Adds the line to those above a puzzle, and gives what it says as a header, if it is one."""
    if len(above) == MAX_TITLE_LINES:
        raise _ProseError(line.number, f"No puzzle has started yet; the limit is {MAX_TITLE_LINES} lines of title.")
    if not line.is_comment:
        text.check_is_title(line)
    above.append(line)
    cursor.pass_line(line)
    return text.read_header(line)


def _title(above: list[Line]) -> str:
    """The last of the lines that says something."""
    for line in reversed(above):
        title = sdk.title_in(line.raw.strip()) if line.is_comment else line.text
        if title and title.lower() != "[puzzle]" and not text.read_header(line):
            return title
    return ""
