"""One line as a row of a grid, without its label and its frame."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from puzzlelens_solver.formats.support.cursor import Line
from puzzlelens_solver.formats.support.limits import MAX_PLAIN_SIZE
from puzzlelens_solver.formats.support.symbols import BLANKS
from puzzlelens_solver.formats.support.values import OPERATOR
from puzzlelens_solver.model import MIN_SIZE

# A cage's letters, which may carry its mark (`A-1`, `A1-`); a number; or a cell in no cage.
CAGE_CELL = re.compile(rf"(?P<label>[a-zA-Z]{{1,2}}?)(?P<mark>{OPERATOR}[0-9]+|[0-9]+{OPERATOR}?)?|[0-9]+|\.")
BARE_PAIRS = re.compile(r"\d+\W{0,2}\s+\d,\d(?:[\s;]+\d,\d)*$")  # a cage such as `7+ 1,1 1,2`
DIGITS = frozenset(f"123456789{BLANKS}")

_MAX_WORDS = 15  # a grid wider than we take should get that error, but 16 cells are a whole 4×4
_MAX_CHARACTERS, _MAX_FIELDS = 300, 40
_BAR = re.compile(r"[|\u2500-\u257f]")
_BETWEEN_CELLS = re.compile(r"[\s,;|!&\\\[\](){}'\u2500-\u257f]+")
_NO_VALUE = re.compile(r"\b(?:none|null|nan|na)\b|&nbsp;", re.IGNORECASE)
_LABEL = re.compile(
    r"""[ |\u2500-\u257f]*"?(?P<word>(?:row|line)[ _]?|[a-z]{4,8}[ ](?=\d:)|r(?=\d\b))?(?P<name>[0-9a-j])"?
    (?:(?P<sign>\ *:|\))\ *"?[,;\t]?|\ *[,;\t]|(?=\ *[|\u2500-\u257f])|\.?\ )""",
    re.IGNORECASE | re.VERBOSE,
)
# A cage in a list, with its cells as pairs or as a spreadsheet names them.
_NAMES_CELLS = re.compile(
    r"r\d+c\d|[(\[]\d+ *[,;] *\d+[)\]]|^\d+(?:[\s,;]+[a-i][1-9])+$|^(?:[a-i][1-9][\s,;]+)+\d+$", re.IGNORECASE
)
_OTHER_BLANKS = re.compile(r"[1-9?]{4,}|(?=.*[1-9]|.{9})[1-9o]{4,}", re.IGNORECASE)
_AXIS_WORDS = re.compile(r"^\W*(?:row|r/c|index|unnamed: 0)\b|\b(?:column|col|c|v)[ _]?(?=[0-9])", re.IGNORECASE)
_AXES = ("0123456789", "123456789", "abcdefghi", "abcdefghj")


@dataclass(frozen=True)
class Row:
    """`words` are as typed. `cells` are the same, but with digits that were run together taken apart.

    A row of a table has an empty cell for each empty field, which may be a blank or only padding.
    """

    line: Line
    words: tuple[str, ...]
    cells: tuple[str, ...]
    is_table: bool = False

    @property
    def width(self) -> int:
        return len(self.cells)

    @property
    def has_letters(self) -> bool:
        """One stray letter among digits is a typo in a Sudoku."""
        filled = [cell for cell in self.cells if cell]
        return sum(cell not in DIGITS and not cell.isdigit() for cell in filled) > len(filled) / 3

    @property
    def is_clean(self) -> bool:
        """Whether it has only digits and blanks, but for an ID in a table that is wider than any grid."""
        return DIGITS.issuperset(filter(None, self.cells[self.is_table and self.width > MAX_PLAIN_SIZE :]))

    @property
    def box_width(self) -> int:
        """How many cells stand between its bars or wide spaces, if that is the same all along; or else 0."""
        groups = (re.sub(r"\s", "", group) for group in re.split(r"[|\u2500-\u257f]|\s\s+", self.line.plain))
        widths = {len(group) for group in groups if group}
        return widths.pop() if len(widths) == 1 else 0


def row_of(line: Line, is_labelled: bool = False) -> Row | None:
    """None for a line that cannot be a row. A label such as `Row 1:` is always dropped; a bare one only if asked."""
    is_clue = _NAMES_CELLS.search(line.plain) or BARE_PAIRS.match(line.plain)
    if line.is_comment or is_clue or len(line.raw) > _MAX_CHARACTERS:
        return None
    raw = re.sub(r"^> |\s(?:#|//).*", "", line.raw)
    raw = raw.replace(":", " ") if raw.count(":") > MIN_SIZE else raw
    label = _LABEL.match(raw)
    if label and (is_labelled or label["word"] or label["sign"]):
        raw = raw[label.end() :]
        if _BAR.match(raw.lstrip()):  # A frame may have the label on its other side too.
            raw = re.sub(rf"({_BAR.pattern}.*{_BAR.pattern}) +{label['name']}\s*$", r"\1", raw)
    elif is_labelled and not line.is_spacer:
        return None
    bare = line if raw == line.raw else replace(line, raw=raw)
    if fields := _fields(bare) or _between_bars(raw):
        return Row(line, fields, fields, is_table=True)
    words = tuple(_BETWEEN_CELLS.sub(" ", _NO_VALUE.sub(".", bare.plain) if "[" in raw else bare.plain).split())
    if len(words) == 9 and all(_is_by_position(word) for word in words):
        return Row(line, tuple(re.sub("[.0]", "", word) for word in words), tuple("".join(words)))
    cells = _cells(tuple(map(_whole, words)) if all(re.fullmatch(r"\d\.0?|nan", word) for word in words) else words)
    return Row(line, words, cells) if len(cells) > 1 and len(words) <= _MAX_WORDS else None


def count_up(lines: Sequence[Line]) -> bool:
    """Whether the lines start with 1, 2, 3 or A, B, C, which may be labels."""
    labels = [_LABEL.match(line.raw) for line in lines[:3]]
    return "".join(label["name"].lower() for label in labels if label) in ("012", "123", "abc")


def axis_in(line: Line) -> str:
    """The names of the columns, if the line is no more than those: `1 2 3 4`, `A,B,C,D` or `c1 c2 c3 c4`."""
    names = re.sub(r"[\W_]", "", _AXIS_WORDS.sub("", line.plain)).lower()
    is_axis = len(names) >= MIN_SIZE and not set(line.plain) & set(".*") and any(a.startswith(names) for a in _AXES)
    return names if is_axis else ""


def field_value(field: str) -> str:
    """A table's field, with 7 for `7.0` and nothing for `NaN`."""
    return _whole(_NO_VALUE.sub("", field).strip("[]"))


def _fields(line: Line) -> tuple[str, ...]:
    """The fields of a table's row, without any remarks at its end."""
    if not MIN_SIZE <= len(line.fields) <= _MAX_FIELDS:
        return ()
    fields = list(map(field_value, line.fields))
    for index in range(len(fields) - 1, MIN_SIZE, -1):
        if fields[index] and not re.search("[a-zA-Z]{3}", fields[index]):
            break
        fields[index] = ""
    strays = [field for field in fields if len(field) > 1 and not CAGE_CELL.fullmatch(field)]
    are_cells = not strays or (len(strays) == 1 and len(fields) >= 6 and sum(field in DIGITS for field in fields) > 1)
    # A title, or digits that are run together, may be padded with empty fields too.
    lengths = [len(field) for field in fields if field]
    has_long_number = any(len(field) >= MIN_SIZE and field.isdigit() for field in fields)
    is_padded_text = (len(lengths) == 1 and lengths[0] > 1) or (has_long_number and lengths.count(1) < 2)
    return tuple(fields) if are_cells and not is_padded_text else ()


def _between_bars(raw: str) -> tuple[str, ...]:
    """The cells of a framed row whose blanks are spaces: `| 7 |   | 4 |`, `| 7   4 |` or `|7||4|`."""
    parts = _BAR.split(raw.strip())
    if len(parts) <= MIN_SIZE:
        return ()
    # Nine fields with blanks at both ends are likelier than a frame around seven.
    if not (parts[0] or parts[-1]) and not (len(parts) == 9 and any(not part.strip() for part in parts[1:-1])):
        parts = parts[1:-1]
    elif all(len(part.strip()) <= 1 for part in parts):
        return tuple(part.strip() for part in parts)
    if " " in raw.strip():
        parts = list(filter(None, parts))  # a double bar
    if all(len(part) > 1 and len(part) % 2 and not part[::2].strip() for part in parts):
        parts = [cell for part in parts for cell in part[1::2]]
    cells = tuple(part.strip() for part in parts)
    return cells if len(cells) >= MIN_SIZE and all(len(cell) <= 1 for cell in cells) else ()


def _cells(words: tuple[str, ...]) -> tuple[str, ...]:
    joined = "".join(words)
    if boxes := re.fullmatch(r"([\d.]{3})[-/+:]([\d.]{3})[-/+:]([\d.]{3})", joined):
        joined = "".join(boxes.groups())
    if _OTHER_BLANKS.fullmatch(joined) and len(re.findall(r"\D", joined)) > 1:  # A single one is more likely a typo.
        joined = re.sub(r"\D", ".", joined)
    strays = sum(character not in DIGITS for character in joined)
    if not strays or (len(words) == 1 and re.fullmatch("[a-zA-Z.]+", joined)):
        return tuple(joined)
    if all(CAGE_CELL.fullmatch(word) for word in words):
        return words
    return tuple(joined) if strays <= len(joined) / 4 and not re.search("[a-zA-Z]{3}", joined) else ()


def _whole(number: str) -> str:
    """A digit that a program wrote as `7.0`."""
    return re.sub(r"^([0-9]+)[.,]0*$|^nan$", lambda match: match[1] or "0", number)


def _is_by_position(word: str) -> bool:
    """Whether it is a cell's candidates, each in its own place: `1..4....9`."""
    return len(word) == 9 and all(mark in (".", "0", str(digit)) for digit, mark in enumerate(word, 1))
