"""What differs between a printed puzzle or answer key and a transcribed puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from puzzlelens.results import Json, cell_names
from puzzlelens.verification.statements import statements_of
from puzzlelens_solver.clues.region import Region
from puzzlelens_solver.model import Arrow, Cage, Cell, Clue, Constraint, Grid, Puzzle, Solution

What = Literal["mark", "border", "given", "arrow", "constraint", "answer", "puzzle", "orientation", "order", "number"]
NOTHING = "none"


@dataclass(frozen=True)
class Difference:
    """`settled` is false where the picture is too unclear to say that the transcription is the one at fault."""

    cells: tuple[Cell, ...]
    printed: str
    transcribed: str
    what: What
    settled: bool = True

    @property
    def text(self) -> str:
        """Such as `r2c1 mark: printed 108*, transcribed 180*`."""
        where = "" if self.what in ("arrow", "constraint") else " ".join(self.cells)
        other = "the transcription gives" if self.what == "answer" else "transcribed"
        return f"{where} {self.what}: printed {self.printed}, {other} {self.transcribed}".strip()

    def to_json(self) -> Json:
        values = {"printed": self.printed, "transcribed": self.transcribed}
        return {"cells": cell_names(self.cells), **values, "what": self.what, "settled": self.settled}


def between_puzzles(printed: Puzzle, transcribed: Puzzle) -> list[Difference]:
    """Empty only if the two state the same rules, however they write them down."""
    if shape_of(printed) != shape_of(transcribed):
        return [Difference((), printed.sized_title, transcribed.sized_title, "puzzle")]
    found = []
    if not (printed.regions and transcribed.regions) and _boxes_of(printed) != _boxes_of(transcribed):
        found.append(Difference((), _boxes(printed), _boxes(transcribed), "puzzle"))
    found += _by_cell(_marks(printed), _marks(transcribed), "mark")
    found += (givens := list(_by_cell(_givens(printed, printed.grid), _givens(transcribed, printed.grid), "given")))
    if givens and printed.symbols != transcribed.symbols:  # Other symbols for the same digits are no difference.
        found.append(Difference((), _symbols(printed), _symbols(transcribed), "puzzle"))
    found += _borders(printed, transcribed)
    found += _clues(_unmatched(printed, transcribed), _unmatched(transcribed, printed))
    return sorted(found, key=lambda difference: difference.cells)


def between_answers(key: Solution, solution: Solution, puzzle: Puzzle) -> list[Difference]:
    symbol = puzzle.grid.symbol
    printed, solved = ({cell: symbol(rows[cell.row][cell.column]) for cell in puzzle.cells} for rows in (key, solution))
    return list(_by_cell(printed, solved, "answer"))


def broken_clues(key: Solution, puzzle: Puzzle) -> list[Difference]:
    """The clues that an answer key does not obey, for a puzzle that has no one solution to set beside it."""

    def digits(cells: Iterable[Cell]) -> list[int]:
        return [key[cell.row][cell.column] for cell in cells]

    symbol = puzzle.grid.symbol
    stated: list[tuple[tuple[Cell, ...], str]] = []
    stated += [((cell,), symbol(digit)) for cell, digit in puzzle.givens.items() if digits([cell]) != [digit]]
    stated += [
        (group, text_of(clue))
        for clue in puzzle.clues
        for group in clue.groups(puzzle)
        if not clue.accepts(digits(group))
    ]
    every_digit = set(puzzle.grid.digits)
    stated += [(house, "each digit once") for house in puzzle.grid.houses if set(digits(house)) != every_digit]
    return [Difference(cells, " ".join(map(symbol, digits(cells))), clue, "answer") for cells, clue in stated]


def fits(key: Solution, puzzle: Puzzle) -> bool:
    """Whether the key has the puzzle's cells, and no digit beyond its own."""
    grid = puzzle.grid
    has_shape = [len(row) for row in key] == [grid.width] * grid.height
    return has_shape and all(key[cell.row][cell.column] in grid.digits for cell in grid.cells)


def shape_of(puzzle: Puzzle) -> tuple[int, tuple[Cell, ...], bool]:
    """Puzzles of different shapes have no clue in common. A Sudoku is a variant whose other clues are missing."""
    return puzzle.size, puzzle.grid.origins, bool(puzzle.cages)


def facts_of(puzzle: Puzzle) -> frozenset[object]:
    """The clues in small pieces, so that a typing error spoils few of them."""
    cages = [cage.cells for cage in _cages(puzzle) if len(cage.cells) > 1]
    stated = [statement for clue in _drawn(puzzle) for statement in statements_of(clue, puzzle)]
    return frozenset([*_marks(puzzle).items(), *_givens(puzzle, Grid(puzzle.size)).items(), *cages, *stated])


def text_of(clue: Clue) -> str:
    """A clue as a difference gives it: `108*`, `(r1c6) r2c7 r3c8` or `killer 3 r1c1 r1c2`."""
    if isinstance(clue, Constraint):
        return " ".join([clue.type, *([] if clue.total is None else [str(clue.total)]), *clue.cells])
    if isinstance(clue, Arrow):
        return path_of(clue)
    assert isinstance(clue, Cage)
    return clue.mark


def path_of(arrow: Arrow) -> str:
    return f"({' '.join(arrow.circle)}) {' '.join(arrow.line)}"


def _by_cell(printed: Mapping[Cell, str], transcribed: Mapping[Cell, str], what: What) -> Iterator[Difference]:
    for cell in sorted({*printed, *transcribed}):
        if printed.get(cell) != transcribed.get(cell):
            yield Difference((cell,), printed.get(cell, NOTHING), transcribed.get(cell, NOTHING), what)


def _cages(puzzle: Puzzle) -> list[Cage]:
    """A Calcudoku's given that lies in no cage is a one-cell cage by another name."""
    if not puzzle.cages:
        return []
    caged = {cell for cage in puzzle.cages for cell in cage.cells}
    return [*puzzle.cages, *(Cage((cell,), "=", digit) for cell, digit in puzzle.givens.items() if cell not in caged)]


def _marks(puzzle: Puzzle) -> dict[Cell, str]:
    return {cage.cells[0]: cage.mark for cage in _cages(puzzle)}


def _givens(puzzle: Puzzle, grid: Grid) -> dict[Cell, str]:
    """In the symbols of `grid`."""
    lone = {(cage.cells[0], cage.target) for cage in _cages(puzzle) if len(cage.cells) == 1}
    return {cell: grid.symbol(digit) for cell, digit in puzzle.givens.items() if (cell, digit) not in lone}


def _boxes_of(puzzle: Puzzle) -> set[tuple[Cell, ...]]:
    return {*puzzle.regions, *puzzle.grid.boxes}


def _boxes(puzzle: Puzzle) -> str:
    return (
        f"boxes of {'×'.join(map(str, puzzle.box))}"
        if puzzle.box
        else "irregular regions"
        if puzzle.regions
        else "no boxes"
    )


def _symbols(puzzle: Puzzle) -> str:
    return f"the symbols {puzzle.grid.symbol(1)} to {puzzle.grid.symbol(puzzle.size)}"


def _borders(printed: Puzzle, transcribed: Puzzle) -> Iterator[Difference]:
    layouts = [{cell: cage for cage in _cages(puzzle) for cell in cage.cells} for puzzle in (printed, transcribed)]
    for one, other in printed.grid.edges if printed.cages else ():
        # Where a cage was left out, its missing mark says so; the borders inside it were never stated.
        if all(one in cage_of or other in cage_of for cage_of in layouts):
            seen, typed = ("light" if cage_of.get(one) == cage_of.get(other) else "heavy" for cage_of in layouts)
            if seen != typed:
                yield Difference((one, other), seen, typed, "border")


def _drawn(puzzle: Puzzle) -> list[Clue]:
    """The clues that are compared whole. Cages are compared by their marks and borders."""
    return [*puzzle.arrows, *puzzle.constraints]


def _unmatched(puzzle: Puzzle, other: Puzzle) -> list[Clue]:
    """The clues that say something which the other puzzle does not."""
    stated = {statement for clue in _drawn(other) for statement in statements_of(clue, other)}
    unmatched = [clue for clue in _drawn(puzzle) if not statements_of(clue, puzzle) <= stated]
    # Regions in place of boxes are one difference, not one for each region.
    return unmatched if other.regions else [clue for clue in unmatched if clue.type != Region.type]


def _clues(printed: Sequence[Clue], transcribed: Sequence[Clue]) -> Iterator[Difference]:
    """Each printed clue beside the transcribed one that is most like it, if any is."""
    missing, extra = list(printed), list(transcribed)
    couples = [(clue, twin) for clue in missing for twin in extra if _overlap(clue, twin)]
    for clue, twin in sorted(couples, key=lambda couple: -_overlap(*couple)):
        if clue in missing and twin in extra:
            missing.remove(clue)
            extra.remove(twin)
            yield Difference(tuple(dict.fromkeys(clue.cells + twin.cells)), text_of(clue), text_of(twin), _what(clue))
    yield from (Difference(clue.cells, text_of(clue), NOTHING, _what(clue)) for clue in missing)
    yield from (Difference(clue.cells, NOTHING, text_of(clue), _what(clue)) for clue in extra)


def _overlap(clue: Clue, other: Clue) -> float:
    """From 0 to 1. Clues of different families may be versions of each other only if they have the same cells."""
    cells, others = set(clue.cells), set(other.cells)
    if not cells or _what(clue) != _what(other) or (clue.family != other.family and cells != others):
        return 0
    if clue.geometry == "outside":  # Lines cross, and one may have a clue at each end.
        return (cells == others) * (1 if clue.cells[0] == other.cells[0] else 0.5)
    return len(cells & others) / len(cells | others)


def _what(clue: Clue) -> What:
    return "constraint" if isinstance(clue, Constraint) else "arrow"
