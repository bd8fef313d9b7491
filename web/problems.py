"""Every failure is answered with one JSON object, which the page can turn into a way forward."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NotRequired

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from core.errors import BadInput, WikihopError
from store.database import LoginRefused, Unreachable
from store.location import NO_WIKI
from store.titles import UnknownTitle

Kind = Literal["bad_input", "unknown_title", "refused", "no_wiki", "database_down", "not_ready", "failed"]


class Problem(TypedDict):
    error: str
    kind: Kind
    parameter: NotRequired[str]
    nearest: NotRequired[list[str]]


def answer(status: int, kind: Kind, error: str) -> JSONResponse:
    return JSONResponse(Problem(error=error, kind=kind), status)


@contextmanager
def blaming(parameter: str) -> Iterator[None]:
    """Bad input in this block is that parameter's."""
    try:
        yield
    except BadInput as error:
        error.add_note(parameter)
        raise


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(WikihopError)
    async def explain(_: Request, error: WikihopError) -> JSONResponse:
        status, kind = _classify(error)
        problem = Problem(error=str(error), kind=kind)
        if notes := getattr(error, "__notes__", None):
            problem["parameter"] = notes[0]
        if isinstance(error, UnknownTitle):
            problem["nearest"] = error.nearest
        return JSONResponse(problem, status)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        name = [part for part in first["loc"] if isinstance(part, str)][-1]
        message = "Send a JSON object, as application/json" if name == "body" else first["msg"]
        problem = Problem(error=f"{name}: {message}.", kind="bad_input", parameter=name)
        return JSONResponse(problem, 413 if (name, first["type"]) == ("text", "string_too_long") else 400)

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> JSONResponse:
        problem = Problem(error=f"{error.detail}. The API is described at /docs.", kind="refused")
        return JSONResponse(problem, error.status_code, error.headers)

    @app.exception_handler(Exception)
    async def failed(_: Request, error: Exception) -> JSONResponse:
        return answer(500, "failed", f"{type(error).__name__} in the server. Its terminal says more.")


def _classify(error: WikihopError) -> tuple[int, Kind]:
    if isinstance(error, UnknownTitle):
        return 404, "unknown_title"
    if isinstance(error, BadInput):
        return 400, "bad_input"
    if isinstance(error, Unreachable | LoginRefused):
        return 503, "database_down"
    return 503, "no_wiki" if str(error) == NO_WIKI else "not_ready"
