"""Every shortest path of a game, held as the links that lie on one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class ShortestPaths:
    start: int
    goal: int
    steps: list[list[tuple[int, int]]]
    """For each click, the links that can make it."""

    def count(self) -> int:
        return self._ways(self.start, self.steps)[self.goal]

    def crossings(self) -> dict[int, int]:
        """How many of the paths pass through each page."""
        reverse = [[(to, page) for page, to in links] for links in reversed(self.steps)]
        onward = self._ways(self.goal, reverse)
        return {page: ways * onward[page] for page, ways in self._ways(self.start, self.steps).items()}

    def __iter__(self) -> Iterator[list[int]]:
        """The paths, lazily, in order of their page numbers."""
        onward = defaultdict(list)
        for links in self.steps:
            for page, to in links:
                onward[page].append(to)
        unfinished = [[self.start]]
        while unfinished:
            path = unfinished.pop()
            if path[-1] == self.goal:
                yield path
            unfinished.extend([*path, page] for page in sorted(onward[path[-1]], reverse=True))

    @staticmethod
    def _ways(end: int, steps: list[list[tuple[int, int]]]) -> Counter[int]:
        # Python's integers, because the counts outgrow 64 bits.
        ways = Counter({end: 1})
        for links in steps:
            for page, to in links:
                ways[to] = ways.get(to, 0) + ways[page]
        return ways
