"""Puzzles and positions that one can read, and a replay of steps that shares nothing with the engine."""

import re
from dataclasses import replace

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.techniques import techniques_for
from puzzlelens_solver.model import Arrow, Cage, Cell, Grid, Puzzle

KINDS = ("calcudoku", "sudoku", "arrow")
WORKED_EXAMPLE = (
    "1 r1c5; 4 r2c5; 4 r3c4; 6 r5c5; 1 r6c3; 3 r6c4; 7+ r1c1 r1c2; 108* r2c1 r2c2 r3c1; 3+ r2c3 r2c4; "
    "7+ r4c1 r5c1 r6c1; 1- r4c4 r4c5; 30* r6c5 r6c6"
)


def cage(text):
    """`7+ r1c1 r1c2`."""
    mark, *cells = text.split()
    target, op = re.fullmatch(r"(\d+)(\D?)", mark).groups()
    return Cage(tuple(cells), op or "=", int(target))


def calcudoku(cages="", size=6):
    return Puzzle(Grid(size), clues=tuple(cage(text) for text in cages.split(";") if text))


def arrow_sudoku(arrows, size=9, **givens):
    """`r1c1 > r1c2 r1c3; r5c1 r5c2 > r5c3 r5c4`."""
    parts = (text.split(">") for text in arrows.split(";"))
    return Puzzle(Grid.sudoku(size), givens, tuple(Arrow(circle.split(), line.split()) for circle, line in parts))


def cells_from(text):
    """A cell, or with `r1c1-r1c9` a straight run of them."""
    first, last = Cell(text.partition("-")[0]), Cell(text.rpartition("-")[2])
    down, across = last.row - first.row, last.column - first.column
    steps = max(abs(down), abs(across))
    along = (Cell.at(first.row + n * down // steps, first.column + n * across // steps) for n in range(1, steps + 1))
    return [first, *along]


def latin(clues, size=5, **givens):
    return Puzzle(Grid(size), givens, _clues(clues))


def variant(clues, size=9, **givens):
    """`killer 17 r1c1 r1c2; thermo r2c1 r2c2; anti-knight; sandwich 0 r1c1-r1c9`."""
    return Puzzle.of(size, _clues(clues), givens)


def _clues(texts):
    def clue(name, *rest):
        total = next((int(word) for word in rest if word.isdigit()), None)
        return constraint(name, [cell for word in rest if not word.isdigit() for cell in cells_from(word)], total)

    return tuple(clue(*text.split()) for text in texts.split(";") if text)


def sudoku(line):
    blank = Puzzle(Grid.sudoku(round(len(line) ** 0.5)))
    return replace(blank, givens={cell: int(each) for cell, each in zip(blank.cells, line, strict=True) if each != "."})


def position(puzzle, marks=""):
    """`r1c1=12` keeps two candidates; `r1c1:5` places a digit; `5 in row 1: r1c2 r1c8` confines one."""
    now = Position.start(puzzle)
    board = now.board
    for mark in filter(None, map(str.strip, marks.split(";"))):
        if match := re.fullmatch(r"(\d) in ([^:]+): (.*)", mark):
            house = next(house for house in board.houses if house.name == match[2])
            kept = board.in_cells(board.cell(Cell(name)) for name in match[3].split())
            now = now.after(house.mask & board.of_digit[int(match[1])] & ~kept, 0)
        else:
            kept = mask(board, mark.replace(":", "="))
            now = now.after(board.whole_cells(kept) ^ kept, kept if ":" in mark else 0)
    return now


def mask(board, text):
    """`r1c1=12 r2c2=5`."""
    parts = (part.split("=") for part in text.split())
    return sum(1 << board.candidate(board.cell(Cell(name)), int(digit)) for name, digits in parts for digit in digits)


def table(puzzle, hardest="expert"):
    return techniques_for(Position.start(puzzle), hardest)


def deductions(technique, puzzle, marks=""):
    now = position(puzzle, marks)
    return [found for row in techniques_for(now) if row.id == technique for found in row.find(now)]


def all_candidates(puzzle):
    every = range(1, puzzle.size + 1)
    return {cell: {puzzle.givens[cell]} if cell in puzzle.givens else set(every) for cell in puzzle.cells}


def apply(candidates, step):
    """Changes `candidates`, and checks that the step speaks only of candidates that are there."""
    assert step.place or step.remove
    assert all(each.digit in candidates[each.cell] for each in (*step.place, *step.remove, *step.because)), step
    for each in step.place:
        candidates[each.cell] = {each.digit}
    for each in step.remove:
        candidates[each.cell].remove(each.digit)


def replay(puzzle, steps):
    candidates = all_candidates(puzzle)
    for step in steps:
        apply(candidates, step)
    return candidates


def as_candidates(puzzle, solution):
    return {cell: {solution[cell.row][cell.column]} for cell in puzzle.cells}
