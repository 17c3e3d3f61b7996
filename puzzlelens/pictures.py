"""A picture's grids to results, in the pixels that a viewer shows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlelens.inputs import Sheet
from puzzlelens.options import Options
from puzzlelens.results import Point, Result
from puzzlelens.solving import explained
from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.errors import UsageError
from puzzlelens_solver.model import MAX_SIZE
from puzzlelens_vision.loading.limits import QUICK_PIXELS

if TYPE_CHECKING:
    from puzzlelens_vision.arrays import Floats
    from puzzlelens_vision.finding import FoundGrid
    from puzzlelens_vision.loading import Loaded
    from puzzlelens_vision.mesh import Mesh
    from puzzlelens_vision.reading import Reading

SHARP_CELL = 54  # Pixels. A photo whose cells are smaller at half size is decoded again in full, for its cage marks.


def located(sheet: Sheet, options: Options) -> tuple[Loaded, list[FoundGrid]]:
    """The sheet's picture, with no more pixels than its grids need, and those grids."""
    picture = sheet.load(QUICK_PIXELS) if sheet.is_jpeg else sheet.load()
    from puzzlelens_vision.pipeline import locate  # Only now, since a command imports it while the picture is decoded.

    grids = locate(picture.printed, options.size)
    smallest = min((grid.mesh.cell_pixels for grid in grids if not grid.flaw), default=0)
    if not sheet.is_jpeg or picture.reduction == 1 or smallest >= SHARP_CELL:
        return picture, grids
    sharper = sheet.load()
    if smallest >= SHARP_CELL / 2:  # Finding would have looked no closer.
        return sharper, [grid.scaled(picture.reduction / sharper.reduction) for grid in grids]
    return sharper, locate(sharper.printed, options.size)


def solve_grids(picture: Loaded, grids: Sequence[FoundGrid], options: Options) -> tuple[Result, ...]:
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


def solve_corners(picture: Loaded, corners: Sequence[Point], options: Options) -> Result | None:
    """Read the one grid within four corners, given clockwise as a viewer shows the picture. None if there is none."""
    from puzzlelens_vision.finding import fit_corners

    reduced = [((x + 0.5) / picture.reduction - 0.5, (y + 0.5) / picture.reduction - 0.5) for x, y in corners]
    grid = fit_corners(picture.printed, reduced, options.size)
    return next(iter(solve_grids(picture, [grid], options)), None) if grid else None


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


def _result(reading: Reading, picture: Loaded, options: Options) -> Result:
    mesh = reading.mesh.scaled(picture.reduction)
    result = Result(
        status=reading.status,
        puzzle=reading.puzzle,
        solution=reading.solution,
        corners=_points(mesh.corners),
        caption=reading.caption,
        entries=reading.entries,
        repairs=reading.repairs,
        doubts=reading.doubts,
        mesh=tuple(map(_points, mesh.points)),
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


def _points(points: Floats) -> tuple[Point, ...]:
    return tuple(map(tuple, points.astype(float).round(1).tolist()))
