"""Which large digits are givens. They look alike, are often placed symmetrically, and have one solution alone."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from puzzlelens_solver.model import Cell, Clue, Puzzle
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.differences import given_or_entry
from puzzlelens_vision.reconcile.digits import filled_cells, given_question, print_odds
from puzzlelens_vision.reconcile.printed import Print
from puzzlelens_vision.reconcile.questions import PLAUSIBLE, Hypothesis, Question
from puzzlelens_vision.reconcile.splits import PLAINLY, USUAL_GIVENS, opposite, share_paired, splits

# Shares of the cells.
MIN_GIVENS = 0.2  # for one solution, where there are no other clues
USUAL_BESIDE_CLUES, USUAL_IN_CAGES = 0.35, 0.2  # at most; so many digits of a solution often fix it by chance

# Log odds.
UNIQUE_BY_CHANCE = 0.45  # against digits fixing a solution by chance, for each one that they fall short of the usual
PER_ENTRY = 1.5  # against a puzzle keeping its one solution when a given is taken away
NEEDLESS_GIVENS = 5.0  # against a puzzle printing givens though it needs none, as easy Killers do
SCATTERED = 0.7  # against each lone typed entry in a Killer with no givens, since players fill whole cages
UNSOUND_GAME = 5.0  # against a game whose puzzle has not got one solution
UNUSUAL_GAME = -2.0  # for its entries being givens
SYMMETRY = 5.0  # for a given opposite another, where the setter placed them in pairs

PAIRED = 0.88  # the share of the givens that have a partner, where the setter meant it so


def read(grid: Print, found: Sequence[Clue]) -> list[Hypothesis]:
    """A hypothesis for each way to split the digits."""
    evidence, characters = grid.evidence, grid.characters
    digits = sorted({*filled_cells(evidence), *characters.large}.intersection(grid.blank.cells))
    usual = USUAL_IN_CAGES if evidence.is_outlined else USUAL_BESIDE_CLUES
    fewest, usual = (0, usual) if found or grid.blank.clues else (MIN_GIVENS, USUAL_GIVENS)

    @cache
    def ask(cell: Cell, odds: float) -> Question | None:
        if cell in characters.large:
            return characters.given_question(evidence, cell, grid.blank.grid) if odds > 0 else None
        return given_question(evidence, cell, odds, grid.blank.size)

    hypotheses, count = [], len(grid.blank.cells)
    for split in characters.splits(evidence, grid.blank.grid) or splits(evidence):
        odds = _with_symmetry(split.odds, digits, evidence.size)
        entries = tuple(cell for cell in digits if odds[cell] <= 0)
        questions = tuple(filter(None, (ask(cell, odds[cell]) for cell in grid.blank.cells)))
        hypothesis = Hypothesis(split.cost, questions=questions, entries=entries)
        if entries:
            hypothesis += _game(len(digits) - len(entries), len(entries), fewest * count, usual * count)
        if entries and len(entries) == len(digits) and evidence.is_outlined:
            hypothesis += Hypothesis(SCATTERED * _count_scattered(entries, print_odds(evidence)))
        hypotheses.append(hypothesis)
    return hypotheses


def _count_scattered(entries: Sequence[Cell], by_print: Mapping[Cell, float]) -> int:
    """The typed entries that have no other entry beside them."""
    return sum(by_print[cell] > PLAINLY and not any(map(cell.borders, entries)) for cell in entries)


def _game(givens: int, entries: int, fewest: float, usual: float) -> Hypothesis:
    """How likely a game is with so many givens and entries. `fewest` and `usual` are counts of givens.

    Digits that were set apart by mistake would seldom leave one solution, and people seldom play a puzzle without one.
    """
    most = min(UNIQUE_BY_CHANCE * max(usual - givens, 0), PLAUSIBLE) if givens else NEEDLESS_GIVENS
    support = UNSOUND_GAME + min(PER_ENTRY * entries, most)
    return Hypothesis(UNSOUND_GAME + PLAUSIBLE * (givens < fewest), support=support)


def game_findings(grid: Print, draft: Draft) -> Iterator[Finding]:
    """Doubts about whose a digit is that its looks alone would not raise."""
    if draft.puzzle is None or grid.characters.large:
        return
    givens, evidence = draft.puzzle.givens, grid.evidence
    entries = [cell for cell in filled_cells(evidence) if cell not in givens]
    # A wrong entry that looks like a given must not be blamed on the puzzle.
    if draft.solutions == () and givens and (entries or evidence.is_played):
        yield Finding(given_or_entry(givens, is_given=True), odds=0)
    if entries and _may_be_givens(entries, draft.puzzle, evidence):
        yield Finding(given_or_entry(entries, is_given=False), odds=UNUSUAL_GAME)


def _may_be_givens(entries: Sequence[Cell], puzzle: Puzzle, evidence: Evidence) -> bool:
    """Whether something other than play may have set these digits apart."""
    by_print, is_lone = print_odds(evidence), len(entries) == 1
    # Lines through digits change their looks, and a game seldom has just one entry.
    if any(clue.geometry == "path" for clue in puzzle.clues):
        is_clean = evidence.by_cell(evidence.is_clean)
        classes = [puzzle.givens] if is_lone else [puzzle.givens, entries]
        are_crossed = any(cells and not any(is_clean[cell] for cell in cells) for cells in classes)
        if are_crossed or (is_lone and by_print[entries[0]] < 0):
            return True
    # On paper, type in a second ink may be a prize square or a Killer's givens. Only a screen has typed entries.
    are_typed = not evidence.mesh.is_level and all(by_print[cell] > 0 for cell in entries)
    return are_typed and not puzzle.cages and (is_lone or not puzzle.givens)


def _with_symmetry(odds: Mapping[Cell, float], digits: Collection[Cell], size: int) -> Mapping[Cell, float]:
    """Many setters place givens in pairs, opposite each other through the grid's centre."""
    givens = {cell for cell in digits if odds[cell] > 0}
    if share_paired(givens, {cell for cell in digits if odds[cell] >= 0}, size) < PAIRED:
        return odds
    others = {cell: other for cell in digits if (other := opposite(cell, size)) != cell and odds[other] != 0}
    return {**odds, **{cell: odds[cell] + SYMMETRY * (1 if other in givens else -1) for cell, other in others.items()}}
