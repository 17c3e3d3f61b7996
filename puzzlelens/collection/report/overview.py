"""The head of the report's first part: the counts, a line for each book, and the pages that gave no puzzle."""

from __future__ import annotations

from urllib.parse import urlencode

from puzzlelens.collection.report.markup import items, text
from puzzlelens.collection.store.books import COLUMNS, Books
from puzzlelens.collection.summary import Summary
from puzzlelens_solver.wording import count


def overview(summary: Summary, books: Books) -> str:
    tables = "".join(
        f"<table><caption>{heading}</caption>"
        + "".join(f"<tr><th>{name}</th><td>{number:,}</td></tr>" for name, number in counts.items())
        + "</table>"
        for heading, counts in summary.counts.items()
        if counts
    )
    parts = [f'<section class="counts">{tables}</section>', _books(books)]
    if summary.failures:
        heading = f"{count(len(summary.failures), 'page')} could not be read"
        parts.append(f'<details class="failures" open><summary>{heading}</summary>')
        parts.append(f"{items(map(text, summary.failures))}</details>")
    if summary.without_grid:
        parts.append(f"<details><summary>{count(len(summary.without_grid), 'page')} with no grid</summary>")
        parts.append(f"{items(text(f'{place}: {advice}') for place, advice in summary.without_grid)}</details>")
    return "\n".join(parts)


def _books(books: Books) -> str:
    lines = [f"<tr><th>Book</th>{''.join(f'<th>{column}</th>' for column in COLUMNS)}</tr>"]
    for book, counts in books.counts.items():
        has_cards = counts["Puzzles"] or counts["Answer keys"]
        name = f'<a href="#{urlencode({"source": book})}">{text(book)}</a>' if has_cards else text(book)
        numbers = "".join(f"<td>{counts[column]:,}</td>" if counts[column] else "<td></td>" for column in COLUMNS)
        lines.append(f"<tr><th>{name}</th>{numbers}</tr>")
    return f'<section class="books"><table>{"".join(lines)}</table></section>' if books.counts else ""
