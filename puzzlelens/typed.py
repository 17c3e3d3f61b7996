"""The result for a typed puzzle: what solving its clues gave, together with what its file held beside them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens.results import Result
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series

if TYPE_CHECKING:
    from puzzlelens_solver.formats import Record

_FAILURES = {"no-solution": "have no solution", "many-solutions": "have more than one solution"}


def completed(result: Result, record: Record) -> Result:
    """The solver's status is kept only if we know all the rules, or the known ones give one solution."""
    result = replace(
        result,
        caption=record.title,
        entries=record.entries,
        candidates=record.candidates,
        corner_notes=record.corner_notes,
        rule_text=record.rule_text,
        notes=(*result.notes, *record.notes),
    )
    if doubt := _why_unsupported(result, record):
        return Result(
            "unsupported",
            caption=result.caption,
            doubts=(Doubt((), doubt, "unknown-rule"),),
            partial=result.puzzle,
            rule_text=result.rule_text,
            notes=result.notes,
        )
    if record.unread and result.status == "solved":
        return _noted(result, f"Not used, as the other clues give one solution: {series(record.unread)}.")
    if record.is_disputed:
        return _noted(result, "The file's own solution does not fit the clues, and was not used.")
    return result


def _why_unsupported(result: Result, record: Record) -> str:
    from puzzlelens_solver.formats.setter import quote

    if record.unknown:
        return f"puzzlelens does not know the rule of {series(record.unknown)}."
    # Rules that we thought we understood are in doubt too, if the setter's own solution breaks them.
    unread = record.unread or ((quote(record.rule_text),) if record.rule_text and record.is_disputed else ())
    failure = "do not fit the file's own solution" if record.is_disputed else _FAILURES.get(result.status)
    if not unread or not failure:
        return ""
    suspects = series(unread, "or")
    return f"The clues that puzzlelens knows {failure}. A rule that it does not know seems to be in {suspects}."


def _noted(result: Result, note: str) -> Result:
    return replace(result, notes=(*result.notes, note))
