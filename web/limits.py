"""How much one request may ask for."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext

from fastapi import Request

from core.algorithms import Algorithm

BODY_BYTES = 8 << 20
DRAFT_CHARACTERS = 1_000_000
PATHS = 1_000
TITLES = 200
SLOW_AT_ONCE = 2


def most_fetches(algorithm: Algorithm, asked: int | None = None) -> int:
    """A fetch costs a learned player far more than a blind one, and that far more than a search by layers."""
    cap = 1_000_000 if algorithm is Algorithm.BIDIRECTIONAL else 10_000 if algorithm.learned else 200_000
    return cap if asked is None else min(asked, cap)


async def take_turns(request: Request) -> AsyncIterator[None]:
    """Slow requests wait in line without a thread, so that routes and completions stay quick."""
    line: asyncio.Semaphore = request.app.state.slow_requests
    asked = request.query_params
    steering = asked.get("heuristic") or asked.get("algorithm")
    quick = request.url.path == "/api/solve" and steering in (None, "", Algorithm.BIDIRECTIONAL)
    async with nullcontext() if quick else line:
        yield
