"""One grid's draft, from its pixels and from the text beside it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from puzzlelens_solver.model import Kind
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.orientation import clearer_view
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.grid import GridReader
from puzzlelens_vision.reconcile.search import Budget
from puzzlelens_vision.text.layout import Passage
from puzzlelens_vision.text.surroundings import Surroundings
from puzzlelens_vision.verdict import SURE_OF_SOLVED, confidence_in

if TYPE_CHECKING:
    from puzzlelens_vision.text.rules import GridText

MIRRORED = "The picture is mirrored, and was read the right way round."


class Settings(NamedTuple):
    """The user's options, and the kind of page."""

    kind: Kind | None = None
    size: int | None = None
    timeout: float | None = None  # seconds a grid
    quarters: int | None = None  # the print's rotation, in quarter turns anticlockwise
    rules: frozenset[str] = frozenset()
    is_drawn: bool = False  # a PDF page that is no scan
    strict: bool = False


def draft_grid(
    reader: GridReader, budget: Budget, known: Sequence[Finding], page: Surroundings, index: int, settings: Settings
) -> tuple[Evidence, Draft | None]:
    """The view that was read, and its draft. That is None where the grid is no number puzzle.

    A PDF's own text is at hand. Text in the pixels is still being read, so the grid is first read without it.
    """
    text = _parsed(page.stored[index])
    rules = settings.rules.union(text.rules if text else ())
    known = [*known, *(text.refusals(reader.regions.are_cages) if text else ())]
    if not known and not reader.solves_as_seen(budget, rules):
        may_turn, may_mirror = settings.quarters is None, not settings.is_drawn
        view = clearer_view(reader.evidence, reader.mark_networks(rules), may_turn, may_mirror)
        reader = replace(reader, evidence=view) if view else reader
    draft = reader.read(budget, rules, known, reader.regions.are_cages or not text or text.allows_a_guess)
    if draft and draft.is_unique and not draft.is_key and confidence_in(draft) < SURE_OF_SOLVED:
        draft = _with_second_view(draft, reader, budget, rules, known)
    if draft and (text := _text_for(draft, page, index)):
        draft = _under_text(text, draft, rules, reader, budget, known, settings)
    return reader.evidence, draft and (draft.noting(MIRRORED) if reader.evidence.mesh.is_mirrored else draft)


def _with_second_view(
    draft: Draft, reader: GridReader, budget: Budget, rules: frozenset[str], known: Sequence[Finding]
) -> Draft:
    """A second view of the lines and shapes may settle a doubt. It may not change the puzzle."""
    if draft.is_refused or not draft.puzzle or draft.puzzle.grid.is_overlapping:
        return draft
    second = replace(reader, evidence=reader.evidence.seen_both_ways()).read(budget, rules, known)
    is_same = second and second.is_unique and second.puzzle == draft.puzzle
    return max(draft, second, key=confidence_in) if second and is_same else draft


def _text_for(draft: Draft, page: Surroundings, index: int) -> GridText | None:
    """A whole page takes Tesseract a second or two, so prose is read only where a written rule could matter."""
    text = _parsed(page.passage(index))
    if draft.puzzle is None or draft.puzzle.cages or draft.is_key or draft.has("unknown-rule"):
        return text
    # A solution may rest on a guessed rule, or on a repair that another rule would have spared.
    is_settled = draft.is_unique and not (
        draft.is_refused or draft.has("guessed-rule") or (draft.types and draft.repairs)
    )
    return text if is_settled and (not text or text.has_plain_title) else _parsed(page.full_passage(index))


def _under_text(
    text: GridText,
    draft: Draft,
    used: frozenset[str],
    reader: GridReader,
    budget: Budget,
    known: Sequence[Finding],
    settings: Settings,
) -> Draft:
    """The draft under the text's rules, searched for again if they are not those that were `used`."""
    if refusals := text.refusals(reader.regions.are_cages):
        # Tesseract may have garbled the rule of the very clues that solve the grid.
        is_named = draft.is_unique and not settings.is_drawn and text.names_clues_of(draft)
        return draft.adding(finding._replace(odds=0) if is_named else finding for finding in refusals)
    rules = settings.rules | text.rules
    if rules != used:
        draft = reader.read(budget, rules, known) or draft
    if text.general_rules and (draft.is_ambiguous or draft.has("guessed-rule")):
        general = reader.read(budget, rules | text.general_rules, known)
        draft = general if general and general.is_unique else draft
    return text.checked(draft, settings.rules)


def _parsed(passage: Passage) -> GridText | None:
    if passage == Passage():
        return None
    from puzzlelens_vision.text.rules import GridText  # its patterns take a while to compile

    return GridText.of(passage)
