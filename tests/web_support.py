"""A real server on loopback for the web tests, and jobs that misbehave. Workers import this module by name."""

import os
import socket
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from waiting import PATIENCE

SAMPLES = Path(__file__).parents[1] / "samples"
KEEN_ID = b"3:a__a_a_a_,s1d3m6a3a2"
KEEN_ANSWER = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]


@dataclass
class Site:
    port: int
    client: httpx.Client

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def upload(self, data=KEEN_ID, name="puzzle.txt", **options):
        return self.client.post("/api/solve", files={"file": (name, data)}, **options)

    def begin_upload(self, data=KEEN_ID, *, withheld=0):
        """A connection on which an upload has been sent, all but its last `withheld` bytes."""
        request = self.client.build_request("POST", "/api/solve", files={"file": ("puzzle.txt", data)})
        head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
        message = f"POST /api/solve HTTP/1.1\r\n{head}\r\n".encode() + request.read()
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        connection.sendall(message[: len(message) - withheld])
        return connection


@contextmanager
def serving(access=None, collection=None, **limits):
    """Whatever address `access` was made for, the server listens on loopback alone."""
    from puzzlelens.web.access import Access
    from puzzlelens.web.address import listen
    from puzzlelens.web.app import create_app
    from puzzlelens.web.limits import Limits
    from puzzlelens.web.server import server_for

    server = server_for(create_app(access or Access.on("127.0.0.1"), Limits(**limits), collection))
    with listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as client:
                yield Site(port, client)
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def misread(upload, *options):
    """Stands in for a reading, and does as the upload's first word says."""
    order, _, path = upload.data.decode().partition(" ")
    if order == "crash":
        os._exit(1)
    if order == "fail":
        raise ZeroDivisionError("by zero")
    if order == "hang":
        Path(path).write_text(str(os.getpid()))
        time.sleep(10 * PATIENCE)
    return {"pages": []}
