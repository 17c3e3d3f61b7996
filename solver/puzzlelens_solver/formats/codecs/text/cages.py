"""A typed Calcudoku's cages: a grid of letters with a list of marks, or a line for each cage."""

from __future__ import annotations

import re
from collections import defaultdict

from puzzlelens_solver.formats.codecs.text.grids import CAGE_CELL, Row, plain
from puzzlelens_solver.formats.support.cursor import Cursor, Line
from puzzlelens_solver.formats.support.values import OPERATOR, as_cells, as_mark, quoted
from puzzlelens_solver.model import Cage, Cell

CELL_NAME = r"r[0-9]+c[0-9]+"

# An x or a colon after the number is an operator unless it starts the next mark.
_MARK = rf"(?:{OPERATOR}\s*)?[0-9]+(?:{OPERATOR}(?![0-9])|\s+{OPERATOR}(?![\s:=]*[0-9]))?"
_LABELLED = re.compile(
    rf"(?P<label>[a-z]{{1,2}}?)(?:\s*[=,;]|:(?=\s|{OPERATOR}|[0-9]+{OPERATOR}))?\s*(?P<mark>{_MARK})[\s,;]*"
)
_LISTED = re.compile(rf"(?P<mark>{_MARK})[\s:=,]+(?P<cells>(?:{CELL_NAME}[\s,]*)+)")


def is_listed(line: Line) -> bool:
    """Whether the line is one cage with its cells, such as `1- r1c1 r1c2`."""
    return _LISTED.fullmatch(plain(line)) is not None


def take_listed(cursor: Cursor) -> list[tuple[Line, Cage]]:
    cages = []
    while (line := cursor.peek_clue()) and (match := _LISTED.fullmatch(plain(line))):
        with line.blamed():
            cells = as_cells(re.findall(CELL_NAME, match["cells"]), "The cage")
            cages.append((line, Cage(cells, *as_mark(match["mark"]))))
        cursor.pass_line(line)
    return cages


def take_lettered(cursor: Cursor, rows: list[Row]) -> list[Cage]:
    """The cages of a grid of letters, whose marks are in the grid itself or on the lines at the cursor."""
    cages: list[Cage] = []
    unmarked: dict[str, list[Cell]] = defaultdict(list)
    marks_in_grid = []
    for row_index, row in enumerate(rows):
        for column, text in enumerate(row.cells):
            cell, match = Cell.at(row_index, column), CAGE_CELL.fullmatch(text)
            if match is None:
                raise row.line.error(f"{quoted(text)} is not a cage's letter.")
            if match["label"]:
                unmarked[match["label"]].append(cell)
                marks_in_grid += [(row.line, match["label"], match["mark"])] if match["mark"] else []
            elif text != ".":
                cages.append(Cage((cell,), "=", int(text)))
    labels = set(unmarked)

    def mark(line: Line, label: str, text: str) -> None:
        if label not in unmarked:
            trouble = "has two marks" if label in labels else "is not in the grid"
            raise line.error(f"The cage {label.upper()} {trouble}.")
        with line.blamed():
            cages.append(Cage(tuple(unmarked.pop(label)), *as_mark(text)))

    for line, label, text in marks_in_grid:
        mark(line, label, text)
    while (next_line := cursor.peek_clue()) and (marks := _marks(next_line, labels)):
        # Once every cage has its mark, `No 12` is the next puzzle's title.
        if not unmarked and all(label not in labels and text.isdigit() for label, text in marks):
            break
        for label, text in marks:
            mark(next_line, label, text)
        cursor.pass_line(next_line)
    if unmarked:
        label, cells = next(iter(unmarked.items()))
        missing = f"The cage {label.upper()} at {cells[0]} has no mark"
        if next_line:
            raise next_line.error(f"{missing}, and {quoted(next_line.text)} is not a list of marks such as A 12+.")
        raise rows[cells[0].row].line.error(f"{missing}.")
    return cages


def _marks(line: Line, labels: set[str]) -> list[tuple[str, str]]:
    """Each label with its mark; none, unless the whole line is made of them."""
    text, position, marks = plain(line), 0, []
    while position < len(text):
        match = _LABELLED.match(text, position)
        if match is None:
            return []
        label, mark = match["label"], match["mark"]
        if text.startswith(":", match.end("label")) and mark.startswith(":") and label in labels:
            raise line.error(f"{quoted(match[0].strip())} may or may not be a division; put a space after the letter.")
        marks.append((label, mark))
        position = match.end()
    return marks
