"""Steps in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click

from puzzlelens.cli.report import wrapped
from puzzlelens.results import Result
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.logic.walkthrough import Walkthrough, fold
from puzzlelens_solver.model import Grid


def walkthrough(result: Result) -> Iterator[str]:
    walk = Walkthrough(result.steps or (), result.grade or "expert", bool(result.by_logic), result.opening)
    yield from numbered(fold(result.puzzle, walk.steps) if result.puzzle else ())
    yield ""
    yield from (wrapped(sentence, indent="  ") for sentence in walk.summarise(with_ids=True))


def numbered(steps: Sequence[Step]) -> Iterator[str]:
    width = len(str(len(steps))) + 1
    for number, step in enumerate(steps, 1):
        text = wrapped(f"{step.text} [{step.title}]", f"{number:{width}}. ", " " * (width + 2))
        told, _, title = text.rpartition("[")
        yield told + click.style(f"[{title}", dim=True)


def effects(step: Step, grid: Grid) -> Iterator[str]:
    """What the player is to write and to strike out."""
    if step.place:
        yield wrapped(
            "Write " + ", ".join(f"{grid.symbol(each.digit)} in {each.cell}" for each in step.place) + ".", "  ", "    "
        )
    if step.remove:
        cells = sorted({each.cell for each in step.remove})
        digits = ([grid.symbol(each.digit) for each in step.remove if each.cell == cell] for cell in cells)
        removals = (f"{' '.join(own)} from {cell}" for cell, own in zip(cells, digits, strict=True))
        yield wrapped(f"Remove {'; '.join(removals)}.", "  ", "    ")
