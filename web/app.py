"""The application: the API, its description, and the page."""

import asyncio
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from services.live_wiki import LiveWiki
from web import game_api, limits, suggest_api, wiki_api
from web.guard import Guard
from web.problems import Problem, handle_errors

STATIC = Path(__file__).with_name("static")
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Bad input, an unknown title, or a refused request."},
    503: {"model": Problem, "description": "Not ready. The message has the command that mends it."},
}


def create_app(live: LiveWiki) -> FastAPI:
    summary = "Routes through a wiki, and the links that it is missing."
    app = FastAPI(title="wikihop", summary=summary, version="1", docs_url=None, redoc_url=None)
    app.state.live, app.state.slow_requests = live, asyncio.Semaphore(limits.SLOW_AT_ONCE)
    for module in (game_api, wiki_api, suggest_api):
        app.include_router(module.router, prefix="/api", responses=_PROBLEMS)
    for view in ("/", "/route", "/play", "/suggest"):
        app.add_route(view, lambda _: FileResponse(STATIC / "index.html"), include_in_schema=False)
    # FastAPI's own page wants a CDN and an inline script.
    app.add_route("/docs", lambda _: FileResponse(STATIC / "docs.html"), include_in_schema=False)
    app.mount("/swagger", StaticFiles(packages=[("fastapi_swagger", "resources")]))
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard)
    handle_errors(app)
    return app
