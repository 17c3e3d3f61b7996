"""An .sdk file: a classic Sudoku as nine lines of nine, after notes such as `#Ddescription`.

Its grid is also a grid of our plain text form, whose reader takes both.
"""

from __future__ import annotations

import re

from puzzlelens_solver.formats.codecs import sdm
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.support.holding import CannotHoldError
from puzzlelens_solver.model import Puzzle

_NOTE = re.compile(r"#([ADCBSLUN])(.*)")


def title_in(comment: str) -> str:
    """What a line that starts with # says of the title: nothing, if it names an author, a date or the like."""
    note = _NOTE.fullmatch(comment)
    if note is None:
        return comment[1:].strip()
    return note[2].strip() if note[1] == "D" else ""


def check(puzzle: Puzzle) -> None:
    if puzzle.box != (3, 3):
        raise CannotHoldError(f"a {puzzle.sized_title}", "anything but a Sudoku 9×9")


def write(record: Record) -> str:
    cells = sdm.write(record)
    notes = [f"#D{record.title}"] if record.title else []
    return "\n".join(notes + [cells[start : start + 9] for start in range(0, 81, 9)])
