"""Measured differences of ink, weight, height and ground between the digits of a screenshot.

They are asked only where the style network is unsure. Light and focus are even, so small differences count.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.model import USUAL_BOX, Cell, Grid
from puzzlelens_vision.arrays import Floats, Picture
from puzzlelens_vision.groups import groups
from puzzlelens_vision.recognition.appearance import LUMA, Glyph, grounds_of
from puzzlelens_vision.recognition.channels import EMPTY
from puzzlelens_vision.recognition.evidence import Evidence
from puzzlelens_vision.reconcile.digits import cells_with

Cells = tuple[Cell, ...]

OTHER_INK = 0.13  # the share of their contrast with the ground from which two inks differ
LIGHTNESS = 0.45  # how much it counts against hue, since thin strokes never reach their full colour
BLEED = 0.5  # the share of the ground's colour that a thin stroke may take on
PLAIN_INK = 0.32  # the most that black, white or grey ink varies between colours, as a share of its contrast
OTHER_BUILD = 0.86  # a digit this much thinner or shorter than its like is in other type
SAME_BUILD = 0.82  # but different digits of one typeface differ by as much as this
CLEAR_GAP = 1.07  # the ratio between the two kinds' nearest members
HIGHLIGHT = 20  # levels by which a ground's colours part from the usual ground's
OTHER_GROUND = 5.0  # levels of any one colour, or more where the board is textured
MOST_WORN = 3  # digits

# Costs.
WORN = 2.0  # of taking a few paler digits for entries, and not for worn print
OTHER_WAY_ROUND = 6.5  # of the class that looks less like the givens being them
IGNORED_INK, IGNORED_CUE = 6.0, 4.2  # of a difference of ink, or another, meaning nothing


class Split(NamedTuple):
    """Digits that may be the givens. An app's highlight keeps the `masked` ones from showing what they are."""

    givens: Cells
    masked: Cells = ()

    @property
    def widest(self) -> Cells:
        return (*self.givens, *self.masked)


class Looks:
    """Each `by_` method gives the splits of some digits that one cue suggests, likeliest first, or none."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.digits = evidence.by_cell(evidence.digits.argmax(axis=-1))
        self.is_clean = evidence.by_cell(evidence.is_clean)
        self._glyphs: dict[Cell, Glyph] = {}

    def glyph(self, cell: Cell) -> Glyph:
        if cell not in self._glyphs:
            self._glyphs[cell] = Glyph.measure(self._crops[cell], self.grounds[cell])
        return self._glyphs[cell]

    @cached_property
    def _crops(self) -> dict[Cell, Picture]:
        return dict(zip(self.evidence.cells, self.evidence.colour_crops, strict=True))

    @cached_property
    def grounds(self) -> dict[Cell, Floats]:
        return dict(zip(self.evidence.cells, grounds_of(self.evidence.colour_crops), strict=True))

    @property
    def cues(self) -> list[Callable[[Sequence[Cell]], list[Split]]]:
        return [self.by_ink, self.by_weight, self.by_height, self.by_ground]

    @cached_property
    def highlighted(self) -> set[Cell]:
        """The cells that have a colour of their own, as an app gives the chosen one."""
        usual = np.median([*self.grounds.values()], axis=0)
        return {cell for cell, ground in self.grounds.items() if np.ptp(ground - usual) > HIGHLIGHT}

    def splits(self, digits: Sequence[Cell]) -> dict[Split, float]:
        """With their costs. Each cue in turn may take some of the digits that are left for entries."""
        costs = {Split(tuple(digits)): 0.0}
        for cue in self.cues:
            for parent in sorted(costs, key=costs.__getitem__)[:2]:
                if not (children := cue(parent.givens)):
                    continue
                others = [cell for cell in parent.givens if cell not in children[0].widest]
                is_worn = len(others) <= MOST_WORN and all(self.is_faded(cell, children[0].givens) for cell in others)
                is_first_enough = len(children[0].widest) > self.evidence.size
                for rank, child in enumerate(children):
                    cost = costs[parent] + WORN * is_worn + OTHER_WAY_ROUND * (rank > 0 and is_first_enough)
                    costs.setdefault(Split(child.givens, (*parent.masked, *child.masked)), cost)
                costs[parent] += 0 if is_worn else IGNORED_INK if cue == self.by_ink else IGNORED_CUE
        return costs

    def is_faded(self, cell: Cell, others: Sequence[Cell]) -> bool:
        """Whether a digit is in the others' ink, but paler."""
        own, *usual = (np.subtract(*self._ink_and_ground(each)) for each in (cell, *others))
        return bool(usual) and _is_paler(own, np.median(usual, axis=0))

    def _colourfulness(self, cell: Cell) -> float:
        ink, ground = self._ink_and_ground(cell)
        return float(np.ptp(ink) / max(np.abs(ink - ground).max(), 1))

    def _ink_and_ground(self, cell: Cell) -> tuple[Floats, Floats]:
        return self.glyph(cell).ink, self.glyph(cell).ground

    def by_ink(self, cells: Sequence[Cell]) -> list[Split]:
        if len(cells) < 2:
            return []
        inks, grounds = np.array([self._ink_and_ground(cell) for cell in cells]).swapaxes(0, 1)
        contrasts = np.maximum(np.abs(inks - grounds).max(axis=1), 1)
        steps, tints = inks[:, None] - inks, grounds[:, None] - grounds
        bled = np.clip((steps * tints).sum(axis=2) / ((tints**2).sum(axis=2) + 1), 0, BLEED)[..., None] * tints
        apart = _unlike(steps)
        reach = OTHER_INK * np.sort(contrasts)[len(cells) * 3 // 4]
        excused = _unlike(steps - bled) < reach
        excused[[self._may_be_stained(cell) for cell in cells]] = True
        classes = _absorbed(cells, _linked(cells, apart < reach), np.where(excused, apart, np.inf))
        contrast = dict(zip(cells, contrasts / contrasts.max(), strict=True))
        classes.sort(key=lambda group: self._colourfulness(group[0]) - np.mean([contrast[cell] for cell in group]))
        return self._splits(classes, cells)

    def _may_be_stained(self, cell: Cell) -> bool:
        """An arrow or a line lends a digit its colour. Only a bright ink shows through that."""
        is_crossed = not self.is_clean[cell] and self.evidence.inside("mark")[cell.row, cell.column, 0] < 0
        return bool(is_crossed and self._colourfulness(cell) < PLAIN_INK)

    def by_weight(self, cells: Sequence[Cell]) -> list[Split]:
        return self._by_build(cells, lambda glyph: glyph.weight)

    def by_height(self, cells: Sequence[Cell]) -> list[Split]:
        return self._by_build(cells, lambda glyph: glyph.height)

    def _by_build(self, cells: Sequence[Cell], measure: Callable[[Glyph], float]) -> list[Split]:
        """Each digit is held against the stoutest of its like, since a 1 and an 8 differ in any typeface."""
        builds = {cell: measure(self.glyph(cell)) for cell in cells if self.is_clean[cell]}
        if len(builds) < 2:
            return []
        stoutest = {self.digits[cell]: build for cell, build in sorted(builds.items(), key=lambda item: item[1])}
        top = max(stoutest.values())
        models = {digit: build if build > SAME_BUILD * top else 0.9 * top for digit, build in stoutest.items()}
        shares = {cell: build / max(models[self.digits[cell]], 1e-6) for cell, build in builds.items()}
        ranked = np.sort([*shares.values()]) + 1e-6
        gaps = np.where(ranked[:-1] < OTHER_BUILD, ranked[1:] / ranked[:-1], 0)
        if gaps.max() < CLEAR_GAP:
            return []
        slight = tuple(cell for cell, share in shares.items() if share <= ranked[gaps.argmax()])
        stout = tuple(cell for cell in cells if cell not in slight)
        # Where no digit comes in both builds, the type has old-style figures, or the chosen digit is picked out.
        if {self.digits[cell] for cell in slight}.isdisjoint(self.digits[cell] for cell in stout):
            return []
        return [Split(stout), Split(slight)]

    def by_ground(self, cells: Sequence[Cell]) -> list[Split]:
        """Givens may have a ground of their own, which no empty cell has. Highlights tint it, and the others too."""
        empty = [cell for cell in cells_with(self.evidence, EMPTY) if cell not in cells]
        colours = np.array([self.grounds[cell] for cell in (*cells, *empty)]).reshape(-1, 3)
        if len(cells) < self.evidence.size:
            return []
        apart = np.abs(colours[:, None] - colours).max(axis=2)
        grain = np.sort(np.sort(apart, axis=1)[:, 1])[len(apart) * 3 // 4]
        shades = sorted(_linked([*cells, *empty], apart <= max(OTHER_GROUND, 2.5 * grain)), key=len, reverse=True)
        closed = [shade for shade in shades if set(empty).isdisjoint(shade)]
        own = [shade for shade in closed if len(shade) >= self.evidence.size and not self._are_houses(shade)]
        splits = []
        for shade in sorted(own[:2], key=lambda shade: self._lightness(shade) * (-1 if self.evidence.is_dark else 1)):
            others = [other for other in shades if other is not shade]
            if others:
                splits.append(self._on_ground(shade, others, closed, cells))
        return [split for split in splits if len(split.givens) < len(cells)]

    def _on_ground(self, own: Cells, others: list[Cells], closed: list[Cells], cells: Sequence[Cell]) -> Split:
        """The split in which the givens have the ground `own`, and the largest of the `others` is the plain one."""
        plain, *tints = others
        toward = self._lightness(own) - self._lightness(plain)
        small = [tint for tint in tints if len({self.digits[cell] for cell in tint}) == 1 and tint in closed]
        tinted = [
            tint
            for tint in tints
            if tint in closed
            and tint not in small
            and (self._lightness(tint) - self._lightness(plain)) * toward > toward**2 / 2
        ]
        # A highlight that has no second shade for the givens may cover some.
        masked = small if tinted else tints
        return Split(
            tuple(cell for shade in (own, *tinted) for cell in shade),
            tuple(cell for shade in masked for cell in shade if cell in cells),
        )

    def _lightness(self, shade: Cells) -> float:
        return float(np.mean([self.grounds[cell] @ LUMA for cell in shade]))

    def _are_houses(self, shade: Collection[Cell]) -> bool:
        """Whether a ground is that of whole rows, columns or boxes, but for the chosen cell."""
        size, cells = self.evidence.size, set(shade)
        whole = [
            house for house in Grid(size, USUAL_BOX.get(size)).houses if len(cells.intersection(house)) >= size - 1
        ]
        return not cells.difference(*whole)

    def _splits(self, classes: list[Cells], cells: Sequence[Cell]) -> list[Split]:
        highlighted = [group for group in classes if self._is_highlight(group, cells, is_third=len(classes) > 2)]
        masked = tuple(cell for group in highlighted for cell in group)
        return [Split(group, masked) for group in classes if group not in highlighted and len(classes) > 1]

    def _is_highlight(self, group: Cells, cells: Sequence[Cell], is_third: bool) -> bool:
        """Apps recolour the chosen digit wherever it stands, or give the chosen cell colours of its own."""
        if len(group) > 1:
            return set(group) == {cell for cell in cells if self.digits[cell] == self.digits[group[0]]}
        glyph = self.glyph(group[0])
        is_reversed = bool((glyph.ink - glyph.ground) @ LUMA > 0) != self.evidence.is_dark
        return is_reversed or (is_third and group[0] in self.highlighted)


def _is_paler(ink: Floats, usual: Floats) -> bool:
    """Both are steps from the ground."""
    share = float(ink @ usual / (usual @ usual + 1))
    return 0 < share < 1 - OTHER_INK and bool(np.ptp(ink - share * usual) < OTHER_INK * np.abs(ink).max())


def _unlike(steps: Floats) -> Floats:
    """The size of some steps (..., 3) from one ink to another."""
    hues = np.linalg.norm(steps - steps.mean(axis=-1, keepdims=True), axis=-1)
    return np.asarray(np.hypot(hues, LIGHTNESS * steps @ LUMA))


def _linked(cells: Sequence[Cell], are_alike: Floats) -> list[Cells]:
    """Nearly all pairs may be alike, so each cell takes the first leader among its likes until none changes."""
    leaders, are_alike = np.arange(len(cells)), np.triu(are_alike, 1)
    are_alike = are_alike | are_alike.T
    while ((firsts := np.where(are_alike, leaders, leaders[:, None]).min(axis=1)) < leaders).any():
        leaders = np.minimum(firsts, leaders)
    return groups(cells, [(cell, cells[leader]) for cell, leader in zip(cells, leaders.tolist(), strict=True)])


def _absorbed(cells: Sequence[Cell], classes: list[Cells], apart: Floats) -> list[Cells]:
    """The classes, where each joins the nearest larger one from which none of its cells is infinitely far `apart`."""
    kept: dict[Cells, list[Cell]] = {}
    for group in sorted(classes, key=len, reverse=True):
        rows = apart[[cells.index(cell) for cell in group]]
        distances = {other: rows[:, [cells.index(cell) for cell in other]].min(axis=1).max() for other in kept}
        nearest = min((other for other in kept if distances[other] < np.inf), key=distances.__getitem__, default=group)
        kept.setdefault(nearest, []).extend(group)
    return [tuple(group) for group in kept.values()]
