"""The routes of the one collection that `serve DIR` was given. A request names puzzles and pages by number alone."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, Depends, FastAPI, Request
from pydantic import BaseModel, Field

from puzzlelens.collection import ChangedError, Collection, CollectionError, report
from puzzlelens.collection.review import bulk, decisions
from puzzlelens.results import Json, Result
from puzzlelens.web import reviewing
from puzzlelens.web.pool import Pool
from puzzlelens.web.refusals import Refusal
from puzzlelens.web.routes.drafts import ToExport
from puzzlelens.web.routes.uploads import Coordinate
from puzzlelens_solver.formats.record import one_line
from puzzlelens_solver.model import Cell, Solution

_MAX_FACT_LENGTH = 200  # Characters.


class OnStored(BaseModel):
    revision: int


class Correction(ToExport):
    to: str = ""

    def result(self) -> Result:
        """Unlike an export, it keeps the marks that are unclear."""
        record = self.model_copy(update={"unclear": []}).record()
        return Result(
            "review",
            record.puzzle,
            entries=record.entries,
            candidates=record.candidates,
            corner_notes=record.corner_notes,
            unclear=tuple(map(Cell, self.unclear)),
        )


class Saving(OnStored):
    correction: Correction | None = None
    key: Solution | None = None  # The digits of an answer key, where they were corrected.
    number: str | None = Field(None, max_length=_MAX_FACT_LENGTH)
    printed_grade: str | None = Field(None, max_length=_MAX_FACT_LENGTH)
    anyway: bool = False

    def facts(self) -> Json:
        return {name: one_line(text) for name in decisions.BOOK_FACTS if (text := getattr(self, name)) is not None}


class OnPuzzles(BaseModel):
    revisions: dict[int, int]  # By id.


class OnPages(BaseModel):
    revisions: dict[int, str]


class OnBatch(BaseModel):
    batch: int = Field(gt=0, lt=2**63)


class OnStoredPage(BaseModel):
    revision: str


class NewCorners(OnStoredPage):
    corners: list[tuple[Coordinate, Coordinate]] = Field(min_length=4, max_length=4)
    size: int | None = None


def router(folder: Path, solvers: Pool, readers: Pool) -> APIRouter:
    opened = partial(Collection.open, folder)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with suppress(CollectionError), opened() as collection:
            collection.database.upgrade()  # Or each request would make its own upgraded copy, as on a read-only disk.
        yield
        try:
            with opened() as collection:
                if not collection.database.is_being_filled():  # A run writes the report when it ends.
                    report.refresh(collection)
        except CollectionError as error:
            logging.getLogger(__name__).warning(one_line(str(error)))

    routes = APIRouter(prefix="/page/collection", lifespan=lifespan, dependencies=[Depends(_refusing_conflicts)])

    @routes.get("")
    def queue(everything: bool = False, find: str = "", since: int | None = None) -> Json:
        with opened() as collection:
            return reviewing.queue(collection, everything, find, since)

    @routes.get("/group")
    def group(book: str, cause: str) -> Json:
        with opened() as collection:
            return reviewing.show_group(collection, book, cause)

    @routes.post("/group/accept")
    async def accept_all(request: Request, body: OnPuzzles) -> Json:
        return await solvers.run(request, partial(reviewing.accept_all, folder, body.revisions))

    @routes.post("/group/discard")
    def discard_all(body: OnPuzzles) -> Json:
        with opened() as collection:
            bulk.discard(collection, reviewing.puzzles_as_shown(collection, body.revisions))
        return {}

    @routes.post("/group/dismiss")
    def dismiss_all(body: OnPages) -> Json:
        with opened() as collection:
            bulk.dismiss(collection, reviewing.pages_as_shown(collection, body.revisions))
        return {}

    @routes.post("/group/undo")
    def undo_all(body: OnBatch) -> Json:
        with opened() as collection:
            bulk.undo(collection, body.batch)
        return {}

    @routes.get("/puzzle/{id}")
    def puzzle(id: int) -> Json:
        with opened() as collection:
            return reviewing.show_puzzle(collection, id)

    @routes.post("/puzzle/{id}/save")
    async def save(request: Request, id: int, body: Saving) -> Json:
        correction = body.correction.result() if body.correction else body.key
        job = partial(reviewing.save, folder, id, body.revision, correction, body.facts(), body.anyway)
        return await solvers.run(request, job)

    @routes.post("/puzzle/{id}/misread")
    def misread(id: int, body: OnStored) -> Json:
        with opened() as collection:
            (key,) = reviewing.puzzles_as_shown(collection, {id: body.revision})
            decisions.settle(collection, key, decisions.as_misread_key(collection, key))
            return reviewing.show_puzzle(collection, id)

    @routes.post("/puzzle/{id}/discard")
    def discard(id: int, body: OnStored) -> Json:
        with opened() as collection:
            (stored,) = reviewing.puzzles_as_shown(collection, {id: body.revision})
            decisions.discard(collection, stored)
            return reviewing.show_puzzle(collection, id)

    @routes.post("/puzzle/{id}/undo")
    def undo(id: int, body: OnStored) -> Json:
        """Gives the puzzle, or its page if it was a grid that a person added and is now gone."""
        with opened() as collection:
            (stored,) = reviewing.puzzles_as_shown(collection, {id: body.revision})
            decisions.undo(collection, stored)
            if stored.row.decision is None:
                return reviewing.show_page(collection, stored.row.page_id)
            return reviewing.show_puzzle(collection, id)

    @routes.get("/page/{id}")
    def page(id: int) -> Json:
        with opened() as collection:
            return reviewing.show_page(collection, id)

    @routes.get("/page/{id}/picture")
    async def picture(request: Request, id: int) -> Json:
        return await readers.run(request, partial(reviewing.show_picture, folder, id))

    @routes.post("/page/{id}/mark")
    async def mark(request: Request, id: int, body: NewCorners) -> Json:
        return await readers.run(request, partial(reviewing.mark, folder, id, body.revision, body.corners, body.size))

    @routes.post("/page/{id}/dismiss")
    def dismiss(id: int, body: OnStoredPage) -> Json:
        with opened() as collection:
            (page,) = reviewing.pages_as_shown(collection, {id: body.revision})
            decisions.dismiss(collection, page)
            return reviewing.show_page(collection, id)

    @routes.post("/page/{id}/undo")
    def undo_dismissal(id: int, body: OnStoredPage) -> Json:
        with opened() as collection:
            (page,) = reviewing.pages_as_shown(collection, {id: body.revision})
            decisions.undo_dismissal(collection, page)
            return reviewing.show_page(collection, id)

    return routes


async def _refusing_conflicts() -> AsyncIterator[None]:
    try:
        yield
    except ChangedError as error:
        raise Refusal(HTTPStatus.CONFLICT, str(error)) from error
