"""Ink that no chosen clue draws. It may be a rule that we do not know, so the grid is never solved without it."""

from __future__ import annotations

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import USUAL_BOX, Cell, Clue
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.findings import CERTAIN, SURE_MARKING, Finding
from puzzlelens_vision.ranks import quantile
from puzzlelens_vision.recognition.channels import EMPTY, SPANS
from puzzlelens_vision.recognition.edges import read_signs
from puzzlelens_vision.recognition.evidence import CellPair, Evidence
from puzzlelens_vision.recognition.lettered import foreign_symbols
from puzzlelens_vision.recognition.margins import Gaps
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.recognition.outlines import read_outlines
from puzzlelens_vision.recognition.outside import MIN_OUTSIDE_CLUES, numbers_around
from puzzlelens_vision.reconcile.clues.diagonals import stray_lines
from puzzlelens_vision.reconcile.clues.outside import DIAGONAL
from puzzlelens_vision.reconcile.digits import cells_with
from puzzlelens_vision.reconcile.printed import Print

SUSPECTED = -0.5  # log odds from which a marking is worth a look
EACH_FURTHER_CELL = 0.5  # log odds
CLUTTER = 3.0  # log odds
PLAIN_CELL = 4.0  # log odds against a shape
LABELS_IN_ORDER = 0.4  # the share of a side's numbers that must count up, or down, to be mere labels
LABELS_MIGHT_FIT = -2.5  # their mean log probability of doing so; legible clues score far less


class Marking(NamedTuple):
    name: str
    odds: float
    cells: tuple[Cell, ...]

    @property
    def finding(self) -> Finding:
        verb = "has" if self.odds > SURE_MARKING else "may have"
        message = f"The grid {verb} {self.name}, whose rules puzzlelens does not know."
        return Finding(Doubt(self.cells, message, "unknown-marking"), self.odds)

    def lies_beside(self, cells: Collection[Cell]) -> bool:
        """Whether most of it is in these cells or next to them."""
        near = sum(own in cells or any(map(own.touches, cells)) for own in self.cells)
        return 2 * near > len(self.cells)


def unexplained(grid: Print, clues: Collection[Clue], hidden: Collection[Cell], lacks_a_rule: bool) -> list[Finding]:
    """The markings that are at least suspected, surest first. A grid with several solutions `lacks_a_rule`."""
    if grid.layout.name == "calcudoku":
        markings = [*_in_calcudoku(grid), _on_corners(grid, clues, lacks_a_rule)]
    elif grid.layout.name == "latin" and grid.regions.are_unequal:
        # To the cell network, its signs and rounded cells look like all sorts of things.
        markings = [
            _marking("letters or shapes in its cells", dict.fromkeys(foreign_symbols(grid.evidence), CERTAIN), 2)
        ]
    else:
        markings = [*_in_sudoku(grid, clues, lacks_a_rule), _on_corners(grid, clues, lacks_a_rule)]
    if grid.layout.name == "latin" and (grid.regions.are_unequal or any(grid.evidence.mesh.gap)):
        markings.append(_marking("numbers or shapes between cells", _other_signs(grid.regions.gaps), 2))
    markings += _in_latin(grid) if grid.layout.name == "latin" else []
    markings += _around(grid, clues, lacks_a_rule)
    # The rim of whatever hides a cell may look like any marking.
    suspected = (marking for marking in markings if marking.odds > SUSPECTED and not marking.lies_beside(hidden))
    return [marking.finding for marking in sorted(suspected, key=lambda marking: -marking.odds)]


def _in_calcudoku(grid: Print) -> list[Marking]:
    evidence = grid.evidence
    return [
        _marking("letters or shapes in its cells", evidence.odds("symbol"), 2),
        _marking("thermometers or thick lines", _by_cell(grid.lines.tubes), 3),
        _marking("dots or signs between cells", _by_cell(evidence.odds_between("sign")), 3),
        _marking("marked diagonals", _likeliest(evidence, "falling", "rising"), (evidence.size + 1) // 2),
    ]


def _in_sudoku(grid: Print, clues: Collection[Clue], lacks_a_rule: bool) -> list[Marking]:
    evidence, lines = grid.evidence, grid.lines

    def outside(odds: dict[Cell, float], *types: str) -> dict[Cell, float]:
        taken = {cell for clue in clues if clue.type in types for cell in clue.cells}
        return {cell: chance for cell, chance in odds.items() if cell not in taken}

    has_heads = evidence.inside("head").max() > 0
    slanting = stray_lines(evidence, grid.blank.grid)
    headless = _by_cell(lines.tubes | ({} if has_heads else lines.shafts))
    headless = {cell: odds for cell, odds in headless.items() if cell in slanting}  # a thick diagonal is like a tube
    # Small numbers may as well be a player's notes, and outlines an app's tiles.
    may_lack_cages = lacks_a_rule and not any(clue.type == "killer" for clue in clues)
    outlines = evidence.by_cell(np.sort(evidence.inside("fence"))[..., -2])
    symbols = outside(evidence.odds("symbol"), "arrow", "thermo", "diagonal")
    return [
        # Each further square of an overlap is one more chance of a blot or an odd hand.
        _marking("letters or shapes in its cells", symbols, 1 + len(grid.blank.grid.origins)),
        _marking("lines with no bulb or arrowhead", outside(headless, "thermo", "arrow", "diagonal"), 3),
        _marking("circles with no line", {} if has_heads else outside(evidence.odds("circle"), "odd", "arrow"), 3),
        _marking("numbers or shapes between cells", _other_signs(read_signs(evidence)), 3),
        _marking("slanting lines", outside(slanting, "arrow", "thermo"), 4),
        _marking("small numbers in its cells", evidence.odds("mark") if may_lack_cages else {}, 3),
        _marking("outlines without totals", outlines if may_lack_cages else {}, 4),
        _stray_outlines(evidence, clues),
    ]


def _stray_outlines(evidence: Evidence, clues: Collection[Clue]) -> Marking:
    """Pieces of outline away from a Killer's cages. They may be all that shows of a faint cage with a hidden total."""
    caged = {cell for clue in clues if clue.type == "killer" for cell in clue.cells}
    sides = read_outlines(evidence) if caged else {}
    strays = [side[0] for side, odds in sides.items() if odds > 0 and caged.isdisjoint(side)]
    return Marking("outlines without totals", 0 if len(strays) > 1 else -np.inf, tuple(sorted(set(strays))))


def _in_latin(grid: Print) -> list[Marking]:
    """Clues that are read in a Sudoku, but not in a Latin square."""
    evidence = grid.evidence
    shapes = _likeliest(evidence, "circle", "disc", "square")
    empty = {cell: shapes[cell] for cell in cells_with(evidence, EMPTY)}  # an app may set its givens on shapes
    if grid.regions.are_unequal:
        # Its own boxes may look like shapes, but then nearly all of them do.
        has_plain_cells = quantile([*empty.values()] or [0], 0.2) < -PLAIN_CELL
        return [_marking("circles or shapes in its cells", empty if has_plain_cells else {}, 3)]
    return [
        _marking("cages", evidence.by_cell(np.sort(evidence.inside("fence"))[..., -2]), evidence.size),
        _marking("circles or shapes in its cells", empty, 3),
    ]


def _on_corners(grid: Print, clues: Collection[Clue], lacks_a_rule: bool) -> Marking:
    # Where four cells of one cage meet, some programs draw its outline round the crossing.
    ringed = {cell for clue in clues if clue.type == "killer" for cell in _in_blocks(clue.cells)}
    odds = {cell: each for cell, each in grid.evidence.odds("corner").items() if cell not in ringed}
    fewest = round((4 if lacks_a_rule else 7) * max(len(grid.blank.cells) / 81, 1))
    marking = _marking("marks at the corners of its cells", odds, fewest)
    # Boxes with round corners leave a notch at each of them. In a box two cells deep, most cells touch a corner.
    size = grid.blank.size
    height, width = grid.blank.box or USUAL_BOX.get(size, (size, size))
    are_notches = all((cell.row + 1) % height < 2 and (cell.column + 1) % width < 2 for cell in marking.cells)
    return marking._replace(odds=-np.inf) if are_notches and min(height, width) > 2 and not lacks_a_rule else marking


def _in_blocks(cells: Collection[Cell]) -> set[Cell]:
    """Those that make two by two with three others."""
    places = {(cell.row, cell.column): cell for cell in cells}
    blocks = ([*product((row, row + 1), (column, column + 1))] for row, column in places)
    return {places[place] for block in blocks if all(place in places for place in block) for place in block}


def _around(grid: Print, clues: Collection[Clue], lacks_a_rule: bool) -> list[Marking]:
    """Numbers outside the border, unless they were read as clues. A guess at their meaning must give one solution."""
    read = {clue.type for clue in clues if clue.geometry == "outside"}
    if read and (not lacks_a_rule or read <= {DIAGONAL, *grid.rules}):
        return []
    plain = {
        each.beside: -each.nothing for each in numbers_around(grid.evidence) if each.is_clear and not each.is_label
    }
    odds = _outside_clues(grid.evidence) | (plain if lacks_a_rule and len(plain) >= MIN_OUTSIDE_CLUES else {})
    # Captions, labels and page numbers stand beside many grids, so it takes more to call them clues of a sound puzzle.
    is_one_enough = lacks_a_rule and max(odds.values(), default=0) > SURE_MARKING
    outside = _marking("clues outside its border", odds, 1 if is_one_enough else 2)
    return [outside._replace(odds=CERTAIN if read else outside.odds - CLUTTER * (not lacks_a_rule))]


def _other_signs(signs: Gaps) -> dict[Cell, float]:
    """The log odds of a sign that is none of those which its network knows."""
    return _by_cell(
        {
            edge: min(cost for sign, cost in costs.items() if sign != "other") - costs["other"]
            for edge, costs in signs.items()
        }
    )


def _by_cell(odds: dict[CellPair, float]) -> dict[Cell, float]:
    """For each cell, the log odds of its likeliest pair."""
    return {cell: odds[pair] for pair in sorted(odds, key=odds.__getitem__) for cell in pair}


def _likeliest(evidence: Evidence, *flags: str) -> dict[Cell, float]:
    return evidence.by_cell(np.max([evidence.inside(flag) for flag in flags], axis=0))


def _marking(name: str, odds: dict[Cell, float], fewest: int) -> Marking:
    """A marking is as sure as the least sure of the `fewest` cells that the smallest one would cover."""
    sureness = sorted(odds.values())[-fewest] if len(odds) >= fewest else -np.inf
    cells = tuple(sorted(cell for cell, chance in odds.items() if chance > SUSPECTED))
    return Marking(name, sureness + EACH_FURTHER_CELL * max(0, len(cells) - fewest), cells)


def _outside_clues(evidence: Evidence) -> dict[Cell, float]:
    """The log odds of a clue beside each cell of the border. Numbers that count the rows or columns are none."""
    size, logits, found = evidence.size, evidence.logits, dict[Cell, float]()
    counting, labelled = np.arange(size), {number.side for number in numbers_around(evidence) if number.is_label}
    clockwise = (
        (logits[0, 1:-1], evidence.cells[:size]),
        (logits[1:-1, -1], evidence.cells[size - 1 :: size]),
        (logits[-1, 1:-1], evidence.cells[-size:]),
        (logits[1:-1, 0], evidence.cells[::size]),
    )
    for index, (side, cells) in enumerate(clockwise):
        if (odds := side[:, SPANS["outside"].start]).max() <= SUSPECTED:
            continue
        digits = log_softmax(side[:, SPANS["digit"]])
        orders = (counting, counting[::-1], counting - 1) if size <= digits.shape[1] else ()
        if index not in labelled and not any(_reads_as(digits, order) for order in orders):
            found |= {
                cell: max(float(chance), found.get(cell, -np.inf)) for cell, chance in zip(cells, odds, strict=True)
            }
    return found


def _reads_as(digits: Floats, order: Floats) -> bool:
    """Labels are often too small to read one by one, so it is enough that many fit and the rest might."""
    fitting = np.mean(digits.argmax(axis=1) == order)
    return bool(fitting >= LABELS_IN_ORDER and np.mean(digits[np.arange(len(order)), order]) > LABELS_MIGHT_FIT)
