"""Breadth-first search a layer at a time, from both ends or from the start alone. Its paths are shortest."""

import numpy as np
from numpy.typing import NDArray

from core.links import Links, LinkSource, Pages
from search.shortest_paths import ShortestPaths


class _Side:
    """What has been reached from one end."""

    def __init__(self, end: int, size: int, backward: bool) -> None:
        self.backward = backward
        self.frontier: Pages = np.array([end])
        self.reached = np.zeros(size, bool)
        self.reached[end] = True
        self.layers: list[Links] = []

    def read_layer(self, source: LinkSource, batch: int | None, stop_at: NDArray[np.bool_] | None) -> Links:
        batch = batch or len(self.frontier)
        parts = []
        for first in range(0, len(self.frontier), batch):
            parts.append(source.read(self.frontier[first : first + batch], self.backward))
            if stop_at is not None and stop_at[parts[-1].neighbours].any():
                break
        self.layers.append(parts[0] if len(parts) == 1 else Links(*map(np.concatenate, zip(*parts, strict=True))))
        return self.layers[-1]

    def advance(self) -> None:
        neighbours = self.layers[-1].neighbours
        new = np.sort(neighbours[~self.reached[neighbours]])
        # Sorting and comparing is several times quicker than np.unique.
        self.frontier = np.concatenate([new[:1], new[1:][new[1:] != new[:-1]]])
        self.reached[self.frontier] = True

    def links_back_from(self, pages: Pages) -> list[list[tuple[int, int]]]:
        """Layer by layer, the links that join these outermost pages to this side's end."""
        steps = []
        for inner, outer in reversed(self.layers):
            wanted = np.zeros(len(self.reached), bool)
            wanted[pages] = True
            rows = wanted[outer].nonzero()[0]
            pages = inner[rows]
            ends = (outer[rows], pages) if self.backward else (pages, outer[rows])
            steps.append(list(zip(ends[0].tolist(), ends[1].tolist(), strict=True)))
        return steps


def layered(
    source: LinkSource,
    start: int,
    goal: int,
    batch: int | None = None,
    *,
    backlinks: bool = True,
    all_paths: bool = False,
) -> ShortestPaths | None:
    """Grow the side with fewer pages to read. Without `all_paths`, the first batch to meet the other ends it."""
    if start == goal:
        return ShortestPaths(start, goal, [])
    ahead, behind = _Side(start, source.size, False), _Side(goal, source.size, True)
    while len(ahead.frontier) and len(behind.frontier):
        side, other = (behind, ahead) if backlinks and len(behind.frontier) < len(ahead.frontier) else (ahead, behind)
        neighbours = side.read_layer(source, batch, None if all_paths else other.reached).neighbours
        meeting = neighbours[other.reached[neighbours]]
        if len(meeting):
            meeting = meeting if all_paths else meeting[:1]
            return ShortestPaths(start, goal, ahead.links_back_from(meeting)[::-1] + behind.links_back_from(meeting))
        side.advance()
    return None


def pages_at_distance(source: LinkSource, start: int, clicks: int) -> Pages:
    side = _Side(start, source.size, False)
    while len(side.layers) < clicks and len(side.frontier):
        side.read_layer(source, None, None)
        side.advance()
    return side.frontier
