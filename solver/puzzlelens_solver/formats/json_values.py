"""JSON among the lines of a text, decoded within limits."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats.cursor import LineError
from puzzlelens_solver.formats.limits import MAX_JSON_CONTAINERS, MAX_JSON_DEPTH

_LONGEST_LITERAL = 100  # digits; an `id` may be longer than a target may, but Python converts in quadratic time
_TOO_DEEP = f"The JSON is nested too deeply; the limit is {MAX_JSON_DEPTH} levels."
_GAP = re.compile(r"[\s,]*")


def check_amount(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise InputError(f"The JSON has too many lists and objects; the limit is {MAX_JSON_CONTAINERS:,}.")


def decode_at(text: str, start: int) -> tuple[Any, int]:
    """The value that starts there, and where it ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        is_cut = not text[error.pos :].strip() or error.msg.startswith("Unterminated")
        cause = "it is cut short" if is_cut else f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
        raise LineError(error.lineno, f"The JSON is not valid: {cause}.") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    _check_depth(value)
    return value, end


def items_at(text: str, start: int) -> Iterator[int]:
    """Where each item starts of the valid list that starts there."""
    offset = start + 1
    while (gap := _GAP.match(text, offset)) and text[gap.end()] != "]":
        yield gap.end()
        _, offset = _DECODER.raw_decode(text, gap.end())


def _check_depth(value: object) -> None:
    level = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        containers = [item for item in level if isinstance(item, list | dict)]
        if not containers:
            return
        level = [inner for outer in containers for inner in (outer.values() if isinstance(outer, dict) else outer)]
    raise InputError(_TOO_DEEP)


def _integer(literal: str) -> int:
    if len(literal) > _LONGEST_LITERAL:
        raise InputError(f"The JSON has a number of {len(literal):,} digits; the limit is {_LONGEST_LITERAL}.")
    return int(literal)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key typed twice, such as a given's cell, would lose one of its values in silence."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise InputError(f"The JSON gives {key!r:.40} twice, with different values.")
    return data


_DECODER = json.JSONDecoder(parse_int=_integer, object_pairs_hook=_object)
