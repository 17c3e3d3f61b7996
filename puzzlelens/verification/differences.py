"""What differs between a printed puzzle or answer key and a transcribed puzzle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from puzzlelens.results import Json, cell_names
from puzzlelens_solver.formats.record import describe
from puzzlelens_solver.model import Arrow, Cage, Cell, Puzzle, Solution

What = Literal["mark", "border", "given", "arrow", "answer", "puzzle"]
NOTHING = "none"


@dataclass(frozen=True)
class Difference:
    """`settled` is false where the picture is too unclear to say that the transcription is the one at fault."""

    cells: tuple[Cell, ...]
    printed: str
    transcribed: str
    what: What
    settled: bool = True

    def to_json(self) -> Json:
        values = {"printed": self.printed, "transcribed": self.transcribed}
        return {"cells": cell_names(self.cells), **values, "what": self.what, "settled": self.settled}


def between_puzzles(printed: Puzzle, transcribed: Puzzle) -> list[Difference]:
    """Empty only if the two state the same rules, however they write them down."""
    if shape_of(printed) != shape_of(transcribed):
        return [Difference((), describe(printed), describe(transcribed), "puzzle")]
    found = []
    if printed.box != transcribed.box:
        found.append(Difference((), _boxes(printed), _boxes(transcribed), "puzzle"))
    found += _by_cell(_marks(printed), _marks(transcribed), "mark")
    found += _by_cell(_givens(printed), _givens(transcribed), "given")
    found += _borders(printed, transcribed)
    found += _arrows(printed, transcribed)
    return sorted(found, key=lambda difference: difference.cells)


def between_answers(key: Solution, solution: Solution, cells: Iterable[Cell]) -> list[Difference]:
    printed, solved = ({cell: str(grid[cell.row][cell.column]) for cell in cells} for grid in (key, solution))
    return list(_by_cell(printed, solved, "answer"))


def broken_clues(key: Solution, puzzle: Puzzle) -> list[Difference]:
    """The clues that an answer key does not obey, for a puzzle that has no one solution to set beside it."""

    def digits(cells: Iterable[Cell]) -> list[int]:
        return [key[cell.row][cell.column] for cell in cells]

    stated: list[tuple[tuple[Cell, ...], str]] = []
    stated += [((cell,), str(digit)) for cell, digit in puzzle.givens.items() if digits([cell]) != [digit]]
    stated += [(cage.cells, cage.mark) for cage in puzzle.cages if not cage.accepts(digits(cage.cells))]
    stated += [(arrow.cells, path_of(arrow)) for arrow in puzzle.arrows if not arrow.accepts(digits(arrow.cells))]
    every_digit = set(range(1, puzzle.size + 1))
    stated += [(house, "each digit once") for house in puzzle.houses if set(digits(house)) != every_digit]
    return [Difference(cells, " ".join(map(str, digits(cells))), clue, "answer") for cells, clue in stated]


def shape_of(puzzle: Puzzle) -> tuple[int, bool]:
    """Puzzles of different shapes have no clue in common. A Sudoku is an Arrow Sudoku whose arrows are missing."""
    return puzzle.size, puzzle.kind == "calcudoku"


def facts_of(puzzle: Puzzle) -> frozenset[object]:
    """The clues in small pieces, so that a typing error spoils few of them."""
    cages = [cage.cells for cage in _cages(puzzle) if len(cage.cells) > 1]
    return frozenset([*_marks(puzzle).items(), *_givens(puzzle).items(), *cages, *map(_rule_of, puzzle.arrows)])


def path_of(arrow: Arrow) -> str:
    return f"({' '.join(arrow.circle)}) {' '.join(arrow.line)}"


def _by_cell(printed: Mapping[Cell, str], transcribed: Mapping[Cell, str], what: What) -> Iterator[Difference]:
    for cell in sorted({*printed, *transcribed}):
        if printed.get(cell) != transcribed.get(cell):
            yield Difference((cell,), printed.get(cell, NOTHING), transcribed.get(cell, NOTHING), what)


def _cages(puzzle: Puzzle) -> list[Cage]:
    """A Calcudoku's given that lies in no cage is a one-cell cage by another name."""
    if puzzle.kind != "calcudoku":
        return []
    caged = {cell for cage in puzzle.cages for cell in cage.cells}
    return [*puzzle.cages, *(Cage((cell,), "=", digit) for cell, digit in puzzle.givens.items() if cell not in caged)]


def _marks(puzzle: Puzzle) -> dict[Cell, str]:
    return {cage.cells[0]: cage.mark for cage in _cages(puzzle)}


def _givens(puzzle: Puzzle) -> dict[Cell, str]:
    lone = {(cage.cells[0], cage.target) for cage in _cages(puzzle) if len(cage.cells) == 1}
    return {cell: str(digit) for cell, digit in puzzle.givens.items() if (cell, digit) not in lone}


def _boxes(puzzle: Puzzle) -> str:
    return f"boxes of {'×'.join(map(str, puzzle.box or ()))}"


def _borders(printed: Puzzle, transcribed: Puzzle) -> Iterator[Difference]:
    layouts = [{cell: cage for cage in _cages(puzzle) for cell in cage.cells} for puzzle in (printed, transcribed)]
    for one, other in combinations(printed.cells if printed.kind == "calcudoku" else (), 2):
        # Where a cage was left out, its missing mark says so; the borders inside it were never stated.
        if one.borders(other) and all(one in cage_of or other in cage_of for cage_of in layouts):
            seen, typed = ("light" if cage_of.get(one) == cage_of.get(other) else "heavy" for cage_of in layouts)
            if seen != typed:
                yield Difference((one, other), seen, typed, "border")


def _rule_of(arrow: Arrow) -> tuple[tuple[Cell, ...], frozenset[Cell]]:
    """The order of a line's cells does not change their sum."""
    return arrow.circle, frozenset(arrow.line)


def _arrows(printed: Puzzle, transcribed: Puzzle) -> Iterator[Difference]:
    missing, extra = _unmatched(printed, transcribed), _unmatched(transcribed, printed)
    for arrow in missing:
        twin = max(extra, key=lambda other: len({*arrow.cells} & {*other.cells}), default=None)
        if twin is None or not {*arrow.cells} & {*twin.cells}:
            yield Difference(arrow.cells, path_of(arrow), NOTHING, "arrow")
        else:
            extra.remove(twin)
            yield Difference(tuple(dict.fromkeys(arrow.cells + twin.cells)), path_of(arrow), path_of(twin), "arrow")
    for arrow in extra:
        yield Difference(arrow.cells, NOTHING, path_of(arrow), "arrow")


def _unmatched(puzzle: Puzzle, other: Puzzle) -> list[Arrow]:
    surplus = Counter(map(_rule_of, puzzle.arrows)) - Counter(map(_rule_of, other.arrows))
    arrow_of = {_rule_of(arrow): arrow for arrow in puzzle.arrows}
    return [arrow_of[rule] for rule in surplus.elements()]
