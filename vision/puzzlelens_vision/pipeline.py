"""The way of a picture: find grids, gather evidence, reconcile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Kind
from puzzlelens_solver.outcome import Doubt
from puzzlelens_vision import unread
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.finding import Grid, find_grids, fit_corners
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence, Reader
from puzzlelens_vision.reconcile.grid import reconcile
from puzzlelens_vision.reconcile.kinds import regions_of
from puzzlelens_vision.threads import one_blas_thread

BOXES_A_SIDE = 3
FINDING_SECONDS = 30  # the least that finding a page's grids is allowed, however short the limit for a puzzle


@one_blas_thread()
def read_picture(
    picture: Picture,
    *,
    kind: Kind | None = None,
    size: int | None = None,
    ocr: str = "builtin",
    timeout: float | None = None,
    rotate: int | None = None,
    debug: Path | None = None,
) -> list[Reading]:
    """Every puzzle in the picture, in reading order. `timeout` is in seconds a puzzle.

    `rotate` is the degrees clockwise that set the picture upright, where its print is not to be asked.
    """
    reader = _reader(ocr)
    grids = _grids(picture, size, Deadline.after(timeout and max(timeout, FINDING_SECONDS)))
    lies = rotate and rotate // 90
    evidence = [_evidence(picture, grid, reader, lies) for grid in grids]
    readings = [_read(grid, seen, kind, timeout) for grid, seen in zip(grids, evidence, strict=True)]
    read = [reading for reading in readings if reading]
    missed = [unread.passed_over(grid, read) for grid, reading in zip(grids, readings, strict=True) if not reading]
    if debug is not None:
        from puzzlelens_vision.stages import write_stages

        write_stages(debug, picture, [seen for seen in evidence if seen])
    return in_reading_order([*read, *filter(None, missed)])


@one_blas_thread()
def read_corners(
    picture: Picture,
    corners: Sequence[tuple[float, float]],
    *,
    kind: Kind | None = None,
    size: int | None = None,
    ocr: str = "builtin",
    timeout: float | None = None,
) -> Reading | None:
    """The one puzzle within four corners, given clockwise."""
    grid = fit_corners(picture, corners, size)
    return _read(grid, Evidence.gather(picture, grid.mesh, _reader(ocr)), kind, timeout) if grid else None


def _grids(picture: Picture, size: int | None, deadline: Deadline) -> list[Grid]:
    """The grids of that size; or if there is none, those that were found, counted again."""
    grids = find_grids(picture, deadline)
    deadline.check()  # some of a page's grids must not pass for all of them
    if size is None:
        return grids
    if any(grid.mesh.size == size and not grid.flaw for grid in grids):
        return [grid for grid in grids if grid.flaw or grid.mesh.size == size]
    refitted = (grid if grid.flaw else fit_corners(picture, grid.mesh.corners, size) for grid in grids)
    return [grid for grid in refitted if grid]


def _reader(ocr: str) -> Reader:
    if ocr == "builtin":
        return BuiltinReader()
    from puzzlelens_vision.recognition.tesseract import TesseractReader

    return TesseractReader()


def _evidence(picture: Picture, grid: Grid, reader: Reader, lies: int | None) -> Evidence | None:
    return Evidence.gather(picture, grid.cells, reader, lies) if grid.cells else None


def _read(grid: Grid, evidence: Evidence | None, kind: Kind | None, timeout: float | None) -> Reading | None:
    if evidence and unread.is_keypad(evidence):
        return None
    if evidence is None or grid.is_outline or grid.flaw == "cut-off":
        return unread.flawed(grid, evidence)
    reading = _whole(grid, evidence, kind, timeout)
    return reading and unread.as_joined(grid, reading)


def _whole(grid: Grid, evidence: Evidence, kind: Kind | None, timeout: float | None) -> Reading | None:
    deadline = Deadline.after(timeout)
    reading = _upright_reading(evidence, kind, deadline)
    if evidence.size == BOXES_A_SIDE and (reading is None or reading.status in ("review", "unsupported")):
        # Where a Sudoku's light lines are lost, its boxes pass for cells.
        finer = Evidence.gather(evidence.picture, grid.mesh.divided(BOXES_A_SIDE), evidence.reader)
        if regions_of(finer).box and (sudoku := reconcile(finer, kind, deadline)) and sudoku.status == "solved":
            return sudoku
    return reading


def _upright_reading(evidence: Evidence, kind: Kind | None, deadline: Deadline) -> Reading | None:
    """Where the print does not show which way is up, as with no digits or a lone 6, the rules may."""
    reading = reconcile(evidence, kind, deadline)
    if reading and reading.status == "no-solution":
        for quarters in evidence.other_likely_turns:
            turned = reconcile(evidence.turned(-quarters), kind, deadline)
            if turned and turned.status == "solved":
                doubt = Doubt((), "The grid has a solution only when it is turned; check which way is up.")
                return replace(turned, status="review", doubts=(doubt,))
    return reading


def in_reading_order(readings: list[Reading]) -> list[Reading]:
    """Row by row, as the page reads when its puzzles stand upright."""
    if len(readings) < 2:
        return readings
    corners = np.array([reading.mesh.corners for reading in readings])
    rightward = (corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]).sum(axis=0)
    across, down = corners @ rightward, corners @ (-rightward[1], rightward[0])
    unread, ordered = sorted(range(len(readings)), key=lambda index: down[index].min()), []
    while unread:
        # A row is the topmost grid and those that begin above its middle.
        row = [index for index in unread if down[index].min() <= down[unread[0]].mean()]
        ordered += sorted(row, key=lambda index: across[index].mean())
        unread = [index for index in unread if index not in row]
    return [readings[index] for index in ordered]
