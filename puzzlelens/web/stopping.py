"""What a client is told when the server stops in the middle of its request."""

from __future__ import annotations

import asyncio
from http import HTTPStatus

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlelens.web.refusals import Refusal

_STOPPED = "The server was stopped before it could answer. Start it and try again."


class StopGuard:
    """Middleware. A server that is stopping cancels its requests, and would answer each with a bare status 500."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_answered = False

        async def send_and_note(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            await send(message)

        try:
            await self.app(scope, receive, send_and_note)
        except asyncio.CancelledError:
            if scope["type"] != "http" or has_answered:
                raise
            refusal = Refusal(HTTPStatus.SERVICE_UNAVAILABLE, _STOPPED, {"Connection": "close"})
            await refusal.response()(scope, receive, send)
