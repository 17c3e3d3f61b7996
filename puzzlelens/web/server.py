"""Running the application on a socket that is already listening."""

from __future__ import annotations

import uvicorn
from starlette.types import ASGIApp

from puzzlelens.faults import wants_tracebacks

_GRACE_SECONDS = 1  # After Ctrl-C, for requests under way; then they are cancelled and their workers killed.


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="error" if wants_tracebacks() else "critical",
        access_log=False,  # It would hold the token.
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)
