"""The routes of the one collection that `serve DIR` was given. A request names its puzzles by number alone."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request

from puzzlelens.collection import Collection, CollectionError, Stored, report
from puzzlelens.collection.stored import place_of
from puzzlelens.results import Json
from puzzlelens.web.pool import Pool
from puzzlelens.web.reading import data_url
from puzzlelens.web.routes.puzzles import OnPuzzle
from puzzlelens_solver.formats.record import one_line
from puzzlelens_solver.model import Puzzle


def router(folder: Path, solvers: Pool) -> APIRouter:
    @asynccontextmanager
    async def refresh_report_at_end(app: FastAPI) -> AsyncIterator[None]:
        yield
        try:
            with Collection.open(folder) as collection:
                report.refresh(collection)
        except CollectionError as error:
            logging.getLogger(__name__).warning(one_line(str(error)))

    routes = APIRouter(prefix="/page/collection", lifespan=refresh_report_at_end)

    @routes.get("")
    def queue(everything: bool = False) -> Json:
        with Collection.open(folder) as collection:
            puzzles = collection.puzzles(needs_look=not everything)
        return {"name": one_line(folder.name), "puzzles": [_summary(stored) for stored in puzzles]}

    @routes.get("/{id}")
    def puzzle(id: int) -> Json:
        with Collection.open(folder) as collection:
            return _shown(collection, collection.get(id))

    @routes.post("/{id}/accept")
    async def accept(request: Request, id: int) -> Json:
        return await solvers.run(request, partial(_decide, folder, id, None))

    @routes.post("/{id}/correct")
    async def correct(request: Request, id: int, body: OnPuzzle) -> Json:
        return await solvers.run(request, partial(_decide, folder, id, body.record().puzzle))

    return routes


def _decide(folder: Path, id: int, correction: Puzzle | None) -> Json:
    """A worker's job, since the puzzle is solved and graded again."""
    with Collection.open(folder) as collection:
        return _shown(collection, collection.correct(id, correction) if correction else collection.accept(id))


def _summary(stored: Stored) -> Json:
    return {
        "id": stored.id,
        "source": one_line(stored.source),
        "place": one_line(place_of(Path(stored.source).name, stored.page, stored.position)),
        "status": stored.result.status,
        "reviewed": stored.reviewed,
    }


def _shown(collection: Collection, stored: Stored) -> Json:
    crop = collection.crop(stored.id)
    return _summary(stored) | {"result": stored.result.to_json() | {"crop": crop and data_url(crop)}}
