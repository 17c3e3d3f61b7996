"""A book as a list of its grids, each with its place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from puzzlelens.collection.store.stored import CollectedResult
from puzzlelens.inputs import label_of
from puzzlelens.proofing.keys import PrintedGrid
from puzzlelens.results import Page, Result
from puzzlelens.symmetries import spell, spell_givens
from puzzlelens.verification.comparison import clues_in
from puzzlelens.verification.verdicts import is_sure
from puzzlelens_solver.model import Puzzle, Solution
from puzzlelens_vision.text.numbering import first_grade, number_in

_KEY_CAPTION = re.compile(r"\b(solution|answer)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class BookGrid:
    source: str
    page: int
    position: int
    result: Result
    is_among_keys: bool

    @property
    def number(self) -> str:
        return self.result.number

    @property
    def is_key(self) -> bool:
        """A key that was hard to read may have been taken for something else."""
        seems_so = self.is_among_keys or bool(_KEY_CAPTION.search(self.result.caption))
        return self.key is not None or (seems_so and not self.is_sure)

    @property
    def key(self) -> Solution | None:
        return self.result.solution if self.result.status == "answer-key" else None

    @property
    def puzzle(self) -> Puzzle | None:
        return clues_in(self.result)

    @property
    def is_supported(self) -> bool:
        return self.result.status != "unsupported"

    @property
    def is_sure(self) -> bool:
        return self.result.status != "timeout" and is_sure(self.result)

    @property
    def is_no_puzzle(self) -> bool:
        return any(doubt.cause == "not-a-puzzle" for doubt in self.result.doubts)

    @property
    def name(self) -> str:
        noun = "key" if self.is_key else "puzzle" if self.is_supported else "grid"
        return f"{noun} {self.number}" if self.number else f"the {_ordinal(self.position)} grid"

    def page_from(self, other: BookGrid) -> str:
        """Its page, with its file where that is not the other's."""
        return f"page {self.page}" + ("" if self.source == other.source else f" of {label_of(self.source)}")

    def name_from(self, other: BookGrid) -> str:
        return f"{self.name} on {self.page_from(other)}"

    def short_name_from(self, other: BookGrid) -> str:
        """Its number is enough where it has the other's page or the next."""
        is_near = self.source == other.source and abs(self.page - other.page) <= 1
        return self.name if self.number and is_near else self.name_from(other)

    def printed(self) -> PrintedGrid:
        """All the inputs are one book, so all have one source."""
        puzzle, result = self.puzzle, self.result
        answer = result.solution if result.status in ("solved", "review", "answer-key") else None
        return PrintedGrid(
            source=None,
            page=hash((self.source, self.page)),
            is_key=self.is_key,
            number=self.number,
            givens=spell_givens(puzzle) if puzzle and result.needs_a_look else "",
            solution=spell(digit for row in answer or () for digit in row),
            width=len(answer[0]) if answer else 0,
            is_known=self.is_supported,
        )


def grids_of(pages: Iterable[Page]) -> Iterator[BookGrid]:
    for page in pages:
        has_keys = 2 * sum(result.status == "answer-key" for result in page.puzzles) > len(page.puzzles)
        for position, result in enumerate(page.puzzles, 1):
            if isinstance(result, CollectedResult):
                if result.earlier == "file":  # The book has been mended since.
                    continue
                position, result = result.position, _collected(result)
            yield BookGrid(page.source, page.page, position, result if result.corners else _typed(result), has_keys)


def _collected(result: CollectedResult) -> Result:
    """Without the collection's own remarks. What a person has accepted is sure."""
    doubts = tuple(doubt for doubt in result.doubts if doubt.cause not in ("wrong-key", "read-again"))
    if not result.reviewed:
        return replace(result, doubts=doubts)
    if result.status in ("solved", "answer-key"):
        doubts = tuple(doubt for doubt in doubts if doubt.cause == "misprint")
    return replace(result, doubts=doubts, repairs=(), unclear=())


def _typed(result: Result) -> Result:
    """A typed puzzle has its number and grade in its title, and a typed key is a grid that is full of givens."""
    number, grade = result.number or number_in(result.caption), result.printed_grade or first_grade([result.caption])
    result, puzzle = replace(result, number=number, printed_grade=grade), result.puzzle
    if puzzle and len(puzzle.givens) == len(puzzle.cells):
        return replace(result, status="answer-key", solution=puzzle.grid.filled(puzzle.givens.values()), doubts=())
    return result


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
