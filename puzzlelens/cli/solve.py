"""`puzzlelens solve`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import click

from puzzlelens.cli import options, report
from puzzlelens.cli.console import Exit, print_json
from puzzlelens.cli.overlay_files import OverlayFiles
from puzzlelens.cli.reading import Run
from puzzlelens.inputs import PageRanges, Sheet
from puzzlelens.options import Options
from puzzlelens.results import Page


@click.command()
@options.optional_inputs
@options.clipboard
@options.as_json
@options.overlay("Draw the answer on the photo.")
@options.force
@options.arrow_colour
@click.option("--explain", is_flag=True, help="Show the steps as a person would take them, and the grade.")
@click.option("--captions", is_flag=True, help="Read the caption beside each grid; in a photo, this needs Tesseract.")
@options.strict
@options.rotate
@options.reading
@click.option(
    "--debug", metavar="DIR", type=click.Path(file_okay=False, path_type=Path), help="Write a picture of each stage."
)
def command(
    inputs: tuple[str, ...],
    clipboard: bool,
    as_json: bool,
    overlay: str | None,
    force: bool,
    arrow_colour: str | None,
    pages: PageRanges | None,
    debug: Path | None,
    **reading: Any,
) -> Exit:
    """Read and solve every puzzle.

    An INPUT is a picture, a PDF, a puzzle file, a Keen ID, a puzzle link, or - for standard input.
    """
    run = Run(inputs, pages, clipboard)
    overlays = OverlayFiles(overlay, run, "answer", force) if overlay else None
    for sheet, page, picture in run.pages(Options(**reading), debug):
        if any(result.needs_a_look for result in page.puzzles):
            run.note(Exit.LOOK)
        if as_json:
            print_json(page.to_json())
        else:
            _show(sheet, page)
        if overlays and page.puzzles:
            from puzzlelens.overlays import draw_answers

            overlays.write(sheet, picture, partial(draw_answers, results=page.puzzles, arrow_colour=arrow_colour))
    return run.code


def _show(sheet: Sheet, page: Page) -> None:
    for position, result in enumerate(page.puzzles, 1):
        report.show(report.solved(report.place_of(sheet, position, len(page.puzzles)), result))
        if result.steps:
            from puzzlelens.cli.walkthrough import walkthrough

            report.show(walkthrough(result))
