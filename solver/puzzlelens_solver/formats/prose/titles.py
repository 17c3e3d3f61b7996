"""The names by which variants go."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from puzzlelens_solver.clues import CONSTRAINTS
from puzzlelens_solver.formats.prose.stated import Stated, simplified, words_of

# A name that contains another stands before it.
_KNOWN = {
    "(?:little|lil) killer|diagonal sum": "little-killer",
    "x ?sum": "x-sum",
    "sandwich(?: sum)?|between 1 (?:and )?9": "sandwich",
    "skyscraper(?: clue)?|tower": "skyscraper",
    "futoshiki|hutosh?iki|unequal": "less-than latin",
    "latin square": "latin",
    "samurai|gattai|sohei|overlapping|(?:butterfly|windmill|flower|twin) (?=sudoku)": "overlapping",
    "hexa?doku|hexadecimal": "hexadoku",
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
# A type with no row above goes by the names that it gives itself.
_OWN_NAMES = {
    "|".join(" ".join(words_of(simplified(name))) for name in (clue.title, clue.family, type)): type
    for type, clue in CONSTRAINTS.items()
    if type not in " ".join(_KNOWN.values()).split()
}
_NAMES = _OWN_NAMES | _KNOWN
_OTHER_VARIANTS = (
    "anti(?:diagonal|windoku|queen|renban|xv|kropki|bishop|clone|ratio)",
    "(?:product|multiplication|mean|max|average) (?:arrow|(?:little )?killer|cage|sudoku|sandwich|skyscraper)",
    "(?:sum|inner|inside) skyscraper",
    "skyscraper (?:sum|product)",
    "(?:offset|outside|frame|liar|queen|parity|pencilmark|pyramid)(?: classic| mini| killer)? sudoku",
    "slow thermo|renban|whisper|fortress|palindrome|disjoint|quadruple|quadro|between line|clone|magic square",
    "battenb[eu]rg|entropic|lockout|region sum|rossini|makodoku|argyle|asterisk|girandola|centre dot|center dot",
    "toroidal|numbered room|sukaku|just one cell",
)
# A variant is no longer unknown once it has a module among the clues.
_UNKNOWN = re.compile(rf"\b(?!(?:{'|'.join(_OWN_NAMES) or '$'})\b)(?:{'|'.join(_OTHER_VARIANTS)})\b")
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
    has_boxes = "sudoku" in text
    names: set[str] = set()
    for pattern, named in _NAMES.items():
        text, found = re.subn(rf"\b(?:{pattern})(?:\b|(?=sudoku))", " ", text)
        names.update(named.split() if found else ())
    stated, shown = Stated.of(names - {"latin"} if has_boxes else names), " ".join(title.split())
    if not is_unknown and all(word in _FILLER or word.isdigit() for word in text.split()):
        return stated
    hinted = replace(stated, types=frozenset(), likely=stated.types)
    return replace(hinted, unknown=(shown,)) if is_unknown else replace(hinted, other=(shown,))
