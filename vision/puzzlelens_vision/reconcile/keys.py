"""Printed answers: grids with a digit in every cell."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from puzzlelens_solver.model import Puzzle
from puzzlelens_solver.outcome import NOTHING, Doubt
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.recognition.channels import EMPTY, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.glare import is_screenshot
from puzzlelens_vision.reconcile.characters import Characters
from puzzlelens_vision.reconcile.clues.arrows import arrow_questions
from puzzlelens_vision.reconcile.clues.cages import cage_questions
from puzzlelens_vision.reconcile.clues.futoshiki import inequality_questions
from puzzlelens_vision.reconcile.digits import given_question, print_odds
from puzzlelens_vision.reconcile.kinds import Regions, bare_grid
from puzzlelens_vision.reconcile.lines import sort_lines
from puzzlelens_vision.reconcile.questions import Hypothesis, Interpretation, top_clues, with_clues
from puzzlelens_vision.reconcile.search import Budget
from puzzlelens_vision.reconcile.splits import splits
from puzzlelens_vision.reconcile.weighing import decide, diagnosed

PRINTED_SHARE = 0.75  # of the cells; a puzzle that a player has finished has far fewer
BLANK_SHARE = 0.03
SCREEN_SHARE = 0.45  # of a picture's shorter side
STRONG_COLOUR = 70  # levels between two primaries
THIN_COLOUR = 20  # levels of chroma in each digit, whose thin strokes lose much of it
INKED_SHARE = 0.03  # of a grid's pixels; its digits cover more
PLAINLY = 0.98  # a probability
APART = 2.0  # the cost within which a split into givens and entries shows a game
REPEATS_IN_A_KEY = 0.2  # the share of cells; a table of other numbers has about 0.35 of them repeat in their row


def is_answer_key(evidence: Evidence, regions: Regions) -> bool:
    """A key is often tiny, so some digits are unclear or pass for handwriting. But no cell is plainly blank."""
    fills = np.exp([evidence.fills[cell.row, cell.column] for cell in bare_grid(evidence, regions).cells])
    printed, blank = fills[:, PRINTED], fills[:, EMPTY]
    is_full = np.mean(printed > 0.5) >= PRINTED_SHARE and np.mean(blank > PLAINLY) <= BLANK_SHARE
    return bool(is_full and not _is_finished_game(evidence, regions))


def _is_finished_game(evidence: Evidence, regions: Regions) -> bool:
    """A key may set its givens apart too, but it is a small part of a page, and an app's board fills the screen."""
    size = evidence.size
    if size * evidence.mesh.cell_pixels < SCREEN_SHARE * min(evidence.picture.shape[:2]):
        return False
    if evidence.is_outlined and is_screenshot(evidence):
        return True  # a Killer, whose player fills every cell
    if regions.are_cages and (evidence.is_dark or (evidence.mesh.is_level and _is_colourful(evidence))):
        return True  # a Calcudoku has no givens to set apart
    likely = [split for split in splits(evidence, crowding=0) if split.cost < APART]
    counts = [sum(odds >= 0 for odds in split.odds.values()) for split in likely]
    return any(0 < count < PRINTED_SHARE * size**2 for count in counts)


def _is_colourful(evidence: Evidence) -> bool:
    """Whether its digits or its cells are in colour."""
    is_strong = np.mean(np.ptp(evidence.reduced(16), axis=2) > STRONG_COLOUR) > INKED_SHARE
    return bool(is_strong or evidence.styles.chromas.min() > THIN_COLOUR)


def answer_key(evidence: Evidence, characters: Characters, regions: Regions, budget: Budget) -> Draft | None:
    """The digits as they are printed, and the cages or arrows if the key repeats them. None for a mere table."""
    blank, odds = Puzzle(bare_grid(evidence, regions)), print_odds(evidence)
    size = blank.size
    questions = (
        characters.given_question(evidence, cell, blank.grid)
        if cell in characters.large
        else given_question(evidence, cell, odds[cell], size)
        for cell in blank.cells
    )
    interpretation = Interpretation(blank, Hypothesis(questions=tuple(filter(None, questions))))
    digits = evidence.by_cell(evidence.digits[..., :size].argmax(axis=-1) + 1) | dict(interpretation.as_seen.givens)
    seen = blank.grid.filled(int(digits[cell]) for cell in blank.cells)
    lines = (*blank.grid.rows, *blank.grid.columns)
    if sum(size - len({digits[cell] for cell in line}) for line in lines) > REPEATS_IN_A_KEY * size * len(lines):
        return None
    draft = diagnosed(decide([interpretation], budget), budget.deadline)
    findings = [finding for finding in draft.findings if finding.doubt.readings[-1:] != (NOTHING,)]
    if draft.puzzle and draft.solutions and (missing := sorted({*blank.cells} - {*draft.puzzle.givens})):
        findings.append(Finding(Doubt(tuple(missing), "No printed digit could be read here.", "illegible-clue")))

    if regions.are_cages:
        clues = top_clues(cage_questions(evidence, regions.borders))
    elif regions.are_unequal:
        clues = top_clues(inequality_questions(regions.gaps))
    else:
        has_arrows = regions.box and min(evidence.inside("circle").max(), evidence.inside("head").max()) > 0
        clues = top_clues(arrow_questions(evidence, sort_lines(evidence).shafts)) if has_arrows else []
    puzzle = with_clues(blank, clues) if clues or blank.symbols or regions.grids else None
    solution = draft.solutions[0] if draft.solutions else seen
    return replace(draft, puzzle=puzzle, solutions=(solution,), findings=tuple(findings), open=(), is_key=True)
