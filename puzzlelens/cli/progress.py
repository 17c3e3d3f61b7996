"""Progress on standard error: a bar in a terminal, and for `digitise` a line now and then in a log."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

from puzzlelens.cli.console import complain, plain

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_SECONDS_BETWEEN_LINES = 10


def tracked(items: Iterable[T], total: int, noun: str) -> Iterator[T]:
    """The items. A bar shows while each is being made, and is erased so that the caller can print."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    pace = _Pace(total, noun)
    bar = _bar(pace, transient=True, auto_refresh=False)
    with bar.live as display:
        for item in items:
            display.stop()
            yield item
            pace.done += 1
            bar.update(bar.task_ids[0], completed=pace.done)
            display.start(refresh=True)


@contextmanager
def page_progress(total: int) -> Iterator[Callable[[int, list[str]], None]]:
    """Gives a function that takes the number of pages just done, and messages to show."""
    pace, last_line = _Pace(total, "pages"), time.monotonic()

    def in_log(pages: int, messages: list[str]) -> None:
        nonlocal last_line
        pace.done += pages
        for message in messages:
            complain(message)
        if pace.done == total or time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            complain(str(pace))

    def in_terminal(pages: int, messages: list[str]) -> None:
        pace.done += pages
        for message in messages:
            bar.console.out(plain(message), highlight=False)
        bar.update(bar.task_ids[0], completed=pace.done)

    if sys.stderr.isatty():
        with _bar(pace) as bar:
            yield in_terminal
    else:
        yield in_log


class _Pace:
    def __init__(self, total: int, noun: str) -> None:
        self.total, self.done, self._noun = total, 0, noun
        self._start = time.monotonic()

    def __str__(self) -> str:
        count = f"{self.done:,}/{self.total:,} {self._noun}"
        if not self.done:
            return count
        rate = self.done / max(time.monotonic() - self._start, 1e-3)
        left = timedelta(seconds=(self.total - self.done) // rate)
        return f"{count}, {rate:.2f} {self._noun}/s, {left} left"


def _bar(pace: _Pace, *, transient: bool = False, auto_refresh: bool = True) -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    # Results must stay on standard output, which may be a pipe.
    bar = Progress(
        BarColumn(),
        "{task.fields[pace]}",
        console=Console(stderr=True),
        transient=transient,
        auto_refresh=auto_refresh,
        redirect_stdout=False,
    )
    bar.add_task("", total=pace.total, pace=pace)
    return bar
