"""What reading and solving return: frozen values that mirror the JSON."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from puzzlelens.inputs import label_of
from puzzlelens_solver.model import Cell, Digits, Grid, Notes, Puzzle, Solution
from puzzlelens_solver.model import Json as Json
from puzzlelens_solver.outcome import Cause, Doubt, Repair, Status
from puzzlelens_solver.shapes import Point as Point
from puzzlelens_solver.wording import count

if TYPE_CHECKING:
    from puzzlelens_solver.logic.opening import Opening
    from puzzlelens_solver.logic.steps import Grade, Step

FORMAT = 1
_MAX_NOTEBOOK_PAGES = 20  # A whole book would make the notebook too large to open.


@dataclass(frozen=True)
class Result:
    """One puzzle of a page. `puzzle` may be None for an answer key, and for a grid that is unsupported."""

    status: Status
    puzzle: Puzzle | None = None
    solution: Solution | None = None
    corners: tuple[Point, ...] | None = None
    caption: str = ""
    entries: Digits = field(default_factory=Digits)
    repairs: tuple[Repair, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # None unless an explanation was asked for. A puzzle without a single solution has no grade even then.
    grade: Grade | None = None
    by_logic: bool | None = None
    steps: tuple[Step, ...] | None = field(default=None, repr=False)
    opening: Opening | None = None  # For a Calcudoku alone.
    # Every crossing of the grid, by row, for drawing on the picture. It is not part of the JSON.
    mesh: tuple[tuple[Point, ...], ...] | None = field(default=None, repr=False, compare=False)
    candidates: Notes = field(default_factory=Notes)
    corner_notes: tuple[Cell, ...] = ()  # Cells whose candidates may list only some of their possible digits.
    unclear: tuple[Cell, ...] = ()  # Cells where the player's marks could not be read.
    partial: Puzzle | None = None  # What could be read of a grid that is unsupported.
    rule_text: str = ""  # The rules in the setter's or the page's own words.
    notes: tuple[str, ...] = ()  # Sentences about the reading that call for no check.
    confidence: float | None = None  # For a picture: the chance that `puzzle` is exactly what is printed.
    open: tuple[Cell, ...] = ()  # With several solutions, every cell that the clues do not fix.
    number: str = ""  # The book's number for the puzzle or key.
    printed_grade: str = ""  # The book's word for its difficulty.
    text_error: str = ""  # Why the text beside the grid could not be read, with the remedy.
    # Where cells stand apart: the share of each step of `mesh`, across and down, that lies between them.
    gap: tuple[float, float] = field(default=(0, 0), repr=False, compare=False)

    @property
    def needs_a_look(self) -> bool:
        return self.status not in ("solved", "answer-key")

    @property
    def title(self) -> str:
        """Such as `Arrow Sudoku 9×9`."""
        if self.status == "answer-key" and self.solution:
            return f"Answer key {len(self.solution)}×{len(self.solution)}"
        return self.puzzle.sized_title if self.puzzle else "Grid"

    @property
    def drawn(self) -> Puzzle | None:
        """What a picture of it shows: the puzzle, as much as could be read, or the bare grid of an answer key."""
        return self.puzzle or self.partial or (Puzzle(Grid(len(self.solution))) if self.solution else None)

    @property
    def answer(self) -> Digits:
        """The digits of `solution` that the clues fix. In an `open` cell its digit is only one of several."""
        solution, puzzle = self.solution, self.drawn
        # A result that was stored before open cells were listed does not say which digits are fixed.
        if not solution or not puzzle or (self.status == "many-solutions" and not self.open):
            return Digits()
        return Digits({cell: solution[cell.row][cell.column] for cell in set(puzzle.cells).difference(self.open)})

    def _repr_svg_(self) -> str | None:
        """The answer, or else the player's entries. Doubted cells are highlighted."""
        from puzzlelens_solver.drawing import svg

        if not self.drawn:
            return None
        doubted = [*self.open, *(cell for doubt in self.doubts for cell in doubt.cells)]
        if self.open or not self.answer:
            return svg.draw(self.drawn, None, {**self.answer, **self.entries}, doubted)
        return svg.draw(self.drawn, self.solution, self.entries, doubted)

    def _repr_html_(self) -> str:
        from puzzlelens import notebooks

        caption = f" “{self.caption}”" if self.caption else ""
        sentences = [*self.notes, *(doubt.message for doubt in self.doubts)]
        return notebooks.figure(self._repr_svg_(), f"{self.title}{caption}: {self.status}", sentences)

    def to_json(self) -> Json:
        from puzzlelens_solver.formats.codecs.native import digits_to_json, puzzle_to_json

        json: Json = {
            "status": self.status,
            "puzzle": self.puzzle and puzzle_to_json(self.puzzle),
            "solution": _as_lists(self.solution),
            "corners": _as_lists(self.corners),
            "caption": self.caption,
            "entries": digits_to_json(self.entries),
            "repairs": [{"cells": cell_names(r.cells), "seen": r.seen, "taken": r.taken} for r in self.repairs],
            "doubts": doubts_to_json(self.doubts),
        }
        optional = {
            "candidates": {str(cell): list(digits) for cell, digits in self.candidates.items()},
            "corner_notes": cell_names(self.corner_notes),
            "unclear": cell_names(self.unclear),
            "partial": self.partial and puzzle_to_json(self.partial),
            "rule_text": self.rule_text,
            "notes": list(self.notes),
            "open": cell_names(self.open),
            "number": self.number,
            "printed_grade": self.printed_grade,
            "text_error": self.text_error,
        }
        json |= {key: value for key, value in optional.items() if value}
        if self.confidence is not None:
            json["confidence"] = self.confidence
        if self.grade:
            json["grade"] = self.grade
        if self.steps is not None:
            json |= {"grade": self.grade, "by_logic": self.by_logic, "steps": [step.to_json() for step in self.steps]}
        if self.opening:
            json["opening"] = {"cells": cell_names(self.opening.cells), "quarters": self.opening.quarters}
        return json

    @classmethod
    def from_json(cls, json: Mapping[str, Any]) -> Result:
        """The inverse of `to_json`."""
        from puzzlelens_solver.formats.codecs.native import puzzle_from_json
        from puzzlelens_solver.logic.opening import Opening
        from puzzlelens_solver.logic.steps import Step

        opening = json.get("opening")
        return cls(
            status=json["status"],
            puzzle=puzzle_from_json(json["puzzle"]) if json.get("puzzle") else None,
            solution=_as_tuples(json.get("solution")),
            corners=_as_tuples(json.get("corners")),
            caption=json.get("caption") or "",
            entries=Digits(json.get("entries")),
            repairs=tuple(Repair(_cells(r["cells"]), r["seen"], r["taken"]) for r in json.get("repairs", ())),
            doubts=tuple(map(_doubt, json.get("doubts", ()))),
            grade=json.get("grade"),
            by_logic=json.get("by_logic"),
            steps=tuple(map(Step.from_json, json["steps"])) if "steps" in json else None,
            opening=Opening(_cells(opening["cells"]), opening["quarters"]) if opening else None,
            candidates=Notes(json.get("candidates")),
            corner_notes=_cells(json.get("corner_notes", ())),
            unclear=_cells(json.get("unclear", ())),
            partial=puzzle_from_json(json["partial"]) if json.get("partial") else None,
            rule_text=json.get("rule_text", ""),
            notes=tuple(json.get("notes", ())),
            confidence=json.get("confidence"),
            open=_cells(json.get("open", ())),
            number=json.get("number", ""),
            printed_grade=json.get("printed_grade", ""),
            text_error=json.get("text_error", ""),
        )


@dataclass(frozen=True)
class Page:
    """One page of an input, with its puzzles in reading order.

    `error` says why the page could not be read. A picture that was read but holds no grid has `advice` and its
    `cause` instead.
    """

    source: str
    page: int = 1
    error: str | None = None
    puzzles: tuple[Result, ...] = ()
    advice: str | None = None
    cause: Cause | None = None

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "source": self.source,
            "page": self.page,
            "error": self.error,
            "puzzles": [result.to_json() for result in self.puzzles],
            **({"advice": self.advice} if self.advice else {}),
            **({"cause": self.cause} if self.cause else {}),
        }

    @classmethod
    def from_json(cls, json: Mapping[str, Any]) -> Page:
        """The inverse of `to_json`."""
        puzzles = tuple(map(Result.from_json, json["puzzles"]))
        return cls(json["source"], json["page"], json.get("error"), puzzles, json.get("advice"), json.get("cause"))

    def _repr_html_(self) -> str:
        from puzzlelens import notebooks

        heading = " ".join(filter(None, [f"{label_of(self.source)}, page {self.page}:", self.error, self.advice]))
        return notebooks.section(heading, (result._repr_html_() for result in self.puzzles))


class Pages(list[Page]):
    """A list that a notebook shows as pictures."""

    def _repr_html_(self) -> str:
        from puzzlelens import notebooks

        rest = len(self) - _MAX_NOTEBOOK_PAGES
        more = notebooks.section(f"And {count(rest, 'more page')}.") if rest > 0 else ""
        return "".join(page._repr_html_() for page in self[:_MAX_NOTEBOOK_PAGES]) + more


def cell_names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell) for cell in cells]


def doubts_to_json(doubts: Iterable[Doubt]) -> list[Json]:
    return [
        {"cells": cell_names(doubt.cells), "message": doubt.message, "cause": doubt.cause}
        | ({"rule": doubt.rule} if doubt.rule else {})
        for doubt in doubts
    ]


def _doubt(json: Mapping[str, Any]) -> Doubt:
    return Doubt(_cells(json["cells"]), json["message"], json.get("cause", "other"), rule=json.get("rule", ""))


def _cells(names: Iterable[str]) -> tuple[Cell, ...]:
    return tuple(map(Cell, names))


def _as_lists(rows: Iterable[Iterable[Any]] | None) -> list[list[Any]] | None:
    return None if rows is None else [list(row) for row in rows]


def _as_tuples(rows: Iterable[Iterable[Any]] | None) -> tuple[Any, ...] | None:
    return None if rows is None else tuple(tuple(row) for row in rows)
