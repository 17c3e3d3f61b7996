"""A place in a text, which moves on a line at a time and knows its line number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from puzzlelens_solver.errors import InputError, InvalidPuzzleError
from puzzlelens_solver.formats.support.limits import MAX_TITLE_LINES

_FILLED_LINE = re.compile(r"[^\n]+")
_BLANK_LINE = re.compile(r"[\s,;]+|\s*```\w*\s*")  # or the fence of a block copied from Markdown
_EMPTY_ROW = re.compile(r",{3,8}|;{3,8}|\t{3,8}")  # from a spreadsheet; it may be a row of a grid
_RULED_LINE = re.compile(r"(?=.{0,9}[-−–—=─━═]{2})[-−–—=+|.*':\s\u2500-\u257f]+")  # between the bands of a grid


class LineError(InvalidPuzzleError):
    """A fault whose line is known."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(message)
        self.number = number


@dataclass(frozen=True)
class Line:
    raw: str
    number: int
    start: int  # in the whole text

    @property
    def text(self) -> str:
        """Without the spaces around it, nor the quotes and empty columns that a spreadsheet adds."""
        text = self.raw.strip().rstrip(",;\t ")
        return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text

    @property
    def is_comment(self) -> bool:
        return self.raw.lstrip().startswith("#")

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
    """Blank lines and ruled lines mean nothing in any format, so the cursor passes over them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._offset = 0
        self.line_number = 1

    def ahead(self) -> Iterator[Line]:
        """The lines to come. Looking at them does not move the cursor."""
        offset, number = self._offset, self.line_number
        for match in _FILLED_LINE.finditer(self.text, offset):
            number += self.text.count("\n", offset, match.start())
            offset = match.start()
            is_blank = _BLANK_LINE.fullmatch(match[0]) and not _EMPTY_ROW.fullmatch(match[0])
            if not is_blank and not _RULED_LINE.fullmatch(match[0]):
                yield Line(match[0], number, offset)

    def peek(self) -> Line | None:
        return next(self.ahead(), None)

    def peek_clue(self) -> Line | None:
        """The next line that is neither a comment nor a spreadsheet's empty row."""
        lines = islice(self.ahead(), MAX_TITLE_LINES)
        return next((line for line in lines if line.text and not line.is_comment), None)

    def error(self, message: str) -> LineError:
        return LineError(self.line_number, message)

    def pass_line(self, line: Line) -> None:
        self.move_to(line.start + len(line.raw))

    def move_to(self, offset: int) -> None:
        self.line_number += self.text.count("\n", self._offset, offset)
        self._offset = offset
