"""A grid's caption, number and grade, from the lines around it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from puzzlelens_vision.text.labels import Labels
from puzzlelens_vision.text.layout import Passage
from puzzlelens_vision.text.numbering import first_grade, number_in, numbered_line


def caption_number_and_grade(
    passage: Passage, labels: Labels, has_outside_clues: bool, section_grade: Callable[[Sequence[str]], str]
) -> tuple[str, str, str]:
    """`section_grade` is asked, with the page's lines, only for a numbered puzzle whose own page gives no grade."""
    own, headings = labels
    caption = passage.label or passage.title
    if has_outside_clues:  # then a bare number is one of them
        own, caption = tuple(line for line in own if not _is_bare(line)), "" if _is_bare(caption) else caption
    line = numbered_line([*own, caption])
    number, grade = number_in(line), first_grade([line, *own, caption, *headings])
    if number and not grade:
        grade = section_grade([*own, *headings])
    if line != number and line not in caption and not passage.prose:  # then the title is the page's
        caption = line
    # "1 Harbour Lights 41" is the first puzzle of this book, under the title that it had in another.
    title = re.sub(rf"^{re.escape(number)} (?=\D)", "", caption)
    return title if number_in(title) else caption, number, grade


def _is_bare(line: str) -> bool:
    return line.replace(" ", "").isdigit()
