"""The design of Six Degrees of Wikipedia, written from its description: bidirectional BFS over a row of links a page.

It is given every advantage that the design allows: the database is in memory, the counts that choose a direction
are stored, and the rows of a layer come in one query.
"""

import sqlite3
from collections.abc import Iterator

from core.graph import Graph

_Parents = dict[int, list[int]]


class SqliteSearch:
    def __init__(self, graph: Graph) -> None:
        self.database = sqlite3.connect(":memory:")
        self.database.execute(
            "CREATE TABLE links (id INTEGER PRIMARY KEY, outgoing_count INT, incoming_count INT, outgoing, incoming)"
        )
        for page in range(graph.size):
            sides = graph.outgoing.of(page).tolist(), graph.incoming.of(page).tolist()
            row = (page, *map(len, sides), *("|".join(map(str, side)) for side in sides))
            self.database.execute("INSERT INTO links VALUES (?, ?, ?, ?, ?)", row)

    def all_paths(self, start: int, goal: int) -> list[list[int]]:
        seen: dict[str, _Parents] = {"outgoing": {start: []}, "incoming": {goal: []}}
        edge = {side: dict(pages) for side, pages in seen.items()}
        while all(edge.values()):
            if meeting := edge["outgoing"].keys() & edge["incoming"].keys():
                return [
                    head[::-1] + tail[1:]
                    for page in meeting
                    for tails in [list(_walks(page, seen["incoming"]))]
                    for head in _walks(page, seen["outgoing"])
                    for tail in tails
                ]
            side = min(edge, key=lambda side: self._select(f"sum({side}_count)", edge[side]).fetchone()[0])
            known, found = seen[side], {}
            for page, links in self._select(f"id, {side}", edge[side]):
                for other in map(int, links.split("|") if links else ()):
                    if other in found:
                        found[other].append(page)
                    elif other not in known:
                        found[other] = [page]
            edge[side] = found
            known.update(found)
        return []

    def _select(self, columns: str, pages: _Parents) -> sqlite3.Cursor:
        return self.database.execute(f"SELECT {columns} FROM links WHERE id IN ({','.join(map(str, pages))})")


def _walks(page: int, parents: _Parents) -> Iterator[list[int]]:
    if not parents[page]:
        yield [page]
    for parent in parents[page]:
        for walk in _walks(parent, parents):
            yield [page, *walk]
