"""Reads a file or text. It may hold many puzzles, in any mixture of formats, which are told apart by content."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats import encoded
from puzzlelens_solver.formats.codecs import links, sdm, sudokuwiki
from puzzlelens_solver.formats.record import Record, Unreadable, one_line
from puzzlelens_solver.formats.support import json_values
from puzzlelens_solver.formats.support.cursor import Cursor, LineError, ProseError
from puzzlelens_solver.formats.support.limits import MAX_BLANKS, MAX_FAULTS, MAX_LINES, MAX_TEXT_BYTES, check_count

_ONE_LINE_PUZZLE = re.compile(rf'^(?:{sdm.CELL}{{81}}|[3-9]:[_a-y]|\{{"|https://)', re.MULTILINE)
_SHORT_TEXT = 20_000  # characters; reading so much twice costs less than the imports
_ENCODINGS = ["utf_8", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")  # left by joining files, by web pages and by DOS
_NO_PUZZLE = "It is not a picture or a PDF, and holds no puzzle in a format that puzzlelens knows."


class Scanned(NamedTuple):
    found: dict[int, Record | Unreadable]  # by their numbers in the file, from 1
    total: int


def scan(data: bytes | str, name: str) -> list[Record | Unreadable]:
    """Every puzzle of a file or text, with a stand-in for each that cannot be read.

    At least one can be read, or else there is an error that starts with `name`. That is an `InvalidPuzzleError` for a
    faulty puzzle, and a plain `InputError` for what is no puzzle at all.
    """
    return list(scan_chosen(data, name).found.values())


def scan_chosen(data: bytes | str, name: str, chosen: Container[int] | None = None) -> Scanned:
    """As `scan`, for the puzzles with the chosen numbers. The others are only counted."""
    try:
        content = _text_of(data)
        if chosen is None and (record := _only_puzzle(content)):
            return Scanned({1: replace(record, origin=f"{name}, line 1")}, 1)
        json_values.check_amount(content)
        check_count(sum(1 for _ in _ONE_LINE_PUZZLE.finditer(content)))  # so that the refusal need not wait for them
        items = list(_found(Cursor(content), name, chosen))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if not items:
        raise InputError(f"{name}: {_NO_PUZZLE}")
    faults = [item for item, _ in items if isinstance(item, LineError)]
    if len(faults) == len(items):
        is_foreign = all(isinstance(fault, ProseError) for fault in faults)
        others = f" None of its {len(faults):,} puzzles can be read." if len(faults) > 1 and not is_foreign else ""
        raise (InputError if is_foreign else InvalidPuzzleError)(_message(faults[0], name) + others)
    found = {
        number: item if isinstance(item, Record) else Unreadable(_message(item, name), title)
        for number, (item, title) in enumerate(items, 1)
        if item and (chosen is None or number in chosen)
    }
    return Scanned(found, len(items))


def parse(data: bytes | str, name: str) -> list[Record]:
    """As `scan`, but the first puzzle that cannot be read raises its error."""
    records = []
    for found in scan(data, name):
        if isinstance(found, Unreadable):
            raise InvalidPuzzleError(found.error)
        records.append(found)
    return records


def looks_like_puzzle(word: str) -> bool:
    """Whether a word of the command line is itself a puzzle, or meant as one, and not the name of a file."""
    word = word.strip()
    is_sudoku = re.fullmatch(f"{sdm.CELL}{{16}}|{sdm.CELL}{{36}}|{sdm.CELL}{{70,90}}|{sdm.LARGE.pattern}", word)
    is_id = any(
        pattern.fullmatch(word) for pattern in (*(game.LOOKS_LIKE for game in links.GAMES.values()), sudokuwiki.PACKED)
    )
    return bool(
        is_sudoku or is_id or sdm.HODOKU.match(word) or links.LOOKS_LIKE.match(word) or word.startswith(('{"', "[["))
    )


def _text_of(data: bytes | str) -> str:
    """The text, with `\\n` ending its lines."""
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"The text is too long; the limit is {MAX_TEXT_BYTES // 2**20} MiB.")
    text = data if isinstance(data, str) else _decoded(data)
    if text is None or _BINARY.search(text):
        raise InputError("It is not a picture, a PDF or a puzzle file.")
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"The text has too many lines; the limit is {MAX_LINES:,}.")
    if not text.strip():
        raise InputError("It is empty.")
    return text


def _decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # The library scores text as prose, to which a grid of dots is noise: so be lenient, and prefer UTF-8 if it fits.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=3, enable_fallback=False)
    best = min(matches, key=lambda match: (match.encoding != "utf_8", match.encoding != "cp1252"), default=None)
    return None if best is None else str(best)


def _only_puzzle(content: str) -> Record | None:
    """The puzzle of a text that is one ID, link or JSON object. This avoids importing the text reader."""
    cursor = Cursor(content)
    line = cursor.peek() if len(content) <= _SHORT_TEXT else None
    found = list(encoded.take(cursor, line) or ()) if line and not line.is_comment else []
    match found:
        case [(1, read)] if callable(read) and cursor.peek() is None:
            with suppress(InputError):  # The full reading words the error.
                return read()
    return None


def _found(cursor: Cursor, name: str, chosen: Container[int] | None) -> Iterator[tuple[Record | LineError | None, str]]:
    """Each puzzle or its fault, with its title; None for one that is not chosen."""
    from puzzlelens_solver.formats import assembly
    from puzzlelens_solver.formats.codecs.text import building, headings

    puzzles = blanks = faults = 0
    try:
        for draft in assembly.drafts(cursor):
            if draft is None:
                if (blanks := blanks + 1) > MAX_BLANKS:
                    raise InputError(
                        f"The JSON has too many pages and values with no puzzle; the limit is {MAX_BLANKS:,}."
                    )
                continue
            check_count(puzzles := puzzles + 1)
            if chosen is not None and puzzles not in chosen:
                yield None, ""
                continue
            try:
                yield replace(building.record_of(draft), origin=f"{name}, line {draft.line.number}"), ""
            except LineError as fault:
                if (faults := faults + 1) > MAX_FAULTS:
                    raise InputError(f"It has too many faulty puzzles; the limit is {MAX_FAULTS:,}.") from None
                yield fault, one_line(headings.title_in(draft.above, ""))
    except ProseError as fault:  # The rest of the text is not read.
        yield fault, ""


def _message(fault: LineError, name: str) -> str:
    return f"{name}, line {fault.number}: {fault}"
