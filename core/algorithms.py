"""The players' names, and what each may know."""

from enum import StrEnum

from core.errors import BadInput

DEFAULT_WEIGHT = 1.0


class Algorithm(StrEnum):
    BIDIRECTIONAL = "bidirectional"
    UCS = "ucs"
    BFS = "bfs"
    DFS = "dfs"
    ASTAR = "astar"
    GREEDY = "greedy"

    @property
    def learned(self) -> bool:
        return self in (Algorithm.ASTAR, Algorithm.GREEDY)

    @property
    def exact(self) -> bool:
        """Whether its path is always a shortest one."""
        return self in (Algorithm.BIDIRECTIONAL, Algorithm.UCS, Algorithm.BFS)

    @property
    def knows(self) -> str:
        if self is Algorithm.BIDIRECTIONAL:
            return "fetched links and backlinks"
        return "fetched and goal's links, all text, categories, link counts" if self.learned else "fetched links"


def choose_algorithm(asked: Algorithm | None, heuristic: str | None) -> Algorithm:
    chosen = asked or (Algorithm.ASTAR if heuristic else Algorithm.BIDIRECTIONAL)
    if heuristic and not chosen.learned:
        raise BadInput(f"--heuristic steers astar and greedy, not {chosen}.")
    return chosen
