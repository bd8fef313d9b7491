import asyncio
from types import SimpleNamespace

import pytest
from fastapi import Request

from web.limits import take_turns


@pytest.mark.parametrize(
    ("path", "query", "waits"),
    [
        ("/api/solve", "start=A", False),
        ("/api/solve", "start=A&algorithm=bidirectional", False),
        ("/api/solve", "start=A&algorithm=ucs", True),
        ("/api/solve", "start=A&heuristic=any-goal", True),
        ("/api/hint", "title=A", True),
    ],
)
def test_only_slow_requests_take_a_turn(path, query, waits):
    async def takes_a_turn():
        line = asyncio.Semaphore(1)
        app = SimpleNamespace(state=SimpleNamespace(slow_requests=line))
        scope = {"type": "http", "app": app, "path": path, "query_string": query.encode(), "headers": []}
        turn = take_turns(Request(scope))
        await anext(turn)
        return line.locked()

    assert asyncio.run(takes_a_turn()) is waits
