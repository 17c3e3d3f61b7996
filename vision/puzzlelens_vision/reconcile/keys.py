"""Printed answers: grids with a digit in every cell."""

from __future__ import annotations

from collections import Counter

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Grid, Puzzle
from puzzlelens_solver.outcome import NOTHING, Doubt
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.channels import EMPTY, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.clues.arrows import arrow_questions
from puzzlelens_vision.reconcile.clues.cages import cage_questions
from puzzlelens_vision.reconcile.clues.lines import sort_lines
from puzzlelens_vision.reconcile.digits import cells_with, given_questions
from puzzlelens_vision.reconcile.judgement import decide
from puzzlelens_vision.reconcile.kinds import Regions
from puzzlelens_vision.reconcile.looks import Looks
from puzzlelens_vision.reconcile.questions import with_clues

PRINTED_SHARE = 0.75  # of the cells; a puzzle that a player has finished has far fewer
BLANK_SHARE = 0.03
SCREEN_SHARE = 0.45  # of a picture's shorter side
PLAINLY = 0.98  # a probability
REPEATS_IN_A_KEY = 0.2  # the share of cells; a table of other numbers has about 0.35 of them repeat in their row


def is_answer_key(evidence: Evidence, regions: Regions) -> bool:
    return _is_filled_in_print(evidence) and not _is_typed_game(evidence, regions)


def _is_typed_game(evidence: Evidence, regions: Regions) -> bool:
    """A key may set its givens apart too, but it is a small part of a page, and an app's board fills the screen."""
    if evidence.size * evidence.mesh.cell_pixels < SCREEN_SHARE * min(evidence.picture.shape[:2]):
        return False
    looks, printed = Looks(evidence), cells_with(evidence, PRINTED)
    if not any(map(looks.is_plain, printed)) or (evidence.is_dark and regions.are_cages):
        return looks.is_on_screen and (regions.are_cages or bool(looks.by_ink(printed)))
    cues = looks.cues if looks.is_on_screen else [looks.by_ink]
    return any(len(split.givens) >= evidence.size for cue in cues for split in cue(printed))


def _is_filled_in_print(evidence: Evidence) -> bool:
    """A key is often tiny, so some digits are unclear or pass for handwriting. But no cell is plainly blank."""
    printed, blank = np.exp(evidence.fills[..., PRINTED]), np.exp(evidence.fills[..., EMPTY])
    return bool(np.mean(printed > 0.5) >= PRINTED_SHARE and np.mean(blank > PLAINLY) <= BLANK_SHARE)


def answer_key(evidence: Evidence, regions: Regions, deadline: Deadline) -> Reading | None:
    """The digits as they are printed, and the cages or arrows if the key repeats them. None for a mere table."""
    size = evidence.size
    seen = (evidence.digits[..., :size].argmax(axis=-1) + 1).tolist()
    repeats = sum(count - 1 for line in (*seen, *zip(*seen, strict=True)) for count in Counter(line).values())
    if repeats / 2 > REPEATS_IN_A_KEY * size * size:
        return None
    blank = Puzzle(Grid.sudoku(size, regions.box)) if regions.box else Puzzle(Grid(size))
    judgement = decide(blank, given_questions(evidence, evidence.cells), deadline)
    solution = judgement.solution or tuple(map(tuple, seen))
    doubts = tuple(doubt for doubt in judgement.doubts if doubt.readings[-1:] != (NOTHING,))
    if len(judgement.puzzle.givens) < size * size and judgement.solution:
        missing = tuple(cell for cell in evidence.cells if cell not in judgement.puzzle.givens)
        doubts += (Doubt(missing, "No printed digit could be read here."),)

    if regions.are_cages:
        questions = cage_questions(evidence, regions.borders)
    else:
        has_arrows = regions.box and min(evidence.inside("circle").max(), evidence.inside("head").max()) > 0
        questions = arrow_questions(evidence, sort_lines(evidence).shafts) if has_arrows else []
    clues = [clue for question in questions for clue in question.answers[0].clues]
    puzzle = with_clues(blank, clues) if clues else None
    return Reading("answer-key", evidence.mesh, puzzle, solution, repairs=judgement.repairs, doubts=doubts)
