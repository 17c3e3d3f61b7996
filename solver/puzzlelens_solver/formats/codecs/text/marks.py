"""The marks that go with a grid of cage labels: `A 12+`, `a) 3/` or `7: 2-`."""

from __future__ import annotations

import re

from puzzlelens_solver.formats.support.cursor import Line
from puzzlelens_solver.formats.support.values import OPERATOR, with_signs

# An x or a colon after the number is an operator unless it starts the next mark.
_MARK = rf"(?:{OPERATOR}[\s,;]*)?[0-9]+(?:{OPERATOR}(?![0-9])|[\s,;]+{OPERATOR}(?![\s:=,;]*[0-9]))?"
_AFTER_LABEL = rf"\s*[=,;)]|\.\s|:(?=\s|{OPERATOR}|[0-9]+{OPERATOR})|\s+[-–]\s(?=[0-9]+{OPERATOR})"
_LABELLED = re.compile(
    rf"(?:cage\s+)?\(?(?P<label>[a-z]{{1,2}}?|[0-9]{{1,2}}(?=[\s=,;):]|\.\s))(?:{_AFTER_LABEL})?"
    rf"\s*(?P<mark>{_MARK})[\s,;|]*",
    re.IGNORECASE,
)
_LABEL_LAST = re.compile(rf"(?P<mark>[0-9]+ ?{OPERATOR}?)[\s,;:=]+(?P<label>[a-zA-Z]{{1,2}})")


def in_line(line: Line) -> list[tuple[str, str]]:
    """Each label with its mark; none, unless the whole line is made of them."""
    text = re.sub(r"(?<=[0-9])\.0\b|\s#.*", "", with_signs(line.plain)).replace("|", " ").strip()
    if turned := _LABEL_LAST.fullmatch(text):
        return [(turned["label"], turned["mark"].replace(" ", ""))]
    position, marks = 0, []
    while position < len(text) and not re.search("r[0-9]+c[0-9]", text, re.IGNORECASE):
        match = _LABELLED.match(text, position)
        if match is None:
            return []
        marks.append((match["label"], re.sub(r"[\s,;]", "", match["mark"])))
        position = match.end()
    return marks


def has_sign(line: Line) -> bool:
    return re.search(rf"{OPERATOR}|\)", line.plain) is not None
