"""The HTTP API on the loaded wiki: one client's wait, and many clients at once with every answer checked."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

import numpy as np

from benchmarks.commands import CLI
from benchmarks.report import duration, report
from core.graph import Graph
from store.pages import read_titles
from store.snapshot import snapshot
from store.titles import complete_title
from store.wiki import Wiki

CLIENTS, SECONDS = 20, 30
GOALS, STARTS_A_GOAL = 25, 40
LONGEST_PREFIX = 6


class Question(NamedTuple):
    url: str
    is_right: Callable[[Any], bool]


@dataclass
class Tally:
    seconds: list[float]
    errors: int = 0
    wrong: int = 0


def run(wiki: Wiki, seconds: float = SECONDS) -> None:
    """`wiki` must be the current workspace's, which the server opens too."""
    chance = random.Random(20270103)
    titles = read_titles(wiki, range(wiki.size))
    routes = list(_routes(snapshot(wiki), titles, chance))
    prefixes = [title[: chance.randint(1, LONGEST_PREFIX)] for title in chance.choices(list(titles.values()), k=1000)]
    completions = [_completion(wiki, prefix) for prefix in prefixes]
    chance.shuffle(routes)
    # The crowd warms Neo4j's compiler, on other questions than the lone client is timed on.
    crowds, alone = routes[::2] + completions[::2], {"route": routes[1::2], "completion": completions[1::2]}
    with _server() as port:
        deadline = time.monotonic() + seconds

        def questions(client: int) -> Iterator[Question]:
            own = random.Random(client)
            while time.monotonic() < deadline:
                yield own.choice(crowds)

        with ThreadPoolExecutor(CLIENTS) as pool:
            tallies = list(pool.map(lambda client: _ask(port, questions(client)), range(CLIENTS)))
        _report(f"{CLIENTS} clients for {seconds:g} s over HTTP", tallies)
        for kind, asked in alone.items():
            tallies.append(_ask(port, iter(asked)))
            _report(f"one client's {kind} over HTTP", tallies[-1:])
    assert not any(tally.errors or tally.wrong for tally in tallies)


def _routes(graph: Graph, titles: dict[int, str], chance: random.Random) -> Iterator[Question]:
    """Random games, won or not. SciPy gives the true distances, apart from the search that is checked."""
    number = {title: page for page, title in titles.items()}

    def question(start: int, goal: int, distance: float) -> Question:
        def is_right(answer: dict[str, Any]) -> bool:
            if np.isinf(distance):
                return answer["status"] == "no_path"
            path = [number.get(title) for title in answer["path"] or []]
            return (
                answer["clicks"] == len(path) - 1 == distance
                and (path[0], path[-1]) == (start, goal)
                and all(to in graph.outgoing.of(page) for page, to in pairwise(path))
                and [(step["from"], step["to"]) for step in answer["steps"]] == list(pairwise(answer["path"]))
            )

        return Question(f"/api/solve?{urlencode({'start': titles[start], 'goal': titles[goal]})}", is_right)

    pages = list(titles)
    for goal in chance.choices(pages, k=GOALS):
        distances = graph.distances_to(goal)
        yield from (question(start, goal, distances[start]) for start in chance.choices(pages, k=STARTS_A_GOAL))


def _completion(wiki: Wiki, prefix: str) -> Question:
    expected = complete_title(wiki, prefix)
    return Question(f"/api/titles?{urlencode({'prefix': prefix})}", lambda answer: bool(answer) and answer == expected)


@contextmanager
def _server() -> Iterator[int]:
    with subprocess.Popen([sys.executable, CLI, "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as process:
        try:
            yield urlsplit(json.loads(process.stdout.readline())["url"]).port
        finally:
            process.terminate()


def _ask(port: int, questions: Iterator[Question]) -> Tally:
    tally = Tally([])
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for url, is_right in questions:
            began = time.perf_counter()
            try:
                connection.request("GET", url)
                response = connection.getresponse()
                body, failed = response.read(), response.status != 200
            except (OSError, HTTPException):
                connection.close()
                failed = True
            tally.seconds.append(time.perf_counter() - began)
            tally.errors += failed
            tally.wrong += not failed and not is_right(json.loads(body))
    return tally


def _report(job: str, tallies: list[Tally]) -> None:
    seconds = np.concatenate([tally.seconds for tally in tallies])
    errors, wrong = sum(tally.errors for tally in tallies), sum(tally.wrong for tally in tallies)
    note = f"p95 {duration(np.percentile(seconds, 95))}; {len(seconds):,} answers, {errors} errors, {wrong} wrong"
    report(f"{job}, median", np.median(seconds), note=note)
