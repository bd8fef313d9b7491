"""A link graph in arrays."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.links import Links, Pages

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Adjacency(NamedTuple):
    """Compressed rows: page p has `neighbours[offsets[p]:offsets[p + 1]]`, in ascending order."""

    offsets: NDArray[np.int64]
    neighbours: NDArray[np.int32]
    origins: NDArray[np.uint8]

    @classmethod
    def from_pairs(cls, size: int, pages: Pages, neighbours: Pages, origins: NDArray[np.integer]) -> "Adjacency":
        _, order = np.unique(pages.astype(np.int64) * size + neighbours, return_index=True)
        offsets = np.concatenate([[0], np.cumsum(np.bincount(pages[order], minlength=size))])
        return cls(offsets, neighbours[order].astype(np.int32), origins[order].astype(np.uint8))

    def of(self, page: int) -> NDArray[np.int32]:
        return self.neighbours[self.offsets[page] : self.offsets[page + 1]]

    def degrees(self) -> NDArray[np.int64]:
        return np.diff(self.offsets)

    def matrix(self) -> "csr_array":
        from scipy.sparse import csr_array

        size = len(self.offsets) - 1
        ones = np.ones(len(self.neighbours), np.float32)
        return csr_array((ones, self.neighbours, self.offsets.astype(np.int32)), shape=(size, size))


@dataclass(frozen=True)
class Graph:
    """The in-memory link source."""

    outgoing: Adjacency
    incoming: Adjacency
    allowed_origins: int = 0
    """A mask of the origins that `read` lets through; 0 for every link."""

    @classmethod
    def from_pairs(
        cls, size: int, sources: Pages, targets: Pages, origins: NDArray[np.integer] | None = None
    ) -> "Graph":
        masks = np.zeros(len(sources), np.uint8) if origins is None else origins
        return cls(
            Adjacency.from_pairs(size, sources, targets, masks), Adjacency.from_pairs(size, targets, sources, masks)
        )

    @property
    def size(self) -> int:
        return len(self.outgoing.offsets) - 1

    def with_origins(self, mask: int) -> "Graph":
        return replace(self, allowed_origins=mask)

    def read(self, pages: Pages, backward: bool = False) -> Links:
        offsets, neighbours, origins = self.incoming if backward else self.outgoing
        rows: slice | NDArray[np.integer]
        if len(pages) == 1:  # most reads, and a slice is several times quicker
            page = pages.item()
            start, end = offsets.item(page), offsets.item(page + 1)
            rows, owners = slice(start, end), pages.repeat(end - start)
        else:
            ends = offsets[pages + 1]
            counts = ends - offsets[pages]
            owners = pages.repeat(counts)
            rows = np.arange(len(owners)) + (ends - counts.cumsum()).repeat(counts)
        if not self.allowed_origins:
            return Links(owners, neighbours[rows])
        passing = origins[rows] & self.allowed_origins != 0
        return Links(owners[passing], neighbours[rows][passing])

    def distances_to(self, goals: int | Pages) -> NDArray[np.float64]:
        """True clicks from every page to a goal, infinite where there is no path; a row a goal if given several."""
        from scipy.sparse.csgraph import dijkstra

        return dijkstra(self.incoming.matrix(), indices=goals, unweighted=True)
