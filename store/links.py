"""The link source that reads Neo4j, a batch of pages a query."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from core.links import Links, Pages
from core.pages import Origin
from store.wiki import Wiki


class Neo4jLinks:
    def __init__(self, wiki: Wiki, allowed_origins: int = 0) -> None:
        self.database = wiki.database
        self.size = wiki.size
        # Cypher has no bitwise operators, so it is given every mask that passes.
        every_mask = range(sum(Origin) + 1)
        self._masks = [mask for mask in every_mask if mask & allowed_origins] if allowed_origins else None
        self._distances: dict[int, float | None] | None = None

    def read_distances_too(self) -> None:
        """From now on, fetch each neighbour's `predicted_distance` in the same query."""
        self._distances = {}

    def predicted_distances(self, pages: Pages) -> NDArray[np.float64]:
        """Of neighbours that have been read; NaN for one that has none."""
        assert self._distances is not None, "call read_distances_too first"
        return np.array([self._distances[page] for page in pages.tolist()], np.float64)

    def read(self, pages: Pages, backward: bool = False) -> Links:
        with_distances = self._distances is not None and not backward
        name = "backlinks" if backward else "links_with_distances" if with_distances else "links"
        [[rows]] = self.database.read(name, pages=pages.tolist(), masks=self._masks)
        if self._distances is not None and with_distances:
            for row in rows:
                self._distances.update(row)
            rows = [[number for number, _ in row] for row in rows]
        # A set, because a link made by hand may double one of ours.
        rows = [sorted(set(row)) for row in rows]
        return Links(pages.repeat([len(row) for row in rows]), np.fromiter(chain.from_iterable(rows), np.int32))
