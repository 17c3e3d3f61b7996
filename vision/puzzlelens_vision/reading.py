"""What comes of reading one grid."""

from __future__ import annotations

from dataclasses import dataclass, field

from puzzlelens_solver.model import Cell, Digits, Notes, Puzzle, Solution
from puzzlelens_solver.outcome import Doubt, Repair, Status
from puzzlelens_vision.findings import Finding
from puzzlelens_vision.mesh import Mesh


@dataclass(frozen=True)
class Reading:
    """A grid as read. `mesh` is upright. `puzzle` is None where no puzzle of ours is printed."""

    status: Status
    mesh: Mesh
    puzzle: Puzzle | None = None
    solution: Solution | None = None
    entries: Digits = field(default_factory=Digits)
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    candidates: Notes = field(default_factory=Notes)
    corner_notes: tuple[Cell, ...] = ()
    unclear: tuple[Cell, ...] = ()
    partial: Puzzle | None = None
    caption: str = ""
    rule_text: str = ""
    notes: tuple[str, ...] = ()  # sentences on how it was read, which are no doubts
    number: str = ""
    printed_grade: str = ""
    text_error: str = ""  # why the text beside the grid could not be read
    findings: tuple[Finding, ...] = field(default=(), repr=False)  # all that the verdict weighed
    confidence: float | None = None  # that `puzzle` is exactly what is printed
    open: tuple[Cell, ...] = ()  # with several solutions, the cells that the clues do not fix
