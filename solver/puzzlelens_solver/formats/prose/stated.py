"""What a text was found to say, and the words that it is cut into."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from puzzlelens_solver.clues import WRITTEN_RULES

GridType = Literal["latin", "overlapping", "hexadoku"]

_TO = r" ?(?:-|–|to|through|thru|\.\.+) ?"
_SPELLINGS = (
    (r"[\u00ad\ufffe\x02]\s*|(?<=[a-z])-\s*\n\s*(?=[a-z])", ""),  # a word broken at the end of a line
    (r"\bcan(?:'t| not)\b", "cannot"),
    (r"n't\b", " not"),
    (r"'s\b", ""),
    (r"\b(?:\d\d?|n) ?[x×] ?(?:\d\d?|n)\b", ""),
    (rf"\b(?:from |between )?(?:1{_TO}(?:1[0-6]|[3-9n])|0{_TO}(?:15|[3-9f])|a{_TO}[c-p])\b", "range"),
    (r"\b1, ?2, ?3(?:(?:, ?| and )\d\b)+", "range"),
    (r"\b1 ?: ?2\b|\b2 ?: ?1\b", "double"),
    (r"\bgray", "grey"),
    (r"\bneighbor", "neighbour"),
    (r"\bcolor", "colour"),
    (r"\b(anti|non)[\s-]+", r"\1"),
)


@dataclass(frozen=True)
class Stated:
    """`types` are the clue types and written rules that the text states, with nothing added to them.

    `likely` are those that it seems to state, though in words that may change the rule. `unknown` is the text that
    states a rule we do not know, and `other` all else that was not understood, such as a dedication.
    `layout` is the grid that it names: one with no boxes, several that overlap, or a 16×16 with letters.
    """

    types: frozenset[str] = frozenset()
    likely: frozenset[str] = frozenset()
    unknown: tuple[str, ...] = ()
    other: tuple[str, ...] = ()
    layout: GridType | None = None

    @classmethod
    def of(cls, names: Iterable[str]) -> Stated:
        """From names of types, among which may be that of a layout."""
        names, layouts = frozenset(names), get_args(GridType)
        return cls(names.difference(layouts), layout=next((name for name in layouts if name in names), None))

    def __or__(self, more: Stated) -> Stated:
        types = self.types | more.types
        likely = (self.likely | more.likely) - types
        return Stated(types, likely, self.unknown + more.unknown, self.other + more.other, self.layout or more.layout)

    @property
    def rules(self) -> frozenset[str]:
        """The written rules."""
        return self.types.intersection(WRITTEN_RULES)

    @property
    def clues(self) -> frozenset[str]:
        """The types that are drawn in the grid."""
        return self.types - self.rules


def simplified(text: str) -> str:
    """In lower case, with one spelling for each word."""
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text


def words_of(text: str) -> list[str]:
    """The words and numbers of simplified text, in the singular."""
    return [re.sub(r"(?<=[a-z]{2}[^siux])s$|(?<=x)es$", "", word) for word in re.findall(r"[^\W\d_]+|\d+|[<>]", text)]
