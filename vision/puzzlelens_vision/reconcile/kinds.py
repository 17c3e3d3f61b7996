"""Telling what kind of grid this is, from its heavy borders and its marks."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import USUAL_BOX, Box
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.evidence import Evidence, Pair
from puzzlelens_vision.recognition.tints import read_tints
from puzzlelens_vision.reconcile.clues.regions import irregular_regions
from puzzlelens_vision.reconcile.layouts import Cells, likeliest_cages

CLEAR = 3.0  # log odds from which a border or a mark is taken as seen
OFF_THE_BOXES = 0.06  # the share of inner edges that may look wrong in a grid that has boxes
MARKED_CAGES = 0.4  # the share of its regions that must begin with a mark for a grid to be a Calcudoku


class Regions(NamedTuple):
    """How a grid is divided. `borders` are the log odds that each inner edge parts two regions."""

    borders: dict[Pair, float]
    box: Box | None  # where the heavy borders make boxes
    are_cages: bool
    are_drawn: bool  # whether there are any heavy borders at all
    irregular: tuple[Cells, ...] = ()  # the regions of a Sudoku that has no boxes


def regions_of(evidence: Evidence) -> Regions:
    borders = heavy = evidence.odds_between("heavy")
    are_drawn = sum(odds > CLEAR for odds in borders.values()) >= evidence.size
    box = _box(evidence.size, borders)
    marked = {cell for cell, odds in evidence.odds("mark").items() if odds > 0}
    is_fenced = int((evidence.inside("fence").max(axis=-1) > 0).sum()) >= evidence.size
    if box is None and (is_fenced or not are_drawn):  # cages or regions may be outlined inside their cells, or tinted
        others = evidence.odds_between("fence") if is_fenced else read_tints(evidence).borders
        borders = {edge: float(np.logaddexp(odds, others[edge])) for edge, odds in borders.items()}
    firsts = {region[0] for region in likeliest_cages(borders)}
    irregular = irregular_regions(evidence.size, heavy if are_drawn else borders)
    # A Calcudoku's cages may be as many and as large as a Sudoku's regions, but then each has a mark.
    if irregular and not all(map(_is_rectangle, irregular)) and marked != firsts:
        return Regions(borders, None, False, are_drawn, tuple(irregular))
    # Four square cages look like a 4×4 Sudoku's boxes, but for their marks.
    are_cages = marked == firsts and evidence.size == 4 if box else len(marked) >= max(2, MARKED_CAGES * len(firsts))
    return Regions(borders, None if are_cages else box, are_cages, are_drawn)


def _is_rectangle(cells: Cells) -> bool:
    return len({cell.row for cell in cells}) * len({cell.column for cell in cells}) == len(cells)


def _box(size: int, borders: dict[Pair, float]) -> Box | None:
    if size not in USUAL_BOX:
        return None

    odds, (height, width) = np.array([*borders.values()]), USUAL_BOX[size]

    def misfits(box: Box) -> Floats:
        return np.asarray(np.maximum(0, np.where(_parts_boxes(tuple(borders), box), -odds, odds)))

    box = min((height, width), (width, height), key=lambda box: misfits(box).sum())
    costs = misfits(box)
    # Poor print adds borders or loses them. Doing both, plainly, has moved a border: the regions are a jigsaw.
    plain = (odds[costs > CLEAR] > 0).tolist()
    if min(plain.count(True), plain.count(False)) >= 2:
        return None
    return box if np.mean(costs > CLEAR) <= OFF_THE_BOXES and np.mean(costs > 0) <= 3 * OFF_THE_BOXES else None


@cache
def _parts_boxes(edges: tuple[Pair, ...], box: Box) -> Floats:
    """Whether each edge lies between two boxes."""
    places = np.array([[(cell.row, cell.column) for cell in edge] for edge in edges]) // box
    return np.asarray((places[:, 0] != places[:, 1]).any(axis=1))
