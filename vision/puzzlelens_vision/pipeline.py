"""Reads a picture: find its grids, gather evidence, draft each one's puzzle, and give a verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from pathlib import Path

from puzzlelens_solver.deadline import Deadline
from puzzlelens_solver.model import Kind
from puzzlelens_vision import contents, typed_in, unread
from puzzlelens_vision.arrays import Picture
from puzzlelens_vision.drafting import Settings, draft_grid
from puzzlelens_vision.finding import FoundGrid, bare_frames, find_grids, fit_corners
from puzzlelens_vision.findings import Draft
from puzzlelens_vision.loading import Loaded
from puzzlelens_vision.order import in_reading_order
from puzzlelens_vision.reading import Reading
from puzzlelens_vision.recognition.evidence import BuiltinReader, Evidence, Reader
from puzzlelens_vision.recognition.gathering import bounds_of, gather
from puzzlelens_vision.recognition.scale import likeliest_mesh
from puzzlelens_vision.reconcile.grid import GridReader
from puzzlelens_vision.reconcile.play import with_play
from puzzlelens_vision.reconcile.search import Budget
from puzzlelens_vision.reconcile.weighing import diagnosed
from puzzlelens_vision.text.characters import by_grid
from puzzlelens_vision.text.phrases import Character
from puzzlelens_vision.text.surroundings import Surroundings
from puzzlelens_vision.threads import one_blas_thread
from puzzlelens_vision.verdict import verdict

SCRAPS = 0.03  # of a picture's area
MAX_BARE_FRAMES = 2


@one_blas_thread()
def locate(picture: Picture, size: int | None = None) -> list[FoundGrid]:
    """The grids of that size; or if there is none, those that were found, refitted to it."""
    grids = _with_bare_frame(picture, find_grids(picture))
    if size is None:
        return grids
    if any(grid.size == size and not grid.flaw for grid in grids):
        return [grid for grid in grids if grid.flaw or grid.size == size]
    keep = ("cut-off", "overlapping", "too-large")
    refitted = (grid if grid.flaw in keep else fit_corners(picture, grid.mesh.corners, size) for grid in grids)
    return [grid for grid in refitted if grid]


def _with_bare_frame(picture: Picture, grids: list[FoundGrid]) -> list[FoundGrid]:
    """Where lines led to no whole grid of any size, a large frame may hold one that has only tints or dashes."""
    if sum(grid.area for grid in grids if grid.flaw != "cut-off") > SCRAPS * picture[..., 0].size:
        return grids
    for meshes in islice(bare_frames(picture), MAX_BARE_FRAMES):
        if mesh := likeliest_mesh(picture, meshes):
            return [FoundGrid(mesh), *filterfalse(FoundGrid(mesh).meets, grids)]
    return grids


@one_blas_thread()
def read_picture(
    picture: Picture | Loaded,
    *,
    grids: Sequence[FoundGrid] | None = None,
    kind: Kind | None = None,
    size: int | None = None,
    ocr: str = "builtin",
    timeout: float | None = None,
    rotate: int | None = None,
    rules: frozenset[str] = frozenset(),
    captions: bool = False,
    strict: bool = False,
    debug: Path | None = None,
) -> list[Reading]:
    """Every puzzle in the picture, or in the `grids` that are given, in reading order.

    `timeout` is in seconds a puzzle. `rotate`, in degrees clockwise, overrides the detected orientation.
    """
    page = picture if isinstance(picture, Loaded) else Loaded(picture)
    grids = locate(page.printed, size) if grids is None else grids
    settings = Settings(kind, size, timeout, rotate and rotate // 90, rules, page.is_drawn, strict)
    characters = by_grid([grid.mesh for grid in grids], page.characters)
    evidence = list(_gather(page, grids, characters, _reader(ocr), settings))
    readers = [GridReader(seen, own, kind) if seen else None for seen, own in zip(evidence, characters, strict=True)]
    meshes = [
        bounds_of(seen) if seen and not grid.is_outline else grid.mesh
        for grid, seen in zip(grids, evidence, strict=True)
    ]
    # A PDF's captions give puzzle numbers, so all are read. In a photo only a title that may name a rule matters.
    reads_all = captions or page.phrases is not None
    skip = {index for index, reader in enumerate(readers) if not (reads_all or (reader and reader.needs_title))}
    text = Surroundings(page, meshes, skip)

    readings = {
        index: reading
        for index, (grid, reader) in enumerate(zip(grids, readers, strict=True))
        if (reading := _read(page, grid, reader, text, index, settings))
    }
    puzzles = [reading.mesh for reading in readings.values() if reading.puzzle or reading.partial]
    for index, (grid, seen) in enumerate(zip(grids, evidence, strict=True)):
        if index not in readings and (findings := unread.why_unread(grid, seen, puzzles)):
            readings[index] = verdict(Draft(findings=findings), grid.mesh)
    if debug is not None:
        from puzzlelens_vision.stages import write_stages

        write_stages(debug, page.pixels, [seen for seen in evidence if seen])
    ordered = in_reading_order([_with_facts(reading, text, index) for index, reading in readings.items()])
    return ordered if captions else [replace(reading, caption="") for reading in ordered]


def _gather(
    page: Loaded,
    grids: Sequence[FoundGrid],
    characters: Sequence[Sequence[Character]],
    reader: Reader,
    settings: Settings,
) -> Iterator[Evidence | None]:
    """A page's grids mostly share one orientation, so the previous grid's is tried first."""
    expected = 0
    for grid, own in zip(grids, characters, strict=True):
        if grid.cells is None:
            yield None
            continue
        evidence = gather(page.printed, grid, reader, settings.quarters, expected, bool(settings.size), own)
        if page.typed and contents.is_blank(evidence):  # then what was typed is the puzzle itself
            evidence = gather(page.pixels, grid, reader, settings.quarters, expected, bool(settings.size))
        if not (grid.flaw or contents.is_full(evidence)):  # a key is often printed upside down
            expected = -evidence.quarters
        yield evidence


def _read(
    page: Loaded, grid: FoundGrid, reader: GridReader | None, text: Surroundings, index: int, settings: Settings
) -> Reading | None:
    """None for a grid that is no number puzzle."""
    flaws = unread.flaws_of(grid)
    if reader is None:
        return verdict(Draft(findings=flaws), grid.mesh)
    if contents.is_keypad(reader.evidence):
        return None
    if grid.is_outline or grid.flaw == "cut-off":
        mesh = grid.mesh if grid.is_outline else bounds_of(reader.evidence)
        return verdict(Draft(findings=flaws), mesh) if reader.is_puzzle else None
    budget = Budget(Deadline.after(settings.timeout))
    evidence, draft = draft_grid(reader, budget, flaws, text, index, settings)
    if draft is None:
        return None
    if grid.is_linked and draft.is_ambiguous:
        draft = draft.adding([unread.LINKED])
    reading = verdict(diagnosed(draft, budget.deadline), bounds_of(evidence), settings.strict)
    if not draft.is_key:
        reading = with_play(reading, evidence)
    return typed_in.with_typed(reading, page.typed) if page.typed else reading


def _with_facts(reading: Reading, text: Surroundings, index: int) -> Reading:
    puzzle = reading.puzzle or reading.partial
    return replace(reading, **text.facts(index, has_outside_clues=bool(puzzle and any(puzzle.margins)))._asdict())


def _reader(ocr: str) -> Reader:
    if ocr == "builtin":
        return BuiltinReader()
    from puzzlelens_vision.recognition.tesseract import TesseractReader

    return TesseractReader()
