"""The text around a page's grids, from a PDF or from the pixels, read only on demand.

Most photos of a Calcudoku need none of the modules that read text, so those are imported when they are used.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from puzzlelens_vision.loading import Loaded
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.layout import Passage, passage_of
from puzzlelens_vision.text.lines import outside
from puzzlelens_vision.text.phrases import Phrase, TesseractError

if TYPE_CHECKING:
    from puzzlelens_vision.text.labels import Labels

T = TypeVar("T")


class Facts(NamedTuple):
    """What the text says of a grid, under the names of a reading's fields."""

    caption: str = ""
    number: str = ""
    printed_grade: str = ""
    rule_text: str = ""
    text_error: str = ""


class Surroundings:
    """Grids go by their index among the upright `meshes`. Those in `skip` have no caption read from the pixels.

    `stored` is each grid's passage in a PDF's own text.

    Tesseract starts at once on the captions of all the others, and works while the grids are being read.
    """

    def __init__(self, page: Loaded, meshes: Sequence[Mesh], skip: Container[int] = ()) -> None:
        self._page, self._meshes, self._own = page, list(meshes), outside(meshes, page.phrases or ())
        self.stored = [self._passage(index, self._own) for index in range(len(meshes))]
        self._in_full: dict[int, Passage] = {}
        self._recognised: list[Phrase] | None = None
        self._error = ""
        wanted = [index for index in range(len(meshes)) if index not in skip and not self._is_stored(index)]
        self._captions = self._start_on_captions(wanted) if wanted else dict[int, list[Phrase]]

    def passage(self, index: int) -> Passage:
        """A PDF's own text, and the caption that is in the pixels."""
        stored, lines = self.stored[index], self._captions().get(index)
        if not lines:
            return stored
        if stored.title or stored.prose:  # such as a stamp on a scan
            return self._passage(index, [*self._own, *lines])
        return stored._replace(title=lines[0].text)

    def full_passage(self, index: int) -> Passage:
        """With the prose that is in the pixels too. That takes Tesseract a second or two, once for the page."""
        short = self.passage(index)
        if self._is_stored(index) or self._error:
            return short
        if self._recognised is None:
            from puzzlelens_vision.text.ocr import read_phrases

            mesh, others = self._meshes[index], self._others(index)
            read = partial(read_phrases, self._page.printed, mesh, others, self._own)
            self._recognised = self._guarded(read, list[Phrase]())
        full = self._passage(index, [*self._own, *self._recognised])
        is_better = full.title and (full.prose or not short.title)  # a caption is read more surely by itself
        self._in_full[index] = full if is_better else full._replace(title=short.title)
        return self._in_full[index]

    def facts(self, index: int, has_outside_clues: bool = False) -> Facts:
        passage = self._in_full.get(index) or self.passage(index)
        if not self._phrases and passage == Passage():
            return Facts(text_error=self._error)
        from puzzlelens_vision.text.facts import caption_number_and_grade
        from puzzlelens_vision.text.numbering import section_grade

        def grade_of(lines: Sequence[str]) -> str:
            return self._guarded(lambda: section_grade(lines, self._page.earlier_titles()), "")

        named = caption_number_and_grade(passage, self._labels[index], has_outside_clues, grade_of)
        return Facts(*named, passage.prose, self._error)

    @cached_property
    def _phrases(self) -> list[Phrase]:
        return [*self._own, *(line for lines in self._captions().values() for line in lines)]

    @cached_property
    def _labels(self) -> list[Labels]:
        from puzzlelens_vision.text.labels import Labels, labels_of

        unlabelled = [Labels()] * len(self._meshes)
        return (
            self._guarded(partial(labels_of, self._meshes, self._phrases), unlabelled) if self._phrases else unlabelled
        )

    def _start_on_captions(self, wanted: Sequence[int]) -> Callable[[], dict[int, list[Phrase]]]:
        """A function that waits for them."""
        from concurrent.futures import ThreadPoolExecutor

        from puzzlelens_vision.text.captions import read_captions

        read, pool = partial(read_captions, self._page.printed, self._meshes, wanted, self._own), ThreadPoolExecutor(1)
        captions = pool.submit(lambda: self._guarded(read, dict[int, list[Phrase]]()))
        pool.shutdown(wait=False)
        return captions.result

    def _is_stored(self, index: int) -> bool:
        """A drawn page may have its titles as outlines, so its pixels are read where it has no text."""
        return self._page.is_drawn and bool(self.stored[index].title or self.stored[index].prose)

    def _passage(self, index: int, phrases: Sequence[Phrase]) -> Passage:
        return self._guarded(lambda: passage_of(self._meshes[index], self._others(index), phrases), Passage())

    def _others(self, index: int) -> list[Mesh]:
        return self._meshes[:index] + self._meshes[index + 1 :]

    def _guarded(self, read: Callable[[], T], nothing: T) -> T:
        """A failure in reading text must not lose the puzzle."""
        try:
            return read()
        except TesseractError as error:
            self._error = str(error)
        except Exception as error:
            fault = type(error).__name__
            self._error = f"Titles and written rules were not read, through a fault in puzzlelens ({fault})."
        return nothing
