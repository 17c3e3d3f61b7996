"""Our own JSON, the one format that holds every puzzle. The pages that `solve --json` prints are read here too."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.values import (
    VARIANT,
    Json,
    as_cell,
    as_cells,
    as_list,
    as_number,
    as_object,
    as_operator,
    as_size,
    as_text,
    few,
    quoted,
    solution_of,
    unknown_rules,
)
from puzzlelens_solver.model import KINDS, Arrow, Cage, Digits, Puzzle

VERSION = 1

_OUR_KEYS = {"format", "kind", "size", "box", "givens", "cages", "arrows", "entries", "solution"}
_NOTE_KEYS = {"id", "title", "source", "caption", "doubts", "repairs", "steps", "misprint"}
_SLIPS = {"given": "givens", "clues": "givens", "grid": "givens", "cage": "cages", "arrow": "arrows", "boxes": "box"}
_RULE_KEYS = {"regions", "constraints", "dots", "xv", "odd", "even"}


def puzzle_to_json(puzzle: Puzzle) -> Json:
    data: Json = {"format": VERSION, "kind": puzzle.kind, "size": puzzle.size}
    if puzzle.box:
        data["box"] = list(puzzle.box)
    if puzzle.givens or puzzle.kind != "calcudoku":
        data["givens"] = digits_to_json(Digits(puzzle.givens))
    if puzzle.kind == "calcudoku":
        data["cages"] = [{"cells": list(map(str, c.cells)), "op": c.op, "target": c.target} for c in puzzle.cages]
    if puzzle.kind == "arrow":
        data["arrows"] = [{"circle": list(map(str, a.circle)), "line": list(map(str, a.line))} for a in puzzle.arrows]
    return data


def puzzle_from_json(value: object) -> Puzzle:
    data = as_object(value, "The puzzle")
    _check_version(data)
    _check_keys(data)
    kind = next((kind for kind in KINDS if kind == as_text(data.get("kind")).strip().lower()), None)
    if kind is None:
        raise InvalidPuzzleError(f"The kind is {quoted(data.get('kind'))}; it should be one of {', '.join(KINDS)}.")
    box = [as_number(side, "A side of the box") for side in as_list(data.get("box"), "The box")]
    if len(box) not in (0, 2):
        raise InvalidPuzzleError("The box should be [height, width].")
    return Puzzle(
        kind,
        as_size(data.get("size")),
        box=(box[0], box[1]) if box else None,
        givens=digits_from_json(data.get("givens"), "givens"),
        cages=tuple(map(_cage, few(as_list(data.get("cages"), "'cages'"), "'cages'"))),
        arrows=tuple(map(_arrow, few(as_list(data.get("arrows"), "'arrows'"), "'arrows'"))),
    )


def digits_to_json(digits: Digits) -> dict[str, int]:
    return {str(cell): digit for cell, digit in digits.items()}


def digits_from_json(value: object, key: str) -> Digits:
    named = as_object(value or {}, f"'{key}'")
    return Digits({as_cell(cell): as_number(digit, f"The digit at {as_cell(cell)}") for cell, digit in named.items()})


def read(data: Json) -> Iterator[Record | None]:
    """A puzzle, a result that holds one, a page of results, or the web page's list of pages.

    A page or a result that has no puzzle to give is None.
    """
    if "kind" in data:
        yield _record(data, data)
        return
    _check_version(data)
    key = next((key for key in ("pages", "puzzles") if key in data), None)
    if key and (parts := as_list(data[key], f"'{key}'")):
        for part in parts:
            yield from read(as_object(part, f"An item of '{key}'"))
    else:
        yield _record_of_result(data)


def write(record: Record) -> str:
    data = puzzle_to_json(record.puzzle)
    beside = {"title": record.title, "entries": digits_to_json(record.entries), "solution": record.solution}
    return json.dumps(data | {key: value for key, value in beside.items() if value})


def _record_of_result(data: Json) -> Record | None:
    if data.keys() & {"givens", "cages", "arrows", "box"}:
        raise InvalidPuzzleError(f"The puzzle has no kind; give one of {', '.join(KINDS)}.")
    # An unsupported grid must not come back as the plain puzzle that is left without its other markings.
    if not data.get("puzzle") or data.get("status") in ("unsupported", "answer-key"):
        return None
    inner = as_object(data["puzzle"], "The puzzle")
    return _record(inner, inner | {key: value for key, value in data.items() if value})


def _record(clues: Json, beside: Json) -> Record:
    puzzle = puzzle_from_json(clues)
    rows = beside["solution"] if isinstance(beside.get("solution"), list) else []
    return Record(
        puzzle,
        title=as_text(beside.get("title")) or as_text(beside.get("caption")),
        entries=digits_from_json(beside.get("entries"), "entries"),
        solution=solution_of(puzzle, (digit for row in rows if isinstance(row, list) for digit in row)),
    )


def _cage(value: object) -> Cage:
    data = as_object(value, "A cage")
    cells = as_cells(data.get("cells"), "A cage's 'cells'")
    where = f"The cage at {min(cells)}" if cells else "A cage"
    if "op" not in data and len(cells) > 1:
        raise InvalidPuzzleError(f"{where} has no 'op'; use ? where none is printed.")
    target = as_number(data.get("target"), f"The target of {where.lower()}")
    return Cage(cells, as_operator(data.get("op"), where), target)


def _arrow(value: object) -> Arrow:
    data = as_object(value, "An arrow")
    circle = data.get("circle")
    cells = as_cells([circle] if isinstance(circle, str) else circle, "An arrow's 'circle'")
    return Arrow(cells, as_cells(data.get("line"), "An arrow's 'line'"))


def _check_version(data: Json) -> None:
    version = as_number(data.get("format", VERSION), "The format")
    if version != VERSION:
        raise InvalidPuzzleError(f"This is format {version}; this release of puzzlelens reads format {VERSION}.")


def _check_keys(data: Json) -> None:
    """Other keys are descriptions and are let pass, unless leaving them out would change the puzzle."""
    others = {key: value for key, value in data.items() if value and key not in _OUR_KEYS | _NOTE_KEYS}
    for key in others:
        if key in _SLIPS and _SLIPS[key] not in data:
            raise InvalidPuzzleError(f"The key '{key}' is not known; did you mean '{_SLIPS[key]}'?")
    rules = [key for key, value in others.items() if key in _RULE_KEYS or VARIANT.search(key) or _lists_cells(value)]
    if rules:
        raise unknown_rules(rules)


def _lists_cells(value: object) -> bool:
    return isinstance(value, list) and re.search(r"'r[1-9]c[1-9]'", repr(value), re.IGNORECASE) is not None
