"""What verifying returns."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from puzzlelens.results import FORMAT, Json, Result, doubts_to_json
from puzzlelens.verification.differences import Difference, fits
from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.outcome import Doubt

Verdict = Literal["match", "differs", "unsure"]


@dataclass(frozen=True)
class Comparison:
    """A printed grid beside its transcription. The one that has no partner has None for the other.

    `page` and `position` say where the grid is printed, and `number` which puzzle of the transcription this is.
    All count from 1. `doubts` say what keeps the verdict from being sure. `notes` say where the order, the numbering or
    the orientation of the transcription is not the book's. A malformed puzzle has only its `number`.
    """

    verdict: Verdict
    differences: tuple[Difference, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    printed: Result | None = None
    transcribed: Result | None = None
    page: int | None = None
    position: int | None = None
    number: int | None = None
    notes: tuple[str, ...] = ()

    def _repr_html_(self) -> str:
        """The two grids side by side, marked where they differ."""
        from puzzlelens.templating import environment

        cells = [cell for each in self.differences for cell in each.cells]
        sides = {
            f"Printed on page {self.page}, grid {self.position}": self.printed,
            f"Transcribed puzzle {self.number}": self.transcribed,
        }
        drawn = ((label, result and _picture(result, self, cells)) for label, result in sides.items())
        pictures = [(label, picture) for label, picture in drawn if picture]
        return environment(__package__).get_template("comparison.html").render(comparison=self, pictures=pictures)

    def to_json(self) -> Json:
        printed = transcribed = None
        if self.printed:
            printed = {"page": self.page, "position": self.position, **_about(self.printed)}
        if self.transcribed or self.number:
            transcribed = {"number": self.number, **_about(self.transcribed)}
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "differences": [difference.to_json() for difference in self.differences],
            "doubts": doubts_to_json(self.doubts),
            "printed": printed,
            "transcribed": transcribed,
            **({"notes": list(self.notes)} if self.notes else {}),
        }


def _about(result: Result | None) -> Json:
    if result is None:
        return {"status": "malformed"}
    return {"status": result.status, **({"caption": result.caption} if result.caption else {})}


def clues_in(result: Result) -> Puzzle | None:
    """The puzzle, or as much of an unsupported one as was read."""
    return result.puzzle or result.partial


def key_of(result: Result) -> Solution | None:
    return result.solution if result.status == "answer-key" else None


def _picture(result: Result, comparison: Comparison, cells: list[Cell]) -> str | None:
    """Beside a key, the transcription is shown solved."""
    from puzzlelens_solver.drawing import svg

    if key_of(result) and not comparison.transcribed:
        return result._repr_svg_()
    puzzle = clues_in(comparison.transcribed if key_of(result) and comparison.transcribed else result)
    if puzzle is None:
        return None
    answer = result.solution if comparison.printed and key_of(comparison.printed) else None
    if answer and not fits(answer, puzzle):
        return result._repr_svg_()
    shown = replace(puzzle, givens={}) if key_of(result) else puzzle
    return svg.draw(shown, answer, highlight=[cell for cell in cells if cell in puzzle.grid])
