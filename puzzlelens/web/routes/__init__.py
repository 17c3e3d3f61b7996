"""The routes. Those under /page are the page's own, and change with it."""

from __future__ import annotations

from fastapi import Response


def attachment(data: bytes, suffix: str, media_type: str) -> Response:
    return Response(
        data, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="puzzle{suffix}"'}
    )
