"""Which symbols a grid is printed with. The grid as a whole decides, so the rest settle a 0 or an O, an 8 or a B."""

from __future__ import annotations

import string
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.symbols import Symbols

HEX = string.digits + string.ascii_uppercase
# What a symbol may be read as, and at what cost, unless the grid has both. Some type does not tell an O from a 0.
LOOKALIKES = {
    "0": {"O": 0.0, "o": 0.5},
    "O": {"0": 0.0},
    "1": {"I": 1.0, "l": 0.5, "i": 2.0},
    "I": {"1": 1.0, "l": 0.0},
    "l": {"1": 0.5, "I": 0.0},
    "9": {"g": 2.5, "q": 2.5},
    "A": {"R": 0.5},  # a pixel font squares its top
}

# Costs.
OTHER_CASE = 3.0  # for a letter whose case is not the grid's
MISPRINT = 7.0  # for a symbol that is not in the alphabet
UNUSUAL = 6.0  # for a grid of up to nine digits that is not printed with 1 to 9, or a large one numbered from 0
WORD = 10.0  # more, for letters that do not run from A


class Alphabet(NamedTuple):
    """The symbols of the digits, in order, and the case of its letters."""

    texts: tuple[str, ...]
    is_lower_case: bool = False
    is_decimal: bool = False  # whether A, B and so on are printed as 10, 11: a puzzle's symbols are single characters

    @staticmethod
    @cache
    def numbers(size: int) -> Alphabet:
        return Alphabet(tuple(map(str, range(1, size + 1))))

    @property
    def symbols(self) -> str:
        """As a puzzle's grid has them: empty for the numbers from 1."""
        return "" if self.texts == Alphabet.numbers(len(self.texts)).texts else "".join(self.texts)

    @property
    def has_two_digits(self) -> bool:
        return self.is_decimal or len(self.texts[-1]) > 1

    def symbol_for(self, printed: str) -> str:
        return HEX[int(printed)] if self.is_decimal and printed in map(str, range(len(self.texts))) else printed

    def chances(self, read: Symbols) -> Floats:
        """The log probability (crops, digits) of each digit. The remainder is that of any other symbol."""
        return np.stack([self._chance(read, text) for text in self.texts], axis=1)

    def _chance(self, read: Symbols, text: str) -> Floats:
        own = str(HEX.index(text)) if self.is_decimal else text.lower() if self.is_lower_case else text
        taken = {each.lower() if self.is_lower_case else each for each in self.texts}
        costs = {each: cost for each, cost in LOOKALIKES.get(own, {}).items() if each not in taken}
        if not any(own.swapcase() in LOOKALIKES.get(other, ()) for other in taken):  # among capitals, an l is an I
            costs[own.swapcase()] = OTHER_CASE
        costs[own] = 0
        return np.asarray(np.logaddexp.reduce(read.chances(list(costs)) - list(costs.values()), axis=1))


def likeliest_alphabet(read: Symbols, size: int) -> tuple[Alphabet, float]:
    """The alphabet of a grid whose filled cells were `read`, and the log odds for it against the next."""
    costs: dict[str, tuple[float, Alphabet]] = {}
    for alphabet, prior in _alphabets(read, size):
        fits = np.logaddexp(np.logaddexp.reduce(alphabet.chances(read), axis=1), -MISPRINT)
        costed = prior - float(fits.sum()), alphabet
        costs[alphabet.symbols] = min(costed, costs.get(alphabet.symbols, costed))
    (least, best), (next_least, _), *_ = sorted(costs.values())
    return best, next_least - least


def _alphabets(read: Symbols, size: int) -> Iterator[tuple[Alphabet, float]]:
    """The possible alphabets, each with its prior cost."""
    unusual = UNUSUAL * (size <= len(string.digits) - 1)
    yield Alphabet.numbers(size), 0
    if size > len(string.digits):
        yield Alphabet(tuple(HEX[:size]), is_decimal=True), UNUSUAL
    for is_lower_case in (False, True):
        for first in "01A":
            texts = tuple(HEX[HEX.index(first) :][:size])
            if texts != Alphabet.numbers(size).texts:
                yield Alphabet(texts, is_lower_case), unusual
        letters = Alphabet(tuple(string.ascii_uppercase), is_lower_case)
        commonest = np.argsort(-np.exp(letters.chances(read)).sum(axis=0))[:size]
        yield letters._replace(texts=tuple(letters.texts[index] for index in sorted(commonest))), unusual + WORD
