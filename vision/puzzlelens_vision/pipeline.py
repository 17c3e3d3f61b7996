"""The way of a picture: find grids, gather evidence, and reconcile it with the rules and with the text beside it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Kind
from puzzlelens_vision import typed_in, unread
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.attempts import Settings, read_grid
from puzzlelens_vision.finding import Grid, find_grids, fit_corners
from puzzlelens_vision.loading import Loaded
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence, Reader
from puzzlelens_vision.recognition.scale import at_its_scale
from puzzlelens_vision.text.page import PageText
from puzzlelens_vision.threads import one_blas_thread

FINDING_SECONDS = 30  # the least that finding a page's grids is allowed, however short the limit for a puzzle


@one_blas_thread()
def locate(picture: Picture, size: int | None = None, timeout: float | None = None) -> list[Grid]:
    """The grids of that size; or if there is none, those that were found, counted again."""
    deadline = Deadline.after(timeout and max(timeout, FINDING_SECONDS))
    grids = find_grids(picture, deadline)
    deadline.check()  # some of a page's grids must not pass for all of them
    if size is None:
        return grids
    if any(grid.mesh.size == size and not grid.flaw for grid in grids):
        return [grid for grid in grids if grid.flaw or grid.mesh.size == size]
    keep = ("cut-off", "overlapping", "too-large")
    refitted = (grid if grid.flaw in keep else fit_corners(picture, grid.mesh.corners, size) for grid in grids)
    return [grid for grid in refitted if grid]


@one_blas_thread()
def read_picture(
    picture: Picture | Loaded,
    *,
    grids: Sequence[Grid] | None = None,
    kind: Kind | None = None,
    size: int | None = None,
    ocr: str = "builtin",
    timeout: float | None = None,
    rotate: int | None = None,
    rules: frozenset[str] = frozenset(),
    captions: bool = False,
    debug: Path | None = None,
) -> list[Reading]:
    """Every puzzle in the picture, or in the `grids` that are given, in reading order.

    `timeout` is in seconds a puzzle. `rotate`, in degrees clockwise, overrides the detected orientation.
    """
    loaded = picture if isinstance(picture, Loaded) else Loaded(picture)
    grids = locate(loaded.printed, size, timeout) if grids is None else grids
    settings = Settings(kind, timeout, rotate and rotate // 90, rules, may_be_mirrored=not loaded.phrases)
    page = _Page(loaded, _reader(ocr), settings, size)
    evidence = list(page.gather_all(grids))
    # A scanned page's titles are read unasked, as those of a PDF with text are. A photo is spared the time.
    text = PageText(loaded.printed, loaded.phrases or (), captions or loaded.phrases is not None, rules)
    readings = [
        page.read(grid, seen, text, [other.mesh for other in grids if other is not grid])
        for grid, seen in zip(grids, evidence, strict=True)
    ]
    read = [reading for reading in readings if reading]
    missed = [unread.passed_over(grid, read) for grid, reading in zip(grids, readings, strict=True) if not reading]
    if debug is not None:
        from puzzlelens_vision.stages import write_stages

        write_stages(debug, loaded.pixels, [seen for seen in evidence if seen])
    ordered = in_reading_order([*read, *filter(None, missed)])
    return ordered if captions else [replace(reading, caption="") for reading in ordered]


class _Page(NamedTuple):
    loaded: Loaded
    reader: Reader
    settings: Settings
    size: int | None  # where the user has said so

    def gather_all(self, grids: Sequence[Grid]) -> Iterator[Evidence | None]:
        """The grids of a page mostly lie the same way, and a wrong guess costs a second run of the cell network."""
        may_lie = 0
        for grid in grids:
            yield (evidence := self.gather(grid, self.loaded.printed, may_lie))
            if evidence and not (grid.flaw or unread.is_full(evidence)):  # a key is often printed upside down
                may_lie = -evidence.quarters

    def gather(self, grid: Grid, pixels: Picture, may_lie: int = 0) -> Evidence | None:
        if grid.cells is None:
            return None
        evidence = Evidence.gather(pixels, grid.cells, self.reader, self.settings.lies, may_lie)
        return evidence if grid.flaw or self.size else at_its_scale(evidence, self.settings.lies)

    def read(self, grid: Grid, evidence: Evidence | None, text: PageText, others: Sequence[Mesh]) -> Reading | None:
        if evidence and unread.is_keypad(evidence):
            return None
        if evidence is None or grid.is_outline or grid.flaw == "cut-off":
            reading = unread.flawed(grid, evidence)
            return reading and replace(reading, caption=text.stored(reading.mesh, others).title)
        typed = typed_in.digits_in(evidence.mesh, self.loaded.typed) if self.loaded.typed else {}
        if typed and not unread.has_clues(evidence):  # then what was typed is the puzzle itself
            typed, evidence = {}, self.gather(grid, self.loaded.pixels) or evidence

        @cache
        def under(rules: frozenset[str] | None) -> Reading | None:
            if (rules is None or grid.flaw) and not unread.is_full(evidence):  # no verdict is wanted, so no search
                return read_grid(evidence, replace(self.settings, timeout=0))
            return read_grid(evidence, replace(self.settings, rules=self.settings.rules.union(rules or ())))

        reading = text.apply(under, evidence.mesh, others)
        return reading and unread.as_joined(grid, typed_in.with_typed(reading, typed) if typed else reading)


def _reader(ocr: str) -> Reader:
    if ocr == "builtin":
        return BuiltinReader()
    from puzzlelens_vision.recognition.tesseract import TesseractReader

    return TesseractReader()


def in_reading_order(readings: list[Reading]) -> list[Reading]:
    """Row by row, as the page reads when its puzzles stand upright."""
    if len(readings) < 2:
        return readings
    corners = np.array([reading.mesh.corners for reading in readings])
    rightward = (corners[:, 1] - corners[:, 0] + corners[:, 2] - corners[:, 3]).sum(axis=0)
    downward = np.array([-rightward[1], rightward[0]]) * (-1 if readings[0].mesh.is_mirrored else 1)
    across, down = corners @ rightward, corners @ downward
    waiting, ordered = sorted(range(len(readings)), key=lambda index: down[index].min()), []
    while waiting:
        # A row is the topmost grid and those that begin above its middle.
        row = [index for index in waiting if down[index].min() <= down[waiting[0]].mean()]
        ordered += sorted(row, key=lambda index: across[index].mean())
        waiting = [index for index in waiting if index not in row]
    return [readings[index] for index in ordered]
