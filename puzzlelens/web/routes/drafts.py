"""The routes that judge and export a puzzle, which is sent as JSON."""

from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from puzzlelens.results import Json
from puzzlelens.web import drafts
from puzzlelens.web.pool import Pool
from puzzlelens.web.routes import attachment
from puzzlelens_solver import formats
from puzzlelens_solver.formats.codecs.native import puzzle_from_json
from puzzlelens_solver.model import Cell, Digits, Notes


class DraftBody(BaseModel):
    puzzle: Json


class ToExport(DraftBody):
    to: str
    title: str = ""
    entries: dict[str, int] = {}
    candidates: dict[str, frozenset[int]] = {}
    corner_notes: list[str] = []
    unclear: list[str] = []
    rule_text: str = ""

    def record(self) -> formats.Record:
        """A file has no way to say that a mark is unclear, so such marks are left out."""
        return formats.Record(
            puzzle_from_json(self.puzzle),
            self.title,
            Digits({cell: digit for cell, digit in self.entries.items() if cell not in self.unclear}),
            origin="This puzzle",
            candidates=Notes({cell: digits for cell, digits in self.candidates.items() if cell not in self.unclear}),
            corner_notes=tuple(map(Cell, self.corner_notes)),
            rule_text=self.rule_text,
        )


def router(solvers: Pool) -> APIRouter:
    routes = APIRouter(prefix="/page")

    @routes.post("/judge")
    async def judge(request: Request, body: DraftBody) -> Json:
        return await solvers.run(request, partial(drafts.judge, puzzle_from_json(body.puzzle)))

    @routes.post("/formats")
    def able_formats(body: DraftBody) -> Json:
        return {"formats": formats.able_to_hold(puzzle_from_json(body.puzzle))}

    @routes.post("/export")
    async def export(request: Request, body: ToExport) -> Response:
        written = await solvers.run(request, partial(drafts.export, body.record(), body.to))
        return attachment(written.data, written.suffix, written.media_type)

    return routes
