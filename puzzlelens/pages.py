"""The page function: one sheet in, one page of results out. Commands, workers and the web page all run it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from puzzlelens import typed
from puzzlelens.faults import describe_fault, wants_tracebacks
from puzzlelens.inputs import Sheet
from puzzlelens.results import Page, Point, Result
from puzzlelens_solver.clues import WRITTEN_RULES, rule_names
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import InputError, TimeLimitError, UsageError
from puzzlelens_solver.model import KINDS, MAX_SIZE, MIN_SIZE, Digits, Kind, Puzzle
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision.loading.files import Encoded
from puzzlelens_vision.loading.limits import QUICK_PIXELS

if TYPE_CHECKING:
    from puzzlelens_vision.finding import Grid
    from puzzlelens_vision.loading import Loaded
    from puzzlelens_vision.mesh import Mesh
    from puzzlelens_vision.reading import Reading

Ocr = Literal["builtin", "tesseract"]
OCRS: tuple[Ocr, ...] = get_args(Ocr)
ROTATIONS = (0, 90, 180, 270)
# After the written rules: what shading means, and what the numbers around a grid mean.
RULES = (*WRITTEN_RULES, "even", "odd", "extra-region", "diagonal", "skyscraper", "sandwich", "x-sum")
SHARP_CELL = 54  # Pixels. A photo whose cells are smaller at half size is decoded again in full, for its cage marks.
DEFAULT_TIMEOUT = 30.0  # Seconds a puzzle. Published puzzles take well under one.


@dataclass(frozen=True)
class Options:
    """How to read a page. `kind` and `size` steer the reading of pictures; a typed puzzle states its own."""

    kind: Kind | None = None
    size: int | None = None
    ocr: Ocr = "builtin"
    timeout: float | None = DEFAULT_TIMEOUT
    explain: bool = False
    captions: bool = False
    strict: bool = False  # Whether a reading that the rules had to settle needs a look.
    rotate: int | None = None  # Degrees clockwise that set the picture upright.
    debug: Path | None = None  # A folder for the pictures of this page's stages.
    rules: frozenset[str] = frozenset()  # Of RULES, to be added to each Sudoku. See `parse_rules`.

    def __post_init__(self) -> None:
        if self.kind not in (None, *KINDS):
            raise UsageError(f"The kind {self.kind!r} is not one of {', '.join(KINDS)}.")
        if self.size is not None and not MIN_SIZE <= self.size <= MAX_SIZE:
            raise UsageError(f"The size is {self.size}; the limit is {MIN_SIZE} to {MAX_SIZE}.")
        if self.rotate not in (None, *ROTATIONS):
            raise UsageError(f"The rotation {self.rotate!r} is not one of {', '.join(map(str, ROTATIONS))} degrees.")
        if self.ocr not in OCRS:
            raise UsageError(f"The reader {self.ocr!r} is not one of {', '.join(OCRS)}.")
        if self.timeout is not None and not self.timeout > 0:
            raise UsageError("The time limit must be more than 0 seconds.")
        object.__setattr__(self, "rules", parse_rules(self.rules))


def parse_rules(rules: str | Iterable[str] | None) -> frozenset[str]:
    """Names of RULES, from a list of them or from text such as "anti-knight, all-dots-given"."""
    return frozenset(rule_names(rules or (), RULES))


def solve_sheet(sheet: Sheet, options: Options) -> Page:
    """Read and solve a sheet. A page that cannot be read comes back with its `error`; only UsageError is raised."""
    return solve_sheet_with_picture(sheet, options)[0]


def solve_sheet_with_picture(sheet: Sheet, options: Options) -> tuple[Page, Loaded | None]:
    """As `solve_sheet`, with the decoded picture, if there is one, for crops and overlays."""
    page = Page(sheet.source, sheet.number)
    if sheet.error:
        return replace(page, error=sheet.error), None
    if record := sheet.record:
        rules = sorted(options.rules.intersection(WRITTEN_RULES))
        result = solve_puzzle(record.puzzle.with_rules(rules) if rules else record.puzzle, options)
        return replace(page, puzzles=(typed.completed(result, record),)), None
    try:
        picture, grids = _located(sheet, options)
        if results := _solve_grids(picture, grids, options):
            return replace(page, puzzles=results), picture
        from puzzlelens_vision.advice import why_no_grid

        why = why_no_grid(picture.pixels, picture.is_drawn)
        return replace(page, advice=why.message, cause=why.cause), picture
    except InputError as error:
        return replace(page, error=str(error)), None
    except TimeLimitError:
        return replace(page, error=f"{sheet.label} has too many grids to find within the time limit."), None
    except UsageError:
        raise
    except Exception as error:  # A fault of ours on one page must not cost the user the others.
        if wants_tracebacks():
            raise
        return replace(page, error=f"{sheet.label} could not be read: {describe_fault(error)}."), None


def solve_puzzle(puzzle: Puzzle, options: Options, *, entries: Digits | None = None, caption: str = "") -> Result:
    """The result for a puzzle that was typed or corrected."""
    from puzzlelens_solver.exact.judge import judge

    deadline = Deadline.after(options.timeout)
    outcome = judge(puzzle, deadline)
    result = Result(outcome.status, puzzle, outcome.solution, None, caption, Digits(entries), doubts=outcome.doubts)
    result = replace(result, open=outcome.open)
    return explained(result, deadline) if options.explain else result


def solve_corners(picture: Loaded, corners: Sequence[Point], options: Options) -> Result | None:
    """Read the one grid within four corners, given clockwise as a viewer shows the picture. None if there is none."""
    from puzzlelens_vision.finding import fit_corners

    reduced = [((x + 0.5) / picture.reduction - 0.5, (y + 0.5) / picture.reduction - 0.5) for x, y in corners]
    grid = fit_corners(picture.printed, reduced, options.size)
    return next(iter(_solve_grids(picture, [grid], options)), None) if grid else None


def explained(result: Result, deadline: Deadline) -> Result:
    """The result with its walkthrough. Only a puzzle with a single solution has a grade."""
    from puzzlelens_solver.logic.steps import SEARCH
    from puzzlelens_solver.logic.walkthrough import explain

    unexplained = replace(result, grade=None, by_logic=False, steps=())
    if result.puzzle is None or result.solution is None or result.status not in ("solved", "review", "many-solutions"):
        return unexplained
    try:
        walk = explain(result.puzzle, deadline)
    except TimeLimitError:
        doubt = Doubt((), "The time limit ran out before the puzzle was explained.", "time-limit")
        return replace(unexplained, status="timeout", doubts=(*result.doubts, doubt))
    is_finished = walk.by_logic or any(step.technique == SEARCH for step in walk.steps)
    grade = walk.grade if is_finished else None
    return replace(result, grade=grade, by_logic=walk.by_logic, steps=walk.steps, opening=walk.opening)


def mesh_in(picture: Loaded, result: Result) -> Mesh:
    """Where a result's grid lies in `picture.pixels`, which may be smaller than a viewer shows them."""
    import numpy as np

    from puzzlelens_vision.mesh import Mesh

    if result.mesh:
        return Mesh(np.array(result.mesh, np.float32), result.gap).scaled(1 / picture.reduction)
    if result.corners is None:
        raise UsageError("This result was not read from a picture.")
    # A result that came back from JSON has only its corners.
    shape = (result.drawn.grid.height, result.drawn.grid.width) if result.drawn else MAX_SIZE
    return Mesh.from_corners(result.corners, shape).scaled(1 / picture.reduction)


def _located(sheet: Sheet, options: Options) -> tuple[Loaded, list[Grid]]:
    """The sheet's picture, with no more pixels than its grids need, and those grids."""
    from puzzlelens_vision.pipeline import locate

    if isinstance(sheet.picture, Encoded) and sheet.picture.format == "JPEG":  # No other is quicker to decode reduced.
        picture = sheet.load(QUICK_PIXELS)
        grids = locate(picture.pixels, options.size, options.timeout)
        smallest = min((grid.mesh.cell_pixels for grid in grids if not grid.flaw), default=0)
        if picture.reduction == 1 or smallest >= SHARP_CELL:
            return picture, grids
        sharper = sheet.load()
        if smallest >= SHARP_CELL / 2:  # Finding would have looked no closer.
            return sharper, [grid.scaled(picture.reduction / sharper.reduction) for grid in grids]
    else:
        sharper = sheet.load()
    return sharper, locate(sharper.printed, options.size, options.timeout)


def _solve_grids(picture: Loaded, grids: Sequence[Grid], options: Options) -> tuple[Result, ...]:
    from puzzlelens_vision.pipeline import read_picture

    readings = read_picture(
        picture,
        grids=grids,
        kind=options.kind,
        size=options.size,
        ocr=options.ocr,
        timeout=options.timeout,
        rotate=options.rotate,
        rules=options.rules,
        captions=options.captions,
        strict=options.strict,
        debug=options.debug,
    )
    return tuple(_result(reading, picture, options) for reading in readings)


def _result(reading: Reading, picture: Loaded, options: Options) -> Result:
    mesh = reading.mesh.scaled(picture.reduction)
    result = Result(
        status=reading.status,
        puzzle=reading.puzzle,
        solution=reading.solution,
        corners=_points(mesh.corners.tolist()),
        caption=reading.caption,
        entries=reading.entries,
        repairs=reading.repairs,
        doubts=reading.doubts,
        mesh=tuple(map(_points, mesh.points.tolist())),
        candidates=reading.candidates,
        corner_notes=reading.corner_notes,
        unclear=reading.unclear,
        partial=reading.partial,
        rule_text=reading.rule_text,
        notes=reading.notes,
        number=reading.number,
        printed_grade=reading.printed_grade,
        text_error=reading.text_error,
        confidence=reading.confidence,
        open=reading.open,
        gap=mesh.gap,
    )
    return explained(result, Deadline.after(options.timeout)) if options.explain else result


def _points(points: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)
