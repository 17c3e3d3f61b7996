"""Clues read off a solved grid, as a setter would draw them.

A type of clue needs no row in `LAYERS`: without one it is laid by its geometry, wherever it `accepts` the digits.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random

from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, Clue, Constraint, Geometry, constraint
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.generator.arrows import ArrowPathStyle, lay_arrows
from puzzlelens_solver.generator.recipes import ALL_GIVEN
from puzzlelens_solver.generator.regions import bend_houses, extra_regions, killer_cages
from puzzlelens_solver.model import MIN_SIZE, Cell, Grid, Solution

# A rule about unmarked edges, and the marks that then stand wherever they fit.
MARKED_EVERYWHERE = ALL_GIVEN | {"non-consecutive": ("white-dot",)}
# How often a killer cage has 1, 2, 3, ... cells, by rising density.
CAGE_MIXES = ((0, 5, 4, 3, 1.5), (0, 6, 5, 2, 0.5), (0.3, 10, 5, 1))
TRIES_PER_THERMOMETER = 12
TRIES_PER_SHAPE = 60  # at growing a path or a region whose digits fit its type
MAX_DIAGONAL = 9  # cells; the sum of more says little, and is slow to grade
SHAPE_CELLS = range(3, 7)


@dataclass
class SolvedGrid:
    """A solved grid, and the room that the clues so far leave. `density`, from 0 to 1, is how many to lay."""

    rng: Random
    grid: Grid
    solution: Solution
    types: Collection[str]
    density: float
    drawn_on: set[Cell] = field(default_factory=set)
    marked: set[frozenset[Cell]] = field(default_factory=set)  # pairs of cells with a mark or a line between them
    exempt: set[tuple[frozenset[Cell], str]] = field(default_factory=set)  # from a family's rule for unmarked edges
    outside: set[tuple[int, int]] = field(default_factory=set)  # the places beyond the grid that have a number

    def __post_init__(self) -> None:
        self.size = self.grid.size
        self.digit = {cell: self.solution[cell.row][cell.column] for cell in self.grid.cells}

    def share(self, fewest: float, most: float) -> float:
        """Between these two by the density, and less where several types share the room."""
        laid = (name for name in self.types if name not in (*WRITTEN_RULES, "diagonal"))
        rivals = {CONSTRAINTS[name].family if name in CONSTRAINTS else name for name in laid}
        return float((fewest + (most - fewest) * self.density) / max(1, len(rivals)) ** 0.7)

    def amount(self, fewest: float, most: float) -> int:
        """A number of clues, from their shares of the grid's cells."""
        return max(1, round(self.share(fewest, most) * len(self.digit)))

    def fitting(self, name: str, cells: Sequence[Cell]) -> Constraint | None:
        """The clue of a type that these cells' digits satisfy, if it can stand on them."""
        clue_type, most = CONSTRAINTS[name], sum(self.digit[cell] for cell in cells) + self.size
        any_total = range(clue_type.least_total, most + 1) if clue_type.has_total else (None,)
        with suppress(InvalidPuzzleError):
            for total in clue_type.totals or any_total:
                clue = constraint(name, cells, total)
                if clue.accepts([self.digit[cell] for cell in clue.cells]):
                    return None if clue.misfit(self.grid) else clue
        return None

    def some(self, clues: list[Clue], fewest: float, most: float) -> list[Clue]:
        return self.rng.sample(clues, min(len(clues), self.amount(fewest, most)))


def lay(layout: SolvedGrid, types: Collection[str]) -> list[Clue]:
    """Some clues of each of the types, or none of a type for which the solution has no place."""
    names = [*(name for name in LAYERS if name in types), *(name for name in types if name not in LAYERS)]
    layers = (LAYERS.get(name) or partial(BY_GEOMETRY[CONSTRAINTS[name].geometry], name) for name in names)
    return [clue for layer in layers for clue in layer(layout)]


def _regions(layout: SolvedGrid) -> list[Clue]:
    regions = bend_houses(layout.rng, layout.grid.boxes or layout.grid.rows, layout.digit)
    unbent = sum(tuple(cells) in layout.grid.houses for cells in regions)
    return [constraint("region", cells) for cells in regions] if unbent <= layout.size // 4 else []


def _extra_regions(layout: SolvedGrid) -> list[Clue]:
    count = max(1, round(layout.size * (0.2 + 0.25 * layout.density)))
    pieces = extra_regions(layout.rng, layout.digit, layout.grid.houses, count)
    return [constraint("extra-region", cells) for cells in pieces]


def _killer_cages(layout: SolvedGrid) -> list[Clue]:
    """They cover a Killer Sudoku. Beside other clues there are only some, as setters draw them."""
    mix = CAGE_MIXES[min(int(layout.density * len(CAGE_MIXES)), len(CAGE_MIXES) - 1)][: layout.size // 2 + 1]
    pieces = killer_cages(layout.rng, layout.digit, mix)
    cages: list[Clue] = [constraint("killer", cells, sum(map(layout.digit.__getitem__, cells))) for cells in pieces]
    if len(layout.types) == 1:
        return cages
    return layout.some([cage for cage in cages if len(cage.cells) > 1], 0.15, 0.3)


def _arrows(layout: SolvedGrid) -> list[Clue]:
    style = ArrowPathStyle.plain(layout.rng, layout.size, layout.amount(0.09, 0.17))
    arrows = lay_arrows(layout.rng, layout.solution, style)
    layout.drawn_on.update(cell for arrow in arrows for cell in arrow.cells)
    layout.marked.update(step for arrow in arrows for step in _steps(arrow.start, *arrow.line))
    return list(arrows)


def _thermometers(layout: SolvedGrid) -> Iterator[Clue]:
    rng, shortest = layout.rng, 3 if layout.size > 4 else 2
    for _ in range(layout.amount(0.07, 0.15)):
        bulbs = [cell for cell in layout.digit if cell not in layout.drawn_on]
        paths = [_rising(layout, bulb) for bulb in rng.sample(bulbs, min(len(bulbs), TRIES_PER_THERMOMETER))]
        path = max(paths, key=len, default=[])[: rng.randint(shortest + 1, layout.size)]
        if len(path) >= shortest:
            layout.drawn_on.update(path)
            layout.marked.update(_steps(*path))
            yield constraint("thermo", path)


def _rising(layout: SolvedGrid, bulb: Cell) -> list[Cell]:
    """A path on which digits rise by small steps."""
    path, digit = [bulb], layout.digit
    while ways := [cell for cell in digit if digit[cell] > digit[path[-1]] and _can_go_on(layout, path, cell)]:
        weights = [(3 if cell.borders(path[-1]) else 1) / (digit[cell] - digit[path[-1]]) ** 2 for cell in ways]
        path += layout.rng.choices(ways, weights)
    return path


def _can_go_on(layout: SolvedGrid, path: list[Cell], cell: Cell) -> bool:
    """A thick line is hard to follow where it crosses another or doubles back."""
    last = path[-1]
    if not cell.touches(last) or cell in layout.drawn_on or (len(path) > 1 and cell.borders(path[-2])):
        return False
    across = frozenset((Cell.at(cell.row, last.column), Cell.at(last.row, cell.column)))
    return across not in layout.marked and across not in _steps(*path)


def _steps(*path: Cell) -> list[frozenset[Cell]]:
    return [frozenset(path[place : place + 2]) for place in range(len(path) - 1)]


def _edge_marks(name: str, layout: SolvedGrid, fewest: float = 0.15, most: float = 0.3) -> list[Clue]:
    """Marks on edges whose digits fit them."""
    fitting: dict[frozenset[Cell], Clue] = {
        frozenset(edge): mark
        for edge in layout.grid.edges
        for cells in (edge, edge[::-1])
        if (mark := layout.fitting(name, cells))
    }
    if any(name in MARKED_EVERYWHERE.get(rule, ()) for rule in layout.types):
        # 1 and 2 fit either dot, and one is enough.
        marks = [mark for edge, mark in fitting.items() if (edge, mark.family) not in layout.exempt]
        if name == "white-dot" and "black-dot" in layout.types and layout.size == MIN_SIZE:
            # With three digits, only 1 and 2 can have a black dot.
            marks = [mark for mark in marks if not layout.fitting("black-dot", mark.cells)]
        layout.exempt.update((frozenset(mark.cells), mark.family) for mark in marks)
    else:
        marks = layout.some([mark for edge, mark in fitting.items() if edge not in layout.marked], fewest, most)
    layout.marked.update(frozenset(mark.cells) for mark in marks)
    return marks


def _cell_marks(name: str, layout: SolvedGrid) -> list[Clue]:
    free = (cell for cell in layout.digit if cell not in layout.drawn_on)
    marks = layout.some([mark for cell in free if (mark := layout.fitting(name, [cell]))], 0.1, 0.22)
    layout.drawn_on.update(mark.cells[0] for mark in marks)
    return marks


def _shapes(is_path: bool, name: str, layout: SolvedGrid) -> Iterator[Clue]:
    """Paths or regions, grown at random and cut back until their digits fit."""
    for _ in range(layout.amount(0.07, 0.15)):
        shapes = (_grown(layout, is_path) for _ in range(TRIES_PER_SHAPE))
        cuts = (cells[:length] for cells in shapes for length in reversed(SHAPE_CELLS) if length <= len(cells))
        if clue := next(filter(None, (layout.fitting(name, cells) for cells in cuts)), None):
            layout.drawn_on.update(clue.cells)
            layout.marked.update(_steps(*clue.cells) if is_path else ())
            yield clue


def _grown(layout: SolvedGrid, is_path: bool) -> list[Cell]:
    free = [cell for cell in layout.digit if cell not in layout.drawn_on]
    cells = layout.rng.sample(free, min(len(free), 1))
    while 0 < len(cells) < max(SHAPE_CELLS):
        ways = [
            cell
            for cell in free
            if cell not in cells and (_can_go_on(layout, cells, cell) if is_path else any(map(cell.borders, cells)))
        ]
        if not ways:
            break
        cells.append(layout.rng.choice(ways))
    return cells


def _outside_clues(name: str, layout: SolvedGrid) -> Iterator[Clue]:
    """Each number has a place of its own. One that is the same from both ends stands at the left or the top."""
    clues = {cells: clue for cells in _rays(layout.grid) if (clue := layout.fitting(name, cells))}
    room = min(len(clues), 4 * layout.size * len(layout.grid.squares))
    if all(clues.get(cells[::-1], clue).total == clue.total for cells, clue in clues.items()):
        clues = {cells: clue for cells, clue in clues.items() if cells[0] < cells[-1] or cells[::-1] not in clues}
    wanted = max(1, round(room * layout.share(0.3, 1)))
    for cells in layout.rng.sample(list(clues), len(clues)):
        place = 2 * cells[0].row - cells[1].row, 2 * cells[0].column - cells[1].column
        if wanted and place not in layout.outside:
            layout.outside.add(place)
            wanted -= 1
            yield clues[cells]


def _rays(grid: Grid) -> Iterator[tuple[Cell, ...]]:
    """The rows, the columns and the diagonals of two or more cells, from each of their ends."""
    lines = [*grid.rows, *grid.columns]
    for first in grid.cells:
        for across in (1, -1):
            if not grid.at(first.row - 1, first.column - across):
                cells = [first]
                while cell := grid.at(cells[-1].row + 1, cells[-1].column + across):
                    cells.append(cell)
                lines += [tuple(cells)] if 1 < len(cells) <= MAX_DIAGONAL else []
    return (ray for line in lines for ray in (line, line[::-1]))


BY_GEOMETRY: dict[Geometry, Callable[[str, SolvedGrid], Iterable[Clue]]] = {
    "cell": _cell_marks,
    "edge": _edge_marks,
    "path": partial(_shapes, True),
    "region": partial(_shapes, False),
    "outside": _outside_clues,
}
# In the order of laying: clues that need a path go before those that fit wherever there is room.
LAYERS: dict[str, Callable[[SolvedGrid], Iterable[Clue]]] = {
    "region": _regions,
    "extra-region": _extra_regions,
    "killer": _killer_cages,
    "arrow": _arrows,
    "thermo": _thermometers,
    "white-dot": partial(_edge_marks, "white-dot"),
    "black-dot": partial(_edge_marks, "black-dot", fewest=0.1, most=0.2),
    "xv": partial(_edge_marks, "xv"),
    "less-than": partial(_edge_marks, "less-than", fewest=0.4, most=0.9),
}
