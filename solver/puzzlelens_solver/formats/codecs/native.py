"""Our own JSON, the one format that holds every puzzle. The pages that `solve --json` prints are read here too."""

from __future__ import annotations

import json
import re
from typing import Any

from puzzlelens_solver.clues import CONSTRAINTS, constraint, type_named
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.values import (
    VARIANT,
    as_cell,
    as_cells,
    as_digits,
    as_list,
    as_number,
    as_object,
    as_operator,
    as_size,
    as_text,
    quoted,
    unknown_rules,
    within_limit,
)
from puzzlelens_solver.model import KINDS, Arrow, Box, Cage, Clue, Constraint, Digits, Grid, Json, Kind, Notes, Puzzle

VERSION = 1

_CLUE_KEYS = {"box", "grids", "symbols", "givens", "cages", "arrows", "constraints"}
_PLAYER_KEYS = {"entries", "candidates", "corner_notes", "unclear"}
_PROSE_KEYS = ("rules", "ruleset", "rule")
_NOTE_KEYS = {"id", "title", "source", "caption", "doubts", "repairs", "steps", "misprint", "rule_text", "notes"}
_KNOWN_KEYS = {"format", "kind", "size", "solution", *_CLUE_KEYS, *_PLAYER_KEYS, *_PROSE_KEYS, *_NOTE_KEYS}
_MISSPELLINGS = {
    **dict.fromkeys(("given", "clues", "grid"), "givens"),
    "cage": "cages",
    "arrow": "arrows",
    "boxes": "box",
    "constraint": "constraints",
}
_RULE_KEYS = {"regions", "dots", *CONSTRAINTS}


def puzzle_to_json(puzzle: Puzzle) -> Json:
    data: Json = {"format": VERSION, "kind": puzzle.kind, "size": puzzle.size}
    if puzzle.box:
        data["box"] = list(puzzle.box)
    if puzzle.grid.is_overlapping:
        data["grids"] = list(map(str, puzzle.grid.origins))
    if puzzle.symbols:
        data["symbols"] = puzzle.symbols
    if puzzle.givens or not puzzle.cages:
        data["givens"] = digits_to_json(Digits(puzzle.givens))
    if puzzle.cages:
        data["cages"] = [{"cells": list(map(str, c.cells)), "op": c.op, "target": c.target} for c in puzzle.cages]
    if puzzle.arrows:
        data["arrows"] = [{"circle": list(map(str, a.circle)), "line": list(map(str, a.line))} for a in puzzle.arrows]
    if puzzle.constraints:
        data["constraints"] = [_constraint_to_json(clue) for clue in puzzle.constraints]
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
    clues = tuple(
        reader(item)
        for key, reader in (("cages", _cage), ("arrows", _arrow), ("constraints", _constraint))
        for item in within_limit(as_list(data.get(key), f"'{key}'"), f"'{key}'")
    )
    grid = _grid(data, kind, (box[0], box[1]) if box else None, clues)
    return Puzzle(grid, digits_from_json(data.get("givens"), "givens"), clues)


def _grid(data: Json, kind: Kind, box: Box | None, clues: tuple[Clue, ...]) -> Grid:
    """The kind says whether there are boxes. Among the kinds that have them, the clues decide."""
    size, origins, symbols = (
        as_size(data.get("size")),
        as_cells(data.get("grids"), "'grids'"),
        data.get("symbols") or "",
    )
    if not isinstance(symbols, str):
        raise InvalidPuzzleError(f"The symbols are {quoted(symbols)}; they should be text, such as 0123456789ABCDEF.")
    if bool(origins) != (kind == "overlapping"):
        raise InvalidPuzzleError("A puzzle of the kind overlapping lists its 'grids', and no other kind does.")
    if kind == "calcudoku" and (other := next((clue for clue in clues if not isinstance(clue, Cage)), None)):
        raise InvalidPuzzleError(f"A Calcudoku has only cages and givens; with {other.family}, the kind is latin.")
    if kind in ("calcudoku", "latin") and box:
        raise InvalidPuzzleError(f"A puzzle of the kind {kind} has no boxes.")
    if kind in ("calcudoku", "latin") or (not box and not origins and any(clue.type == "region" for clue in clues)):
        return Grid(size, symbols=symbols)
    return Grid.sudoku(size, box, origins or ("r1c1",), symbols)


def digits_to_json(digits: Digits) -> dict[str, int]:
    return {str(cell): digit for cell, digit in digits.items()}


def digits_from_json(value: object, key: str) -> Digits:
    named = as_object(value or {}, f"'{key}'")
    return Digits({as_cell(cell): as_number(digit, f"The digit at {as_cell(cell)}") for cell, digit in named.items()})


def notes_to_json(notes: Notes) -> dict[str, list[int]]:
    return {str(cell): list(digits) for cell, digits in notes.items()}


def notes_from_json(value: object, key: str) -> Notes:
    named = as_object(value or {}, f"'{key}'")
    return Notes(
        {as_cell(cell): as_digits(digits, f"A candidate at {as_cell(cell)}") for cell, digits in named.items()}
    )


def parts_of(data: Json) -> list[Any]:
    """The results of a page, or the pages of the web page's list. A puzzle has none."""
    key = next((key for key in ("pages", "puzzles") if key in data), None)
    if key is None or "kind" in data:
        return []
    _check_version(data)
    return as_list(data[key], f"'{key}'")


def has_puzzle(data: Json) -> bool:
    """Whether it is a puzzle, or a result that holds one."""
    if "kind" in data:
        return True
    _check_version(data)
    if data.keys() & _CLUE_KEYS:
        raise InvalidPuzzleError(f"The puzzle has no kind; give one of {', '.join(KINDS)}.")
    # An unsupported grid must not come back as the plain puzzle that is left without its other markings.
    return bool(data.get("puzzle")) and data.get("status") not in ("unsupported", "answer-key")


def read(data: Json) -> Record:
    if "kind" in data:
        return _record(data, data)
    inner = as_object(data["puzzle"], "The puzzle")
    return _record(inner, inner | {key: value for key, value in data.items() if value})


def write(record: Record) -> str:
    data = puzzle_to_json(record.puzzle)
    beside = {
        "title": record.title,
        "rule_text": record.rule_text,
        "entries": digits_to_json(record.entries),
        "candidates": notes_to_json(record.candidates),
        "corner_notes": record.corner_notes,
        "solution": record.solution,
    }
    return json.dumps(data | {key: value for key, value in beside.items() if value})


def _record(clues: Json, beside: Json) -> Record:
    puzzle = puzzle_from_json(clues)
    rows = beside["solution"] if isinstance(beside.get("solution"), list) else []
    record = Record(
        puzzle,
        title=as_text(beside.get("title")) or as_text(beside.get("caption")),
        entries=digits_from_json(beside.get("entries"), "entries"),
        candidates=notes_from_json(beside.get("candidates"), "candidates"),
        corner_notes=as_cells(beside.get("corner_notes"), "'corner_notes'"),
        rule_text=as_text(beside.get("rule_text")),
    )
    for key in _PROSE_KEYS:
        record = _with_rules(record, beside.get(key), key)
    solution = (digit for row in rows if isinstance(row, list) for digit in row)
    return setter.with_solution(setter.with_unread_text(record), solution)


def _with_rules(record: Record, rules: object, key: str) -> Record:
    """Rules as prose, as a list of names or sentences, or as an object of flags."""
    if isinstance(rules, dict):
        rules = [name for name, is_set in rules.items() if is_set]
    texts = [rules] if isinstance(rules, str) else within_limit(as_list(rules or None, f"'{key}'"), f"'{key}'")
    if not all(isinstance(text, str) for text in texts):
        raise InvalidPuzzleError(f"'{key}' should be text or a list of names; clues go in 'constraints'.")
    return setter.with_prose(record, "\n\n".join(texts)) if texts else record


def _constraint_to_json(clue: Constraint) -> Json:
    data: Json = {"type": clue.type}
    if clue.cells:
        data["cells"] = list(map(str, clue.cells))
    if clue.has_total:
        data["total"] = clue.total
    return data


def _constraint(value: object) -> Constraint:
    data = as_object({"type": value} if isinstance(value, str) else value, "A constraint")
    typed = as_text(data.get("type")).strip().lower()
    name = type_named(typed) or typed
    if not name:
        raise InvalidPuzzleError(f"A constraint has no 'type'; the types are {', '.join(CONSTRAINTS)}.")
    if name not in CONSTRAINTS:
        raise unknown_rules([name])
    # Words describe it. Anything else, such as a total under another name, would be lost.
    extras = {key: data[key] for key in data.keys() - {"type", "cells", "total", *_NOTE_KEYS}}
    if others := sorted(key for key, it in extras.items() if it and not re.search(r"[^\W\d]{3}", as_text(it))):
        raise InvalidPuzzleError(f"A constraint has {quoted(others[0])}; it takes only 'type', 'cells' and 'total'.")
    total = None if data.get("total") is None else as_number(data["total"], f"The total of a {name} constraint")
    return constraint(name, as_cells(data.get("cells"), f"The 'cells' of a {name} constraint"), total)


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
    """Unknown keys are ignored as descriptions, unless that would change the puzzle."""
    others = {key: value for key, value in data.items() if value and key not in _KNOWN_KEYS}
    for key in others:
        if key in _MISSPELLINGS and _MISSPELLINGS[key] not in data:
            raise InvalidPuzzleError(f"The key '{key}' is not known; did you mean '{_MISSPELLINGS[key]}'?")
    rules = [key for key, value in others.items() if key in _RULE_KEYS or VARIANT.search(key) or _lists_cells(value)]
    if rules:
        raise unknown_rules(rules)


def _lists_cells(value: object) -> bool:
    return isinstance(value, list) and re.search(r"'r[0-9]+c[0-9]+'", repr(value), re.IGNORECASE) is not None
