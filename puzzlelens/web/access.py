"""Who may use the server: the checks of Host, Origin and token that every request passes."""

from __future__ import annotations

import ipaddress
import re
import secrets
import socket
from dataclasses import dataclass
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlelens.web.refusals import Refusal

_TOKEN_BYTES = 16  # 128 bits, and still a small QR code.
_HOST = re.compile(r"(?:\[(?P<literal>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>\d{1,5}))?", re.ASCII)

# The page loads nothing from outside, runs no inline script, and cannot be framed by another site.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """`names` are the host names that are ours. There is a `token` wherever another machine could connect."""

    names: frozenset[str] = frozenset({"localhost"})
    token: str | None = None

    @classmethod
    def on(cls, address: str, name: str = "localhost") -> Access:
        """The rules for a server that listens on the IP `address`, which the user asked for as `name`."""
        names = {"localhost", name.lower()}
        if ipaddress.ip_address(address).is_loopback:
            return cls(frozenset(names))
        machine = socket.gethostname().lower()
        return cls(frozenset({*names, machine, f"{machine.split('.')[0]}.local"}), secrets.token_urlsafe(_TOKEN_BYTES))

    def knows(self, host: str) -> bool:
        """Whether a Host header means us. Another site can point its own name at our address, but not a number."""
        if (match := _HOST.fullmatch(host.lower())) is None:
            return False
        name = match["literal"] or match["name"]
        try:
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            return name in self.names

    def is_token(self, offered: str | None) -> bool:
        return bool(self.token and offered and secrets.compare_digest(offered.encode(), self.token.encode()))


class AccessGuard:
    """Middleware that turns strangers away, before any body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        refusal = self._refusal(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # The printed link brings the token once; the page's own requests then carry it as a cookie.
                if not refusal and self.access.is_token(request.query_params.get("token")):
                    cookie = f"{_cookie_name(request)}={self.access.token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return await (_turned_away(request, refusal) if refusal else self.app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Refusal | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.access.knows(host):
            return Refusal(HTTPStatus.FORBIDDEN, "This server does not go by that name; use the link that it printed.")
        if origin is not None and origin.lower() != f"http://{host.lower()}":
            return Refusal(HTTPStatus.FORBIDDEN, "Requests from other sites are refused.")
        offers = (
            request.query_params.get("token"),
            request.cookies.get(_cookie_name(request)),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        )
        if self.access.token and not any(map(self.access.is_token, offers)):
            sentence = "Open the whole link that puzzlelens serve printed; its token changes each time that it starts."
            return Refusal(HTTPStatus.UNAUTHORIZED, sentence, {"WWW-Authenticate": "Bearer"})
        return None


def _cookie_name(request: Request) -> str:
    """Browsers share cookies between ports, so two servers on one machine need a name each."""
    match = _HOST.fullmatch(request.headers["host"].lower())
    return f"puzzlelens-{match and match['port']}"


def _turned_away(request: Request, refusal: Refusal) -> Response:
    if "text/html" not in request.headers.get("accept", ""):
        return refusal.response()
    head = '<!doctype html><meta name="viewport" content="width=device-width"><title>puzzlelens</title>'
    return Response(f"{head}<h1>puzzlelens</h1><p>{refusal.detail}", refusal.status_code, refusal.headers, "text/html")
