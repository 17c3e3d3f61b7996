"""Errors that we did not foresee, put into words for the user."""

from __future__ import annotations

import os


def wants_tracebacks() -> bool:
    return bool(os.environ.get("PUZZLELENS_TRACEBACK"))


def describe_fault(error: Exception) -> str:
    """The error as the end of a sentence."""
    if isinstance(error, MemoryError) or "Failed to allocate" in str(error):  # The second is OpenCV's.
        return "there is not enough memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"this is a fault in puzzlelens ({type(error).__name__}: {' '.join(str(error).split())[:200]})"
