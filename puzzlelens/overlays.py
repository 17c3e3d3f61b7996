"""Results drawn on their page. A typed puzzle, which has no photo, is drawn on white paper."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

import cv2
from PIL import Image, ImageColor

from puzzlelens.api import chosen_sheets
from puzzlelens.inputs import Sheet, Source
from puzzlelens.pictures import mesh_in
from puzzlelens.results import Page, Result
from puzzlelens.verification.differences import text_of
from puzzlelens_solver.errors import InputError, UsageError
from puzzlelens_solver.model import PRINTED_SIGNS
from puzzlelens_solver.wording import count
from puzzlelens_vision.arrays import Colour, Picture
from puzzlelens_vision.loading import Loaded
from puzzlelens_vision.loading.limits import MAX_PIXELS
from puzzlelens_vision.overlay import answers, clues
from puzzlelens_vision.overlay.canvas import Canvas, centre_of

if TYPE_CHECKING:
    from puzzlelens.hinting import Hint
    from puzzlelens.verification.comparison import Comparison

Drawable: TypeAlias = "Page | Result | Hint | Comparison"

_QUALITY = 92  # For JPEG and WebP: high enough that thin coloured strokes keep their edges.


def overlay(
    source: Source, page: Drawable | Sequence[Drawable], *, arrow_colour: str | None = None, number: int | None = None
) -> Image.Image:
    """What `solve`, `hint` or `verify` gave for one page of `source`, drawn on that page at full size.

    `number` chooses the page, where the results are of several or do not say. With `arrow_colour`, such as "crimson"
    or "#0a8", every clue that was read is traced over the print.
    """
    from puzzlelens.hinting import Hint
    from puzzlelens.verification.comparison import Comparison

    given = list(page) if isinstance(page, Sequence) else [page]
    if not given or not any(all(isinstance(item, kind) for item in given) for kind in (Page, Result, Hint, Comparison)):
        raise UsageError("An overlay takes pages, results, hints or comparisons, as solve, hint and verify give them.")
    numbers = {item.page for item in given if isinstance(item, Page | Comparison) and item.page}
    sheets = chosen_sheets(source, pages=[number] if number else numbers or None)
    if len(sheets) > 1 or (numbers and sheets[0].number not in numbers):
        raise UsageError("An overlay is of one page; choose one that the results are of, such as with number=1.")
    (sheet,) = sheets
    if sheet.error:
        raise InputError(sheet.error)
    picture = None if sheet.picture is None else at_full_size(sheet, sheet.load())
    if hints := [item for item in given if isinstance(item, Hint)]:
        return Image.fromarray(draw_hints(picture, hints, arrow_colour))
    if comparisons := [item for item in given if isinstance(item, Comparison) and item.page in (None, sheet.number)]:
        return Image.fromarray(draw_comparisons(picture, comparisons, arrow_colour))
    results = [item for item in given if isinstance(item, Result)]
    results += [each for item in given if isinstance(item, Page) and item.page == sheet.number for each in item.puzzles]
    return Image.fromarray(draw_answers(picture, results, arrow_colour))


def at_full_size(sheet: Sheet, picture: Loaded) -> Loaded:
    """The sheet's picture as large as a viewer shows it; or as it was read, where memory is too short for that."""
    try:
        return picture if picture.reduction == 1 else sheet.load(MAX_PIXELS)
    except InputError:
        return picture


def draw_answers(picture: Loaded | None, results: Sequence[Result], arrow_colour: str | None = None) -> Picture:
    pixels, canvases = _canvases(picture, results, arrow_colour)
    for result, canvas in zip(results, canvases, strict=True):
        doubted = (cell for doubt in result.doubts for cell in doubt.cells)
        answers.frame_cells(canvas, (*result.open, *doubted), canvas.palette.doubt)
        answers.mark_unclear(canvas, result.unclear)
        if result.puzzle and result.status not in ("answer-key", "unsupported"):
            marked, is_certain = {*result.candidates, *result.unclear}, result.status == "solved"
            answers.draw_answer(
                canvas, result.puzzle, result.answer, result.entries, marked=marked, is_certain=is_certain
            )
        answers.draw_headline(canvas, result.status, _margins(result)[1])
    return pixels


def draw_hints(picture: Loaded | None, hints: Sequence[Hint], arrow_colour: str | None = None) -> Picture:
    from puzzlelens_vision.overlay.hints import draw_hint
    from puzzlelens_vision.overlay.sentences import Sentence, with_sentences

    pixels, canvases = _canvases(picture, [hint.result for hint in hints], arrow_colour)
    for hint, canvas in zip(hints, canvases, strict=True):
        if hint.result.status == "review":
            answers.frame_cells(canvas, (c for doubt in hint.result.doubts for c in doubt.cells), canvas.palette.doubt)
        answers.mark_unclear(canvas, hint.unclear)
        answers.frame_cells(canvas, hint.wrong_candidates, canvas.palette.wrong)
        for cell in hint.mistakes:
            answers.cross_out(canvas, cell)
        if hint.step and hint.result.puzzle:
            notes = {**dict.fromkeys(hint.unclear, ()), **hint.result.candidates}
            draw_hint(canvas, hint.result.puzzle, hint.step, notes, hint.result.entries.keys() - {*hint.mistakes})
    pairs = zip(hints, canvases, strict=True)
    return with_sentences(
        pixels, [Sentence(canvas.mesh, _hint_text(hint), _margins(hint.result)) for hint, canvas in pairs]
    )


def _hint_text(hint: Hint) -> str:
    wrong = (*hint.mistakes, *hint.wrong_candidates)
    sentences = [
        "Check the cells marked in orange." * (hint.result.status == "review"),
        f"{count(len(wrong), 'mistake')}, marked in red." * bool(wrong),
        f"{hint.step.title}: {hint.step.text}" if hint.step else hint.note,
    ]
    return " ".join(filter(None, sentences))


def draw_comparisons(
    picture: Loaded | None, comparisons: Sequence[Comparison], arrow_colour: str | None = None
) -> Picture:
    """Each difference where it is printed, tagged with what was transcribed: red if settled, amber if not."""
    printed = [(comparison, comparison.printed) for comparison in comparisons if comparison.printed]
    pixels, canvases = _canvases(picture, [result for _, result in printed], arrow_colour)
    for (comparison, result), canvas in zip(printed, canvases, strict=True):
        palette = canvas.palette
        answers.frame_cells(canvas, (cell for doubt in comparison.doubts for cell in doubt.cells), palette.doubt)
        _draw_differences(canvas, comparison)
        colour = {"match": palette.reason, "differs": palette.wrong, "unsure": palette.doubt}[comparison.verdict]
        headline = comparison.verdict.title() if comparison.transcribed else "Not transcribed"
        answers.draw_banner(canvas, headline, colour, _margins(result)[1])
    return pixels


def encode(pixels: Picture, suffix: str) -> bytes:
    """The picture as a file of pixels alone: no place, camera or time is carried over from the photo."""
    settings = {".jpg": cv2.IMWRITE_JPEG_QUALITY, ".jpeg": cv2.IMWRITE_JPEG_QUALITY, ".webp": cv2.IMWRITE_WEBP_QUALITY}
    quality = [settings[suffix.lower()], _QUALITY] if suffix.lower() in settings else []
    # OpenCV wants blue first. Swapping in place avoids a copy of a picture that may be very large.
    cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR, dst=pixels)
    try:
        done, data = cv2.imencode(suffix, pixels, quality)
    finally:
        cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, dst=pixels)
    if not done:
        raise UsageError(f"The overlay is too large for a {suffix} file; use .png.")
    return data.tobytes()


def parse_colour(name: str) -> Colour:
    try:
        red, green, blue = ImageColor.getrgb(name.strip())[:3]
    except ValueError:
        raise UsageError(f"{name!r} is not a colour; give a name such as crimson, or a code such as #0a8.") from None
    return min(red, 255), min(green, 255), min(blue, 255)


def _margins(result: Result) -> tuple[int, int, int, int]:
    puzzle = result.puzzle or result.partial
    return puzzle.margins if puzzle else (0, 0, 0, 0)


def _canvases(
    picture: Loaded | None, results: Sequence[Result], arrow_colour: str | None = None
) -> tuple[Picture, list[Canvas]]:
    """A copy of the page to draw on, and a canvas on it for each result."""
    if picture is None:
        if len(results) != 1 or not (typed := results[0].puzzle or results[0].partial):
            raise UsageError("A typed page has one puzzle; these results are not of this input.")
        canvases = [clues.printed(typed, results[0].entries, results[0].candidates)]
        pixels = canvases[0].picture
    else:
        pixels = picture.pixels.copy()
        canvases = [Canvas(pixels, mesh_in(picture, result)) for result in results]
    for result, canvas in zip(results, canvases, strict=True):
        if arrow_colour and (puzzle := result.puzzle or result.partial):
            clues.trace(canvas, chain(*puzzle.shapes()), parse_colour(arrow_colour))
    return pixels, canvases


def _draw_differences(canvas: Canvas, comparison: Comparison) -> None:
    typed = comparison.transcribed and comparison.transcribed.puzzle
    # A mark does not identify a cage, as two cages may have the same one.
    transcribed = {text_of(clue): clue for clue in typed.clues if clue not in typed.cages} if typed else {}
    marked = [(d, canvas.palette.wrong if d.settled else canvas.palette.doubt) for d in comparison.differences]
    for difference, colour in marked:
        if difference.what == "border":
            clues.draw_border(canvas, difference.cells[0], difference.cells[1], 0.15, colour)
        else:
            answers.frame_cells(canvas, difference.cells, colour)
        if typed and difference.transcribed in transcribed:
            clues.trace(canvas, transcribed[difference.transcribed].shapes(typed), colour)
    for difference, colour in marked:  # Tags come last, so that no frame runs through one.
        if len(difference.cells) == 1 and difference.what != "constraint":
            text = difference.transcribed.translate(PRINTED_SIGNS)
            offset = (0, 0.18) if difference.what == "mark" else (0.32, 0.34)  # Clear of what is printed there.
            canvas.tag(text, centre_of(difference.cells[0]) + offset, 0.24 if len(text) < 4 else 0.19, colour)
