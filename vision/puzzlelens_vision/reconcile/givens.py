"""Which large digits are givens, judged over the whole grid. They look alike, and have one solution by themselves."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.exact.search import solutions
from puzzlelens_solver.model import Cell, Digits, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.arrays import Floats
from puzzlelens_vision.recognition.channels import HANDWRITTEN, PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.networks import log_softmax
from puzzlelens_vision.reconcile.digits import cells_with, given_questions
from puzzlelens_vision.reconcile.looks import Looks, Split
from puzzlelens_vision.reconcile.questions import Question
from puzzlelens_vision.reconcile.verdict import Verdict, decide

DESIGNED = 0.4  # of the cells; so few digits seldom have one solution by chance
USUAL_GIVENS = 0.5  # of the cells, at most
SYMMETRIC = 0.88  # the share of the givens whose opposite cell has one too, where a setter meant it so
BY_SYMMETRY = 4.0  # log odds
MOST_OUT_OF_STEP = 2  # cells
NEAT = 0.25  # the share of a copied puzzle's digits that may pass for print
MOST_TRACED = 3  # givens that are looked for under handwriting


def decide_givens(evidence: Evidence, blank: Puzzle, clues: Sequence[Question], deadline: Deadline) -> Verdict:
    """The verdict on a grid of any kind. `clues` are the questions about all but its large digits, and may be none."""
    return (_calcudoku if blank.kind == "calcudoku" else _sudoku)(evidence, blank, clues, deadline)


def likeliest_givens(evidence: Evidence) -> Digits:
    """The givens by their looks alone, for a puzzle whose rules are not known."""
    printed = cells_with(evidence, PRINTED)
    splits = Looks(evidence).by_ink(printed)
    digits = evidence.by_cell(evidence.digits[..., : evidence.size].argmax(axis=-1) + 1)
    return Digits({cell: int(digits[cell]) for cell in ((*splits[0].givens, *splits[0].masked) if splits else printed)})


def _calcudoku(evidence: Evidence, blank: Puzzle, cages: Sequence[Question], deadline: Deadline) -> Verdict:
    """Large digits in a cage are a player's, unless the puzzle needs them."""
    verdict, printed = decide(blank, cages, deadline), cells_with(evidence, PRINTED)
    in_cages = [cell for cage in verdict.puzzle.cages if len(cage.cells) > 1 for cell in cage.cells if cell in printed]
    if verdict.status == "many-solutions" and in_cages:
        helped = decide(blank, [*cages, *given_questions(evidence, in_cages)], deadline)
        if helped.status == "solved":
            return helped.doubting([_maybe_entries(in_cages)])
    return verdict


def _sudoku(evidence: Evidence, blank: Puzzle, clues: Sequence[Question], deadline: Deadline) -> Verdict:
    printed, written = cells_with(evidence, PRINTED), cells_with(evidence, HANDWRITTEN)
    looks = Looks(evidence)
    trials = _Trials(evidence, blank, clues, deadline, _with_symmetry(evidence))
    trial = _among(printed, looks, trials)
    if trial.solutions < 2 or not written:
        return trial.verdict.doubting(_out_of_step(trial.verdict.puzzle, written, evidence.size))
    if len(printed) <= NEAT * (len(printed) + len(written)) and not trial.verdict.puzzle.clues:
        copy = _Trials(evidence, blank, clues, deadline, _as_print(evidence.fills, evidence.cells))
        return _among(sorted([*printed, *written]), looks, copy).verdict
    return _with_traced(trial, written, trials)


@dataclass(frozen=True)
class _Trial:
    verdict: Verdict
    solutions: int  # 2 stands for several

    def doubting(self, *doubts: Doubt) -> _Trial:
        return _Trial(self.verdict.doubting(doubts), self.solutions)


class _Trials:
    """Verdicts on one grid, with some of its digits left to the player."""

    def __init__(
        self, evidence: Evidence, blank: Puzzle, clues: Sequence[Question], deadline: Deadline, fills: Floats
    ) -> None:
        self.evidence, self.blank, self.clues, self.deadline, self.fills = evidence, blank, clues, deadline, fills
        self.without = cache(self._without)

    def with_fills(self, fills: Floats) -> _Trials:
        return _Trials(self.evidence, self.blank, self.clues, self.deadline, fills)

    def _without(self, entries: frozenset[Cell]) -> _Trial:
        cells = [cell for cell in self.evidence.cells if cell not in entries]
        verdict = decide(self.blank, [*given_questions(self.evidence, cells, self.fills), *self.clues], self.deadline)
        return _Trial(verdict, count_solutions(verdict, self.deadline))


def count_solutions(verdict: Verdict, deadline: Deadline) -> int:
    """0, 1 or 2 for several, which the status does not tell once there is a doubt."""
    if verdict.solution is None or verdict.status == "solved":
        return int(verdict.solution is not None)
    try:
        return 2 if verdict.status == "many-solutions" else len(solutions(verdict.puzzle, 2, deadline))
    except TimeLimitError:
        return 2


def _among(digits: Sequence[Cell], looks: Looks, trials: _Trials) -> _Trial:
    """Each cue in turn may take some of the digits for entries, so long as those that are left make a puzzle."""

    def taking(givens: Collection[Cell]) -> _Trial:
        return trials.without(frozenset(digits).difference(givens))

    # Cages or arrows may need no givens at all, and then coloured digits are a player's.
    has_clues = bool(trials.clues or trials.blank.clues)
    if has_clues and digits and not any(map(looks.is_plain, digits)) and taking(()).solutions == 1:
        return taking(())
    givens, doubts = tuple(digits), list[Doubt]()
    for cue in looks.cues:
        if splits := cue(givens):
            split, more = _likeliest(splits, taking, trials.evidence.size)
            if split is None and cue == looks.by_ink and len(splits) == 2 and taking(givens).solutions < 2:
                more = [_maybe_entries(splits[1].givens)]
            givens, doubts = split or givens, [*doubts, *more]
    trial = taking(givens).doubting(*doubts)
    if trial.solutions == 0 and looks.is_on_screen and (trials.evidence.is_played or len(givens) < len(digits)):
        clashing = {cell for doubt in trial.verdict.doubts for cell in doubt.cells}.intersection(givens)
        return trial.doubting(*[_maybe_entries(clashing)] * bool(clashing))
    return trial


def _likeliest(
    splits: list[Split], taking: Callable[[Collection[Cell]], _Trial], size: int
) -> tuple[tuple[Cell, ...] | None, list[Doubt]]:
    """The givens by the first split that has one solution, and the doubts about it."""
    sound = [split for split in splits if taking((*split.givens, *split.masked)).solutions == 1]
    sound = sound or [split for split in splits if split.masked and taking(split.givens).solutions == 1]
    if not sound:
        # The likeliest givens contradict each other: a misprint or a misreading, which more digits would not mend.
        return (splits[0].givens if taking(splits[0].givens).solutions == 0 else None), []
    split, doubts = sound[0], []
    # Late in a game the entries have one solution too, and then the smaller class is the puzzle.
    smallest = min(sound, key=lambda split: len(split.givens))
    if len(split.givens) > USUAL_GIVENS * size**2 and smallest is not split:
        split = smallest
        doubts += [_maybe_entries(split.givens)] * (len(split.givens) > DESIGNED * size**2)
    givens, unsure = _unmasked(split, taking, size)
    return givens, doubts + [_maybe_entries(unsure)] * bool(unsure)


def _unmasked(
    split: Split, taking: Callable[[Collection[Cell]], _Trial], size: int
) -> tuple[tuple[Cell, ...], list[Cell]]:
    """The givens, with the highlighted digits that seem to be givens; and those of them that may as well be entries."""
    everything = (*split.givens, *split.masked)
    if taking(everything).solutions != 1:
        return split.givens, []
    if _is_symmetric(split.givens, everything, size):
        mirrored = tuple(cell for cell in everything if _opposite(cell, size) in everything or cell in split.givens)
        if taking(mirrored).solutions == 1:
            return mirrored, [cell for cell in split.masked if _opposite(cell, size) in split.masked]
    spare = [cell for cell in split.masked if taking([other for other in everything if other != cell]).solutions == 1]
    return everything, spare


def _maybe_entries(cells: Collection[Cell]) -> Doubt:
    subject = (
        f"The digit in {min(cells)} was taken as a clue" if len(cells) == 1 else "These digits were taken as clues"
    )
    return Doubt(tuple(sorted(cells)), f"{subject}, but may be a player's.")


def _opposite(cell: Cell, size: int) -> Cell:
    return Cell.at(size - 1 - cell.row, size - 1 - cell.column)


def _is_symmetric(givens: Collection[Cell], partners: Collection[Cell], size: int) -> bool:
    """Whether most givens have one of `partners` opposite them. A nearly full grid has that by chance."""
    paired = sum(_opposite(cell, size) in partners for cell in givens)
    return 2 * size <= len(givens) <= USUAL_GIVENS * size**2 and paired >= SYMMETRIC * len(givens)


def _with_symmetry(evidence: Evidence) -> Floats:
    """The fills. Where a setter has placed the givens in pairs, the opposite cell helps to tell print from a hand."""
    printed, fills = cells_with(evidence, PRINTED), evidence.fills.copy()
    if cells_with(evidence, HANDWRITTEN) and _is_symmetric(printed, printed, evidence.size):
        is_opposite_printed = np.exp(fills[::-1, ::-1, PRINTED])
        if evidence.size % 2:
            is_opposite_printed[evidence.size // 2, evidence.size // 2] = 0.5
        fills[..., HANDWRITTEN] -= BY_SYMMETRY * is_opposite_printed
        fills[..., PRINTED] -= BY_SYMMETRY * (1 - is_opposite_printed)
    return log_softmax(fills)


def _out_of_step(puzzle: Puzzle, written: Collection[Cell], size: int) -> list[Doubt]:
    """Handwriting that takes the one place in which a symmetric puzzle lacks a given may lie over that given."""
    lacking = [_opposite(cell, size) for cell in puzzle.givens if _opposite(cell, size) not in puzzle.givens]
    if len(lacking) > MOST_OUT_OF_STEP or not _is_symmetric(puzzle.givens, puzzle.givens, size):
        return []
    return [_maybe_traced(cell) for cell in lacking if cell in written]


def _maybe_traced(cell: Cell) -> Doubt:
    return Doubt((cell,), f"The handwriting in {cell} may lie over a printed digit.")


def _as_print(fills: Floats, cells: Collection[Cell]) -> Floats:
    """The fills, with any handwriting in `cells` counted as print."""
    fills = fills.copy()
    for cell in cells:
        fill = fills[cell.row, cell.column]
        fill[PRINTED], fill[HANDWRITTEN] = np.logaddexp(fill[PRINTED], fill[HANDWRITTEN]), -np.inf
    return fills


def _with_traced(trial: _Trial, written: Sequence[Cell], trials: _Trials) -> Verdict:
    """Print that has several solutions may have lost givens under a pen. The likeliest to be print are tried."""
    suspects = sorted(written, key=lambda cell: -trials.fills[cell.row, cell.column, PRINTED])[:MOST_TRACED]
    for count in range(1, len(suspects) + 1):
        helped = trials.with_fills(_as_print(trials.fills, suspects[:count])).without(frozenset())
        if helped.solutions == 1:
            return helped.verdict.doubting(map(_maybe_traced, suspects[:count]))
    return trial.verdict
