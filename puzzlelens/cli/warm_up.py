"""Imports the picture reader on a second thread, while OpenCV loads the networks and then decodes the first picture."""

from __future__ import annotations

import threading
from contextlib import suppress
from importlib import import_module


def start() -> None:
    """Errors are left to the reading, which meets them too and reports them."""
    with suppress(Exception):
        # This brings NumPy, whose modules import in circles. Two threads must not do that at once.
        from puzzlelens_vision.recognition import networks

        threading.Thread(target=_import_reader).start()
        networks.preload()


def _import_reader() -> None:
    with suppress(Exception):
        import_module("puzzlelens_vision.pipeline")
