"""The lines of words around a puzzle: its title, its header, its rules, and the headings of its parts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import prose
from puzzlelens_solver.formats.codecs import sdk
from puzzlelens_solver.formats.codecs.text.clue_lines import type_named
from puzzlelens_solver.formats.support import markup, values
from puzzlelens_solver.formats.support.cursor import Line, LineError
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.model import Box, Grid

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
_MAX_HEADING = 30
_SHAPE = r"([0-9]+)\s*(?:[x×*]|by)\s*([0-9]+)"
_BOX_WORD = r"(?:box(?:es)?|blocks?)"
_BOXES = re.compile(
    rf"(?:with )?(?:{_BOX_WORD}(?: of| are| size)?[\s:=]*{_SHAPE}|{_SHAPE}[\s-]*{_BOX_WORD}\b(?![\s:=]*[0-9]))"
)
_OPTION = re.compile(
    r", *(?:(?P<latin>no boxes)|symbols (?P<symbols>[0-9a-z]+)|grids (?P<grids>r\d+c\d+(?: +r\d+c\d+)*)) *(?=,|$)",
    re.IGNORECASE,
)
_SMALL_BOXES = {(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 4), (4, 3)}
_PLAIN_TITLES = {"", "sudoku", "arrow", "arrow sudoku", "calcudoku", "kenken", "keen", "mathdoku", "latin square"}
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
    has_boxes: bool = True
    layout: Grid | None = None  # the cells and symbols of a grid that is larger than 9×9, overlaps, or has symbols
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


def without_options(text: str) -> str:
    """A header without `, no boxes`, `, symbols 012345678` and `, grids r1c1 r7c7`."""
    return _OPTION.sub("", text)


def has_options(line: Line) -> bool:
    return _OPTION.search(line.plain) is not None and re.search(_SHAPE, line.plain) is not None


def section_named(line: Line) -> Section | None:
    text = line.plain.lower().strip("[]: ")
    if len(text) > _MAX_HEADING:
        return None
    return next((section for section, pattern in _SECTIONS.items() if re.fullmatch(pattern, text)), None)


def may_name_entries(line: Line) -> bool:
    return re.search(_SECTIONS["entries"], line.raw, re.IGNORECASE) is not None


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
    if has_options(line):
        return False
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
    stated = prose.read_title(without_options(line.plain))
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
            rest = re.sub(_SHAPE, "", _BOXES.sub("", without_options(line.plain.lower()))).strip(" ,:()")
            is_header = rest in {plain_title.lower(), *_PLAIN_TITLES} and rest != line.plain.lower()
            is_heading = section_named(line) in ("givens", "cages", "regions") or (
                type_named(line) and ":" in line.text
            )
            title = "" if is_header or is_heading or is_rule(line) or markup.is_tag(line.text) else line.text
        if title:
            return title
    return ""


def _with_line(header: Header, line: Line) -> Header:
    text = without_options(line.plain.lower())
    kind, size, box = header.kind, header.size, header.box
    if boxes := _BOXES.search(text):
        height, width = (values.as_number(side, "A side of the box") for side in boxes.groups() if side)
        text, box = _BOXES.sub("", text), (height, width)
    elif re.search(rf"\b{_BOX_WORD}\b\D*[0-9]\D+[0-9]", text) and _KIND.search(text):
        raise line.error(f"The boxes in {values.quoted(line.text)} are not understood; write them as boxes 3x2.")
    shape = re.search(_SHAPE, text)
    names = prose.read_title(re.sub(_SHAPE, " ", text))
    options = {match.lastgroup: match[match.lastgroup or 0] for match in _OPTION.finditer(line.plain)}
    if options and not shape and re.search(r"[0-9]\D{1,3}[0-9]", text):
        raise line.error(f"The size in {values.quoted(line.text)} is not understood; write it as 9x9.")
    names_puzzle = bool(_KIND.search(text) or names.types or names.layout)
    is_header = (names_puzzle and not names.other) or bool(options and (shape or names_puzzle))
    types = names.types | names.likely
    is_latin = is_header and ("latin" in options or names.layout == "latin" or _is_skyscrapers(text, types))
    is_samurai = is_header and "samurai" in text
    if shape and is_header:
        kind = "calcudoku" if "cage" in types else "sudoku"
        size, named_box = _size_in(shape, has_boxes=not (is_latin or types & {"cage", "region"}), is_samurai=is_samurai)
        box = named_box or box
    if types == {"arrow"} and is_header and (shape or "sudoku" in text):
        kind = "arrow"
    if "killer" in types and "cage" not in types:
        kind = "killer"
    layout = _layout(size or MAX_PLAIN_SIZE, box, options, is_samurai) if is_header else None
    stated = Header(header.line, kind, size, box, header.has_boxes and not is_latin, layout or header.layout)
    return header if stated == header else replace(stated, line=line)


def _size_in(shape: re.Match[str], *, has_boxes: bool, is_samurai: bool) -> tuple[int, Box | None]:
    """Some programs name a Sudoku by its boxes, as 3x3, and a Samurai by the whole figure, as 21x21."""
    height, width = (values.as_number(side, "The size") for side in shape.groups())
    if has_boxes and (height, width) in _SMALL_BOXES:
        return height * width, (height, width)
    if is_samurai and height == width == Grid.samurai().height:
        return Grid.samurai().size, None
    if values.as_size(height) != values.as_size(width):
        raise InvalidPuzzleError("The grid must be square.")
    return height, None


def _is_skyscrapers(text: str, types: frozenset[str]) -> bool:
    """Without the word Sudoku, that puzzle has no boxes."""
    return types == {"skyscraper"} and "doku" not in text


def _layout(size: int, box: Box | None, options: dict[str | None, str], is_samurai: bool) -> Grid | None:
    symbols = options.get("symbols", "")
    if origins := options.get("grids", "").split() or (is_samurai and Grid.samurai(size, box).origins):
        return Grid.sudoku(size, box, origins, symbols)
    return Grid(size, symbols=symbols) if symbols or size > MAX_PLAIN_SIZE else None
