"""What f-puzzles and SudokuPad files keep beside the clues: notes such as `title: …`, and pencil marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from puzzlelens_solver.formats import setter
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.model import Cell, Json, Notes

_NOTE = re.compile(r"([a-zA-Z]+): \s*(.*)", re.DOTALL)
_FOG = ("FOW", "FOGLIGHT")  # Fog hides clues from the player, and changes no rule.
# SudokuPad fills these in where the setter gave nothing.
_PLACEHOLDER = re.compile(r"Untitled|No rules provided for this puzzle\..*")


def is_note(cage: Json) -> bool:
    return not cage.get("cells") or cage.get("value") in _FOG or bool(_NOTE.fullmatch(str(cage.get("value"))))


def notes_in(cages: Iterable[Json], *named: object) -> dict[str, str]:
    """The title, the rules and the solution: from cages that are notes, and from objects that name them."""
    found = [(note[1], note[2]) for cage in cages if (note := _NOTE.fullmatch(str(cage.get("value"))))]
    found += [item for data in named if isinstance(data, Mapping) for item in data.items()]
    texts: dict[str, list[str]] = {"title": [], "rules": [], "solution": []}
    for name, value in found:
        for text in value if isinstance(value, list) else [value]:
            if name.lower() in texts and isinstance(text, str | int) and not _PLACEHOLDER.fullmatch(str(text)):
                texts[name.lower()].append(str(text))
    return {name: "\n".join(dict.fromkeys(each)) for name, each in texts.items()}


def with_notes(record: Record, notes: Mapping[str, str]) -> Record:
    """A title is often a pun, so it gives the rules only where nothing else does."""
    record = setter.with_prose(replace(record, title=notes["title"]), notes["rules"])
    if not notes["rules"].strip():
        record = setter.with_title(record, record.title, adds_rules=False)
    digit = r"[^\s,]+" if record.puzzle.size > MAX_PLAIN_SIZE else r"[^\s,]"
    return setter.with_solution(record, re.findall(digit, notes["solution"]))


def with_pencil_marks(record: Record, cells: Mapping[Cell, Json], centre_key: str, corner_key: str) -> Record:
    def marks(key: str) -> Notes:
        allowed = {str(digit): digit for digit in range(1, record.puzzle.size + 1)}
        listed = {cell: data[key] for cell, data in cells.items() if isinstance(data.get(key), list)}
        return Notes({cell: [allowed[m] for m in map(str, each) if m in allowed] for cell, each in listed.items()})

    centre, corner = marks(centre_key), marks(corner_key)
    candidates = Notes(
        {cell: digits for cell, digits in {**corner, **centre}.items() if cell not in record.puzzle.givens}
    )
    return replace(record, candidates=candidates, corner_notes=tuple(corner.keys() - centre.keys()))
