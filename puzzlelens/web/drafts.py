"""What a worker does with a puzzle as it stands after correction: judge it, or write it out."""

from __future__ import annotations

from puzzlelens.options import Options
from puzzlelens.results import Json, Result
from puzzlelens.solving import solve_puzzle
from puzzlelens.web.layout import layout_of
from puzzlelens_solver import formats
from puzzlelens_solver.errors import ExportError
from puzzlelens_solver.model import Puzzle

PRELOAD = (__name__,)


def judge(puzzle: Puzzle) -> Json:
    return named(solve_puzzle(puzzle, Options()))


def named(result: Result) -> Json:
    """A result's JSON, with the `name` of its puzzle if it has one."""
    return result.to_json() | {"name": result.puzzle and layout_of(result.puzzle)["name"]}


def export(record: formats.Record, to: str) -> formats.Written:
    written = formats.write([record], to)
    if written.refused:
        raise ExportError(written.refused[0])
    return written
