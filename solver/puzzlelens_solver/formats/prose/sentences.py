"""Cuts rule text into sentences and clauses, and matches each against the phrasings."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_

from puzzlelens_solver.clues import CONSTRAINTS
from puzzlelens_solver.formats.prose.phrasings import FILLER, PHRASINGS
from puzzlelens_solver.formats.prose.stated import Stated, simplified, words_of
from puzzlelens_solver.formats.prose.titles import read_title

_OUR_SENTENCES = {tuple(words_of(simplified(clue.rule))): type for type, clue in CONSTRAINTS.items()}
_MAX_CHARACTERS = 20_000  # a page of print has about 5,000
_MAX_SENTENCE = 600
# A sentence ends at a stop outside brackets, or with its line if the next cannot continue it.
_SENTENCE = re.compile(
    r"(?:\([^()]{0,300}\)|\b(?:e\.g|i\.e)\.|[.!?](?=[^\s.!?*])"
    r"|\n(?![ \t]*(?:[A-Z*•\r\n-]|[\d \r]*$|\d[\d.-]*\)))|[^.!?\n])+",
    re.MULTILINE,
)
_ASIDE = re.compile(r"\(([^()]*)\)")
_BETWEEN_CLAUSES = (r"[;:]|\. | - ", r",? (?:while|whereas)\b|, and\b", r",", r"\band\b")
_EXAMPLE = re.compile(r"\W*(?:for (?:instance|example)|e\.?g\b|i\.?e\b|in other words|that is,)")
_SUBJECT = re.compile(r"\b(?:digit|number|cell|square|value|clue|region|row|column)\b")
# Classic rules have none of these words, however a newspaper puts them.
_BEYOND_CLASSIC = re.compile(
    r"\b(?:grey|shaded|highlighted|colour\w*|blue|green|red|orange|pink|purple|yellow|black"
    r"|circle\w*|cage|arrow|dot|sign|letter|symbol|cross|marking|(?:on|each|a|those) line|candidate|pencil mark"
    r"|diagonal\w*|adjacent\w*|neighbour\w*|touch\w*|edge|corner|position|pair|outside|along|surround\w+|next to"
    r"|between(?! 1)|direction|knight|king|queen|consecutive|odd|even|prime|parity|sequence"
    r"|sum|add up to(?! anything)|product|multipl\w+|difference|differ by|operation"
    r"|greater|larger|smaller|higher|lower|increas\w+|decreas\w+|except|special|tell|say|indicate"
    r"|skyscraper|building|sandwich\w*)\b"
)


@lru_cache(maxsize=256)
def read_rules(text: str) -> Stated:
    sentences = (sentence.strip() for sentence in _SENTENCE.findall(text[:_MAX_CHARACTERS]))
    stated = reduce(or_, map(_sentence, dict.fromkeys(sentences)), Stated())
    if len(text) > _MAX_CHARACTERS:
        stated |= Stated(other=(" ".join(text[_MAX_CHARACTERS:][:_MAX_SENTENCE].split()),))
    if "all-dots-given" not in stated.types:
        return stated
    # Where the rules know only white dots, "all dots" are those.
    is_white_only = "white-dot" in stated.types and "black" not in text.lower()
    others = stated.types - {"all-dots-given", "non-consecutive"}
    return replace(stated, types=others | {"non-consecutive" if is_white_only else "all-dots-given"})


def _sentence(sentence: str) -> Stated:
    text, shown = " ".join(simplified(sentence).split()), " ".join(re.sub("[\u00ad\ufffe\x02]", "", sentence).split())
    if len(text) <= _MAX_SENTENCE:
        types = _types_in(_ASIDE.sub(" ", text))
        # An aside either says something by itself, or is a few words of the sentence around it.
        asides = [_types_in(aside) for aside in _ASIDE.findall(text)]
        if None in asides:
            types = _types_in(text)
        if types is not None:
            return Stated.of(types.union(*filter(None, asides)))
    words = words_of(text[:_MAX_SENTENCE])
    title = read_title(sentence[:_MAX_SENTENCE])
    likely = title.likely | Stated.of(name for each in PHRASINGS if each.resembles(words) for name in each.types).types
    joined = " ".join(words)
    is_rule = title.unknown or "not apply" in joined or (_SUBJECT.search(joined) and _BEYOND_CLASSIC.search(joined))
    return Stated(likely=likely, unknown=(shown,)) if is_rule else Stated(likely=likely, other=(shown,))


def _types_in(text: str, depth: int = 0) -> frozenset[str] | None:
    """The types and the layout that the text states. None unless all of it is understood."""
    words = words_of(text)
    if FILLER.issuperset(words) or _EXAMPLE.match(text):
        return frozenset()
    if tuple(words) in _OUR_SENTENCES:
        return frozenset([_OUR_SENTENCES[tuple(words)]])
    # "Anti-knight:" before a sentence, or "Normal thermo rules apply".
    title = read_title(re.sub(r"\b(?:appl(?:y|ies)|follow|also)\b", "", text))
    if not (title.unknown or title.other or re.search(r"\b(?:no|by)\b(?! ?(?:touch|\.|\d))", text)):
        return title.types | {title.layout} if title.layout else title.types
    for phrasing in PHRASINGS:
        if phrasing.covers(words) and phrasing.resembles(words):
            return phrasing.types
    for level, between in enumerate(_BETWEEN_CLAUSES[depth:], depth + 1):
        if len(clauses := re.split(between, text)) > 1:
            found = [_types_in(clause, level) for clause in clauses]
            if None not in found:
                return frozenset().union(*filter(None, found))
    return None
