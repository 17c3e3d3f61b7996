"""How well `verify` finds one typing error in a transcription, and how often it passes a faithful one.

Each picture is read once, and its reading is then compared with the true transcriptions and with mistyped ones.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import puzzlelens
from benchmarks.corpus import is_corpus, labels
from puzzlelens import Arrow, Cage, Cell, Comparison, Constraint, InvalidPuzzleError, Page, Puzzle, Result
from puzzlelens.verification.books import compare_pages
from puzzlelens_solver.model import Op


@dataclass(frozen=True)
class Slip:
    """A puzzle with one typing error, and the cells of the clues that the error touches."""

    puzzle: Puzzle
    cells: frozenset[Cell]


def mistype(puzzle: Puzzle, rng: random.Random) -> Slip:
    slips: list[Callable[[Puzzle, random.Random], Slip]] = []
    slips += [_wrong_target, _wrong_operator, _cell_in_wrong_cage] if puzzle.cages else []
    slips += [_wrong_given, _given_left_out, _given_moved] if puzzle.givens else []
    slips += [_arrow_left_out, _arrow_with_wrong_end, _arrow_cut_short] if puzzle.arrows else []
    slips += [_constraint_left_out, _wrong_total, _wrong_cell] if _drawn(puzzle) else []
    while True:
        # A slip that leaves no well-formed puzzle is caught on input, and never reaches the comparison.
        with suppress(InvalidPuzzleError):
            if (slip := rng.choice(slips)(puzzle, rng)).puzzle != puzzle:
                return slip


def _swap_cages(puzzle: Puzzle, old: Sequence[Cage], new: Sequence[Cage], cell: Cell) -> Slip:
    return Slip(replace(puzzle, clues=(*(c for c in puzzle.cages if c not in old), *new)), frozenset([cell]))


def _wrong_target(puzzle: Puzzle, rng: random.Random) -> Slip:
    cage = rng.choice(puzzle.cages)
    digits = list(str(cage.target))
    digits[rng.randrange(len(digits))] = rng.choice("0123456789")
    return _swap_cages(puzzle, [cage], [replace(cage, target=int("".join(digits)))], cage.cells[0])


def _wrong_operator(puzzle: Puzzle, rng: random.Random) -> Slip:
    cage = rng.choice(puzzle.cages)
    operators: list[Op] = ["+", "-", "*", "/"]
    return _swap_cages(puzzle, [cage], [replace(cage, op=rng.choice(operators))], cage.cells[0])


def _cell_in_wrong_cage(puzzle: Puzzle, rng: random.Random) -> Slip:
    loser, gainer = rng.sample(puzzle.cages, 2)
    cell = rng.choice(loser.cells)
    new = [replace(loser, cells=tuple(set(loser.cells) - {cell})), replace(gainer, cells=(*gainer.cells, cell))]
    return _swap_cages(puzzle, [loser, gainer], new, cell)


def _wrong_given(puzzle: Puzzle, rng: random.Random) -> Slip:
    cell = rng.choice(list(puzzle.givens))
    return Slip(replace(puzzle, givens={**puzzle.givens, cell: rng.randint(1, puzzle.size)}), frozenset([cell]))


def _given_left_out(puzzle: Puzzle, rng: random.Random) -> Slip:
    cell = rng.choice(list(puzzle.givens))
    return Slip(replace(puzzle, givens={c: d for c, d in puzzle.givens.items() if c != cell}), frozenset([cell]))


def _given_moved(puzzle: Puzzle, rng: random.Random) -> Slip:
    givens, cell = dict(puzzle.givens), rng.choice(list(puzzle.givens))
    beside = rng.choice([other for other in puzzle.cells if other.borders(cell)])
    givens[beside] = givens.pop(cell)
    return Slip(replace(puzzle, givens=givens), frozenset([cell, beside]))


def _swap_arrow(puzzle: Puzzle, old: Arrow, *new: Arrow) -> Slip:
    return Slip(replace(puzzle, clues=(*(a for a in puzzle.arrows if a != old), *new)), frozenset(old.cells))


def _arrow_left_out(puzzle: Puzzle, rng: random.Random) -> Slip:
    return _swap_arrow(puzzle, rng.choice(puzzle.arrows))


def _arrow_with_wrong_end(puzzle: Puzzle, rng: random.Random) -> Slip:
    arrow = rng.choice(puzzle.arrows)
    end = rng.choice([cell for cell in puzzle.cells if cell.borders(arrow.line[-1])])
    return _swap_arrow(puzzle, arrow, replace(arrow, line=(*arrow.line[:-1], end)))


def _arrow_cut_short(puzzle: Puzzle, rng: random.Random) -> Slip:
    arrow = rng.choice(puzzle.arrows)
    return _swap_arrow(puzzle, arrow, replace(arrow, line=arrow.line[:-1]))


def _drawn(puzzle: Puzzle) -> list[Constraint]:
    """The constraints that can be mistyped one at a time."""
    return [clue for clue in puzzle.constraints if clue.cells and clue.cells not in puzzle.regions]


def _swap_constraint(puzzle: Puzzle, old: Constraint, *new: Constraint) -> Slip:
    return Slip(puzzle.with_clues([*(clue for clue in puzzle.clues if clue != old), *new]), frozenset(old.cells))


def _constraint_left_out(puzzle: Puzzle, rng: random.Random) -> Slip:
    return _swap_constraint(puzzle, rng.choice(_drawn(puzzle)))


def _wrong_total(puzzle: Puzzle, rng: random.Random) -> Slip:
    clue = rng.choice(_drawn(puzzle))
    return _swap_constraint(puzzle, clue, replace(clue, total=rng.randint(3, 30)))


def _wrong_cell(puzzle: Puzzle, rng: random.Random) -> Slip:
    clue = rng.choice(_drawn(puzzle))
    last = rng.choice([cell for cell in puzzle.cells if cell.touches(clue.cells[-1])])
    return _swap_constraint(puzzle, clue, replace(clue, cells=(*clue.cells[:-1], last)))


def _comparison_of(index: int, pages: list[Page], puzzles: Sequence[Puzzle]) -> Comparison:
    # Verdicts on puzzles do not depend on whether the transcription solves, so it is not solved here.
    typed = [Page("typed", puzzles=tuple(Result("timeout", puzzle) for puzzle in puzzles))]
    own = [comparison for comparison in compare_pages(pages, typed) if comparison.number == index + 1]
    return min(own, key=lambda comparison: bool(comparison.printed and comparison.printed.status == "answer-key"))


def measure(corpus: Path, limit: int | None, rng: random.Random) -> Counter[str]:
    tally: Counter[str] = Counter()
    for label in islice(labels(corpus), limit):
        puzzles = label.puzzles
        pages = puzzlelens.solve(label.picture, pages=[label.page]) if puzzles else []
        for i, puzzle in enumerate(puzzles):
            slip = mistype(puzzle, rng)
            faithful = _comparison_of(i, pages, puzzles)
            mistyped = _comparison_of(i, pages, [*puzzles[:i], slip.puzzle, *puzzles[i + 1 :]])
            tally["puzzles"] += 1
            tally["passed"] += faithful.verdict == "match"
            tally["wrongly blamed"] += faithful.verdict == "differs"
            tally["located"] += any(d.settled and slip.cells & set(d.cells) for d in mistyped.differences)
            tally["called match"] += mistyped.verdict == "match"
    return tally


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="folders with labels.jsonl and images/")
    parser.add_argument("--limit", type=int, help="pictures from each folder")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(argv)
    folders = [corpus for corpus in arguments.corpora if is_corpus(corpus)]
    tallies = {corpus.name: measure(corpus, arguments.limit, random.Random(arguments.seed)) for corpus in folders}
    total = sum(tallies.values(), Counter[str]())
    columns = ("puzzles", "passed", "wrongly blamed", "located", "called match")
    print(f"{'':14}" + "".join(f"{column:>16}" for column in columns))
    for name, tally in (*tallies.items(), ("all", total)):
        print(f"{name:14}" + "".join(f"{tally[column]:16}" for column in columns))
    passed, located = (total[column] / max(1, total["puzzles"]) for column in ("passed", "located"))
    print(
        f"Faithful transcriptions passed: {passed:.1%}. Typing errors located with the verdict differs: {located:.1%}."
    )


if __name__ == "__main__":
    main()
