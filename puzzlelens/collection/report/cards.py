"""One puzzle in the report: its crop, our redrawing, and what is known of it."""

from __future__ import annotations

import base64
from collections.abc import Callable

from puzzlelens.collection.report.markup import items, text
from puzzlelens.collection.store.crops import Crop
from puzzlelens.collection.store.rows import PuzzleRow
from puzzlelens.collection.store.stored import Stored
from puzzlelens.results import Result
from puzzlelens_solver.drawing import svg
from puzzlelens_solver.formats.record import describe
from puzzlelens_solver.model import Grid, Puzzle
from puzzlelens_solver.outcome import Doubt, Repair

_RELATIONS = {"duplicate_of": "Duplicate of", "answer_key": "Answer key:", "answer_to": "Solves"}


def card(stored: Stored, crop: Crop | None, attributes: str, address_of: Callable[[PuzzleRow], str]) -> str:
    result, place = stored.result, text(str(stored.place))
    facts = [place if result.caption else "", describe(result.puzzle) if result.puzzle else "", result.grade]
    notes = [f"<b>{' '.join(doubt.cells)}</b> {text(doubt.message)}" for doubt in result.doubts]
    notes += [
        f"<b>{' '.join(repair.cells)}</b> looked like {text(repair.seen)}; taken as {text(repair.taken)}"
        for repair in result.repairs
    ]
    notes += map(text, result.notes)
    notes += [f"Printed rules: <q>{text(result.rule_text)}</q>"] if result.rule_text else []
    notes += [
        f'{_RELATIONS[relation]} <a href="{address_of(other)}">{text(str(other.place))}</a>'
        for relation, other in stored.relations.items()
    ]
    return f"""<article {attributes} class="{"doubtful" if stored.trouble else "settled"}">
<h3><span class="status">{stored.trouble or result.status}</span> {text(result.caption) or place}</h3>
<p>{" · ".join(filter(None, [*facts, stored.review]))}</p>
<div class="pair">{_picture(crop)}{_redrawing(result)}</div>
{items(notes)}</article>
"""


def _picture(crop: Crop | None) -> str:
    if crop is None:
        return '<div class="blank">Typed, so there is no picture</div>'
    return f'<img alt="The grid as printed" src="data:image/jpeg;base64,{base64.b64encode(crop.jpeg).decode()}">'


def _redrawing(result: Result) -> str:
    notes: list[Doubt | Repair] = [*result.doubts, *result.repairs]
    marked = [cell for note in notes for cell in note.cells]
    key = result.solution if result.status == "answer-key" else None
    puzzle = result.puzzle or result.partial or (Puzzle(Grid(len(key))) if key else None)  # Or a bare grid.
    return svg.draw(puzzle, key, result.entries, marked) if puzzle else '<div class="blank">Not redrawn</div>'
