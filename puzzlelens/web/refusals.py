"""Every failure reaches the client in one form: `{"error": "A sentence."}`."""

from __future__ import annotations

from http import HTTPStatus

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException as PlainHTTPException

from puzzlelens.faults import describe_fault
from puzzlelens.workers import WorkerError
from puzzlelens_solver.errors import PuzzlelensError

_SENTENCES: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "The request is malformed.",
    HTTPStatus.NOT_FOUND: "There is nothing at this address.",
    HTTPStatus.METHOD_NOT_ALLOWED: "This address does not take that method.",
}


class Refusal(HTTPException):
    """Our own no, with its reason. As an HTTPException it passes unchanged through FastAPI's reading of a body."""

    def response(self) -> JSONResponse:
        return JSONResponse({"error": self.detail}, self.status_code, self.headers)


def answer_errors_in_sentences(app: FastAPI) -> None:
    for kind in (PlainHTTPException, RequestValidationError, PuzzlelensError, WorkerError, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> JSONResponse:
    return _refusal_for(error).response()


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case PlainHTTPException(status_code=status):
            return Refusal(status, _SENTENCES.get(status, error.detail), error.headers)
        case RequestValidationError():
            return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, _what_is_invalid(error))
        case PuzzlelensError():
            return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
    cause = str(error) if isinstance(error, WorkerError) else describe_fault(error)
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"The request failed: {cause}.")


def _what_is_invalid(error: RequestValidationError) -> str:
    first = error.errors()[0]
    field = ".".join(part for part in first["loc"][1:] if isinstance(part, str))
    if field == "file":
        return "Send the file itself as the multipart field 'file', as curl does with -F file=@page.jpg."
    return f"The request's {field or 'body'} is not valid ({first['msg']})."
