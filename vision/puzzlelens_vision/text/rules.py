"""What the text beside a grid means for its reading: rules to apply, and findings."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import or_

from puzzlelens_solver.clues import TYPES, WRITTEN_RULES
from puzzlelens_solver.formats.prose import Stated, read_rules, read_title
from puzzlelens_solver.outcome import Doubt
from puzzlelens_solver.wording import series
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.reconcile.clues.shading import IS_MEANT, MEANINGS
from puzzlelens_vision.text.layout import Passage

LONGEST_QUOTE = 120  # characters
_SUDOKU = re.compile("doku", re.IGNORECASE)
_CAGE, _CAGES = re.compile(r"\bcages?\b", re.IGNORECASE), {"cage", "killer"}
_SHADED = re.compile(r"\b(shaded|gr[ae]y|colou?red) (cell|square)", re.IGNORECASE)
_NUMBERING = re.compile(r"^[A-Z]?\d[\dA-Z.,\- ]*[.):] ")  # "B4. ", "1-3) "
_read_rules = lru_cache(maxsize=64)(read_rules)  # a puzzle and its answer have the same text


@dataclass(frozen=True)
class GridText:
    """What a grid's title and prose state. `general` is what stands at the head of its page or section."""

    passage: Passage
    title: Stated
    prose: Stated
    general: Stated

    @classmethod
    def of(cls, passage: Passage) -> GridText:
        general = (_read_title(text.title) | _read_rules(text.prose) for text in passage.general)
        return cls(passage, _read_title(passage.title), _read_rules(passage.prose), reduce(or_, general, Stated()))

    @property
    def rules(self) -> frozenset[str]:
        both = self.title | self.prose
        is_shaded = (both.types | both.likely) & (MEANINGS - {"diagonal"}) or _SHADED.search(self.passage.prose)
        return _applicable(both).union([IS_MEANT] if is_shaded else [])

    @property
    def general_rules(self) -> frozenset[str]:
        """These may be meant for a grid that names no variant of its own."""
        return _applicable(self.general) if self.title == Stated() else frozenset()

    @property
    def has_plain_title(self) -> bool:
        """Whether it gives no reason to look for rules, as "Fiendish 12" gives none and "Quadro Sudoku" does."""
        title = self.title
        return not (
            title.types or title.likely or title.unknown or (title.other and _SUDOKU.search(self.passage.title))
        )

    @property
    def allows_a_guess(self) -> bool:
        """Under a rule that we do not know, a guess is refused unless the text hints at it. Guessing is slow."""
        both = self.title | self.prose
        return not self.prose.unknown or not (both.types | both.likely).isdisjoint([*WRITTEN_RULES, "even", "odd"])

    def refusals(self, has_cages: bool) -> list[Finding]:
        """An unknown name with an unknown rule is a variant, even if the grid solves."""
        is_strange = self.title.other and any(not _read_rules(sentence).likely for sentence in self.prose.unknown)
        if (self.title.unknown or is_strange) and not (has_cages and self._fits_cages):
            return [_unknown_title(self.passage.title)]
        return []

    def names_clues_of(self, draft: Draft) -> bool:
        both = self.title | self.prose
        return not self.title.unknown and bool(draft.types & (both.types | both.likely))

    def checked(self, draft: Draft, given: frozenset[str]) -> Draft:
        """The draft, with what the text says against it. The `given` rules are the user's."""
        puzzle, types, title, unknown = draft.puzzle, draft.types, self.title, self.prose.unknown
        if (
            puzzle is None
            or draft.is_key
            or draft.is_refused
            or (puzzle.cages and (self._fits_cages or draft.is_unique))
        ):
            return draft
        if not draft.has("guessed-rule") and (applied := sorted((self.rules | self.general_rules) & types - given)):
            draft = draft.noting(f"Taken from the text beside the grid: {series(applied)}.")
        if draft.has("hidden-cell", "glare") and not draft.is_unique:  # that is reason enough for it not to solve
            return draft
        if draft.is_unique and not types & _CAGES:  # a page of several kinds may give all their rules together
            unknown = tuple(sentence for sentence in unknown if not _CAGE.search(sentence))
        # The rule that we do not know may be one that we do, in other words: then the grid has such clues, and solves.
        is_as_stated = draft.is_unique and types & (title.types | (title | self.prose).likely)
        is_plain = draft.is_unique and not types and not title.other
        if draft.is_ambiguous and title == Stated():
            unknown += self.general.unknown
        if unknown and not (is_as_stated or is_plain):
            message = f"The text beside the grid has a rule that puzzlelens does not know: {_quoted(unknown[0])}."
            return draft.adding([Finding(Doubt((), message, "unknown-rule"))])
        # A rule that we missed is likelier than a faulty puzzle, where some of the text was not understood.
        hints = bool(self.prose.other) + (not self.has_plain_title)
        if title.other and ((draft.is_ambiguous and hints) or (draft.solutions == () and hints == 2)):
            return draft.adding([_unknown_title(self.passage.title)])
        if title.clues and not title.clues & types:
            missing = series([TYPES[name].family for name in sorted(title.clues)], "or")
            message = f"The title is {_quoted(self.passage.title)}, but no {missing} could be read."
            return replace(draft, findings=(Finding(Doubt((), message, "missing-clue")), *draft.findings))
        if unknown and is_plain:
            return draft.noting(f"Not used, as the grid alone has one solution: {_quoted(unknown[0])}.")
        return draft

    @property
    def _fits_cages(self) -> bool:
        """Beside a Calcudoku, such text is nearly always the usual rules in other words."""
        both = self.title | self.prose
        return self.title == Stated() or "cage" in both.types | both.likely


def _applicable(stated: Stated) -> frozenset[str]:
    """The written rules, and what shading and the numbers around the grid mean."""
    outside = {name for name in stated.types or stated.likely if TYPES[name].geometry == "outside"}
    return stated.rules | (stated.types & MEANINGS) | outside


def _read_title(title: str) -> Stated:
    return read_title(_NUMBERING.sub("", title))


def _unknown_title(title: str) -> Finding:
    message = f"The title {_quoted(title)} names a variant that puzzlelens does not know."
    return Finding(Doubt((), message, "unknown-rule"))


def _quoted(text: str) -> str:
    return f'"{textwrap.shorten(text, LONGEST_QUOTE, placeholder="...").removesuffix(".")}"'
