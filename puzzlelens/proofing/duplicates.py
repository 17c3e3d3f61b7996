"""Telling that a puzzle repeats another, without comparing each with each."""

from __future__ import annotations

from puzzlelens.symmetries import UNTURNED, Form, forms_of
from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.parts import Distinct, House


def fingerprint(puzzle: Puzzle) -> Form | None:
    """The same for a puzzle that is turned, mirrored or relabelled.

    None for a grid with too few clues to be a puzzle: two of those may be alike only in that both went unread.
    """
    if len({*puzzle.givens}.union(*(clue.cells for clue in puzzle.clues))) < puzzle.size - 1:
        return None
    forms = list(forms_of(puzzle).values())
    return min(form.relabelled() for form in forms) if _can_be_relabelled(puzzle) else min(forms)


def disguise(puzzle: Puzzle, original: Puzzle) -> str:
    """What was done to the original, such as `turned upside down`, or "" if nothing was. Their fingerprints agree."""
    form, originals = forms_of(puzzle)[UNTURNED], forms_of(original)
    for symmetry, other in originals.items():
        if other == form:
            return symmetry.name
    symmetry = next(symmetry for symmetry, other in originals.items() if other.relabelled() == form.relabelled())
    return f"{symmetry.name}{' and ' * bool(symmetry.name)}with its digits relabelled"


def _can_be_relabelled(puzzle: Puzzle) -> bool:
    """Whether its rules ask only that digits differ, and never what they are."""
    return all(isinstance(part, House | Distinct) for clue in puzzle.clues for part in clue.parts(puzzle))
