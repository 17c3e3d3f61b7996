"""`puzzlelens hint`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from puzzlelens.cli import grids, options, report
from puzzlelens.cli.console import Exit, complain, print_json
from puzzlelens.cli.overlay_files import OverlayFiles
from puzzlelens.cli.reading import Run
from puzzlelens.cli.walkthrough import effects, numbered
from puzzlelens.hinting import Hint, hint_for
from puzzlelens.inputs import PageRanges
from puzzlelens.pages import Options

_ENTRY = re.compile(r"(r[1-9]c[1-9])\s*[=:]\s*([1-9])[\s,;]*", re.IGNORECASE)


def _entries(context: click.Context, parameter: click.Parameter, text: str) -> dict[str, int]:
    if _ENTRY.sub("", text).strip():
        raise click.BadParameter(f"{text!r} is not a list of entries; write it like r1c1=4,r2c3=6.")
    return {cell: int(digit) for cell, digit in _ENTRY.findall(text)}


@click.command()
@click.argument("source", metavar="INPUT")
@options.as_json
@options.overlay("Draw the candidates and the hint on the photo.")
@options.arrow_colour
@click.option("--most-effective", is_flag=True, help="The step that removes most, instead of the simplest.")
@click.option("--next-digit", is_flag=True, help="Go on from the step until a digit is placed.")
@click.option("--check", is_flag=True, help="Say only which entries are wrong.")
@click.option("--entries", default="", metavar="LIST", callback=_entries, help="More entries, such as r1c1=4,r2c3=6.")
@options.reading
def command(
    source: str,
    as_json: bool,
    overlay: str | None,
    arrow_colour: str | None,
    most_effective: bool,
    next_digit: bool,
    check: bool,
    entries: dict[str, int],
    pages: PageRanges | None,
    **reading: Any,
) -> Exit:
    """Give the next step from where the player stands, and say whether their entries are right.

    Entries are read from the handwriting on a photo, or from a puzzle file. Each puzzle of the INPUT gets its own hint.
    """
    run, settings = Run([source], pages), Options(**reading)
    overlays = OverlayFiles(overlay, run, "hint") if overlay else None
    for sheet, page, picture in run.pages(settings):
        hints = []
        for position, result in enumerate(page.puzzles, 1):
            place = report.place_of(sheet, position, len(page.puzzles))
            if result.status == "answer-key":
                complain(f"{place}: an answer key, which needs no hint.")
                continue
            hint = hint_for(result, entries, most_effective=most_effective, check=check, timeout=settings.timeout)
            hints.append(hint)
            if hint.result.needs_a_look:
                run.note(Exit.LOOK, report.warning(place, hint.result))
            if hint.mistakes:
                run.note(Exit.LOOK)
            if as_json:
                print_json(hint.to_json(with_then=next_digit))
            else:
                report.show(_described(place, hint, check, next_digit))
        if overlays and hints:
            from puzzlelens.overlays import draw_hints

            overlays.write(sheet, picture, partial(draw_hints, hints=hints, arrow_colour=arrow_colour))
    return run.code


def _described(place: str, hint: Hint, check: bool, next_digit: bool) -> Iterator[str]:
    result = hint.result
    yield report.heading(place, result, "check" if check else "hint", not hint.mistakes)
    if result.puzzle and not check:
        yield from grids.draw(result.puzzle, result.entries, hint.mistakes)
    if hint.mistakes:
        yield f"Wrong {'entry' if len(hint.mistakes) == 1 else 'entries'}: {', '.join(hint.mistakes)}."
    elif not hint.note:
        yield "Every entry is right." if result.entries else "There are no entries yet."
    if hint.note:
        yield hint.note
    if hint.step and next_digit:
        yield from numbered([hint.step, *hint.then])
        yield from effects((hint.step, *hint.then)[-1])
    elif hint.step:
        yield report.wrapped(f"Hint: {hint.step.text} [{hint.step.technique}]", indent="  ")
        yield from effects(hint.step)
    if way_on := hint.way_on(with_then=next_digit):
        yield report.wrapped(way_on)
