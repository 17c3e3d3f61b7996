"""Puzzles as text and files. Each format is one module; `parse` tells them apart and `write` picks one by name."""

from puzzlelens_solver.formats.parsing import looks_like_puzzle, parse
from puzzlelens_solver.formats.record import Record
from puzzlelens_solver.formats.writing import FORMAT_NAMES, Written, write

__all__ = ["FORMAT_NAMES", "Record", "Written", "looks_like_puzzle", "parse", "write"]
