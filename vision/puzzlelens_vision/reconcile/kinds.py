"""Telling what kind of grid this may be, from its heavy borders and its marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Set
from functools import cache
from types import MappingProxyType
from typing import Literal, NamedTuple

import numpy as np

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.clues.cage import MAX_CALCUDOKU
from puzzlelens_solver.model import USUAL_BOX, Box, Grid, Kind, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.groups import Cells
from puzzlelens_vision.recognition.edges import SURE_EDGE, read_borders
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.lettered import Lettered, alphabet_of
from puzzlelens_vision.recognition.margins import NO_SIGN, Gaps, is_futoshiki, read_gaps
from puzzlelens_vision.recognition.outside import has_clues_around
from puzzlelens_vision.recognition.overlapping import Overlapping
from puzzlelens_vision.recognition.remembering import once_a_grid
from puzzlelens_vision.recognition.tints import read_tints
from puzzlelens_vision.reconcile.covers import covers
from puzzlelens_vision.reconcile.layouts import likeliest_cages
from puzzlelens_vision.reconcile.regions import irregular_regions

CLEAR = 3.0  # log odds from which a border or a mark is taken as seen
OFF_THE_BOXES = 0.06  # the share of inner edges that may look wrong in a grid that has boxes
MARKED_CAGES = 0.4  # the share of its regions that must begin with a mark for a grid to be a Calcudoku
MARKS_SAMPLED = 6  # to tell whether the marks have operators
MIN_SIZE_TO_ASSUME_BOXES = 9  # a grid this large that solves with the usual boxes almost surely has them
MIN_SIGNS = 3  # of any kind, that make a grid without regions a Latin square
FAINT_BOXES = 1.0  # the cost of a Latin square that seems to have some
UNSEEN_BOXES = 6.0  # the cost of such a grid being a Sudoku all the same
SPARE_SQUARE = 1.5  # the cost of a square that the outline does not need; few layouts have one
BY_CHANCE = 8.0  # log odds against a solution that keeps the rules of one more square by chance
MAX_REPEATS = 2  # digits that repeat in a row or a column, by misprint or misreading

LayoutName = Literal["sudoku", "calcudoku", "latin", "overlap"]


class Regions(NamedTuple):
    """How a grid is divided. `borders` are the log odds that each inner edge parts two regions."""

    borders: dict[CellPair, float]
    box: Box | None  # where the heavy borders make boxes
    are_cages: bool
    are_drawn: bool  # whether there are any heavy borders at all
    irregular: tuple[Cells, ...] = ()  # the regions of a Sudoku that has no boxes
    grids: tuple[Grid, ...] = ()  # the ways to cover an overlap, that with most squares first
    gaps: Gaps = MappingProxyType({})  # what is between its cells, unless it plainly has regions

    @property
    def are_unequal(self) -> bool:
        """Whether it has a Futoshiki's signs."""
        return is_futoshiki(self.gaps)


class Layout(NamedTuple):
    """What a grid may be before any clue is read. `blank` has its houses."""

    name: LayoutName
    blank: Puzzle
    cost: float = 0
    is_assumed: bool = False  # whether it has boxes that could not be seen
    support: float = 0  # the log odds that it gains by having one solution


def bare_grid(evidence: Evidence, regions: Regions) -> Grid:
    """The cells, the symbols, and the boxes that are seen."""
    if isinstance(evidence, Overlapping):
        return regions.grids[-1] if regions.grids else Grid(evidence.overlap.size)
    return Grid(evidence.size, regions.box, symbols=alphabet_of(evidence).symbols)


def layouts_of(
    evidence: Evidence, regions: Regions, kind: Kind | None, rules: Set[str], is_whole: bool
) -> list[Layout]:
    """Likeliest first. A `kind` overrules the borders. Unless the grid `is_whole`, some borders may be hidden."""
    size, symbols = evidence.size, alphabet_of(evidence).symbols

    def sudoku(is_assumed: bool = False) -> Layout:
        return Layout("sudoku", Puzzle(Grid.sudoku(size, regions.box, symbols=symbols)), 0, is_assumed)

    if isinstance(evidence, Overlapping):
        fewest = len(bare_grid(evidence, regions).origins)
        spares = {grid: len(grid.origins) - fewest for grid in regions.grids}
        return [
            Layout("overlap", Puzzle(grid), SPARE_SQUARE * count, support=BY_CHANCE * count)
            for grid, count in spares.items()
        ]
    if kind == "latin" or (kind is None and _is_latin(evidence, regions, rules)):
        latin = Layout("latin", Puzzle(Grid(size, symbols=symbols)))
        if kind is None and regions.box:
            return [sudoku(), latin._replace(cost=FAINT_BOXES)]
        may_have_boxes = kind is None and size == MIN_SIZE_TO_ASSUME_BOXES and not any(evidence.mesh.gap)
        return [latin, sudoku(is_assumed=True)._replace(cost=UNSEEN_BOXES)] if may_have_boxes else [latin]
    if regions.are_cages if kind is None else kind == "calcudoku":
        if size > MAX_CALCUDOKU:
            return []
        calcudoku = Layout("calcudoku", Puzzle(Grid(size)))
        if kind is None and not regions.are_drawn and size in USUAL_BOX and not _shows_operators(evidence):
            return [calcudoku._replace(cost=1), sudoku(is_assumed=True)]  # a Killer whose boxes cannot be seen
        if kind is None and size == MIN_SIZE_TO_ASSUME_BOXES and not _shows_operators(evidence):
            killer = sudoku(is_assumed=True)._replace(cost=FAINT_BOXES, support=BY_CHANCE)  # with solid cages
            return [calcudoku, killer]
        return [calcudoku]
    if regions.irregular:
        clues = tuple(constraint("region", cells) for cells in regions.irregular)
        return [Layout("sudoku", Puzzle(Grid(size, symbols=symbols), clues=clues))]
    if size in USUAL_BOX and (regions.box or kind or not is_whole or not _has_other_regions(regions, size)):
        return [sudoku(is_assumed=not (regions.box or kind))]
    return []


def _has_other_regions(regions: Regions, size: int) -> bool:
    """Whether it has heavy borders that those of the usual boxes do not account for."""
    if not regions.are_drawn:
        return False
    others = np.array([*regions.borders.values()])[~_parts_boxes(tuple(regions.borders), USUAL_BOX[size])]
    return bool(np.sum(others > CLEAR) >= size / 2)


def _is_latin(evidence: Evidence, regions: Regions, rules: Set[str]) -> bool:
    """With no regions, a grid is a Latin square if it has that kind's clues, and otherwise a Sudoku in poor print."""
    if not regions.gaps:
        return False
    seen = evidence.odds_between("sign")  # the cell network knows dots, but sees nothing of what lies in a gap
    signs = sum(
        costs["none"] > CLEAR and (any(evidence.mesh.gap) or seen[edge] > 0) for edge, costs in regions.gaps.items()
    )
    return regions.are_unequal or signs >= MIN_SIGNS or has_clues_around(evidence, "skyscraper" in rules)


def unsure_symbols(evidence: Evidence) -> Iterator[Finding]:
    """A puzzle need not print every symbol, and then its alphabet is a guess."""
    if isinstance(evidence, Lettered):
        first, *_, last = evidence.alphabet.texts
        message = f"The grid's symbols were taken to run from {first} to {last}, but may be others."
        yield Finding(Doubt((), message, "unclear-kind"), -evidence.alphabet_odds)


def with_symbols_explained(draft: Draft, evidence: Evidence) -> Draft:
    alphabet = alphabet_of(evidence)
    note = f"The printed numbers 10 to {len(alphabet.texts) - 1} are given as the letters A to {alphabet.texts[-1]}."
    return draft.noting(note) if alphabet.is_decimal else draft


def no_layout(regions: Regions) -> Finding:
    seen = "regions of unequal size and no cage marks" if regions.are_drawn else "neither boxes nor cages"
    return Finding(Doubt((), f"The grid has {seen}, so it is no puzzle that puzzlelens knows.", "unknown-grid"))


def assumed_boxes(draft: Draft, regions: Regions) -> Iterator[Finding]:
    """Doubts about boxes that were assumed, not seen. A small grid without them may be any other puzzle."""
    assert draft.puzzle
    puzzle = draft.puzzle
    lines = (*puzzle.grid.rows, *puzzle.grid.columns)
    counts = Counter((line, puzzle.givens[cell]) for line in lines for cell in line if cell in puzzle.givens)
    if counts.total() - len(counts) > MAX_REPEATS and not draft.has("hidden-cell", "glare"):
        yield no_layout(regions)
    has_clues = draft.is_unique or len(puzzle.givens) >= 2 * puzzle.size
    may_be_jigsaw = "extra-region" in draft.types  # whose tints were not all told apart
    # One 6×6 Latin square in thirty keeps the boxes by chance, but every second 4×4 does.
    is_half_given = draft.is_unique and puzzle.size >= 6 and 2 * len(puzzle.givens) >= len(puzzle.cells)
    is_borne_out = is_half_given or (puzzle.size >= MIN_SIZE_TO_ASSUME_BOXES and draft.solutions and has_clues)
    if may_be_jigsaw or not is_borne_out:
        yield Finding(Doubt((), "No boxes could be seen; the usual ones were assumed.", "unclear-kind"))


@once_a_grid
def _shows_operators(evidence: Evidence) -> bool:
    cells = [cell for cell, odds in evidence.odds("mark").items() if odds > 0][:MARKS_SAMPLED]
    tops = (next(iter(ranked.items())) for ranked in evidence.read_marks(cells).values() if ranked)
    return sum(chance for mark, chance in tops if mark.op) > 1  # a mere guess at a Killer's total may have one


def regions_of(evidence: Evidence) -> Regions:
    heavy = evidence.odds_between("heavy")
    if isinstance(evidence, Overlapping):
        grids = covers(evidence, heavy)
        return Regions(heavy, grids[0].box if grids else None, False, True, grids=tuple(grids))
    if any(evidence.mesh.gap):  # its cells' outlines say nothing
        return Regions(heavy, None, False, False, gaps=read_gaps(evidence.picture, evidence.mesh))
    regions = _by_borders(evidence, heavy)
    if regions.are_cages or regions.irregular or (regions.box and not _has_doubtful_boxes(evidence, regions)):
        return regions
    # Signs on the lines, and lines of uneven weight, may pass for heavy borders.
    gaps = read_gaps(evidence.picture, evidence.mesh) if _may_have_signs(evidence) else dict.fromkeys(heavy, NO_SIGN)
    has_none = not regions.are_drawn or is_futoshiki(gaps) or has_clues_around(evidence)
    return regions._replace(gaps=gaps) if has_none else regions


def _may_have_signs(evidence: Evidence) -> bool:
    return bool(evidence.inside("sign").max() > -SURE_EDGE)


def _has_doubtful_boxes(evidence: Evidence, regions: Regions) -> bool:
    """Whether its boxes are faint, and it has clues that a Latin square may have."""
    return not regions.are_drawn and (evidence.inside("sign").max() > 0 or has_clues_around(evidence))


def _by_borders(evidence: Evidence, heavy: dict[CellPair, float]) -> Regions:
    borders = heavy
    are_drawn = sum(odds > CLEAR for odds in borders.values()) >= evidence.size
    marked = {cell for cell, odds in evidence.odds("mark").items() if odds > 0}
    box = _box(evidence.size, borders) or (_large_box(evidence.size, heavy) if len(marked) < evidence.size else None)
    is_fenced = int((evidence.inside("fence").max(axis=-1) > 0).sum()) >= evidence.size
    # The cell network expects boxes, and may see faint ones where tints make a jigsaw.
    if box and not are_drawn and not marked:
        tinted = irregular_regions(evidence.size, tints := read_tints(evidence).borders)
        if tinted and not all(map(_is_rectangle, tinted)):
            return Regions(tints, None, False, False, tuple(tinted))
    if box is None and (is_fenced or not are_drawn):  # cages or regions may be outlined inside their cells, or tinted
        others = read_borders(evidence) if is_fenced else read_tints(evidence).borders
        if not is_fenced and evidence.size > 4 and (box := _box(evidence.size, others)):  # boxes in alternate tints
            return Regions(others, box, False, True)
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


def _box(size: int, borders: dict[CellPair, float]) -> Box | None:
    if size not in USUAL_BOX:
        return None

    odds, (height, width) = np.array([*borders.values()]), USUAL_BOX[size]

    def misfits(box: Box) -> Floats:
        return np.asarray(np.maximum(0, np.where(_parts_boxes(tuple(borders), box), -odds, odds)))

    box = min((height, width), (width, height), key=lambda box: misfits(box).sum())
    costs = misfits(box)
    # Poor print adds borders or loses them. If both clearly happen, a border has moved: it is a jigsaw.
    plain = (odds[costs > CLEAR] > 0).tolist()
    if min(plain.count(True), plain.count(False)) >= 2:
        return None
    return box if np.mean(costs > CLEAR) <= OFF_THE_BOXES and np.mean(costs > 0) <= 3 * OFF_THE_BOXES else None


def _large_box(size: int, borders: dict[CellPair, float]) -> Box | None:
    """A large grid's cells are small, so its light lines may look heavy. Whole lines still stand apart."""
    if size <= MIN_SIZE_TO_ASSUME_BOXES or size not in USUAL_BOX:
        return None
    odds = np.zeros((2, size, size))
    for (one, other), each in borders.items():
        odds[(0, other.row, one.column) if one.column == other.column else (1, other.column, one.row)] = each
    lighter, heavier = np.quantile(odds[:, 1:], [0.2, 0.8], axis=2)
    for box in (USUAL_BOX[size], USUAL_BOX[size][::-1]):
        parts = np.arange(1, size) % np.array(box)[:, None] == 0
        if lighter[parts].min() > np.median(heavier[~parts]):
            return box
    return None


@cache
def _parts_boxes(edges: tuple[CellPair, ...], box: Box) -> Floats:
    """Whether each edge lies between two boxes."""
    places = np.array([[(cell.row, cell.column) for cell in edge] for edge in edges]) // box
    return np.asarray((places[:, 0] != places[:, 1]).any(axis=1))
