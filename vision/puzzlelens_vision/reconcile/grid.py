"""One grid's evidence to a draft: a puzzle, an answer key, or something whose rules we do not know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from puzzlelens_solver.clues import WRITTEN_RULES
from puzzlelens_solver.errors import TimeLimitError
from puzzlelens_solver.model import Clue, Kind, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision import contents
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.recognition.channels import PRINTED
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.recognition.lettered import foreign_symbols
from puzzlelens_vision.recognition.marks import Network
from puzzlelens_vision.reconcile import foreign, kinds
from puzzlelens_vision.reconcile.characters import Characters
from puzzlelens_vision.reconcile.clues import interpretations_of
from puzzlelens_vision.reconcile.clues.shading import unknown_shading
from puzzlelens_vision.reconcile.digits import cells_with, filled_cells
from puzzlelens_vision.reconcile.givens import game_findings
from puzzlelens_vision.reconcile.guesses import with_guess
from puzzlelens_vision.reconcile.hidden import against_a_solution, hidden_findings, poor_copy
from puzzlelens_vision.reconcile.keys import answer_key, is_answer_key
from puzzlelens_vision.reconcile.printed import Print
from puzzlelens_vision.reconcile.questions import Interpretation
from puzzlelens_vision.reconcile.search import Budget, as_seen
from puzzlelens_vision.reconcile.weighing import TIME_LIMIT, decide, is_legible, may_lack_clues, unsolved
from puzzlelens_vision.text.phrases import Character

OTHER_NUMBERS = 0.25  # the share of a grid's numbers that may be misprints; with more it is no Sudoku at all


@dataclass(frozen=True, eq=False)
class GridReader:
    """Reads one view of a grid, under whichever rules it is asked to."""

    evidence: Evidence
    characters: Sequence[Character] = ()  # that a drawn PDF has inside the grid
    kind: Kind | None = None  # where the user has said so
    _read: dict[frozenset[str], dict[Print, list[Interpretation]]] = field(default_factory=dict, init=False)
    _markings: dict[tuple[Print, tuple[Clue, ...], bool], list[Finding]] = field(default_factory=dict, init=False)

    def read(
        self, budget: Budget, rules: frozenset[str] = frozenset(), known: Sequence[Finding] = (), may_guess: bool = True
    ) -> Draft | None:
        """None where the grid is no number puzzle at all. A refusal among the `known` findings skips the search."""
        evidence, regions = self.evidence, self.regions
        if not self.is_puzzle:
            return None
        if other_numbers := self._other_numbers():
            return Draft(findings=(other_numbers, *known))
        if self._is_key:
            return answer_key(evidence, self._text, regions, budget)
        if not (prints := self._prints(rules)):
            bare = kinds.bare_grid(evidence, regions)
            digits = evidence.by_cell(evidence.digits[..., : bare.size].argmax(axis=-1) + 1)
            partial = Puzzle(bare, {cell: int(digits[cell]) for cell in cells_with(evidence, PRINTED) if cell in bare})
            return Draft(partial, findings=(*known, kinds.no_layout(regions)))

        interpretations = [interpretation for each in prints.values() for interpretation in each]
        draft = unsolved(interpretations).adding(known)
        if (marked := self._with_markings(prints, draft)).is_refused:
            return marked
        draft = decide(interpretations, budget)
        draft = draft.adding([*against_a_solution(self._hidden, draft), *kinds.unsure_symbols(evidence), *known])
        draft, grid = kinds.with_symbols_explained(draft, evidence), _print_of(draft, prints)
        if not may_lack_clues(draft):
            try:
                draft = with_guess(grid, draft, budget) if may_guess else draft
            except TimeLimitError:
                draft = draft.adding([TIME_LIMIT])
            draft = draft.adding(unknown_shading(grid, draft))
        if grid.layout.is_assumed:
            draft = draft.adding(kinds.assumed_boxes(draft, regions))
        draft = self._with_markings(prints, draft.adding(game_findings(grid, draft)))
        return draft if self.characters else draft.adding(poor_copy(evidence, draft))

    def solves_as_seen(self, budget: Budget, rules: frozenset[str]) -> bool:
        """Whether the likeliest reading of each clue gives one solution, or the grid is a key."""
        if not self.is_puzzle or self._is_key:
            return self._is_key
        prints = self._prints(rules)
        legible = [interpretation for each in prints.values() for interpretation in each if is_legible(interpretation)]
        if not legible or self._with_markings(prints, unsolved(legible)).is_refused:
            return False
        try:
            return any(len(choice.solutions) == 1 for choice in as_seen(legible, budget))
        except TimeLimitError:
            return False

    def mark_networks(self, rules: frozenset[str]) -> list[Network]:
        """The networks that may suit its marks. Without boxes or operators, it may be a Calcudoku or a Killer."""
        if not self.regions.are_cages:
            return ["totals"]
        may_be_a_killer = self.is_puzzle and any(grid.blank.box for grid in self._prints(rules))
        return ["marks", "totals"] if may_be_a_killer else ["marks"]

    @cached_property
    def regions(self) -> kinds.Regions:
        return kinds.regions_of(self.evidence)

    @cached_property
    def is_puzzle(self) -> bool:
        return contents.is_puzzle(self.evidence, self.regions)

    @property
    def needs_title(self) -> bool:
        """No title adds a rule to a Calcudoku or to a key."""
        return self.is_puzzle and not self.regions.are_cages and not self._is_key

    @cached_property
    def _text(self) -> Characters:
        return Characters.read(self.evidence, self.characters)

    @cached_property
    def _hidden(self) -> list[Finding]:
        return hidden_findings(self.evidence)

    @cached_property
    def _is_key(self) -> bool:
        return is_answer_key(self.evidence, self.regions)

    def _prints(self, rules: frozenset[str]) -> dict[Print, list[Interpretation]]:
        """The print under each layout that the grid may have, with its interpretations."""
        if rules not in self._read:
            evidence, characters, written = self.evidence, self._text, sorted(rules.intersection(WRITTEN_RULES))
            layouts = kinds.layouts_of(evidence, self.regions, self.kind, rules, not self._hidden)
            ruled = (
                layout if layout.name == "calcudoku" else layout._replace(blank=layout.blank.with_rules(written))
                for layout in layouts
            )
            prints = (Print(evidence, characters, self.regions, layout, rules) for layout in ruled)
            self._read[rules] = {grid: [*map(characters.with_marks, interpretations_of(grid))] for grid in prints}
        return self._read[rules]

    def _with_markings(self, prints: dict[Print, list[Interpretation]], draft: Draft) -> Draft:
        hidden = [cell for finding in self._hidden for cell in finding.doubt.cells]
        lacks_a_rule = (draft.is_ambiguous or draft.has("time-limit")) and not may_lack_clues(draft)
        clues = draft.puzzle.clues if draft.puzzle else ()
        grid = _print_of(draft, prints)
        if (key := (grid, clues, lacks_a_rule)) not in self._markings:
            self._markings[key] = foreign.unexplained(grid, clues, hidden, lacks_a_rule)
        return draft.adding(self._markings[key])

    def _other_numbers(self) -> Finding | None:
        """A book's hints, or a puzzle of another kind, may have the lines of a Sudoku but other numbers."""
        characters, grid = self._text, kinds.bare_grid(self.evidence, self.regions)
        outside = characters.outside(grid) if characters.large else foreign_symbols(self.evidence)
        count, size = len(characters.large or filled_cells(self.evidence)), grid.size
        if len(outside) <= max(1, OTHER_NUMBERS * count) or self.regions.are_cages:
            return None
        message = f"The grid holds other numbers than the {size} digits that its size allows."
        return Finding(Doubt((), message, "not-a-puzzle" if self.regions.box else "unknown-grid"))


def _print_of(draft: Draft, prints: dict[Print, list[Interpretation]]) -> Print:
    return next(grid for grid in prints if draft.puzzle and grid.blank.grid == draft.puzzle.grid)
