"""The lines of words around a puzzle: its title, its header, its rules, and the headings of its parts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from puzzlelens_solver.formats import prose
from puzzlelens_solver.formats.codecs import sdk
from puzzlelens_solver.formats.codecs.text.clue_lines import type_named
from puzzlelens_solver.formats.support import markup, values
from puzzlelens_solver.formats.support.cursor import Line, LineError
from puzzlelens_solver.model import USUAL_BOX, Box

Section = Literal["givens", "entries", "solution", "candidates", "corner notes", "regions", "cages"]

_SECTIONS: dict[Section, str] = {
    "givens": "givens?|given digits|clues|digits|grid|puzzle",
    "entries": "entries|state",  # `[State]` is how SadMan's .sdk files head a game in progress.
    "solution": r"(?:solution|answer)s?(?: (?:to|of|for))?(?: puzzle)?(?: #?[0-9.]+)?",
    "candidates": "candidates|pencil ?marks",
    "corner notes": "corner notes",
    "regions": "regions|region map|layout|areas",
    "cages": "(?:killer )?cages",
}
_LONGEST_HEADING = 30
_SHAPE = r"([0-9]+)\s*(?:[x×*]|by)\s*([0-9]+)"
_BOX_WORD = r"(?:box(?:es)?|blocks?)"
_BOXES = re.compile(
    rf"(?:with )?(?:{_BOX_WORD}(?: of| are| size)?[\s:=]*{_SHAPE}|{_SHAPE}[\s-]*{_BOX_WORD}\b(?![\s:=]*[0-9]))"
)
_KIND = re.compile(r"sudoku|doku|ken ?ken|keen|arrow|killer")
_RULES = re.compile(r"rules?\s*(?:[:,;\t]|$)\s*", re.IGNORECASE)
_COLUMN = re.compile(
    r"puzzles?|quizzes|question|sudoku|grid|givens|solutions?|cells|target|op(?:erator)?|mark|cage|clue|link|url"
)
# What QQWing prints after a puzzle.
_REPORT = re.compile(
    r"Number of [\w /]+: \d+|Difficulty: \w+|Time: [\d.]+ milliseconds|\d+\. Round: \d+ - .*|Puzzle is not possible\.?"
    r"|The solution to the puzzle is unique\.|There (?:are|is) \w+ solutions? to the puzzle\.|Puzzle has no solution\.?"
    r"|\d+ puzzles? (?:generated|solved) in [\d.e-]+ seconds\.|No solve instructions.*|History was not recorded\."
)


@dataclass(frozen=True)
class Header:
    """What the lines above a puzzle say of its grid, as in `Sudoku 6×6, boxes 3×2`. All of it may be left out."""

    line: Line | None = None
    kind: Literal["calcudoku", "sudoku", "killer", "arrow"] | None = None
    size: int | None = None
    box: Box | None = None
    fault: LineError | None = None


def header_in(lines: Sequence[Line]) -> Header:
    """Where several lines speak of one thing, the last is taken."""
    header = Header()
    for line in lines:
        try:
            with line.blamed():
                header = header if line.is_comment or is_rule(line) else _with_line(header, line)
        except LineError as fault:
            return Header(line, fault=fault)
    return header


def section_named(line: Line) -> Section | None:
    text = line.plain.lower().strip("[]: ")
    if len(text) > _LONGEST_HEADING:
        return None
    return next((section for section, pattern in _SECTIONS.items() if re.fullmatch(pattern, text)), None)


def is_report(line: Line) -> bool:
    """Whether it is another program's remark on a puzzle."""
    return _REPORT.fullmatch(line.text) is not None


def columns_in(line: Line) -> list[str]:
    """The names of a table's columns, if the line is those."""
    names = [name.strip().lower() for name in (line.fields if len(line.fields) > 1 else line.plain.split("|"))]
    are_names = len(list(filter(None, names))) > 1 and any(map(_COLUMN.fullmatch, names))
    return names if are_names and not re.search(r"\b[0-9]|[rR][0-9]+[cC][0-9]", line.text) else []


def is_rule(line: Line) -> bool:
    """Whether it states rules, as `Rules: …`, a sentence or a bare `Anti-knight` does, and is no title."""
    if line.is_comment or not re.search("[a-zA-Z]{4}", line.plain):
        return False
    if is_marked_rule(line):
        return True
    names = prose.read_title(line.plain)
    if not names.other:
        return bool(names.rules) and not re.search("sudoku|[0-9]", line.plain.lower())
    stated = prose.read_rules(line.plain)
    return len(line.plain.split()) > 4 and bool(stated.types or stated.unknown or not stated.other)


def may_be_rule(line: Line) -> bool:
    """Whether a line that is not plainly a rule has the words, or the length, of one."""
    stated = prose.read_rules(line.plain)
    is_suspect = stated.types or stated.likely or stated.unknown or len(line.plain.split()) > 7
    return bool(is_suspect) and not line.is_comment and not is_rule(line)


def names_rules(line: Line) -> bool:
    """Whether a line above one puzzle may head those after it too, as `Sudoku X` may."""
    stated = prose.read_title(line.plain)
    return not line.is_comment and bool((stated.types | stated.likely) - {"cage", "arrow"} or stated.unknown)


def is_marked_rule(line: Line) -> bool:
    return _RULES.match(line.text) is not None


def rule_in(line: Line) -> str:
    return _RULES.sub("", line.text, count=1) if is_marked_rule(line) else line.text


def title_in(lines: Sequence[Line], plain_title: str) -> str:
    """The last of the lines that says something. A header that only names the puzzle's kind says nothing."""
    for line in reversed(lines):
        if line.is_comment:
            title = sdk.title_in(
                re.sub("^(?://|##+)", "#", line.raw.strip() if line.raw.lstrip()[0] != '"' else line.text)
            )
        else:
            rest = re.sub(_SHAPE, "", _BOXES.sub("", line.plain.lower())).strip(" ,:()")
            kinds = (
                plain_title.lower(),
                "",
                "sudoku",
                "arrow",
                "arrow sudoku",
                "calcudoku",
                "kenken",
                "keen",
                "mathdoku",
            )
            is_header = rest in kinds and rest != line.plain.lower()
            is_heading = section_named(line) in ("givens", "cages", "regions") or (
                type_named(line) and ":" in line.text
            )
            title = "" if is_header or is_heading or is_rule(line) or markup.is_tag(line.text) else line.text
        if title:
            return title
    return ""


def _with_line(header: Header, line: Line) -> Header:
    text = line.plain.lower()
    kind, size, box = header.kind, header.size, header.box
    if boxes := _BOXES.search(text):
        height, width = (values.as_number(side, "A side of the box") for side in boxes.groups() if side)
        text, box = _BOXES.sub("", text), (height, width)
    elif re.search(rf"\b{_BOX_WORD}\b\D*[0-9]\D+[0-9]", text) and _KIND.search(text):
        raise line.error(f"The boxes in {values.quoted(line.text)} are not understood; write them as boxes 3x2.")
    shape = re.search(_SHAPE, text)
    names = prose.read_title(re.sub(_SHAPE, " ", text))
    is_header = not names.other and bool(_KIND.search(text) or names.types)
    types = names.types | names.likely
    if shape and is_header:
        height, width = (values.as_number(side, "The size") for side in shape.groups())
        kind = "calcudoku" if "cage" in types else "sudoku"
        # Some programs name a Sudoku by its boxes: 3x3 is the usual one.
        if kind == "sudoku" and "region" not in types and max(height, width) <= 4 and height * width in USUAL_BOX:
            size, box = height * width, (height, width)
        elif values.as_size(height) != values.as_size(width):
            raise line.error("The grid must be square.")
        else:
            size = height
    if types == {"arrow"} and is_header and (shape or "sudoku" in text):
        kind = "arrow"
    if "killer" in types and "cage" not in types:
        kind = "killer"
    return header if (kind, size, box) == (header.kind, header.size, header.box) else Header(line, kind, size, box)
