"""Results as a notebook shows them."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from puzzlelens.inputs import label_of
from puzzlelens.results import Page, Result
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.model import Grid, Puzzle
from puzzlelens_solver.wording import count

MAX_PAGES = 20  # A whole book would make the notebook too large to open.


def picture_of(result: Result) -> str | None:
    """The grid as SVG: its answer, or else the player's entries. Doubted cells are highlighted."""
    puzzle = result.puzzle or result.partial or (result.solution and Puzzle(Grid(len(result.solution))))
    if not puzzle:
        return None
    return svg.draw(puzzle, result.solution, result.entries, [cell for doubt in result.doubts for cell in doubt.cells])


def result_html(result: Result) -> str:
    caption = f" “{result.caption}”" if result.caption else ""
    sentences = [*result.notes, *(doubt.message for doubt in result.doubts)]
    return (
        '<figure style="display: inline-block; vertical-align: top; max-width: 36em; margin: 0 1em 1em 0">'
        f"{picture_of(result) or ''}<figcaption><b>{escape(result.title + caption)}: {result.status}</b>"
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
