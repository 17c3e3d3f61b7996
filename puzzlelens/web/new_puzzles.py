"""The sorts of new puzzle that Play offers, and making one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from puzzlelens.generating import generate
from puzzlelens.results import Json
from puzzlelens_solver.clues import CONSTRAINTS, Constraint
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.generator import grades_on_offer
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.model import MAX_SIZE, MIN_SIZE, Kind

PRELOAD = (__name__,)

_ALL = range(MIN_SIZE, MAX_SIZE + 1)
_SMALL = range(4, 10)  # A larger variant may take longer to make than a request is given.


class Preset(NamedTuple):
    """`sizes` leave out those that are slow to make. The player may add clues and rules if it `takes_more`."""

    label: str
    kind: Kind
    usual_size: int
    sizes: range
    types: tuple[str, ...] = ()
    grids: str = ""
    takes_more: bool = False


# Browsers keep these names, so never change one.
PRESETS = {
    "calcudoku": Preset("Calcudoku", "calcudoku", 6, _ALL),
    "sudoku": Preset("Sudoku", "sudoku", 9, _ALL, takes_more=True),
    "arrow": Preset("Arrow Sudoku", "arrow", 9, _SMALL, takes_more=True),
    "futoshiki": Preset("Futoshiki", "latin", 5, _SMALL, ("less-than",)),
    "skyscrapers": Preset("Skyscrapers", "latin", 5, range(4, 8), ("skyscraper",)),
    "kropki": Preset("Kropki", "latin", 6, _SMALL, ("all-dots-given",)),
    "samurai": Preset("Samurai Sudoku", "overlapping", 9, _SMALL, grids="samurai"),
    "twin": Preset("Twin Sudoku", "overlapping", 9, _SMALL, grids="twin"),
    "butterfly": Preset("Butterfly Sudoku", "overlapping", 9, _SMALL, grids="butterfly"),
}


def offer(name: str, chosen: Sequence[str]) -> Json:
    """Every sort; the types of clue that this one can also have; and its grades by size, with the `chosen` types."""
    sort = _preset(name)
    possible = CONSTRAINTS if sort.takes_more else {}
    more = [each for each in chosen if each in possible]
    sizes = _SMALL if more else sort.sizes
    grades = {size: grades_on_offer(sort.kind, size, (*sort.types, *more), sort.grids) for size in sizes}
    return {
        "sorts": [{"name": name, "label": each.label, "size": each.usual_size} for name, each in PRESETS.items()],
        "types": [{"type": each.type, "name": _label(each)} for each in possible.values()],
        "grades": {size: some for size, some in grades.items() if some},
    }


def make(name: str, more: Sequence[str], size: int, grade: Grade) -> Json:
    sort = _preset(name)
    (puzzle,) = generate(sort.kind, size, grade, with_=(*sort.types, *more), grids=sort.grids)
    return {"puzzle": puzzle.to_json()}


def _preset(name: str) -> Preset:
    if name not in PRESETS:
        raise UsageError(f"{name!r:.40} is not a sort of new puzzle.")
    return PRESETS[name]


def _label(clue: type[Constraint]) -> str:
    """Such as `irregular regions`, or `white dot` where that tells a type from the rest of its family."""
    is_alone = sum(other.family == clue.family for other in CONSTRAINTS.values()) == 1
    return clue.family.removeprefix("the ") if is_alone else clue.noun
