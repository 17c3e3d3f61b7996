"""The names by which variants go."""

from __future__ import annotations

import re
from functools import lru_cache

from puzzlelens_solver.clues import CONSTRAINTS
from puzzlelens_solver.formats.prose.stated import Stated, simplified, words_of

# A name that contains another stands before it.
_NAMES = {
    "antiknight": "anti-knight",
    "no knight(?: step| move)?": "anti-knight",
    "antiking|no ?touch|untouchable|touchless": "anti-king",
    "nonconsec(?:utive)?": "non-consecutive",
    "(?:that )?all dot (?:are )?given": "all-dots-given",
    "all xv given|(?:that )?every x and v is given": "all-xv-given",
    "killer(?: cage)?|sum ?doku|samunamupure": "killer",
    "(?:irregular|jigsaw|squiggly)(?: region)?|nonomino": "region",
    "extra ?region|windoku|hyper ?(?=sudoku)|hyper|nrc": "extra-region",
    "diagonal|sudoku ?x(?! ?(?:and )?v| sum)|x ?(?=sudoku)": "diagonal",
    "thermo(?:meter)?": "thermo",
    "greater (?:than|and less|less)|inequality(?: sign)?|inequalitie|comparison|comparative": "less-than",
    "consec(?:utive)?(?: pair)?|white dot": "white-dot",
    "black dot": "black-dot",
    "kropki(?: pair| dot)?|dot": "white-dot black-dot",
    "xv(?: pair)?|x and v(?: mark)?": "xv",
    "even": "even",
    "odd": "odd",
    "arrow": "arrow",
    "calcudoku|ken ?ken|keen|mathdoku|tomtom": "cage",
}
# A type with no row above still goes by the names that it gives itself.
_NAMES |= {
    "|".join(" ".join(words_of(simplified(name))) for name in (clue.title, clue.family, type)): type
    for type, clue in CONSTRAINTS.items()
    if type not in " ".join(_NAMES.values()).split()
}
_UNKNOWN = re.compile(
    r"\b(?:anti(?!knight|king)(?:diagonal|windoku|queen|renban|xv|kropki|bishop|clone|ratio)|little killer|slow thermo"
    r"|(?:product|multiplication|mean|max|average) (?:arrow|killer|cage|sudoku)|x sum|sandwich|renban|whisper|fortress"
    r"|palindrome|disjoint|quadruple|quadro|skyscraper|between line|clone|magic square|battenb[eu]rg|entropic|lockout"
    r"|region sum|rossini|makodoku|argyle|asterisk|girandola|centre dot|center dot|toroidal|numbered room|sukaku"
    r"|futoshiki|(?:offset|outside|frame|liar|queen|parity|pencilmark|pyramid) sudoku|just one cell)\b"
)
_FILLER = frozenset(
    words_of(
        """sudoku su doku puzzle grid box with and the a rule rules cell no nr number n page p day week level round part
        point pts example classic standard normal regular plain daily very super extra easy gentle mild simple medium
        moderate intermediate tricky hard tough difficult fiendish diabolical expert evil extreme deadly beginner mini
        monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
        september october november december jan feb mar apr jun jul aug sep sept oct nov dec st nd rd th constraint"""
    )
)


def is_only_names(text: str) -> bool:
    """Whether the text is no more than the names of rules, such as `anti-knight, non-consecutive`."""
    names = read_title(text)
    return bool(names.types) and not (names.other or names.unknown)


@lru_cache(maxsize=256)
def read_title(title: str) -> Stated:
    """A name counts as stated only if the title has nothing else but numbers, dates and grades."""
    text = " ".join(words_of(re.sub(r"\bby\b.*", "", simplified(title))))
    is_unknown = _UNKNOWN.search(text) is not None
    text = _UNKNOWN.sub(" ", text)
    types: set[str] = set()
    for pattern, named in _NAMES.items():
        text, found = re.subn(rf"\b(?:{pattern})(?:\b|(?=sudoku))", " ", text)
        types.update(named.split() if found else ())
    shown = " ".join(title.split())
    if is_unknown:
        return Stated(likely=frozenset(types), unknown=(shown,))
    if all(word in _FILLER or word.isdigit() for word in text.split()):
        return Stated(frozenset(types))
    return Stated(likely=frozenset(types), other=(shown,))
