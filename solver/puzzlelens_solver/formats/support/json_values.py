"""JSON among the lines of a text, decoded within limits."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from puzzlelens_solver.errors import InputError
from puzzlelens_solver.formats.support.cursor import LineError
from puzzlelens_solver.formats.support.limits import MAX_JSON_CONTAINERS, MAX_JSON_DEPTH, MAX_JSON_KEYS, MAX_JSON_VALUES

_CONTAINERS = frozenset({list, dict})
_TOO_DEEP = f"The JSON is nested too deeply; the limit is {MAX_JSON_DEPTH} levels."
_GAP = re.compile(r"[\s,]*")


def check_amount(text: str) -> None:
    """By counting signs, which takes a hundredth of the time that decoding does."""
    containers = text.count("[") + text.count("{")
    if containers > MAX_JSON_CONTAINERS:
        raise InputError(f"The JSON has too many lists and objects; the limit is {MAX_JSON_CONTAINERS:,}.")
    if containers and text.count(",") + text.count(":") > MAX_JSON_VALUES:
        raise InputError(f"The JSON has too many keys and values; the limit is {MAX_JSON_VALUES:,}.")


def decode_at(text: str, start: int) -> tuple[Any, int]:
    """The value that starts there, and where it ends."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        is_cut = not text[error.pos :].strip() or error.msg.startswith("Unterminated")
        cause = "it is cut short" if is_cut else f"{error.msg.lower().removesuffix(' at')} at column {error.colno}"
        raise LineError(error.lineno, f"The JSON is not valid: {cause}.") from None
    except ValueError:  # Python's own guard, as it converts digits in quadratic time.
        raise InputError(
            f"The JSON has too long a number; the limit is {sys.get_int_max_str_digits():,} digits."
        ) from None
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
    level: Iterable[object] = [value]
    for _ in range(MAX_JSON_DEPTH + 1):
        containers: list[Any] = [item for item in level if type(item) in _CONTAINERS]
        if not containers:
            return
        level = chain.from_iterable(outer.values() if type(outer) is dict else outer for outer in containers)
    raise InputError(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A key typed twice, such as a given's cell, would lose one of its values in silence."""
    if len(pairs) > MAX_JSON_KEYS:
        raise InputError(f"An object of the JSON has too many keys; the limit is {MAX_JSON_KEYS:,}.")
    data = dict(pairs)
    if len(data) < len(pairs):
        for key, value in pairs:
            if data[key] != value:
                raise InputError(f"The JSON gives {key!r:.40} twice, with different values.")
    return data


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
