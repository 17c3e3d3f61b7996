"""What a worker is given, what it does, and what it gives back."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from puzzlelens import pages
from puzzlelens.inputs import Sheet
from puzzlelens.results import Page, Result
from puzzlelens.workers import LateError, WorkerError
from puzzlelens.workers.pool import Workers

if TYPE_CHECKING:
    from puzzlelens_vision.loading import Loaded

# Enough to tell ÷ from + by eye, at about 30 kB a crop.
_CROP_PIXELS, _LEAST_CELL_PIXELS, _CROP_QUALITY = 420, 60, 72
_PUZZLES_SHARE = 0.25  # Of a long time limit for the page, so that one hopeless grid does not cost its neighbours.
# The modules that a new worker loads before its first page's clock starts.
_FOR_TYPED = (__name__,)
_FOR_PICTURES = (__name__, "puzzlelens_vision.pipeline")


@dataclass(frozen=True)
class Task:
    sheet: Sheet
    timeout: float  # Seconds for the whole page.


@dataclass(frozen=True)
class PageReading:
    """A page with a JPEG for each of its puzzles, or None for one that was typed."""

    page: Page
    crops: tuple[bytes | None, ...] = ()

    @classmethod
    def failed(cls, sheet: Sheet, error: str) -> PageReading:
        return cls(Page(sheet.source, sheet.number, error))

    @property
    def is_finished(self) -> bool:
        """Whether another try could give no more."""
        return self.page.error is None and all(result.status != "timeout" for result in self.page.puzzles)


def read_with(workers: Workers, task: Task) -> PageReading:
    """Whatever becomes of the worker, the page gets a reading."""
    sheet = task.sheet
    try:
        return workers.run(partial(perform, task), task.timeout, _FOR_TYPED if sheet.record else _FOR_PICTURES)
    except LateError:
        cause = f"ran past the time limit of {task.timeout:g} seconds; --timeout allows more"
    except WorkerError as error:
        cause = f"could not be read: {error}"
    return PageReading.failed(sheet, f"{sheet.label} {cause}.")


def perform(task: Task) -> PageReading:
    for_a_puzzle = max(pages.DEFAULT_TIMEOUT, _PUZZLES_SHARE * task.timeout)
    options = pages.Options(timeout=for_a_puzzle, explain=True, captions=True)
    page, picture = pages.solve_sheet_with_picture(task.sheet, options)
    crops = tuple(_crop(picture, result) if picture else None for result in page.puzzles)
    # The walkthrough was wanted only for its grade, and is most of what would be sent.
    results = tuple(replace(result, steps=None, mesh=None) for result in page.puzzles)
    return PageReading(replace(page, puzzles=results), crops)


def _crop(picture: Loaded, result: Result) -> bytes:
    import cv2

    mesh = pages.mesh_in(picture, result)
    square = mesh.sample(picture.pixels, max(_LEAST_CELL_PIXELS, _CROP_PIXELS // mesh.size))
    _, jpeg = cv2.imencode(".jpg", cv2.cvtColor(square, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, _CROP_QUALITY])
    return jpeg.tobytes()
