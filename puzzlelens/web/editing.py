"""What the page's editor offers: grids, tools that draw clues, and switches for rules."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelens.options import RULES
from puzzlelens.results import Json, cell_names
from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, Arrow, Cage, Clue
from puzzlelens_solver.clues.cage import MAX_CALCUDOKU
from puzzlelens_solver.clues.little_killer import LittleKiller
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.model import MAX_PILL, MAX_SIZE, MIN_SIZE, Grid
from puzzlelens_solver.wording import capital

_SIZES = range(MIN_SIZE, MAX_SIZE + 1)
_STRAIGHT, _DIAGONAL = ((1, 0), (0, 1), (-1, 0), (0, -1)), ((1, 1), (1, -1), (-1, 1), (-1, -1))


def tables() -> Json:
    """`meanings` are what a reading can be told that shaded cells, or numbers outside the grid, stand for."""
    meanings = (CONSTRAINTS[name] for name in RULES if name not in WRITTEN_RULES)
    return {
        "sizes": list(_SIZES),
        "grids": [{"label": label, "grids": grids} for label, grids in _grids().items()],
        "tools": list(_tools()),
        "rules": [_switch(name, capital(CONSTRAINTS[name].noun.removeprefix("rule that "))) for name in WRITTEN_RULES],
        "meanings": [_switch(each.type, _meaning(each)) for each in meanings],
    }


def _meaning(clue: type[Clue]) -> str:
    return f"Numbers outside are {clue.family}" if clue.geometry == "outside" else f"Shading marks {clue.noun}s"


def _grids() -> dict[str, list[Json]]:
    boxed = [Grid(size, (high, size // high)) for size in _SIZES for high in range(2, size) if size % high == 0]
    return {
        "Sudoku": [_grid(grid, f"Sudoku, {'×'.join(map(str, grid.box or ()))} boxes") for grid in boxed],
        "Calcudoku": [_grid(Grid(size), Cage.title, Cage.type) for size in _SIZES if size <= MAX_CALCUDOKU],
        "Irregular Sudoku": [_grid(Grid(size), f"Sudoku, {Region.family}", Region.type) for size in _SIZES],
        "Futoshiki, Skyscrapers and the like": [_grid(Grid(size), "Latin square") for size in _SIZES],
        "Samurai": [_grid(Grid.samurai(size), "Samurai Sudoku") for size in (6, 9)],
    }


def _grid(grid: Grid, name: str, tile: str | None = None) -> Json:
    """Heavy borders cut a grid into clues of the type `tile`, if it has one."""
    overlap = {"grids": cell_names(grid.origins)} if grid.is_overlapping else {}
    return {"label": f"{grid.size}×{grid.size} {name}", "size": grid.size, "box": grid.box, "tile": tile, **overlap}


def _tools() -> Iterator[Json]:
    for head in range(1, MAX_PILL + 1):
        yield _tool(Arrow, f" from a pill of {head}" if head > 1 else "", {"head": head}, is_ordered=True)
    for each in CONSTRAINTS.values():
        if each.totals:
            yield from (_tool(each, f" making {total}", {"total": total}, each.is_ordered) for total in each.totals)
        elif each is not Region and each.geometry != "none":
            yield _tool(each, "", {}, each.is_ordered, takes_total=each.has_total)


def _tool(clue: type[Clue], suffix: str, fixed: Json, is_ordered: bool, *, takes_total: bool = False) -> Json:
    """`fixed` is the part that all of the tool's clues share. An outside clue's line takes one of the `steps`."""
    steps = {"steps": _DIAGONAL if clue is LittleKiller else _STRAIGHT} if clue.geometry == "outside" else {}
    return {
        "label": capital(clue.noun + suffix),
        "rule": clue.rule,
        "geometry": clue.geometry,
        "fixed": {"type": clue.type, **fixed},
        "is_ordered": is_ordered,
        "takes_total": takes_total,
        **steps,
    }


def _switch(name: str, label: str) -> Json:
    return {"type": name, "label": label, "rule": CONSTRAINTS[name].rule}
