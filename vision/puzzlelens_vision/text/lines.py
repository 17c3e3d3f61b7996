"""A page's phrases as one grid sees them, joined into lines. Lengths are in sides of that grid, from its top left."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from puzzlelens_vision.finding.lattice import are_within
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.phrases import Phrase

LONGEST_TITLE = 8  # words
LARGER = 1.15  # times the height of the prose near it, for a title to start a new section
PHRASE_GAP = 2.5  # heights of a line; a wider gap lies between two columns
NEAR = 0.5  # the widest gap within the text of one grid
NEAR_BELOW = 0.25  # text that is farther below a grid is a footer
BARE_NUMBER_GAP = 2.5  # of its own heights; a bare number that is farther from the grid is the page's

LETTERS = re.compile(r"[^\W\d_]{3}")
_STOP = re.compile(r"[.,;]$|([^\W\d]+ ){2}[^\W\d]{4,}\. [A-Z]\w* [a-z]")  # at the end, or between two sentences


class TextBox(NamedTuple):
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

    @property
    def is_bare_number(self) -> bool:
        return self.text.replace(" ", "").isdigit()

    @property
    def is_page_number(self) -> bool:
        return self.is_bare_number and max(-self.bottom, self.top - 1) > BARE_NUMBER_GAP * self.height

    def aside_from(self, other: TextBox) -> float:
        return max(other.left - self.right, self.left - other.right, 0)

    def is_level_with(self, other: TextBox) -> bool:
        return other.top < self.middle < other.bottom


GRID = TextBox(0, 0, 1, 1)


def outside(meshes: Sequence[Mesh], phrases: Sequence[Phrase]) -> list[Phrase]:
    """The phrases that lie in no grid."""
    centres = np.array([phrase.corners for phrase in phrases]).reshape(-1, 4, 2).mean(axis=1)
    is_outside = np.ones(len(phrases), bool)
    for mesh in meshes if phrases else ():
        is_outside &= ~are_within(centres, mesh.corners)
    return list(compress(phrases, is_outside))


class View:
    """The page from the grid of an upright mesh. `boxes` is the text that runs across."""

    def __init__(self, mesh: Mesh, others: Sequence[Mesh], phrases: Sequence[Phrase]) -> None:
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
        outlines = np.array(
            [*(each.corners for each in (mesh, *others)), *(each.corners for each in phrases)], np.float32
        )
        points = cv2.perspectiveTransform(outlines, cv2.getPerspectiveTransform(outlines[0], square))
        bounds = np.concatenate([points.min(axis=1), points.max(axis=1)], axis=1)
        grids, texts = bounds[: len(others) + 1], bounds[len(others) + 1 :]
        boxes = (TextBox._make([*text, phrase.text]) for text, phrase in zip(texts.tolist(), phrases, strict=True))
        self.boxes = [box for box in boxes if len(box.text) < 4 or box.right - box.left > box.height]
        self.grids = [TextBox(*grid) for grid in grids[1:].tolist()]
        self.row = [grid for grid in self.grids if grid.top < 1 and grid.bottom > 0]
        self.ceiling = max((grid.bottom for grid in self.grids if grid.bottom <= 0), default=-np.inf)
        self.floor = min((grid.top for grid in self.grids if grid.top >= 1), default=np.inf)

    def is_in_column(self, box: TextBox) -> bool:
        """Whether no other grid of the row is nearer to it."""
        return all(box.aside_from(GRID) <= box.aside_from(grid) for grid in self.row)


def levels(boxes: Sequence[TextBox], top: float, bottom: float) -> list[list[TextBox]]:
    """The boxes between two heights, a line at a time from the top, and each line from the left."""
    found: list[list[TextBox]] = []
    for box in sorted((box for box in boxes if top < box.middle < bottom), key=lambda box: box.middle):
        if found and box.is_level_with(found[-1][0]):
            found[-1].append(box)
        else:
            found.append([box])
    return list(map(sorted, found))


def runs(level: Sequence[TextBox]) -> list[TextBox]:
    """The phrases of one level, joined where they are close. A PDF may hold a line in many pieces."""
    found = [level[0]]
    for box in level[1:]:
        found.append(merged([found.pop(), box]) if box.aside_from(found[-1]) < PHRASE_GAP * box.height else box)
    return found


def merged(boxes: Sequence[TextBox]) -> TextBox:
    lefts, tops, rights, bottoms, texts = zip(*boxes, strict=True)
    return TextBox(min(lefts), min(tops), max(rights), max(bottoms), " ".join(texts))


def are_prose(lines: Sequence[TextBox]) -> list[bool]:
    """A line is prose if it is long, if it reads as part of a sentence, or if a sentence runs into it or out of it."""
    answers = [
        bool(LETTERS.search(line.text))
        and (_is_long(line.text) or line.text[0].islower() or bool(_STOP.search(line.text)))
        for line in lines
    ]
    for index, (line, after) in enumerate(pairwise(lines)):
        is_close = after.top - line.bottom < after.height and 1 / LARGER < after.height / line.height < LARGER
        if is_close and line.text[-1] not in ".!" and LETTERS.search(after.text):
            answers[index] |= after.text[0].islower()
            answers[index + 1] |= answers[index]
    return answers


def _is_long(text: str) -> bool:
    """A running head may have many words, but most of them are capitalised."""
    words = text.split()
    return len(words) > LONGEST_TITLE and (text.isupper() or 3 * sum(map(str.islower, words)) > len(words))
