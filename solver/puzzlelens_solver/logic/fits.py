"""One rule, and the fillings that its cells' candidates still allow."""

from __future__ import annotations

from functools import cached_property

from puzzlelens_solver.candidates.board import Mask, members, union
from puzzlelens_solver.logic.rules import Rule

FEW = 6  # fillings, or combinations of digits, that one sentence can list
MAX_LISTED_DIGITS = 45  # in all of those

Combination = tuple[int, ...]


class Fit:
    """A rule with the candidates of its cells, `own`. `fillings` is None if they are too many to list."""

    def __init__(self, rule: Rule, own: Mask, fillings: list[Mask] | None) -> None:
        self.rule, self.own, self.fillings = rule, own, fillings
        self.board, self.name, self.form, self.subject = rule.board, rule.name, rule.form, rule.subject
        self.mask, self.size = rule.mask, len(rule.cells)
        self.is_open = own.bit_count() > self.size

    @classmethod
    def of(cls, rule: Rule, candidates: Mask) -> Fit:
        own = candidates & rule.mask
        return cls(rule, own, rule.fillings(own))

    def narrowed(self, own: Mask) -> Fit:
        if self.fillings is None or own & ~self.own:
            return Fit.of(self.rule, own)
        gone = self.own ^ own
        return Fit(self.rule, own, [filling for filling in self.fillings if not filling & gone])

    @cached_property
    def leaves(self) -> Mask:
        """Every candidate of the grid that some filling leaves."""
        return self.rule.leaves(self.own) if self.fillings is None else union(self.fillings)

    @cached_property
    def rules_out(self) -> dict[int, Mask]:
        """What each of its candidates would take from all that the rule leaves. Empty if the fillings are too many."""
        if self.fillings is None:
            return {}
        return {
            candidate: self.leaves ^ union([filling for filling in self.fillings if filling & bit])
            for candidate in members(self.own)
            for bit in [1 << candidate]
        }

    def combinations(self, most: int) -> list[Combination]:
        """The different combinations of digits that fill it, or none if there are more than `most`.

        A combination is in rising order, after the digits of a circle.
        """
        if self.form in ("difference", "line"):
            return []
        found: set[Combination] = set()
        width = len(self.rule.circle_weights)
        for filling in self.fillings or ():
            digits = self.rule.digits(filling)
            found.add((*digits[:width], *sorted(digits[width:])))
            if len(found) > most:
                return []
        return sorted(found)

    @cached_property
    def few_combinations(self) -> list[Combination]:
        return self.combinations(min(FEW, MAX_LISTED_DIGITS // self.size))

    @cached_property
    def only_combination(self) -> Combination:
        return next(iter(self.combinations(1)), ())

    @cached_property
    def total(self) -> int | None:
        """The sum of the digits, if all fillings have the same."""
        if self.rule.total is not None:
            return self.rule.total
        totals = (sum(self.rule.digits(filling)) for filling in self.fillings or ())
        first = next(totals, None)
        return first if all(total == first for total in totals) else None

    @cached_property
    def needs(self) -> dict[int, int]:
        """The digits that every filling uses, with the fewest times that any uses them."""
        needs = {}
        for digit, of_digit in self.board.of_digit.items():
            homes = self.own & of_digit
            if self.fillings and all(filling & homes for filling in self.fillings):
                needs[digit] = min((filling & homes).bit_count() for filling in self.fillings)
        return needs
