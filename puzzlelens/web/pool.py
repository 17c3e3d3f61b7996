"""Work runs in other processes. A thread cannot be stopped, and a decoder's crash would end the server."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from typing import TypeVar

from anyio import to_thread
from starlette.requests import Request

from puzzlelens.web.refusals import Refusal
from puzzlelens.workers import CrashError
from puzzlelens.workers.pool import Workers

T = TypeVar("T")

_CLIENT_LEFT = 499  # Nobody reads this status; it is the one that servers log for the case.


class Pool:
    """Workers whose jobs are killed at their time limit, or as soon as nobody waits for them."""

    def __init__(self, doing: str, *, at_once: int, seconds: float, preload: Sequence[str] = ()) -> None:
        """`doing` begins the sentences of refusal."""
        self._doing, self._seconds, self._preload = doing, seconds, preload
        self._slots = asyncio.Semaphore(at_once)
        self._workers = Workers()

    def warm_up(self) -> None:
        if not self._slots.locked():
            with self._workers.borrow() as worker:
                worker.start(self._preload)

    def close(self) -> None:
        self._workers.close()

    async def run(self, request: Request, job: Callable[[], T]) -> T:
        """Do a job, which must pickle, for a request whose body has been read."""
        work, disconnection = asyncio.create_task(self._run(job)), asyncio.create_task(_disconnection(request))
        try:
            done, _ = await asyncio.wait(
                [work, disconnection], timeout=self._seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            work.cancel()
            disconnection.cancel()
            await asyncio.wait([work, disconnection])
        if work in done:
            return work.result()
        if disconnection in done:
            raise Refusal(_CLIENT_LEFT, "The request was cancelled.")
        sentence = f"{self._doing} was stopped at the limit of {self._seconds:g} seconds."
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, sentence)

    async def _run(self, job: Callable[[], T]) -> T:
        async with self._slots:
            try:
                with self._workers.borrow() as worker:
                    work = partial(worker.run, job, preload=self._preload)
                    return await to_thread.run_sync(work, abandon_on_cancel=True)
            except CrashError:
                sentence = f"{self._doing} ended in a crash, perhaps for want of memory."
                raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, sentence) from None


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
