"""All that the any-goal player knows of a wiki in advance: text, categories, counts of links and predicted links."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from core.links import Pages

Values = NDArray[np.float32]


@dataclass(frozen=True)
class Table:
    """A sparse matrix as plain arrays, which can be mapped from a file."""

    offsets: NDArray[np.int32]
    columns: NDArray[np.int32]
    values: Values
    width: int

    @classmethod
    def of(cls, matrix: csr_array) -> "Table":
        rows = csr_array(matrix, dtype=np.float32)
        return cls(rows.indptr.astype(np.int32), rows.indices.astype(np.int32, copy=False), rows.data, rows.shape[1])

    @cached_property
    def matrix(self) -> csr_array:
        return self.with_values(self.values)

    def row(self, number: int) -> tuple[NDArray[np.int32], Values]:
        cells = slice(self.offsets.item(number), self.offsets.item(number + 1))
        return self.columns[cells], self.values[cells]

    def sizes(self, rows: Pages) -> NDArray[np.int32]:
        return self.offsets[rows + 1] - self.offsets[rows]

    def mix(self, rows: Pages, weights: NDArray, *, binary: bool = False) -> Values:
        """The weighted sum of some rows, as a dense vector. With `binary`, every value counts as 1."""
        chosen = self.matrix[rows]
        if binary:
            chosen.data[:] = 1
        return chosen.T @ weights.astype(np.float32)

    def dense_row(self, number: int) -> Values:
        row, (columns, values) = np.zeros(self.width, np.float32), self.row(number)
        row[columns] = values
        return row

    def with_values(self, values: Values) -> csr_array:
        return csr_array((values, self.columns, self.offsets), (len(self.offsets) - 1, self.width))


@dataclass(frozen=True)
class Knowledge:
    """Its last page is a blank one, which stands for any page that was added after training."""

    links_in: NDArray[np.int32]
    links_out: NDArray[np.int32]
    folds: NDArray[np.int8]
    links: Table
    """For each page, the chance that it links to each page that it mentions."""
    backlinks: Table
    """The same chances, by target."""
    expected_in: Values
    expected_out: Values
    """The sums of those chances."""
    vectors: Values
    key_words: Table
    """Each page's weightiest stems, by tf-idf."""
    title_words: Table
    """The stems of each title, by their rarity."""
    pages_with_word: Table
    titles_with_word: Table
    categories: Table
    members: Table

    @property
    def size(self) -> int:
        return len(self.links_in)

    def rows(self, pages: Pages) -> Pages:
        return np.minimum(pages, self.size - 1)

    @cached_property
    def hazards(self) -> csr_array:
        """`links` on the scale where chances add up: at least one of several exists with chance 1 - exp(-sum)."""
        return self.links.with_values(-np.log1p(np.float32(-0.99) * self.links.values))

    @cached_property
    def cubes(self) -> csr_array:
        return self.links.with_values(cubed(self.links.values))

    @cached_property
    def counts(self) -> list[Values]:
        """Each page's links in, links out, and links out that no mention explains, as logarithms."""
        links_in, links_out = (np.log1p(count.astype(np.float32)) for count in (self.links_in, self.links_out))
        return [links_in, links_out, links_out - np.log1p(self.expected_out)]


def cubed(values: Values) -> Values:
    return values * values * values  # many times quicker than a power


def logarithm(values: Values, floor: float) -> Values:
    return np.log(values + np.float32(floor))
