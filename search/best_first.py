"""One best-first search. BFS, DFS, UCS and A* differ only in the priority that they give a page."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from heapq import heapify, heappop, heappush
from itertools import count

import numpy as np

from core.links import Heuristic, LinkSource
from search.guide import Guide, Revisions

Priority = Callable[[list[int], list[int]], Iterable[float]]
"""From pages and the clicks that reach them to their priorities. The lowest is read first."""
Reconsider = Callable[[Collection[int], Collection[int]], Priority | None]
"""From the pages read and the pages found to new priorities, if it is time for them."""

PATIENCE, LEAST_PATIENCE = 40, 5
"""The fetches after which A* doubts its first estimates: at weight 1, and at any weight."""


def bfs(source: LinkSource, start: int, goal: int, batch: int) -> list[int] | None:
    return best_first(source, start, goal, batch, lambda pages, _: [0] * len(pages))


def dfs(source: LinkSource, start: int, goal: int, batch: int) -> list[int] | None:
    return best_first(source, start, goal, batch, lambda _, clicks: [-n for n in clicks], shorten=False)


def ucs(source: LinkSource, start: int, goal: int, batch: int) -> list[int] | None:
    return best_first(source, start, goal, batch, lambda _, clicks: clicks)


def astar(
    source: LinkSource, start: int, goal: int, batch: int, heuristic: Heuristic, weight: float
) -> list[int] | None:
    def by(estimate: Heuristic) -> Priority:
        return lambda pages, clicks: (weight * estimate(np.array(pages)) + clicks).tolist()

    if not (weight and isinstance(heuristic, Guide)):
        return best_first(source, start, goal, batch, by(heuristic))
    revisions = Revisions(batch * max(LEAST_PATIENCE, PATIENCE / weight / weight))

    def reconsider(read: Collection[int], found: Collection[int]) -> Priority | None:
        if revisions.due(len(read)):
            return by(heuristic.revised(np.fromiter(read, int), np.fromiter(found, int)))
        return None

    return best_first(source, start, goal, batch, by(heuristic.hopeful), reconsider=reconsider)


def best_first(
    source: LinkSource,
    start: int,
    goal: int,
    batch: int,
    priority: Priority,
    shorten: bool = True,
    reconsider: Reconsider | None = None,
) -> list[int] | None:
    """Read `batch` pages at a time until the goal is among the links read. No page is read twice.

    With `shorten`, a shorter way to a known page replaces the longer one, for every page behind it too.
    """
    clicks, parents = {start: 0}, {start: start}
    links: dict[int, list[int]] = {}
    found_order = count()
    frontier = [(0.0, next(found_order), start)]
    while goal not in parents:
        pages: list[int] = []
        while frontier and len(pages) < batch:
            page = heappop(frontier)[2]
            if page not in links:
                links[page] = []
                pages.append(page)
        if not pages:
            return None
        links.update(_read(source, pages))

        reached: dict[int, int] = {}
        changed = deque(pages)
        while changed:
            page = changed.popleft()
            cost = clicks[page] + 1
            for neighbour in links[page]:
                known = clicks.get(neighbour)
                if known is None or (shorten and cost < known):
                    clicks[neighbour], parents[neighbour] = cost, page
                    if neighbour in links:
                        changed.append(neighbour)
                    else:
                        reached[neighbour] = cost
        if goal in reached:
            break
        if reconsider and (revised := reconsider(links, clicks)):
            priority, waiting = revised, [page for page in clicks if page not in links]
            ranks = priority(waiting, [clicks[page] for page in waiting]) if waiting else []
            frontier = list(zip(ranks, found_order, waiting, strict=False))
            heapify(frontier)
        elif reached:
            for rank, page in zip(priority(list(reached), list(reached.values())), reached, strict=True):
                heappush(frontier, (rank, next(found_order), page))

    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return path[::-1]


def _read(source: LinkSource, pages: list[int]) -> dict[int, list[int]]:
    owners, neighbours = source.read(np.array(pages))
    if len(pages) == 1:
        return {pages[0]: neighbours.tolist()}
    links = defaultdict(list)
    for page, neighbour in zip(owners.tolist(), neighbours.tolist(), strict=True):
        links[page].append(neighbour)
    return links
