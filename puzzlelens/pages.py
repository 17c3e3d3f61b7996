"""The page function: one sheet in, one page of results out. Commands, workers and the web page all run it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from puzzlelens import typed
from puzzlelens.faults import describe_fault, wants_tracebacks
from puzzlelens.inputs import Sheet
from puzzlelens.options import Options
from puzzlelens.pictures import located, solve_grids
from puzzlelens.results import Page
from puzzlelens.solving import solve_puzzle
from puzzlelens_solver.clues import WRITTEN_RULES
from puzzlelens_solver.errors import InputError, UsageError
from puzzlelens_vision.loading.limits import MAX_GRIDS, TooManyGridsError

if TYPE_CHECKING:
    from puzzlelens_vision.loading import Loaded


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
        picture, grids = located(sheet, options)
        if results := solve_grids(picture, grids, options):
            return replace(page, puzzles=results), picture
        from puzzlelens_vision.advice import why_no_grid

        why = why_no_grid(picture.pixels, picture.is_drawn)
        return replace(page, advice=why.message, cause=why.cause), picture
    except InputError as error:
        return replace(page, error=str(error)), None
    except TooManyGridsError:
        return replace(page, error=f"{sheet.label} has more grids than the limit of {MAX_GRIDS}; crop it."), None
    except UsageError:
        raise
    except Exception as error:  # A bug on one page must not stop the others.
        if wants_tracebacks():
            raise
        return replace(page, error=f"{sheet.label} could not be read: {describe_fault(error)}."), None
