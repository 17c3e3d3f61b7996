"""`puzzlelens verify`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

from puzzlelens.api import chosen_sheets, unless_all_failed
from puzzlelens.cli import options, report
from puzzlelens.cli.console import Exit, complain, plain, print_json, say
from puzzlelens.cli.overlay_files import OverlayFiles
from puzzlelens.cli.progress import tracked
from puzzlelens.cli.reading import Run
from puzzlelens.inputs import PageRanges, Sheet, label_of, source_of
from puzzlelens.options import Options
from puzzlelens.pages import solve_sheet
from puzzlelens.results import Page
from puzzlelens.verification import require_picture
from puzzlelens.verification.books import compare_pages
from puzzlelens.verification.comparison import Comparison
from puzzlelens.verification.differences import Difference
from puzzlelens.verification.order import is_numbered

_TRANSCRIPTION_FAULTS = {
    "no-solution": "The transcription has no solution.",
    "many-solutions": "The transcription has several solutions.",
    "unsupported": "The transcription has rules that puzzlelens does not know.",
    "timeout": "The time limit ran out before the transcription was solved.",
}


@click.command()
@click.argument("picture")
@click.argument("transcription")
@options.as_json
@options.overlay("Draw the differences on the photo.")
@options.force
@click.option("--ordered", is_flag=True, help="Count it as a difference if the order or numbering is not the book's.")
@options.reading
def command(
    picture: str,
    transcription: str,
    as_json: bool,
    overlay: str | None,
    force: bool,
    ordered: bool,
    pages: PageRanges | None,
    **reading: Any,
) -> Exit:
    """List every difference between print and a transcription.

    PICTURE is a picture or a PDF. TRANSCRIPTION holds one puzzle or many, in any format and any order. A printed answer
    key is checked against the solution of its transcribed puzzle.
    """
    settings, run = Options(**reading), Run([picture], pages)
    run.inputs.add(transcription)
    overlays = OverlayFiles(overlay, run, "differences", force) if overlay else None
    typed_sheets = chosen_sheets(source_of(transcription), name=transcription)
    require_picture(run.sheets)
    typed = _solved(typed_sheets, Options(timeout=settings.timeout))
    settings = replace(settings, captions=is_numbered(typed))
    read = [(sheet, page) for sheet, page, _ in run.pages(settings)]
    if all(page.error for _, page in read):
        return run.code
    comparisons = compare_pages([page for _, page in read], typed, ordered=ordered)
    places = {page.page: partial(report.place_of, sheet, count=len(page.puzzles)) for sheet, page in read}
    for comparison in comparisons:
        if comparison.verdict != "match":
            run.note(Exit.LOOK)
        if as_json:
            print_json(comparison.to_json())
        elif comparison.page and comparison.position:
            report.show(_described(places[comparison.page](comparison.position), comparison))
        elif comparison.number:
            report.show(_described(f"{label_of(transcription)}, puzzle {comparison.number}", comparison))
        else:  # A page that could not be read. Those of the picture have been reported.
            for doubt in comparison.doubts:
                if any(page.error == doubt.message for page in typed):
                    complain(doubt.message)
    for sheet, page in read:
        _finish_page(sheet, page, [c for c in comparisons if c.page == page.page], overlays)
    if len(comparisons) > 1 and not as_json:
        counts = Counter(comparison.verdict for comparison in comparisons)
        say(f"{counts['match']} match, {counts['differs']} differ, {counts['unsure']} unsure.")
    return run.code


def _solved(sheets: Sequence[Sheet], settings: Options) -> list[Page]:
    pages = tracked((solve_sheet(sheet, settings) for sheet in sheets), len(sheets), "transcribed puzzles")
    return unless_all_failed(list(pages))


def _finish_page(sheet: Sheet, page: Page, comparisons: Sequence[Comparison], overlays: OverlayFiles | None) -> None:
    for position, result in enumerate(page.puzzles, 1):
        if all(comparison.position != position for comparison in comparisons):
            place = report.place_of(sheet, position, len(page.puzzles))
            why = f" {result.doubts[0].message}" if result.status == "unsupported" and result.doubts else ""
            complain(f"{place}: {result.title}, {report.STATUS_WORDS[result.status]}; it has no partner.{why}")
    if overlays and comparisons:
        from puzzlelens.overlays import draw_comparisons

        # Decoded again, since no page can be judged until all are read, and a book does not fit in memory.
        overlays.write(sheet, sheet.load(), partial(draw_comparisons, comparisons=comparisons))


def _described(place: str, comparison: Comparison) -> Iterator[str]:
    printed, transcribed = comparison.printed, comparison.transcribed
    yield report.heading(place, printed or transcribed, comparison.verdict, comparison.verdict == "match")
    caption = plain(f' "{transcribed.caption}"') if transcribed and transcribed.caption else ""
    partner = f"transcribed puzzle {comparison.number}{caption}"
    if comparison.number and not transcribed:
        yield from report.doubts(comparison.doubts, f"Transcribed puzzle {comparison.number} is malformed:")
        return
    if not (printed and transcribed):
        yield f"It has no partner in the {'transcription' if printed else 'picture'}."
    elif comparison.differences:
        yield from report.section(f"Differences from {partner}:", map(_difference_text, comparison.differences))
    else:
        yield f"Its partner is {partner}."
    yield from (report.wrapped(plain(note)) for note in comparison.notes)
    own = transcribed.doubts if transcribed and transcribed.status == "unsupported" else ()
    yield from report.doubts([doubt for doubt in comparison.doubts if doubt not in own], "The picture leaves doubt:")
    if transcribed and transcribed.status in _TRANSCRIPTION_FAULTS:
        blame = " The print has the same fault." if comparison.verdict == "match" and transcribed.doubts else ""
        yield _TRANSCRIPTION_FAULTS[transcribed.status] + blame
        yield from (report.wrapped(report.doubt_text(doubt), "  ", "    ") for doubt in transcribed.doubts)


def _difference_text(difference: Difference) -> str:
    text = difference.text
    if difference.what == "constraint" and not difference.cells and not difference.settled:
        return f"{text} (if the book states this rule elsewhere, give it with --rules)"
    return text if difference.settled else f"{text} (the picture cannot settle this)"
