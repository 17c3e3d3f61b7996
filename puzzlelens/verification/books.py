"""Comparing many printed grids with a transcription of many puzzles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from puzzlelens.results import Page, Result
from puzzlelens.verification import order, pairing
from puzzlelens.verification.comparison import Comparison, clues_in, key_of
from puzzlelens.verification.differences import NOTHING, Difference
from puzzlelens.verification.verdicts import compare, is_clear
from puzzlelens_solver.outcome import Cause, Doubt


def compare_pages(pages: Sequence[Page], transcription: Sequence[Page], *, ordered: bool = False) -> list[Comparison]:
    places = [(page.page, position) for page in pages for position in range(1, len(page.puzzles) + 1)]
    printed = [result for page in pages for result in page.puzzles]
    typed, malformed, unread = _numbered(transcription)
    unread = [page.error for page in pages if page.error] + unread
    partners = _partners(printed, typed, is_alone=len(typed) == 1 and not malformed)
    left_aside = _left_aside(printed, partners, has_all=set(typed) <= set(partners.values()))
    partners |= _partners_by_place(printed, partners, left_aside, list(malformed))

    comparisons = []
    for i, (result, (page, position)) in enumerate(zip(printed, places, strict=True)):
        number = partners.get(i)
        if number in typed:
            comparison = compare(result, typed[number])
        elif number in malformed:
            comparison = _unsure(malformed[number])
        elif i in left_aside:
            continue
        else:
            is_known = result.status != "unsupported"
            comparison = _lone(Difference((), result.title, NOTHING, "puzzle", is_known))
            comparison = replace(comparison, doubts=() if is_known else result.doubts)
        comparisons.append(replace(comparison, printed=result, page=page, position=position, number=number))
    comparisons = order.checked(comparisons, ordered=ordered)

    # A puzzle that was not found may be in a grid or on a page that could not be read.
    all_was_read = not unread and bool(printed) and all(is_clear(result) for result in printed)
    for number in sorted({*typed, *malformed} - set(partners.values())):
        if number in typed:
            comparison = _lone(Difference((), NOTHING, typed[number].title, "puzzle", all_was_read))
            comparisons.append(replace(comparison, transcribed=typed[number], number=number))
        else:
            comparisons.append(replace(_unsure(malformed[number]), number=number))
    # Unread pages get a line too, so that a program that looks only at verdicts cannot take them for matches.
    return comparisons + [_unsure(error) for error in unread]


def _numbered(transcription: Sequence[Page]) -> tuple[dict[int, Result], dict[int, str], list[str]]:
    """By number, the puzzles and the errors of those that are malformed; and the errors of unread pictures."""
    typed: dict[int, Result] = {}
    malformed: dict[int, str] = {}
    unread: list[str] = []
    is_picture = any(result.corners for page in transcription for result in page.puzzles)
    for page in transcription:
        if page.error and is_picture:
            unread.append(page.error)
        elif page.error:
            malformed[len(typed) + len(malformed) + 1] = page.error
        for result in page.puzzles:
            if clues_in(result) and not key_of(result):
                typed[len(typed) + len(malformed) + 1] = result
    return typed, malformed, unread


def _partners(printed: Sequence[Result], typed: Mapping[int, Result], *, is_alone: bool) -> dict[int, int]:
    """A transcribed puzzle may have two partners: its printed self, and its printed answer."""
    keys = {i: key for i, result in enumerate(printed) if (key := key_of(result))}
    puzzles = {i: puzzle for i, result in enumerate(printed) if (puzzle := clues_in(result)) and i not in keys}
    partners = pairing.pair_puzzles(puzzles, {n: puzzle for n, result in typed.items() if (puzzle := clues_in(result))})
    partners |= pairing.pair_keys(keys, typed)
    if not partners and is_alone:  # The user has said that these two belong together, however unlike.
        whole = [i for i in puzzles if printed[i].status != "unsupported"]
        if len(only := whole or list(range(len(printed)))) == 1:
            return {only[0]: 1}
    return partners


def _partners_by_place(
    printed: Sequence[Result], partners: Mapping[int, int], left_aside: set[int], malformed: Sequence[int]
) -> dict[int, int]:
    """A malformed puzzle has no clues to compare, so it is paired by position with a leftover grid."""
    found: dict[int, int] = {}
    for are_keys in (False, True) if malformed else ():
        grids = [i for i, result in enumerate(printed) if i not in left_aside and bool(key_of(result)) == are_keys]
        free = [i for i in grids if i not in partners]
        if len(free) == len(malformed):
            found |= dict(zip(free, malformed, strict=True))
            continue
        waiting, before = set(malformed), 0
        for i in grids:
            before = partners.get(i, before + 1)
            if i not in partners and before in waiting:
                waiting.remove(before)
                found[i] = before
    return found


def _left_aside(printed: Sequence[Result], partners: dict[int, int], *, has_all: bool) -> set[int]:
    """Grids that nobody would transcribe, beside ones that were: a cut-off neighbour, or yesterday's answer.

    So are grids that are no puzzles, such as a book's hints, unless a transcribed puzzle may be one of them.
    """
    if not partners:
        return set()
    causes: set[Cause] = {"cut-off", "not-a-puzzle"} if has_all else {"cut-off"}
    keys = {i for i, result in enumerate(printed) if key_of(result)}
    others = {i for i, result in enumerate(printed) if any(doubt.cause in causes for doubt in result.doubts)}
    return others | (keys if keys.isdisjoint(partners) else set())


def _lone(difference: Difference) -> Comparison:
    return Comparison("differs" if difference.settled else "unsure", (difference,))


def _unsure(error: str) -> Comparison:
    return Comparison("unsure", doubts=(Doubt((), error),))
