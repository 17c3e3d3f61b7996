"""A page's text, read no sooner and no further than its grids need it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from puzzlelens_solver.clues import WRITTEN_RULES
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.attempts import SHADINGS, Read
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.text.layout import Passage, passage_of
from puzzlelens_vision.text.phrases import Phrase

MISSING_RULE = Doubt((), "A rule may be missing; if one is written beside the grid, name it with --rules.")


@dataclass
class PageText:
    """Its methods take a grid's upright mesh, and the meshes of the page's other grids."""

    picture: Picture
    own: Sequence[Phrase]  # a PDF's
    reads_captions: bool  # whether Tesseract is asked for the caption of every grid
    given: frozenset[str]  # the rules that the user has named
    _recognised: list[Phrase] | None = field(default=None, init=False)

    def stored(self, mesh: Mesh, others: Sequence[Mesh]) -> Passage:
        return passage_of(mesh, others, self.own)

    def apply(self, read: Read, mesh: Mesh, others: Sequence[Mesh]) -> Reading | None:
        """The grid's reading in the light of its text, with its title and rules."""
        passage = self.stored(mesh, others)
        if passage == Passage():
            if (alone := read(frozenset())) is None:
                return None
            passage = self._from_pixels(alone, others)
        if passage == Passage():
            reading = read(frozenset())
        else:
            from puzzlelens_vision.text.rules import read_under  # its patterns take a while to compile

            reading = read_under(passage, read)
        if reading is None:
            return None
        if reading.status == "many-solutions" and not reading.is_calcudoku:
            reading = replace(reading, doubts=(*reading.doubts, MISSING_RULE))
        return replace(reading, caption=passage.label or passage.title, rule_text=passage.prose)

    def _from_pixels(self, alone: Reading, others: Sequence[Mesh]) -> Passage:
        """A whole page takes Tesseract a second or two, so it is read only where a written rule could matter."""
        if not self.reads_captions and (alone.is_calcudoku or self._is_settled(alone)):
            return Passage()
        from puzzlelens_vision.text import captions, ocr  # most photos never need them

        caption = captions.read_caption(self.picture, alone.mesh, others) if self.reads_captions else ""
        if alone.is_calcudoku or alone.status == "answer-key" or (self._is_settled(alone) and _is_plain(caption)):
            return Passage(caption)
        if self._recognised is None:
            self._recognised = ocr.read_phrases(self.picture, alone.mesh, others)
        passage = passage_of(alone.mesh, others, self._recognised)
        return passage if passage.title and (passage.prose or not caption) else replace(passage, title=caption)

    def _is_settled(self, alone: Reading) -> bool:
        """Whether no text could change what the grid alone has given."""
        if alone.status == "review" and alone.solution and alone.puzzle:
            # Its solution may rest on a guessed rule, or on a change to clues that another rule would have allowed.
            has_guess = (alone.types - self.given) & {*WRITTEN_RULES, *SHADINGS}
            return not (has_guess or (alone.puzzle.clues and alone.repairs))
        return alone.status == "solved" or (alone.status == "unsupported" and alone.partial is None)


def _is_plain(caption: str) -> bool:
    if not caption:
        return True
    from puzzlelens_vision.text.rules import is_plain_title

    return is_plain_title(caption)
