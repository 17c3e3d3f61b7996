"""The rules in words, for the player who meets a puzzle in another program or on paper."""

from __future__ import annotations

from itertools import groupby

from puzzlelens_solver.clues import in_order
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.wording import series

_UNSEEN = ("none", "outside")  # geometries
_ANY_DIGITS = "each digit from 1 to the grid's size"


def rules(puzzle: Puzzle) -> str:
    """Only the sentences that the puzzle needs."""
    return " ".join(filter(None, (drawn_rules(puzzle), unseen_rules(puzzle))))


def drawn_rules(*puzzles: Puzzle) -> str:
    """The rules of what is in the grid, which puzzles on one page can share."""
    houses = "row, column and box" if any(puzzle.box for puzzle in puzzles) else "row and column"
    sizes, symbols = {puzzle.size for puzzle in puzzles}, {puzzle.symbols for puzzle in puzzles}
    if not any(symbols):
        digits = f"each digit from 1 to {max(sizes)}" if len(sizes) == 1 else _ANY_DIGITS
    else:
        digits = f"each of the symbols {_spelled(*symbols)}" if len(symbols) == 1 else "each of the grid's symbols"
    cages = [cage for puzzle in puzzles for cage in puzzle.cages if len(cage.cells) > 1]
    arrows = [arrow for puzzle in puzzles for arrow in puzzle.arrows]
    needed = {
        f"Fill in the grid so that each {houses} holds {digits} once.": puzzles,
        "Each of the overlapping grids follows these rules.": any(puzzle.grid.is_overlapping for puzzle in puzzles),
        "The digits in a cage make its number when combined by its sign.": cages,
        "For − and ÷, start from the cage's largest digit.": any(cage.op in "-/?" for cage in cages),
        "Where a cage has no sign, any of +, −, × and ÷ may be meant.": any(cage.op == "?" for cage in cages),
        "A digit may repeat in a cage, though not in a row or column.": cages,
        "The digits along each arrow add up to the number in its circle.": arrows,
        "A pill is one number, read left to right or top to bottom.": any(len(arrow.circle) > 1 for arrow in arrows),
        "A digit may repeat along an arrow where the other rules allow.": arrows,
    }
    constraints = in_order(clue for puzzle in puzzles for clue in puzzle.constraints)
    needed |= {clue.rule: True for clue in constraints if clue.geometry not in _UNSEEN}
    return " ".join(sentence for sentence, is_needed in needed.items() if is_needed)


def unseen_rules(puzzle: Puzzle) -> str:
    """The rules that a drawing does not show: the written ones, and what the numbers outside the grid mean."""
    clues = [clue for clue in puzzle.constraints if clue.geometry in _UNSEEN]
    sentences = list(dict.fromkeys(clue.rule for clue in clues))
    bare = [clue for clue in clues if clue.geometry == "outside" and len(list(clue.shapes(puzzle))) == 1]
    if len({clue.type for clue in bare}) > 1:  # They look alike.
        sentences.append(f"The numbers are {series(clue.name() for clue in bare)}.")
    if puzzle.grid.is_overlapping and not puzzle.grid.is_samurai:
        sentences.append(f"The grids start at {series(puzzle.grid.origins)}.")
    if puzzle.symbols and puzzle.clues:
        sentences.append(f"The symbols {_spelled(puzzle.symbols)} count as 1 to {puzzle.size}, in that order.")
    return " ".join(sentences)


def are_for(puzzle: Puzzle, text: str) -> bool:
    """Whether the text is our own instructions for the puzzle, and so says nothing new."""
    return text.split() == rules(puzzle).split()


def _spelled(symbols: str) -> str:
    """Such as `0 to 9 and A to F`."""
    runs = [[symbol for _, symbol in run] for _, run in groupby(enumerate(symbols), lambda at: ord(at[1]) - at[0])]
    return series(part for run in runs for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run))
