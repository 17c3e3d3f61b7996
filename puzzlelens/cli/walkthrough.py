"""Steps in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click

from puzzlelens.cli.report import wrapped
from puzzlelens.results import Result
from puzzlelens_solver.logic.steps import Step
from puzzlelens_solver.logic.walkthrough import Walkthrough


def walkthrough(result: Result) -> Iterator[str]:
    walk = Walkthrough(result.steps or (), result.grade or "expert", bool(result.by_logic), result.opening)
    yield from numbered(walk.folded)
    yield ""
    yield from (wrapped(sentence, indent="  ") for sentence in walk.summary)


def numbered(steps: Sequence[Step]) -> Iterator[str]:
    width = len(str(len(steps))) + 1
    for number, step in enumerate(steps, 1):
        name = f"[{step.technique}]"
        text = wrapped(f"{step.text} {name}", f"{number:{width}}. ", " " * (width + 2))
        yield text.removesuffix(name) + click.style(name, dim=True)


def effects(step: Step) -> Iterator[str]:
    """What the player is to write and to strike out."""
    if step.place:
        yield wrapped("Write " + ", ".join(f"{each.digit} in {each.cell}" for each in step.place) + ".", "  ", "    ")
    if step.remove:
        cells = sorted({each.cell for each in step.remove})
        digits = ([str(each.digit) for each in step.remove if each.cell == cell] for cell in cells)
        removals = (f"{' '.join(own)} from {cell}" for cell, own in zip(cells, digits, strict=True))
        yield wrapped(f"Remove {'; '.join(removals)}.", "  ", "    ")
