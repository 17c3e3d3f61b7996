"""Sudoku and Arrow Sudoku: give digits until easy techniques finish the grid, then take back what the grade allows."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain
from random import Random

from puzzlelens_solver.candidates.board import Mask, board_of, union
from puzzlelens_solver.generator.arrows import ArrowStyle, lay_arrows
from puzzlelens_solver.generator.drafts import random_solution
from puzzlelens_solver.generator.grading import weigh
from puzzlelens_solver.logic.engine import fast_forward, listed
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.logic.techniques import up_to
from puzzlelens_solver.model import Kind, Puzzle, Solution

EASY_GIVENS = {"sudoku": 0.38, "arrow": 0.12}  # the share of its cells that an easy puzzle gives at least
MIN_SYMMETRIC_SIZE = 8  # smaller grids have too few symmetric puzzles of the harder grades


def try_sudoku(rng: Random, blank: Puzzle, grade: Grade) -> Puzzle | None:
    solution = random_solution(rng, blank.size, blank.box)
    if blank.kind == "arrow":
        style = _arrow_style(rng, blank.size)
        blank = replace(blank, arrows=lay_arrows(rng, solution, style))
        if len(blank.arrows) < style.count * 3 // 4:
            return None

    start = fast_forward(Position.start(blank), up_to(blank.kind, "easy"))
    fewest = EASY_GIVENS[blank.kind] * len(blank.cells) if grade == "easy" else 0
    groups = _enough_givens(start, blank.kind, _groups(rng, blank, solution), fewest)
    givens, is_right = union(groups), grade == "easy"
    for group in rng.sample(groups, len(groups)):
        if (givens ^ group).bit_count() < fewest:
            continue
        verdict, _ = weigh(start.after(0, givens ^ group), blank.kind, grade)
        if verdict != "too hard":
            givens, is_right = givens ^ group, verdict == "right"
    return replace(blank, givens={each.cell: each.digit for each in listed(start.board, givens)}) if is_right else None


def _arrow_style(rng: Random, size: int) -> ArrowStyle:
    """Arrows that are easy to follow by eye: they neither cross nor share cells."""
    return ArrowStyle(
        count=max(2, round(size * size * rng.uniform(0.11, 0.17))),
        length=rng.choice((2, 3, 3)) if size > 6 else 2,
        diagonal=rng.choice((0.5, 1)),
        bend=rng.choice((0.2, 0.5)),
        pill=rng.choice((0, 0, 0, 0.15)) if size == 9 else 0,
        second_line=rng.choice((0, 0.2, 0.4)),
    )


def _groups(rng: Random, blank: Puzzle, solution: Solution) -> list[Mask]:
    """The solution's digits in a random order, in groups that are given or withheld together."""
    board = board_of(blank.size, blank.box)
    digits = [1 << board.candidate(cell, digit) for cell, digit in enumerate(chain.from_iterable(solution))]
    if blank.kind == "sudoku" and blank.size >= MIN_SYMMETRIC_SIZE:
        digits = [digits[cell] | digits[-1 - cell] for cell in range((len(digits) + 1) // 2)]
    return rng.sample(digits, len(digits))


def _enough_givens(position: Position, kind: Kind, groups: list[Mask], fewest: float) -> list[Mask]:
    """Groups with which easy techniques finish the grid, and with at least the `fewest` digits."""
    easy = up_to(kind, "easy")
    given: list[Mask] = []
    for group in groups:
        if group & position.open or union(given).bit_count() < fewest:
            given.append(group)
            position = fast_forward(position.after(0, group), easy)
    return given
