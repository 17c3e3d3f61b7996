"""The application: the page's files, its routes, and the guards in front of them."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from puzzlelens.results import Json
from puzzlelens.web import drafts, editing, markup, new_puzzles, reading, solving
from puzzlelens.web.access import Access, AccessGuard
from puzzlelens.web.bodies import BodyGuard
from puzzlelens.web.limits import Limits
from puzzlelens.web.pool import Pool
from puzzlelens.web.refusals import answer_errors_in_sentences
from puzzlelens.web.routes import drafts as draft_routes
from puzzlelens.web.routes import puzzles, review, uploads
from puzzlelens.web.stopping import StopGuard

_HERE = Path(__file__).parent
# A wheel carries a copy of the sample pictures; a checkout has them at its root.
SAMPLES = _HERE / "samples" if (_HERE / "samples").is_dir() else _HERE.parents[1] / "samples"


def create_app(access: Access, limits: Limits, collection: Path | None = None) -> FastAPI:
    # Two pools, so that readings, however slow, never hold up a hint or a status.
    readers = Pool("Reading", at_once=limits.uploads_at_once, seconds=limits.reading_seconds, preload=reading.PRELOAD)
    preload = (*drafts.PRELOAD, *solving.PRELOAD, *new_puzzles.PRELOAD)
    solvers = Pool("Solving", at_once=limits.solving_at_once, seconds=limits.solving_seconds, preload=preload)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        readers.close()
        solvers.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)  # FastAPI's own documentation pages load scripts from outside.

    @app.get("/")
    def page() -> HTMLResponse:
        return HTMLResponse(markup.joined())

    @app.get("/page/setup")
    async def setup() -> Json:
        # The workers start while the visitor is still choosing a photo.
        readers.warm_up()
        solvers.warm_up()
        return {"largest_upload": limits.upload_bytes, "has_collection": bool(collection), **editing.tables()}

    @app.get("/page/samples/{name}.jpg")
    def sample(name: Literal["calcudoku", "arrow", "killer", "sudoku", "futoshiki", "samurai"]) -> FileResponse:
        return FileResponse(SAMPLES / f"{name}.jpg")

    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers refuse as a module.
    app.mount("/static", StaticFiles(directory=markup.STATIC))
    app.include_router(uploads.router(readers))
    app.include_router(draft_routes.router(solvers))
    app.include_router(puzzles.router(solvers))
    if collection:
        app.include_router(review.router(collection, solvers, readers))
    answer_errors_in_sentences(app)
    app.add_middleware(BodyGuard, limits=limits)
    app.add_middleware(StopGuard)
    app.add_middleware(AccessGuard, access=access)  # Added last, so it runs first.
    return app
