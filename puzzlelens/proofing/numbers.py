"""Numbers that a book repeats or skips. Their order on a page does not matter, since pages may count down columns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlelens.proofing.book import BookGrid
from puzzlelens.proofing.keys import serial_of

_MIN_SEQUENCE = 3  # With this many faults, in most of the numbers, the numbers are not a sequence.


class _Numbered(NamedTuple):
    entry: BookGrid
    prefix: str
    serial: int
    unnumbered_before: int  # Grids of the book so far, each of which may hold a number that seems skipped.


def misnumbered(puzzles: Sequence[BookGrid]) -> dict[BookGrid, str]:
    """One sentence for each numbering error."""
    numbered, unnumbered = [], 0
    for entry in puzzles:
        prefix, serial = serial_of(entry.number)
        if serial is None:
            unnumbered += 1
        else:
            numbered.append(_Numbered(entry, prefix, serial, unnumbered))
    found = dict(_correct_single_errors(numbered))
    for section in _sections(numbered):
        found = dict(_faults_in(section, is_first=section[0] is numbered[0])) | found
    return {} if len(found) >= max(_MIN_SEQUENCE, 0.6 * len(numbered)) else found


def _correct_single_errors(numbered: list[_Numbered]) -> Iterator[tuple[BookGrid, str]]:
    """One wrong number between right ones would also be a repeat and a gap, so it gets the expected number."""
    for index in range(1, len(numbered) - 1):
        before, own, after = numbered[index - 1 : index + 2]
        due = own._replace(prefix=before.prefix, serial=before.serial + 1)
        if (after.prefix, after.serial - 1) == due[1:3] != own[1:3]:
            nearby = numbered[max(index - 3, 0) : index + 4]
            if all(other[1:3] != due[1:3] for other in nearby):
                numbered[index] = due
                yield own.entry, f"It stands between {before.entry.name} and {after.entry.name}."


def _sections(numbered: Sequence[_Numbered]) -> list[list[_Numbered]]:
    sections: list[list[_Numbered]] = []
    seen: set[int] = set()
    for index, own in enumerate(numbered):
        if not sections or _starts_again(numbered[index - 1], own, numbered[index + 1 : index + 2], seen):
            sections.append([])
            seen = set()
        sections[-1].append(own)
        seen.add(own.serial)
    return sections


def _starts_again(before: _Numbered, own: _Numbered, following: Sequence[_Numbered], seen: set[int]) -> bool:
    if own.prefix != before.prefix:
        return True
    if own.serial == 1:
        return before.serial != 1 or before.entry.result.printed_grade != own.entry.result.printed_grade
    return own.serial in seen and any(after.serial == own.serial + 1 and after.serial in seen for after in following)


def _faults_in(section: Sequence[_Numbered], is_first: bool) -> Iterator[tuple[BookGrid, str]]:
    """A book's first number may be any, as it may go on from an earlier volume."""
    first_with: dict[int, _Numbered] = {}
    for own in section:
        if (first := first_with.setdefault(own.serial, own)) is not own:
            yield own.entry, f"Its number is also that of the puzzle on {first.entry.page_from(own.entry)}."
    ordered = sorted(first_with.values(), key=lambda each: each.serial)
    if not is_first and ordered[0].serial > 1 + ordered[0].unnumbered_before and not ordered[0].prefix:
        yield ordered[0].entry, f"The numbers start again from {ordered[0].serial}, and not from 1."
    for before, own in pairwise(ordered):
        skipped = own.serial - before.serial - 1
        if skipped > abs(own.unnumbered_before - before.unnumbered_before):
            low, high = (f"{own.prefix}{serial}" for serial in (before.serial + 1, own.serial - 1))
            yield own.entry, f"Number {low} is skipped." if low == high else f"Numbers {low} to {high} are skipped."
