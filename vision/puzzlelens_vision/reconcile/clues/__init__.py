"""The readers of clues. A family of clues is a module, and a row of `READERS`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from puzzlelens_solver.model import Arrow, Clue
from puzzlelens_vision.recognition.channels import HANDWRITTEN
from puzzlelens_vision.recognition.edges import read_signs
from puzzlelens_vision.recognition.outlines import read_outlines
from puzzlelens_vision.reconcile import givens
from puzzlelens_vision.reconcile.clues import (
    arrows,
    cages,
    diagonals,
    futoshiki,
    killers,
    outside,
    parity,
    shading,
    signs,
    thermos,
)
from puzzlelens_vision.reconcile.digits import cells_with
from puzzlelens_vision.reconcile.kinds import LayoutName
from puzzlelens_vision.reconcile.printed import Print
from puzzlelens_vision.reconcile.questions import Hypothesis, Interpretation, Question, top_clues

# Takes the print, and the likeliest clues of the rows above. Gives the ways to take its own part, at least one.
Read = Callable[[Print, Sequence[Clue]], Sequence[Hypothesis]]
ALL_BUT_CALCUDOKU: tuple[LayoutName, ...] = ("sudoku", "latin", "overlap")


class ClueReader(NamedTuple):
    read: Read
    layouts: tuple[LayoutName, ...] = ("sudoku", "overlap")


def _asking(ask: Callable[[Print, Sequence[Clue]], Sequence[Question]]) -> Read:
    """The reader of a family that has only questions."""
    return lambda grid, found: [Hypothesis(questions=tuple(ask(grid, found)))]


def _killers(grid: Print, found: Sequence[Clue]) -> list[Question]:
    if grid.regions.are_cages and grid.regions.are_drawn and grid.layout.is_assumed and not grid.evidence.is_outlined:
        return killers.solid_cage_questions(grid.evidence, grid.regions.borders)
    return killers.killer_questions(grid.evidence, read_outlines(grid.evidence), grid.tints)


def _circles(grid: Print, found: Sequence[Clue]) -> list[Question]:
    """Circles begin arrows. With no lines, and beside even squares or under the rule, they hold odd digits."""
    has_parity = "odd" in grid.rules or any(clue.type == "even" for clue in found)
    if has_parity and all(odds < 0 for odds in grid.lines.shafts.values()):
        return parity.circle_questions(grid.evidence)
    return arrows.arrow_questions(grid.evidence, grid.lines.shafts)


def _thermos(grid: Print, found: Sequence[Clue]) -> list[Question]:
    hollow = {clue.cells[0] for clue in found if clue.type == "odd"}
    return thermos.thermo_questions(grid.evidence, grid.lines.tubes, hollow)


def _signs(grid: Print, found: Sequence[Clue]) -> list[Question]:
    if grid.layout.name == "latin" and grid.regions.are_unequal:
        return futoshiki.inequality_questions(grid.regions.gaps)
    written, drawn = set(cells_with(grid.evidence, HANDWRITTEN)), [clue for clue in found if isinstance(clue, Arrow)]
    return signs.sign_questions(read_signs(grid.evidence), grid.evidence.is_dark, written, drawn)


READERS = (
    ClueReader(_asking(lambda grid, _: cages.cage_questions(grid.evidence, grid.regions.borders)), ("calcudoku",)),
    ClueReader(_asking(_killers)),
    ClueReader(_asking(lambda grid, _: parity.square_questions(grid.evidence, grid.blank.grid))),
    ClueReader(_asking(_circles)),
    ClueReader(_asking(_thermos)),
    ClueReader(_asking(_signs), ALL_BUT_CALCUDOKU),
    ClueReader(outside.read, ("sudoku", "latin")),
    ClueReader(
        _asking(lambda grid, _: diagonals.diagonal_questions(grid.evidence, grid.blank.grid)), ALL_BUT_CALCUDOKU
    ),
    ClueReader(shading.read, ALL_BUT_CALCUDOKU),
    ClueReader(givens.read, ALL_BUT_CALCUDOKU),
)


def interpretations_of(grid: Print) -> list[Interpretation]:
    """Every sum of one hypothesis from each reader of the grid's layout."""
    wholes = [Hypothesis(grid.layout.cost, support=grid.layout.support)]
    found: list[Clue] = []
    for reader in READERS:
        if grid.layout.name in reader.layouts:
            parts = reader.read(grid, found)
            likeliest = min(parts, key=lambda part: part.cost)
            found = [*found, *likeliest.clues, *top_clues(likeliest.questions)]
            wholes = [whole + part for whole in wholes for part in parts]
    return [Interpretation(grid.blank.with_clues([*grid.blank.clues, *whole.clues]), whole) for whole in wholes]
