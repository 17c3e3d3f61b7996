"""What a setter gives beside the clues: rules in words, drawings, a title and a solution.

Rules that we know are added to the puzzle. Whatever else may hold a rule goes to the record's `unread`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens_solver.clues import CONSTRAINTS, constraint
from puzzlelens_solver.formats import instructions
from puzzlelens_solver.formats.record import Record, one_line
from puzzlelens_solver.formats.support.regions import diagonals, windows
from puzzlelens_solver.formats.support.values import full_grid
from puzzlelens_solver.model import Constraint, Puzzle
from puzzlelens_solver.wording import series

if TYPE_CHECKING:
    from puzzlelens_solver.formats.prose import Stated

_MAX_QUOTE = 400


def with_prose(record: Record, text: str) -> Record:
    """With the rules that the text states. It is kept, unless it is only their names or our own instructions."""
    if not text.strip() or instructions.are_for(record.puzzle, text):
        return record
    from puzzlelens_solver.formats import prose

    stated = prose.read_rules(text)
    ruled = _with_stated(record, stated, text)
    if prose.is_only_names(text) and not _lacking(ruled.puzzle, stated.types):
        return replace(ruled, notes=record.notes)
    record = ruled
    return with_unread_text(replace(record, rule_text="\n".join(filter(None, (record.rule_text, text)))))


def with_unread_text(record: Record) -> Record:
    """With the parts of its `rule_text` that the clues do not account for as `unread`."""
    if not record.rule_text:
        return record
    from puzzlelens_solver.formats import prose

    stated = prose.read_rules(record.rule_text)
    if _lacking(record.puzzle, stated.types) or _lacks_layout(record.puzzle, stated):
        return with_unread(record, quote(record.rule_text))
    sentences = (*stated.unknown, *stated.other)
    return with_unread(record, quote(". ".join(sentences))) if sentences else record


def with_title(record: Record, title: str, *, adds_rules: bool) -> Record:
    """With the rules that a title names, such as `Sudoku X`. A title that only hints at some is `unread`."""
    if not re.search(r"[^\W\d_]", title):
        return record
    from puzzlelens_solver.formats import prose

    stated = prose.read_title(title)
    if adds_rules:
        record = _with_stated(record, stated, title)
    if stated.unknown or _lacking(record.puzzle, stated.types | stated.likely) or _lacks_layout(record.puzzle, stated):
        return with_unread(record, quote(title))
    return record


def with_unread(record: Record, *things: str) -> Record:
    return replace(record, unread=tuple(dict.fromkeys((*record.unread, *things)))) if things else record


def with_solution(record: Record, digits: Iterable[object]) -> Record:
    """With the file's solution, given in reading order. One that breaks the clues is not kept."""
    rows = full_grid(record.puzzle.grid, digits)
    if rows is None:
        return record
    return replace(record, solution=rows) if record.puzzle.is_solved_by(rows) else replace(record, is_disputed=True)


def mentions(type: str, rules: str, title: str) -> bool:
    """Whether the rules, or for lack of them the title, speak of a type of clue."""
    from puzzlelens_solver.formats import prose

    stated = prose.read_rules(rules) if rules.strip() else prose.read_title(title)
    return type in stated.types | stated.likely


def outside_type(rules: str, title: str) -> str | None:
    """What numbers at the ends of rows and columns mean, if the rules, or for lack of them the title, plainly say."""
    from puzzlelens_solver.formats import prose

    stated = prose.read_rules(rules) if rules.strip() else prose.read_title(title)
    outside = {type for type, clue in CONSTRAINTS.items() if clue.geometry == "outside"} - {"little-killer"}
    types = outside & (stated.types | stated.likely)
    return min(types) if len(types) == 1 and types <= stated.types else None


def rules_for(record: Record) -> str:
    """The rules for an export: the setter's own words, or else ours.

    A written rule that the words plainly lack, having been added since, follows them.
    """
    if not record.rule_text:
        return instructions.rules(record.puzzle)
    from puzzlelens_solver.formats import prose

    stated = prose.read_rules(record.rule_text)
    if stated.unknown or stated.other:
        return record.rule_text
    unsaid = [clue.rule for clue in record.puzzle.constraints if not clue.cells and clue.type not in stated.types]
    return "\n\n".join([record.rule_text, *unsaid])


def quote(text: str) -> str:
    text = one_line(text)
    return f'"{text}"' if len(text) <= _MAX_QUOTE else f'"{text[:_MAX_QUOTE]}…"'


def _with_stated(record: Record, stated: Stated, text: str) -> Record:
    """Written rules need no drawing; nor do the two long diagonals, or the windows of a Windoku."""
    puzzle = record.puzzle
    lacking = _lacking(puzzle, stated.types)
    added: list[Constraint] = [constraint(rule) for rule in stated.rules & lacking]
    if puzzle.grid.is_overlapping:  # Which of its grids they would be in is not said.
        lacking -= {"diagonal", "extra-region"}
    if "diagonal" in lacking and not re.search("marked|indicated|drawn|shown", text, re.IGNORECASE):
        added += diagonals(puzzle.size)
    if "extra-region" in lacking and puzzle.box == (3, 3) and re.search("windoku|hyper|nrc", text, re.IGNORECASE):
        added += windows()
    if not added or puzzle.cages:
        return record
    taken = series(sorted({CONSTRAINTS[clue.type].family if clue.cells else clue.name() for clue in added}))
    note = f"Taken from {quote(text)}: {taken}."
    return replace(record, puzzle=puzzle.with_clues((*puzzle.clues, *added)), notes=(*record.notes, note))


def _lacks_layout(puzzle: Puzzle, stated: Stated) -> bool:
    has = {"latin": not puzzle.is_sudoku, "overlapping": puzzle.grid.is_overlapping, "hexadoku": puzzle.size == 16}
    return stated.layout is not None and not has[stated.layout]


def _lacking(puzzle: Puzzle, types: frozenset[str]) -> frozenset[str]:
    """The types that the puzzle does not have. Rules often explain both of a pair, such as dots, where one is used."""
    if puzzle.cages:
        return types - {"cage", "killer"}
    has = {clue.type for clue in puzzle.clues}
    has |= {"non-consecutive"} if "all-dots-given" in has else set()
    families = {clue.family for clue in puzzle.clues}
    drawn = {name for name, kind in CONSTRAINTS.items() if kind.family in families and kind.geometry != "none"}
    return types - has - drawn
