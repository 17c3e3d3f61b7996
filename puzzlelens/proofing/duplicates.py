"""Finds repeated puzzles by fingerprint, without comparing every pair."""

from __future__ import annotations

from puzzlelens.symmetries import UNTURNED, Arrangement, arrangements_of
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.parts import Distinct, House


def fingerprint(puzzle: Puzzle) -> Arrangement | None:
    """The same for a puzzle that is turned, mirrored or relabelled.

    None for a grid with too few clues to be a puzzle: two such grids may match only because neither was read.
    """
    if len({*puzzle.givens}.union(*(clue.cells for clue in puzzle.clues))) < puzzle.size - 1:
        return None
    forms = list(arrangements_of(puzzle).values())
    return min(form.relabelled() for form in forms) if _can_be_relabelled(puzzle) else min(forms)


def transformation(puzzle: Puzzle, original: Puzzle) -> str:
    """What was done to the original, such as `turned upside down`, or "" if nothing was. Their fingerprints agree."""
    form, originals = arrangements_of(puzzle)[UNTURNED], arrangements_of(original)
    for symmetry, other in originals.items():
        if other == form:
            return symmetry.name
    symmetry = next(symmetry for symmetry, other in originals.items() if other.relabelled() == form.relabelled())
    return f"{symmetry.name}{' and ' * bool(symmetry.name)}with its digits relabelled"


def _can_be_relabelled(puzzle: Puzzle) -> bool:
    """Whether its rules ask only that digits differ, and never what they are."""
    return all(isinstance(part, House | Distinct) for clue in puzzle.clues for part in clue.parts(puzzle))
