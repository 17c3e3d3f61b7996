"""SudokuPad's own format, which its links call `scl` or `ctc`. It holds how a puzzle looks, and not what that means."""

from puzzlelens_solver.formats.codecs.scl.reader import read
from puzzlelens_solver.formats.codecs.scl.shorthand import expand

__all__ = ["expand", "read"]
