"""Routes and completions over HTTP: one client's wait, and many clients at once, with every answer checked."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np

from benchmarks.client import Question, ask, report_answers, url
from core.graph import Graph
from store.pages import read_titles
from store.snapshot import snapshot
from store.titles import complete_title
from store.wiki import Wiki

CLIENTS, SECONDS = 20, 30
GOALS, STARTS_A_GOAL = 25, 40
LONGEST_PREFIX = 6


def run(wiki: Wiki, port: int) -> None:
    chance = random.Random(20270103)
    titles = read_titles(wiki, range(wiki.size))
    routes = list(_routes(snapshot(wiki), titles, chance))
    prefixes = [title[: chance.randint(1, LONGEST_PREFIX)] for title in chance.choices(list(titles.values()), k=1000)]
    completions = [_completion(wiki, prefix) for prefix in prefixes]
    chance.shuffle(routes)
    # The crowd warms Neo4j's compiler, on other questions than the lone client is timed on.
    crowds, alone = routes[::2] + completions[::2], {"route": routes[1::2], "completion": completions[1::2]}
    deadline = time.monotonic() + SECONDS

    def questions(client: int) -> Iterator[Question]:
        own = random.Random(client)
        while time.monotonic() < deadline:
            yield own.choice(crowds)

    with ThreadPoolExecutor(CLIENTS) as pool:
        tallies = pool.map(lambda client: ask(port, questions(client)), range(CLIENTS))
        report_answers(f"{CLIENTS} clients for {SECONDS} s over HTTP", *tallies)
    for kind, asked in alone.items():
        report_answers(f"one client's {kind} over HTTP", ask(port, asked))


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

        return Question(url("solve", start=titles[start], goal=titles[goal]), is_right)

    pages = list(titles)
    for goal in chance.choices(pages, k=GOALS):
        distances = graph.distances_to(goal)
        yield from (question(start, goal, distances[start]) for start in chance.choices(pages, k=STARTS_A_GOAL))


def _completion(wiki: Wiki, prefix: str) -> Question:
    expected = complete_title(wiki, prefix)
    return Question(url("titles", prefix=prefix), lambda answer: bool(answer) and answer == expected)
