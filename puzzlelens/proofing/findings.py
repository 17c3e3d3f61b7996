"""What checking a book returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, overload

from puzzlelens.inputs import label_of
from puzzlelens.results import FORMAT, Json, cell_names
from puzzlelens_solver.model import Cell, Puzzle, Solution
from puzzlelens_solver.wording import count, series

Fault = Literal[
    "no-solution", "many-solutions", "wrong-key", "missing-key", "duplicate", "wrong-grade", "numbering", "unsure"
]
HEADINGS: dict[Fault, str] = {  # the most serious first
    "no-solution": "No solution",
    "many-solutions": "More than one solution",
    "wrong-key": "Wrong key",
    "missing-key": "Missing key",
    "duplicate": "Repeated puzzle",
    "wrong-grade": "Wrong grade",
    "numbering": "Numbering",
    "unsure": "Not read surely, so check by eye",
}
# Findings of each fault that have their grids drawn. Thousands would make the page too large to open.
MAX_DRAWN, MAX_DRAWN_IN_A_NOTEBOOK = 200, 5


class Panel(NamedTuple):
    """A grid that shows a fault."""

    label: str
    puzzle: Puzzle
    solution: Solution | None = None
    marked: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Finding:
    """A fault of one puzzle. `position` counts the grids of its page from 1; an unread page has None."""

    fault: Fault
    source: str
    page: int
    position: int | None
    number: str
    message: str
    cells: tuple[Cell, ...] = ()
    panels: tuple[Panel, ...] = field(default=(), repr=False, compare=False)

    def place(self, with_source: bool = True) -> str:
        grid = f"puzzle {self.number}" if self.number else f"grid {self.position}" if self.position else ""
        return ", ".join(filter(None, [label_of(self.source) * with_source, f"page {self.page}", grid]))

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "fault": self.fault,
            "source": self.source,
            "page": self.page,
            "position": self.position,
            "number": self.number or None,
            "message": self.message,
            **({"cells": cell_names(self.cells)} if self.cells else {}),
        }


@dataclass(frozen=True)
class Proof(Sequence[Finding]):
    """A book's findings, in the order of its pages, and how much of it was checked."""

    findings: tuple[Finding, ...]
    sources: tuple[str, ...]
    puzzles: int
    keys: int
    not_checked: tuple[str, ...] = ()  # a sentence for each page's grids that were skipped

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | Sequence[Finding]:
        return self.findings[index]

    def __len__(self) -> int:
        return len(self.findings)

    @property
    def by_fault(self) -> dict[Fault, list[Finding]]:
        groups = {fault: [each for each in self.findings if each.fault == fault] for fault in HEADINGS}
        return {fault: group for fault, group in groups.items() if group}

    @property
    def summary(self) -> str:
        unsure = sum(finding.fault == "unsure" for finding in self.findings)
        faults = count(len(self) - unsure, "fault") if len(self) > unsure else "no fault"
        found = series([faults, *([f"{unsure:,} to check by eye"] if unsure else [])])
        return f"{count(self.puzzles, 'puzzle')} and {count(self.keys, 'key') if self.keys else 'no keys'}: {found}."

    def to_html(self) -> str:
        """A page that stands alone, with each fault's grids side by side."""
        return self._rendered("page.html", MAX_DRAWN)

    def _repr_html_(self) -> str:
        return self._rendered("findings.html", MAX_DRAWN_IN_A_NOTEBOOK)

    def _rendered(self, template: str, max_drawn: int) -> str:
        from puzzlelens.templating import environment
        from puzzlelens_solver.drawing import svg

        first, *others = map(label_of, self.sources)
        title = f"{first} and {len(others):,} more" if len(others) > 1 else " and ".join([first, *others])
        values = {"proof": self, "title": title, "headings": HEADINGS, "draw": svg.draw, "max_drawn": max_drawn}
        return environment(__package__).get_template(template).render(values)
