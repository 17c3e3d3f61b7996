"""The ways in which each rule is put into words.

Setters change a rule with a word or two: digits in a cage "must sum to a value ending in 5". So a phrasing has a closed
vocabulary, and a sentence with any other word is not taken for it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from puzzlelens_solver.formats.prose.stated import words_of

FILLER = frozenset(words_of("also additionally addition in moreover furthermore and note please finally plus rules"))
_COMMON = FILLER.union(
    words_of(
        """a an the of to on at by from with within into inside is are be been must should shall will always may can
        have has it its they them their that which who this these those there such so as if then when where wherever
        whenever each every any all both some one two other or digit digits number numbers value values cell cells grid
        contain contains containing hold holds placed place put appear appears marked indicated given shown drawn must
        puzzle sudoku pair pairs"""
    )
)


class Phrasing:
    """A sentence resembles it if it has a match for each of the `signs`."""

    def __init__(self, types: str, signs: Sequence[str], vocabulary: str) -> None:
        self.types = frozenset(types.split())
        self._signs = [rf"\b(?:{sign})\b" for sign in signs]
        self._words = vocabulary

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return _COMMON.union(words_of(self._words))

    def resembles(self, words: Sequence[str]) -> bool:
        text = " ".join(words)
        return all(re.search(sign, text) for sign in self._signs)

    def covers(self, words: Sequence[str]) -> bool:
        is_one_way = ("horizontally" in words) != ("vertically" in words)
        return self._vocabulary.issuperset(words) and not is_one_way


_NOT = "not|no|never|cannot"
_NO_REPEAT = rf"(?:{_NOT})\b.*\b(?:same|identical|equal|repeat\w*)|(?:same|identical|equal)\b.*\b(?:{_NOT})|differ\w*"
_ONCE = rf"once|range|{_NO_REPEAT}|without repeat\w*"
_DIFFERING = "not no never cannot do does same identical equal repeat repeated repeating different differ without"
_FILLING = f"""{_DIFFERING} fill filled enter write insert complete empty blank square range exactly only just once
    occur occurs nine six size way out up using"""
_HOUSES = f"{_FILLING} row column box region block area outlined bold boldly thickly heavily bordered small"
_SUMMING = "sum summed add adding added up total equal"
_BESIDE = """separated connected joined between either side adjacent neighbour neighbouring orthogonally horizontally
    vertically share sharing edge touch touching next"""
_OUTSIDE = """clue outside around beside edge side indicate give show tell you row column line along corresponding
    respective direction"""
_SHADED = "grey shaded highlighted coloured"
_DOTTED = f"{_BESIDE} dot circle small kropki"
_MARKS = f"""{_DOTTED} {_SUMMING} white black x xs v vs 5 10 1 consecutive consecutively double ratio difference mark
    marking relationship relation unmarked"""
_ALL_GIVEN = r"(?<!not )(?:all|every)\b(?!.*\bnot necessarily).*\b(?:given|shown|marked|drawn)"
_NEGATIVE = f"{_MARKS} possible negative constraint applies apply no not do does cannot neither nor without"

PHRASINGS = (
    Phrasing(
        "",
        ["sudoku|normal|standard|classic|usual|regular", "rule"],
        "normal standard classic usual regular apply applies follow",
    ),
    Phrasing("", ["row", "column", _ONCE], f"{_HOUSES} letter symbol character hexadecimal repetition sixteen"),
    Phrasing(
        "overlapping",
        [r"overlap\w*|interlock\w*|five (?:\w+ )?(?:grid|sudoku)"],
        f"""{_HOUSES} overlap overlapping interlock interlocking five four three central centre middle corner outer
        share shared belong follow obey normal standard classic usual apply applies solve consist made""",
    ),
    Phrasing("", ["that it|that all|good luck|have fun|enjoy"], "good luck fun enjoy"),
    # These sentences only permit things, so they add no rule.
    Phrasing(
        "",
        ["not all|not necessarily|may or may not|no negative|may also|(?:may|can) repeat|other pair.* may"],
        f"{_MARKS} not no necessarily possible negative constraint without but repeat along arrow line allow allowed "
        "long obey follow normal shape twice diagonal",
    ),
    Phrasing("region", ["row", "column", "irregular(?:ly)?|jigsaw"], f"{_HOUSES} irregular irregularly jigsaw shaped"),
    Phrasing("region", ["outlined region", "once"], _HOUSES),
    Phrasing("diagonal", ["diagonal", _ONCE], f"{_HOUSES} diagonal main long along blue"),
    Phrasing(
        "extra-region",
        [r"(?:grey|shaded|highlighted|coloured|extra) (?:region|area|box|window|cell)|extraregion", _ONCE],
        f"{_FILLING} {_SHADED} extra extraregion region area box window four",
    ),
    Phrasing(
        "killer",
        ["cage", f"sum|add|{_NO_REPEAT}", rf"^(?!.*\b(?:{_NOT}) (?:sum|add|total)\b)"],
        f"{_SUMMING} {_DIFFERING} cage killer dashed dotted outline line small clue top upper left corner provided",
    ),
    Phrasing(
        "cage",
        ["cage|outlined", "operation|operator|target|combined?|single"],
        f"""{_HOUSES} cage called combine combined operation operator target sign make produce result top upper left
        corner mathematical arithmetic specified order single freebies""",
    ),
    Phrasing(
        "arrow",
        ["arrow", "sum|add", "circled?|bulb|pill"],
        f"{_SUMMING} arrow along line path circle circled encircled bulb pill adjoining attached connected "
        "corresponding",
    ),
    Phrasing(
        "little-killer",
        ["diagonal|arrow.* direction", "sum|add|total"],
        f"{_OUTSIDE} {_SUMMING} diagonal arrow point pointed pointing",
    ),
    Phrasing(
        "sandwich",
        ["sum|add|total", r"between (?:the )?(?:digit )?(?:1 and (?:the )?(?:digit )?[69n]|smallest and)"],
        f"""{_OUTSIDE} {_SUMMING} sandwich sandwiched between 1 6 9 n smallest largest greatest not including excluding
        themselve lie size sized located""",
    ),
    Phrasing(
        "x-sum",
        ["sum|add|total", "(?:first|nearest) [xn]", "[xn] (?:is|equal)"],
        f"{_OUTSIDE} {_SUMMING} x n first nearest adjacent next starting continuing away counting seen",
    ),
    Phrasing(
        "skyscraper",
        ["building|skyscraper|tower", r"height|seen?|visible|hides?|hidden|block|cover|obscure"],
        f"""{_OUTSIDE} building skyscraper tower represent symbolize stand for height how many count see seen visible
        looking straight view vantage point taller higher shorter lower smaller tallest shortest 1 9 hide hidden block
        cover obscure behind""",
    ),
    Phrasing(
        "thermo",
        [r"thermo\w*", "increas\\w+|rise|ascend\\w*"],
        """thermo thermometer shape shaped region along strictly increase increasing rise ascend ascending order
        sequence form starting start round circular bulb end tip flat grey""",
    ),
    Phrasing(
        "less-than",
        ["inequality|inequalitie|greater than (?:sign|symbol)", r"sign|symbol|obey|point|satisf\w+|respect"],
        f"""{_BESIDE} inequality inequalities sign symbol < > point pointing towards obey smaller larger greater lower
        less than open end correctly indicate satisfy satisfying satisfied respect for example""",
    ),
    Phrasing(
        "all-dots-given",
        [_ALL_GIVEN, "dot"],
        f"{_DOTTED} white black possible not no do differ 1 neither twice",
    ),
    Phrasing("non-consecutive", [_ALL_GIVEN, "consecutive"], f"{_DOTTED} white consecutive possible bar"),
    Phrasing("all-xv-given", [_ALL_GIVEN, "xs?|xv", "vs?|xv"], f"{_NEGATIVE} xv sign"),
    # "If two neighbours differ by 1, they are separated by a dot" says that every dot is printed.
    Phrasing(
        "white-dot non-consecutive",
        [r"if\b.*\b(?:consecutive|difference)\b.*\b(?:separated|marked)\b.*\bwhite dot"],
        f"{_DOTTED} white consecutive absolute difference equal 1",
    ),
    Phrasing(
        "black-dot all-dots-given",
        [r"if\b.*\b(?:half|double|twice)\b.*\b(?:separated|marked)\b.*\bblack dot"],
        f"{_DOTTED} black half double twice",
    ),
    Phrasing("", ["between 1 and 2"], f"{_DOTTED} 1 2 white black"),
    Phrasing(
        "white-dot",
        ["white (?:kropki )?(?:dot|circle)", "consecutive|differ by (?:1|one)|difference of (?:1|one)"],
        f"{_DOTTED} white consecutive differ difference 1",
    ),
    Phrasing(
        "black-dot",
        ["black (?:kropki )?(?:dot|circle)", "double|twice|half"],
        f"{_DOTTED} black double twice half ratio exactly",
    ),
    Phrasing(
        "xv", [r"x\b(?:(?!\b5\b).)*\b10|v\b(?:(?!\b10\b).)*\b5", "sum|add|adding"], f"{_BESIDE} {_SUMMING} x v 5 10"
    ),
    Phrasing("even", ["even", "grey|shaded|square"], f"{_SHADED} square even only"),
    Phrasing("odd", ["odd", "grey|shaded|circle"], f"{_SHADED} square circle odd only"),
    Phrasing(
        "anti-knight",
        ["knight", _NO_REPEAT],
        f"{_DIFFERING} knight chess move step apart away separated related reached single",
    ),
    Phrasing(
        "anti-king",
        [
            r"king|(?:touch\w*|meet|adjacent)\b.*\bdiagonally|diagonally (?:adjacent|touch\w*)|share a corner",
            _NO_REPEAT,
        ],
        f"""{_DIFFERING} king chess move step apart away separated related reached single touch touching meet adjacent
        diagonally even share corner point""",
    ),
    Phrasing(
        "non-consecutive",
        [
            rf"(?:{_NOT})\b.*\b(?:consecutive|differ by 1)|consecutive\b.*\b(?:{_NOT})",
            r"adjacent|neighbour\w*|edge|touch",
        ],
        f"{_BESIDE} consecutive not no never cannot do differ 1 unless dot",
    ),
)
