"""Imports the picture reader on a second thread, while OpenCV loads the networks and then decodes the first picture."""

from __future__ import annotations

import threading
from contextlib import suppress

from puzzlelens.workers import import_all


def start() -> None:
    """Errors are left to the reading, which meets them too and reports them."""
    with suppress(Exception):
        # This brings NumPy, whose modules import in circles. Two threads must not do that at once.
        from puzzlelens_vision.recognition import networks

        threading.Thread(target=import_all, args=(["puzzlelens_vision.pipeline"],)).start()
        networks.load_common()
