"""Reading multiplies many small matrices. BLAS threads only spin over those, and stall on a busy machine."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any


class _Limit:
    """The limit belongs to the whole process, so the first reader sets it and the last one lifts it."""

    def __init__(self) -> None:
        self._turn, self._readers, self._held = threading.Lock(), 0, ExitStack()

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._turn:
            # The command and its workers start BLAS with one thread, and are spared the import.
            if not self._readers and os.environ.get("OPENBLAS_NUM_THREADS") != "1":
                self._held.enter_context(_pools().limit(limits=1, user_api="blas"))
            self._readers += 1
        try:
            yield
        finally:
            with self._turn:
                self._readers -= 1
                if not self._readers:
                    self._held.close()


@cache
def _pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


one_blas_thread = _Limit()
