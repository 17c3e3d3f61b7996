"""How much one request may ask of the server."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    upload_bytes: int = 100 * 10**6  # A 200-megapixel photo is about 40 MB.
    upload_seconds: float = 60  # For the whole body to arrive: an ordinary photo at 1 Mbit/s.
    uploads_at_once: int = 4  # Arriving or being read. Each reading has a process of its own.
    reading_seconds: float = 120  # A page takes about one; this leaves room for a booklet.
    message_bytes: int = 10**6  # Any other request. A puzzle with all its candidates is under 20 kB.
    solving_seconds: float = 60  # For a status, a hint, a walkthrough or a new puzzle.
    solving_at_once: int = 3  # More wait for their turn.
