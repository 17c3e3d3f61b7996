"""Grids for a terminal, in its colours and in the characters that it can show."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from puzzlelens.cli.console import can_show
from puzzlelens_solver.drawing.characters import Drawing, TextRole
from puzzlelens_solver.drawing.characters.signs import ClueSigns
from puzzlelens_solver.model import Cell, Puzzle

if TYPE_CHECKING:
    from puzzlelens_solver.logic.steps import Step

_SCREEN_WIDTH = 80
_ROW_NUMBER = re.compile(r"^ ?r?\d+")
_STYLES: dict[TextRole, dict[str, Any]] = {
    "given": {"bold": True},
    "digit": {"fg": "cyan"},
    "doubt": {"fg": "yellow", "bold": True},
    "reason": {"fg": "green", "bold": True},
    "removal": {"fg": "red", "bold": True},
    "shade": {"fg": "yellow", "dim": True},
}


def draw(
    puzzle: Puzzle,
    digits: Mapping[Cell, int],
    doubted: Collection[Cell] = (),
    candidates: Mapping[Cell, Sequence[int]] | None = None,
    step: Step | None = None,
) -> list[str]:
    return Drawing(puzzle, digits, doubted, candidates or {}, step, _is_ascii(), _paint).lines()


def key(puzzle: Puzzle) -> Iterator[str]:
    return ClueSigns(puzzle, _is_ascii()).key()


def side_by_side(left: list[str], right: list[str]) -> list[str]:
    """Two drawings of one grid. The second goes under the first if the screen is too narrow."""
    if len(left[0]) + len(right[0]) > _SCREEN_WIDTH:
        return left + right
    # The second needs no row numbers.
    return [f"{one} {_ROW_NUMBER.sub(_blank, other)[1:]}" for one, other in zip(left, right, strict=True)]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _is_ascii() -> bool:
    return not can_show("╄↘○░⁹")


def _paint(text: str, role: TextRole) -> str:
    return click.style(text, **_STYLES[role])
