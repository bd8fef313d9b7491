"""Operations on groups of rows, as array operations."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]


def expand(starts: Integers, ends: Integers) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every number of every range, and before it the range that it came from."""
    sizes = ends - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (ends - sizes.cumsum())[owners]


def run_starts(values: NDArray) -> NDArray[np.bool_]:
    """Where a value differs from the one before."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


class Groups:
    """Rows that share a key. Each method answers with a value for every row."""

    def __init__(self, keys: NDArray, best_first: NDArray | None = None) -> None:
        """Within a group, rows are ranked by descending `best_first`, and then in their own order."""
        self._order = np.argsort(keys, kind="stable") if best_first is None else np.lexsort((-best_first, keys))
        opens = run_starts(keys[self._order])
        self._starts = np.flatnonzero(opens)
        self.number = np.empty(len(keys), np.intp)
        self.number[self._order] = opens.cumsum() - 1
        self.leaders = self._order[self._starts]
        """The first row of each group."""

    def size(self) -> NDArray[np.intp]:
        return np.bincount(self.number)[self.number]

    def sum(self, values: NDArray) -> NDArray:
        return np.bincount(self.number, values)[self.number]

    def min(self, values: NDArray) -> NDArray:
        return np.minimum.reduceat(values[self._order], self._starts)[self.number]

    def max(self, values: NDArray) -> NDArray:
        return np.maximum.reduceat(values[self._order], self._starts)[self.number]

    def rank(self) -> NDArray[np.intp]:
        places = np.empty(len(self._order), np.intp)
        places[self._order] = np.arange(len(places))
        return places - self._starts[self.number]

    def sum_before(self, values: NDArray) -> NDArray[np.float64]:
        """The sum over the rows that rank above each. It is exact, so that other groups leave no rounding error."""
        scale = 1 << 24
        whole = (values[self._order] * scale).astype(np.int64)
        before = np.empty(len(whole), np.int64)
        before[self._order] = whole.cumsum() - whole
        return (before - before[self.leaders][self.number]) / scale
