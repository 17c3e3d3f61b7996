"""What the shading of a Sudoku means: nothing, extra regions, diagonals, or a rule that the print leaves open."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell, Constraint, Puzzle
from puzzlelens_vision.groups import groups
from puzzlelens_vision.recognition.evidence import Pair

Cells = frozenset[Cell]

FEW = 4  # shaded cells that may be a prize's, or an app's cursor
MOST_SHADOWS = 2
MANY_TINTS = 3  # a rule seldom needs so many, and a colourful book or app has them


class Shading(NamedTuple):
    cells: Cells = frozenset()
    clues: tuple[Constraint, ...] = ()  # what the shapes of its patches say
    is_decoration: bool = True  # it looks like a publisher's or an app's habit, in a puzzle that needs no more rules
    is_highlight: bool = True  # it is so plainly such a habit that it is no rule, even where one is missing


def interpret(
    tints: list[set[Cell]],
    blank: Puzzle,
    filled: Collection[Cell],
    cages: Collection[Collection[Cell]],
    are_sharp: Mapping[Pair, bool] | None,
    covered: Collection[Cell] = (),
) -> Shading:
    """`tints` are the cells of each shade. `filled` cells hold a digit or notes; `covered` ones may hide their shade.

    `are_sharp` says where the ground of a photo changes abruptly. A screenshot has no shadows, and passes None.
    """
    shaded = frozenset().union(*tints)
    if not shaded:
        return Shading()
    for parts in [shaded], tints:
        known = [list(_clues(frozenset(part), blank)) for part in parts]
        if all(known):
            return Shading(shaded, tuple(clue for clues in known for clue in clues))
    loose = shaded & _outside_whole_houses(shaded.union(covered), blank)
    loose = loose.difference(filled, *filter(shaded.issuperset, cages))
    is_chequered = len({(cell.row + cell.column) % 2 for cell in shaded}) == 1 and len(shaded) >= blank.size**2 // 2
    is_shadow = are_sharp is not None and (
        _falls_from_outside(shaded, blank.size) or _fades_out(shaded, blank, are_sharp)
    )
    is_decoration = is_chequered or is_shadow or len(loose) <= FEW or len(tints) >= MANY_TINTS
    return Shading(shaded, (), is_decoration, is_highlight=not loose)


def long_diagonals(size: int) -> tuple[Cells, Cells]:
    falling, rising = (frozenset(Cell.at(row, abs(end - row)) for row in range(size)) for end in (0, size - 1))
    return falling, rising


def _falls_from_outside(shaded: Cells, size: int) -> bool:
    """Whether each patch lies along the frame, and there are as few as a hand and a phone would cast."""
    patches = _patches(shaded, Cell.borders)
    rims = [sum(bool({cell.row, cell.column} & {0, size - 1}) for cell in patch) for patch in patches]
    return len(patches) <= MOST_SHADOWS and min(rims) > 1


def _fades_out(shaded: Cells, blank: Puzzle, are_sharp: Mapping[Pair, bool]) -> bool:
    """Whether it mostly ends softly, leaving aside the borders of boxes: a shadow may lie across shaded ones."""
    boxes = [house for house in blank.houses if len({cell.row for cell in house}) not in (1, blank.size)]
    rim = [edge for edge in are_sharp if len(shaded.intersection(edge)) == 1]
    within = [are_sharp[one, other] for one, other in rim if any(one in box and other in box for box in boxes)]
    return 2 * sum(within) < len(within)


def _patches(shaded: Cells, joins: Callable[[Cell, Cell], bool]) -> list[tuple[Cell, ...]]:
    return groups(sorted(shaded), [pair for pair in combinations(shaded, 2) if joins(*pair)])


def _outside_whole_houses(shaded: Cells, blank: Puzzle) -> Cells:
    return shaded.difference(*(house for house in blank.houses if shaded.issuperset(house)))


def _clues(shaded: Cells, blank: Puzzle) -> Iterator[Constraint]:
    size = blank.size
    falling, rising = long_diagonals(size)
    if shaded in (falling, rising, falling | rising):
        yield from (constraint("diagonal", cells) for cells in (falling, rising) if cells <= shaded)
    elif _outside_whole_houses(shaded, blank):
        for joins in Cell.borders, Cell.touches:
            patches = _patches(shaded, joins)
            if all(len(patch) == size for patch in patches):
                yield from (constraint("extra-region", patch) for patch in patches)
                return
