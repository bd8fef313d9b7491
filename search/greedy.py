"""Play as a person does: click the most promising link, and go back from a dead end."""

from collections.abc import Iterator

import numpy as np

from core.links import Heuristic, LinkSource
from search.guide import Guide, Revisions

PATIENCE = 5
"""The fetches after which the player doubts its first estimates."""


def greedy(source: LinkSource, start: int, goal: int, heuristic: Heuristic) -> tuple[list[int], int] | None:
    """The route without its dead ends, and the clicks made, those on the back button too."""
    guide, revisions = heuristic if isinstance(heuristic, Guide) else None, Revisions(PATIENCE)

    def best_links_first(page: int) -> Iterator[int]:
        nonlocal heuristic
        neighbours = source.read(np.array([page])).neighbours
        if goal in neighbours:
            yield goal
        elif len(neighbours):
            if guide and revisions.due(len(visited)):
                read = np.fromiter(visited, int)
                heuristic = guide.revised(read, read)
            yield from neighbours[np.argsort(heuristic(neighbours), kind="stable")].tolist()

    path, choices, visited, clicks = [start], [best_links_first(start)], {start}, 0
    while path and path[-1] != goal:
        clicks += 1
        page = next((page for page in choices[-1] if page not in visited), None)
        if page is None:
            path.pop()
            choices.pop()
        else:
            visited.add(page)
            path.append(page)
            choices.append(best_links_first(page))
    return (path, clicks) if path else None
