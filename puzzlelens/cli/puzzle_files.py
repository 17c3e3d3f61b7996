"""`--to` and `-o`: puzzles on their way out in another format."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from puzzlelens.cli.console import Exit, complain
from puzzlelens.cli.options import Decorator
from puzzlelens.cli.outputs import write_output
from puzzlelens_solver import formats

_BY_SUFFIX = {".txt": "text", ".jsonl": "json"} | {f".{name}": name for name in formats.FORMAT_NAMES}


def to_option(default: str) -> Decorator:
    choice = click.Choice(formats.FORMAT_NAMES, case_sensitive=False)
    return click.option("--to", type=choice, help=f"The format.  [default: by the name given to -o, or {default}]")


def format_for(to: str | None, default: str, output: Path | None) -> str:
    return to or _BY_SUFFIX.get(output.suffix.lower() if output else "", default)


def write_puzzles(records: Sequence[formats.Record], to: str, output: Path | None) -> Exit:
    written = formats.write(records, to)
    for refusal in written.refused:
        complain(refusal)
    if written.data:  # Where all were refused, a file that is already there stays as it is.
        write_output(written.data, output)
    return Exit.LOOK if written.refused else Exit.OK
