"""Each fault that a book can have. A fault is reported only for a reading that is not in doubt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import median_high, median_low

from puzzlelens.inputs import label_of
from puzzlelens.proofing.book import BookGrid, grids_of
from puzzlelens.proofing.duplicates import fingerprint, transformation
from puzzlelens.proofing.findings import Fault, Finding, Panel, Proof
from puzzlelens.proofing.keys import Pairing, nearly_fits, pair_keys
from puzzlelens.proofing.numbers import misnumbered
from puzzlelens.results import Page
from puzzlelens.symmetries import Arrangement
from puzzlelens.verification.differences import between_answers, broken_clues, fits
from puzzlelens.verification.verdicts import reading_doubts
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import InputError, TimeLimitError
from puzzlelens_solver.logic.steps import GRADES
from puzzlelens_solver.logic.walkthrough import grade_by_logic
from puzzlelens_solver.model import Cell, Grid, Puzzle
from puzzlelens_solver.wording import capital, count, series

_GRADES_APART = 2
_MAX_NAMED_CELLS = 4


def check(pages: Sequence[Page], timeout: float | None = None) -> Proof:
    """`timeout` is the seconds for grading a puzzle. Raises InputError if there is no grid at all."""
    sources = tuple(dict.fromkeys(page.source for page in pages))
    grids = list(grids_of(pages))
    unread = [page for page in pages if page.error or page.cause == "poor-picture"]
    if not grids:
        errors = [page.error for page in pages if page.error]
        raise InputError(errors[0] if errors else f"No puzzle was found in {series(map(label_of, sources or ['it']))}.")
    # A page of hint grids has the puzzles' numbers. One such grid among puzzles may be a puzzle that went unread.
    puzzle_pages = {(entry.source, entry.page) for entry in grids if not entry.is_no_puzzle}
    entries = [entry for entry in grids if (entry.source, entry.page) in puzzle_pages]
    puzzles = [entry for entry in entries if not entry.is_key]
    checked = [entry for entry in puzzles if entry.is_sure]
    pairing = pair_keys([entry.printed() for entry in entries])
    findings = [
        *(Finding("unsure", page.source, page.page, None, "", page.error or page.advice or "") for page in unread),
        *(_unsure(entry, entry) for entry in puzzles if entry.is_supported and not entry.is_sure),
        *_solutions(checked),
        *_wrong_keys(entries, pairing),
        *_duplicates(checked),
        *_wrong_grades(checked, timeout),
    ]
    # A key or a number that seems to be missing may be on a page that was not read.
    if not any(page.error for page in pages):
        findings += _missing_keys(entries, pairing)
        findings += (
            _found("numbering", entry, why) for entry, why in misnumbered(puzzles).items() if entry.is_supported
        )
    order = {source: index for index, source in enumerate(sources)}
    findings.sort(key=lambda finding: (order[finding.source], finding.page, finding.position or 0))
    strays = {entry for index, entry in enumerate(entries) if entry.key and index not in pairing.puzzle_of}
    counts = (sum(entry.is_supported for entry in puzzles), sum(entry.key is not None for entry in entries))
    return Proof(tuple(findings), sources, *counts, tuple(_not_checked(grids, strays, len(sources) > 1)))


def _solutions(puzzles: Sequence[BookGrid]) -> Iterator[Finding]:
    for entry in puzzles:
        result = entry.result
        cells = result.open or tuple(dict.fromkeys(cell for doubt in result.doubts for cell in doubt.cells))
        if result.status == "no-solution":
            why = f"It has no solution. {result.doubts[0].message if result.doubts else ''}".strip()
            yield _found("no-solution", entry, why, cells)
        elif result.status == "many-solutions":
            left = f": its clues leave {count(len(cells), 'cell')} open" if result.open else ""
            one = _panels(entry, "One of its solutions", cells, is_solved=True)
            yield _found("many-solutions", entry, f"It has more than one solution{left}.", cells, one)


def _wrong_keys(entries: Sequence[BookGrid], pairing: Pairing) -> Iterator[Finding]:
    for index, key in enumerate(entries):
        entry = entries[pairing.puzzle_of[index]] if index in pairing.puzzle_of else None
        if entry is None or key.key is None:
            if key.is_key and key.is_supported and not key.is_sure:
                yield _unsure(key, key)
        elif entry.puzzle and entry.is_sure and entry.result.status != "no-solution":
            solves = entries[pairing.solves[index]] if index in pairing.solves else None
            yield from _key_findings(entry, entry.puzzle, key, solves)


def _key_findings(entry: BookGrid, puzzle: Puzzle, key: BookGrid, solves: BookGrid | None) -> Iterator[Finding]:
    if not key.key or not fits(key.key, puzzle):
        yield _unsure(entry, key)
        return
    solution = entry.result.solution if entry.result.status == "solved" else None
    differences = between_answers(key.key, solution, puzzle) if solution else broken_clues(key.key, puzzle)
    cells = tuple(sorted({cell for difference in differences for cell in difference.cells}))
    where = series(cells) if 0 < len(cells) <= _MAX_NAMED_CELLS else count(len(cells), "cell")
    # A misreading can change a few digits, but cannot produce another puzzle's key.
    if not nearly_fits(len(differences), len(puzzle.cells) if solution else 0):
        how, cells = f"solves {solves.short_name_from(entry)}" if solves else "does not solve it", ()
    elif misprint := next((doubt for doubt in key.result.doubts if doubt.cause == "misprint"), None):
        how, cells = f"has a misprint in {series(misprint.cells)}", misprint.cells
    elif not differences or not key.is_sure:
        # A doubt between two digits is settled where the likelier one is also the right one.
        if differences or key.result.repairs or any(doubt.cause != "unclear-clue" for doubt in key.result.doubts):
            yield _unsure(entry, key)
        return
    elif solution and len(differences) <= _MAX_NAMED_CELLS:
        how = "has " + series(f"{each.printed} for {each.transcribed} in {each.cells[0]}" for each in differences)
    else:
        how = f"is wrong in {where}"
    panels = (
        *_panels(entry, "Its solution" if solution else "One of its solutions", cells, is_solved=True),
        _key_panel(key, puzzle.grid, capital(key.name_from(entry)), cells),
        *(_panels(solves, capital(solves.name_from(entry))) if solves else ()),
    )
    yield _found("wrong-key", entry, f"Its key, on {key.page_from(entry)}, {how}.", cells, panels)


def _missing_keys(entries: Sequence[BookGrid], pairing: Pairing) -> Iterator[Finding]:
    """A key that could not be read may be the one, unless it has another number."""
    unread = {
        entry.number
        for index, entry in enumerate(entries)
        if entry.is_key and not entry.is_sure and index not in pairing.puzzle_of
    }
    for entry in (entries[index] for index in pairing.missing):
        if entry.is_sure and unread.isdisjoint(("", entry.number)):
            answer = _panels(entry, "Its solution", is_solved=True) if entry.result.status == "solved" else ()
            yield _found("missing-key", entry, "It has no key.", (), answer)


def _duplicates(puzzles: Sequence[BookGrid]) -> Iterator[Finding]:
    first_with: dict[Arrangement, tuple[BookGrid, Puzzle]] = {}
    for entry in puzzles:
        if entry.puzzle and (form := fingerprint(entry.puzzle)):
            first, original = first_with.setdefault(form, (entry, entry.puzzle))
            if first is not entry:
                how = ", ".join(filter(None, [first.name_from(entry), transformation(entry.puzzle, original)]))
                yield _found(
                    "duplicate", entry, f"It repeats {how}.", (), _panels(first, capital(first.name_from(entry)))
                )


def _wrong_grades(puzzles: Sequence[BookGrid], timeout: float | None) -> Iterator[Finding]:
    """The usual grade is the median. With two medians, a wrong grade must be far from both."""
    groups: dict[str, dict[BookGrid, int]] = defaultdict(dict)
    for entry in puzzles:
        if entry.puzzle and entry.result.status == "solved" and entry.result.printed_grade:
            with suppress(TimeLimitError):
                grade = entry.result.grade or grade_by_logic(entry.puzzle, Deadline.after(timeout)) or GRADES[-1]
                groups[entry.result.printed_grade.casefold()][entry] = GRADES.index(grade)
    for ranks in groups.values():
        low, high = median_low(ranks.values()), median_high(ranks.values())
        for entry, rank in ranks.items():
            if abs(rank - (usual := min(max(rank, low), high))) >= _GRADES_APART:
                word = entry.result.printed_grade
                why = f'It is marked "{word}" but is {GRADES[rank]}; others so marked are mostly {GRADES[usual]}.'
                yield _found("wrong-grade", entry, why)


def _unsure(entry: BookGrid, unclear: BookGrid) -> Finding:
    """`unclear` is the puzzle itself, or its key."""
    doubts = reading_doubts(unclear.result)
    cells = tuple(dict.fromkeys(cell for doubt in doubts for cell in doubt.cells))
    subject = "This key" if entry.is_key else "It" if unclear is entry else f"Its key, on {unclear.page_from(entry)},"
    why = doubts[0].message if doubts else "The time limit ran out." * (unclear.result.status == "timeout")
    message = f"{subject} could not be read surely. {why}".strip()
    if unclear is entry or not entry.puzzle:
        return _found("unsure", entry, message, cells)
    shown = _key_panel(unclear, entry.puzzle.grid, "Its key, as it was read", cells)
    return _found("unsure", entry, message, cells, (shown,))


def _not_checked(grids: Sequence[BookGrid], strays: set[BookGrid], with_source: bool) -> Iterator[str]:
    """Grids of a page that are skipped for one reason share a sentence."""
    groups: dict[tuple[str, int, str], list[int]] = defaultdict(list)
    for entry in grids:
        if entry in strays:
            groups[entry.source, entry.page, "No puzzle was found for this key."].append(entry.position)
        elif not entry.is_supported:
            why = entry.result.doubts[0].message if entry.result.doubts else "Its rules are not known."
            groups[entry.source, entry.page, why].append(entry.position)
    for (source, page, why), positions in groups.items():
        where = f"{label_of(source)}, page" if with_source else "page"
        yield f"{where} {page}, {'grids' if positions[1:] else 'grid'} {series(positions)}: {why}"


def _found(
    fault: Fault, entry: BookGrid, why: str, cells: tuple[Cell, ...] = (), more: Sequence[Panel] = ()
) -> Finding:
    own = _panels(entry, capital(entry.name_from(entry)), cells)
    return Finding(fault, entry.source, entry.page, entry.position, entry.number, why, cells, (*own, *more))


def _panels(entry: BookGrid, label: str, cells: tuple[Cell, ...] = (), is_solved: bool = False) -> tuple[Panel, ...]:
    """None where no puzzle was read."""
    return (Panel(label, entry.puzzle, entry.result.solution if is_solved else None, cells),) if entry.puzzle else ()


def _key_panel(key: BookGrid, grid: Grid, label: str, cells: tuple[Cell, ...]) -> Panel:
    digits = {cell: key.key[cell.row][cell.column] for cell in grid.cells if key.key}
    return Panel(
        label, Puzzle(grid, {cell: digit for cell, digit in digits.items() if digit in grid.digits}), None, cells
    )
