"""What a collection holds, in counts, and what in it needs a person."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from puzzlelens.collection.review.queue import groups
from puzzlelens.collection.store.collection import Index
from puzzlelens.collection.store.relations import KEY_TROUBLES
from puzzlelens_solver.formats.record import KIND_NAMES
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.outcome import Status
from puzzlelens_solver.wording import count

_MAX_LISTED = 10  # The report lists the rest.


@dataclass(frozen=True)
class Summary:
    """The state of a collection. The command `digitise` prints it at the end."""

    folder: Path
    pages: int
    puzzles: int  # Without answer keys and discarded grids.
    counts: dict[str, dict[str, int]]  # By kind, grade and status, each in its natural order.
    duplicates: int
    paired_keys: int
    discarded: int
    earlier: dict[str, int]  # Puzzles that are kept from an earlier "file" or "reading" of their page.
    doubtful: list[tuple[str, str]]  # Place and trouble, with those that wait for a decision first.
    groups_to_decide: int  # In review, where one decision can settle a group.
    failures: list[str]
    without_grid: list[tuple[str, str]]  # Place and advice.

    @property
    def headline(self) -> str:
        return f"{count(self.puzzles, 'puzzle')} on {count(self.pages, 'page')}"

    @property
    def remarks(self) -> list[str]:
        keys = self.counts["Status"].get("answer-key", 0)
        remarks = {
            count(self.duplicates, "duplicate"): self.duplicates,
            f"{self.paired_keys:,} of {count(keys, 'answer key')} paired with a puzzle": keys,
            f"{count(len(self.without_grid), 'page')} with no grid": self.without_grid,
            f"{count(self.discarded, 'grid')} discarded": self.discarded,
            f"{count(self.groups_to_decide, 'group')} to decide in review": self.groups_to_decide,
        }
        kept = [f"{count(number, 'grid')} kept from an earlier {what}" for what, number in self.earlier.items()]
        return [remark for remark, applies in remarks.items() if applies] + kept

    def lines(self) -> list[str]:
        lines = [f"{self.folder}: {self.headline}"]
        for heading, counts in self.counts.items():
            if counts:
                lines.append(f"  {heading:<8}{', '.join(f'{number:,} {name}' for name, number in counts.items())}")
        if self.remarks:
            lines.append(f"  {'Also':<8}{', '.join(self.remarks)}")
        lines += listed("Could not be read", self.failures)
        for heading, of_keys in (("Needs a look", False), ("Wrong or missing keys", True)):
            chosen = [f"{place}: {trouble}" for place, trouble in self.doubtful if (trouble in KEY_TROUBLES) == of_keys]
            lines += listed(heading, chosen)
        return lines

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """What a notebook shows."""
        printer.text(str(self))


def summarise(index: Index, folder: Path) -> Summary:
    relations, puzzles = index.relations, [row for row in index.puzzles if not row.is_discarded]
    puzzles.sort(key=lambda row: not relations.waits(row))
    kinds, grades = Counter(row.kind for row in puzzles), Counter(row.grade for row in puzzles)
    statuses = Counter(row.status for row in puzzles)
    open_pages = [row for row in index.pages if row.needs_a_look]
    return Summary(
        folder,
        pages=len(index.pages),
        puzzles=len(puzzles) - statuses["answer-key"],
        counts={
            "Kind": {name: kinds[kind] for kind, name in KIND_NAMES.items() if kinds[kind]},
            "Grade": {grade: grades[grade] for grade in GRADES if grades[grade]},
            "Status": {status: statuses[status] for status in get_args(Status) if statuses[status]},
        },
        duplicates=len(relations.duplicate_of),
        paired_keys=len(relations.answer_to),
        discarded=len(index.puzzles) - len(puzzles),
        earlier=dict(Counter(row.earlier for row in puzzles if row.earlier)),
        doubtful=[(row.label, trouble) for row in puzzles if (trouble := relations.trouble(row))],
        groups_to_decide=sum(any(entry.waits for entry in group.entries) for group in groups(index)),
        failures=[row.error for row in open_pages if row.error],
        without_grid=[(row.place, row.advice) for row in open_pages if row.advice],
    )


def listed(heading: str, items: list[str]) -> list[str]:
    more = [f"and {len(items) - _MAX_LISTED:,} more"] if len(items) > _MAX_LISTED else []
    return ["", f"{heading} ({len(items):,}):", *(f"  {item}" for item in items[:_MAX_LISTED] + more)] if items else []
