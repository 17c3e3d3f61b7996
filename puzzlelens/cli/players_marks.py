"""`--entries` and `--candidates`: a player's marks, typed in the symbols that the puzzle prints."""

from __future__ import annotations

import re
from collections.abc import Mapping

import click

from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import Grid

TypedMarks = Mapping[str, list[str]]  # by cell, the words after its name

_CELL = re.compile(r"(r[1-9][0-9]?c[1-9][0-9]?)\s*[=:]", re.IGNORECASE)
_WORDS = re.compile(r"\s*[0-9A-Za-z][0-9A-Za-z\s,;/]*")
_EXAMPLES = {"entries": "r1c1=4,r2c3=6", "candidates": "r1c1=35,r2c3=129"}


def parse(context: click.Context, parameter: click.Parameter, text: str) -> TypedMarks:
    """Only the form, since what a symbol stands for depends on the puzzle."""
    before, *pieces = _CELL.split(text)
    typed = {cell: re.findall(r"\w+", words) for cell, words in zip(pieces[::2], pieces[1::2], strict=True)}
    has_too_many = parameter.name == "entries" and any(len(words) > 1 for words in typed.values())
    if before.strip() or has_too_many or not all(map(_WORDS.fullmatch, pieces[1::2])):
        example = _EXAMPLES[str(parameter.name)]
        raise click.BadParameter(f"{text!r} is not a list of {parameter.name}; write it like {example}.")
    return typed


def entries(typed: TypedMarks, grid: Grid) -> dict[str, int]:
    return {cell: _digit(cell, symbol, grid) for cell, (symbol,) in typed.items()}


def candidates(typed: TypedMarks, grid: Grid) -> dict[str, list[int]]:
    """They may run together, unless the grid has numbers past 9."""
    run_together = len(grid.symbol(grid.size)) == 1
    return {
        cell: [_digit(cell, symbol, grid) for symbol in ("".join(words) if run_together else words)]
        for cell, words in typed.items()
    }


def _digit(cell: str, symbol: str, grid: Grid) -> int:
    if digit := grid.digit(symbol):
        return digit
    symbols = grid.symbols or f"1 to {grid.size}"
    raise UsageError(f"{cell}={symbol} does not fit a {grid.size}×{grid.size} grid, which holds {symbols}.")
