"""The next step from a player's position."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from puzzlelens_solver.candidates.board import Mask
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic import engine, player
from puzzlelens_solver.logic.engine import Move
from puzzlelens_solver.logic.player import CandidatesByCell, Entries, Marks
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import SEARCH, Candidate, Step
from puzzlelens_solver.logic.techniques import techniques_for
from puzzlelens_solver.model import Cell, Puzzle, Solution

__all__ = ["Advice", "CandidatesByCell", "cross_out", "hint", "mistakes", "warnings"]


@dataclass(frozen=True)
class Advice:
    """`step` follows from `candidates`, which cover the open cells and do not depend on the `mistakes`.

    If it places no digit, `then` has the further steps that the next digit needs: a player who keeps no candidates
    would otherwise be given the same hint for ever. Where there is no step, `note` says why.
    """

    mistakes: tuple[Cell, ...]
    warnings: tuple[str, ...]  # a sentence for each mistake
    candidates: CandidatesByCell
    step: Step | None = None
    then: tuple[Step, ...] = ()
    note: str = ""


def hint(
    puzzle: Puzzle,
    entries: Entries,
    *,
    candidates: Marks | None = None,
    unclear: Collection[Cell] = (),
    most_effective: bool = False,
    deadline: Deadline = NEVER,
) -> Advice:
    """The simplest step, or the one that removes most. Raises TimeLimitError.

    A digit that `candidates` leave out of a cell is ruled out; see `notes.eliminations`. What the player has in the
    `unclear` cells is not known, so the step is about one of them only if there is no other.
    """
    found = solutions(puzzle, 2, deadline)
    if not found:
        return Advice((), (), cross_out(puzzle, {}), note="The puzzle has no solution, so there is no hint to give.")
    wrong = player.wrong_cells(puzzle, found, entries, candidates or {}, deadline)
    position = player.position_of(puzzle, entries, candidates or {}, wrong)
    said = warnings(puzzle, wrong, entries)
    if position.is_finished:
        return Advice(wrong, said, {}, note="The grid is complete.")

    avoided = position.board.in_cells(map(position.board.cell, unclear))
    first = _simplest(position, avoided, deadline)
    if first and most_effective:
        first = _most_effective(first, avoided, deadline)
    visible = player.open_candidates(first.before if first else position)
    steps = [move.step() for move in _moves_to_next_digit(first, deadline)] if first else []
    if len(found) == 1 and not (steps and steps[-1].place):
        steps.append(_step_by_search(puzzle, visible, found[0]))
    if not steps:
        return Advice(wrong, said, visible, note="Logic stops here: the puzzle has more than one solution.")
    return Advice(wrong, said, visible, steps[0], tuple(steps[1:]))


def mistakes(
    puzzle: Puzzle, entries: Entries, *, candidates: Marks | None = None, deadline: Deadline = NEVER
) -> tuple[Cell, ...]:
    """Cells whose entry is wrong, or whose candidates lack the right digit. Empty if the puzzle has no solution."""
    found = solutions(puzzle, 2, deadline)
    return player.wrong_cells(puzzle, found, entries, candidates or {}, deadline) if found else ()


def warnings(puzzle: Puzzle, wrong: Sequence[Cell], entries: Entries) -> tuple[str, ...]:
    """A sentence for each of the `mistakes`, which does not give the right digit away."""
    symbols = {digit: puzzle.grid.symbol(digit) for digit in puzzle.grid.digits}
    return tuple(
        f"{cell} is not {symbols.get(entries[cell], entries[cell])}."
        if cell in entries
        else f"The candidates of {cell} leave out the right digit."
        for cell in wrong
    )


def cross_out(puzzle: Puzzle, entries: Entries, candidates: Marks | None = None) -> CandidatesByCell:
    """The open cells' candidates once every given and entry, right or wrong, has left the cells that it sees."""
    board = Position.start(puzzle).board
    player.check_cells(puzzle, entries, candidates or {})
    filled = {**{cell: digit for cell, digit in entries.items() if digit in board.digits}, **puzzle.givens}
    kept = player.marked(board, candidates or {}, board.everything) & player.left_by(board, board.mask(filled))
    left = player.by_cell(board, kept)
    return {cell: left.get(cell, ()) for cell in puzzle.cells if cell not in filled}


def _simplest(position: Position, avoided: Mask, deadline: Deadline) -> Move | None:
    """The easiest move that changes no `avoided` cell; failing that, the easiest of all.

    Candidates that easier moves take from those cells go unmentioned, since the player may have removed them already.
    """
    easiest = move = next(engine.options(position, techniques_for(position), deadline), None)
    while move and _changes(move) & avoided:
        if done := move.deduction.remove & avoided:
            position = position.after(done, 0)
            move = next(engine.options(position, techniques_for(position), deadline), None)
        else:
            # A digit for such a cell is a better hint than a hard step elsewhere.
            others = engine.options(position, techniques_for(position, "medium"), deadline)
            move = next((other for other in others if not other.deduction.place & avoided), None)
    return move or easiest


def _changes(move: Move) -> Mask:
    return move.deduction.place | move.deduction.remove


def _most_effective(simplest: Move, avoided: Mask, deadline: Deadline) -> Move:
    """Expert techniques wait until no other applies: on an open grid they remove more than anyone could follow."""

    def effect(move: Move) -> tuple[bool, bool, int, int]:
        found = move.deduction
        return not _changes(move) & avoided, not found.unlisted, found.remove.bit_count(), found.place.bit_count()

    techniques = techniques_for(simplest.before, "expert" if simplest.technique.grade == "expert" else "hard")
    return max(engine.options(simplest.before, techniques, deadline), key=effect)


def _moves_to_next_digit(first: Move, deadline: Deadline) -> list[Move]:
    """The first move, and those that the next placing needs. If logic reaches no digit, the first move alone."""
    later = []
    for move in () if first.deduction.place else engine.moves(first.after, techniques_for(first.before), deadline):
        later.append(move)
        if move.deduction.place:
            return [first, *_needed_by_last(later)]
    return [first]


def _needed_by_last(moves: list[Move]) -> list[Move]:
    needed, scope = [moves[-1]], moves[-1].deduction.scope
    for move in reversed(moves[:-1]):
        if move.deduction.remove & scope:
            needed.append(move)
            scope |= move.deduction.scope
    return needed[::-1]


def _step_by_search(puzzle: Puzzle, visible: CandidatesByCell, solution: Solution) -> Step:
    cell = min(visible, key=lambda cell: len(visible[cell]))
    digit = solution[cell.row][cell.column]
    text = f"No technique reaches another digit; trial and error shows that {cell} is {puzzle.grid.symbol(digit)}."
    return Step(SEARCH, text, (Candidate(cell, digit),))
