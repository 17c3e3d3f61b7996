"""Which large digits are givens, judged over the whole grid. They look alike, and have one solution by themselves."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Cell, Digits, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.typeface import has_the_lines_ink
from puzzlelens_vision.reconcile.digits import cells_with, given_questions
from puzzlelens_vision.reconcile.judgement import Judgement, decide
from puzzlelens_vision.reconcile.looks import Cells, Looks, Split
from puzzlelens_vision.reconcile.questions import RIVAL, Question
from puzzlelens_vision.reconcile.symmetry import is_symmetric, missing_partners, opposite, symmetric_fills
from puzzlelens_vision.reconcile.trials import SEVERAL, Trials

DESIGNED = 0.4  # of the cells; so few digits seldom have one solution by chance
USUAL_GIVENS = 0.5  # of the cells, at most
NEAT = 0.25  # the share of a copied puzzle's digits that may pass for print
MAY_BE_TRACED = -8.0  # the log probability of print, for a digit that looks handwritten
MOST_WORN = 2  # givens
MOST_IN_OTHER_LIGHT = 3  # givens of a photo that a shadow may give another colour
MOST_TRACED = 3  # givens that are looked for under handwriting


def decide_givens(evidence: Evidence, blank: Puzzle, clues: Sequence[Question], deadline: Deadline) -> Judgement:
    """For a grid of any kind. `clues` are the questions about all but its large digits, and may be none."""
    return (_sudoku if blank.is_sudoku else _calcudoku)(evidence, blank, clues, deadline)


def likeliest_givens(evidence: Evidence) -> Digits:
    """The givens by their looks alone, for a puzzle whose rules are not known."""
    printed = cells_with(evidence, PRINTED)
    splits = Looks(evidence).by_ink(printed)
    digits = evidence.by_cell(evidence.digits[..., : evidence.size].argmax(axis=-1) + 1)
    return Digits({cell: int(digits[cell]) for cell in (splits[0].widest if splits else printed)})


def _calcudoku(evidence: Evidence, blank: Puzzle, cages: Sequence[Question], deadline: Deadline) -> Judgement:
    """Large digits in a cage are a player's, unless the puzzle needs them."""
    judgement, printed = decide(blank, cages, deadline), cells_with(evidence, PRINTED)
    in_cages = [
        cell for cage in judgement.puzzle.cages if len(cage.cells) > 1 for cell in cage.cells if cell in printed
    ]
    if judgement.status == "many-solutions" and in_cages:
        helped = decide(blank, [*cages, *given_questions(evidence, in_cages)], deadline)
        if helped.status == "solved":
            return helped.doubting(_maybe_entries(in_cages))
    return judgement


def _sudoku(evidence: Evidence, blank: Puzzle, clues: Sequence[Question], deadline: Deadline) -> Judgement:
    printed, written, looks = cells_with(evidence, PRINTED), cells_with(evidence, HANDWRITTEN), Looks(evidence)
    digits = sorted([*printed, *written])
    trials = Trials(evidence, blank, clues, deadline, printed, symmetric_fills(evidence))
    # Cages or arrows may need no givens at all, and then coloured digits may be a player's.
    if digits and (clues or blank.clues) and not any(map(looks.is_plain, printed or written)):
        bare = trials.with_fills(digits, trials.fills).judgement(())
        if bare.count == 1:
            return _with_coloured(trials, looks, bare) if printed else bare
    judgement = _by_looks(trials, looks)
    if not written or judgement.count < SEVERAL:
        unpaired = missing_partners(judgement.puzzle.givens, evidence.size)
        lone = [cell for cell in written if len(written) == 1 and _fits_as_print(evidence, cell, judgement)]
        return judgement.doubting(_maybe_given(cell) for cell in (*unpaired, *lone) if cell in digits)
    if len(printed) <= NEAT * len(digits) and not judgement.puzzle.clues:  # a puzzle that was copied by hand
        return _by_looks(trials.with_fills(digits, _as_print(evidence.fills, evidence.cells)), looks)
    return _with_traced(trials, written) or judgement


def _with_coloured(trials: Trials, looks: Looks, bare: Judgement) -> Judgement:
    """Typeset digits in colour, which the puzzle does not need: on a screen they were typed, and on paper printed."""
    printed = trials.digits
    if has_the_lines_ink(trials.evidence.tile, [(cell.row, cell.column) for cell in printed]):
        # A page may be printed all in one colour. But an app may give its lines and its entries the same.
        return _by_looks(trials, looks).doubting(_maybe_entries(printed if looks.is_on_screen else ()))
    if looks.is_on_screen:
        return bare
    return _if_unplayed(trials, bare, printed) or bare.doubting(map(_maybe_given, printed))


def _if_unplayed(trials: Trials, without: Judgement, suspects: Collection[Cell]) -> Judgement | None:
    """In a photo with no sign of a player, typeset digits that are all right are more likely givens than entries."""
    if trials.evidence.is_played or (whole := trials.judgement(trials.digits)).solution != without.solution:
        return None
    return whole.doubting(_maybe_entries(suspects))


def _fits_as_print(evidence: Evidence, cell: Cell, judgement: Judgement) -> bool:
    """Whether a digit that looks handwritten is right, and might be print under a stain."""
    place = cell.row, cell.column
    is_right = judgement.solution and judgement.solution[cell.row][cell.column] == evidence.digits[place].argmax() + 1
    return bool(is_right and cell not in judgement.puzzle.givens and evidence.large("fill")[place][PRINTED] > -RIVAL)


def _by_looks(trials: Trials, looks: Looks) -> Judgement:
    """Each cue in turn may take some of the digits for entries, so long as those that are left make a puzzle."""
    givens, unsure = trials.digits, list[Cell]()
    may_need_none = bool(givens and (trials.clues or trials.blank.clues))
    for cue in looks.cues:
        splits = cue(givens)
        if splits and (chosen := _likeliest(splits, trials)):
            givens, unsure = chosen[0], [*unsure, *chosen[1]]
        elif len(splits) == 2 and cue == looks.by_ink and trials.judgement(givens).count < SEVERAL:
            # The second ink is decoration, or the player's digits stand in for a rule that is not in the picture.
            unsure += splits[1].givens
    judgement = trials.judgement(givens).doubting(_maybe_entries({*unsure} & {*givens}))
    others = [cell for cell in trials.digits if cell not in givens]
    if not looks.is_on_screen and 0 < len(others) <= MOST_IN_OTHER_LIGHT:
        judgement = _if_unplayed(trials, judgement, {*unsure, *others}) or judgement.doubting(map(_maybe_given, others))
    elif 0 < len(others) <= MOST_WORN and all(looks.is_faded(cell, givens) for cell in others):
        # A right digit or two in a paler grey may as well be worn print as a game's first moves.
        judgement = judgement.doubting(map(_maybe_given, others if trials.count(trials.digits) else ()))
    if judgement.status != "no-solution" or not looks.is_on_screen:
        return judgement
    # A wrong entry that looks like a given must not be blamed on the puzzle.
    clashing = {cell for doubt in judgement.doubts for cell in doubt.cells}.intersection(givens)
    is_game = (
        trials.evidence.is_played or trials.evidence.is_dark or looks.highlighted or len(givens) < len(trials.digits)
    )
    if is_game or (clashing and may_need_none and trials.count(()) == 1):
        return judgement.doubting(_maybe_entries(clashing))
    return judgement


def _likeliest(splits: list[Split], trials: Trials) -> tuple[Cells, Cells] | None:
    """The givens by the first split that has one solution, and those of them that may be entries after all."""
    splits = [_without_mistakes(split, trials) for split in splits]
    first, cells = splits[0], len(trials.evidence.cells)
    sound = [split for split in splits if 1 in map(trials.count, {split.givens, split.widest})]
    if first not in sound:
        count = trials.judgement(first.widest).count
        if count == 0 and not sound:  # a misprint or a misreading, which more digits would not mend
            return first.givens, ()
        sound = [first] * (count == 1) + sound
    if not sound:
        return None
    # Late in a game the entries have one solution too, and then the smaller class is the puzzle.
    smallest = min(sound, key=lambda split: len(split.givens))
    chosen = smallest if len(sound[0].givens) > USUAL_GIVENS * cells else sound[0]
    givens, unsure = _unmasked(chosen, trials)
    return givens, givens if chosen is not first and len(chosen.givens) > DESIGNED * cells else unsure


def _without_mistakes(split: Split, trials: Trials) -> Split:
    """A highlighted digit that contradicts the givens is an entry."""
    return Split(split.givens, tuple(cell for cell in split.masked if trials.count((*split.givens, cell))))


def _unmasked(split: Split, trials: Trials) -> tuple[Cells, Cells]:
    """The givens, with the highlighted digits that seem to be among them; and those that the puzzle could spare."""
    size, widest = trials.evidence.size, split.widest
    if not split.masked or trials.count(widest) == 0:
        return split.givens, ()
    if is_symmetric(split.givens, widest, size):
        paired = (*split.givens, *(cell for cell in split.masked if opposite(cell, size) in widest))
        if trials.count(paired) == 1:
            return paired, tuple(cell for cell in split.masked if opposite(cell, size) in split.masked)
    return widest, tuple(cell for cell in split.masked if trials.count({*widest} - {cell}) == 1)


def _with_traced(trials: Trials, written: Sequence[Cell]) -> Judgement | None:
    """Print that has several solutions may have lost givens under a pen. The likeliest to be print are tried."""
    evidence = trials.evidence
    as_print = evidence.by_cell(evidence.large("fill")[..., PRINTED])
    as_print |= dict.fromkeys(missing_partners(trials.digits, evidence.size), 0)
    suspects = sorted((cell for cell in written if as_print[cell] > MAY_BE_TRACED), key=lambda cell: -as_print[cell])
    del suspects[MOST_TRACED:]
    for count in range(1, len(suspects) + 1):
        helped = trials.with_fills((), _as_print(trials.fills, suspects[:count]))
        if helped.count(()) == 1:
            return helped.judgement(()).doubting(_maybe_entries(suspects[:count]))
    return None


def _as_print(fills: Floats, cells: Collection[Cell]) -> Floats:
    """The fills, with any handwriting in `cells` counted as print."""
    fills = fills.copy()
    for cell in cells:
        fill = fills[cell.row, cell.column]
        fill[PRINTED], fill[HANDWRITTEN] = np.logaddexp(fill[PRINTED], fill[HANDWRITTEN]), -np.inf
    return fills


def _maybe_entries(cells: Collection[Cell]) -> list[Doubt]:
    if len(cells) == 1:
        return [Doubt(tuple(cells), f"The digit in {min(cells)} was taken as a clue, but may be a player's.")]
    return [Doubt(tuple(sorted(cells)), "These digits were taken as clues, but may be a player's.")] if cells else []


def _maybe_given(cell: Cell) -> Doubt:
    return Doubt((cell,), f"The digit in {cell} was taken as a player's, but may be a clue.")
