"""What the shading of a grid means: nothing, extra regions, diagonals, or a rule that the print leaves open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from puzzlelens_solver.clues import constraint
from puzzlelens_solver.model import Cell, Clue, Constraint, Grid, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.findings import Draft, Finding
from puzzlelens_vision.groups import groups
from puzzlelens_vision.reconcile.clues.cages import HABIT
from puzzlelens_vision.reconcile.clues.diagonals import long_diagonals
from puzzlelens_vision.reconcile.digits import filled_cells
from puzzlelens_vision.reconcile.printed import Print
from puzzlelens_vision.reconcile.questions import MAX_REPAIR_COST, Hypothesis

MEANINGS = frozenset({"even", "odd", "extra-region", "diagonal"})  # rules that say what shading means
IS_MEANT = "shading"  # among a grid's rules, where its text speaks of shading
OTHER_MEANING = MAX_REPAIR_COST - 1  # the cost of shading that has the shape of a clue, and is none
FEW = 4  # shaded cells that may be a prize's, or an app's cursor
SCATTERED_REGION = 9  # cells; fewer often hold different digits by chance
MANY_TINTS = 3  # a rule seldom needs so many, and a colourful book or app has them


class Shading(NamedTuple):
    cells: frozenset[Cell] = frozenset()
    clues: tuple[Constraint, ...] = ()  # what the shapes of its patches say
    is_decoration: bool = True  # it looks like a publisher's or an app's habit, in a puzzle that needs no more rules
    is_highlight: bool = True  # it is so plainly such a habit that it is no rule, even where one is missing


def read(grid: Print, found: Sequence[Clue]) -> list[Hypothesis]:
    """What the shading says by its shapes, or by the rules. Its shapes may mislead."""
    shading = unexplained(grid, found)
    parities = grid.rules & {"even", "odd"}
    clues = [*shading.clues]
    if len(parities) == 1 and not clues:
        clues += [constraint(min(parities), [cell]) for cell in shading.cells]
    if "diagonal" in grid.rules and not any(clue.type == "diagonal" for clue in (*clues, *found)):
        clues += [constraint("diagonal", cells) for cells in long_diagonals(grid.blank.grid)]
    other = Hypothesis(OTHER_MEANING, findings=(_unknown(shading),))
    return [Hypothesis(clues=tuple(clues)), *[other] * bool(shading.clues)]


def unknown_shading(grid: Print, draft: Draft) -> Iterator[Finding]:
    """Shading that no clue accounts for is a rule that we do not know, unless it looks like decoration."""
    shading = unexplained(grid, draft.puzzle.clues if draft.puzzle else ())
    is_meant = draft.is_ambiguous or IS_MEANT in grid.rules
    totals = [cell for cell in shading.cells if grid.evidence.inside("mark")[cell.row, cell.column, 0] > 0]
    may_be_cages = len(totals) >= HABIT and "killer" not in draft.types and not grid.evidence.is_played
    if shading.cells and (may_be_cages or not (shading.is_highlight if is_meant else shading.is_decoration)):
        # A puzzle that needs no further rule seldom has one, so its answer is offered.
        yield _unknown(shading)._replace(odds=0) if draft.is_unique and not is_meant else _unknown(shading)


def unexplained(grid: Print, clues: Sequence[Clue]) -> Shading:
    """The grid's shading, unless it is that of the clues."""
    if grid.layout.name == "calcudoku":
        return Shading()
    evidence = grid.evidence

    def flagged(*names: str) -> set[Cell]:
        return {cell for name in names for cell, odds in evidence.odds(name).items() if odds > 0}

    # Where thick lines meet, they leave little of a cell's ground to be seen.
    ends = Counter(cell for pair, odds in grid.lines.tubes.items() if odds > 0 for cell in pair)
    covered = (flagged("disc", "square") - grid.tints.filled_to_the_edge) | flagged("symbol", "hidden")
    covered |= {cell for cell, count in ends.items() if count > 2}
    if grid.regions.are_unequal:  # the cell network takes a Futoshiki's own boxes and signs for shapes
        covered = flagged("hidden")
    if not (tints := grid.tints.shaded(ignored=covered)):
        return Shading()
    # Heavy circles and arrows darken their cells too. A real tint reaches some cell without them.
    crossed = flagged("circle") | {cell for (cell, _), odds in evidence.odds_toward("link").items() if odds > 0}
    tints = [tint for tint in tints if not tint <= crossed]
    if set().union(*tints) <= {cell for clue in clues if clue.type in MEANINGS for cell in clue.cells}:
        return Shading()
    cages = [clue.cells for clue in clues if clue.type == "killer"]
    filled = {*filled_cells(evidence), *flagged("notes")}
    return interpret(tints, grid.blank, filled, cages, covered | flagged("circle"))


def _unknown(shading: Shading) -> Finding:
    message = "The grid has shaded cells, whose rules puzzlelens does not know."
    return Finding(Doubt(tuple(sorted(shading.cells)), message, "unknown-marking"))


def interpret(
    tints: list[set[Cell]],
    blank: Puzzle,
    filled: Collection[Cell],
    cages: Collection[Collection[Cell]],
    covered: Collection[Cell] = (),
) -> Shading:
    """`tints` are the cells of each shade. `filled` cells hold a digit or notes; `covered` ones may hide theirs."""
    shaded = frozenset().union(*tints)
    if not shaded:
        return Shading()
    for parts in [shaded], tints:
        known = [list(_clues(frozenset(part), blank)) for part in parts]
        if all(known):
            return Shading(shaded, tuple(clue for clues in known for clue in clues))
    loose = shaded & _outside_whole_houses(shaded.union(covered), blank)
    loose = loose.difference(filled, *filter(shaded.issuperset, cages))
    is_chequered = len({(cell.row + cell.column) % 2 for cell in shaded}) == 1 and len(shaded) >= len(blank.cells) // 2
    is_decoration = is_chequered or len(loose) <= FEW or len(tints) >= MANY_TINTS
    if not is_decoration and len(shaded) == blank.size >= SCATTERED_REGION:  # such as the centres of the boxes
        return Shading(shaded, (constraint("extra-region", shaded),))
    return Shading(shaded, (), is_decoration, is_highlight=not loose)


def _patches(shaded: frozenset[Cell], joins: Callable[[Cell, Cell], bool]) -> list[tuple[Cell, ...]]:
    return groups(sorted(shaded), [pair for pair in combinations(shaded, 2) if joins(*pair)])


def _outside_whole_houses(shaded: frozenset[Cell], blank: Puzzle) -> frozenset[Cell]:
    return shaded.difference(*(house for house in blank.houses if shaded.issuperset(house)))


def _windows(grid: Grid) -> list[tuple[Cell, ...]]:
    """A Windoku's regions, in each square of an overlap. Those of two squares may share a cell."""
    return [
        tuple(cell for row in square.rows[top : top + 3] for cell in row[left : left + 3])
        for square in (grid.squares if grid.is_overlapping and grid.box == (3, 3) else ())
        for top, left in product((1, 5), repeat=2)
    ]


def _clues(shaded: frozenset[Cell], blank: Puzzle) -> Iterator[Constraint]:
    size = blank.size
    diagonals, windows = (list(filter(shaded.issuperset, each(blank.grid))) for each in (long_diagonals, _windows))
    if shaded == frozenset().union(*diagonals):
        yield from (constraint("diagonal", cells) for cells in diagonals)
    elif shaded == frozenset().union(*windows):
        yield from (constraint("extra-region", cells) for cells in windows)
    elif _outside_whole_houses(shaded, blank):
        for joins in Cell.borders, Cell.touches:
            patches = _patches(shaded, joins)
            if all(len(patch) == size for patch in patches):
                yield from (constraint("extra-region", patch) for patch in patches)
                return
