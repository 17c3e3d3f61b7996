"""Results as a notebook shows them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

from puzzlelens.inputs import label_of
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.wording import count, series

if TYPE_CHECKING:
    from puzzlelens.hinting import Hint
    from puzzlelens.results import Page, Result

MAX_PAGES = 20  # A whole book would make the notebook too large to open.


def picture_of(result: Result) -> str | None:
    """The grid as SVG: its answer, or else the player's entries. Doubted cells are highlighted."""
    if not result.drawn:
        return None
    doubted = [*result.open, *(cell for doubt in result.doubts for cell in doubt.cells)]
    if result.open or not result.answer:
        return svg.draw(result.drawn, None, {**result.answer, **result.entries}, doubted)
    return svg.draw(result.drawn, result.solution, result.entries, doubted)


def hint_html(hint: Hint) -> str:
    """The game with the step's cells highlighted, or else the mistakes, and the sentences under it."""
    result, step = hint.result, hint.step
    wrong = (*hint.mistakes, *hint.wrong_candidates)
    noted = {cell: set(digits) for cell, digits in result.candidates.items()}
    for each in (*step.because, *step.remove) if step else ():
        noted.setdefault(each.cell, set()).add(each.digit)
    marked = wrong or (step.about if step else ())
    picture = svg.draw(result.puzzle, None, result.entries, marked, noted) if result.puzzle else None
    sentences = [f"Wrong: {series(wrong)}." if wrong else "", step.text if step else "", hint.note]
    return _figure(picture, f"{result.title}: {step.title if step else 'hint'}", filter(None, sentences))


def result_html(result: Result) -> str:
    caption = f" “{result.caption}”" if result.caption else ""
    sentences = [*result.notes, *(doubt.message for doubt in result.doubts)]
    return _figure(picture_of(result), f"{result.title}{caption}: {result.status}", sentences)


def _figure(picture: str | None, heading: str, sentences: Iterable[str]) -> str:
    return (
        '<figure style="display: inline-block; vertical-align: top; max-width: 36em; margin: 0 1em 1em 0">'
        f"{picture or ''}<figcaption><b>{escape(heading)}</b>"
        f"{''.join(f'<br>{escape(sentence)}' for sentence in sentences)}</figcaption></figure>"
    )


def pages_html(pages: Sequence[Page]) -> str:
    shown = [_page_html(page) for page in pages[:MAX_PAGES]]
    if len(pages) > MAX_PAGES:
        shown.append(f"<p>And {count(len(pages) - MAX_PAGES, 'more page')}.</p>")
    return "".join(shown)


def _page_html(page: Page) -> str:
    heading = " ".join(filter(None, [f"{label_of(page.source)}, page {page.page}:", page.error, page.advice]))
    return f"<div><p>{escape(heading)}</p>{''.join(map(result_html, page.puzzles))}</div>"
