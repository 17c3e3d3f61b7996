"""Opens files in a worker, since a decoder may crash or hang on a corrupt one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from puzzlelens.inputs import Sheet
from puzzlelens.workers import WorkerError
from puzzlelens.workers.pool import Workers
from puzzlelens_solver.errors import InputError
from puzzlelens_vision import loading
from puzzlelens_vision.loading.files import Encoded

T = TypeVar("T")

_MIN_SECONDS = 20  # Even if a page's limit is shorter: a large TIFF's pages are counted one by one.


class Opener:
    """Its methods raise InputError, like the functions that they wrap."""

    def __init__(self, timeout: float) -> None:
        self._seconds = max(_MIN_SECONDS, timeout)
        self._workers = Workers()

    def count_pages(self, file: Encoded, label: str) -> int:
        return self.run(partial(loading.count_pages, file, label), label)

    def portable(self, sheet: Sheet) -> Sheet:
        is_cut_out = isinstance(sheet.picture, Encoded) and sheet.picture.is_paged
        return self.run(sheet.portable, sheet.label) if is_cut_out else sheet.portable()

    def close(self) -> None:
        self._workers.close()

    def run(self, job: Callable[[], T], label: str) -> T:
        try:
            return self._workers.run(job, self._seconds)
        except WorkerError as error:
            raise InputError(f"{label} could not be opened: {error}.") from None
