"""Puzzles as text and files. Each format is one module; `parse` tells them apart and `write` picks one by name."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from puzzlelens_solver.formats.record import Record

__all__ = ["FORMAT_NAMES", "Record", "Written", "looks_like_puzzle", "parse", "write"]

if TYPE_CHECKING:
    from puzzlelens_solver.formats.parsing import looks_like_puzzle, parse
    from puzzlelens_solver.formats.writing import FORMAT_NAMES, Written, write
else:

    def __getattr__(name: str) -> object:
        """Solving a photo needs neither the parsers nor the writers, which would add a tenth to its start-up."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "parsing" if name in ("parse", "looks_like_puzzle") else "writing"
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)
