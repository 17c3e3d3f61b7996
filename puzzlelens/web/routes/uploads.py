"""The routes that take a file. The server keeps none: the page sends its file again whenever it needs more of it."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import AllowInfNan, BaseModel, Field
from pydantic import Json as JsonText

from puzzlelens.options import Options, parse_rules
from puzzlelens.results import Json
from puzzlelens.web import reading
from puzzlelens.web.pool import Pool
from puzzlelens.web.reading import Upload
from puzzlelens.web.routes import attachment
from puzzlelens_solver.formats.record import one_line

_MAX_NAME_LENGTH = 200  # Characters.

Coordinate = Annotated[float, AllowInfNan(False), Field(ge=-1e6, le=1e6)]


class OnPage(BaseModel):
    page: int = Field(1, ge=1)


class ToRead(OnPage):
    rules: frozenset[str] = frozenset()


class AtCorners(ToRead):
    corners: list[tuple[Coordinate, Coordinate]] = Field(min_length=4, max_length=4)
    size: int | None = None


class WithAnswers(OnPage):
    puzzles: list[Json]
    arrow_colour: str | None = None
    turn: int = 0


async def _received(file: UploadFile) -> Upload:
    return Upload(one_line(file.filename or "")[:_MAX_NAME_LENGTH] or "upload", await file.read())


Uploaded = Annotated[Upload, Depends(_received)]


def router(readers: Pool) -> APIRouter:
    routes = APIRouter()

    @routes.post("/api/solve")
    async def solve(
        request: Request,
        upload: Uploaded,
        pages: Annotated[str | None, Form()] = None,
        explain: Annotated[bool, Form()] = False,
        rules: Annotated[list[str] | None, Form()] = None,
    ) -> Response:
        options = Options(explain=explain, rules=parse_rules(",".join(rules or ())))
        return JSONResponse(await readers.run(request, partial(reading.solve_all, upload, pages, options)))

    @routes.post("/page/read")
    async def read(request: Request, upload: Uploaded, options: Annotated[JsonText[ToRead], Form()]) -> Json:
        return await readers.run(request, partial(reading.show_page, upload, options.page, options.rules))

    @routes.post("/page/corners")
    async def corners(request: Request, upload: Uploaded, options: Annotated[JsonText[AtCorners], Form()]) -> Json:
        job = partial(reading.show_grid, upload, options.page, options.corners, options.size, options.rules)
        return await readers.run(request, job)

    @routes.post("/page/overlay")
    async def overlay(
        request: Request, upload: Uploaded, options: Annotated[JsonText[WithAnswers], Form()]
    ) -> Response:
        job = partial(reading.draw_overlay, upload, options.page, options.puzzles, options.arrow_colour, options.turn)
        return attachment(await readers.run(request, job), ".jpg", "image/jpeg")

    return routes
