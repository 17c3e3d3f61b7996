"""Whether a transcription keeps the book's order and its numbering."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from puzzlelens.results import Page, Result
from puzzlelens.verification.comparison import Comparison, key_of
from puzzlelens.verification.differences import Difference

Remark = tuple[int, Difference, str]  # The index of a comparison, and its fault as a difference and as a note.

_NOT_A_NUMBER = re.compile(r"\d+\s*[x×]\s*\d+|\d+[./-]\d+[./-]\d+", re.IGNORECASE)  # A size, or a date.


def is_numbered(transcription: Sequence[Page]) -> bool:
    """Whether its titles hold numbers. Only then are the book's captions worth the time that they take to read."""
    return any(_numbers_of(result) for page in transcription for result in page.puzzles)


def checked(comparisons: Sequence[Comparison], *, ordered: bool) -> list[Comparison]:
    """The comparisons, with a note on each grid that is misplaced. If `ordered`, that is a difference too."""
    checked = list(comparisons)
    for are_keys in (False, True):
        alike = {
            i: each for i, each in enumerate(comparisons) if each.printed and bool(key_of(each.printed)) == are_keys
        }
        for i, difference, note in (*_out_of_order(alike), *_misnumbered(alike)):
            checked[i] = replace(checked[i], notes=(*checked[i].notes, note))
            if ordered:
                is_sure = difference.settled or checked[i].verdict == "differs"
                differences = (*checked[i].differences, difference)
                checked[i] = replace(checked[i], verdict="differs" if is_sure else "unsure", differences=differences)
    return checked


def _out_of_order(comparisons: dict[int, Comparison]) -> Iterator[Remark]:
    places = {i: place for place, i in enumerate(_in_book_order(comparisons), 1)}
    numbers = {i: number for i in places if (number := comparisons[i].number) and comparisons[i].transcribed}
    for (i, number), is_moved in zip(numbers.items(), _moved(list(numbers.values())), strict=True):
        if is_moved:
            note = f"It is out of order: number {places[i]} in the print, and number {number} in the transcription."
            yield i, Difference((), str(places[i]), str(number), "order"), note


def _in_book_order(comparisons: dict[int, Comparison]) -> Iterator[int]:
    """Reading order; but where a page's captions count up by one in another order, such as down its columns, theirs."""
    for _, on_page in groupby(comparisons, key=lambda i: comparisons[i].page):
        numbers = {i: _numbers_of(comparisons[i].printed) for i in on_page}
        shared = set.intersection(*numbers.values())  # Such as the number of the book.
        own = sorted((min(each - shared), i) for i, each in numbers.items() if len(each - shared) == 1)
        is_run = len(own) == len(numbers) and all(number == own[0][0] + step for step, (number, _) in enumerate(own))
        yield from (i for _, i in own) if is_run else numbers


def _moved(numbers: Sequence[int]) -> list[bool]:
    """Which are out of place: those that some longest increasing subsequence leaves out.

    So two that are swapped both are, while one that is moved or missing does not make the others so.
    """
    ending = _rising(numbers)
    starting = _rising([-number for number in reversed(numbers)])[::-1]
    longest = max(ending, default=0)
    in_a_run = [before + after - 1 == longest for before, after in zip(ending, starting, strict=True)]
    rivals = Counter(length for length, is_in in zip(ending, in_a_run, strict=True) if is_in)
    return [
        number != expected and not (is_in and rivals[length] == 1)
        for number, expected, length, is_in in zip(numbers, sorted(numbers), ending, in_a_run, strict=True)
    ]


def _rising(numbers: Sequence[int]) -> list[int]:
    """For each number, the length of the longest increasing subsequence that ends at it."""
    least_ends: list[int] = []
    lengths = []
    for number in numbers:
        length = bisect_left(least_ends, number)
        least_ends[length : length + 1] = [number]
        lengths.append(length + 1)
    return lengths


def _misnumbered(comparisons: dict[int, Comparison]) -> Iterator[Remark]:
    numbered = {
        i: (printed, typed)
        for i, each in comparisons.items()
        if (printed := _numbers_of(each.printed)) and (typed := _numbers_of(each.transcribed))
    }
    # Either may hold further numbers, of the book or of the page, that the other leaves out.
    mismatched = {
        i: (printed, typed) for i, (printed, typed) in numbered.items() if printed - typed and typed - printed
    }
    lost = {number for printed, typed in mismatched.values() for number in printed - typed}
    for i, (printed, typed) in mismatched.items():
        in_print, in_text = (
            result.caption or result.number for result in (comparisons[i].printed, comparisons[i].transcribed) if result
        )
        # A caption may be misread. That is unlikely where the typed number is one that another puzzle has lost.
        difference = Difference((), in_print, in_text, "number", settled=not lost.isdisjoint(typed - printed))
        yield i, difference, f'Its caption is "{in_print}", but its title in the transcription is "{in_text}".'


def _numbers_of(result: Result | None) -> set[int]:
    text = _NOT_A_NUMBER.sub(" ", f"{result.number} {result.caption}") if result else ""
    return {int(number) for number in re.findall(r"(?<!\d)\d{1,6}(?!\d)", text)}
