"""A comparison as a notebook shows it: the two grids side by side, marked where they differ."""

from __future__ import annotations

from dataclasses import replace

from puzzlelens.results import Result
from puzzlelens.templating import environment
from puzzlelens.verification.differences import fits
from puzzlelens.verification.verdicts import Comparison, clues_in, key_of
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.model import Cell


def html_of(comparison: Comparison) -> str:
    cells = [cell for each in comparison.differences for cell in each.cells]
    sides = {
        f"Printed on page {comparison.page}, grid {comparison.position}": comparison.printed,
        f"Transcribed puzzle {comparison.number}": comparison.transcribed,
    }
    drawn = ((label, result and _picture(result, comparison, cells)) for label, result in sides.items())
    pictures = [(label, picture) for label, picture in drawn if picture]
    return environment(__package__).get_template("comparison.html").render(comparison=comparison, pictures=pictures)


def _picture(result: Result, comparison: Comparison, cells: list[Cell]) -> str | None:
    """Beside a key, the transcription is shown solved."""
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
