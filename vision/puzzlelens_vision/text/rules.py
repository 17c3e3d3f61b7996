"""What the text beside a grid means for its reading: a rule to apply, or a variant that we do not know."""

from __future__ import annotations

import re
import textwrap
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_

from puzzlelens_solver.clues import TYPES
from puzzlelens_solver.formats.prose import Stated, read_rules, read_title
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.attempts import SHADINGS, Read
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.text.layout import Passage
from puzzlelens_vision.unread import refused

LONGEST_QUOTE = 120  # characters
_SUDOKU = re.compile("doku", re.IGNORECASE)
_CAGE, _CAGES = re.compile(r"\bcages?\b", re.IGNORECASE), {"cage", "killer"}
_NUMBERING = re.compile(r"^[A-Z]?\d[\dA-Z.,\- ]*[.):] ")  # "B4. ", "1-3) "
_read_rules = lru_cache(maxsize=64)(read_rules)  # a puzzle and its answer have the same text


def read_under(passage: Passage, read: Read) -> Reading | None:
    """The grid's reading, given the text that belongs to it."""
    title, prose = _read_title(passage.title), _read_rules(passage.prose)
    # A name that we do not know, over a rule unlike any that we know, is a variant however well the grid solves.
    if title.unknown or (title.other and any(not _read_rules(sentence).likely for sentence in prose.unknown)):
        reading = read(None)
        if reading is None or not _has_own_cages(reading, title, prose):
            return reading and refused(reading, _unknown(passage.title, prose))
    reading = _with_rules(title | prose, read)
    if reading is None or reading.status == "answer-key":
        return reading
    if reading.status == "many-solutions" and passage.general and title == Stated():
        return _under_general(reading, passage, read)
    return _checked(reading, passage, title, prose)


def is_plain_title(title: str) -> bool:
    """Whether it gives no reason to look for rules, as "Fiendish 12" gives none and "Quadro Sudoku" does."""
    stated = _read_title(title)
    return not (stated.types or stated.likely or stated.unknown or (stated.other and _SUDOKU.search(title)))


def _read_title(title: str) -> Stated:
    return read_title(_NUMBERING.sub("", title))


def _with_rules(stated: Stated, read: Read) -> Reading | None:
    rules = stated.rules | (stated.types & SHADINGS)
    reading = read(rules)
    if reading is None or not (applied := sorted(rules & reading.types)):
        return reading
    note = f"Taken from the text beside the grid: {series(applied)}."
    return replace(reading, notes=(*reading.notes, note))


def _has_own_cages(reading: Reading, title: Stated, prose: Stated) -> bool:
    """Whether it is a Calcudoku whose text agrees. Such text is nearly always the usual rules in other words."""
    both = title | prose
    return reading.is_calcudoku and (title == Stated() or "cage" in both.types | both.likely)


def _checked(reading: Reading, passage: Passage, title: Stated, prose: Stated) -> Reading:
    """The reading, unless it failed and the text tells why, or the title names clues that it lacks."""
    if _has_own_cages(reading, title, prose) or (reading.is_calcudoku and reading.status == "solved"):
        return reading
    types, status = reading.types, reading.status
    has_answer = status in ("solved", "review") and reading.solution
    if has_answer and not types & _CAGES:  # a page of several kinds may give all their rules together
        prose = replace(prose, unknown=tuple(sentence for sentence in prose.unknown if not _CAGE.search(sentence)))
    # The rule that we do not know may be one that we do, in other words: then the grid has such clues, and solves.
    is_as_stated = has_answer and types & (title.types | (title | prose).likely)
    is_plain = has_answer and not types and not title.other
    if prose.unknown and not (is_as_stated or is_plain):
        return refused(reading, _unknown("", prose))
    if status == "many-solutions" and title.other and (prose.other or not is_plain_title(passage.title)):
        return refused(reading, _unknown(passage.title, prose))
    if reading.puzzle and title.clues and not title.clues & types:
        missing = series([TYPES[name].family for name in sorted(title.clues)], "or")
        doubt = Doubt((), f"The title is {_quoted(passage.title)}, but no {missing} could be read.")
        if status in ("solved", "review"):
            return replace(reading, status="review", doubts=(doubt, *reading.doubts))
        return refused(reading, doubt)
    if prose.unknown and is_plain:
        note = f"Not used, as the grid alone has one solution: {_quoted(prose.unknown[0])}."
        return replace(reading, notes=(*reading.notes, note))
    return reading


def _under_general(reading: Reading, passage: Passage, read: Read) -> Reading:
    """A grid with several solutions and no rules of its own, tried with those at the head of its page or section."""
    stated = reduce(or_, (_read_title(text.title) | _read_rules(text.prose) for text in passage.general))
    if stated.rules or stated.types & SHADINGS:
        ruled = _with_rules(stated, read)
        if ruled and ruled.status in ("solved", "review"):
            return ruled
    return refused(reading, _unknown("", stated)) if stated.unknown else reading


def _unknown(title: str, stated: Stated) -> Doubt:
    if title:
        return Doubt((), f"The title {_quoted(title)} names a variant that puzzlelens does not know.")
    return Doubt(
        (), f"The text beside the grid has a rule that puzzlelens does not know: {_quoted(stated.unknown[0])}."
    )


def _quoted(text: str) -> str:
    return f'"{textwrap.shorten(text, LONGEST_QUOTE, placeholder="...").removesuffix(".")}"'
