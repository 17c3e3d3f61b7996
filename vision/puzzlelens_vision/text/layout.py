"""Which of a page's phrases belong to a grid. Lengths are in sides of that grid, from its top left corner."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.phrases import Phrase

LONGEST_TITLE = 8  # words
LARGER = 1.15  # times the height of the prose near it, for a title to start a new section
PHRASE_GAP = 2.5  # heights of a line; a wider gap lies between two columns
NEAR = 0.5  # the widest gap within the text of one grid
NEAR_BELOW = 0.25  # text that is farther below a grid is a footer

_LETTERS = re.compile(r"[^\W\d_]{3}")
_NUMBER = re.compile(r"(#|N\S{1,2} ?)?\d[\d.-]*\)?")
_LABEL = re.compile(r"([^\W\d]{2,}\.? ?)?(#|No\.? ?)?\d+")  # "Puzzle #3"
_STOP = re.compile(r"[.,;]$|([^\W\d]+ ){2}[^\W\d]{4,}\. [A-Z]\w* [a-z]")  # at the end, or between two sentences
_SCORE = r"[\d+, ]+(total )?(points?|pts)|points?:? \d+"
_ASIDE = re.compile(
    rf"^({_SCORE}|ex\.?|(ex\.? )?sol\.?|example|solution|answer)$|©|copyright|www\.|\.(com|org|net)\b", re.IGNORECASE
)
_RUN_IN = re.compile(r"([^:]{,40}doku[^:.]{,10}): (.*)", re.IGNORECASE | re.DOTALL)  # "3. Arrow Sudoku: Fill in"


@dataclass(frozen=True)
class Passage:
    """A grid's title and the prose that goes with it. `general` is the page's, which may or may not apply to it."""

    title: str = ""
    prose: str = ""
    general: tuple[Passage, ...] = ()
    label: str = ""  # its own number, where the title serves several grids


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str = ""

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def aside_from(self, other: _Box) -> float:
        return max(other.left - self.right, self.left - other.right, 0)

    def is_level_with(self, other: _Box) -> bool:
        return other.top < self.middle < other.bottom

    def is_in(self, other: _Box) -> bool:
        return other.left < (self.left + self.right) / 2 < other.right and self.is_level_with(other)


_GRID = _Box(0, 0, 1, 1)


def passage_of(mesh: Mesh, others: Sequence[Mesh], phrases: Sequence[Phrase]) -> Passage:
    """The text of the grid of an upright mesh, on a page that has other grids too."""
    if not phrases:
        return Passage()
    grids = _boxes(mesh, [other.corners.tolist() for other in others], [""] * len(others))
    boxes = _boxes(mesh, [phrase.corners for phrase in phrases], [phrase.text for phrase in phrases])
    boxes = [box for box in boxes if _is_text(box)]
    for grid in (_GRID, *grids):
        boxes = [box for box in boxes if not box.is_in(grid)]
    row = [grid for grid in grids if grid.top < 1 and grid.bottom > 0]
    ceiling = max((grid.bottom for grid in grids if grid.middle < 0 and grid not in row), default=-np.inf)
    floor = min((grid.top for grid in grids if grid.middle > 1 and grid not in row), default=np.inf)
    in_column = [box for box in boxes if _is_nearest(box, row)]

    title, prose, labels = _above(_in_reach(boxes, row, ceiling), ceiling)
    label = next((label.text for label in labels if title and prose and _LABEL.fullmatch(label.text)), "")
    beside = [box for box in in_column if box.aside_from(_GRID) < NEAR]
    for lines in _lines(beside, 0, 1), _below(_lines(in_column, 1, floor), floor):
        are_prose = _are_prose(lines)
        if not prose and any(are_prose):
            prose = [line for line, is_prose in zip(lines, are_prose, strict=True) if is_prose]
        if not title and lines and not are_prose[0] and (lines[0].top > 1 or any(are_prose)):
            title = lines[0]
    first_row = min([0, *(grid.top for grid in grids)])
    general = () if prose else _general(_lines(boxes, -np.inf, 0), first_row)
    text = _joined(prose)
    if title is None and (run_in := _RUN_IN.fullmatch(text)):
        return Passage(run_in[1], run_in[2])
    return Passage(title.text if title else "", text, general, label)


def _is_nearest(box: _Box, row: Sequence[_Box]) -> bool:
    """Whether no other grid of the row is nearer to it."""
    return all(box.aside_from(_GRID) <= box.aside_from(grid) for grid in row)


def _in_reach(boxes: Sequence[_Box], row: Sequence[_Box], ceiling: float) -> list[_Box]:
    """The lines above the grid. One heading may serve a row of grids, such as a puzzle and its answer."""
    rows = [_runs(level) for level in _levels(boxes, ceiling, 0)]
    own = [[run for run in runs if _is_nearest(run, row)] for runs in rows]
    spans_columns = any(not run.aside_from(grid) for runs in own for run in runs for grid in row)
    has_words = any(_LETTERS.search(run.text) or _LABEL.fullmatch(run.text) for runs in own for run in runs)
    if spans_columns or not has_words:
        own = [its_own or runs for its_own, runs in zip(own, rows, strict=True)]
    return [_merged(runs) for runs in own if _is_a_line(runs)]


def _boxes(mesh: Mesh, outlines: Sequence[Sequence[Sequence[float]]], texts: Sequence[str]) -> list[_Box]:
    if not outlines:
        return []
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    flatten = cv2.getPerspectiveTransform(mesh.corners.astype(np.float32), square)
    points = cv2.perspectiveTransform(np.array(outlines, np.float32), flatten)
    bounds = np.concatenate([points.min(axis=1), points.max(axis=1)], axis=1).tolist()
    return [
        _Box(left, top, right, bottom, text) for (left, top, right, bottom), text in zip(bounds, texts, strict=True)
    ]


def _is_text(box: _Box) -> bool:
    """Whether it runs across, and is words or a number, but no score, label or small print."""
    runs_across = len(box.text) < 4 or box.right - box.left > box.height
    return runs_across and _says_something(box.text)


@lru_cache(maxsize=1024)  # each grid of a page asks about all its text
def _says_something(text: str) -> bool:
    return bool(_LETTERS.search(text) or _NUMBER.fullmatch(text)) and not _ASIDE.search(text)


def _lines(boxes: Sequence[_Box], top: float, bottom: float) -> list[_Box]:
    """The lines between two levels, from the top."""
    return [_merged(level) for level in _levels(boxes, top, bottom) if _is_a_line(level)]


def _levels(boxes: Sequence[_Box], top: float, bottom: float) -> list[list[_Box]]:
    levels: list[list[_Box]] = []
    for box in sorted((box for box in boxes if top < box.middle < bottom), key=lambda box: box.middle):
        if levels and box.is_level_with(levels[-1][0]):
            levels[-1].append(box)
        else:
            levels.append([box])
    return list(map(sorted, levels))


def _runs(level: Sequence[_Box]) -> list[_Box]:
    """The phrases of one level, joined where they are close. A PDF may hold a line in many pieces."""
    runs = [level[0]]
    for box in level[1:]:
        runs.append(_merged([runs.pop(), box]) if box.aside_from(runs[-1]) < PHRASE_GAP * box.height else box)
    return runs


def _is_a_line(level: Sequence[_Box]) -> bool:
    """A row of bare numbers is clues or the labels of columns."""
    is_a_number = len(level) == 1 and _NUMBER.fullmatch(level[0].text) and not level[0].aside_from(_GRID)
    return bool(is_a_number) or any(_LETTERS.search(box.text) for box in level)


def _merged(boxes: Sequence[_Box]) -> _Box:
    lefts, tops, rights, bottoms, texts = zip(*boxes, strict=True)
    return _Box(min(lefts), min(tops), max(rights), max(bottoms), " ".join(texts))


def _are_prose(lines: Sequence[_Box]) -> list[bool]:
    """A line is prose if it is long, if it reads as part of a sentence, or if a sentence runs into it or out of it."""
    answers = [
        bool(_LETTERS.search(line.text))
        and (len(line.text.split()) > LONGEST_TITLE or line.text[0].islower() or bool(_STOP.search(line.text)))
        for line in lines
    ]
    for index, (line, after) in enumerate(pairwise(lines)):
        is_close = after.top - line.bottom < after.height and 1 / LARGER < after.height / line.height < LARGER
        if is_close and line.text[-1] not in ".!" and _LETTERS.search(after.text):
            answers[index] |= after.text[0].islower()
            answers[index + 1] |= answers[index]
    return answers


def _above(lines: Sequence[_Box], ceiling: float) -> tuple[_Box | None, list[_Box], list[_Box]]:
    """The title, the prose and the labels. Going up from the grid, they come in the reverse order."""
    labels: list[_Box] = []
    prose: list[_Box] = []
    level = 0.0
    for line, is_prose in reversed(list(zip(lines, _are_prose(lines), strict=True))):
        if level - line.bottom > max(NEAR, 4 * line.height):
            break
        if is_prose and not prose and any(label.height > LARGER * line.height for label in labels):
            break
        if prose and not is_prose and _LETTERS.search(line.text):
            return line, prose[::-1], labels
        if is_prose or not prose:
            (prose if is_prose else labels).append(line)
        level = line.top
    # Between two grids, print is more often the lower one's heading than the upper one's footer.
    labels = [label for label in labels if -label.bottom < 2 * (label.top - ceiling)]
    if prose and -prose[0].bottom > 2 * (prose[-1].top - ceiling):
        prose = []
    return max(labels, key=_promise, default=None), prose[::-1], []


def _promise(label: _Box) -> tuple[bool, float]:
    """Large words near the grid are the likeliest title."""
    return bool(_LETTERS.search(label.text)), label.height / (1 - 3 * label.bottom)


def _below(lines: Sequence[_Box], floor: float) -> list[_Box]:
    """The block of lines right under the grid, unless it is nearer to the next one."""
    block: list[_Box] = []
    for line in lines:
        if line.top - (block[-1].bottom if block else 1) > (line.height if block else NEAR_BELOW):
            break
        if block and block[-1].text.endswith(".") and line.height > LARGER * block[-1].height:  # the next one's title
            break
        block.append(line)
    return block if block and 2 * (block[0].top - 1) < floor - block[-1].bottom else []


def _general(lines: Sequence[_Box], first_row: float) -> tuple[Passage, ...]:
    """The last section that has prose, or else the titles above all the grids."""
    are_prose = _are_prose(lines)
    if not any(are_prose):
        return tuple(Passage(line.text) for line in lines if line.middle < first_row)
    end = len(lines) - are_prose[::-1].index(True)
    start = next((index + 1 for index in range(end)[::-1] if not are_prose[index]), 0)
    return (Passage(lines[start - 1].text if start else "", _joined(lines[start:end])),)


def _joined(lines: Sequence[_Box]) -> str:
    """As a paragraph, with the words that a line's end broke made whole."""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(line.text for line in lines))
    text = re.sub(r"\b(\S+)( \1(?!\S)){2,}", r"\1", text)  # bold type, made by printing a word several times
    return re.sub(r"\n(?![A-Z•*])|(?<=[.!?:])\n", " ", text)
