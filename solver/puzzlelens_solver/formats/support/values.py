"""Checks for values that come from outside. Each gives the value in our own type, or a sentence that says why not."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.support.limits import MAX_NUMBER_DIGITS
from puzzlelens_solver.model import MAX_SIZE, MIN_SIZE, Cell, Grid, Json, Op, Solution

_SPELLINGS: dict[Op, str] = {
    "+": "+",
    "-": "-−–—\N{HYPHEN}\N{NON-BREAKING HYPHEN}",
    "*": "*xX×✕✖·⋅\N{ASTERISK OPERATOR}",
    "/": "/÷:\N{DIVISION SLASH}\N{FRACTION SLASH}\N{RATIO}",
    "=": "=",
    "?": "?",
}
_OPERATOR_WORDS = {
    "add|sum|plus": "+",
    "sub(?:tract)?|minus": "-",
    "mul(?:t|tiply)?|times|product": "*",
    "div(?:ide)?": "/",
}
OPERATORS: dict[str, Op] = {sign: op for op, signs in _SPELLINGS.items() for sign in signs}
OPERATOR = f"[{re.escape(''.join(OPERATORS))}]"
_MARK = re.compile(rf"({OPERATOR}?)\s*([0-9]+)\s*({OPERATOR}?)")


def quoted(value: object) -> str:
    """A value as a message shows it: short, and with control codes spelled out."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    shown = "missing" if value is None else repr(value)
    return shown if len(shown) <= 40 else f"{shown[:39]}…"


def as_object(value: object, what: str) -> Json:
    """The object, with its keys in lower case."""
    if not isinstance(value, Mapping):
        raise InvalidPuzzleError(f"{what} is {quoted(value)}; it should be an object.")
    return {str(key).lower(): item for key, item in value.items()}


def as_list(value: object, what: str) -> list[Any]:
    """The list; an absent one is empty."""
    if not isinstance(value, list | tuple | None):
        raise InvalidPuzzleError(f"{what} is {quoted(value)}; it should be a list.")
    return list(value or ())


def as_objects(value: object, what: str) -> list[Json]:
    return [as_object(item, f"An item of {what}") for item in within_limit(as_list(value or None, what), what)]


def as_text(value: object) -> str:
    """A descriptive value. One of the wrong type is ignored."""
    return value if isinstance(value, str) else ""


def as_number(value: object, what: str) -> int:
    """A whole number, also where it was written as `"12"` or `12.0`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    digits = str(value).strip() if isinstance(value, int | str) else ""
    if not re.fullmatch(r"[0-9]+", digits):
        raise InvalidPuzzleError(f"{what} is {quoted(value)}; it should be a whole number, 0 or more.")
    if len(digits) > MAX_NUMBER_DIGITS:
        raise InvalidPuzzleError(f"{what} has {len(digits):,} digits; the limit is {MAX_NUMBER_DIGITS}.")
    return int(digits)


def as_digits(value: object, what: str) -> list[int]:
    """Several digits, as a list or run together."""
    items = list(str(value)) if isinstance(value, int | str) else as_list(value, what)
    return [as_number(item, what) for item in within_limit(items, what)]


def as_size(value: object) -> int:
    size = as_number(value, "The size")
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise InvalidPuzzleError(f"The size is {size}; the limit is {MIN_SIZE} to {MAX_SIZE}.")
    return size


def as_cell(value: object) -> Cell:
    if not isinstance(value, str):
        raise InvalidPuzzleError(f"A cell is {quoted(value)}; it should be a name such as r1c2.")
    return Cell(value)


def as_cells(value: object, what: str) -> tuple[Cell, ...]:
    return tuple(map(as_cell, within_limit(as_list(value, what), what)))


def within_limit(items: list[Any], what: str) -> list[Any]:
    """A list of cells or clues, refused before any work is spent on it if no grid could hold it."""
    limit = 8 * MAX_SIZE**2  # an arrow from every cell in every direction
    if len(items) > limit:
        raise InvalidPuzzleError(f"{what} has {len(items):,} items; the limit is {limit:,}.")
    return items


def as_operator(value: object, what: str) -> Op:
    """The operator, however it is spelled. None at all is a hidden one."""
    sign = value.strip() if isinstance(value, str) else value
    if sign is None or sign == "":
        return "?"
    if not isinstance(sign, str) or sign not in OPERATORS:
        raise InvalidPuzzleError(f"{what} has the operator {quoted(value)}; use one of + - * / = ?.")
    return OPERATORS[sign]


def with_signs(text: str) -> str:
    """The text with signs in place of operators that are spelled out."""
    for words, sign in _OPERATOR_WORDS.items():
        text = re.sub(rf"\b(?:{words})\b", sign, text, flags=re.IGNORECASE)
    return text


def as_mark(text: str) -> tuple[Op, int]:
    """A cage's mark: a target, with its operator before it, after it or absent."""
    match = _MARK.fullmatch(text.strip())
    if match is None or (match[1] and match[3]):
        raise InvalidPuzzleError(f"{quoted(text)} is not a cage's mark, such as 12+ or 3/.")
    return as_operator(match[1] or match[3], "The mark"), as_number(match[2], "A cage's target")


def as_rows(value: object, size: int, what: str) -> list[list[Any]]:
    """A square table."""
    rows = as_list(value, what)
    if len(rows) != size or any(not isinstance(row, list | tuple) or len(row) != size for row in rows):
        raise InvalidPuzzleError(f"{what} should be {size} rows of {size} cells.")
    return rows


def full_grid(grid: Grid, digits: Iterable[object]) -> Solution | None:
    """The rows, from a digit for each cell in reading order, or for each place of the bounding rectangle."""
    places = grid.height * grid.width
    texts = [str(digit) if isinstance(digit, int | str) else "" for digit in islice(digits, places + 1)]
    if len(texts) == places:
        texts = [texts[cell.row * grid.width + cell.column] for cell in grid.cells]
    if len(texts) != len(grid.cells) or not all(re.fullmatch("[1-9][0-9]?", text) for text in texts):
        return None
    return grid.filled(map(int, texts))


def unknown_rules(rules: Iterable[str]) -> InvalidPuzzleError:
    """Dropping a rule in silence would change the puzzle."""
    names = [quoted(rule) for rule in rules][:8]
    subject = "a rule" if len(names) == 1 else "rules"
    return InvalidPuzzleError(f"The puzzle has {subject} that puzzlelens does not know: {', '.join(names)}.")


# The words by which variants go, to tell a rule from a description where a format leaves that open.
VARIANT = re.compile(
    r"thermo|killer|anti.?(knight|king)|diagonal|kropki|sandwich|renban|whisper|palindrome|consecutive|disjoint"
    r"|jigsaw|irregular|windoku|quadruple|inequalit|greater.?than|skyscraper|between.?line|little.?kill",
    re.IGNORECASE,
)
