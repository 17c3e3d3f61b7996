"""Lines that name cells: `7+ r1c1 r1c2`, `thermo r5c5 r4c4`, `r1c1 = r1c2 + r2c3` or `r1c1 < r1c2`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from puzzlelens_solver.clues import CONSTRAINTS, TYPES
from puzzlelens_solver.formats.codecs.text.rows import BARE_PAIRS
from puzzlelens_solver.formats.support.cursor import Cursor, Line, LineError
from puzzlelens_solver.formats.support.values import OPERATOR, quoted, unknown_rules, with_signs
from puzzlelens_solver.model import MIN_SIZE

_BY_NAME = re.compile(r"(?<![a-qs-z])r ?([0-9]{1,2}) ?c([0-9]{1,2})")
_BY_PAIR = re.compile(r"[(\[] *([0-9]{1,2}) *[,;] *([0-9]{1,2}) *[)\]]")
_BY_LETTER = re.compile(r"(?<![a-z0-9])([a-i])([1-9])(?![a-z0-9])")

_NAMES = {
    **{name.lower(): type for type, clue in TYPES.items() for name in (type.replace("-", " "), clue.noun)},
    "white": "white-dot",
    "black": "black-dot",
    "extra": "extra-region",
    "inequality": "less-than",
    "x": "x",
    "v": "v",
    "inequalitie": "less-than",
    "consecutive": "white-dot",
    "mark": "cage",
}
_NAME = re.compile(rf"\b({'|'.join(sorted(_NAMES, key=len, reverse=True)).replace(' ', '[ _-]?')})s?(?![a-z])")
_BY_LETTERS = {re.sub("[^a-z]", "", name): type for name, type in _NAMES.items()}
_REWORDED = {
    r"\b(?:in|at|and|cells?|target|total)\b": " ",
    r"\bcircle\b": "arrow",
    r"\b(?:line|shaft)\b:?": "=",
    r"\bx[ _-]sum": "xsum",  # By itself, `sum` is an operator.
}

_GAP = r"[\s,;|()\[\]{}]*+"
_NUMBERING = r"\#?(?:[0-9]{1,3}|[a-z]{1,2})"
_BEFORE = re.compile(
    rf"{_GAP}(?:{_NUMBERING}(?:\s*[.):-]|[\s,;|]){_GAP})??"
    rf"(?P<far>{OPERATOR}?){_GAP}(?P<number>[0-9]+){_GAP}(?P<near>(?:{OPERATOR}{_GAP}){{0,2}})"
)
_AFTER = re.compile(
    rf"{_GAP}(?P<near>(?:{OPERATOR}{_GAP}){{0,2}})(?P<number>[0-9]+){_GAP}(?P<far>{OPERATOR}?){_GAP}\.?"
)
_ONLY_NUMBERING = re.compile(rf"[-*•\s]*+{_GAP}(?:{_NUMBERING}{_GAP}[.:=-]?|[.:=-])?{_GAP}")
_NOTHING = re.compile(rf"{_GAP}[.:=]?{_GAP}")
_JOINT = re.compile(rf"{_GAP}(|[-−–=]*>|[<→v]|{OPERATOR}){_GAP}")


@dataclass(frozen=True)
class ClueLine:
    """A clue as typed. What its cells and signs mean can depend on the other lines of its puzzle."""

    line: Line
    style: re.Pattern[str]  # how it names cells
    places: tuple[tuple[str, str], ...]
    joints: tuple[str, ...] = ()  # the signs between them
    type: str = ""  # if it names one
    number: str = ""
    signs: str = ""  # those beside the number, from the nearest to the cells
    has_near_sign: bool = False  # whether the first stands between the number and the cells
    fault: LineError | None = None

    @property
    def is_cage(self) -> bool:
        """Of a Calcudoku or a Killer Sudoku, whichever the puzzle is."""
        return bool(self.number) and self.type in ("", "cage")

    @property
    def has_letters(self) -> bool:
        return self.style is _BY_LETTER

    @property
    def has_pairs(self) -> bool:
        return self.style is _BY_PAIR


def type_named(line: Line) -> str:
    """The type that a heading such as `Thermometers:` names."""
    match = _NAME.fullmatch(line.plain.lower().strip("[]: "))
    return _type_of(match[1]) if match else ""


def take(cursor: Cursor, type: str) -> list[ClueLine]:
    """The clues at the cursor, up to where a list of cages starts again. `type` is that of their heading."""
    taken: list[ClueLine] = []
    caged: set[tuple[str, str]] = set()
    for line in cursor.ahead():
        if line.is_spacer and taken:
            continue
        clues = [] if line.is_comment else _in_line(line, type, is_in_list=bool(taken))
        if not clues or (taken and _starts_again(clues[0], taken, caged)):
            break
        taken += clues
        caged.update(place for clue in clues if clue.is_cage for place in clue.places)
        cursor.pass_line(line)
    return taken


def _starts_again(clue: ClueLine, taken: Sequence[ClueLine], caged: set[tuple[str, str]]) -> bool:
    is_set_apart = clue.line.number - taken[-1].line.number > 1 and clue.places[:1] == taken[0].places[:1]
    is_covered = len(caged) >= MIN_SIZE**2 and len({row for row, _ in caged}) ** 2 == len(caged)
    return clue.is_cage and not caged.isdisjoint(clue.places) and (is_set_apart or is_covered)


def _in_line(line: Line, type: str, is_in_list: bool) -> list[ClueLine]:
    text = _reworded(line)
    style = next((style for style in (_BY_NAME, _BY_PAIR, _BY_LETTER) if style.search(text)), None)
    starts_with_mark = re.match(rf"[0-9]+ ?(?![-:/x]){OPERATOR}|[0-9]+{OPERATOR}+ ", text)
    if style is None or re.match(r"rules?\b", text):
        is_broken = is_in_list and starts_with_mark and not re.search("[a-z]{3}", text)
        return [ClueLine(line, _BY_NAME, (), fault=_fault(line, text))] if is_broken else []
    parts = [_parsed(line, part, style, type) for part in text.split(";")] if ";" in text else []
    if len(parts) > 1 and all(part and part.number for part in parts):
        return list(filter(None, parts))
    if clue := _parsed(line, text, style, type):
        return [clue] if clue.number or clue.type or style is not _BY_LETTER or any(clue.joints) else []
    # A title may well have a word such as `B2` in it.
    is_meant = style is _BY_NAME or starts_with_mark or len(style.findall(text)) > 2 - is_in_list
    return [ClueLine(line, style, (), fault=_fault(line, text))] if is_meant else []


def _parsed(line: Line, text: str, style: re.Pattern[str], type: str) -> ClueLine | None:
    cells = list(style.finditer(text))
    if not cells:
        return None
    joints = [_JOINT.fullmatch(text[a.end() : b.start()]) for a, b in pairwise(cells)]
    if not all(joints):
        return None
    before, after = _with_signs(text[: cells[0].start()]), _with_signs(text[cells[-1].end() :])
    names = [match for side in (before, after) for match in _NAME.finditer(side)]
    # Beside a number, x is a sign and v a label.
    if names and not (names[0][1] in ("x", "v") and re.search("[0-9]", re.sub(r"^\d+[.)]", "", before) + after)):
        type = _type_of(names[0][1])
        before, after = _NAME.sub("", before, count=1), _NAME.sub("", after, count=1)
        before = re.sub(r"^\s*[:=]", "", before)
    places = tuple((cell[1], cell[2]) for cell in cells)
    clue = ClueLine(line, style, places, tuple(joint[1] for joint in joints if joint), type)
    takes_number = type in ("", "cage") or (type in CONSTRAINTS and CONSTRAINTS[type].has_total)
    if takes_number and _ONLY_NUMBERING.fullmatch(before) and (mark := _AFTER.fullmatch(after)):
        return _with_mark(clue, mark, mark["near"])
    if not _NOTHING.fullmatch(after):
        return None
    is_numbering = re.fullmatch(r"\s*\d+[.)]\s*:?\s*", before) or (not type and set(clue.joints) & set("=<>→"))
    if takes_number and not is_numbering and (mark := _BEFORE.fullmatch(re.sub(r"^[-*] (?=.*\d\S)", "", before))):
        return _with_mark(clue, mark, mark["near"][::-1])
    return clue if _ONLY_NUMBERING.fullmatch(before) else None


def _reworded(line: Line) -> str:
    """Without comments and filler words, and with bare pairs such as `1,2` in brackets."""
    text = re.sub(r"(?<=[0-9])\.0\b|\s#\s.*|^•", "", line.plain.lower())
    remark = line.fields[-1].lower() if len(line.fields) > 2 else ""
    if re.fullmatch("[a-z][a-z ]{3,}", with_signs(remark)) and not _NAME.search(remark):
        text = text.removesuffix(remark)
    for words, replacement in _REWORDED.items():
        text = re.sub(words, replacement, text)
    return re.sub(r"(?<=[\s;])\d,\d", r"(\g<0>)", text) if BARE_PAIRS.match(text) else text


def _with_signs(text: str) -> str:
    return re.sub("->|→", "=", with_signs(text))


def _with_mark(clue: ClueLine, mark: re.Match[str], near: str) -> ClueLine:
    near = "".join(re.findall(OPERATOR, near))
    return replace(clue, number=mark["number"], signs=near + mark["far"], has_near_sign=bool(near))


def _type_of(name: str) -> str:
    return _BY_LETTERS[re.sub("[^a-z]", "", name)]


def _fault(line: Line, text: str) -> LineError:
    word = re.match(r"[a-z][a-z-]{2,}(?=[\s:])", text)
    if word and not _NAME.match(text):
        return line.error(str(unknown_rules([word[0]])))
    examples = "3+ r1c1 r1c2, thermo r1c1 r1c2 or r1c1 = r1c2 + r2c3"
    return line.error(f"{quoted(line.text)} is not a clue such as {examples}.")
