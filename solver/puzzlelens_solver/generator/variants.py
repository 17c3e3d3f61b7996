"""Clues of the Sudoku variants, laid over a random solution as a setter would draw them.

Some types shape the solution, and the rest are read off it. A written rule needs no row in either table.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random

from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, Clue, constraint
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.generator.arrows import ArrowStyle, lay_arrows
from puzzlelens_solver.generator.regions import bend_houses, extra_regions, killer_cages
from puzzlelens_solver.generator.solutions import solution_of
from puzzlelens_solver.model import USUAL_BOX, Cell, Grid, Puzzle, Solution, all_cells

TYPES: tuple[str, ...] = (*CONSTRAINTS, "arrow")

# A rule about unmarked edges, and the marks that then stand wherever they fit. The first two bring their marks along.
ALL_GIVEN = {"all-dots-given": ("white-dot", "black-dot"), "all-xv-given": ("xv",)}
MARKED_EVERYWHERE = ALL_GIVEN | {"non-consecutive": ("white-dot",)}
# How often a killer cage has 1, 2, 3, ... cells, by rising density.
CAGE_MIXES = ((0, 5, 4, 3, 1.5), (0, 6, 5, 2, 0.5), (0.3, 10, 5, 1))
TRIES_PER_THERMOMETER = 12
MAX_ATTEMPTS = 200  # at a solution that has room for every type


@dataclass
class Layout:
    """A solved grid, and the room that the clues so far leave. `density`, from 0 to 1, is how many to lay."""

    rng: Random
    solution: Solution
    types: Collection[str]
    density: float
    drawn_on: set[Cell] = field(default_factory=set)
    marked: set[frozenset[Cell]] = field(default_factory=set)  # pairs of cells with a mark or a line between them
    exempt: set[tuple[frozenset[Cell], str]] = field(default_factory=set)  # from a family's rule for unmarked edges

    def __post_init__(self) -> None:
        self.size = len(self.solution)
        self.digit = {cell: self.solution[cell.row][cell.column] for cell in all_cells(self.size)}

    def amount(self, fewest: float, most: float) -> int:
        """A number of clues, from their shares of the grid's cells. Several types share the room."""
        rivals = len({CONSTRAINTS[name].family for name in self.types if name in CONSTRAINTS and name in LAYERS})
        share = (fewest + (most - fewest) * self.density) / max(1, rivals + ("arrow" in self.types)) ** 0.7
        return max(1, round(share * self.size**2))

    def some(self, clues: list[Clue], fewest: float, most: float) -> list[Clue]:
        return self.rng.sample(clues, min(len(clues), self.amount(fewest, most)))


def parse_types(names: str | Iterable[str]) -> tuple[str, ...]:
    """The types that a user names, in a list or with commas between them, each once. Raises UsageError."""
    typed = [name.strip() for each in ([names] if isinstance(names, str) else names) for name in str(each).split(",")]
    named = [name.lower().replace("_", "-").replace(" ", "-") for name in typed if name]
    for name in named:
        if name not in TYPES:
            raise UsageError(f"{name!r:.40} is not a type of clue; choose from {', '.join(TYPES)}.")
    named += [mark for name in named for mark in ALL_GIVEN.get(name, ())]
    return tuple(name for name in TYPES if name in named)


def lay_variant(
    rng: Random, size: int, types: Collection[str], density: float, deadline: Deadline = NEVER
) -> tuple[Puzzle, Solution]:
    """A grid with no givens and some clues of each of the `types`, and a solution of it. Raises UsageError."""
    rules: list[Clue] = [constraint(name) for name in types if name in WRITTEN_RULES]
    for _ in range(MAX_ATTEMPTS):
        shaping = [clue for name in types if name in SHAPERS for clue in SHAPERS[name](rng, size, types)]
        solution = solution_of(rng, _blank(size, types, shaping), deadline)
        layout, clues = Layout(rng, solution, types, density), [*rules, *shaping]
        for name in LAYERS:
            if name in types and all(clue.type != name for clue in shaping):
                clues += LAYERS[name](layout)
        if {clue.type for clue in clues} == set(types):
            return Puzzle.of(size, clues), solution
    raise UsageError(f"A {size}×{size} grid has no room for all of {', '.join(types)}.")


def has_solutions(size: int, types: Collection[str]) -> bool:
    """Whether the rules among the types leave any grid. On a large grid this can take minutes to find out."""
    return _has_solutions(_blank(size, types, _diagonals(Random(), size, types) if "diagonal" in types else []))


@lru_cache(maxsize=256)
def _has_solutions(blank: Puzzle) -> bool:
    return bool(solutions(blank, 1))


def _blank(size: int, types: Collection[str], shaping: list[Clue]) -> Puzzle:
    """The grid whose solutions have room for the types."""
    # Where every consecutive pair gets its dot, any solution keeps the non-consecutive rule; and so for the others.
    rules = [name for name in types if name in WRITTEN_RULES and not set(MARKED_EVERYWHERE.get(name, ())) & set(types)]
    # Regions are bent from boxes, or from rows where the size has none.
    rows = [constraint("region", row) for row in _regular_houses(size) if "region" in types and size not in USUAL_BOX]
    return Puzzle.of(size, [*map(constraint, rules), *shaping, *rows])


def _regular_houses(size: int) -> tuple[tuple[Cell, ...], ...]:
    return Grid(size, USUAL_BOX[size]).boxes if size in USUAL_BOX else Grid(size).rows


def _diagonals(rng: Random, size: int, types: Collection[str]) -> list[Clue]:
    down = [Cell.at(row, row) for row in range(size)]
    up = [Cell.at(row, size - 1 - row) for row in range(size)]
    return [constraint("diagonal", cells) for cells in (down, up)]


def _windows(rng: Random, size: int, types: Collection[str]) -> list[Clue]:
    """The four squares of a Windoku, for half the grids in which no other rule competes with them."""
    if size != 9 or rng.random() < 0.5 or any(name in (*WRITTEN_RULES, "diagonal", "region") for name in types):
        return []
    spans = range(1, 4), range(5, 8)
    squares = ([Cell.at(row, column) for row in rows for column in columns] for rows in spans for columns in spans)
    return [constraint("extra-region", cells) for cells in squares]


def _regions(layout: Layout) -> list[Clue]:
    regular = _regular_houses(layout.size)
    regions = bend_houses(layout.rng, regular, layout.digit)
    unbent = sum(tuple(cells) in Grid(layout.size, USUAL_BOX.get(layout.size)).houses for cells in regions)
    return [constraint("region", cells) for cells in regions] if unbent <= layout.size // 4 else []


def _extra_regions(layout: Layout) -> list[Clue]:
    count = max(1, round(layout.size * (0.2 + 0.25 * layout.density)))
    pieces = extra_regions(layout.rng, layout.digit, Grid(layout.size, USUAL_BOX.get(layout.size)).houses, count)
    return [constraint("extra-region", cells) for cells in pieces]


def _killer_cages(layout: Layout) -> list[Clue]:
    """They cover a Killer Sudoku. Beside other clues there are only some, as setters draw them."""
    mix = CAGE_MIXES[min(int(layout.density * len(CAGE_MIXES)), len(CAGE_MIXES) - 1)][: layout.size // 2 + 1]
    pieces = killer_cages(layout.rng, layout.digit, mix)
    cages: list[Clue] = [constraint("killer", cells, sum(map(layout.digit.__getitem__, cells))) for cells in pieces]
    if len(layout.types) == 1:
        return cages
    return layout.some([cage for cage in cages if len(cage.cells) > 1], 0.15, 0.3)


def _arrows(layout: Layout) -> list[Clue]:
    style = ArrowStyle.plain(layout.rng, layout.size, layout.amount(0.09, 0.17))
    arrows = lay_arrows(layout.rng, layout.solution, style)
    layout.drawn_on.update(cell for arrow in arrows for cell in arrow.cells)
    layout.marked.update(step for arrow in arrows for step in _steps(arrow.start, *arrow.line))
    return list(arrows)


def _thermometers(layout: Layout) -> Iterator[Clue]:
    rng, shortest = layout.rng, 3 if layout.size > 4 else 2
    for _ in range(layout.amount(0.07, 0.15)):
        bulbs = [cell for cell in layout.digit if cell not in layout.drawn_on]
        paths = [_rising(layout, bulb) for bulb in rng.sample(bulbs, min(len(bulbs), TRIES_PER_THERMOMETER))]
        path = max(paths, key=len, default=[])[: rng.randint(shortest + 1, layout.size)]
        if len(path) >= shortest:
            layout.drawn_on.update(path)
            layout.marked.update(_steps(*path))
            yield constraint("thermo", path)


def _rising(layout: Layout, bulb: Cell) -> list[Cell]:
    """A path on which digits rise by small steps."""
    path, digit = [bulb], layout.digit
    while ways := [cell for cell in digit if digit[cell] > digit[path[-1]] and _can_go_on(layout, path, cell)]:
        weights = [(3 if cell.borders(path[-1]) else 1) / (digit[cell] - digit[path[-1]]) ** 2 for cell in ways]
        path += layout.rng.choices(ways, weights)
    return path


def _can_go_on(layout: Layout, path: list[Cell], cell: Cell) -> bool:
    """A thick line is hard to follow where it crosses another or doubles back."""
    last = path[-1]
    if not cell.touches(last) or cell in layout.drawn_on or (len(path) > 1 and cell.borders(path[-2])):
        return False
    across = frozenset((Cell.at(cell.row, last.column), Cell.at(last.row, cell.column)))
    return across not in layout.marked and across not in _steps(*path)


def _steps(*path: Cell) -> list[frozenset[Cell]]:
    return [frozenset(path[place : place + 2]) for place in range(len(path) - 1)]


def _edge_marks(name: str, fewest: float, most: float, layout: Layout) -> list[Clue]:
    """Marks on edges whose digits fit them."""
    fitting: dict[frozenset[Cell], Clue] = {
        frozenset(edge): mark
        for edge in Grid(layout.size).edges
        for cells in (edge, edge[::-1])
        for total in CONSTRAINTS[name].totals or (None,)
        if (mark := constraint(name, cells, total)).accepts([layout.digit[cell] for cell in mark.cells])
    }
    if any(name in MARKED_EVERYWHERE.get(rule, ()) for rule in layout.types):
        # 1 and 2 fit either dot, and one is enough.
        marks = [mark for edge, mark in fitting.items() if (edge, mark.family) not in layout.exempt]
        layout.exempt.update((frozenset(mark.cells), mark.family) for mark in marks)
    else:
        marks = layout.some([mark for edge, mark in fitting.items() if edge not in layout.marked], fewest, most)
    layout.marked.update(frozenset(mark.cells) for mark in marks)
    return marks


def _cell_marks(name: str, layout: Layout) -> list[Clue]:
    marks: list[Clue] = [constraint(name, [cell]) for cell in layout.digit if cell not in layout.drawn_on]
    marks = layout.some([mark for mark in marks if mark.accepts([layout.digit[mark.cells[0]]])], 0.1, 0.22)
    layout.drawn_on.update(mark.cells[0] for mark in marks)
    return marks


SHAPERS: dict[str, Callable[[Random, int, Collection[str]], list[Clue]]] = {
    "diagonal": _diagonals,
    "extra-region": _windows,
}
# In the order of laying: clues that need a path go before those that fit wherever there is room.
LAYERS: dict[str, Callable[[Layout], Iterable[Clue]]] = {
    "region": _regions,
    "extra-region": _extra_regions,
    "killer": _killer_cages,
    "arrow": _arrows,
    "thermo": _thermometers,
    "white-dot": partial(_edge_marks, "white-dot", 0.15, 0.3),
    "black-dot": partial(_edge_marks, "black-dot", 0.1, 0.2),
    "xv": partial(_edge_marks, "xv", 0.15, 0.3),
    "less-than": partial(_edge_marks, "less-than", 0.4, 0.9),
    "even": partial(_cell_marks, "even"),
    "odd": partial(_cell_marks, "odd"),
}
