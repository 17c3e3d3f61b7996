"""`puzzlelens serve`: the web page."""

from __future__ import annotations

import contextlib
import importlib.util
import sys
from pathlib import Path

import click

from puzzlelens.cli.console import Exit, can_show, complain
from puzzlelens_solver.errors import UsageError

_EXTRA_MODULES = ("fastapi", "psutil", "python_multipart", "segno", "uvicorn")


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on; 0.0.0.0 for a phone.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
def command(folder: Path | None, host: str, port: int) -> Exit:
    """Serve the web page: snap a puzzle, correct it and take hints. With DIR, review that collection too.

    On an address that other machines can reach, the printed link carries a token, without which nothing is served.
    """
    if not all(map(importlib.util.find_spec, _EXTRA_MODULES)):
        raise UsageError("The web page needs the extra [web]; install it with: pip install 'puzzlelens[web]'")
    from puzzlelens.web.access import Access
    from puzzlelens.web.address import links, listen
    from puzzlelens.web.app import create_app
    from puzzlelens.web.limits import Limits
    from puzzlelens.web.server import server_for

    if folder:
        from puzzlelens.collection import Collection

        with Collection.open(folder):  # Refuses what is not a collection now, rather than at the first request.
            folder = folder.resolve()
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        access = Access.on(address, host)
        server = server_for(create_app(access, Limits(), folder))
        with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C is the usual way to stop, not a failure.
            announce(links(address, port, access.token), for_phones=access.token is not None)
            server.run([listener])
    return Exit.OK


def announce(links: list[str], *, for_phones: bool) -> None:
    click.echo(links[0])
    if not for_phones:
        complain("Open this link in a browser. For a phone, add --host 0.0.0.0. Ctrl-C stops the server.")
        return
    import segno

    segno.make_qr(links[0]).terminal(sys.stdout, compact=can_show("█▀▄"), border=2)
    sys.stdout.flush()
    complain("Scan the code with a phone on the same network. Anyone who has the link can use the page.")
    for link in links[1:]:
        complain(f"Also at {link}")
    complain("Ctrl-C stops the server.")
