"""What a text was found to say, and the words that it is cut into."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from puzzlelens_solver.clues import WRITTEN_RULES

_SPELLINGS = (
    (r"[\u00ad\ufffe\x02]\s*|(?<=[a-z])-\s*\n\s*(?=[a-z])", ""),  # a word broken at the end of a line
    (r"\bcan(?:'t| not)\b", "cannot"),
    (r"n't\b", " not"),
    (r"'s\b", ""),
    (r"\b\d ?[x×] ?\d\b", ""),
    (r"\b(?:from |between )?1 ?(?:-|–|to|through|thru|\.\.+) ?[3-9n]\b", "range"),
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
    """

    types: frozenset[str] = frozenset()
    likely: frozenset[str] = frozenset()
    unknown: tuple[str, ...] = ()
    other: tuple[str, ...] = ()

    def __or__(self, more: Stated) -> Stated:
        types = self.types | more.types
        likely = (self.likely | more.likely) - types
        return Stated(types, likely, self.unknown + more.unknown, self.other + more.other)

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
