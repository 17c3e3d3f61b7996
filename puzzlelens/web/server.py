"""Running the application on a socket that is already listening."""

from __future__ import annotations

import os

import uvicorn
from starlette.types import ASGIApp

_GRACE_SECONDS = 1  # After Ctrl-C, for requests under way; then they are cancelled and their workers killed.


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="error" if os.environ.get("PUZZLELENS_TRACEBACK") else "critical",
        access_log=False,  # It would hold the token.
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)
