"""Progress through many pages, on standard error: a bar in a terminal, and a line now and then in a log."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import timedelta

from puzzlelens.cli.console import complain, plain

Advance = Callable[[int, list[str]], None]  # Takes the number of pages just done, and messages to show.

_SECONDS_BETWEEN_LINES = 10


def page_progress(total: int) -> AbstractContextManager[Advance]:
    return _bar(_Pace(total)) if sys.stderr.isatty() else _lines(_Pace(total))


class StatusLine:
    """Progress for a command that prints results as it goes. It shows in a terminal alone, between the results."""

    def __init__(self, total: int, things: str = "pages") -> None:
        self._pace = _Pace(total, things)
        self._is_shown = total > 1 and sys.stderr.isatty()

    @contextmanager
    def during_one(self) -> Iterator[None]:
        text = str(self._pace) if self._is_shown else ""
        _overwrite(text)
        try:
            yield
        finally:
            self._pace.done += 1
            _overwrite(" " * len(text))


def _overwrite(text: str) -> None:
    if text:
        sys.stderr.write(f"\r{text}\r")
        sys.stderr.flush()


class _Pace:
    def __init__(self, total: int, things: str = "pages") -> None:
        self.total, self.done, self._things = total, 0, things
        self._start = time.monotonic()

    def __str__(self) -> str:
        count = f"{self.done:,}/{self.total:,} {self._things}"
        if not self.done:
            return count
        rate = self.done / max(time.monotonic() - self._start, 1e-3)
        left = timedelta(seconds=(self.total - self.done) // rate)
        return f"{count}, {rate:.2f} {self._things}/s, {left} left"


@contextmanager
def _bar(pace: _Pace) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    with Progress(BarColumn(), TextColumn("{task.description}"), console=Console(stderr=True)) as bar:
        task = bar.add_task(str(pace), total=pace.total)

        def advance(pages: int, messages: list[str]) -> None:
            pace.done += pages
            for message in messages:
                bar.console.out(plain(message), highlight=False)
            bar.update(task, completed=pace.done, description=str(pace))

        yield advance


@contextmanager
def _lines(pace: _Pace) -> Iterator[Advance]:
    last_line = time.monotonic()

    def advance(pages: int, messages: list[str]) -> None:
        nonlocal last_line
        pace.done += pages
        for message in messages:
            complain(message)
        if pace.done == pace.total or time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = time.monotonic()
            complain(str(pace))

    yield advance
