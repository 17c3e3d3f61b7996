"""A place in a text, which moves on a line at a time and knows its line number."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats.support.limits import MAX_LINE_CHARACTERS

_FILLED_LINE = re.compile(r"[^\n]+")
_BLANK_LINE = re.compile(r"[\s,;\"]*+(?:```\w*\s*|sep=.\s*)?")  # also Markdown's fence, and Excel's first line
_DASH = "-−–—"
_RULED_LINE = re.compile(
    rf"(?=.{{0,9}}[{_DASH}=─━═]{{2}})[{_DASH}=+|!.*':,;\"\s\u2500-\u257f]++|(?:[+|:,;\"\s]*+[{_DASH}]){{3,}}+[+|:,;\"\s]*"
)
_EMPTY_FIELDS = re.compile(r'[ "]*+(?:[,;\t][ "]*+){3,40}')
_ONLY_DASHES = re.compile(rf'(?:[|,;"\s]*+[{_DASH}]){{4,9}}[|,;"\s]*')
# A spreadsheet's error value, or the number of the puzzle on this line.
_NO_COMMENT = re.compile(r"#(?:N/A|[A-Z/0]{3,5}[!?])[,;\t]|#[0-9]{1,6}[.:)]?[\s,;]+[0-9.]{70}")
_WITH_EXPONENT = re.compile(r"(?<![0-9.])[0-9](?:\.[0-9]+)?[eE]\+0[0-9]\b")


class LineError(InvalidPuzzleError):
    """A fault whose line is known."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(message)
        self.number = number


class ProseError(LineError):
    """A line that cannot be part of a puzzle file. If the file has no puzzle, it was not meant for us."""


@dataclass(frozen=True)
class Line:
    """A *spacer* has only empty fields or dashes: it may part two grids, or be an empty row of one."""

    raw: str
    number: int
    start: int  # in the whole text
    is_spacer: bool = False

    @cached_property
    def text(self) -> str:
        """Without the spaces around it, nor the quotes and empty columns that a spreadsheet adds."""
        text = self.raw.strip().strip(",;\t ")
        if '"' in text and len(text) <= MAX_LINE_CHARACTERS and len(filled := [*filter(None, self.fields)]) == 1:
            return filled[0]
        return text[1:-1].strip() if text.count('"') == 2 and text[0] == text[-1] == '"' else text

    @cached_property
    def plain(self) -> str:
        """The text with ordinary digits, spaces and full stops in place of a word processor's, and no quotes."""
        return re.sub('["“”]', "", _ordinary(self.text)).strip(",; \t")

    @cached_property
    def fields(self) -> list[str]:
        """The line as a row of a table, whichever delimiter it has most of."""
        raw = _ordinary(self.raw)
        delimiter = max(",;\t", key=re.sub('"[^"]*"', "", raw).count)
        return [field.strip() for field in next(csv.reader([raw], delimiter=delimiter, skipinitialspace=True), [])]

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", "//")) and not _NO_COMMENT.match(self.text)

    def error(self, message: str) -> LineError:
        return LineError(self.number, message)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Gives this line's number to the errors that have none."""
        try:
            yield
        except LineError:
            raise
        except InputError as error:
            raise self.error(str(error)) from None


class Cursor:
    """Blank lines and ruled lines show only in the gaps between line numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._offset = 0
        self.line_number = 1

    def ahead(self) -> Iterator[Line]:
        """The lines to come. Looking at them does not move the cursor."""
        offset, number = self._offset, self.line_number
        for match in _FILLED_LINE.finditer(self.text, offset):
            number += self.text.count("\n", offset, match.start())
            offset, raw = match.start(), match[0]
            if not _BLANK_LINE.fullmatch(raw) and not _RULED_LINE.fullmatch(raw):
                yield Line(raw, number, offset)
            elif _EMPTY_FIELDS.fullmatch(raw) or _ONLY_DASHES.fullmatch(raw):
                yield Line(raw, number, offset, is_spacer=True)

    def peek(self) -> Line | None:
        return next(self.ahead(), None)

    def pass_line(self, line: Line) -> None:
        self.move_to(line.start + len(line.raw))

    def move_to(self, offset: int) -> None:
        self.line_number += self.text.count("\n", self._offset, offset)
        self._offset = offset


def _ordinary(text: str) -> str:
    """With ASCII in place of full-width characters, and 108 in place of 1.08E+02."""
    text = unicodedata.normalize("NFKC", text[:MAX_LINE_CHARACTERS])
    return _WITH_EXPONENT.sub(lambda number: f"{float(number[0]):.10g}", text)
