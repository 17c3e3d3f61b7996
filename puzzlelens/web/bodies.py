"""The limits on what is sent to us: its size, the time that it takes to arrive, and how many uploads at once."""

from __future__ import annotations

import asyncio
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlelens.web.limits import Limits
from puzzlelens.web.refusals import Refusal

_RETRY_SECONDS = "2"


class BodyGuard:
    """Middleware. An upload keeps its place among those at once until it has been answered."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self.app, self.limits = app, limits
        self.uploads = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        is_upload = headers.get("content-type", "").lower().startswith("multipart/")
        most = self.limits.upload_bytes if is_upload else self.limits.message_bytes
        if int(headers.get("content-length", 0)) > most:
            return await _too_large(most).response()(scope, receive, send)
        if is_upload and self.uploads >= self.limits.uploads_at_once:
            sentence = f"The server takes {self.limits.uploads_at_once} uploads at once; try again in a moment."
            busy = Refusal(HTTPStatus.TOO_MANY_REQUESTS, sentence, {"Retry-After": _RETRY_SECONDS})
            return await busy.response()(scope, receive, send)
        self.uploads += is_upload
        try:
            return await self.app(scope, _limited(receive, most, self.limits.upload_seconds), send)
        finally:
            self.uploads -= is_upload


def _limited(receive: Receive, most: int, seconds: float) -> Receive:
    """Counts the bytes as they come, since a chunked body declares no length."""
    deadline: float | None = asyncio.get_running_loop().time() + seconds
    received = 0

    async def receive_within_limits() -> Message:
        nonlocal deadline, received
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            sentence = f"The upload took longer than the limit of {seconds:g} seconds to arrive."
            raise Refusal(HTTPStatus.REQUEST_TIMEOUT, sentence, {"Connection": "close"}) from None
        received += len(message.get("body", b""))
        if received > most:
            raise _too_large(most)
        if not message.get("more_body"):
            deadline = None  # All that can still come is word that the client has left.
        return message

    return receive_within_limits


def _too_large(most: int) -> Refusal:
    return Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The upload is larger than the limit of {most / 1e6:g} MB.")
