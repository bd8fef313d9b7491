"""What a search knows of a wiki: a source of links, and perhaps a heuristic. Pages are numbers."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Pages = NDArray[np.integer]
Heuristic = Callable[[Pages], NDArray[np.floating]]
"""Estimated clicks from each of these pages to the goal."""


class Links(NamedTuple):
    """A row for each link read: in the order of the pages asked for, then by ascending neighbour."""

    pages: Pages
    neighbours: Pages


class LinkSource(Protocol):
    @property
    def size(self) -> int:
        """One more than the highest page number."""

    def read(self, pages: Pages, backward: bool = False) -> Links:
        """The links on these pages, or their backlinks, in one round trip."""
