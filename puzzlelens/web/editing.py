"""What the page's editor offers: grids, tools that draw clues, and switches for rules."""

from __future__ import annotations

from collections.abc import Iterator

from puzzlelens.options import RULES
from puzzlelens.results import Json
from puzzlelens_solver.clues import CONSTRAINTS, WRITTEN_RULES, Arrow, Cage, Clue
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.model import MAX_PILL, MAX_SIZE, MIN_SIZE
from puzzlelens_solver.wording import capital


def tables() -> Json:
    """`shadings` are the meanings that a reading can be told to give to shaded cells."""
    shadings = (name for name in RULES if name not in WRITTEN_RULES and name in CONSTRAINTS)
    return {
        "grids": list(_grids()),
        "tools": list(_tools()),
        "rules": [_switch(name, capital(CONSTRAINTS[name].noun.removeprefix("rule that "))) for name in WRITTEN_RULES],
        "shadings": [_switch(name, f"Shading marks {CONSTRAINTS[name].noun}s") for name in shadings],
    }


def _grids() -> Iterator[Json]:
    """A grid has a `box`, or is cut by heavy borders into clues of the type `tile`."""
    sizes = range(MIN_SIZE, MAX_SIZE + 1)
    for size in sizes:
        yield {"label": f"{size}×{size} {Cage.title}", "size": size, "box": None, "tile": Cage.type}
    for size in sizes:
        for box in ((height, size // height) for height in range(2, size) if size % height == 0):
            yield {"label": f"{size}×{size} Sudoku, {box[0]}×{box[1]} boxes", "size": size, "box": box, "tile": None}
    for size in sizes:
        yield {"label": f"{size}×{size} Sudoku, {Region.family}", "size": size, "box": None, "tile": Region.type}


def _tools() -> Iterator[Json]:
    for head in range(1, MAX_PILL + 1):
        yield _tool(Arrow, f" from a pill of {head}" if head > 1 else "", {"head": head}, is_ordered=True)
    for each in CONSTRAINTS.values():
        if each.totals:
            yield from (_tool(each, f" making {total}", {"total": total}, each.is_ordered) for total in each.totals)
        elif each is not Region and each.geometry != "none":
            yield _tool(each, "", {}, each.is_ordered, takes_total=each.has_total)


def _tool(clue: type[Clue], suffix: str, fixed: Json, is_ordered: bool, *, takes_total: bool = False) -> Json:
    """`fixed` is the part that all of the tool's clues share."""
    return {
        "label": capital(clue.noun + suffix),
        "rule": clue.rule,
        "geometry": clue.geometry,
        "fixed": {"type": clue.type, **fixed},
        "is_ordered": is_ordered,
        "takes_total": takes_total,
    }


def _switch(name: str, label: str) -> Json:
    return {"type": name, "label": label, "rule": CONSTRAINTS[name].rule}
