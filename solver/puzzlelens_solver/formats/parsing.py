"""Tells the formats apart by content. One file may hold many puzzles, in any mixture of formats."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats import json_values, keen, native, sdm
from puzzlelens_solver.formats.cursor import Cursor, Line, LineError
from puzzlelens_solver.formats.decoding import decode
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.values import as_object


def parse(data: bytes | str, name: str) -> list[Record]:
    try:
        return list(_records(Cursor(decode(data))))
    except LineError as error:
        raise InvalidPuzzleError(f"{name}, line {error.number}: {error}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def looks_like_puzzle(text: str) -> bool:
    return bool(keen.LOOKS_LIKE.fullmatch(text) or re.fullmatch(sdm.CELL + "{81}", text))


def _records(cursor: Cursor) -> Iterator[Record]:
    while line := cursor.peek():
        with line.blamed():
            if line.text.startswith(("{", "[")):
                value, end = json_values.decode_at(cursor.text, line.start + line.raw.index(line.text[0]))
                cursor.move_to(end)
                for item in value if isinstance(value, list) else [value]:
                    yield from native.read(as_object(item, "The puzzle"))
            else:
                yield keen.read(line.text) if keen.LOOKS_LIKE.fullmatch(line.text) else sdm.read(line.text)
                cursor.pass_line(line)
