"""What a collection holds, in counts, and what in it needs a person."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from puzzlelens.collection.database import Database
from puzzlelens.collection.relations import relations_in
from puzzlelens.collection.store import IN_ORDER, NEEDS_A_LOOK, PLACED
from puzzlelens.collection.stored import place_of
from puzzlelens_solver.formats.record import KIND_NAMES
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.outcome import Status
from puzzlelens_solver.wording import count

_SOURCED = "pages JOIN sources ON sources.id = source_id"


@dataclass(frozen=True)
class Summary:
    pages: int
    puzzles: int
    counts: dict[str, dict[str, int]]  # By kind, grade and status, each in its natural order.
    duplicates: int
    paired_keys: int
    doubtful: list[tuple[str, str]]  # Place and status.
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
        }
        return [remark for remark, applies in remarks.items() if applies]


def summarise(database: Database) -> Summary:
    with database.transaction():
        puzzles = database.rows("SELECT kind, grade, status FROM puzzles")
        doubtful = database.rows(f"SELECT name, number, position, status FROM {PLACED} WHERE {NEEDS_A_LOOK} {IN_ORDER}")
        pages = database.rows(f"SELECT name, number, error, advice FROM {_SOURCED} ORDER BY name, source_id, number")
        relations = relations_in(database)
    kinds, grades, statuses = (Counter(row[column] for row in puzzles) for column in ("kind", "grade", "status"))
    return Summary(
        pages=len(pages),
        puzzles=len(puzzles) - statuses["answer-key"],
        counts={
            "Kind": {name: kinds[kind] for kind, name in KIND_NAMES.items() if kinds[kind]},
            "Grade": {grade: grades[grade] for grade in GRADES if grades[grade]},
            "Status": {status: statuses[status] for status in get_args(Status) if statuses[status]},
        },
        duplicates=len(relations.duplicate_of),
        paired_keys=len(relations.answer_to),
        doubtful=[(place_of(name, number, position), status) for name, number, position, status in doubtful],
        failures=[error for _, _, error, _ in pages if error],
        without_grid=[(f"{name}, page {number}", advice) for name, number, _, advice in pages if advice],
    )


@dataclass(frozen=True)
class RunStatus:
    """How one run's pages stand."""

    has_failures: bool
    has_doubts: bool
    barren: list[str]  # The inputs that were read and hold no puzzle at all.


def status_of_run(database: Database, pages: Mapping[tuple[int, int], str]) -> RunStatus:
    """`pages` names the input of each page that counts, by source id and number."""
    rows = database.rows(
        f"""SELECT source_id, number, error, count(puzzles.id) AS puzzles, total({NEEDS_A_LOOK}) AS doubtful
        FROM pages LEFT JOIN puzzles ON page_id = pages.id GROUP BY pages.id"""
    )
    chosen = [(pages[key], row) for row in rows if (key := (row["source_id"], row["number"])) in pages]
    accounted_for = {given for given, row in chosen if row["puzzles"] or row["error"]}
    return RunStatus(
        has_failures=any(row["error"] for _, row in chosen),
        has_doubts=any(row["doubtful"] for _, row in chosen),
        barren=[given for given in dict.fromkeys(pages.values()) if given not in accounted_for],
    )
