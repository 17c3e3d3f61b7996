"""The routes of Play, and the layout from which every view draws a puzzle."""

from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from puzzlelens.results import Json
from puzzlelens.web import new_puzzles, solving
from puzzlelens.web.layout import layout_of
from puzzlelens.web.pool import Pool
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import Record
from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.model import Cell, Digits, Notes


class OnPuzzle(BaseModel):
    puzzle: Json
    entries: dict[str, int] = {}
    title: str = ""

    def record(self) -> Record:
        return Record(puzzle_from_json(self.puzzle), self.title, Digits(self.entries), origin="This puzzle")


class InPlay(OnPuzzle):
    candidates: dict[str, frozenset[int]] = {}
    corner_notes: list[str] = []
    struck: dict[str, frozenset[int]] = {}
    unclear: list[str] = []
    most_effective: bool = False

    def position(self) -> solving.PlayerState:
        record = self.record()
        puzzle, size = record.puzzle, record.puzzle.size
        for cell, digits in (*self.candidates.items(), *self.struck.items(), *((cell, ()) for cell in self.unclear)):
            if Cell(cell) not in puzzle.cells or not all(1 <= digit <= size for digit in digits):
                raise InvalidPuzzleError(f"The marks at {cell} do not fit a {size}×{size} grid.")
        corner_notes, unclear = tuple(map(Cell, self.corner_notes)), tuple(map(Cell, self.unclear))
        candidates, struck = Notes(self.candidates), Notes(self.struck)
        return solving.PlayerState(puzzle, record.entries, candidates, corner_notes, struck, unclear)


class ToOffer(BaseModel):
    kind: str
    types: tuple[str, ...] = Field((), alias="with")


class ToGenerate(ToOffer):
    size: int
    grade: Grade


def router(solvers: Pool) -> APIRouter:
    routes = APIRouter(prefix="/page")

    @routes.post("/layout")
    def layout(body: OnPuzzle) -> Json:
        return layout_of(body.record().puzzle)

    @routes.post("/walkthrough")
    async def walkthrough(request: Request, body: InPlay) -> Json:
        return await solvers.run(request, partial(solving.walkthrough, body.position()))

    @routes.post("/hint")
    async def hint(request: Request, body: InPlay) -> Json:
        return await solvers.run(request, partial(solving.hint, body.position(), body.most_effective))

    @routes.post("/check")
    async def check(request: Request, body: InPlay) -> Json:
        return await solvers.run(request, partial(solving.check, body.position()))

    @routes.post("/offer")
    def offer(body: ToOffer) -> Json:
        return new_puzzles.offer(body.kind, body.types)

    @routes.post("/generate")
    async def generate(request: Request, body: ToGenerate) -> Json:
        return await solvers.run(request, partial(new_puzzles.make, body.kind, body.types, body.size, body.grade))

    return routes
