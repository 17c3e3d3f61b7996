"""Sudoku and Arrow Sudoku: give digits until easy techniques finish the grid, then take back what the grade allows."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from puzzlelens_solver.engine import fast_forward
from puzzlelens_solver.generator.arrows import ArrowStyle, lay_arrows
from puzzlelens_solver.generator.drafts import random_solution
from puzzlelens_solver.generator.grading import weigh
from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.position import Position
from puzzlelens_solver.steps import Grade
from puzzlelens_solver.techniques import up_to

EASY_GIVENS = 0.38  # the share of its cells that an easy Sudoku gives at least
MIN_SYMMETRIC_SIZE = 8  # smaller grids have too few symmetric puzzles of the harder grades


def try_sudoku(rng: Random, blank: Puzzle, grade: Grade) -> Puzzle | None:
    solution = random_solution(rng, blank.size, blank.box)
    if blank.kind == "arrow":
        style = _arrow_style(rng, blank.size)
        blank = replace(blank, arrows=lay_arrows(rng, solution, style))
        if len(blank.arrows) < style.count * 3 // 4:
            return None

    def giving(groups: list[set[Cell]]) -> Puzzle:
        return replace(blank, givens={cell: solution[cell.row][cell.column] for group in groups for cell in group})

    groups = _enough_givens(rng, blank, solution, generous=grade == "easy" and blank.kind == "sudoku")
    if grade == "easy" and blank.kind == "sudoku":
        return giving(groups)
    is_right = grade == "easy"
    for group in rng.sample(groups, len(groups)):
        fewer = [other for other in groups if other is not group]
        verdict, _ = weigh(giving(fewer), grade)
        if verdict != "too hard":
            groups, is_right = fewer, verdict == "right"
    return giving(groups) if is_right else None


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


def _enough_givens(rng: Random, blank: Puzzle, solution: Solution, *, generous: bool) -> list[set[Cell]]:
    """Cells with which easy techniques finish the grid, in groups that are given or withheld together."""
    last, easy = blank.size - 1, up_to(blank.kind, "easy")
    is_symmetric = blank.kind == "sudoku" and blank.size >= MIN_SYMMETRIC_SIZE
    position = fast_forward(Position.start(blank), easy)
    board, unused = position.board, rng.sample(blank.cells, len(blank.cells))
    groups: list[set[Cell]] = []
    while not position.is_finished or (generous and sum(map(len, groups)) < EASY_GIVENS * len(blank.cells)):
        cell = max(unused, key=lambda cell: bool(board.digit_set(position.open, board.cell(cell))))
        groups.append({cell, Cell.at(last - cell.row, last - cell.column)} if is_symmetric else {cell})
        unused = [cell for cell in unused if cell not in groups[-1]]
        given = board.mask({cell: solution[cell.row][cell.column] for cell in groups[-1]})
        position = fast_forward(position.after(0, given), easy)
    return groups
