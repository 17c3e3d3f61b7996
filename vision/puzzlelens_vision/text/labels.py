"""The short lines that may say which puzzle a grid is: its own labels, and the headings of its page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.lines import GRID, LETTERS, NEAR, NEAR_BELOW, TextBox, View, are_prose, levels, merged, runs
from puzzlelens_vision.text.numbering import number_in
from puzzlelens_vision.text.phrases import Phrase

CLEARLY_NEARER = 2  # times nearer to one of two grids, for a line between them to be that one's


class Labels(NamedTuple):
    """Both have the likeliest first."""

    own: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()


class _Nearby(NamedTuple):
    text: str
    gap: float
    gap_to_next: float  # from it to the grid on its far side


def labels_of(meshes: Sequence[Mesh], phrases: Sequence[Phrase]) -> list[Labels]:
    """For each upright mesh. A line midway between two grids goes by whether the page has numbers above or below."""
    views = [View(mesh, [*meshes[:index], *meshes[index + 1 :]], phrases) for index, mesh in enumerate(meshes)]
    sides = [(list(_above(view)), list(_below(view))) for view in views]
    above, below = (sum(any(number_in(label.text) for label in pair[side]) for pair in sides) for side in (0, 1))
    found = []
    for view, pair in zip(views, sides, strict=True):
        usual, other = pair[::-1] if below > above else pair
        own = [label.text for label in usual if label.gap < CLEARLY_NEARER * label.gap_to_next]
        own += [label.text for label in other if CLEARLY_NEARER * label.gap <= label.gap_to_next]
        found.append(Labels(tuple(own), tuple(_headings(view))))
    return found


def _above(view: View) -> Iterator[_Nearby]:
    reached = 0.0
    for level, labels in reversed(_labelled(_column(view), view.ceiling, 0)):
        if reached - level.bottom > max(NEAR, 4 * level.height):
            return
        reached = level.top
        yield from _own(labels, -level.bottom, level.top - view.ceiling)


def _below(view: View) -> Iterator[_Nearby]:
    for level, labels in _labelled(_column(view), 1, view.floor):
        if level.top - 1 < NEAR_BELOW:
            yield from _own(labels, level.top - 1, view.floor - level.bottom)


def _column(view: View) -> list[TextBox]:
    """The text that may be the grid's own. Several bare numbers around it are clues, or the labels of its lines."""
    near = (box for box in view.boxes if view.ceiling < box.middle < view.floor and box.aside_from(GRID) < NEAR)
    rows = levels(list(filter(view.is_in_column, near)), -np.inf, np.inf)
    bare = [[box for box in row if box.is_bare_number and not box.is_page_number] for row in rows]
    has_clues = any(len(row) > 1 or " " in box.text or box.is_level_with(GRID) for row in bare for box in row)
    found = (run for row in rows for run in runs(row))
    return [run for run in found if not (run.is_page_number or (has_clues and run.is_bare_number))]


def _own(labels: Sequence[TextBox], gap: float, gap_to_next: float) -> Iterator[_Nearby]:
    for label in sorted(labels, key=lambda label: -label.height):
        yield _Nearby(label.text, gap, gap_to_next)


def _headings(view: View) -> Iterator[str]:
    """Those above the grid, the nearest first, and then the page's foot."""
    head, foot = min([0, *(grid.top for grid in view.grids)]), max([1, *(grid.bottom for grid in view.grids)])
    words = [box for box in view.boxes if LETTERS.search(box.text) and not number_in(box.text)]
    for level, labels in (*reversed(_labelled(words, -np.inf, 0)), *_labelled(words, foot, np.inf)):
        in_column = [label for label in labels if view.is_in_column(label)]
        yield from (label.text for label in in_column)
        if not head < level.middle < foot:
            yield " ".join(label.text for label in labels if label not in in_column)


def _labelled(boxes: Sequence[TextBox], top: float, bottom: float) -> list[tuple[TextBox, list[TextBox]]]:
    """Each level between two heights, with its runs that are not prose. Two words are a label in any case."""
    rows = [runs(level) for level in levels(boxes, top, bottom)]
    prose = iter(are_prose([run for row in rows for run in row]))
    return [(merged(row), [run for run in row if not next(prose) or run.text.count(" ") < 2]) for row in rows]
