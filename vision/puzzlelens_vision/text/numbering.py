"""A book's own facts in a line of print: the puzzle's number, and the word for its difficulty."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_GRADE_WORDS = (
    "beginner|novice|easiest|easy|simple|gentle|mild|basic|medium|moderate|intermediate|average|tricky|challenging"
    "|advanced|hardest|hard|tough|difficult|fiendish|diabolical|devilish|expert|evil|extreme|insane|deadly|impossible"
    "|nightmare|master|genius|brutal|severe|unreasonable"
    "|facile|moyen(?:ne)?|difficile|diabolique|leicht|einfach|mittel|schwer|schwierig|f[aá]cil|m[eé]dio|dif[ií]cil"
    "|makkelijk|gemiddeld|moeilijk"
)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
# Numbers that count something else.
_OTHER_NUMBER = re.compile(
    rf"\b{_DAY} {_MONTH}(?:,? \d{{4}})?|\b{_MONTH} (?:{_DAY}(?:,? \d{{4}})?|\d{{4}})|\d+([-./])\d+\1\d+|\d+(?::\d\d)+"
    r"|\d+ ?[x×] ?\d+|\(\d+\.\d+\)"
    r"|\d+(?:[+, ]+\d+)* ?(?:total )?(?:points?|pts)\b|\d+ ?(?:%|(?:min(?:ute)?s?|clues|givens|stars?|per page)\b)"
    r"|\b(?:vol(?:ume)?|book|page|p|pg|seite|part|chapter|section|round|week|issue|edition|series|set|level|niveau"
    r"|stufe|difficulty|rating|score|points|mistakes|errors|hints|clues|givens|seed|copy|version|size)"
    r"\b[.:]? ?#?\d[\d.,/]*"
    r"|^\d+ (?:\w+ ){,3}(?:puzzles|sudokus|grids)\b|\b1 ?(?:-|–|to|thru|through) ?(?:[469]|12|16)\b"
    r"|(?:©|\(c\)|copyright).*",
    re.IGNORECASE,
)
_NUMBER = r"(?P<number>(?-i:[A-Z])?\d+(?:[.,-]\d+)*)(?![^\W_])"
_NUMBER_FORMS = [  # the surest first
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:#|№|\bn(?:o|r|um|umber)\b\.?|\bno(?=\d)|\bn ?[°º]) ?{_NUMBER}",
        rf"\b(?:puzzle|problem|grid|game|solutions?|answers?|key|grille|rätsel|lösung):? {_NUMBER}",
        rf"^{_NUMBER}[.:)]? .*[^\W\d]",
        rf"^(?:[^\d ]+ ){{,4}}[^\d ]*(?<![\w-])(?<!: ){_NUMBER}(?:$| ?[^\w ]\D*$| (?:{_GRADE_WORDS}))",
    )
]

_GRADE = re.compile(rf"\b(?:(?:very|super|extra|ultra|très|sehr|muy|medium)[ -])?(?:{_GRADE_WORDS})\b", re.IGNORECASE)
_NAMED_GRADE = re.compile(
    r"\b(?:difficulty(?: level)?|level|grade|rating) ?: ?((?:very )?[^\W\d]+|\d\d?\b(?!\.))|\b(level \d\d?)\b"
    r"|(?:^|[-–(:|·] ?|\d )(normal)\)?$",  # elsewhere that word begins a rule
    re.IGNORECASE,
)
_ANSWERS = re.compile(  # but not "Answers on page 40"
    r"\b(?:solutions?|answers?|keys?|lösung(?:en)?|soluciones|soluzioni)\b(?!\W+(?:on|at|in|see|page|p)\b)",
    re.IGNORECASE,
)


def number_in(line: str) -> str:
    return _ranked_number(line)[1]


def numbered_line(lines: Iterable[str]) -> str:
    """The first of those that give a number in the surest form."""
    return min(filter(number_in, lines), key=lambda line: _ranked_number(line)[0], default="")


@lru_cache(maxsize=1024)  # each grid of a page asks about all its text
def _ranked_number(line: str) -> tuple[int, str]:
    line = " ".join(_OTHER_NUMBER.sub(" ", line).split())
    matches = (form.search(line) for form in _NUMBER_FORMS)
    return next(((rank, match["number"]) for rank, match in enumerate(matches) if match), (0, ""))


def grades_in(line: str) -> list[str]:
    """As they are printed. A line with several is about the whole book."""
    return _GRADE.findall(line) or ["".join(groups) for groups in _NAMED_GRADE.findall(line)]


def first_grade(lines: Iterable[str]) -> str:
    return next((grades[0] for grades in map(grades_in, lines) if len(grades) == 1), "")


def section_grade(own_lines: Sequence[str], earlier_pages: Iterable[Sequence[str]]) -> str:
    """The grade in the title of the section, from the short lines of earlier pages, the nearest page first.

    The answers are a section of their own, so the search neither enters nor leaves them.
    """
    is_answer = any(map(_ANSWERS.search, own_lines))
    for has_answers, grade in map(_about_page, map(tuple, earlier_pages)):
        if has_answers != is_answer:
            break
        if grade is not None:
            return grade
    return ""


@lru_cache(maxsize=512)  # every page of a section asks about those before it
def _about_page(lines: tuple[str, ...]) -> tuple[bool, str | None]:
    """Whether it has answers, and the grade in its title: None if it names none, "" if it names one of a puzzle's."""
    graded = [line for line in lines if grades_in(line)]
    grades = {grade.casefold() for line in graded for grade in grades_in(line)}
    is_a_title = len(grades) == 1 and not any(number_in(re.sub(r"^\d+\W", "", line)) for line in graded)
    return any(map(_ANSWERS.search, lines)), first_grade(graded) if is_a_title else "" if graded else None
