"""The rules in words, for the player who meets a puzzle in another program or on paper."""

from __future__ import annotations

from puzzlelens_solver.clues import in_order
from puzzlelens_solver.model import Puzzle


def rules(*puzzles: Puzzle) -> str:
    """Only the sentences that these puzzles need."""
    return " ".join(filter(None, (drawn_rules(*puzzles), written_rules(*puzzles))))


def drawn_rules(*puzzles: Puzzle) -> str:
    """The rules of what is in the grid, which puzzles on one page can share."""
    houses = "row, column and box" if any(puzzle.box for puzzle in puzzles) else "row and column"
    sizes = {puzzle.size for puzzle in puzzles}
    highest = max(sizes) if len(sizes) == 1 else "the grid's size"
    cages = [cage for puzzle in puzzles for cage in puzzle.cages if len(cage.cells) > 1]
    arrows = [arrow for puzzle in puzzles for arrow in puzzle.arrows]
    needed = {
        f"Fill in the grid so that each {houses} holds each digit from 1 to {highest} once.": puzzles,
        "The digits in a cage make its number when combined by its sign.": cages,
        "For − and ÷, start from the cage's largest digit.": any(cage.op in "-/?" for cage in cages),
        "Where a cage has no sign, any of +, −, × and ÷ may be meant.": any(cage.op == "?" for cage in cages),
        "A digit may repeat in a cage, though not in a row or column.": cages,
        "The digits along each arrow add up to the number in its circle.": arrows,
        "A pill is one number, read left to right or top to bottom.": any(len(arrow.circle) > 1 for arrow in arrows),
        "A digit may repeat along an arrow where the other rules allow.": arrows,
    }
    return " ".join([*(sentence for sentence, is_needed in needed.items() if is_needed), *_sentences(puzzles, True)])


def written_rules(*puzzles: Puzzle) -> str:
    """The rules that nothing in the grid shows."""
    return " ".join(_sentences(puzzles, False))


def are_for(puzzle: Puzzle, text: str) -> bool:
    """Whether the text is our own instructions for the puzzle, and so says nothing new."""
    return text.split() == rules(puzzle).split()


def _sentences(puzzles: tuple[Puzzle, ...], are_drawn: bool) -> list[str]:
    constraints = in_order(clue for puzzle in puzzles for clue in puzzle.constraints)
    return list(dict.fromkeys(clue.rule for clue in constraints if bool(clue.cells) == are_drawn))
