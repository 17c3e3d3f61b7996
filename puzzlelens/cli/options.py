"""The arguments and options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from puzzlelens.inputs import PageRanges
from puzzlelens.options import DEFAULT_TIMEOUT, OCRS, ROTATIONS, RULES, parse_rules
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import KINDS, MAX_SIZE, MIN_SIZE


def _page_ranges(context: click.Context, parameter: click.Parameter, text: str | None) -> Any:
    try:
        return None if text is None else PageRanges.parse(text)
    except UsageError as error:
        raise click.BadParameter(str(error)) from error


def _rules(context: click.Context, parameter: click.Parameter, lists: tuple[str, ...]) -> frozenset[str]:
    try:
        return parse_rules(",".join(lists))
    except UsageError as error:
        raise click.BadParameter(str(error)) from error


def _colour(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        from puzzlelens.overlays import parse_colour

        parse_colour(name)
    return name


Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
KIND = click.Choice(KINDS, case_sensitive=False)
SIZE = click.IntRange(MIN_SIZE, MAX_SIZE)

inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
optional_inputs = click.argument("inputs", metavar="[INPUT]...", nargs=-1)
clipboard = click.option("--clipboard", is_flag=True, help="Read a copied picture or puzzle, in place of INPUT.")
force = click.option("--force", is_flag=True, help="Let the overlay replace a picture that puzzlelens did not write.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one value to a line.")
output = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to standard output."
)
pages = click.option("--pages", metavar="RANGES", callback=_page_ranges, help="Only these pages, such as 1-3,7,10-.")
kind = click.option("--kind", type=KIND, help="The kind of puzzle in the pictures, if it is misjudged.")
size = click.option("--size", type=SIZE, metavar="N", help="The cells along a side, if they are miscounted.")
rules = click.option(
    "--rules",
    metavar="LIST",
    multiple=True,
    callback=_rules,
    help=f"Rules that the Sudokus have and their grids do not show, with commas between them: {', '.join(RULES)}.",
)
ocr = click.option(
    "--ocr", type=click.Choice(OCRS), default="builtin", show_default=True, help="What reads the marks and digits."
)
strict = click.option("--strict", is_flag=True, help="Ask for a review of any reading that the rules had to settle.")
rotate = click.option(
    "--rotate", type=click.Choice(ROTATIONS), help="Degrees clockwise that set the picture upright, if it is misjudged."
)
arrow_colour = click.option(
    "--arrow-colour",
    "--arrow-color",
    metavar="COLOUR",
    callback=_colour,
    help="Trace the arrows and other clues on the overlay in this colour, such as crimson or #0a8.",
)


def overlay(purpose: str) -> Decorator:
    return click.option("--overlay", metavar="FILE_OR_DIR", help=purpose)


def timeout(default: float, each: str) -> Decorator:
    return click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        default=default,
        show_default=True,
        metavar="SECONDS",
        help=f"The time allowed for each {each}.",
    )


def reading(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options of every command that reads pictures."""
    return pages(kind(size(rules(ocr(timeout(DEFAULT_TIMEOUT, "puzzle")(command))))))
