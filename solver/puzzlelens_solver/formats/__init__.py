"""Puzzles as text and files. Each format is one codec; `scan` tells them apart and `write` picks one by name."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from puzzlelens_solver.formats.record import Record, Unreadable

__all__ = [
    "FORMAT_NAMES",
    "LeftOut",
    "Record",
    "Unreadable",
    "Written",
    "able_to_hold",
    "looks_like_puzzle",
    "parse",
    "scan",
    "scan_chosen",
    "write",
    "write_pieces",
]

if TYPE_CHECKING:
    from puzzlelens_solver.formats.parsing import looks_like_puzzle, parse, scan, scan_chosen
    from puzzlelens_solver.formats.writing import FORMAT_NAMES, LeftOut, Written, able_to_hold, write, write_pieces
else:

    def __getattr__(name: str) -> object:
        """Solving a photo needs neither the parsers nor the writers, which would add a tenth to its start-up."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "parsing" if name in ("parse", "scan", "scan_chosen", "looks_like_puzzle") else "writing"
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)
