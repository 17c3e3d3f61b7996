"""What a worker is given, what it does, and what it gives back."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial

from puzzlelens import pages
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.files import FileChangedError, SourceFile
from puzzlelens.inputs import Sheet
from puzzlelens.options import DEFAULT_TIMEOUT, Options
from puzzlelens.results import Page
from puzzlelens.solving import UNEXPLAINED
from puzzlelens.workers import WorkerError, WorkerTimeoutError
from puzzlelens.workers.pool import Workers

_PUZZLES_SHARE = 0.25  # Of a long time limit for the page, so that one slow grid does not use up all of it.
# The modules that a new worker loads before its first page's clock starts.
_FOR_TYPED = (__name__,)
_FOR_PICTURES = (__name__, "puzzlelens_vision.pipeline")


@dataclass(frozen=True)
class Task:
    sheet: Sheet
    timeout: float  # Seconds for the whole page.
    rules: frozenset[str] = frozenset()
    file: SourceFile | None = None  # The file from which the sheet's picture is still to be read.

    def file_unchanged(self) -> AbstractContextManager[None]:
        return self.file.unchanged(self.sheet.label) if self.file else nullcontext()


@dataclass(frozen=True)
class PageReading:
    """A page with a crop for each of its puzzles, or None for one that was typed."""

    page: Page
    crops: tuple[Crop | None, ...] = ()

    @classmethod
    def failed(cls, sheet: Sheet, error: str) -> PageReading:
        return cls(Page(sheet.source, sheet.number, error))

    @property
    def is_finished(self) -> bool:
        """Whether a retry could add nothing."""
        ran_out = (result.status == "timeout" or UNEXPLAINED in result.notes for result in self.page.puzzles)
        return self.page.error is None and not any(ran_out)


def read_with(workers: Workers, task: Task) -> PageReading:
    """Gives a reading even if the worker crashes or times out."""
    sheet = task.sheet
    try:
        return workers.run(partial(perform, task), task.timeout, _FOR_TYPED if sheet.is_typed else _FOR_PICTURES)
    except WorkerTimeoutError:
        cause = f"ran past the time limit of {task.timeout:g} seconds; --timeout allows more"
    except WorkerError as error:
        cause = f"could not be read: {error}"
    return PageReading.failed(sheet, f"{sheet.label} {cause}.")


def perform(task: Task) -> PageReading:
    for_a_puzzle = max(DEFAULT_TIMEOUT, _PUZZLES_SHARE * task.timeout)
    options = Options(timeout=for_a_puzzle, explain=True, captions=True, rules=task.rules)
    try:
        with task.file_unchanged():
            page, picture = pages.solve_sheet_with_picture(task.sheet, options)
    except FileChangedError as error:
        return PageReading.failed(task.sheet, str(error))
    crops = tuple(Crop.of(picture, result) if picture else None for result in page.puzzles)
    # The walkthrough was wanted only for its grade, and is most of what would be sent.
    results = tuple(replace(result, steps=None, mesh=None) for result in page.puzzles)
    return PageReading(replace(page, puzzles=results), crops)
