"""The next step from where a player stands."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from puzzlelens_solver.candidates.board import Board, Mask, board_of, digits_of, members, union
from puzzlelens_solver.deadline import NEVER, Deadline
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.logic import engine
from puzzlelens_solver.logic.position import Position
from puzzlelens_solver.logic.steps import SEARCH, Candidate, Step
from puzzlelens_solver.logic.techniques import TABLES, up_to
from puzzlelens_solver.model import Cell, Puzzle, Solution

Entries = Mapping[Cell, int]
Marks = Mapping[Cell, Collection[int]]  # a player's candidates; a cell that is left out, or has none, is unmarked
Candidates = dict[Cell, tuple[int, ...]]


@dataclass(frozen=True)
class Hint:
    """`step` follows from `candidates`, which cover the open cells and owe nothing to the `mistakes`.

    If it places no digit, `then` has the further steps that the next digit needs: a player who keeps no candidates
    would otherwise be given the same hint for ever. Where there is no step, `note` says why.
    """

    mistakes: tuple[Cell, ...]
    step: Step | None
    candidates: Candidates
    then: tuple[Step, ...] = ()
    note: str = ""


def hint(
    puzzle: Puzzle,
    entries: Entries,
    *,
    candidates: Marks | None = None,
    most_effective: bool = False,
    deadline: Deadline = NEVER,
) -> Hint:
    """The simplest step, or the one that removes most. Raises TimeLimitError."""
    found = solutions(puzzle, 2, deadline)
    if not found:
        return Hint((), None, cross_out(puzzle, {}), note="The puzzle has no solution, so there is no hint to give.")
    wrong = _mistakes(puzzle, found, entries, candidates or {}, deadline)
    entries = {cell: digit for cell, digit in entries.items() if cell not in wrong}
    position = _position(
        puzzle, entries, {cell: each for cell, each in (candidates or {}).items() if cell not in wrong}
    )
    visible = _by_cell(position.board, position.candidates ^ position.placed)
    if position.is_finished:
        return Hint(wrong, None, visible, note="The grid is complete.")

    steps = [move.step() for move in _way_to_a_digit(puzzle, position, most_effective, deadline)]
    if len(found) == 1 and not (steps and steps[-1].place):
        steps.append(_revelation(visible, found[0]))
    if not steps:
        return Hint(wrong, None, visible, note="Logic stops here: the puzzle has more than one solution.")
    return Hint(wrong, steps[0], visible, tuple(steps[1:]))


def mistakes(
    puzzle: Puzzle, entries: Entries, *, candidates: Marks | None = None, deadline: Deadline = NEVER
) -> tuple[Cell, ...]:
    """Cells whose entry is wrong, or whose candidates lack the right digit. None, if the puzzle has no solution."""
    found = solutions(puzzle, 2, deadline)
    return _mistakes(puzzle, found, entries, candidates or {}, deadline) if found else ()


def cross_out(puzzle: Puzzle, entries: Entries, candidates: Marks | None = None) -> Candidates:
    """The open cells' candidates once every given and entry, right or wrong, has left the rest of its houses."""
    board = board_of(puzzle.size, puzzle.box)
    _check_cells(puzzle, entries, candidates or {})
    filled = {**{cell: digit for cell, digit in entries.items() if digit in board.digits}, **puzzle.givens}
    left = _by_cell(board, _marked(board, candidates or {}, board.everything) & _left_by(board, board.mask(filled)))
    return {cell: left.get(cell, ()) for cell in puzzle.cells if cell not in filled}


def _mistakes(
    puzzle: Puzzle, found: list[Solution], entries: Entries, marks: Marks, deadline: Deadline
) -> tuple[Cell, ...]:
    _check_cells(puzzle, entries, marks)
    claims: dict[Cell, Collection[int]] = {Cell(cell): [digit] for cell, digit in entries.items()}
    filled = {*entries, *puzzle.givens}
    claims |= {Cell(cell): each for cell, each in marks.items() if each and cell not in filled}
    if len(found) == 1:
        return tuple(sorted(cell for cell, each in claims.items() if found[0][cell.row][cell.column] not in each))

    # With several solutions, a claim is wrong when no solution has it together with the right ones before it.
    board = board_of(puzzle.size, puzzle.box)
    wrong, witness, allowed = [], found[0], board.everything
    for cell, each in claims.items():
        narrower = allowed & _marked(board, {cell: each}, board.everything)
        if witness[cell.row][cell.column] not in each:
            if not (witnesses := solutions(puzzle, 1, deadline, within=narrower)):
                wrong.append(cell)
                continue
            witness = witnesses[0]
        allowed = narrower
    return tuple(sorted(wrong))


def _check_cells(puzzle: Puzzle, entries: Entries, marks: Marks) -> None:
    for cell in (*entries, *marks):
        if cell not in puzzle.cells:
            raise InvalidPuzzleError(f"{cell:.20} is outside a {puzzle.size}×{puzzle.size} grid.")


def _position(puzzle: Puzzle, entries: Entries, marks: Marks) -> Position:
    """What the player can see: their own candidates where they keep them, and plain crossing-out elsewhere."""
    start = Position.start(puzzle)
    board = start.board
    placed = start.placed | board.mask(entries)
    visible = _marked(board, marks, _left_by(board, placed)) | placed
    return start.after(board.everything ^ visible, placed)


def _left_by(board: Board, placed: Mask) -> Mask:
    return board.everything & ~union(board.clashes[candidate] for candidate in members(placed))


def _marked(board: Board, marks: Marks, elsewhere: Mask) -> Mask:
    cells = {board.cell(name): each for name, each in marks.items() if each}
    own = union(1 << board.candidate(cell, digit) for cell in cells for digit in board.digits if digit in cells[cell])
    return own | elsewhere & ~board.in_cells(cells)


def _by_cell(board: Board, mask: Mask) -> Candidates:
    return {board.names[cell]: digits_of(board.digit_set(mask, cell)) for cell in board.cells_of(mask)}


def _way_to_a_digit(puzzle: Puzzle, position: Position, most_effective: bool, deadline: Deadline) -> list[engine.Move]:
    """The first move, and those that the next placing needs. If logic reaches no digit, the first move alone."""
    techniques = TABLES[puzzle.kind]
    if most_effective:
        first = _most_effective(puzzle, position, deadline)
    else:
        first = next(engine.options(position, techniques, deadline), None)
    if first is None or first.deduction.place:
        return [first] if first else []
    later = []
    for move in engine.moves(first.after, techniques, deadline):
        later.append(move)
        if move.deduction.place:
            return [first, *_needed_by_last(later)]
    return [first]


def _most_effective(puzzle: Puzzle, position: Position, deadline: Deadline) -> engine.Move | None:
    """Expert techniques wait until no other applies: on an open grid they remove more than anyone could follow."""
    for techniques in (up_to(puzzle.kind, "hard"), TABLES[puzzle.kind]):
        if best := max(engine.options(position, techniques, deadline), key=_effect, default=None):
            return best
    return None


def _effect(move: engine.Move) -> tuple[int, int]:
    return move.deduction.remove.bit_count(), move.deduction.place.bit_count()


def _needed_by_last(moves: list[engine.Move]) -> list[engine.Move]:
    needed, scope = [moves[-1]], moves[-1].deduction.scope
    for move in reversed(moves[:-1]):
        if move.deduction.remove & scope:
            needed.append(move)
            scope |= move.deduction.scope
    return needed[::-1]


def _revelation(visible: Candidates, solution: Solution) -> Step:
    cell = min(visible, key=lambda cell: len(visible[cell]))
    digit = solution[cell.row][cell.column]
    text = f"No technique reaches another digit; trial and error shows that {cell} is {digit}."
    return Step(SEARCH, text, (Candidate(cell, digit),))
