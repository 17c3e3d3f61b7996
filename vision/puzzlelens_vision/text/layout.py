"""Which of a page's phrases belong to a grid. Lengths are in sides of that grid, from its top left corner."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.lines import (
    GRID,
    LARGER,
    LETTERS,
    NEAR,
    NEAR_BELOW,
    TextBox,
    View,
    are_prose,
    levels,
    merged,
    runs,
)
from puzzlelens_vision.text.phrases import Phrase

MUCH_LARGER = 1.5  # times the height of other words on its line, for a title to stand apart from them

_NUMBER = re.compile(r"(#|N\S{1,2} ?)?\d[\d.-]*\)?")
_LABEL = re.compile(r"([^\W\d]{2,}\.? ?)?(#|No\.? ?)?\d+")  # "Puzzle #3"
_SCORE = r"[\d+, ]+(total )?(points?|pts)|points?:? \d+"
_ASIDE = re.compile(
    rf"^({_SCORE}|ex\.?|(ex\.? )?sol\.?|example|solution|answer)$|©|copyright|www\.|\.(com|org|net)\b", re.IGNORECASE
)
_RUN_IN = re.compile(r"([^:]{,40}doku[^:.]{,10}): (.*)", re.IGNORECASE | re.DOTALL)  # "3. Arrow Sudoku: Fill in"


class Passage(NamedTuple):
    """A grid's title and the prose that goes with it. `general` is the page's, which may or may not apply to it."""

    title: str = ""
    prose: str = ""
    general: tuple[Passage, ...] = ()
    label: str = ""  # its own number, where the title serves several grids


def passage_of(mesh: Mesh, others: Sequence[Mesh], phrases: Sequence[Phrase]) -> Passage:
    """The text of the grid of an upright mesh, on a page that has other grids too. The phrases lie in none."""
    if not phrases:
        return Passage()
    view = View(mesh, others, phrases)
    boxes = [box for box in view.boxes if _says_something(box.text)]
    in_column = [box for box in boxes if 0 < box.middle < view.floor and view.is_in_column(box)]

    title, prose, labels = _above(_in_reach(boxes, view), view.ceiling)
    label = next((label.text for label in labels if title and prose and _LABEL.fullmatch(label.text)), "")
    beside = [box for box in in_column if box.aside_from(GRID) < NEAR]
    for lines in _lines(beside, 0, 1), _below(_lines(in_column, 1, view.floor), view.floor):
        is_prose = are_prose(lines)
        if not prose and any(is_prose):
            prose = list(compress(lines, is_prose))
        if not title and lines and not is_prose[0] and (lines[0].top > 1 or any(is_prose)):
            title = lines[0]
    first_row = min([0, *(grid.top for grid in view.grids)])
    general = () if prose else _general(_lines(boxes, -np.inf, 0), first_row)
    text = _joined(prose)
    if title is None and (run_in := _RUN_IN.fullmatch(text)):
        return Passage(run_in[1], run_in[2])
    return Passage(title.text if title else "", text, general, label)


def _in_reach(boxes: Sequence[TextBox], view: View) -> list[TextBox]:
    """The lines above the grid. One heading may serve a row of grids, such as a puzzle and its answer."""
    rows = [runs(level) for level in levels(boxes, view.ceiling, 0)]
    own = [list(filter(view.is_in_column, row)) for row in rows]
    spans_columns = any(not run.aside_from(grid) for row in own for run in row for grid in view.row)
    has_words = any(LETTERS.search(run.text) or _LABEL.fullmatch(run.text) for row in own for run in row)
    if spans_columns or not has_words:
        own = [its_own or row for its_own, row in zip(own, rows, strict=True)]
    return [merged(part) for row in own for part in _title_apart(row) if _is_a_line(part)]


def _title_apart(row: Sequence[TextBox]) -> list[list[TextBox]]:
    """A title in large words may share its line with the running head, and that with the page's number."""
    row = [run for run in row if not run.is_page_number]
    tallest = max((run.height for run in row if LETTERS.search(run.text)), default=0)
    small = [run for run in row if MUCH_LARGER * run.height < tallest and LETTERS.search(run.text)]
    return [[run for run in row if run not in small], small]


@lru_cache(maxsize=1024)  # each grid of a page asks about all its text
def _says_something(text: str) -> bool:
    """Whether it is words or a number, but no score, label or small print."""
    return bool(LETTERS.search(text) or _NUMBER.fullmatch(text)) and not _ASIDE.search(text)


def _lines(boxes: Sequence[TextBox], top: float, bottom: float) -> list[TextBox]:
    """The lines between two levels, from the top."""
    return [merged(level) for level in levels(boxes, top, bottom) if _is_a_line(level)]


def _is_a_line(level: Sequence[TextBox]) -> bool:
    """A row of bare numbers is clues or the labels of columns."""
    is_a_number = len(level) == 1 and _NUMBER.fullmatch(level[0].text) and not level[0].aside_from(GRID)
    return bool(is_a_number) or any(LETTERS.search(box.text) for box in level)


def _above(lines: Sequence[TextBox], ceiling: float) -> tuple[TextBox | None, list[TextBox], list[TextBox]]:
    """The title, the prose and the labels. Going up from the grid, they come in the reverse order."""
    labels: list[TextBox] = []
    prose: list[TextBox] = []
    level = 0.0
    for line, is_prose in reversed(list(zip(lines, are_prose(lines), strict=True))):
        if level - line.bottom > max(NEAR, 4 * line.height):
            break
        if is_prose and not prose and any(label.height > LARGER * line.height for label in labels):
            break
        if prose and not is_prose and LETTERS.search(line.text):
            return line, prose[::-1], labels
        if is_prose or not prose:
            (prose if is_prose else labels).append(line)
        level = line.top
    # Between two grids, print is more often the lower one's heading than the upper one's footer.
    labels = [label for label in labels if -label.bottom < 2 * (label.top - ceiling)]
    if prose and -prose[0].bottom > 2 * (prose[-1].top - ceiling):
        prose = []
    return max(labels, key=_title_score, default=None), prose[::-1], []


def _title_score(label: TextBox) -> tuple[bool, float]:
    """Large words near the grid are the likeliest title."""
    return bool(LETTERS.search(label.text)), label.height / (1 - 3 * label.bottom)


def _below(lines: Sequence[TextBox], floor: float) -> list[TextBox]:
    """The block of lines right under the grid, unless it is nearer to the next one."""
    block: list[TextBox] = []
    for line in lines:
        if line.top - (block[-1].bottom if block else 1) > (line.height if block else NEAR_BELOW):
            break
        if block and block[-1].text.endswith(".") and line.height > LARGER * block[-1].height:  # the next one's title
            break
        block.append(line)
    return block if block and 2 * (block[0].top - 1) < floor - block[-1].bottom else []


def _general(lines: Sequence[TextBox], first_row: float) -> tuple[Passage, ...]:
    """The last section that has prose, or else the titles above all the grids."""
    is_prose = are_prose(lines)
    if not any(is_prose):
        return tuple(Passage(line.text) for line in lines if line.middle < first_row)
    end = len(lines) - is_prose[::-1].index(True)
    start = next((index + 1 for index in range(end)[::-1] if not is_prose[index]), 0)
    return (Passage(lines[start - 1].text if start else "", _joined(lines[start:end])),)


def _joined(lines: Sequence[TextBox]) -> str:
    """As a paragraph, with the words that a line's end broke made whole."""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(line.text for line in lines))
    text = re.sub(r"\b(\S+)( \1(?!\S)){2,}", r"\1", text)  # bold type, made by printing a word several times
    return re.sub(r"\n(?![A-Z•*])|(?<=[.!?:])\n", " ", text)
