"""The routes that take a puzzle, as JSON."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from puzzlelens.results import Json
from puzzlelens.web import solving
from puzzlelens.web.layout import layout_of
from puzzlelens.web.pool import Pool
from puzzlelens.web.routes import attachment
from puzzlelens_solver.errors import InvalidPuzzleError
from puzzlelens_solver.formats import Record
from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.logic.steps import Grade
from puzzlelens_solver.model import Cell, Digits, Kind


class OnPuzzle(BaseModel):
    puzzle: Json
    entries: dict[str, int] = {}
    title: str = ""

    def record(self) -> Record:
        return Record(puzzle_from_json(self.puzzle), self.title, Digits(self.entries), origin="This puzzle")


class InPlay(OnPuzzle):
    candidates: dict[str, frozenset[int]] = {}
    most_effective: bool = False

    def position(self) -> solving.Position:
        record = self.record()
        candidates = {Cell(cell): digits for cell, digits in self.candidates.items()}
        size = record.puzzle.size
        for cell, digits in candidates.items():
            if cell not in record.puzzle.cells or not digits <= set(range(1, size + 1)):
                raise InvalidPuzzleError(f"The candidates at {cell} do not fit a {size}×{size} grid.")
        return solving.Position(record.puzzle, record.entries, candidates)


class ToExport(OnPuzzle):
    to: str


class Wanted(BaseModel):
    kind: Kind
    size: int
    grade: Grade


def router(solvers: Pool) -> APIRouter:
    routes = APIRouter(prefix="/page")

    @routes.post("/judge")
    async def judge(request: Request, body: OnPuzzle) -> Json:
        return await solvers.run(request, partial(solving.judge, body.record().puzzle))

    @routes.post("/layout")
    def layout(body: OnPuzzle) -> Json:
        return layout_of(body.record().puzzle)

    @routes.post("/walkthrough")
    async def walkthrough(request: Request, body: OnPuzzle) -> Json:
        return await solvers.run(request, partial(solving.walkthrough, body.record().puzzle))

    @routes.post("/hint")
    async def hint(request: Request, body: InPlay) -> Json:
        return await solvers.run(request, partial(solving.hint, body.position(), body.most_effective))

    @routes.post("/check")
    async def check(request: Request, body: InPlay) -> Json:
        return await solvers.run(request, partial(solving.check, body.position()))

    @routes.post("/cross-out")
    async def cross_out(request: Request, body: InPlay) -> Json:
        return await solvers.run(request, partial(solving.cross_out, body.position()))

    @routes.post("/generate")
    async def generate(request: Request, body: Wanted) -> Json:
        return await solvers.run(request, partial(solving.new_puzzle, body.kind, body.size, body.grade))

    @routes.post("/export")
    async def export(request: Request, body: ToExport) -> Response:
        written = await solvers.run(request, partial(solving.export, body.record(), body.to))
        return attachment(written.data, written.suffix, written.media_type)

    return routes
